//! The optimum that tours are held against, worked out a slice at a time.

use serde::Serialize;

use super::{ClassroomError, Stage};
use crate::solve::{Proof, Search, Settings, Solver};

/// A few seconds of `exact`: its steps are longer where it can only run `lns`.
const MOST_STEPS: u64 = 1_500_000;
const MOST_STEPS_IF_LARGE: u64 = 100_000;

pub struct Optimum {
    search: Box<dyn Search>,
    left: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub worth: i64,
    pub routes: Vec<Vec<usize>>,
    pub is_proved: bool,
    pub is_final: bool,
    /// What `worth` may be called.
    pub title: String,
}

impl Optimum {
    pub fn new(stage: &Stage) -> Result<Self, ClassroomError> {
        let mut search =
            Settings { solver: Solver::Exact, ..Settings::default() }.begin(&stage.problem)?;
        let left = if stage.board.pins.len() <= 70 { MOST_STEPS } else { MOST_STEPS_IF_LARGE };
        search.pace(left);
        Ok(Self { search, left })
    }

    pub fn advance(&mut self, stage: &Stage, mut has_time: impl FnMut() -> bool) -> Verdict {
        while self.left > 0
            && !self.search.is_done()
            && (!self.left.is_multiple_of(32) || has_time())
        {
            self.search.step();
            self.left -= 1;
        }
        let (tour, proof) = (self.search.best(), self.search.proof());
        let title = match proof {
            Proof::Optimal => "Proven optimum".into(),
            Proof::Bound(bound) => format!("Best found, at most {bound}"),
            Proof::None => "Best found".into(),
        };
        let is_proved = proof == Proof::Optimal;
        let (worth, routes) = (stage.worth(&tour), stage.lines(&tour));
        Verdict { worth, routes, is_proved, is_final: is_proved || self.left == 0, title }
    }
}
