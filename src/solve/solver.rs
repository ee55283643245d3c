//! The solvers by name.

use std::{fmt, rc::Rc, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Search, Settings, SolveError,
    draft::Draft,
    greedy::Greedy,
    lns::Lns,
    model::Model,
    schedule::{Kind, Plain, Schedule, TimeOfDay, Windows},
};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Solver {
    #[default]
    Auto,
    Lns,
    Greedy,
}

impl Solver {
    pub const ALL: &[Solver] = &[Self::Auto, Self::Lns, Self::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lns => "lns",
            Self::Greedy => "greedy",
        }
    }

    pub(super) fn names() -> String {
        Self::ALL.iter().map(|solver| solver.name()).collect::<Vec<_>>().join(", ")
    }

    /// The effort of one search for a trip: enough for a good answer while the user waits.
    pub fn usual_effort(self, problem: &Problem) -> u64 {
        match self {
            Self::Auto | Self::Lns => 2000 * problem.routes.len() as u64,
            Self::Greedy => problem.nodes.len() as u64,
        }
    }
}

impl Settings {
    /// A search that has taken no step yet.
    pub fn begin(&self, problem: &Problem) -> Result<Box<dyn Search>, SolveError> {
        problem.validate()?;
        let model = Rc::new(Model::new(problem)?);
        match model.kind {
            Kind::Plain => self.begin_on::<Plain>(model),
            Kind::Windows => self.begin_on::<Windows>(model),
            Kind::TimeOfDay => self.begin_on::<TimeOfDay>(model),
        }
    }

    fn begin_on<S: Schedule>(&self, model: Rc<Model>) -> Result<Box<dyn Search>, SolveError> {
        let mut draft = Draft::<S>::new(model);
        if let Some(start) = &self.start {
            draft.adopt(start);
        }
        Ok(match self.solver {
            Solver::Auto | Solver::Lns => Box::new(Lns::new(draft, self.seed)),
            Solver::Greedy => Box::new(Greedy::new(draft)),
        })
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
