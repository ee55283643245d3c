//! Benchmark files: OPLib, TOPTW, TOP and classic, recognised by their content.

mod lines;
mod oplib;
mod paths;
#[cfg(test)]
mod tests;
mod toptw;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use self::lines::Lines;
use crate::{
    problem::{MAX_ROUTES, Problem, ProblemError, Route},
    solve::{Limit, Settings, SolveError, Solver},
};

/// Room for a full table of 3,000 nodes.
pub const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    pub problem: Problem,
    /// Where each node is drawn, if the file says.
    pub points: Option<Vec<[f64; 2]>>,
    /// The number that the file gives to node 0.
    pub first_number: usize,
    /// The score of the start, which published values count once.
    pub start_score: i64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InstanceError {
    #[error("line {line}: {fault}")]
    Line { line: usize, fault: String },
    #[error("the file is empty")]
    Empty,
    #[error("the file has {0} bytes, and the limit is {MAX_BYTES}")]
    TooLarge(usize),
    #[error("give either seconds or effort, not both")]
    TwoLimits,
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// How to solve an instance. With no limit given, the search takes one second.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct InstanceOptions {
    /// Replaces the file's number of routes, which is 1 where it has none.
    pub routes: Option<usize>,
    pub solver: Option<Solver>,
    /// Covers reading the file too.
    pub seconds: Option<f64>,
    pub effort: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InstanceSolution {
    pub score: i64,
    /// The visits by the file's own numbers, without start and end.
    pub routes: Vec<Vec<usize>>,
    /// True only with a proof.
    pub optimal: bool,
    /// No tour scores more, where the solver can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// The iterations that were made.
    pub effort: u64,
}

impl Instance {
    /// `routes` replaces the file's number of routes.
    pub fn read(text: &str, routes: Option<usize>) -> Result<Self, InstanceError> {
        if text.len() > MAX_BYTES {
            return Err(InstanceError::TooLarge(text.len()));
        }
        let mut lines = Lines::new(text);
        let first = lines.peek().ok_or(InstanceError::Empty)?;
        let mut instance = match (first.key().as_deref(), first.words.len()) {
            (Some("N"), _) => paths::read_top(&mut lines)?,
            (Some(_), _) => oplib::read(&mut lines)?,
            (None, 2) => paths::read_classic(&mut lines)?,
            (None, 4) => toptw::read(&mut lines)?,
            _ => return Err(first.fault("this begins no OPLib, TOPTW, TOP or classic file")),
        };
        if let Some(count) = routes {
            instance.problem.routes = copies(instance.problem.routes[0].clone(), count)?;
        }
        Ok(instance)
    }
}

fn copies(route: Route, count: usize) -> Result<Vec<Route>, ProblemError> {
    if !(1..=MAX_ROUTES).contains(&count) {
        return Err(ProblemError::RouteCount(count));
    }
    Ok(vec![route; count])
}

pub fn solve_instance(
    text: &str,
    options: &InstanceOptions,
) -> Result<InstanceSolution, InstanceError> {
    solve_read(options, || Instance::read(text, options.routes))
}

/// Like [`solve_instance`], for a [`Problem`] in JSON. The score is the tour's worth.
pub fn solve_problem(
    json: &str,
    options: &InstanceOptions,
) -> Result<InstanceSolution, InstanceError> {
    solve_read(options, || {
        if json.len() > MAX_BYTES {
            return Err(InstanceError::TooLarge(json.len()));
        }
        let fault = |error: serde_json::Error| InstanceError::Line {
            line: error.line(),
            fault: error.to_string(),
        };
        let mut problem: Problem = serde_json::from_str(json).map_err(fault)?;
        if let Some((count, route)) = options.routes.zip(problem.routes.first()) {
            problem.routes = copies(route.clone(), count)?;
        }
        Ok(Instance { problem, points: None, first_number: 0, start_score: 0 })
    })
}

fn solve_read(
    options: &InstanceOptions,
    read: impl FnOnce() -> Result<Instance, InstanceError>,
) -> Result<InstanceSolution, InstanceError> {
    let started = Instant::now();
    let usual = Settings::default();
    let limit = match (options.seconds, options.effort) {
        (Some(_), Some(_)) => return Err(InstanceError::TwoLimits),
        (Some(seconds), None) => Limit::Seconds(seconds),
        (None, Some(effort)) => Limit::Effort(effort),
        (None, None) => usual.limit,
    };
    let (solver, seed) = (options.solver.unwrap_or_default(), options.seed.unwrap_or(usual.seed));
    let instance = read()?;
    let outcome =
        Settings { solver, seed, limit, ..usual }.solve_since(&instance.problem, started)?;
    let numbered = |route: &Vec<usize>| route.iter().map(|n| n + instance.first_number).collect();
    Ok(InstanceSolution {
        score: outcome.rating.worth + instance.start_score,
        routes: outcome.tour.routes.iter().map(numbered).collect(),
        optimal: outcome.optimal,
        bound: outcome.bound.map(|bound| bound + instance.start_score),
        effort: outcome.effort,
    })
}
