//! Founds a plain tour from nothing: visits too many places, then trims. Where the places are
//! drawn from decides which regions the tour will hold, which small moves seldom change.

use super::{Lns, Stage};
use crate::solve::{model::Slot, schedule::Schedule};

/// The share of the places that is drawn lies between these; past 1 it is all of them.
const SHARE_LEAST: f32 = 0.3;
const SHARE_MOST: f32 = 2.0;
/// The most chance added to a place's distance from the focus, in distances to the farthest.
const SCATTER_MOST: f32 = 2.0;
const PLACES_PER_STEP: usize = 12;

impl<S: Schedule> Lns<S> {
    /// Draws the places of a new tour: at random, but leaning towards one of them.
    pub(super) fn begin_founding(&mut self) -> Stage {
        let (model, places) = (&*self.draft.model, &self.neighbours.places);
        if places.is_empty() || !Self::ELASTIC {
            return Stage::Annealing;
        }
        let random = &mut self.random;
        let focus = places[random.below(places.len())];
        let farthest = places.iter().map(|&place| model.time(focus, place)).fold(1, i32::max);
        let scatter = farthest as f32 * SCATTER_MOST * random.unit() * random.unit();
        let distance =
            |place| (model.time(focus, place) as f32 + scatter * random.unit()).to_bits();
        let mut drawn: Vec<_> = places.iter().copied().map(distance).zip(places).collect();
        drawn.sort_unstable();
        let share = SHARE_LEAST + (SHARE_MOST - SHARE_LEAST) * random.unit();
        drawn.truncate(1 + (share * places.len() as f32) as usize);
        random.shuffle(&mut drawn);
        Stage::Founding(drawn.into_iter().map(|(_, &place)| place).collect())
    }

    /// Adds a few of `places`, whatever they cost, or trims once they are all in.
    pub(super) fn found(&mut self, mut places: Vec<Slot>) -> Stage {
        self.cuts.clear();
        let is_done = places.is_empty() && !self.trim();
        self.open_plain_routes();
        for place in places.drain(places.len().saturating_sub(PLACES_PER_STEP)..) {
            self.offer(place, 0.0, usize::MAX);
            self.tangled.push(place);
        }
        self.untangle(true);
        self.draft.retime_all();
        self.note_tour();
        self.draft.keep();
        if is_done { Stage::Annealing } else { Stage::Founding(places) }
    }
}
