//! The plan of a run: episodes of annealing, and the pool of their best tours.
//!
//! The first episodes each found a tour from nothing. Later ones begin from a cross of two tours
//! of the pool, which shrinks to its best as the effort runs out.

use crate::{
    problem::{Rating, Tour},
    units::Random,
};

/// The number of founders is this times the square root of the effort per place.
const FOUNDERS: f32 = 1.2;
const FOUNDERS_MOST: usize = 40;
/// The share of the effort that founds tours, and that of the last anneal of the best one.
const FOUNDING_SHARE: f32 = 0.25;
const FINISH_SHARE: f32 = 0.05;
/// How many later episodes take as long as one founder's.
const CHILDREN: f32 = 3.0;
const CROSS_CHANCE: f32 = 0.9;
/// Temperatures, in usual stops.
const HOT: f32 = 0.65;
const WARM: f32 = 0.3;
const COLD: f32 = 0.035;
/// Tours that share more of their legs than this compete for one seat.
const ALIKE: f32 = 0.8;
/// The effort assumed until the search is told.
const USUAL_EFFORT: u64 = 10_000;

#[derive(Clone)]
pub struct Elite {
    pub tour: Tour,
    pub rating: Rating,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Fresh,
    Elite(usize),
    Child { parent: usize, donor: usize },
}

#[derive(Clone)]
pub struct Episode {
    pub origin: Origin,
    first_step: u64,
    /// The last episode polishes the best tour for all the effort that is left.
    last: bool,
}

#[derive(Clone)]
pub struct Pool {
    /// Best first.
    elites: Vec<Elite>,
    places: usize,
    effort: u64,
    founders: usize,
}

impl Elite {
    /// Worse than any tour.
    pub fn none() -> Self {
        Self { tour: Tour::default(), rating: Rating { shortfall: i64::MAX, ..Rating::default() } }
    }
}

impl Episode {
    pub const FIRST: Self = Self { origin: Origin::Fresh, first_step: 0, last: false };

    /// In usual stops. Falls geometrically.
    #[inline]
    pub fn temperature(&self, progress: f32) -> f32 {
        let start = if let Origin::Fresh = self.origin { HOT } else { WARM };
        start * libm::expf(progress * libm::logf(COLD / start))
    }
}

impl Pool {
    pub fn new(places: usize) -> Self {
        let mut pool = Self { elites: Vec::new(), places, effort: 0, founders: 0 };
        pool.pace(USUAL_EFFORT);
        pool
    }

    pub fn pace(&mut self, effort: u64) {
        self.effort = effort;
        let founders = FOUNDERS * (effort as f32 / self.places.max(1) as f32).sqrt();
        self.founders = (founders as usize).clamp(1, FOUNDERS_MOST);
    }

    pub fn tour(&self, index: usize) -> &Tour {
        &self.elites[index].tour
    }

    fn length(&self, episode: &Episode) -> f32 {
        let founding = FOUNDING_SHARE * self.effort as f32 / self.founders as f32;
        match episode.origin {
            _ if episode.last => self.effort.saturating_sub(episode.first_step) as f32,
            Origin::Fresh => founding,
            _ => founding / CHILDREN,
        }
        .max(20.0)
    }

    /// From 0 at the episode's start to 1 at its end.
    #[inline]
    pub fn progress(&self, episode: &Episode, steps: u64) -> f32 {
        (steps - episode.first_step) as f32 / self.length(episode)
    }

    pub fn next_episode(&mut self, steps: u64, random: &mut Random) -> Episode {
        let progress = steps as f32 / self.effort as f32;
        let left = (1.0 - FINISH_SHARE - progress) / (1.0 - FINISH_SHARE - FOUNDING_SHARE);
        self.elites.truncate(2 + (left * self.founders as f32) as usize);
        let size = self.elites.len();
        let last = left <= 0.0 && size > 0;
        let origin = if size == 0 || progress < FOUNDING_SHARE * 0.97 {
            Origin::Fresh
        } else if last {
            Origin::Elite(0)
        } else if size > 1 && random.chance(CROSS_CHANCE) {
            let parent = random.below(size);
            Origin::Child { parent, donor: (parent + 1 + random.below(size - 1)) % size }
        } else {
            Origin::Elite(random.below(size))
        };
        Episode { origin, first_step: steps, last }
    }

    /// Gives `new` a seat, unless a better one is much like it.
    pub fn admit(&mut self, new: Elite) {
        if new.tour.routes.is_empty() {
            return;
        }
        let likeness = likeness_to(&new.tour);
        let alike = |elite: &Elite| likeness(&elite.tour) > ALIKE;
        if self.elites.iter().any(|elite| elite.rating >= new.rating && alike(elite)) {
            return;
        }
        if let Some(worse) = self.elites.iter().rposition(alike) {
            self.elites.remove(worse);
        }
        let seat = self.elites.partition_point(|elite| elite.rating >= new.rating);
        self.elites.insert(seat, new);
    }
}

/// For another tour, the share of its legs that `tour` also has, in either direction.
fn likeness_to(tour: &Tour) -> impl Fn(&Tour) -> f32 + use<> {
    let mut next = vec![usize::MAX; tour.visits().max().map_or(0, |last| last + 1)];
    for leg in tour.routes.iter().flat_map(|route| route.windows(2)) {
        next[leg[0]] = leg[1];
    }
    move |other| {
        let legs = other.routes.iter().flat_map(|route| route.windows(2));
        let joins = |from: usize, to: usize| next.get(from) == Some(&to);
        let shared = legs.clone().filter(|leg| joins(leg[0], leg[1]) || joins(leg[1], leg[0]));
        (shared.count() + 1) as f32 / (legs.count() + 1) as f32
    }
}
