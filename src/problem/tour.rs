//! An answer to a problem, and what "better" means.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Problem;

/// For each route its visits in order, fixed beginning included, start and end left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tour {
    pub routes: Vec<Vec<usize>>,
}

impl Tour {
    /// The tour of the fixed beginnings alone.
    pub fn bare(problem: &Problem) -> Self {
        Self { routes: problem.routes.iter().map(|route| route.beginning.clone()).collect() }
    }

    pub fn visits(&self) -> impl Iterator<Item = usize> + '_ {
        self.routes.iter().flatten().copied()
    }
}

/// Greater is better: less shortfall, then more worth, then less travel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// Visits short of the sets' least counts, weighted by priority.
    pub shortfall: i64,
    /// Scores, bonuses and the terms of the objective.
    pub worth: i64,
    /// Time between leaving one node and reaching the next, over all routes.
    pub travel: i64,
}

impl Ord for Rating {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |rating: &Self| (-rating.shortfall, rating.worth, -rating.travel);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Rating {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
