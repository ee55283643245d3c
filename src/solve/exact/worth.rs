//! The terms of a tour's worth, as the bounds see them: in real numbers, and never too low.

use super::graph::Set;
use crate::{
    problem::{Combine, Curve, NodeSet, Tour},
    solve::model::{Model, Slot},
};

/// One separate count of a set.
pub struct Count {
    pub members: Set,
    /// `None` is the whole tour.
    pub route: Option<usize>,
    /// By the number of visits besides fixed ones, up to the most allowed: the bonuses, less the
    /// penalty for any shortfall.
    pub values: Vec<f64>,
}

impl Count {
    pub fn all(model: &Model) -> Vec<Self> {
        let (routes, penalty) = (model.days.len(), span(model));
        let sets = model.problem.sets.iter();
        let all =
            sets.flat_map(|set| set.scope.counts(routes).into_iter().map(move |on| (set, on)));
        all.map(|(set, route)| Self::new(model, set, route, penalty)).collect()
    }

    fn new(model: &Model, set: &NodeSet, route: Option<usize>, penalty: f64) -> Self {
        let places = set.nodes.iter().filter_map(|node| model.places.binary_search(node).ok());
        let members = places.fold(0, |all: Set, place| all | 1 << place);
        let covered = model.problem.routes.iter().enumerate();
        let covered = covered.filter(|&(index, _)| route.is_none_or(|only| only == index));
        let beginnings = covered.flat_map(|(_, route)| &route.beginning);
        let fixed = beginnings.filter(|node| set.nodes.contains(node)).count() as u32;
        let value = |visits: u32| {
            let missing = f64::from(set.least.saturating_sub(visits));
            (0..visits as usize).map(|earlier| f64::from(set.bonus(earlier))).sum::<f64>()
                - missing * f64::from(set.priority.max(1)) * penalty
        };
        let most = (fixed + members.count_ones()).min(set.most.unwrap_or(u32::MAX));
        Self { members, route, values: (fixed..=most).map(value).collect() }
    }

    /// The most that the count can yield after `made` visits and up to `more` at `price` each,
    /// and the number of visits that does it: of equals, the nearest to `wanted`.
    #[inline]
    pub fn best(&self, made: usize, more: usize, price: f64, wanted: usize) -> (f64, usize) {
        let mut best = (f64::NEG_INFINITY, 0);
        for (visits, value) in self.values[made..].iter().take(more + 1).enumerate() {
            let net = value - price * visits as f64;
            if net > best.0 || (net == best.0 && visits <= wanted) {
                best = (net, visits);
            }
        }
        best
    }
}

/// What a visit adds to a group's total, at most: neither the least total nor a fair one passes
/// the mean.
pub fn group_share(model: &Model, slot: Slot) -> f64 {
    model.objective().group.as_ref().map_or(0.0, |group| {
        let sum: f64 = group.members.iter().map(|member| f64::from(member.scores[slot])).sum();
        if group.combine == Combine::Sum { sum } else { sum / group.members.len() as f64 }
    })
}

/// The most that evenness can yield on a route that has been `busy`, if further visits cost
/// `price` per unit of their length, and the length that does it.
#[inline]
pub fn evenness(model: &Model, route: usize, busy: f64, price: Option<f64>) -> (f64, f64) {
    let hours = f64::from(model.days[route].hours().max(1));
    let weight = f64::from(model.objective().evenness) / (hours * hours);
    if weight == 0.0 {
        return (0.0, 0.0);
    }
    let spare = (hours - busy).max(0.0);
    let idle = price.map_or(spare, |price| spare.min(price / (2.0 * weight)));
    (-weight * idle * idle - price.unwrap_or(0.0) * (spare - idle), spare - idle)
}

/// By how much the rounding of losses can lift a worth above its value in real numbers.
pub fn rounding(model: &Model) -> f64 {
    let objective = model.objective();
    let evenness = if objective.evenness > 0 { model.days.len() } else { 0 };
    (evenness + usize::from(objective.travel_price > 0)) as f64
}

/// Any two tours differ in worth by a multiple of this.
pub fn grain(model: &Model) -> i64 {
    fn divisor(a: i64, b: i64) -> i64 {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    let problem = &model.problem;
    let is_sum = model.rules.is_none()
        && problem.conditions.is_empty()
        && problem.objective.travel_price == 0;
    let scores = model.places.iter().map(|&place| i64::from(model.score[place]).abs());
    if is_sum { scores.fold(0, divisor).max(1) } else { 1 }
}

/// More than any two valid tours differ in worth.
pub fn span(model: &Model) -> f64 {
    let (problem, objective) = (&model.problem, model.objective());
    let size = |score: i32| f64::from(score).abs();
    let scores: f64 = problem.nodes.iter().map(|node| size(node.score)).sum();
    let curves = problem.conditions.iter().flat_map(|conditions| conditions.score.values());
    let timed: f64 = curves.flat_map(|Curve(steps)| steps.iter()).map(|step| size(step.1)).sum();
    let bonuses = |set: &NodeSet| (0..set.nodes.len()).map(|k| size(set.bonus(k))).sum::<f64>();
    let bonuses = problem.sets.iter().map(bonuses).sum::<f64>() * model.days.len() as f64;
    let group = objective.group.as_ref().map_or(0.0, |group| {
        let spread = if let Combine::Fair { percent } = group.combine { percent } else { 0 };
        let all = group.members.iter().flat_map(|member| &member.scores);
        all.map(|&score| size(score)).sum::<f64>() * (1.0 + f64::from(spread) / 100.0)
    });
    // Only an empty route can travel for longer than its hours, and then by its direct leg.
    let bare = problem.review(&Tour::bare(problem)).map_or(0, |r| r.rating.travel);
    let hours: f64 = model.days.iter().map(|day| f64::from(day.hours())).sum();
    let toll = (hours + bare as f64) * size(objective.travel_price) / 1000.0;
    let evenness = size(objective.evenness) * model.days.len() as f64;
    (2.0 * (scores + timed + bonuses + group) + toll + evenness + 4.0).ceil()
}
