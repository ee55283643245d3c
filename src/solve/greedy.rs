//! Greedy: keep adding the visit with the best score per added minute.

use super::{
    Search,
    draft::{Draft, Insertion},
    moves::Offers,
    schedule::Schedule,
    trace::Trace,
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
    fn observe(&mut self, trace: &mut Trace) {
        let added = Offers::of(&self.draft).take_best(&mut self.draft, Insertion::ratio, trace);
        self.is_done = added.is_none() || !self.draft.fits_unrounded();
        if self.is_done { self.draft.undo() } else { self.draft.keep() }
    }

    fn best(&self) -> Tour {
        self.draft.tour()
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
