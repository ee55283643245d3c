//! The three ways to time a route. Every solver is compiled once for each.

mod plain;
mod time_of_day;
mod windows;

pub use plain::Plain;
pub use time_of_day::{Curves, TimeOfDay};
pub use windows::Windows;

use super::{
    draft::{Link, Totals},
    model::{Model, Slot},
};
use crate::problem::{Objective, Problem, Time, Travel};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    Windows,
    TimeOfDay,
}

pub trait Schedule: Clone + 'static {
    const KIND: Kind;

    /// What a visit to `place` straight after `after` changes, or `None` if there is no time.
    fn fit(model: &Model, links: &[Link], totals: &Totals, place: Slot, after: Slot)
    -> Option<Fit>;

    /// Times a route afresh, and notes in `totals` whether it is late.
    fn retime(model: &Model, links: &mut [Link], totals: &mut Totals, route: usize);

    /// Like `retime`, for a route that was timed before `place` was added where it fits.
    fn retime_around(model: &Model, links: &mut [Link], totals: &mut Totals, place: Slot) {
        Self::retime(model, links, totals, links[place].route);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// Travel added to the route.
    pub detour: Time,
    /// How much later the next stop is reached: the detour, the wait and the visit.
    pub delay: Time,
    /// Score added to the route.
    pub score: i64,
}

impl Kind {
    /// The simplest schedule that can time `problem`.
    pub fn of(problem: &Problem) -> Self {
        if problem.routes.iter().any(|route| route.conditions.is_some()) {
            return Self::TimeOfDay;
        }
        let plain = super::EVERY_SOLVER
            && problem.nodes.iter().all(|node| node.windows.is_none())
            && problem.routes.iter().all(|route| route.end.is_some() && route.beginning.is_empty())
            && problem.sets.is_empty()
            && problem.budgets.is_empty()
            && problem.orders.is_empty()
            && problem.objective == Objective::default()
            && is_symmetric(&problem.travel);
        if plain { Self::Plain } else { Self::Windows }
    }
}

fn is_symmetric(travel: &Travel) -> bool {
    let Travel::Table(table) = travel else { return true };
    (0..table.size()).all(|a| (0..a).all(|b| table.get(a, b) == table.get(b, a)))
}
