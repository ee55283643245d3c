//! The solvers, all behind one steppable interface. Knows only `problem`.

mod aco;
mod clip;
mod dp;
mod draft;
mod exact;
mod grasp;
mod greedy;
mod ils;
mod linkage;
mod lns;
mod mcts;
mod model;
mod moves;
mod recursive_greedy;
mod run;
mod schedule;
mod solver;
mod tally;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod together;
pub mod trace;
mod tuning;
mod walk;

use serde::{Deserialize, Serialize};

pub use run::{Limit, Outcome, Settings, solve};
pub use solver::Solver;
pub use tuning::{Parameter, Tuning};

use self::trace::Trace;
use crate::problem::{ProblemError, Tour, Violation};

/// The page's first module goes without the textbook solvers and the plain schedule, which no
/// ordinary trip uses.
const EVERY_SOLVER: bool = cfg!(feature = "import");

/// A solver at work. One seed and one number of steps always give the same tour.
///
/// A solver implements `step` or `observe`, and gets the other.
pub trait Search: Fork {
    /// One iteration of the solver's main loop.
    fn step(&mut self) {
        self.observe(&mut Trace::off());
    }

    /// The same iteration, in sight of an observer.
    fn observe(&mut self, _trace: &mut Trace) {
        self.step();
    }

    /// The best valid tour so far.
    fn best(&self) -> Tour;

    /// Whether further steps would change nothing.
    fn is_done(&self) -> bool {
        false
    }

    /// Says how many steps there will be in all, for solvers that pace themselves.
    fn pace(&mut self, _effort: u64) {}

    /// Roughly the memory of a snapshot, where that can be large.
    fn bytes(&self) -> usize {
        0
    }

    fn proof(&self) -> Proof {
        Proof::None
    }
}

/// A snapshot of a search, which goes on exactly as the original would.
pub trait Fork {
    #[cfg(feature = "import")]
    fn fork(&self) -> Box<dyn Search>;
}

impl<T: Search + Clone + 'static> Fork for T {
    #[cfg(feature = "import")]
    fn fork(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }
}

/// What a search has shown about the tours that it did not return.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Proof {
    None,
    /// No tour is worth more than this, unless it has a greater shortfall.
    Bound(i64),
    /// No tour has less shortfall, or the same shortfall and more worth.
    Optimal,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error("there is no solver called \"{0}\": choose one of {names}", names = Solver::names())]
    UnknownSolver(String),
    #[error("the solver {solver} cannot take a problem with {feature}")]
    Unsupported { solver: Solver, feature: &'static str },
    #[error("the solver {solver} has no setting called \"{name}\"")]
    UnknownParameter { solver: Solver, name: String },
    #[error("the setting \"{name}\" must be from {least} to {most}, not {value}")]
    OutOfRange { name: &'static str, least: u16, most: u16, value: i64 },
    #[error("a problem with time windows or further rules may have {limit} nodes, not {nodes}")]
    TooLarge { nodes: usize, limit: usize },
    #[error("the time limit must be more than 0 seconds and at most a day, not {0}")]
    Seconds(f64),
    #[error("the solver {solver} made a tour that the checker refuses: {violation}")]
    Refused { solver: Solver, violation: Violation },
}
