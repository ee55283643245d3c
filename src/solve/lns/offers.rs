//! What every place would bring and cost on the routes that are being filled, worked out for
//! whole rows of places in loops that compile to SIMD. Offers only nominate; the draft decides.

use std::rc::Rc;

use super::ticks::{NO_ROOM, Tick, Ticks};
use crate::{
    problem::Time,
    solve::{
        draft::{Draft, NOWHERE},
        model::{Model, Slot},
        schedule::Schedule,
    },
    units::Random,
};

/// Each iteration blurs with a stretch of this much noise.
const NOISE_LENGTH: usize = 1024;
/// A key holds a slot in its low bits, under the high bits of a positive float.
const SLOT_MASK: i32 = (1 << 13) - 1;
/// The points that one unit of shortfall weighs: more than any score.
const RELIEF: f32 = 1e10;

#[derive(Clone, Default)]
pub struct Offers {
    /// The routes that are being filled.
    pub open: Vec<usize>,
    ticks: Rc<Ticks>,
    noise: Rc<[f32]>,
    shortest_visit: Time,
    mood: Mood,
    /// By slot: 0 if it may not be added.
    blur: Vec<f32>,
    routes: Vec<RouteOffers>,
}

#[derive(Clone)]
struct RouteOffers {
    /// By slot: the least time that it adds, or `NO_ROOM`.
    time: Vec<Tick>,
    weight: Vec<f32>,
    /// No gap has room for more.
    room: Tick,
    damping: f32,
    /// The key of the best offer, or 0.
    top: i32,
    /// Whether visits were added since the survey, which makes some offers too hopeful.
    is_stale: bool,
}

/// How one iteration weighs offers.
#[derive(Clone, Copy, Default)]
pub struct Mood {
    pub squares_scores: bool,
    pub counts_waits: bool,
    /// A share of the route's hours, added to every time so that tiny visits do not always win.
    pub damping: f32,
    pub blur: f32,
}

impl Offers {
    pub fn new(model: &Model, random: &mut Random) -> Self {
        let ticks = Ticks::new(model);
        let (time, weight) = (vec![0; ticks.row()], vec![0.0; ticks.row()]);
        let route = RouteOffers { time, weight, room: 0, damping: 0.0, top: 0, is_stale: false };
        Self {
            noise: (0..NOISE_LENGTH + ticks.row()).map(|_| random.unit()).collect(),
            shortest_visit: model.places.iter().map(|&p| model.service[p]).min().unwrap_or(0),
            blur: vec![0.0; ticks.row()],
            routes: vec![route; model.days.len()],
            ticks: ticks.into(),
            ..Self::default()
        }
    }

    pub fn begin<S: Schedule>(&mut self, draft: &Draft<S>, mood: Mood, random: &mut Random) {
        self.mood = mood;
        let noise = &self.noise[random.below(NOISE_LENGTH)..];
        for ((blur, &movable), noise) in self.blur.iter_mut().zip(&draft.model.movable).zip(noise) {
            let factor = 1.0 + mood.blur * noise;
            *blur = f32::from(u8::from(movable)) * factor * factor;
        }
        for (blur, link) in self.blur.iter_mut().zip(&draft.links) {
            *blur = f32::from_bits(blur.to_bits() * u32::from(link.route == NOWHERE));
        }
        (0..self.open.len()).for_each(|index| self.survey(draft, self.open[index]));
    }

    /// The place and route of the best offer.
    #[inline]
    pub fn best<S: Schedule>(&mut self, draft: &Draft<S>) -> Option<(Slot, usize)> {
        loop {
            let tops = self.open.iter().map(|&route| (self.routes[route].top, route));
            let (top, route) = tops.max().filter(|&(top, _)| top > 0)?;
            let place = (top & SLOT_MASK) as Slot;
            if draft.model.rules.is_none() {
                return Some((place, route));
            }
            // Visits added since may have filled a set, or lowered its bonus.
            let weight = self.blur[place] * self.mood.appeal(draft, place, route);
            if weight >= self.routes[route].weight[place] {
                return Some((place, route));
            }
            self.routes[route].weight[place] = weight;
            if weight == 0.0 {
                self.weigh(draft, route);
            }
            self.routes[route].rank();
        }
    }

