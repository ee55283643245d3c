//! Recreates routes with windows: greedily, by a blurred score per unit of time.
//!
//! Each gap is priced for all places at once, over whole rows of the travel tables, in loops that
//! compile to SIMD. Those prices only nominate; the draft's own check decides.

use super::{Lns, price::SHORTFALL};
use crate::{
    problem::{NEVER, Time},
    solve::{
        draft::Draft,
        model::{Model, Slot},
        schedule::Schedule,
    },
    units::Random,
};

/// A place's weight is its score times a factor between 1 and 1 plus up to this.
const BLUR_MOST: f32 = 2.0;
const SQUARE_CHANCE: f32 = 0.6;
const WAIT_CHANCE: f32 = 0.5;
const MOVE_FIRST_CHANCE: f32 = 0.3;
const FORCE_CHANCE: f32 = 0.5;
const BLINK: f32 = 0.01;
const DAMP: f32 = 0.1;
const NOISE_LENGTH: usize = 4096;
/// A key holds a slot in its low bits, under the high bits of a positive float.
const SLOT_MASK: i32 = (1 << 13) - 1;

/// What each place would bring and cost on each route that is being filled.
#[derive(Clone)]
pub struct Offers {
    noise: std::rc::Rc<[f32]>,
    shortest_visit: Time,
    /// By slot: 0 if it may not be added.
    blur: Vec<f32>,
    routes: Vec<RouteOffers>,
    open: Vec<usize>,
}

#[derive(Clone)]
struct RouteOffers {
    /// By slot: the least time that it adds, or `NEVER`. Insertions since make some too hopeful.
    time: Vec<Time>,
    weight: Vec<f32>,
    /// The key of the best offer, or 0.
    top: i32,
    is_stale: bool,
}

/// How one iteration weighs offers.
#[derive(Clone, Copy)]
struct Mood {
    squares_scores: bool,
    counts_waits: bool,
    /// Added to every time, so that a tiny detour does not outweigh a great sight.
    damping: f32,
}

impl Offers {
    pub fn new(model: &Model, random: &mut Random) -> Self {
        let slots = if model.days[0].latest.is_empty() { 0 } else { model.slots() };
        let route =
            RouteOffers { time: vec![0; slots], weight: vec![0.0; slots], top: 0, is_stale: false };
        Self {
            noise: (0..NOISE_LENGTH + slots).map(|_| random.unit()).collect(),
            shortest_visit: model.places.iter().map(|&p| model.service[p]).min().unwrap_or(0),
            blur: vec![0.0; slots],
            routes: vec![route; model.days.len()],
            open: Vec::new(),
        }
    }

    /// Prices every gap of `route` afresh.
    fn survey<S: Schedule>(&mut self, draft: &Draft<S>, route: usize, mood: Mood) {
        self.routes[route].time.fill(NEVER);
        self.routes[route].is_stale = false;
        let mut any = false;
        for after in draft.gaps(route) {
            any |= self.price_gap(draft, after, mood);
        }
        let (model, offers) = (&*draft.model, &mut self.routes[route]);
        if !any {
            offers.top = 0;
            return;
        }
        if model.rules.is_some() {
            for (place, weight) in offers.weight.iter_mut().enumerate() {
                let open = offers.time[place] < NEVER && self.blur[place] > 0.0;
                *weight =
                    if open { self.blur[place] * appeal(draft, place, route, mood) } else { 0.0 };
            }
        } else {
            for ((weight, blur), &score) in
                offers.weight.iter_mut().zip(&self.blur).zip(&model.score)
            {
                *weight = blur * mood.weigh(score.max(0) as f32);
            }
        }
        offers.rank(mood);
    }

    /// Lowers each place's time to what it adds after `after`. Returns whether there is room there.
    #[inline]
    fn price_gap<S: Schedule>(&mut self, draft: &Draft<S>, after: Slot, mood: Mood) -> bool {
        let (model, link) = (&*draft.model, draft.links[after]);
        let (day, deadline) = (&model.days[link.route], draft.links[link.next].latest);
        // Rounding can make a way through a place slightly shorter than the direct one.
        if deadline - link.leave - link.leg + 2 < self.shortest_visit && link.leg < NEVER {
            return false;
        }
        let wait_mask = -i32::from(mood.counts_waits);
        let legs = model.times_from(after).iter().zip(model.times_through(link.next));
        let places = legs.zip(day.earliest.iter().zip(&day.latest));
        for (least, ((there, onward), (earliest, latest))) in
            self.routes[link.route].time.iter_mut().zip(places)
        {
            let wait = (earliest - link.leave - there).max(0);
            let begin = link.leave + there + wait;
            let fits = (begin <= *latest) & (begin + onward <= deadline);
            let added = there + onward - link.leg + (wait & wait_mask);
            *least = (*least).min(if fits { added } else { NEVER });
        }
        true
    }

    /// Withdraws `place` from every route.
    fn withdraw(&mut self, place: Slot, mood: Mood) {
        self.blur[place] = 0.0;
        for &route in &self.open {
            let offers = &mut self.routes[route];
            offers.weight[place] = 0.0;
            if offers.top != 0 && (offers.top & SLOT_MASK) as Slot == place {
                offers.rank(mood);
            }
        }
    }
}

