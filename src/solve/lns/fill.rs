//! Recreates routes with windows: greedily, by a blurred score per unit of time.

use super::{Lns, offers::Mood};
use crate::{
    problem::{NEVER, Time},
    solve::{
        draft::NOWHERE,
        model::Slot,
        schedule::{Kind, Schedule},
    },
};

/// A place's weight is multiplied by the square of a number from 1 to 1 plus up to this.
const BLUR_MOST: f32 = 1.3;
const SQUARE_CHANCE: f32 = 0.65;
const WAIT_CHANCE: f32 = 0.5;
/// The most damping, as a share of the time per stop.
const DAMP: f32 = 0.14;
/// The chance that removed visits are offered to the other routes first, not last.
const MOVE_FIRST_CHANCE: f32 = 0.3;
/// The chance that an unvisited centre of the ruin goes in first, whatever its merit.
const FORCE_CHANCE: f32 = 0.35;
/// On average, one in this many valid positions is overlooked.
const BLINK_EVERY: usize = 100;
const HOURLY_BLINK_EVERY: usize = 20;
/// In some iterations, points by the hour weigh this much more against time.
const HOURLY_GREED: f32 = 3.0;

impl<S: Schedule> Lns<S> {
    pub(super) fn fill(&mut self) {
        self.open_routes();
        let mood = self.mood();
        let moves_first = self.random.chance(MOVE_FIRST_CHANCE);
        if moves_first {
            self.move_elsewhere(mood);
        }
        if let Some(&place) = self.candidates.first()
            && self.draft.kept_links[place].route == NOWHERE
            && !self.draft.visits(place)
            && self.random.chance(FORCE_CHANCE)
        {
            let route = self.offers.open[self.random.below(self.offers.open.len())];
            self.try_on(place, route, mood);
        }
        self.offers.begin(&self.draft, mood, &mut self.random);
        while let Some((place, route)) = self.offers.best(&self.draft) {
            if self.try_on(place, route, mood) {
                self.offers.taken(&self.draft, place);
            } else {
                self.offers.refused(&self.draft, place, route);
            }
        }
        if !moves_first {
            self.move_elsewhere(mood);
        }
    }

    /// Retimes the routes that were cut, and opens them and the empty ones for filling.
    fn open_routes(&mut self) {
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
    }

    fn mood(&mut self) -> Mood {
        let stops = self.draft.totals[self.offers.open[0]].visits + 5;
        Mood {
            squares_scores: self.random.chance(SQUARE_CHANCE),
            counts_waits: self.random.chance(WAIT_CHANCE),
            damping: DAMP * self.random.unit() / stops as f32,
            blur: BLUR_MOST * self.random.unit(),
        }
    }

    /// Adds `place` to `route` where it takes least time, if it fits and is of use.
    fn try_on(&mut self, place: Slot, route: usize, mood: Mood) -> bool {
        let is_hourly = S::KIND == Kind::TimeOfDay;
        let mut until_blink =
            self.random.below(if is_hourly { HOURLY_BLINK_EVERY } else { BLINK_EVERY });
        let time_a_point = if mood.counts_waits { 1.0 } else { HOURLY_GREED } / self.price.rate;
        let visit = self.draft.cheapest(place, route, |fit| {
            until_blink = until_blink.wrapping_sub(1);
            let time = match S::KIND {
                // Where the hour tells on queues and scores, the shortest detour may be the worst place.
                Kind::TimeOfDay => {
                    fit.delay - (fit.score as f32 * time_a_point).clamp(-1e8, 1e8) as Time
                }
                _ if mood.counts_waits => fit.delay,
                _ => fit.detour,
            };
            time + if until_blink == usize::MAX { NEVER } else { 0 }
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
            let room = self.draft.room(route);
            for index in 0..self.candidates.len() {
                let place = self.candidates[index];
                if self.draft.model.service[place] <= room && !self.draft.visits(place) {
                    self.try_on(place, route, mood);
                }
            }
        }
    }
}
