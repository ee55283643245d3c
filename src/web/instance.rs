//! Benchmark instances, for the npm package.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::js::{Js, give, take};
use crate::import::instance::{self, InstanceOptions, InstanceSolution};

/// Solves an OPLib, TOPTW, TOP or classic file, and gives what `flaneur solve --json` prints.
#[wasm_bindgen(js_name = solveInstance)]
pub fn solve_instance(text: &str, options: Option<Ts<InstanceOptions>>) -> Js<InstanceSolution> {
    let options = options.as_ref().map(take).transpose()?.unwrap_or_default();
    give(&instance::solve_instance(text, &options)?)
}

/// Like `solveInstance`, for the JSON form of the crate's own `Problem`.
#[wasm_bindgen(js_name = solveProblem)]
pub fn solve_problem(json: &str, options: Option<Ts<InstanceOptions>>) -> Js<InstanceSolution> {
    let options = options.as_ref().map(take).transpose()?.unwrap_or_default();
    give(&instance::solve_problem(json, &options)?)
}
