//! Runs a search to its limit and verifies the result.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Proof, Search, SolveError, Solver};
use crate::{
    problem::{Problem, Rating, Tour},
    units::DAY,
};

/// The clock is read about this often, in seconds.
const CLOCK_INTERVAL: f64 = 0.0005;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub solver: Solver,
    pub seed: u64,
    pub limit: Limit,
    /// A tour to start from. Its visits are taken in order, as far as they still fit.
    pub start: Option<Tour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    /// Iterations of the solver's main loop: the same tour on every machine.
    Effort(u64),
    Seconds(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub tour: Tour,
    /// By the checker.
    pub rating: Rating,
    /// True only with a proof.
    pub optimal: bool,
    /// No tour is worth more, where the solver can tell.
    pub bound: Option<i64>,
    /// The iterations that were made.
    pub effort: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { solver: Solver::default(), seed: 1, limit: Limit::Seconds(1.0), start: None }
    }
}

pub fn solve(problem: &Problem, settings: &Settings) -> Result<Outcome, SolveError> {
    settings.solve_since(problem, Instant::now())
}

impl Settings {
    /// Like [`solve`], with a time limit counted from `started`.
    pub(crate) fn solve_since(
        &self,
        problem: &Problem,
        started: Instant,
    ) -> Result<Outcome, SolveError> {
        let mut search = self.begin(problem)?;
        let effort = match self.limit {
            Limit::Effort(effort) => {
                search.pace(effort);
                advance(search.as_mut(), effort)
            }
            Limit::Seconds(seconds) if seconds > 0.0 && seconds <= f64::from(DAY) => {
                advance_until(search.as_mut(), seconds, started)
            }
            Limit::Seconds(seconds) => return Err(SolveError::Seconds(seconds)),
        };
        let tour = search.best();
        let refused = |violation| SolveError::Refused { solver: self.solver, violation };
        let rating = problem.check(&tour).map_err(refused)?;
        let (optimal, bound) = match search.proof() {
            Proof::None => (false, None),
            Proof::Bound(bound) => (false, Some(bound)),
            Proof::Optimal => (true, Some(rating.worth)),
        };
        Ok(Outcome { tour, rating, optimal, bound, effort })
    }
}

/// Returns the steps taken, which are fewer than asked if the search is done.
fn advance(search: &mut dyn Search, steps: u64) -> u64 {
    let mut taken = 0;
    while taken < steps && !search.is_done() {
        search.step();
        taken += 1;
    }
    taken
}

/// Steps until `deadline` seconds after `started`, and keeps the search told of the effort to expect.
fn advance_until(search: &mut dyn Search, deadline: f64, started: Instant) -> u64 {
    let clock = || started.elapsed().as_secs_f64();
    let began = clock();
    let (mut effort, mut batch, mut now) = (0, 1, began);
    loop {
        effort += advance(search, batch);
        let before = std::mem::replace(&mut now, clock());
        if now >= deadline || search.is_done() {
            return effort;
        }
        // Browsers round their clocks, so that a short batch can seem to take no time.
        let per_second = effort as f64 / (now - began).max(CLOCK_INTERVAL);
        search.pace(effort + (per_second * (deadline - now)) as u64);
        batch = if now - before < CLOCK_INTERVAL { batch + batch / 2 + 1 } else { batch / 2 + 1 };
    }
}
