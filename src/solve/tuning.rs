//! The solvers' parameters: their ranges, their meaning and the values chosen for a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{SolveError, Solver};

/// A whole number in `least..=most`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Parameter {
    pub name: &'static str,
    pub label: &'static str,
    pub explanation: &'static str,
    pub least: u16,
    pub most: u16,
    pub usual: u16,
}

/// Values by name. A parameter that is not named has its usual value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning(pub BTreeMap<String, i64>);

impl Tuning {
    pub fn check(&self, solver: Solver) -> Result<(), SolveError> {
        for (name, &value) in &self.0 {
            let known = solver.parameters().iter().find(|parameter| parameter.name == name);
            let unknown = || SolveError::UnknownParameter { solver, name: name.clone() };
            let &Parameter { name, least, most, .. } = known.ok_or_else(unknown)?;
            if !(least.into()..=most.into()).contains(&value) {
                return Err(SolveError::OutOfRange { name, least, most, value });
            }
        }
        Ok(())
    }

    pub fn get(&self, parameter: &Parameter) -> usize {
        self.0.get(parameter.name).map_or(parameter.usual.into(), |&value| value as usize)
    }

    /// For a parameter given in hundredths.
    pub(super) fn share(&self, parameter: &Parameter) -> f32 {
        self.get(parameter) as f32 / 100.0
    }
}