impl RouteOffers {
    #[inline]
    fn rank(&mut self, mood: Mood) {
        let offers = self.weight.iter().zip(&self.time).zip(0..);
        let key = |((weight, &time), slot): ((&f32, &Time), i32)| {
            let ratio = weight / (time.max(0) as f32 + mood.damping);
            (ratio.to_bits() as i32 & !SLOT_MASK | slot) & -i32::from(time < NEVER)
        };
        let top = offers.map(key).fold(0, i32::max);
        self.top = if top > SLOT_MASK { top } else { 0 };
    }
}

impl Mood {
    #[inline]
    fn weigh(self, points: f32) -> f32 {
        points * if self.squares_scores { points } else { 1.0 }
    }
}

/// The weight of `place` on `route` under the rules, before blurring.
#[inline]
fn appeal<S: Schedule>(draft: &Draft<S>, place: Slot, route: usize, mood: Mood) -> f32 {
    draft.tally.gain(&draft.model, place, route).map_or(0.0, |gain| {
        let worth = (gain.worth + i64::from(draft.model.score[place])).max(0) as f32;
        mood.weigh(worth + gain.relief as f32 * SHORTFALL as f32)
    })
}

impl<S: Schedule> Lns<S> {
    pub(super) fn fill(&mut self) {
        let mood = self.open_routes();
        if self.random.chance(MOVE_FIRST_CHANCE) {
            self.move_elsewhere(mood);
        }
        if let Some(&place) = self.candidates.first()
            && self.draft.kept_links[place].route == crate::solve::draft::NOWHERE
            && !self.draft.visits(place)
            && self.random.chance(FORCE_CHANCE)
        {
            let route = self.offers.open[self.random.below(self.offers.open.len())];
            self.try_on(place, route, mood);
        }
        self.blur_places();
        for index in 0..self.offers.open.len() {
            self.offers.survey(&self.draft, self.offers.open[index], mood);
        }
        loop {
            let offers = &mut self.offers;
            let best = offers.open.iter().map(|&route| (offers.routes[route].top, route)).max();
            let Some((top @ 1.., route)) = best else { break };
            self.take_offer((top & SLOT_MASK) as Slot, route, mood);
        }
        self.move_elsewhere(mood);
    }

    /// Retimes the routes that were cut, and lists them and the empty ones for filling.
    fn open_routes(&mut self) -> Mood {
        self.offers.open.clear();
        for route in 0..self.draft.totals.len() {
            let is_cut = self.cuts.iter().any(|&cut| self.draft.kept_links[cut].route == route);
            if is_cut || self.draft.totals[route].visits == 0 {
                self.draft.retime(route);
                self.offers.open.push(route);
            }
        }
        if self.offers.open.is_empty() {
            self.offers.open.push(self.random.below(self.draft.totals.len()));
        }
        let route = self.offers.open[0];
        let per_stop = self.draft.model.days[route].hours() as f32
            / (self.draft.totals[route].visits + 5) as f32;
        Mood {
            squares_scores: self.random.chance(SQUARE_CHANCE),
            counts_waits: self.random.chance(WAIT_CHANCE),
            damping: 1.0 + DAMP * per_stop * self.random.unit(),
        }
    }

    fn blur_places(&mut self) {
        let strength = BLUR_MOST * self.random.unit();
        let noise = &self.offers.noise[self.random.below(NOISE_LENGTH)..];
        let slots = self.draft.links.iter().zip(&self.draft.model.movable).zip(noise);
        for (blur, ((link, &movable), noise)) in self.offers.blur.iter_mut().zip(slots) {
            let free = movable & (link.route == crate::solve::draft::NOWHERE);
            *blur = f32::from(u8::from(free)) * (1.0 + strength * noise) * (1.0 + strength * noise);
        }
    }

    fn take_offer(&mut self, place: Slot, route: usize, mood: Mood) {
        if self.draft.model.rules.is_some() {
            let weight = self.offers.blur[place] * appeal(&self.draft, place, route, mood);
            let offers = &mut self.offers.routes[route];
            if std::mem::replace(&mut offers.weight[place], weight) > weight {
                return if offers.is_stale {
                    self.offers.survey(&self.draft, route, mood)
                } else {
                    offers.rank(mood)
                };
            }
        }
        if self.try_on(place, route, mood) {
            self.offers.price_gap(&self.draft, self.draft.links[place].prev, mood);
            self.offers.price_gap(&self.draft, place, mood);
            self.offers.routes[route].is_stale = true;
            self.offers.withdraw(place, mood);
        } else if self.offers.routes[route].is_stale {
            self.offers.survey(&self.draft, route, mood);
        } else {
            self.offers.routes[route].weight[place] = 0.0;
            self.offers.routes[route].rank(mood);
        }
    }

    /// Adds `place` to `route` where it takes least time, if it fits and is of use.
    fn try_on(&mut self, place: Slot, route: usize, mood: Mood) -> bool {
        let random = &mut self.random;
        let visit = self.draft.cheapest(place, route, |fit| {
            let time = if mood.counts_waits { fit.delay } else { fit.detour };
            time + if random.chance(BLINK) { NEVER } else { 0 }
        });
        let visit = visit.filter(|visit| visit.gain.relief > 0 || visit.gain.worth > 0);
        visit.inspect(|visit| self.draft.insert(place, visit.after)).is_some()
    }

    /// Offers the removed visits to the routes that were not cut.
    fn move_elsewhere(&mut self, mood: Mood) {
        for route in 0..self.draft.totals.len() {
            if self.offers.open.contains(&route) {
                continue;
            }
            for index in 0..self.candidates.len() {
                let place = self.candidates[index];
                if !self.draft.visits(place) {
                    self.try_on(place, route, mood);
                }
            }
        }
    }
}
