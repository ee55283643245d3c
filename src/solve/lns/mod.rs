//! Large neighbourhood search: take a few visits out, put the best ones in, and accept the result
//! by simulated annealing. Short anneals feed a pool of tours, which are then crossed.

mod fill;
mod found;
mod graft;
mod neighbours;
mod offers;
mod pool;
mod price;
mod regrow;
mod ruin;
mod ticks;
mod trim;
mod untangle;

use std::rc::Rc;

use self::{
    graft::Cross,
    neighbours::Neighbours,
    offers::Offers,
    pool::{Elite, Episode, Origin, Pool},
    price::Price,
};
use super::{
    Search,
    draft::{Draft, NOWHERE},
    model::Slot,
    schedule::{Kind, Schedule},
    trace::{Event, Trace},
};
use crate::{problem::Tour, units::Random};

/// How many recent changes are remembered as places to look again.
const LIVELY_MOST: usize = 32;

#[derive(Clone)]
pub struct Lns<S> {
    draft: Draft<S>,
    random: Random,
    neighbours: Rc<Neighbours>,
    price: Price,
    offers: Offers,
    pool: Pool,
    episode: Episode,
    stage: Stage,
    steps: u64,
    /// The best tour of this episode, and of all earlier ones.
    leader: Elite,
    best: Elite,
    /// The visits that this iteration took out, and other places that it may put in.
    candidates: Vec<Slot>,
    /// The slots after which this iteration has cut a route.
    cuts: Vec<Slot>,
    /// Slots near which the tour has lately changed.
    lively: Vec<Slot>,
    /// The slots whose legs are still to be untangled.
    tangled: Vec<Slot>,
    /// By slot, whether it is among the candidates; all false between iterations.
    listed: Vec<bool>,
    /// By plain route, the time that it has left while it regrows.
    spare: Vec<f32>,
}

/// An episode first makes its starting tour, in steps short enough to keep to a time limit.
#[derive(Clone)]
enum Stage {
    /// Holds the places that are still to go in.
    Founding(Vec<Slot>),
    Crossing(Cross),
    Annealing,
}

impl<S: Schedule> Search for Lns<S> {
    fn observe(&mut self, trace: &mut Trace) {
        let progress = self.pool.progress(&self.episode, self.steps);
        let event;
        (self.stage, event) = match std::mem::replace(&mut self.stage, Stage::Annealing) {
            Stage::Founding(places) => (self.found(places), Event::Founded),
            Stage::Crossing(cross) => (self.cross(cross), Event::Crossed),
            Stage::Annealing if progress >= 1.0 => (self.next_episode(), Event::Restarted),
            Stage::Annealing => {
                self.anneal(progress, trace);
                self.steps += 1;
                return;
            }
        };
        trace.note(&self.draft, || event);
        self.steps += 1;
    }

    fn best(&self) -> Tour {
        let leads = self.leader.rating > self.best.rating;
        if leads { &self.leader } else { &self.best }.tour.clone()
    }

    fn is_done(&self) -> bool {
        self.neighbours.places.is_empty()
    }

    fn pace(&mut self, effort: u64) {
        self.pool.pace(effort);
    }
}

impl<S: Schedule> Lns<S> {
    /// Whether a route may run over its hours for a while, at a price.
    const ELASTIC: bool = matches!(S::KIND, Kind::Plain);

    pub fn new(draft: Draft<S>, seed: u64) -> Self {
        let (mut random, model) = (Random::new(seed), &draft.model);
        let start = Elite { tour: draft.tour(), rating: draft.rating() };
        let mut search = Self {
            neighbours: Neighbours::new(model).into(),
            price: Price::new(model),
            offers: if Self::ELASTIC { Offers::default() } else { Offers::new(model, &mut random) },
            pool: Pool::new(model.places.len()),
            episode: Episode::FIRST,
            stage: Stage::Annealing,
            steps: 0,
            leader: start.clone(),
            best: start,
            candidates: Vec::new(),
            cuts: Vec::new(),
            lively: Vec::new(),
            tangled: Vec::new(),
            listed: vec![false; model.slots()],
            spare: vec![0.0; model.days.len()],
            random,
            draft,
        };
        if search.best.tour == Tour::bare(&search.draft.model.problem) {
            search.stage = search.begin_founding();
        } else {
            search.price.calibrate(&search.draft);
        }
        search
    }

    /// One round of ruin and recreate, `progress` of the way through an episode.
    fn anneal(&mut self, progress: f32, trace: &mut Trace) {
        let temperature = self.episode.temperature(progress) * self.price.stop;
        let before = self.price.value(&self.draft);
        let threshold = before + f64::from(temperature * libm::logf(self.random.unit().max(1e-9)));

        self.ruin();
        trace.note(&self.draft, || {
            let was_visited = |&place: &Slot| self.draft.kept_links[place].route != NOWHERE;
            Event::Removed { places: self.draft.free().filter(was_visited).collect() }
        });
        if Self::ELASTIC {
            self.regrow(threshold)
        } else {
            self.fill()
        }

        let (is_valid, value) = (self.note_tour(), self.price.value(&self.draft));
        if let Some((dropped, added)) = trace.is_on().then(|| trace.changes(&self.draft)) {
            trace.note(&self.draft, || Event::Refilled { added, dropped });
        }
        let accepted = (is_valid || Self::ELASTIC) && value >= threshold;
        if accepted {
            if value != before && self.lively.len() < LIVELY_MOST {
                self.lively.extend(self.cuts.first());
            }
            self.draft.keep();
        } else {
            self.draft.undo();
        }
        let (change, leeway) = (value - before, before - threshold);
        trace.note(&self.draft, || Event::Annealed { change, leeway, is_valid, accepted });
        self.price.adapt(&self.draft, progress);
    }

    /// Remembers the draft if it is the best of its episode. Returns whether it is valid.
    fn note_tour(&mut self) -> bool {
        if !self.draft.is_valid() {
            return false;
        }
        let rating = self.draft.rating();
        if rating > self.leader.rating && self.draft.fits_unrounded() {
            self.leader = Elite { tour: self.draft.tour(), rating };
            if rating > self.best.rating {
                self.price.calibrate(&self.draft);
            }
        }
        true
    }

    fn next_episode(&mut self) -> Stage {
        let ended = std::mem::replace(&mut self.leader, Elite::none());
        if ended.rating > self.best.rating {
            self.best = ended.clone();
        }
        self.pool.admit(ended);
        self.episode = self.pool.next_episode(self.steps, &mut self.random);
        self.price.adapt(&self.draft, 0.0);
        self.lively.clear();
        match self.episode.origin {
            Origin::Fresh => {
                self.draft.load(&Tour::bare(&self.draft.model.problem));
                self.begin_founding()
            }
            Origin::Elite(parent) => {
                self.draft.load(self.pool.tour(parent));
                Stage::Annealing
            }
            Origin::Child { parent, donor } => {
                self.draft.load(self.pool.tour(parent));
                Stage::Crossing(Cross::with(donor))
            }
        }
    }
}
