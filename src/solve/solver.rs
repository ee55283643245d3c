//! The solvers by name.

use std::{fmt, rc::Rc, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    EVERY_SOLVER, Parameter, Search, Settings, SolveError, Tuning,
    aco::{self, Aco},
    clip::{self, Clip},
    dp::{self, Dp},
    draft::Draft,
    exact::{self, Exact},
    grasp::{self, Grasp},
    greedy::Greedy,
    ils::{self, Ils},
    lns::Lns,
    mcts::{self, Mcts},
    model::Model,
    recursive_greedy::{self, RecursiveGreedy},
    schedule::{Kind, Plain, Schedule, TimeOfDay, Windows},
};
use crate::problem::Problem;

/// Past this, a single iteration of a solver that builds whole tours would overrun a time limit.
const TEXTBOOK_NODES: usize = 2000;
const EXHAUSTIVE_NODES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Solver {
    #[default]
    Auto,
    Lns,
    Exact,
    Greedy,
    Ils,
    Grasp,
    Mcts,
    Aco,
    RecursiveGreedy,
    Clip,
    Dp,
}

impl Solver {
    pub const ALL: &[Solver] = &[
        Self::Auto,
        Self::Lns,
        Self::Exact,
        Self::Greedy,
        Self::Ils,
        Self::Grasp,
        Self::Mcts,
        Self::Aco,
        Self::RecursiveGreedy,
        Self::Clip,
        Self::Dp,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lns => "lns",
            Self::Exact => "exact",
            Self::Greedy => "greedy",
            Self::Ils => "ils",
            Self::Grasp => "grasp",
            Self::Mcts => "mcts",
            Self::Aco => "aco",
            Self::RecursiveGreedy => "recursive-greedy",
            Self::Clip => "clip",
            Self::Dp => "dp",
        }
    }

    /// Whether the page's first module has it.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Auto | Self::Lns | Self::Exact)
    }

    pub fn parameters(self) -> &'static [Parameter] {
        match self {
            Self::Auto | Self::Lns | Self::Greedy => &[],
            Self::Exact => exact::PARAMETERS,
            Self::Ils => ils::PARAMETERS,
            Self::Grasp => grasp::PARAMETERS,
            Self::Mcts => mcts::PARAMETERS,
            Self::Aco => aco::PARAMETERS,
            Self::RecursiveGreedy => recursive_greedy::PARAMETERS,
            Self::Clip => clip::PARAMETERS,
            Self::Dp => dp::PARAMETERS,
        }
    }

    pub(super) fn names() -> String {
        Self::ALL.iter().map(|solver| solver.name()).collect::<Vec<_>>().join(", ")
    }

    /// The effort of one search for a trip: enough for a good answer while the user waits.
    pub fn usual_effort(self, problem: &Problem) -> u64 {
        match self {
            Self::Auto | Self::Lns => 1200 * problem.routes.len() as u64,
            // Most steps are one node of the tree, but past 128 places all are steps of `lns`.
            Self::Exact if problem.nodes.len() <= 64 => 300_000,
            Self::Exact => 20_000,
            Self::Greedy => problem.nodes.len() as u64,
            // An iteration builds a whole tour, so it takes longer with each further route.
            Self::Ils | Self::Mcts | Self::Aco => (400 / problem.routes.len() as u64).max(24),
            Self::Grasp => (100 / problem.routes.len() as u64).max(6),
            // These end by themselves, usually well before this.
            Self::RecursiveGreedy | Self::Clip | Self::Dp => {
                (500 * problem.nodes.len() * problem.routes.len()) as u64
            }
        }
    }

    /// The feature of `problem` that rules this solver out, if any.
    fn obstacle(self, problem: &Problem) -> Option<&'static str> {
        match self {
            _ if !EVERY_SOLVER && !self.is_basic() => Some("only the page's first module"),
            Self::Auto | Self::Lns | Self::Exact | Self::Greedy => None,
            Self::RecursiveGreedy | Self::Clip | Self::Dp
                if problem.nodes.len() > EXHAUSTIVE_NODES =>
            {
                Some("more than 1,000 nodes")
            }
            _ if problem.nodes.len() > TEXTBOOK_NODES => Some("more than 2,000 nodes"),
            _ => None,
        }
    }
}

impl Settings {
    /// A search that has taken no step yet.
    pub fn begin(&self, problem: &Problem) -> Result<Box<dyn Search>, SolveError> {
        self.begin_tuned(problem, &Tuning::default())
    }

    pub fn begin_tuned(
        &self,
        problem: &Problem,
        tuning: &Tuning,
    ) -> Result<Box<dyn Search>, SolveError> {
        problem.validate()?;
        if EVERY_SOLVER {
            tuning.check(self.solver)?;
        }
        if let Some(feature) = self.solver.obstacle(problem) {
            return Err(SolveError::Unsupported { solver: self.solver, feature });
        }
        let model = Rc::new(Model::new(problem)?);
        Ok(match model.kind {
            Kind::Plain if EVERY_SOLVER => self.begin_on::<Plain>(model, tuning),
            Kind::Plain | Kind::Windows => self.begin_on::<Windows>(model, tuning),
            Kind::TimeOfDay => self.begin_on::<TimeOfDay>(model, tuning),
        })
    }

    fn begin_on<S: Schedule>(&self, model: Rc<Model>, tuning: &Tuning) -> Box<dyn Search> {
        let mut draft = Draft::<S>::new(model);
        if let Some(start) = &self.start {
            draft.adopt(start);
        }
        match self.solver {
            Solver::Auto if exact::is_small(&draft.model) => {
                Box::new(Exact::beside_lns(draft, self.seed))
            }
            Solver::Exact => Box::new(Exact::new(draft, self.seed, tuning)),
            Solver::Auto | Solver::Lns => Box::new(Lns::new(draft, self.seed)),
            _ if !EVERY_SOLVER => Box::new(Lns::new(draft, self.seed)),
            Solver::Greedy => Box::new(Greedy::new(draft)),
            Solver::Ils => Box::new(Ils::new(draft, self.seed, tuning)),
            Solver::Grasp => Box::new(Grasp::new(draft, self.seed, tuning)),
            Solver::Mcts => Box::new(Mcts::new(draft, self.seed, tuning)),
            Solver::Aco => Box::new(Aco::new(draft, self.seed, tuning)),
            Solver::RecursiveGreedy => Box::new(RecursiveGreedy::new(draft, tuning)),
            Solver::Clip => Box::new(Clip::new(draft, tuning)),
            Solver::Dp => Box::new(Dp::new(draft, tuning)),
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Solver {
    type Err = SolveError;

    fn from_str(name: &str) -> Result<Self, SolveError> {
        let found = Self::ALL.iter().find(|solver| solver.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| SolveError::UnknownSolver(name.to_owned()))
    }
}
