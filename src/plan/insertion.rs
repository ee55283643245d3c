//! Where one more stop goes best in an order that is otherwise left alone.

use std::cmp::Reverse;

use super::{model::Model, offer::Role};
use crate::problem::{Review, Tour, Violation};

/// How badly a tour breaks the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Damage {
    violations: usize,
    /// Seconds, cents and metres too many, all added up.
    excess: i64,
}

impl Damage {
    pub fn of(review: &Review) -> Damage {
        let excess = |violation: &Violation| match *violation {
            Violation::Late { by, .. } => by.into(),
            Violation::OverBudget { by, .. } => by,
            Violation::TooMany { count, .. } => count.into(),
            _ => 0,
        };
        Damage {
            violations: review.violations.len(),
            excess: review.violations.iter().map(excess).sum(),
        }
    }

    pub fn is_within(self, other: Damage) -> bool {
        self.violations <= other.violations && self.excess <= other.excess
    }
}

pub(super) struct Insertion {
    pub day: usize,
    /// In the day's route.
    pub index: usize,
    pub node: usize,
    pub tour: Tour,
    pub review: Review,
}

impl Insertion {
    pub fn breaks_no_more_than(&self, before: &Review) -> bool {
        Damage::of(&self.review).is_within(Damage::of(before))
    }
}

impl Model {
    pub fn insertion(
        &self,
        tour: &Tour,
        node: usize,
        day: usize,
        index: usize,
    ) -> Option<Insertion> {
        let mut tour = tour.clone();
        tour.routes[day].insert(index, node);
        let review = self.problem.review(&tour).ok()?;
        Some(Insertion { day, index, node, tour, review })
    }

    /// Of one of `nodes` on one of `days`: the least damage, then the best rating.
    pub fn best_insertion(
        &self,
        tour: &Tour,
        nodes: &[usize],
        days: impl IntoIterator<Item = usize>,
    ) -> Option<Insertion> {
        let mut pairs: Vec<(usize, usize)> =
            days.into_iter().flat_map(|day| nodes.iter().map(move |&node| (node, day))).collect();
        let is_open = |&(node, day): &(usize, usize)| {
            self.problem.nodes[node].windows_on(day).next().is_some()
        };
        if pairs.iter().any(is_open) {
            pairs.retain(is_open);
        }
        let trials = pairs.into_iter().flat_map(|(node, day)| {
            let indices = self.problem.routes[day].beginning.len()..=tour.routes[day].len();
            indices.filter_map(move |index| self.insertion(tour, node, day, index))
        });
        trials.min_by_key(|trial| (Damage::of(&trial.review), Reverse(trial.review.rating)))
    }

    /// The position of an insertion among its day's stops.
    pub fn stops_before(&self, insertion: &Insertion) -> usize {
        let earlier = &insertion.tour.routes[insertion.day][..insertion.index];
        earlier.iter().filter(|&&node| self.offers[node].role != Role::Passing).count()
    }
}