    /// Notes that `place` has been added.
    pub fn taken<S: Schedule>(&mut self, draft: &Draft<S>, place: Slot) {
        let link = draft.links[place];
        self.blur[place] = 0.0;
        let room = draft.room(link.route);
        self.routes[link.route].room = self.ticks.of(room) + 2;
        self.routes[link.route].is_stale = true;
        self.price_gap(draft, link.prev);
        self.price_gap(draft, place);
        for &route in &self.open {
            let offers = &mut self.routes[route];
            offers.weight[place] = 0.0;
            if route == link.route && room < self.shortest_visit {
                offers.top = 0;
            } else if offers.top != 0 && (offers.top & SLOT_MASK) as Slot == place {
                offers.rank();
            }
        }
    }

    /// Notes that `place` does not go on `route`.
    pub fn refused<S: Schedule>(&mut self, draft: &Draft<S>, place: Slot, route: usize) {
        if self.routes[route].is_stale {
            self.price_gaps(draft, route);
        }
        self.routes[route].weight[place] = 0.0;
        self.routes[route].rank();
    }

    fn survey<S: Schedule>(&mut self, draft: &Draft<S>, route: usize) {
        let hours = self.ticks.of(draft.model.days[route].hours());
        self.routes[route].damping = 1.0 + self.mood.damping * f32::from(hours);
        self.price_gaps(draft, route);
        self.weigh(draft, route);
        self.routes[route].rank();
    }

    fn price_gaps<S: Schedule>(&mut self, draft: &Draft<S>, route: usize) {
        let offers = &mut self.routes[route];
        offers.time.fill(NO_ROOM);
        (offers.room, offers.is_stale) = (NO_ROOM, false);
        draft.gaps(route).for_each(|after| self.price_gap(draft, after));
    }

    #[inline]
    fn price_gap<S: Schedule>(&mut self, draft: &Draft<S>, after: Slot) {
        if draft.room_after(after) >= self.shortest_visit {
            let least = &mut self.routes[draft.links[after].route].time;
            self.ticks.price_gap(&draft.model, &draft.links, after, self.mood.counts_waits, least);
        }
    }

    fn weigh<S: Schedule>(&mut self, draft: &Draft<S>, route: usize) {
        if draft.model.rules.is_none() {
            let places = self.blur.iter().zip(&draft.model.score);
            for (weight, (blur, &score)) in self.routes[route].weight.iter_mut().zip(places) {
                *weight = blur * self.mood.weigh(score.max(0) as f32);
            }
            return;
        }
        let offers = &mut self.routes[route];
        let places = offers.time.iter().zip(&self.blur).enumerate();
        for (weight, (place, (&time, &blur))) in offers.weight.iter_mut().zip(places) {
            let is_open = (time < NO_ROOM) & (blur > 0.0);
            *weight = if is_open { blur * self.mood.appeal(draft, place, route) } else { 0.0 };
        }
    }
}

impl RouteOffers {
    /// Finds the most weight per tick.
    fn rank(&mut self) {
        let (room, damping) = (i32::from(self.room.min(NO_ROOM - 1)), self.damping);
        let key = |(slot, (weight, &time)): (usize, (&f32, &Tick))| {
            let ratio = weight / (f32::from(time) + damping);
            (ratio.to_bits() as i32 & !SLOT_MASK | slot as i32)
                & -i32::from(i32::from(time) <= room)
        };
        let top = self.weight.iter().zip(&self.time).enumerate().map(key).fold(0, i32::max);
        self.top = if top > SLOT_MASK { top } else { 0 };
    }
}

impl Mood {
    /// The weight of `place` on `route` under the rules, before blurring.
    #[inline(always)]
    fn appeal<S: Schedule>(self, draft: &Draft<S>, place: Slot, route: usize) -> f32 {
        draft.tally.promise(&draft.model, place, route).map_or(0.0, |gain| {
            let worth = (gain.worth + i64::from(draft.model.score[place])).max(0) as f32;
            self.weigh(worth + gain.relief as f32 * RELIEF)
        })
    }

    #[inline]
    fn weigh(self, points: f32) -> f32 {
        points * if self.squares_scores { points } else { 1.0 }
    }
}
