//! Takes visits out: strings of consecutive stops that lie near one another.

use super::Lns;
use crate::solve::{model::Slot, schedule::Schedule};

/// The most strings of one ruin, and the most visits in each.
const STRINGS_MOST: usize = 3;
const STRING_MOST: usize = 6;
/// The chance of a string up to half a route long, which lets go of a whole region.
const LONG_CHANCE: f32 = 0.01;
const LONG_MOST: usize = 100;
/// The chance of a second ruin elsewhere, which moves time from one region to another.
const SECOND_CHANCE: f32 = 0.15;
const TAILS_CHANCE: f32 = 0.08;
/// The chance of a ruin near a recent change.
const LIVELY_CHANCE: f32 = 0.6;
/// The chance of keeping a centre that is not visited.
const UNVISITED_CHANCE: f32 = 0.25;

impl<S: Schedule> Lns<S> {
    pub(super) fn ruin(&mut self) {
        self.candidates.clear();
        self.cuts.clear();
        let centre = self.centre();
        if self.draft.totals.len() > 1 && self.random.chance(TAILS_CHANCE) {
            self.swap_tails(centre);
        }
        self.ruin_around(centre);
        if self.random.chance(SECOND_CHANCE) {
            let centre = self.any_centre();
            self.ruin_around(centre);
        }
    }

    fn centre(&mut self) -> Slot {
        if !self.lively.is_empty() && self.random.chance(LIVELY_CHANCE) {
            let slot = self.lively.swap_remove(self.random.below(self.lively.len()));
            let near = self.neighbours.of(&self.draft.model, slot);
            match near.get(self.random.below(8)) {
                Some(near) if self.draft.model.movable[near.slot] => return near.slot,
                _ => {}
            }
        }
        self.any_centre()
    }

    fn any_centre(&mut self) -> Slot {
        loop {
            let places = &self.neighbours.places;
            let place = places[self.random.below(places.len())];
            if self.draft.visits(place) || self.random.chance(UNVISITED_CHANCE) {
                return place;
            }
        }
    }

    fn ruin_around(&mut self, centre: Slot) {
        let (model, neighbours) = (self.draft.model.clone(), self.neighbours.clone());
        if !self.draft.visits(centre) && !self.candidates.contains(&centre) {
            self.candidates.push(centre);
        }
        let mut strings = 1 + self.random.below(STRINGS_MOST);
        let first_cut = self.cuts.len();
        let near = neighbours.of(&model, centre).iter().map(|near| near.slot);
        for slot in [centre].into_iter().chain(near) {
            // A string that touched an earlier one would only lengthen it.
            let beside = |&cut: &Slot| cut == slot || self.draft.links[cut].next == slot;
            if !self.draft.visits(slot)
                || !model.movable[slot]
                || self.cuts[first_cut..].iter().any(beside)
            {
                continue;
            }
            let visits = self.draft.totals[self.draft.links[slot].route].visits;
            let long = self.random.chance(LONG_CHANCE);
            let most = if long { (visits / 2).clamp(STRING_MOST, LONG_MOST) } else { STRING_MOST };
            let length = 1 + self.random.below(most.min(visits));
            self.remove_string(slot, length);
            strings -= 1;
            if strings == 0 {
                break;
            }
        }
    }

    /// Takes out up to `length` consecutive visits, `member` among them.
    fn remove_string(&mut self, member: Slot, length: usize) {
        let mut slot = member;
        for _ in 0..self.random.below(length) {
            let prev = self.draft.links[slot].prev;
            slot = if self.draft.model.movable[prev] { prev } else { break };
        }
        self.cuts.push(self.draft.links[slot].prev);
        for _ in 0..length {
            if !self.draft.model.movable[slot] {
                break;
            }
            self.draft.unlink(slot);
            self.candidates.push(slot);
            slot = self.draft.links[slot].next;
        }
    }
}
