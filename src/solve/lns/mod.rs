//! Large neighbourhood search: take a few visits out, put the best ones back in, and accept the
//! result by simulated annealing. Short anneals feed a pool of tours, which are then recombined.

mod fill;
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

use self::{
    neighbours::Neighbours,
    offers::Offers,
    pool::{Elite, Episode, Origin, Pool},
    price::Price,
};
use super::{
    Search,
    draft::Draft,
    model::Slot,
    schedule::{Kind, Schedule},
};
use crate::{problem::Tour, units::Random};

#[derive(Clone)]
pub struct Lns<S> {
    draft: Draft<S>,
    random: Random,
    neighbours: std::rc::Rc<Neighbours>,
    price: Price,
    offers: Offers,
    pool: Pool,
    episode: Episode,
    /// The best tour of this episode, and of all.
    leader: Elite,
    best: Elite,
    steps: u64,
    /// Visits taken out in this iteration, then all the places that it may put in.
    candidates: Vec<Slot>,
    /// Slots beside which this iteration has cut a route.
    cuts: Vec<Slot>,
    /// Slots near which the tour has lately changed: good places to look again.
    lively: Vec<Slot>,
    /// Places still to be tried for a new tour.
    founding: Vec<Slot>,
    /// Scratch: slots to look at, and by slot whether it is in a list.
    queue: Vec<Slot>,
    listed: Vec<bool>,
    spare: Vec<f32>,
    scans: usize,
}

const LIVELY_MOST: usize = 32;

impl<S: Schedule> Lns<S> {
    /// Whether a route may run over its hours for a while, at a price.
    const ELASTIC: bool = matches!(S::KIND, Kind::Plain);

    pub fn new(draft: Draft<S>, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let start = Elite { tour: draft.tour(), rating: draft.rating() };
        let pool = Pool::new(draft.model.places.len(), Self::ELASTIC);
        let mut search = Self {
            neighbours: Neighbours::new(&draft.model).into(),
            price: Price::new(&draft.model),
            offers: if Self::ELASTIC {
                Offers::default()
            } else {
                Offers::new(&draft.model, &mut random)
            },
            episode: pool.first_episode(),
            listed: vec![false; draft.model.slots()],
            leader: start.clone(),
            best: start,
            steps: 0,
            spare: vec![0.0; draft.totals.len()],
            scans: 0,
            candidates: Vec::new(),
            cuts: Vec::new(),
            lively: Vec::new(),
            founding: Vec::new(),
            queue: Vec::new(),
            pool,
            random,
            draft,
        };
        if search.best.tour == Tour::bare(&search.draft.model.problem) {
            search.begin_founding();
        }
        search
    }

    /// One round of ruin and recreate.
    fn iterate(&mut self, progress: f32) {
        let temperature = self.episode.temperature(progress) * self.price.stop;
        let leeway = -temperature * libm::logf(self.random.unit().max(1e-9));
        let before = self.price.value(&self.draft);
        let threshold = before - f64::from(leeway);

        self.ruin();
        if Self::ELASTIC {
            self.regrow(threshold);
        } else {
            self.fill();
        }

        let valid = self.draft.is_valid();
        if valid {
            self.note_tour();
        }
        let value = self.price.value(&self.draft);
        if (valid || Self::ELASTIC) && value >= threshold {
            if value != before && self.lively.len() < LIVELY_MOST {
                self.lively.extend(self.cuts.first());
            }
            self.draft.keep();
        } else {
            self.draft.undo();
        }
        self.price.adapt(&self.draft, progress);
    }

    /// Remembers the draft, which is valid, if it is the best of its episode.
    fn note_tour(&mut self) {
        let rating = self.draft.rating();
        if rating > self.leader.rating && self.draft.fits_unrounded() {
            self.leader = Elite { tour: self.draft.tour(), rating };
            if self.leader.rating > self.best.rating {
                self.price.calibrate(&self.draft);
            }
        }
    }

    fn next_episode(&mut self) {
        let ended = std::mem::replace(&mut self.leader, Elite::none());
        if ended.rating > self.best.rating {
            self.best = ended.clone();
        }
        self.pool.admit(ended, &self.episode);
        self.episode = self.pool.next_episode(self.steps, &mut self.random);
        self.lively.clear();
        match self.episode.origin {
            Origin::Fresh => {
                self.draft.load(&Tour::bare(&self.draft.model.problem));
                self.begin_founding();
            }
            Origin::Elite(parent) => self.draft.load(self.pool.tour(parent)),
            Origin::Child(parent, donor) => {
                self.draft.load(self.pool.tour(parent));
                self.cross(&self.pool.tour(donor).clone());
            }
        }
    }
}

impl<S: Schedule> Search for Lns<S> {
    fn step(&mut self) {
        let progress = self.pool.progress(&self.episode, self.steps);
        if !self.founding.is_empty() {
            self.found();
        } else if progress >= 1.0 {
            self.next_episode();
        } else {
            self.iterate(progress);
        }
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
