//! An observer of the real solvers. It only reads, so a traced run and an untraced one agree.

use super::{draft::Draft, schedule::Schedule};
use crate::problem::{Rating, Time, Tour};

/// Collects what happens within a step. When it is off, no event is ever built.
#[derive(Default)]
pub struct Trace(Option<Vec<Moment>>);

/// One event, and the tour in hand just after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub event: Event,
    pub tour: Tour,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The most appealing visit was added. `rivals` are the next best.
    Added {
        visit: Candidate,
        rivals: Vec<Candidate>,
    },
    /// One of a short list was drawn at random.
    Drawn {
        visit: Candidate,
        list: Vec<Candidate>,
        of: usize,
    },
    Removed {
        places: Vec<usize>,
    },
    Shortened {
        saved: i64,
    },
    Exchanged {
        out: usize,
        into: usize,
        gained: i64,
    },
    /// A finished tour met the best before it.
    Judged {
        rating: Rating,
        best: Rating,
    },
    /// The annealing rule, on worth less the price of time.
    Annealed {
        change: f64,
        leeway: f64,
        is_valid: bool,
        accepted: bool,
    },
    Restarted,
    /// Visits went into a new tour, or came over from another.
    Founded,
    Crossed,
    Refilled {
        added: Vec<usize>,
        dropped: Vec<usize>,
    },
    /// An ant stood at `from` and drew `odds[chosen]`.
    Walked {
        ant: usize,
        from: usize,
        odds: Vec<Odds>,
        chosen: usize,
    },
    Evaporated {
        share: f32,
    },
    Deposited {
        worth: i64,
        amount: f32,
    },
    /// The pheromone on the stronger legs, from 0 to 1, as it stands from here on.
    Trails(Vec<(usize, usize, f32)>),
    Selected {
        rivals: Vec<Uct>,
        chosen: usize,
        tree: Vec<Twig>,
    },
    Expanded {
        place: Option<usize>,
        tree: Vec<Twig>,
    },
    Simulated {
        added: usize,
        tree: Vec<Twig>,
    },
    Propagated {
        reward: f32,
        tree: Vec<Twig>,
    },
    /// The ceiling on every tour's worth was worked out again.
    Bounded {
        bound: i64,
        best: i64,
    },
    /// A partial tour was looked at. `pruned` are the next stops ruled out, with their bounds.
    Branched {
        bound: i64,
        best: i64,
        fate: Fate,
        open: Vec<usize>,
        pruned: Vec<(usize, i64)>,
    },
    /// A stretch of a route was split at a middle stop, with the time allowed for the first half.
    Split {
        from: usize,
        middle: usize,
        to: usize,
        first: Time,
        whole: Time,
        depth: usize,
    },
    Clustered {
        clusters: Vec<Vec<usize>>,
        gap: Time,
    },
    /// A path over clusters, and the time that it leaves for visits.
    Routed {
        clusters: Vec<Vec<usize>>,
        path: Vec<usize>,
        spare: Time,
    },
    Packed {
        places: Vec<usize>,
        of: usize,
        worth: i64,
    },
    /// A state of the table was extended to further places.
    Extended {
        clock: Time,
        stage: usize,
        best: i64,
        kept: Vec<usize>,
        beaten: Vec<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub place: usize,
    pub worth: i64,
    /// The time that the visit adds.
    pub delay: Time,
    pub is_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub visit: Candidate,
    pub trail: f32,
    pub chance: f32,
}

/// A child in the tree search, which picks the greatest `mean + bonus`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uct {
    pub place: usize,
    pub visits: u32,
    pub mean: f32,
    pub bonus: f32,
}

/// A node of the search tree: on the path of this iteration, or a child of one that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Twig {
    pub depth: usize,
    pub place: usize,
    pub visits: u32,
    pub mean: f32,
    pub is_on_path: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Opened,
    /// Its bound is no better than the best tour.
    Hopeless,
    /// The same places were reached in an order that is no worse.
    Dominated,
    OverBudget,
}

impl Trace {
    pub fn on() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn off() -> Self {
        Self(None)
    }

    /// Always false in the module that only plans, which so carries no tracing code.
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        cfg!(feature = "import") && self.0.is_some()
    }

    pub fn into_moments(self) -> Vec<Moment> {
        self.0.unwrap_or_default()
    }

    /// The visits of the last moment's tour that the draft lacks, and those that it has gained.
    pub(super) fn changes<S: Schedule>(&self, draft: &Draft<S>) -> (Vec<usize>, Vec<usize>) {
        let last = self.0.iter().flatten().last();
        let before: Vec<_> = last.iter().flat_map(|moment| moment.tour.visits()).collect();
        let gained = draft.tour().visits().filter(|place| !before.contains(place)).collect();
        (before.into_iter().filter(|&place| !draft.visits(place)).collect(), gained)
    }

    #[inline(always)]
    pub(super) fn note<S: Schedule>(&mut self, draft: &Draft<S>, event: impl FnOnce() -> Event) {
        self.note_on(|| draft.tour(), event);
    }

    #[inline(always)]
    pub(super) fn note_on(&mut self, tour: impl FnOnce() -> Tour, event: impl FnOnce() -> Event) {
        if self.is_on() {
            self.0.get_or_insert_default().push(Moment { event: event(), tour: tour() });
        }
    }
}
