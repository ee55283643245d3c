//! Moves whole stretches of routes: between two routes, or in from another tour.

use super::Lns;
use crate::{
    problem::Tour,
    solve::{model::Slot, schedule::Schedule},
};

const WHOLE_ROUTE_CHANCE: f32 = 0.7;
const CROSS_TRIES: usize = 4;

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

    /// Replaces a part of the draft with the matching part of `donor`: the best of a few tries.
    pub(super) fn cross(&mut self, donor: &Tour) {
        let parent = self.price.value(&self.draft);
        let mut best: Option<(f64, Tour, Vec<Slot>)> = None;
        for _ in 0..CROSS_TRIES {
            self.candidates.clear();
            self.cuts.clear();
            self.take_part(donor);
            if Self::ELASTIC {
                self.queue.extend(&self.cuts);
                self.untangle(true);
                while self.trim() {}
            } else {
                self.fill();
            }
            let value = self.price.value(&self.draft);
            if self.draft.is_valid() && value != parent && best.as_ref().is_none_or(|b| value > b.0)
            {
                best = Some((value, self.draft.tour(), self.cuts.clone()));
            }
            self.draft.undo();
        }
        if let Some((_, tour, cuts)) = best {
            self.draft.load(&tour);
            self.lively = cuts;
        }
    }

    fn take_part(&mut self, donor: &Tour) {
        let model = self.draft.model.clone();
        let route = self.random.below(donor.routes.len());
        let mut part = donor.routes[route].clone();
        part.retain(|&slot| model.movable[slot]);
        let mut shares = vec![0; donor.routes.len()];
        for &slot in part.iter().filter(|&&slot| self.draft.visits(slot)) {
            shares[self.draft.links[slot].route] += 1;
        }
        let host =
            (0..shares.len()).max_by_key(|&other| (shares[other], other == route)).unwrap_or(0);
        let day = &model.days[host];
        let (mut after, mut until) = (day.anchor, day.tail);
        if donor.routes.len() == 1 || !self.random.chance(WHOLE_ROUTE_CHANCE) {
            // Between two stops that both routes make, or an end.
            let common: Vec<_> =
                (0..part.len()).filter(|&at| self.draft.links[part[at]].route == host).collect();
            let first = self.random.below(common.len() + 1);
            let last = first + self.random.below(common.len() + 1 - first);
            if let Some(&at) = common.get(last) {
                until = part[at];
                part.truncate(at);
            }
            if first > 0 {
                after = part[common[first - 1]];
                part.drain(..=common[first - 1]);
            }
            if self.draft.links[after].rank > self.draft.links[until].rank {
                (after, until) = (until, after);
                part.reverse();
            }
        }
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
}
