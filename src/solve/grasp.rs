//! Greedy randomised adaptive search. One iteration builds a tour by drawing each visit from a
//! short list of the best, and then improves it by local search.

use super::{
    Search,
    draft::{Draft, Insertion},
    moves::{Incumbent, Offers, TIDY},
    schedule::Schedule,
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::{problem::Tour, units::Random};

pub const PARAMETERS: &[Parameter] = &[GREED, TIDY];
const GREED: Parameter = Parameter {
    name: "greed",
    label: "Greed (%)",
    explanation: "How far from the worst towards the best a visit must be to make the short list.",
    least: 0,
    most: 100,
    usual: 20,
};

#[derive(Clone)]
pub struct Grasp<S> {
    draft: Draft<S>,
    random: Random,
    best: Incumbent,
    greed: f32,
    tidies: bool,
}

impl<S: Schedule> Search for Grasp<S> {
    fn observe(&mut self, trace: &mut Trace) {
        self.draft.clear();
        let mut offers = Offers::of(&self.draft);
        // The first draw is from all, or a place beside the start would open every tour.
        let mut greed = if self.greed < 1.0 { 0.0 } else { 1.0 };
        while self.draw(&mut offers, greed, trace).is_some() {
            greed = self.greed;
        }
        if self.tidies {
            self.draft.descend(trace);
        }
        self.best.judge(&self.draft, trace);
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }
}

impl<S: Schedule> Grasp<S> {
    pub fn new(draft: Draft<S>, seed: u64, tuning: &Tuning) -> Self {
        Self {
            random: Random::new(seed),
            best: Incumbent::of(&draft),
            greed: tuning.share(&GREED),
            tidies: tuning.get(&TIDY) == 1,
            draft,
        }
    }

    /// Adds a visit from the restricted candidate list.
    fn draw(&mut self, offers: &mut Offers, greed: f32, trace: &mut Trace) -> Option<Insertion> {
        let mut list: Vec<_> = offers.useful(&self.draft).copied().collect();
        let ratios = || list.iter().map(Insertion::ratio);
        let (worst, best, of) =
            (ratios().reduce(f32::min)?, ratios().reduce(f32::max)?, list.len());
        list.retain(|visit| visit.ratio() >= best.min(worst + greed * (best - worst)));
        let visit = list[self.random.below(list.len())];
        offers.take(&mut self.draft, visit);
        let list = || list.iter().map(Insertion::candidate).collect();
        trace.note(&self.draft, || Event::Drawn { visit: visit.candidate(), list: list(), of });
        Some(visit)
    }
}
