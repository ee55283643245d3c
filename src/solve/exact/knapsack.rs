//! A bound for problems of any size: each visit takes at least its length and its shortest legs,
//! and the best of them are packed into the routes' hours, the last one in part.

use super::worth;
use crate::units::Arrange;
use crate::{
    problem::{NEVER, NodeSet, Time},
    solve::{
        model::{Model, Slot},
        schedule::Kind,
    },
};

/// Legs measured per slice.
const SLICE: usize = 4096;

#[derive(Clone, Default)]
pub struct Knapsack {
    /// For the places measured so far: the least time that a visit takes.
    times: Vec<f64>,
}

impl Knapsack {
    pub fn is_measured(&self, model: &Model) -> bool {
        self.times.len() == model.places.len()
    }

    pub fn advance(&mut self, model: &Model) {
        let places = model.places[self.times.len()..].iter().take(SLICE / model.slots() + 1);
        self.times.extend(places.map(|&place| least_time(model, place)));
    }

    /// Valid at any moment: a place not yet measured takes no time.
    pub fn bound(&self, model: &Model) -> i64 {
        let gain = |slot: Slot| f64::from(model.score[slot]) + worth::group_share(model, slot);
        let times = self.times.iter().copied().chain(std::iter::repeat(0.0));
        let items = model.places.iter().map(|&place| gain(place)).zip(times);
        let mut items: Vec<_> = items.filter(|item| item.0 > 0.0).collect();
        items.arrange(|item| item.1 / item.0);
        let mut left: f64 = model.days.iter().map(|day| f64::from(day.hours())).sum();
        let fixed = model.problem.routes.iter().flat_map(|route| &route.beginning);
        let mut total: f64 = fixed.map(|&slot| gain(slot)).sum();
        for (gain, time) in items {
            total += if time <= left { gain } else { gain * left / time };
            left = (left - time).max(0.0);
        }
        let bonuses = |set: &NodeSet| {
            let best = (0..set.nodes.len()).map(|earlier| i64::from(set.bonus(earlier).max(0)));
            best.sum::<i64>() * set.scope.counts(model.days.len()).len() as i64
        };
        (total + 1e-6 + total.abs() * 1e-12).floor() as i64
            + model.problem.sets.iter().map(bonuses).sum::<i64>()
    }
}

/// Where legs are the same both ways, a visit has half of two different ones.
fn least_time(model: &Model, place: Slot) -> f64 {
    let others = (0..model.slots()).filter(|&other| other != place);
    let two_least =
        |(first, second): (Time, Time), leg: Time| (first.min(leg), second.min(first.max(leg)));
    let (first, second) =
        others.map(|other| model.time(other, place)).fold((NEVER, NEVER), two_least);
    let travel =
        if model.kind == Kind::Plain { f64::from(first + second) / 2.0 } else { first.into() };
    travel + f64::from(model.service[place])
}
