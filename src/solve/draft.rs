//! The tour that a solver works on: linked routes, their times and tally, and one level of undo.

use std::{marker::PhantomData, rc::Rc};

use super::{
    model::{Model, Slot},
    schedule::{Fit, Kind, Schedule},
    tally::{Gain, Tally},
};
use crate::problem::{Metric, NEVER, Plane, Rating, Time, Tour, Travel};

/// The route of a place that is not visited.
pub const NOWHERE: usize = usize::MAX;
/// The rank of every route's tail; heads have 0.
const LAST_RANK: i64 = 1 << 61;

/// One slot's place in its route. A route is a ring: its tail leads back to its head.
#[derive(Clone, Copy)]
pub struct Link {
    pub next: Slot,
    pub prev: Slot,
    pub route: usize,
    /// The travel time to `next`. A tail's is far below zero, so that no visit is cheap there.
    pub leg: Time,
    /// When the visit ends. Not kept for `Kind::Plain`.
    pub leave: Time,
    /// The latest arrival that keeps the rest of the route valid. Not kept for `Kind::Plain`.
    pub latest: Time,
    /// Rises along the route, in uneven steps.
    pub rank: i64,
}

/// The sums of one route.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub travel: i64,
    pub service: i64,
    pub score: i64,
    pub visits: usize,
    /// Whether the route misses a window or its end.
    pub late: bool,
}

/// A visit that can be added, and what it would change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Insertion {
    pub place: Slot,
    pub after: Slot,
    pub fit: Fit,
    /// The change in shortfall and in worth, to within the rounding of the price of travel.
    pub gain: Gain,
}

#[derive(Clone)]
pub struct Draft<S> {
    pub model: Rc<Model>,
    pub links: Vec<Link>,
    pub totals: Vec<Totals>,
    pub tally: Tally,
    /// The state at the last `keep`.
    pub kept_links: Vec<Link>,
    kept_totals: Vec<Totals>,
    kept_tally: Tally,
    /// Slots whose links may differ from the kept ones, some more than once. Only `Kind::Plain`
    /// notes them: its routes are long and its changes local.
    touched: Vec<Slot>,
    schedule: PhantomData<S>,
}

impl Totals {
    /// The time that the route takes, without waits.
    #[inline]
    pub fn length(&self) -> i64 {
        self.travel + self.service
    }
}

impl<S: Schedule> Draft<S> {
    /// The fixed beginnings alone.
    pub fn new(model: Rc<Model>) -> Self {
        let loose = Link { next: 0, prev: 0, route: NOWHERE, leg: 0, leave: 0, latest: 0, rank: 0 };
        let (mut links, mut totals) = (vec![loose; model.slots()], Vec::new());
        for (route, day) in model.days.iter().enumerate() {
            let (head, tail, leg) = (day.head, day.tail, model.time(day.head, day.tail));
            let end = Link { route, leave: day.from, latest: day.until, ..loose };
            links[head] = Link { next: tail, prev: tail, leg, ..end };
            links[tail] = Link { next: head, prev: head, leg: -2 * NEVER, rank: LAST_RANK, ..end };
            totals.push(Totals { travel: leg.into(), ..Totals::default() });
        }
        let tally = Tally::new(&model);
        let mut draft = Self {
            kept_links: links.clone(),
            kept_totals: totals.clone(),
            kept_tally: tally.clone(),
            touched: Vec::new(),
            schedule: PhantomData,
            model: model.clone(),
            links,
            totals,
            tally,
        };
        draft.load(&Tour::bare(&model.problem));
        draft
    }

    /// Becomes `tour`, which is known to be valid, and keeps it.
    pub fn load(&mut self, tour: &Tour) {
        for route in 0..self.totals.len() {
            while self.totals[route].visits > 0 {
                self.unlink(self.last(route));
            }
        }
        for (route, places) in tour.routes.iter().enumerate() {
            places.iter().for_each(|&place| self.link(place, self.last(route)));
            self.retime(route);
        }
        self.keep();
    }

    /// Takes over a tour from outside: whole if it is valid, else each visit that still fits.
    pub fn adopt(&mut self, tour: &Tour) {
        if self.model.problem.check(tour).is_ok() {
            return self.load(tour);
        }
        for (route, places) in tour.routes.iter().enumerate().take(self.totals.len()) {
            for &place in places {
                let free = self.model.movable.get(place) == Some(&true) && !self.visits(place);
                if free && self.price(place, self.last(route)).is_some() {
                    self.insert(place, self.last(route));
                }
                if self.is_valid() && self.fits_unrounded() { self.keep() } else { self.undo() }
            }
        }
    }

    #[inline]
    pub fn visits(&self, slot: Slot) -> bool {
        self.links[slot].route != NOWHERE
    }

