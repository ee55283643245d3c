//! Travel, service and score that vary with the time of day.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Time;

/// A step function: each `(from, value)` holds until the next, in rising order of `from`.
/// The first value also holds before its `from`. Never empty. Copies share their steps, as the
/// curves of a timetable are most of a problem's memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(pub Arc<[(Time, i32)]>);

impl Curve {
    pub fn change_values(&mut self, change: impl Fn(i32) -> i32) {
        Arc::make_mut(&mut self.0).iter_mut().for_each(|(_, value)| *value = change(*value));
    }
}

/// Curves for the routes that use them. Those of time replace the problem's fixed values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// Travel time of `(from, to)`, by time of departure. A traveller waits for a later step when
    /// that arrives sooner, so a timetable is a curve with one short step per departure.
    pub legs: BTreeMap<(usize, usize), Curve>,
    /// Length of a visit, queue included, by the time it begins.
    pub service: BTreeMap<usize, Curve>,
    /// What is added to the score of a visit, by the time it begins.
    pub score: BTreeMap<usize, Curve>,
}
