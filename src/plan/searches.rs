//! The part of planning that can be spread over workers.

use serde::{Deserialize, Serialize};

use super::PlanError;
use crate::{
    problem::{Problem, Tour},
    solve::{Limit, Settings, Solver, solve},
};

/// A fixed number of seeded searches at a fixed effort. They need no city, and give the same
/// tours on any device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searches {
    pub problem: Problem,
    /// 0 if there is nothing to search for.
    pub count: u32,
    pub solver: Solver,
    pub seed: u64,
    pub effort: u64,
    pub start: Option<Tour>,
}

impl Searches {
    pub fn run(&self, index: u32) -> Result<Tour, PlanError> {
        let settings = Settings {
            solver: self.solver,
            seed: self.seed.wrapping_mul(1 << 8).wrapping_add(index.into()),
            limit: Limit::Effort(self.effort),
            start: self.start.clone(),
        };
        Ok(solve(&self.problem, &settings)?.tour)
    }

    pub fn run_all(&self) -> Result<Vec<Tour>, PlanError> {
        (0..self.count).map(|index| self.run(index)).collect()
    }

    /// Of equals, the first. Tours come back from other workers, so each is checked again.
    pub(super) fn best(&self, tours: &[Tour]) -> Result<Tour, PlanError> {
        if self.count == 0 {
            return self.start.clone().ok_or(PlanError::Mismatched);
        }
        let rated = tours.iter().filter_map(|tour| Some((self.problem.check(tour).ok()?, tour)));
        let best = rated.rev().max_by_key(|&(rating, _)| rating);
        best.map(|(_, tour)| tour.clone()).ok_or(PlanError::Mismatched)
    }
}
