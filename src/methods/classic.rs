//! The systems that give everyone the same tour.

use super::{Advice, Method, Query, Quota, Shaping};
use crate::{
    mining::Past,
    plan::PlanError,
    solve::Solver,
    taste::models::{self, percentile},
};

/// A learned order is of this many categories at most.
const ORDERED: usize = 4;

pub const METHODS: &[Method] = &[
    Method {
        name: "imp",
        section: "3.1",
        summary: "Distinct visitors, median transits and 75th-percentile stays, by recursive greedy",
        recipe: |trip| trip.follow(imp),
        adviser: Some(imp),
    },
    Method {
        name: "category-sequence",
        section: "3.1",
        summary: "Categories in your order, or else in the usual one, by dynamic programming",
        recipe: in_sequence,
        adviser: Some(category_sequence),
    },
    Method {
        name: "clip",
        section: "3.1",
        summary: "A most count for each category, with clusters and a knapsack",
        recipe: |trip| trip.follow(clip),
        adviser: Some(clip),
    },
];

fn imp(past: Past, _: &Query) -> Advice {
    let median = |(ends, seconds)| (ends, percentile(seconds, 50) as f64);
    Advice {
        stays: Some(models::stays_within(past, 75)),
        transits: models::transits(past).into_iter().map(median).collect(),
        ..Advice::new(models::popularity(past), Solver::RecursiveGreedy)
    }
}

fn in_sequence(trip: &mut Shaping) -> Result<(), PlanError> {
    let was_given = trip.request.sequence.is_some();
    trip.follow(category_sequence)?;
    if let Some(sequence) = trip.request.sequence.as_ref().filter(|_| !was_given) {
        let steps: Vec<String> = sequence.steps.iter().map(|step| step.label()).collect();
        trip.note(format!(
            "You gave no sequence, so it is the visitors': {}.",
            steps.join(", then ")
        ));
    }
    Ok(())
}

/// The most visited categories, by how far through an outing they come on average.
fn category_sequence(past: Past, _: &Query) -> Advice {
    let mut sums = vec![(0.0, 0.0); past.categories().len()];
    for calls in past.outings().map(|outing| &outing.calls).filter(|calls| calls.len() > 1) {
        for (index, call) in calls.iter().enumerate() {
            let (through, count) = &mut sums[past.category(call.poi as usize)];
            (*through, *count) = (*through + index as f64 / (calls.len() - 1) as f64, *count + 1.0);
        }
    }
    let mut order: Vec<usize> = (0..sums.len()).filter(|&c| sums[c].1 > 0.0).collect();
    order.sort_by(|&a, &b| f64::total_cmp(&sums[b].1, &sums[a].1));
    order.truncate(ORDERED);
    order.sort_by(|&a, &b| f64::total_cmp(&(sums[a].0 / sums[a].1), &(sums[b].0 / sums[b].1)));
    Advice { order, ..Advice::new(models::popularity(past), Solver::Dp) }
}

/// A category's limit is what nine in ten of the outings that had any of it kept within.
fn clip(past: Past, _: &Query) -> Advice {
    let mut counts = vec![Vec::new(); past.categories().len()];
    for outing in past.outings().filter(|outing| outing.calls.len() > 1) {
        let mut categories: Vec<_> = outing.route().into_iter().map(|p| past.category(p)).collect();
        categories.sort_unstable();
        for same in categories.chunk_by(|a, b| a == b) {
            counts[same[0]].push(same.len() as i64);
        }
    }
    let quota = |(category, counts)| Quota {
        category,
        least: 0,
        most: Some(percentile(counts, 90).clamp(1, 999) as u16),
    };
    let quotas = counts.into_iter().enumerate().map(quota).collect();
    Advice { quotas, ..Advice::new(models::popularity(past), Solver::Clip) }
}
