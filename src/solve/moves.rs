//! The small moves that the textbook solvers share: add, reorder and exchange visits.

use super::{
    draft::{Draft, Insertion},
    model::Slot,
    schedule::{Kind, Schedule},
    trace::{Candidate, Event, Trace},
    tuning::Parameter,
};
use crate::problem::{Rating, Tour};

pub const TIDY: Parameter = Parameter {
    name: "tidy",
    label: "Local search",
    explanation: "At 1, each tour is shortened and the time saved is filled. At 0 it stays as built.",
    least: 0,
    most: 1,
    usual: 1,
};

/// How many runners-up a trace shows beside a choice.
const RIVALS: usize = 4;

/// The best valid tour that a search has seen.
#[derive(Clone)]
pub struct Incumbent {
    pub tour: Tour,
    pub rating: Rating,
}

impl Incumbent {
    pub fn of<S: Schedule>(draft: &Draft<S>) -> Self {
        Self { tour: draft.tour(), rating: draft.rating() }
    }

    /// Takes the draft's tour if it is valid and better, and says whether it did.
    pub fn consider<S: Schedule>(&mut self, draft: &Draft<S>) -> bool {
        let is_better = draft.is_valid() && draft.rating() > self.rating && draft.fits_unrounded();
        if is_better {
            *self = Self::of(draft);
        }
        is_better
    }

    /// Like `consider`, in sight of the observer.
    pub fn judge<S: Schedule>(&mut self, draft: &Draft<S>, trace: &mut Trace) -> bool {
        trace.note(draft, || Event::Judged { rating: draft.rating(), best: self.rating });
        self.consider(draft)
    }
}

impl Insertion {
    /// Worth per unit of added time.
    pub fn ratio(&self) -> f32 {
        self.gain.worth as f32 / self.fit.delay.max(1) as f32
    }

    pub fn candidate(&self) -> Candidate {
        let (worth, delay) = (self.gain.worth, self.fit.delay);
        Candidate { place: self.place, worth, delay, is_required: self.gain.relief > 0 }
    }
}

/// The cheapest insertion of each free place on each route, kept up to date as visits are added.
pub struct Offers(Vec<Insertion>);

impl Offers {
    pub fn of<S: Schedule>(draft: &Draft<S>) -> Self {
        let pairs = draft.free().flat_map(|place| draft.routes().map(move |route| (place, route)));
        Self(pairs.filter_map(|(place, on)| draft.cheapest(place, on, |fit| fit.delay)).collect())
    }

    /// The offers that add something; while some meet a demand, only the most pressing of those.
    pub fn useful<S: Schedule>(&self, draft: &Draft<S>) -> impl Iterator<Item = &Insertion> {
        let pressing = self.0.iter().map(|visit| visit.gain.relief).max().unwrap_or(0);
        self.0.iter().filter(move |visit| visit.gain.relief == pressing && draft.welcomes(visit))
    }

    /// Adds the useful visit of most `appeal`, if there is any.
    pub fn take_best<S: Schedule>(
        &mut self,
        draft: &mut Draft<S>,
        appeal: impl Fn(&Insertion) -> f32,
        trace: &mut Trace,
    ) -> Option<Insertion> {
        let rated = self.useful(draft).map(|&visit| (appeal(&visit), visit));
        let (_, best) = rated.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let mut rivals = Vec::new();
        if trace.is_on() {
            rivals.extend(self.useful(draft).filter(|visit| visit.place != best.place).copied());
            rivals.sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        }
        self.take(draft, best);
        let rivals = rivals.iter().take(RIVALS).map(Insertion::candidate);
        trace.note(draft, || Event::Added { visit: best.candidate(), rivals: rivals.collect() });
        Some(best)
    }

    /// Only the two new gaps are tried, unless an offer has lost its own.
    pub fn take<S: Schedule>(&mut self, draft: &mut Draft<S>, taken: Insertion) {
        draft.insert(taken.place, taken.after);
        let changed = draft.links[taken.place].route;
        let renewed = |&Insertion { place, after, .. }: &Insertion| {
            let route = draft.links[after].route;
            let same = draft.price(place, after);
            if route != changed {
                return same;
            }
            if after == taken.after || (same.is_none() && S::KIND != Kind::Plain) {
                return draft.cheapest(place, route, |fit| fit.delay);
            }
            let all = [same, draft.price(place, taken.after), draft.price(place, taken.place)];
            all.into_iter().flatten().min_by_key(|visit| visit.fit.delay)
        };
        self.0.retain_mut(|offer| {
            offer.place != taken.place && renewed(offer).map(|visit| *offer = visit).is_some()
        });
    }
}

impl<S: Schedule> Draft<S> {
    pub fn routes(&self) -> std::ops::Range<usize> {
        0..self.totals.len()
    }

