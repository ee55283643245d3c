//! Clustering and frequent sequences on their own, for the npm package.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    mining::{Discovery, MineOptions, dbscan, mean_shift, p_dbscan, prefix_span},
    web::js::{JsList, give_all, take},
};

/// No two places on the globe are further apart.
const FARTHEST_METRES: f64 = 4.1e7;

#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ClusterOptions {
    method: Discovery,
    /// In metres; 100 if not given.
    #[serde(default)]
    radius: Option<f64>,
    /// The points, or for `p-dbscan` the owners, that make a core; 5 if not given.
    #[serde(default)]
    least: Option<usize>,
}

/// The cluster of each point, or -1 for noise. `points` holds x and y in turn, in metres on a plane.
/// `p-dbscan` needs a number for the owner of each point.
#[wasm_bindgen(js_name = clusterPoints)]
pub fn cluster_points(
    points: &[f64],
    options: Ts<ClusterOptions>,
    owners: Option<Vec<u32>>,
) -> Result<Vec<i32>, JsError> {
    let (ClusterOptions { method, radius, least }, usual) =
        (take(&options)?, MineOptions::default());
    let (radius, least) =
        (radius.unwrap_or(usual.radius), least.unwrap_or(usual.least_visitors.into()));
    MineOptions { radius, ..usual }.validate()?;
    let is_near = points.iter().all(|metres| metres.abs() < FARTHEST_METRES);
    let ((points, []), true) = (points.as_chunks(), is_near) else {
        return Err(JsError::new("points must be pairs of finite numbers, in metres"));
    };
    let clusters = match (method, owners) {
        (Discovery::MeanShift, _) => mean_shift(points, radius),
        (Discovery::Dbscan, _) => dbscan(points, radius, least),
        (Discovery::PDbscan, Some(owners)) if owners.len() == points.len() => {
            let mut known = owners.clone();
            known.sort_unstable();
            let rank = |owner: &u32| known.partition_point(|other| other < owner) as u32;
            p_dbscan(points, &owners.iter().map(rank).collect::<Vec<_>>(), radius, least)
        }
        (Discovery::PDbscan, _) => {
            return Err(JsError::new("p-dbscan needs an owner for each point"));
        }
    };
    Ok(clusters.labels.iter().map(|label| label.map_or(-1, |label| label as i32)).collect())
}

#[derive(Deserialize, Tsify)]
pub struct ItemSequences(Vec<Vec<usize>>);

#[derive(Serialize, Tsify)]
pub struct FrequentPattern {
    items: Vec<usize>,
    support: usize,
}

/// By PrefixSpan, the `most` patterns of 2 to `longest` items that the most sequences hold, and at
/// least `least` of them.
#[wasm_bindgen(js_name = frequentPatterns)]
pub fn frequent_patterns(
    sequences: Ts<ItemSequences>,
    least: usize,
    longest: usize,
    most: usize,
) -> JsList<FrequentPattern> {
    let found = prefix_span(&take(&sequences)?.0, least, longest, most).into_iter();
    let found = found.map(|found| FrequentPattern { items: found.items, support: found.support });
    give_all(&found.collect::<Vec<_>>())
}
