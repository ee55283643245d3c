//! What makes a problem well formed, and the limits on its size.

use super::{Curve, NEVER, Problem, Scope, Time, Tour, Violation};
use crate::units::Score;

pub const MAX_NODES: usize = 20_000;
pub const MAX_ROUTES: usize = 100;
pub const MAX_SCORE: Score = 100_000_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProblemError {
    #[error("the problem has {0} nodes, and the limit is {MAX_NODES}")]
    TooManyNodes(usize),
    #[error("the problem has {0} routes, and it needs from 1 to {MAX_ROUTES}")]
    RouteCount(usize),
    #[error("the problem is malformed: {0}")]
    Malformed(&'static str),
    #[error("no tour is valid, not even one of the fixed beginnings alone: {0}")]
    Impossible(Violation),
}

impl Problem {
    /// Solvers and the checker assume a problem that has passed this.
    pub fn validate(&self) -> Result<(), ProblemError> {
        if self.nodes.len() > MAX_NODES {
            return Err(ProblemError::TooManyNodes(self.nodes.len()));
        }
        if !(1..=MAX_ROUTES).contains(&self.routes.len()) {
            return Err(ProblemError::RouteCount(self.routes.len()));
        }
        let parts = [
            (self.travel.size() == self.nodes.len(), "the travel times do not match the nodes"),
            (self.has_sound_nodes(), "a node's score, length or window is out of range"),
            (self.has_sound_routes(), "a route's ends or hours are out of range"),
            (self.has_sound_sets(), "a set repeats a node, or names an unknown node or route"),
            (self.has_sound_budgets(), "a budget does not match the nodes and routes"),
            (self.has_sound_orders(), "an order overlaps itself, or names an unknown node"),
            (self.has_sound_objective(), "the objective does not match the nodes"),
            (self.has_sound_conditions(), "a curve is empty, unsorted or out of range"),
        ];
        if let Some(&(_, fault)) = parts.iter().find(|(sound, _)| !sound) {
            return Err(ProblemError::Malformed(fault));
        }
        self.check(&Tour::bare(self)).map(drop).map_err(ProblemError::Impossible)
    }

    fn knows(&self, nodes: &[usize]) -> bool {
        nodes.iter().all(|&node| node < self.nodes.len())
    }

    fn knows_scope(&self, scope: Scope) -> bool {
        !matches!(scope, Scope::Route(route) if route >= self.routes.len())
    }

    fn has_sound_nodes(&self) -> bool {
        self.nodes.iter().all(|node| {
            let mut windows = node.windows.iter().flatten();
            is_score(node.score)
                && is_time(node.service)
                && windows.all(|window| is_time(window.earliest) && window.latest <= NEVER)
        })
    }

    fn has_sound_routes(&self) -> bool {
        self.routes.iter().all(|route| {
            self.knows(&[route.start, route.end.unwrap_or(0)])
                && is_time(route.from)
                && (route.from..NEVER).contains(&route.until)
                && route.conditions.is_none_or(|index| index < self.conditions.len())
        })
    }

    fn has_sound_sets(&self) -> bool {
        self.sets.iter().all(|set| {
            let mut nodes = set.nodes.clone();
            nodes.sort_unstable();
            self.knows(&nodes)
                && nodes.is_sorted_by(|a, b| a < b)
                && self.knows_scope(set.scope)
                && set.bonuses.iter().all(|&bonus| is_score(bonus))
        })
    }

    fn has_sound_budgets(&self) -> bool {
        self.budgets.iter().all(|budget| {
            [0, self.nodes.len()].contains(&budget.visits.len())
                && budget.visits.iter().all(|&cost| cost >= 0)
                && budget.legs.as_ref().is_none_or(|legs| legs.size() == self.nodes.len())
                && budget.limits.iter().all(|&(scope, _)| self.knows_scope(scope))
        })
    }

    fn has_sound_orders(&self) -> bool {
        self.orders.iter().all(|order| {
            self.knows(&order.before)
                && self.knows(&order.after)
                && order.before.iter().all(|node| !order.after.contains(node))
        })
    }

    fn has_sound_objective(&self) -> bool {
        let objective = &self.objective;
        let fits = |scores: &[Score]| {
            scores.len() == self.nodes.len() && scores.iter().all(|&score| is_score(score))
        };
        (0..=MAX_SCORE).contains(&objective.travel_price)
            && (0..=MAX_SCORE).contains(&objective.evenness)
            && objective.group.as_ref().is_none_or(|group| {
                !group.members.is_empty() && group.members.iter().all(|m| fits(&m.scores))
            })
    }

    fn has_sound_conditions(&self) -> bool {
        let sound = |Curve(steps): &Curve, in_range: fn(i32) -> bool| {
            !steps.is_empty()
                && steps.is_sorted_by(|a, b| a.0 < b.0)
                && steps.iter().all(|&(from, value)| is_time(from) && in_range(value))
        };
        self.conditions.iter().all(|day| {
            day.legs.iter().all(|(&(a, b), curve)| self.knows(&[a, b]) && sound(curve, is_time))
                && day.service.iter().all(|(&at, curve)| self.knows(&[at]) && sound(curve, is_time))
                && day.score.iter().all(|(&at, curve)| self.knows(&[at]) && sound(curve, is_score))
        })
    }
}

fn is_time(time: Time) -> bool {
    (0..=NEVER).contains(&time)
}

fn is_score(score: Score) -> bool {
    (-MAX_SCORE..=MAX_SCORE).contains(&score)
}