    /// The places that are not visited.
    pub fn free(&self) -> impl Iterator<Item = Slot> + '_ {
        self.model.places.iter().copied().filter(|&place| !self.visits(place))
    }

    /// The visits of `route` that may be taken out, in order.
    pub fn movable_on(&self, route: usize) -> impl Iterator<Item = Slot> + '_ {
        self.gaps(route).skip(1)
    }

    /// The node to draw for a slot that is no open end.
    pub fn node(&self, slot: Slot) -> usize {
        self.model.node[slot].unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.load(&Tour::bare(&self.model.problem));
    }

    /// A group's least happy member may gain only from the second of two visits.
    pub fn welcomes(&self, visit: &Insertion) -> bool {
        let least = i64::from(self.model.objective().group.is_none());
        visit.gain.relief > 0 || visit.gain.worth >= least
    }

    /// Adds visits by `appeal` until none fits, and says whether the tour is the better for it.
    pub fn fill_by(&mut self, appeal: impl Fn(&Insertion) -> f32, trace: &mut Trace) -> bool {
        let (mut offers, before) = (Offers::of(self), self.rating());
        while offers.take_best(self, &appeal, trace).is_some() {}
        self.rating() > before
    }

    /// Shortens the routes and fills the time saved, for as long as that adds visits.
    pub fn tidy(&mut self, trace: &mut Trace) {
        self.shorten(trace);
        while self.fill_by(Insertion::ratio, trace) && self.shorten(trace) {}
    }

    /// Tidies and exchanges visits until no such move helps.
    pub fn descend(&mut self, trace: &mut Trace) {
        self.tidy(trace);
        let mut before = self.rating();
        while self.exchange(trace) {
            self.tidy(trace);
            if std::mem::replace(&mut before, self.rating()) >= before {
                break;
            }
        }
    }

    /// Reorders the visits by 2-opt and by moving single ones, and says whether that helped.
    pub fn shorten(&mut self, trace: &mut Trace) -> bool {
        let before = self.rating();
        loop {
            if S::KIND == Kind::Plain {
                self.routes().for_each(|route| while self.uncross(route) {});
            }
            if !self.improve_each(|draft, place| draft.put_back(place)) {
                break;
            }
        }
        let has_helped = self.rating() > before;
        if has_helped {
            trace.note(self, || Event::Shortened { saved: before.travel - self.rating().travel });
        }
        has_helped
    }

    /// One pass of 2-opt.
    fn uncross(&mut self, route: usize) -> bool {
        let (mut a, tail) = (self.model.days[route].head, self.model.days[route].tail);
        let before = self.totals[route].travel;
        while a != tail {
            let (b, first_leg) = (self.links[a].next, self.links[a].leg);
            let saves = |&c: &Slot| {
                let joined = self.model.time(a, c) + self.model.time(b, self.links[c].next);
                joined < first_leg + self.links[c].leg
            };
            let found = self.onward(b).skip(1).find(saves);
            match found {
                Some(c) => self.reverse(b, c),
                None => a = b,
            }
        }
        self.retime(route);
        self.totals[route].travel < before
    }

    /// Trades each visit for the free place that gains most, where one gains.
    fn exchange(&mut self, trace: &mut Trace) -> bool {
        let mut has_helped = false;
        for out in self.movable() {
            let (route, before) = (self.links[out].route, self.rating());
            let mut into = out;
            let is_better = self.improve(out, |draft| {
                let rest = draft.rating();
                let needed = (rest.shortfall - before.shortfall, before.worth - rest.worth);
                let hopeful = |&place: &Slot| {
                    draft.tally.gain(&draft.model, place, route).is_some_and(|gain| {
                        (gain.relief, gain.worth + i64::from(draft.model.score[place])) >= needed
                    })
                };
                let others = draft.free().filter(|&place| place != out).filter(hopeful);
                let visits = others.filter_map(|place| draft.cheapest(place, route, |f| f.detour));
                visits.max_by_key(merit).inspect(|visit| into = visit.place)
            });
            if is_better {
                let gained = self.rating().worth - before.worth;
                trace.note(self, || Event::Exchanged { out, into, gained });
            }
            has_helped |= is_better;
        }
        has_helped
    }

    fn put_back(&self, place: Slot) -> Option<Insertion> {
        let cheapest = |route| self.cheapest(place, route, |fit| fit.detour);
        self.routes().filter_map(cheapest).max_by_key(merit)
    }

    fn movable(&mut self) -> Vec<Slot> {
        self.keep();
        self.routes().flat_map(|route| self.movable_on(route)).collect()
    }

    fn improve_each(&mut self, instead: impl Fn(&Self, Slot) -> Option<Insertion>) -> bool {
        let mut has_helped = false;
        for place in self.movable() {
            has_helped |= self.improve(place, |draft| instead(draft, place));
        }
        has_helped
    }

    /// Replaces a visit of the kept tour, or just drops it, if that rates better.
    fn improve(&mut self, out: Slot, instead: impl FnOnce(&Self) -> Option<Insertion>) -> bool {
        let (route, before) = (self.links[out].route, self.rating());
        self.unlink(out);
        self.retime(route);
        if self.is_valid()
            && self.rating() <= before
            && let Some(visit) = instead(self)
        {
            self.insert(visit.place, visit.after);
        }
        let is_better = self.is_valid() && self.rating() > before;
        if is_better {
            self.keep()
        } else {
            self.undo()
        }
        is_better
    }
}

fn merit(visit: &Insertion) -> (i64, i64, i32) {
    (visit.gain.relief, visit.gain.worth, -visit.fit.detour)
}
