//! Recreates plain routes locally, so that an iteration takes no longer on a longer route.
//! Places near the ruin go in generously; those that do not pay for their time come out again.

use super::Lns;
use crate::solve::{draft::NOWHERE, model::Slot, schedule::Schedule};

/// A place is tried beside this many of its nearest visited neighbours.
const BESIDE: usize = 4;
/// A place with no visited neighbour is tried in every gap: always on a route of up to this many
/// visits, and ever more rarely on longer ones.
const SCAN_VISITS: usize = 50;
/// The most neighbours that are looked at for new places: of a removed visit, of a new place.
const WIDEN_MOST: usize = 10;
const RAID_MOST: usize = 22;
const BY_SCORE_CHANCE: f32 = 0.4;
const SECOND_PASS_CHANCE: f32 = 0.3;
/// To go in, a place must pay a share of its price that is drawn from 0 up to this.
const PAY_MOST: f32 = 1.2;
/// A tour this many usual stops short of being accepted gets 2-opt, or 3-opt as well.
const HOPE: f32 = 1.4;
const DEEP_HOPE: f32 = 0.3;

impl<S: Schedule> Lns<S> {
    /// `threshold` is the value that the tour needs to be accepted.
    pub(super) fn regrow(&mut self, threshold: f64) {
        self.open_plain_routes();
        self.widen();
        self.random.shuffle(&mut self.candidates);
        if self.random.chance(BY_SCORE_CHANCE) {
            let score = &self.draft.model.score;
            self.candidates.sort_by_key(|&place| -score[place]);
        }
        let pay = PAY_MOST * self.random.unit();
        for _ in 0..=u8::from(self.random.chance(SECOND_PASS_CHANCE)) {
            for index in 0..self.candidates.len() {
                if !self.draft.visits(self.candidates[index]) {
                    self.offer(self.candidates[index], pay, SCAN_VISITS);
                }
            }
        }
        self.prune();
        let short = (threshold - self.price.value(&self.draft)) as f32;
        if short < HOPE * self.price.stop {
            self.note_new_legs();
            self.untangle(short < DEEP_HOPE * self.price.stop);
        }
        self.draft.retime_all();
    }

    /// Readies the routes for `offer`. An empty one has no visits to be found by, so it is a cut.
    pub(super) fn open_plain_routes(&mut self) {
        for route in 0..self.spare.len() {
            self.note_spare(route);
            if self.draft.totals[route].visits == 0 {
                self.cuts.push(self.draft.model.days[route].head);
            }
        }
    }

    /// Adds to the candidates the unvisited places near them.
    fn widen(&mut self) {
        let model = &*self.draft.model;
        self.candidates.iter().for_each(|&place| self.listed[place] = true);
        let reach = self.random.below(WIDEN_MOST + 1);
        for index in 0..self.candidates.len() {
            let place = self.candidates[index];
            let is_new = self.draft.kept_links[place].route == NOWHERE;
            let reach = if is_new { self.random.below(RAID_MOST) } else { reach };
            for near in self.neighbours.of(model, place).iter().take(reach) {
                if !self.draft.visits(near.slot) && !self.listed[near.slot] {
                    self.listed[near.slot] = true;
                    self.candidates.push(near.slot);
                }
            }
        }
        self.candidates.iter().for_each(|&place| self.listed[place] = false);
    }

    /// Adds `place` where it costs least, if its score is more than `pay` times that cost.
    #[inline]
    pub(super) fn offer(&mut self, place: Slot, pay: f32, scan_visits: usize) {
        let (draft, model, links) = (&self.draft, &*self.draft.model, &self.draft.links[..]);
        let (service, spare) = (model.service[place], &self.spare[..]);
        // Costs are not negative, so their bits sort as they do, and the least needs no branch.
        let key = |after: Slot, route: usize, detour: i32| {
            let cost = self.price.of((detour + service).max(0) as f32, spare[route]);
            u64::from(cost.to_bits()) << 32 | after as u64
        };
        let in_gap = |after: Slot| {
            let link = &links[after];
            key(
                after,
                link.route,
                model.time(place, after) + model.time(place, link.next) - link.leg,
            )
        };

        let (mut best, mut wanted) = (u64::MAX, BESIDE);
        for near in self.neighbours.of(model, place) {
            let link = &links[near.slot];
            if link.route == NOWHERE {
                continue;
            }
            let onward = near.time + model.time(place, link.next) - link.leg;
            let back = near.time + model.time(place, link.prev) - links[link.prev].leg;
            let after = if onward < back { near.slot } else { link.prev };
            best = best.min(key(after, link.route, onward.min(back)));
            wanted -= 1;
            if wanted == 0 {
                break;
            }
        }
        if best != u64::MAX {
            best = self
                .cuts
                .iter()
                .filter(|&&cut| draft.visits(cut))
                .map(|&cut| in_gap(cut))
                .fold(best, u64::min);
        } else if self.random.below(draft.totals[0].visits + 1) < scan_visits {
            best = (0..spare.len())
                .flat_map(|route| draft.gaps(route))
                .map(in_gap)
                .fold(best, u64::min);
        } else {
            return;
        }
        if model.score[place] as f32 > pay * f32::from_bits((best >> 32) as u32) {
            self.draft.link(place, best as u32 as Slot);
            self.note_spare(self.draft.links[place].route);
        }
    }

    #[inline]
    fn note_spare(&mut self, route: usize) {
        let hours = i64::from(self.draft.model.days[route].hours());
        self.spare[route] = (hours - self.draft.totals[route].length()).max(0) as f32;
    }

    /// Takes out the candidates that do not pay for their time, the worst first.
    fn prune(&mut self) {
        loop {
            let (draft, model, links) = (&self.draft, &*self.draft.model, &self.draft.links);
            let mut worst = (1.0, None);
            for &place in self.candidates.iter().filter(|&&place| draft.visits(place)) {
                let link = &links[place];
                let detour = links[link.prev].leg + link.leg - model.time(link.prev, link.next);
                let saved = i64::from(detour + model.service[place]);
                let without = draft.totals[link.route].length() - saved;
                let spare = (i64::from(model.days[link.route].hours()) - without).max(0);
                let (cost, score) =
                    (self.price.of(saved as f32, spare as f32), model.score[place] as f32);
                if cost > worst.0 * score {
                    worst = (cost / score, Some(place));
                }
            }
            let Some(place) = worst.1 else { return };
            self.draft.unlink(place);
        }
    }

    /// Lists for untangling the ends of the legs that the kept draft does not have.
    fn note_new_legs(&mut self) {
        let (links, kept) = (&self.draft.links, &self.draft.kept_links);
        for &slot in self.candidates.iter().chain(&self.cuts) {
            let (now, then) = (&links[slot], &kept[slot]);
            let is_new =
                |other| now.route != then.route || other != then.next && other != then.prev;
            if self.draft.visits(slot) && (is_new(now.next) || is_new(now.prev)) {
                self.tangled.push(slot);
            }
        }
    }
}
