//! An orienteering problem, a tour, and the plain checker. Knows no city.
//!
//! Every real-life wish reaches the solvers through the few mechanisms here. Times are whole
//! numbers in the problem's own unit, and both ends of every interval are included.

mod check;
mod conditions;
mod rules;
#[cfg(test)]
mod tests;
mod tour;
mod travel;
mod validate;

use serde::{Deserialize, Serialize};

pub use check::{Review, Timeline, Unmet, Violation, Visit};
pub use conditions::{Conditions, Curve};
pub use rules::{Budget, Combine, Group, Member, NodeSet, Objective, Order, Scope};
pub use tour::{Rating, Tour};
pub use travel::{Matrix, Metric, Plane, Travel};
pub use validate::{MAX_NODES, MAX_ROUTES, MAX_SCORE, ProblemError};

use crate::units::Score;

/// A moment or a duration: seconds in a city, the file's own unit in a benchmark.
pub type Time = i32;

/// Later than any route ends, and the travel time of a leg that cannot be made. Seven of these
/// add up without overflow.
pub const NEVER: Time = 1 << 28;

/// Choose nodes, share them among the routes and order them, for the best [`Rating`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// A node where some route starts or ends is never visited.
    pub nodes: Vec<Node>,
    pub travel: Travel,
    pub routes: Vec<Route>,
    pub sets: Vec<NodeSet>,
    pub budgets: Vec<Budget>,
    pub orders: Vec<Order>,
    pub objective: Objective,
    /// What varies with the time of day. Routes refer to these by index.
    pub conditions: Vec<Conditions>,
}

/// One way of visiting one place. A tour visits a node at most once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub score: Score,
    /// How long the visit lasts.
    pub service: Time,
    /// When the visit may begin; `None` is any time on any route. A visit begins as early as it
    /// can. Windows on a single route fix the node to that route.
    pub windows: Option<Vec<Window>>,
}

/// The times at which a visit may begin. It may end after `latest`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// `None` is every route.
    pub route: Option<usize>,
    pub earliest: Time,
    pub latest: Time,
}

/// One day, or one vehicle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub start: usize,
    /// `None` is an open end: the route stops after its last visit.
    pub end: Option<usize>,
    pub from: Time,
    /// The route must be at its end by this time, unless it visits nothing.
    pub until: Time,
    /// The nodes that the route must begin with, in this order.
    pub beginning: Vec<usize>,
    /// An index into [`Problem::conditions`].
    pub conditions: Option<usize>,
}

impl Problem {
    /// A problem whose objective is the plain sum of scores, with no further rules.
    pub fn new(nodes: Vec<Node>, travel: Travel, routes: Vec<Route>) -> Self {
        Self {
            nodes,
            travel,
            routes,
            sets: Vec::new(),
            budgets: Vec::new(),
            orders: Vec::new(),
            objective: Objective::default(),
            conditions: Vec::new(),
        }
    }

    pub fn is_terminal(&self, node: usize) -> bool {
        self.routes.iter().any(|route| route.start == node || route.end == Some(node))
    }

    /// The nodes that a tour may visit.
    pub fn places(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.nodes.len()).filter(|&node| !self.is_terminal(node))
    }

    pub fn conditions_on(&self, route: usize) -> Option<&Conditions> {
        self.routes[route].conditions.map(|index| &self.conditions[index])
    }
}

impl Node {
    /// The `(earliest, latest)` beginnings of a visit on `route`, in no particular order.
    pub fn windows_on(&self, route: usize) -> impl Iterator<Item = (Time, Time)> + '_ {
        let always = self.windows.is_none().then_some((0, NEVER));
        let given = self.windows.iter().flatten();
        given
            .filter(move |window| window.route.is_none_or(|only| only == route))
            .map(|window| (window.earliest, window.latest))
            .filter(|(earliest, latest)| earliest <= latest)
            .chain(always)
    }
}
