//! Rules and objectives that span several nodes.

use serde::{Deserialize, Serialize};

use super::Matrix;
use crate::units::Score;

/// The routes over which something is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// Once, over all routes.
    #[default]
    Tour,
    /// Separately on each route.
    EachRoute,
    Route(usize),
}

impl Scope {
    /// One entry per separate count: the route that it covers, or `None` for all of them.
    pub fn counts(self, routes: usize) -> Vec<Option<usize>> {
        match self {
            Self::Tour => vec![None],
            Self::EachRoute => (0..routes).map(Some).collect(),
            Self::Route(route) => vec![Some(route)],
        }
    }
}

/// Nodes whose visits are counted together: must-sees, meals, category limits, two ways to visit
/// one place, diminishing returns, coverage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeSet {
    pub nodes: Vec<usize>,
    pub scope: Scope,
    /// A tour with fewer visits is still valid, so that the rest of a trip can be planned, but it
    /// has a shortfall, which no score makes up for.
    pub least: u32,
    /// The shortfall for each visit short of `least`, from 1. It ranks demands that conflict.
    pub priority: u32,
    pub most: Option<u32>,
    /// What the first, second, ... visit adds to its own score; the last entry repeats.
    /// `[0, -10, -30]` gives diminishing returns, and `[25, 0]` rewards covering the set.
    pub bonuses: Vec<Score>,
}

impl NodeSet {
    /// One of `nodes` must be visited.
    pub fn required(nodes: Vec<usize>, priority: u32) -> Self {
        Self { nodes, least: 1, priority, ..Self::default() }
    }

    pub fn at_most(nodes: Vec<usize>, most: u32, scope: Scope) -> Self {
        Self { nodes, most: Some(most), scope, ..Self::default() }
    }

    /// The bonus for a visit that follows `earlier` others.
    pub fn bonus(&self, earlier: usize) -> Score {
        self.bonuses.get(earlier).or(self.bonuses.last()).copied().unwrap_or(0)
    }
}

/// A limit on something that visits and legs spend, such as money or metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// Each separate count has a limit of its own; all are on the same spending.
    pub limits: Vec<(Scope, i32)>,
    /// By node; empty if visits are free.
    pub visits: Vec<i32>,
    pub legs: Option<Matrix>,
}

/// On each route, every visit to `before` comes ahead of every visit to `after`.
/// The two have no node in common.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    /// `None` is every route.
    pub route: Option<usize>,
}

/// What counts towards a tour's worth besides the scores and bonuses of its visits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    /// Points lost per 1,000 units of time spent travelling.
    pub travel_price: Score,
    /// Each route loses this times the square of the share of its hours that is not spent on
    /// visits, which spreads scarce visits evenly.
    pub evenness: Score,
    pub group: Option<Group>,
}

/// Travellers with scores of their own. Their combined total adds to the worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub members: Vec<Member>,
    pub combine: Combine,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// By node.
    pub scores: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Combine {
    Sum,
    /// The total of the least happy member.
    Min,
    /// The mean of the totals, less `percent` of their standard deviation; each rounded down.
    Fair {
        percent: u32,
    },
}
