//! The outcome of an evaluation, and the forms in which it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{METRICS, MeanScore, QueryKind};
use crate::export::{csv_of, guarded};

/// Of [`METRICS`], as many as fit a terminal.
const PRINTED: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    pub query: QueryKind,
    /// The visitors were, so the scores prove nothing.
    pub simulated: bool,
    pub trips: Vec<RealTrip>,
    /// Of the places in any route, by id.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string>"))]
    pub names: BTreeMap<String, String>,
    /// The highest F1 first.
    pub results: Vec<MethodResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RealTrip {
    pub id: String,
    /// The ids of its places.
    pub route: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MethodResult {
    pub method: String,
    /// By the key of a metric. One that is defined for no trip is left out.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<string, MeanScore>>"))]
    pub scores: BTreeMap<String, MeanScore>,
    /// How far its F1 is below the first method's, trip by trip. That error is the one to judge by.
    pub behind: Option<MeanScore>,
    /// For each trip, what it recommended, and the F1 of that.
    pub routes: Vec<Vec<String>>,
    pub f1: Vec<f64>,
}

impl Comparison {
    pub(super) fn ranked(mut self) -> Comparison {
        let total = |result: &MethodResult| result.f1.iter().sum::<f64>();
        self.results.sort_by(|a, b| total(b).total_cmp(&total(a)));
        if let [best, others @ ..] = &mut self.results[..] {
            for other in others {
                let gaps: Vec<f64> = best.f1.iter().zip(&other.f1).map(|(a, b)| a - b).collect();
                other.behind = MeanScore::of(&gaps);
            }
        }
        self
    }

    /// A line of JSON for each trip. An id that is a whole number is written as one.
    pub fn predictions(&self, result: &MethodResult) -> String {
        let value = |id: &String| match id.parse::<i64>() {
            Ok(number) if number.to_string() == *id => json!(number),
            _ => json!(id),
        };
        let line = |(trip, route): (&RealTrip, &Vec<String>)| {
            let pois: Value = route.iter().map(value).collect();
            format!("{{\"trajID\": {}, \"pois\": {pois}}}\n", value(&trip.id))
        };
        self.trips.iter().zip(&result.routes).map(line).collect()
    }

    /// A row for each method, with the mean and the standard error of every metric.
    pub fn to_csv(&self) -> String {
        let keys = METRICS.iter().map(|(key, _)| *key).chain(["f1Behind"]);
        let header = ["method", "query", "visitors", "trips"].map(str::to_owned).into_iter();
        let header = header.chain(keys.flat_map(|key| [key.to_owned(), format!("{key}Se")]));
        let row = |result: &MethodResult| {
            let query = self.query.name();
            let visitors = if self.simulated { "simulated" } else { "real" };
            let facts =
                [&result.method, query, visitors, &self.trips.len().to_string()].map(guarded);
            let scores = METRICS.iter().map(|(key, _)| result.scores.get(*key));
            let cells = scores.chain([result.behind.as_ref()]).flat_map(|score| {
                let numbers = [score.map(|s| s.mean), score.map(|s| s.standard_error)];
                numbers.map(|number| number.map(|n| format!("{n:.4}")).unwrap_or_default())
            });
            facts.into_iter().chain(cells).collect::<Vec<_>>()
        };
        csv_of([header.collect()].into_iter().chain(self.results.iter().map(row)))
    }

    pub fn to_text(&self) -> String {
        let line = |first: &str, cells: Vec<String>| {
            let cells: String = cells.iter().map(|cell| format!("{cell:<17}")).collect();
            format!("{first:<19}{}\n", cells.trim_end())
        };
        let mut text = format!(
            "{} {}trips, each left out in turn and asked for by its {}. Mean (standard error).\n\n",
            self.trips.len(),
            if self.simulated { "simulated " } else { "" },
            self.query.name(),
        );
        text +=
            &line("", METRICS[..PRINTED].iter().map(|(_, label)| (*label).to_owned()).collect());
        for result in &self.results {
            let scores = METRICS[..PRINTED].iter().filter_map(|(key, _)| result.scores.get(*key));
            let cells =
                scores.map(|score| format!("{:.3} ({:.3})", score.mean, score.standard_error));
            text += &line(&result.method, cells.collect());
        }
        text
    }
}
