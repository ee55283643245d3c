//! Brings plain routes back within their hours, by dropping the stretches that earn least.

use super::Lns;
use crate::solve::{model::Slot, schedule::Schedule};

/// Stretches up to this long are all tried; longer ones only between two long legs.
const SHORT: usize = 4;
const LONG_LEGS: usize = 24;
/// The share of the excess that one pass takes off, before the stretches are weighed again.
const BITE: f32 = 0.25;

/// The visits between two slots, which stay.
struct Stretch {
    after: Slot,
    until: Slot,
    visits: usize,
    /// Points lost per unit of time saved.
    loss: f32,
}

impl<S: Schedule> Lns<S> {
    /// One pass over the late routes. Returns whether there were any.
    pub(super) fn trim(&mut self) -> bool {
        let mut any = false;
        for route in 0..self.draft.totals.len() {
            self.draft.retime(route);
            if self.draft.totals[route].late && self.draft.totals[route].visits > 0 {
                any = true;
                self.trim_route(route);
                self.untangle(true);
                self.draft.retime(route);
            }
        }
        any
    }

    fn trim_route(&mut self, route: usize) {
        let length = self.draft.totals[route].length();
        let excess = length - i64::from(self.draft.model.days[route].hours());
        let mut stretches = self.stretches(route, excess);
        stretches.sort_by(|a, b| a.loss.total_cmp(&b.loss));
        for Stretch { after, until, visits, .. } in stretches {
            let links = &self.draft.links;
            let reaches = (0..=visits).fold(after, |slot, _| links[slot].next) == until;
            if !self.draft.visits(after) || !reaches {
                continue;
            }
            (0..visits).for_each(|_| self.draft.unlink(self.draft.links[after].next));
            self.tangled.extend([after, until]);
            self.cuts.push(after);
            if (length - self.draft.totals[route].length()) as f32 >= BITE * excess as f32 {
                return;
            }
        }
    }

    /// For each gap of the route, the stretch after it that is cheapest to drop.
    fn stretches(&self, route: usize, excess: i64) -> Vec<Stretch> {
        let (model, links) = (&*self.draft.model, &self.draft.links);
        let slots: Vec<_> = self.draft.gaps(route).chain([model.days[route].tail]).collect();
        // By position: the time at the arrival there, and the points earned before it.
        let mut sums = vec![(0, 0)];
        for &slot in &slots {
            let (time, points) = sums[sums.len() - 1];
            let taken = i64::from(model.service[slot] + links[slot].leg);
            sums.push((time + taken, points + i64::from(model.score[slot])));
        }
        let stretch = |from: usize, to: usize| {
            let (after, until) = (slots[from], slots[to]);
            let direct = i64::from(model.service[after] + model.time(after, until));
            // Time saved beyond the excess is only of use once it has been filled again.
            let saved = (sums[to].0 - sums[from].0 - direct) as f32;
            let useful = saved.min(0.5 * (saved + excess as f32)).max(1e-3);
            let loss = (sums[to].1 - sums[from + 1].1) as f32 / useful;
            Stretch { after, until, visits: to - from - 1, loss }
        };
        let cheaper = |a: Stretch, b: Stretch| if b.loss < a.loss { b } else { a };
        let short =
            |from: usize| (from + 2..slots.len()).take(SHORT).map(move |to| stretch(from, to));
        let mut found: Vec<_> =
            (0..slots.len()).filter_map(|from| short(from).reduce(cheaper)).collect();

        let mut long: Vec<_> = (0..slots.len() - 1).collect();
        let count = LONG_LEGS.min(long.len() / 4);
        long.select_nth_unstable_by_key(count, |&at| (-links[slots[at]].leg, at));
        long.truncate(count);
        long.sort_unstable();
        for (index, &from) in long.iter().enumerate() {
            found.extend(
                long[index + 1..].iter().map(|&last| stretch(from, last + 1)).reduce(cheaper),
            );
        }
        found
    }
}
