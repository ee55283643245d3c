//! The parts of a request that say more than a place's id.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{
    city::Kind,
    taste::{Interests, Topic},
    units::{Clock, LatLon, LocalDate},
};

/// A place that must be visited on one day. Locking a stop pins it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Pin {
    pub place: String,
    pub date: LocalDate,
    /// A look from the street is what is wanted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outside: bool,
}

/// A visit that begins at a fixed time, or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Booking {
    pub place: String,
    pub date: LocalDate,
    pub at: Clock,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u16>,
    /// It holds although the place's own hours say closed, as for an evening event.
    #[serde(default, skip_serializing_if = "is_default")]
    pub despite_hours: bool,
}

/// A place that the map lacks or, with the id of one that it has, a correction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OwnPlace {
    pub id: String,
    /// A new place needs `name`, `lat` and `lon`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lat: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lon: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<Topic>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_hours: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
}

impl OwnPlace {
    pub fn at(&self) -> Option<LatLon> {
        Some(LatLon { lat: self.lat?, lon: self.lon? })
    }
}

/// A meal or a rest, on each day whose hours have room for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Pause {
    /// Such as "Lunch". If not given, it follows from the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// It begins between `from` and `until`.
    pub from: Clock,
    pub until: Clock,
    /// If not given, 60 for a meal and 20 for a rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u16>,
    /// The dates that go without it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<LocalDate>,
}

/// Within these hours, its interests overrule the trip's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct DayPart {
    pub from: Clock,
    pub until: Clock,
    pub interests: Interests,
}

/// How many visits a category gets. A `least` of 1 makes it mandatory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CategoryLimit {
    pub category: Topic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub least: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<u16>,
    /// Counted on each day, not over the trip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_day: bool,
}

/// An order among categories. Every visit to one of its categories takes one of its steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Sequence {
    pub steps: Vec<SequenceStep>,
    /// The one day that follows it. If not given, every day does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<LocalDate>,
    /// One visit a step, and no other sights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SequenceStep {
    /// Several make it either-or.
    pub any_of: Vec<Topic>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// The earlier steps that it must follow, counted from 0. If not given, the one before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<u8>>,
}

impl Sequence {
    pub fn holds_on(&self, date: LocalDate) -> bool {
        self.date.is_none_or(|only| only == date)
    }

    /// Whether `later` must follow `earlier`, directly or through steps that may be skipped.
    pub fn orders(&self, earlier: usize, later: usize) -> bool {
        let follows = |step: usize| step == earlier || self.orders(earlier, step);
        earlier < later
            && match &self.steps[later].after {
                Some(after) => (0..later).filter(|&s| after.contains(&(s as u8))).any(follows),
                None => follows(later - 1),
            }
    }
}

impl SequenceStep {
    /// Such as "museums or history".
    pub fn label(&self) -> String {
        self.any_of.iter().map(|topic| topic.label()).collect::<Vec<_>>().join(" or ")
    }

    pub fn covers(&self, kind: Kind) -> bool {
        self.any_of.iter().any(|topic| topic.covers(kind))
    }
}

/// Money is one adult's entries, in the local currency. Metres are those walked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Budgets {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub money: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub money_per_day: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metres: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metres_per_day: Option<u32>,
    /// Assumed where entry is charged for at an unknown price. If not given, the median of the
    /// city's known prices, or 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unknown_price: Option<f64>,
}
