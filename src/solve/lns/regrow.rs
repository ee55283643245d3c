//! Recreates plain routes locally, so that an iteration takes no longer on a longer route.
//! Places near the ruin go in generously; those that do not pay for their time come out again.

use super::Lns;
use crate::solve::{draft::NOWHERE, model::Slot, schedule::Schedule};

/// A place is tried beside this many of its nearest visited neighbours.
const BESIDE: usize = 5;
/// How many neighbours of each removed visit are looked at for new places.
const WIDEN_MOST: usize = 8;
const SCAN_VISITS: usize = 50;
const RAID_MOST: usize = 24;
const BY_SCORE_CHANCE: f32 = 0.4;
/// The least and greatest share of the true price that a place must pay to go in.
const PAY_LEAST: f32 = 0.0;
const PAY_MOST: f32 = 1.0;
/// A tour this many usual stops short of being accepted is worth untangling.
const HOPE: f32 = 1.5;
const DEEP_HOPE: f32 = 0.3;
const FOUNDING_BATCH: usize = 12;
const FOUNDING_LEAST: f32 = 0.3;
const FOUNDING_MOST: f32 = 1.5;

impl<S: Schedule> Lns<S> {
    pub(super) fn regrow(&mut self, threshold: f64) {
        self.widen();
        let days = self.draft.model.days.iter().zip(&self.draft.totals);
        self.cuts.extend(days.filter(|(_, totals)| totals.visits == 0).map(|(day, _)| day.head));
        self.random.shuffle(&mut self.candidates);
        if self.random.chance(BY_SCORE_CHANCE) {
            let score = &self.draft.model.score;
            self.candidates.sort_by_key(|&place| -score[place]);
        }
        let pay = PAY_LEAST + (PAY_MOST - PAY_LEAST) * self.random.unit();
        (0..self.spare.len()).for_each(|route| self.note_spare(route));
        self.scans = SCAN_VISITS;
        for _ in 0..2 {
            for index in 0..self.candidates.len() {
                let place = self.candidates[index];
                if !self.draft.visits(place) {
                    self.offer(place, pay);
                }
            }
            if !self.random.chance(SECOND_PASS) {
                break;
            }
        }
        self.prune();
        let short = (threshold - self.price.value(&self.draft)) as f32;
        if short < HOPE * self.price.stop {
            self.queue_new_legs();
            self.untangle(short < DEEP_HOPE * self.price.stop);
        }
        (0..self.draft.totals.len()).for_each(|route| self.draft.retime(route));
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
    fn offer(&mut self, place: Slot, pay: f32) {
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
        } else if self.random.below(draft.totals[0].visits + 1) < self.scans {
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

    /// Queues the ends of the legs that the kept draft does not have.
    fn queue_new_legs(&mut self) {
        let (links, kept) = (&self.draft.links, &self.draft.kept_links);
        for &slot in self.candidates.iter().chain(&self.cuts) {
            let (now, then) = (&links[slot], &kept[slot]);
            let is_new =
                |other| now.route != then.route || other != then.next && other != then.prev;
            if self.draft.visits(slot) && (is_new(now.next) || is_new(now.prev)) {
                self.queue.push(slot);
            }
        }
    }

    /// Lines up the places of a new tour: at random, but leaning towards one of them.
    pub(super) fn begin_founding(&mut self) {
        let (model, places) = (&*self.draft.model, &self.neighbours.places);
        if places.is_empty() || !Self::ELASTIC {
            return;
        }
        let focus = places[self.random.below(places.len())];
        let farthest = places.iter().map(|&place| model.time(focus, place)).max().unwrap_or(0);
        let blur = 1.0 + farthest as f32 * self.random.unit() * self.random.unit() * BLUR;
        let mut keyed: Vec<_> = (places.iter())
            .map(|&place| (model.time(focus, place) as f32 + blur * self.random.unit(), place))
            .collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let share = FOUNDING_LEAST + (FOUNDING_MOST - FOUNDING_LEAST) * self.random.unit();
        keyed.truncate(1 + (share * places.len() as f32) as usize);
        self.founding = keyed.into_iter().map(|(_, place)| place).collect();
        self.random.shuffle(&mut self.founding);
    }

    /// Adds a few of the places of a new tour, whatever they cost; at the end, trims it to size.
    pub(super) fn found(&mut self) {
        self.cuts.clear();
        self.cuts.extend(self.draft.model.days.iter().map(|day| day.head));
        if self.founding.len() > 1 {
            (0..self.spare.len()).for_each(|route| self.note_spare(route));
            self.scans = usize::MAX;
            let rest = self.founding.len().saturating_sub(FOUNDING_BATCH).max(1);
            for place in self.founding.split_off(rest) {
                self.offer(place, 0.0);
                self.queue.push(place);
            }
            self.untangle(true);
            (0..self.draft.totals.len()).for_each(|route| self.draft.retime(route));
        } else if !self.trim() {
            self.founding.clear();
        }
        if self.draft.is_valid() {
            self.note_tour();
        }
        self.draft.keep();
    }
}
const SECOND_PASS: f32 = 0.5;
const BLUR: f32 = 2.0;
