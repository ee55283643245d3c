//! What the legs between a model's nodes take.

use std::collections::BTreeMap;

use super::brief::Brief;
use crate::{
    problem::{Conditions, Matrix, NEVER, Problem, Time},
    travel::Table,
    units::{LatLon, MINUTE, Seconds},
};

pub(super) struct Tables {
    /// Where no curve says otherwise.
    pub seconds: Matrix,
    /// Walked, if there is a budget for that.
    pub metres: Option<Matrix>,
    /// By day, with the legs that vary by the hour.
    pub conditions: Vec<Conditions>,
}

/// Gives each route its day's conditions. A trip with none keeps the quicker schedule.
pub(super) fn set_conditions(problem: &mut Problem, days: Vec<Conditions>) {
    for (route, day) in problem.routes.iter_mut().zip(days) {
        if day != Conditions::default() {
            route.conditions = Some(problem.conditions.len());
            problem.conditions.push(day);
        }
    }
}

/// Walks take whole minutes, so that the times shown add up exactly.
pub(super) fn whole_minutes(seconds: Seconds) -> Time {
    (seconds + MINUTE - 1) / MINUTE * MINUTE
}

pub(super) fn tables(brief: &Brief, positions: &[LatLon]) -> Tables {
    let (mut distinct, mut known) = (Vec::new(), BTreeMap::new());
    let row = |at: &LatLon| {
        *known.entry([at.lat, at.lon].map(f64::to_bits)).or_insert_with(|| {
            distinct.push(*at);
            distinct.len() - 1
        })
    };
    let rows: Vec<usize> = positions.iter().map(row).collect();
    let table: Table = brief.atlas.router(brief.walker).table(&distinct);
    let matrix = |cell: &dyn Fn(usize, usize) -> Option<i32>| {
        Matrix::from_fn(rows.len(), |a, b| match (rows[a], rows[b]) {
            (from, to) if from == to => 0,
            (from, to) => cell(from, to).unwrap_or(NEVER),
        })
    };
    let budget = &brief.request.budget;
    let metres =
        budget.metres.or(budget.metres_per_day).map(|_| matrix(&|a, b| table.metres(a, b)));
    let seconds = matrix(&|a, b| table.seconds(a, b).map(whole_minutes));
    Tables { seconds, metres, conditions: vec![Conditions::default(); brief.frames.len()] }
}
