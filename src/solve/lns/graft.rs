//! Moves whole stretches of routes: between two routes, or in from another tour.

use super::{Lns, Stage};
use crate::{
    problem::Tour,
    solve::{model::Slot, schedule::Schedule},
};

/// With several routes, the chance that a child takes a whole one from its donor.
const WHOLE_ROUTE_CHANCE: f32 = 0.75;
const CROSS_TRIES: usize = 10;

/// The search for a good child of the draft and a tour of the pool.
#[derive(Clone)]
pub struct Cross {
    donor: usize,
    tries_left: usize,
    child: Option<Tour>,
    value: f64,
}

impl Cross {
    pub fn with(donor: usize) -> Self {
        Self { donor, tries_left: CROSS_TRIES, child: None, value: f64::MIN }
    }
}

impl<S: Schedule> Lns<S> {
    /// Lets the route of `centre` and another route nearby each finish as the other did.
    pub(super) fn swap_tails(&mut self, centre: Slot) {
        let (draft, links) = (&self.draft, &self.draft.links);
        let elsewhere = |&slot: &Slot| {
            draft.visits(slot)
                && draft.model.movable[slot]
                && links[slot].route != links[centre].route
        };
        let near = self.neighbours.of(&draft.model, centre).iter().map(|near| near.slot);
        let other = near.filter(elsewhere).nth(self.random.below(3));
        let Some(other) = other.filter(|_| draft.visits(centre)) else { return };
        let before_other = links[other].prev;
        let mine: Vec<_> = draft.onward(links[centre].next).collect();
        let theirs: Vec<_> = draft.onward(other).collect();
        mine.iter().chain(&theirs).for_each(|&slot| self.draft.unlink(slot));
        self.graft(&theirs, centre);
        self.graft(&mine, before_other);
    }

    /// Puts `places`, none of them visited, after `after`, leaving out those that do not fit.
    fn graft(&mut self, places: &[Slot], mut after: Slot) {
        let route = self.draft.links[after].route;
        self.draft.retime(route);
        self.cuts.push(after);
        for &place in places {
            if Self::ELASTIC || self.draft.price(place, after).is_some() {
                self.draft.insert(place, after);
                after = place;
            } else {
                self.candidates.push(place);
            }
        }
        self.cuts.push(after);
    }

    /// Tries one child of the draft and the donor. After the last try, the best is the draft.
    pub(super) fn cross(&mut self, mut cross: Cross) -> Stage {
        let parent = self.price.value(&self.draft);
        self.candidates.clear();
        self.cuts.clear();
        self.take_part(cross.donor);
        if Self::ELASTIC {
            self.tangled.extend(&self.cuts);
            self.untangle(true);
            while self.trim() {}
        } else {
            self.fill();
        }
        let value = self.price.value(&self.draft);
        if self.draft.is_valid() && value != parent && value > cross.value {
            (cross.value, cross.child) = (value, Some(self.draft.tour()));
            self.lively.clone_from(&self.cuts);
        }
        self.draft.undo();
        cross.tries_left -= 1;
        if cross.tries_left > 0 {
            return Stage::Crossing(cross);
        }
        if let Some(child) = cross.child {
            self.draft.load(&child);
            self.note_tour();
        }
        Stage::Annealing
    }

    /// Puts a part of one of the donor's routes in place of the matching part of the draft.
    fn take_part(&mut self, donor: usize) {
        let routes = &self.pool.tour(donor).routes;
        let route = self.random.below(routes.len());
        let mut part = routes[route].clone();
        part.retain(|&slot| self.draft.model.movable[slot]);
        let on = |host| part.iter().filter(|&&slot| self.draft.links[slot].route == host).count();
        let host = (0..routes.len()).max_by_key(|&host| (on(host), host == route)).unwrap_or(route);
        let day = &self.draft.model.days[host];
        let mut ends = [day.anchor, day.tail];
        if routes.len() == 1 || !self.random.chance(WHOLE_ROUTE_CHANCE) {
            self.narrow(&mut part, &mut ends);
        }
        let [after, until] = ends;
        while self.draft.links[after].next != until {
            self.candidates.push(self.draft.links[after].next);
            self.draft.unlink(self.draft.links[after].next);
        }
        for &slot in &part {
            if self.draft.visits(slot) {
                self.cuts.push(self.draft.links[slot].prev);
                self.draft.unlink(slot);
            }
        }
        self.graft(&part, after);
    }

    /// Cuts `part` down to what lies between two stops that the route of `ends` also makes.
    fn narrow(&mut self, part: &mut Vec<Slot>, ends: &mut [Slot; 2]) {
        let links = &self.draft.links;
        let is_common = |&at: &usize| links[part[at]].route == links[ends[0]].route;
        let common: Vec<_> = (0..part.len()).filter(is_common).collect();
        let first = self.random.below(common.len() + 1);
        let last = first + self.random.below(common.len() + 1 - first);
        if let Some(&at) = common.get(last) {
            ends[1] = part[at];
            part.truncate(at);
        }
        if let Some(&at) = common[..first].last() {
            ends[0] = part[at];
            part.drain(..=at);
        }
        if links[ends[0]].rank > links[ends[1]].rank {
            ends.reverse();
            part.reverse();
        }
    }
}
