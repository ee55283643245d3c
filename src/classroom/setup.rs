//! All that a run depends on. Codes store it by position, so fields and variants are only added
//! at the end, and a new field needs a new version of the code.

use serde::{Deserialize, Serialize};

use super::{ClassroomError, HEIGHT, LESSONS, WIDTH, within};
use crate::solve::{Limit, Settings, Solver, Tuning};

pub const MOST_PLACES: u32 = 1000;
pub const MOST_ITERATIONS: u32 = 1_000_000;
const MOST_CHANGES: u32 = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Setup {
    pub source: Source,
    pub changes: Vec<Alteration>,
    /// As a percentage of the source's own.
    pub budget: u32,
    /// 0 is the source's own number.
    pub days: u32,
    pub solver: Solver,
    /// For the solver's parameters in order. Those left off have their teaching values.
    pub values: Vec<u32>,
    pub seed: u32,
    /// 0 is the solver's own number for teaching.
    pub iterations: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Lesson(u32),
    Random {
        places: u32,
        seed: u32,
        windows: bool,
    },
    City {
        id: String,
        places: u32,
    },
    /// The text of an OPLib, TOPTW, TOP or classic file.
    File(String),
}

/// Positions are on the board. A place is named by its index after the changes before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Alteration {
    Add { x: u32, y: u32 },
    Move { place: u32, x: u32, y: u32 },
    Rescore { place: u32, score: u32 },
    Remove { place: u32 },
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            source: Source::Lesson(0),
            changes: Vec::new(),
            budget: 100,
            days: 0,
            solver: Solver::Greedy,
            values: Vec::new(),
            seed: 1,
            iterations: 0,
        }
    }
}

impl Setup {
    pub fn check(&self) -> Result<(), ClassroomError> {
        match self.source {
            Source::Lesson(at) => within("the lesson", u64::from(at) + 1, 1, LESSONS.len() as u32)?,
            Source::Random { places, .. } | Source::City { places, .. } => {
                within("the number of places", places.into(), 3, 300)?
            }
            Source::File(_) => {}
        }
        within("the budget, in percent,", self.budget.into(), 10, 300)?;
        within("the number of days", self.days.max(1).into(), 1, 4)?;
        within("the number of iterations", self.iterations.max(1).into(), 1, MOST_ITERATIONS)?;
        within("the number of changes", self.changes.len() as u64, 0, MOST_CHANGES)?;
        let parameters = self.solver.parameters().len() as u32;
        within("the number of settings", self.values.len() as u64, 0, parameters)?;
        self.changes.iter().try_for_each(Alteration::check)?;
        Ok(self.tuning().check(self.solver)?)
    }

    /// Drops each change that the next one overrides, so that a drag leaves just one.
    pub fn condensed(mut self) -> Self {
        self.changes.dedup_by(|next, kept| {
            let overrides = match (*kept, *next) {
                (Alteration::Move { place: a, .. }, Alteration::Move { place: b, .. })
                | (Alteration::Rescore { place: a, .. }, Alteration::Rescore { place: b, .. }) => {
                    a == b
                }
                _ => false,
            };
            if overrides {
                *kept = *next;
            }
            overrides
        });
        self
    }

    /// The value of every parameter of the solver.
    pub fn all_values(&self) -> Vec<u32> {
        let teaching = self.solver.parameters().iter().map(|parameter| match parameter.name {
            // With its usual help, `exact` proves a small problem before there is a tree to see.
            "head-start" => 0,
            "rounds" => 10,
            _ => parameter.usual.into(),
        });
        self.values.iter().copied().chain(teaching.skip(self.values.len())).collect()
    }

    pub fn tuning(&self) -> Tuning {
        let names = self.solver.parameters().iter().map(|parameter| parameter.name.to_owned());
        Tuning(names.zip(self.all_values().into_iter().map(i64::from)).collect())
    }

    pub fn effort(&self) -> u32 {
        match (self.iterations, self.solver) {
            (0, Solver::Auto | Solver::Lns) => 2000,
            (0, Solver::Ils | Solver::Grasp | Solver::Mcts | Solver::Aco) => 200,
            (0, _) => 100_000,
            (given, _) => given,
        }
    }

    pub fn settings(&self) -> Settings {
        let limit = Limit::Effort(self.effort().into());
        Settings { solver: self.solver, seed: self.seed.into(), limit, start: None }
    }
}

impl Alteration {
    fn check(&self) -> Result<(), ClassroomError> {
        match *self {
            Self::Add { x, y } | Self::Move { x, y, .. } => {
                within("a place's x", x.into(), 0, WIDTH as u32)?;
                within("a place's y", y.into(), 0, HEIGHT as u32)
            }
            Self::Rescore { score, .. } => within("a score", score.into(), 0, 9999),
            Self::Remove { .. } => Ok(()),
        }
    }
}