    /// The slot before the tail of `route`.
    #[inline]
    pub fn last(&self, route: usize) -> Slot {
        self.links[self.model.days[route].tail].prev
    }

    /// The slots from `first` up to its route's tail, which is left out.
    #[inline]
    pub fn onward(&self, first: Slot) -> impl Iterator<Item = Slot> + '_ {
        let tail = self.model.days[self.links[first].route].tail;
        std::iter::successors(Some(first), |&slot| Some(self.links[slot].next))
            .take_while(move |&slot| slot != tail)
    }

    /// The slots of `route` after which a visit may be added.
    #[inline]
    pub fn gaps(&self, route: usize) -> impl Iterator<Item = Slot> + '_ {
        self.onward(self.model.days[route].anchor)
    }

    /// The most that a visit after `after` may add. Not for `Kind::Plain`.
    #[inline]
    pub fn room_after(&self, after: Slot) -> Time {
        let link = &self.links[after];
        let spare = self.links[link.next].latest - link.leave;
        // Rounding can make the way through a place a little shorter than the direct one, and
        // only an empty route can have a leg that it has no time for.
        if link.leg > spare { spare } else { spare - link.leg + 2 }
    }

    /// The most room in any gap of `route`.
    #[inline]
    pub fn room(&self, route: usize) -> Time {
        self.gaps(route).map(|after| self.room_after(after)).fold(0, Time::max)
    }

    pub fn tour(&self) -> Tour {
        let route = |day: &super::model::Day| self.onward(day.head).skip(1).collect();
        Tour { routes: self.model.days.iter().map(route).collect() }
    }

    /// Needs every changed route to have been retimed.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.totals.iter().all(|totals| !totals.late || totals.visits == 0)
            && !self.tally.is_overspent(&self.model)
    }

    /// The last check of a valid draft before it counts as a best: see `Metric::Unrounded`.
    pub fn fits_unrounded(&self) -> bool {
        let problem = &self.model.problem;
        !matches!(problem.travel, Travel::Plane(Plane { metric: Metric::Unrounded { .. }, .. }))
            || (self.tour().routes.iter().enumerate())
                .all(|(route, places)| problem.fits_unrounded(route, places))
    }

    #[inline]
    pub fn rating(&self) -> Rating {
        let travel = self.totals.iter().map(|totals| totals.travel).sum();
        let mut worth = self.totals.iter().map(|totals| totals.score).sum();
        if S::KIND != Kind::Plain {
            worth += self.tally.worth(&self.model) - self.toll(travel);
        }
        Rating { shortfall: self.tally.shortfall, worth, travel }
    }

    /// The points that the objective takes for `travel`.
    #[inline]
    fn toll(&self, travel: i64) -> i64 {
        travel * i64::from(self.model.objective().travel_price) / 1000
    }

    /// The visit to `place`, which is not visited, straight after `after`, if every rule allows it.
    pub fn price(&self, place: Slot, after: Slot) -> Option<Insertion> {
        self.cheapest_among(place, self.links[after].route, [after].into_iter(), |_| 0)
    }

    /// Of the valid visits to `place` on `route`, the first of least `cost`.
    #[inline]
    pub fn cheapest(
        &self,
        place: Slot,
        route: usize,
        cost: impl FnMut(&Fit) -> i32,
    ) -> Option<Insertion> {
        self.cheapest_among(place, route, self.gaps(route), cost)
    }

    #[inline(always)]
    fn cheapest_among(
        &self,
        place: Slot,
        route: usize,
        gaps: impl Iterator<Item = Slot>,
        mut cost: impl FnMut(&Fit) -> i32,
    ) -> Option<Insertion> {
        let (model, links, totals) = (&*self.model, &self.links[..], &self.totals[route]);
        let mut gain = self.tally.gain(model, place, route)?;
        let room = model.rules.as_ref().map(|rules| rules.room(model, links, place, route));
        let mut best: Option<(i32, Slot, Fit)> = None;
        for after in gaps {
            let Some(fit) = S::fit(model, links, totals, place, after) else { continue };
            let (cost, link) = (cost(&fit), &links[after]);
            if best.is_none_or(|(least, ..)| cost < least)
                && room.is_none_or(|(low, high)| low <= link.rank && link.rank < high)
                && self.tally.affords(model, route, [after, place, link.next])
            {
                best = Some((cost, after, fit));
            }
        }
        let (_, after, fit) = best?;
        gain.worth += fit.score - self.toll(fit.detour.into());
        Some(Insertion { place, after, fit, gain })
    }

    /// Adds a visit that fits, and retimes its route.
    #[inline]
    pub fn insert(&mut self, place: Slot, after: Slot) {
        self.link(place, after);
        let totals = &mut self.totals[self.links[place].route];
        S::retime_around(&self.model, &mut self.links, totals, place);
    }

    #[inline]
    pub fn retime(&mut self, route: usize) {
        S::retime(&self.model, &mut self.links, &mut self.totals[route], route);
    }

    #[inline]
    pub fn retime_all(&mut self) {
        (0..self.totals.len()).for_each(|route| self.retime(route));
    }

    /// Adds a visit without checking or retiming.
    #[inline]
    pub fn link(&mut self, place: Slot, after: Slot) {
        let Link { next, route, leg, rank, .. } = self.links[after];
        let model = &*self.model;
        let (there, onward) = (model.time(after, place), model.time(place, next));
        let room = self.links[next].rank - rank;
        self.links[place] = Link {
            next,
            prev: after,
            route,
            leg: onward,
            rank: rank + room / 2,
            leave: 0,
            latest: 0,
        };
        (self.links[after].next, self.links[after].leg) = (place, there);
        self.links[next].prev = place;
        self.account(route, [after, place, next], there + onward - leg, 1);
        if room < 4 {
            self.spread_ranks(route);
        }
    }

    /// Takes out a visit without retiming. Rounded times can make the route later for it.
    #[inline]
    pub fn unlink(&mut self, place: Slot) {
        let Link { next, prev, route, leg: onward, .. } = self.links[place];
        let (there, direct) = (self.links[prev].leg, self.model.time(prev, next));
        self.links[place].route = NOWHERE;
        (self.links[prev].next, self.links[prev].leg) = (next, direct);
        self.links[next].prev = prev;
        self.account(route, [prev, place, next], there + onward - direct, -1);
    }

    #[inline(always)]
    fn account(&mut self, route: usize, stops: [Slot; 3], detour: Time, sign: i64) {
        let (model, totals) = (&*self.model, &mut self.totals[route]);
        totals.travel += sign * i64::from(detour);
        totals.service += sign * i64::from(model.service[stops[1]]);
        totals.score += sign * i64::from(model.score[stops[1]]);
        totals.visits = totals.visits.wrapping_add_signed(sign as isize);
        if S::KIND == Kind::Plain {
            self.touched.extend_from_slice(&stops);
        } else {
            self.tally.count(model, route, stops, sign);
        }
    }

    /// Turns round the visits from `first` to `last`, without retiming. Only for `Kind::Plain`.
    pub fn reverse(&mut self, first: Slot, last: Slot) {
        let (before, beyond) = (self.links[first].prev, self.links[last].next);
        let ranks = self.links[first].rank + self.links[last].rank;
        let (entry, exit) = (self.model.time(before, last), self.model.time(first, beyond));
        let change = entry + exit - self.links[before].leg - self.links[last].leg;
        self.totals[self.links[first].route].travel += i64::from(change);
        let (mut slot, mut follower, mut leg) = (first, beyond, exit);
        while slot != beyond {
            let link = &mut self.links[slot];
            let old = *link;
            *link = Link { next: follower, prev: old.next, leg, rank: ranks - old.rank, ..old };
            self.touched.push(slot);
            (follower, slot, leg) = (slot, old.next, old.leg);
        }
        (self.links[before].next, self.links[before].leg) = (last, entry);
        (self.links[last].prev, self.links[beyond].prev) = (before, first);
        self.touched.extend([before, beyond]);
    }

    #[cold]
    fn spread_ranks(&mut self, route: usize) {
        let step = LAST_RANK / (self.totals[route].visits as i64 + 1);
        let mut slot = self.model.days[route].head;
        for position in 1..=self.totals[route].visits as i64 {
            slot = self.links[slot].next;
            self.links[slot].rank = position * step;
            self.touched.push(slot);
        }
    }

    /// Makes the present state the one that `undo` returns to.
    #[inline]
    pub fn keep(&mut self) {
        Self::copy_links(&mut self.kept_links, &self.links, &mut self.touched);
        self.kept_totals.copy_from_slice(&self.totals);
        if S::KIND != Kind::Plain {
            self.kept_tally.copy_from(&self.tally);
        }
    }

    #[inline]
    pub fn undo(&mut self) {
        Self::copy_links(&mut self.links, &self.kept_links, &mut self.touched);
        self.totals.copy_from_slice(&self.kept_totals);
        if S::KIND != Kind::Plain {
            self.tally.copy_from(&self.kept_tally);
        }
    }

    #[inline]
    fn copy_links(to: &mut [Link], from: &[Link], touched: &mut Vec<Slot>) {
        if S::KIND == Kind::Plain && 2 * touched.len() < from.len() {
            touched.iter().for_each(|&slot| to[slot] = from[slot]);
        } else {
            to.copy_from_slice(from);
        }
        touched.clear();
    }
}
