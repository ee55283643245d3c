//! Greedy: keep adding the visit with the best score per added minute.

use super::{
    Search,
    draft::{Draft, Insertion},
    schedule::Schedule,
};
use crate::problem::Tour;

#[derive(Clone)]
pub struct Greedy<S> {
    draft: Draft<S>,
    is_done: bool,
}

impl<S: Schedule> Greedy<S> {
    pub fn new(draft: Draft<S>) -> Self {
        Self { draft, is_done: false }
    }
}

impl<S: Schedule> Search for Greedy<S> {
    fn step(&mut self) {
        let draft = &self.draft;
        let appeal = |visit: &Insertion| {
            (visit.gain.relief, visit.gain.worth as f64 / f64::from(visit.fit.delay.max(1)))
        };
        let best = (draft.model.places.iter().filter(|&&place| !draft.visits(place)))
            .flat_map(|&place| (0..draft.totals.len()).map(move |route| (place, route)))
            .filter_map(|(place, route)| draft.cheapest(place, route, |fit| fit.delay))
            .filter(|visit| appeal(visit) > (0, 0.0))
            .reduce(|best, visit| if appeal(&visit) > appeal(&best) { visit } else { best });
        if let Some(visit) = best {
            self.draft.insert(visit.place, visit.after);
        }
        self.is_done = best.is_none() || !self.draft.fits_unrounded();
        if self.is_done { self.draft.undo() } else { self.draft.keep() }
    }

    fn best(&self) -> Tour {
        self.draft.tour()
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
