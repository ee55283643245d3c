//! How a traveller gets about, as a request asks for it and an itinerary shows it.

use serde::{Deserialize, Serialize};

use super::{Note, Sight};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[default]
    Walk,
    Ferry,
    Transit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Leg {
    /// `transit` if any part is ridden, else `walk`.
    pub mode: Mode,
    pub metres: i32,
    pub minutes: i32,
    /// Pairs of latitude and longitude, along the streets.
    pub path: Vec<[f64; 2]>,
    /// Sights on the way, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<Sight>,
    /// Stairs, lifts, ferries and estimates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}
