//! How a recommended outing is scored: the survey's sections 5.1 and 5.2.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Answer;
use crate::{
    mining::{Outing, Past},
    taste::models::{self, scaled},
    units::MINUTE,
};

/// The key and the label of each, in the order of [`measure`].
pub const METRICS: [(&str, &str); 22] = [
    ("f1", "F1"),
    ("pairsF1", "Pairs-F1"),
    ("innerF1", "F1 without ends"),
    ("precision", "Precision"),
    ("recall", "Recall"),
    ("categoryF1", "Category F1"),
    ("categoryPrecision", "Category precision"),
    ("categoryRecall", "Category recall"),
    ("stayRmse", "Visit RMSE, minutes"),
    ("places", "Places"),
    ("popularitySum", "Popularity, sum"),
    ("popularityMean", "Popularity, mean"),
    ("popularityMedian", "Popularity, median"),
    ("popularityLeast", "Popularity, least"),
    ("popularityMost", "Popularity, most"),
    ("interestSum", "Interest, sum"),
    ("interestMean", "Interest, mean"),
    ("interestMedian", "Interest, median"),
    ("interestLeast", "Interest, least"),
    ("interestMost", "Interest, most"),
    ("novelty", "Novelty, bits"),
    ("unseen", "New to the visitor"),
];

/// A mean over the trips for which a metric is defined.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MeanScore {
    pub mean: f64,
    /// 0 for a single trip.
    pub standard_error: f64,
    pub trips: usize,
}

impl MeanScore {
    pub fn of(values: &[f64]) -> Option<MeanScore> {
        let (mean, count) = (mean(values)?, values.len() as f64);
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let standard_error = (squares / (count - 1.0).max(1.0) / count).sqrt();
        Some(MeanScore { mean, standard_error, trips: values.len() })
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// F1, precision and recall.
fn overlap<T: Ord>(real: impl Iterator<Item = T>, given: impl Iterator<Item = T>) -> [f64; 3] {
    let (real, given): (BTreeSet<T>, BTreeSet<T>) = (real.collect(), given.collect());
    let hits = real.intersection(&given).count();
    let shares = [(2 * hits, real.len() + given.len()), (hits, given.len()), (hits, real.len())];
    shares.map(|(part, whole)| part as f64 / whole.max(1) as f64)
}

/// In order, adjacent or not.
fn pairs(route: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..route.len()).flat_map(move |at| route[at + 1..].iter().map(move |&to| (route[at], to)))
}

fn inner(route: &[usize]) -> &[usize] {
    route.get(1..route.len().saturating_sub(1)).unwrap_or_default()
}

/// Sum, mean, median, least and most.
fn summary(mut values: Vec<f64>) -> [Option<f64>; 5] {
    values.sort_by(f64::total_cmp);
    let middle =
        &values[values.len().saturating_sub(1) / 2..(values.len() / 2 + 1).min(values.len())];
    let sum = values.iter().fold(0.0, |sum, value| sum + value);
    [Some(sum), mean(&values), mean(middle), values.first().copied(), values.last().copied()]
}

/// A value for each of [`METRICS`], where it is defined. `past` lacks the real outing. Those from
/// `stayRmse` on, but for `places`, are of the stops between the ends, which alone were chosen.
pub fn measure(past: Past, outing: &Outing, answer: &Answer) -> Vec<Option<f64>> {
    let (real, given) = (&outing.route()[..], &answer.route[..]);
    let [f1, precision, recall] = overlap(real.iter(), given.iter());
    let category = |poi: &usize| past.category(*poi);
    let by_category = overlap(real.iter().map(category), given.iter().map(category));
    let (stops, pairs_f1) = (inner(given), overlap(pairs(real), pairs(given))[0]);
    let inner_f1 = overlap(inner(real).iter(), stops.iter())[0];

    let error = |(&poi, stay): (&usize, &f64)| {
        let call = outing.calls.iter().find(|call| call.poi as usize == poi)?;
        let minutes = (stay - call.seconds() as f64) / f64::from(MINUTE);
        Some(minutes * minutes)
    };
    let errors: Vec<f64> = stops.iter().zip(&answer.stays).filter_map(error).collect();
    let (visitor, visitors) = (Some(outing.visitor), models::popularity(past));
    let popularity = scaled(visitors.clone());
    let interests = scaled(models::category_visits(past, visitor));
    let has_past = past.of(visitor).next().is_some();
    let everyone = past.visitor_count() as f64;
    let each =
        |value: &dyn Fn(usize) -> f64| stops.iter().map(|&poi| value(poi)).collect::<Vec<_>>();
    let is_unseen = |poi: usize| past.calls_of(visitor).all(|call| call.poi as usize != poi);

    let mut values = [f1, pairs_f1, inner_f1, precision, recall].map(Some).to_vec();
    values.extend(by_category.map(Some));
    values.extend([mean(&errors).map(f64::sqrt), Some(given.len() as f64)]);
    values.extend(summary(each(&|poi| popularity[poi])));
    let interest = summary(each(&|poi| interests[past.category(poi)]));
    values.extend(interest.map(|value| value.filter(|_| has_past)));
    values.push(mean(&each(&|poi| libm::log2(everyone / visitors[poi].max(1.0)))));
    values.push(mean(&each(&|poi| f64::from(is_unseen(poi)))));
    values
}
