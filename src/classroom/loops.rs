//! Each solver's main loop in a few lines, and the line that an event belongs to.

use serde::Serialize;

use crate::solve::{
    Parameter, Solver,
    trace::{Event, Fate},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Method {
    pub solver: Solver,
    pub title: &'static str,
    pub lines: Vec<&'static str>,
    pub parameters: Vec<Parameter>,
}

/// `auto` is left out: it only chooses between two of the others.
pub fn methods() -> Vec<Method> {
    use Solver::*;
    [Greedy, Lns, Ils, Grasp, Mcts, Aco, Exact, Dp, RecursiveGreedy, Clip].map(Method::of).into()
}

impl Method {
    #[rustfmt::skip]
    pub(super) fn of(solver: Solver) -> Self {
        let (title, lines): (_, &[_]) = match solver {
            Solver::Greedy => ("Greedy", &["Add the best score per minute"]),
            Solver::Auto | Solver::Lns => ("Large neighbourhood search", &["Start a tour", "Remove", "Insert", "Accept or undo"]),
            Solver::Ils => ("Iterated local search", &["Shake", "Insert", "Shorten", "Compare"]),
            Solver::Grasp => ("GRASP", &["Draw from a short list", "Local search", "Compare"]),
            Solver::Mcts => ("Monte Carlo tree search", &["Select", "Expand", "Simulate", "Back-propagate"]),
            Solver::Aco => ("Ant colony", &["Walk", "Tidy", "Compare", "Evaporate", "Deposit"]),
            Solver::Exact => ("Branch and bound", &["Bound", "Branch", "Prune", "New best"]),
            Solver::Dp => ("Dynamic programming", &["Extend the earliest state", "New best"]),
            Solver::RecursiveGreedy => ("Recursive greedy", &["Split", "Recurse", "Tidy", "Compare"]),
            Solver::Clip => ("CLIP", &["Cluster", "Path", "Knapsack", "Compare"]),
        };
        Self { solver, title, lines: lines.into(), parameters: solver.parameters().into() }
    }
}

pub(super) fn line(solver: Solver, event: &Event) -> Option<usize> {
    use Event::*;
    let is_move = matches!(event, Added { .. } | Shortened { .. } | Exchanged { .. });
    Some(match (solver, event) {
        (Solver::Greedy, _) => 0,
        (
            Solver::Exact,
            Founded | Crossed | Restarted | Removed { .. } | Refilled { .. } | Annealed { .. },
        ) => return None,
        (Solver::Ils, Removed { .. } | Restarted) => 0,
        (Solver::Ils, Added { .. }) => 1,
        (Solver::Grasp | Solver::Aco, _) if is_move => 1,
        _ if is_move => 2,
        (Solver::Dp, Judged { .. }) => 1,
        (Solver::Grasp | Solver::Aco, Judged { .. }) => 2,
        (Solver::Aco, Restarted)
        | (_, Judged { .. } | Annealed { .. } | Propagated { .. } | Evaporated { .. }) => 3,
        (
            _,
            Removed { .. }
            | Expanded { .. }
            | Routed { .. }
            | Split { depth: 1.., .. }
            | Branched { fate: Fate::Opened, .. },
        ) => 1,
        (_, Refilled { .. } | Simulated { .. } | Packed { .. } | Branched { .. }) => 2,
        (_, Deposited { .. }) => 4,
        _ => 0,
    })
}
