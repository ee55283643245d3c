//! Routes and travel-time tables over a city's streets.

mod alternatives;
mod charm;
mod cost;
mod field;
mod hierarchy;
mod nearby;
mod network;
mod paths;
mod pleasant;
mod roads;
mod router;
mod transit;
mod walker;

use serde::{Deserialize, Serialize};

pub use charm::Charm;
pub use pleasant::{Liking, PleasantWalk};
pub use roads::{Kerb, RoadRouter};
pub use router::Router;
pub use transit::{
    BOARDING_SECONDS, Departure, Journey, LONGEST_APPROACH, LONGEST_CHANGE, Period, Rider, Stage,
    Transit,
};
pub use walker::{Access, Walker};

use crate::units::{LatLon, Metres, Seconds};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TravelError {
    #[error("{lat}, {lon} is not a position on the globe")]
    OffTheGlobe { lat: f64, lon: f64 },
    #[error("{lat}, {lon} is {km:.1} km from the nearest street of this city")]
    FarFromStreets { lat: f64, lon: f64, km: f64 },
    #[error("no step-free street comes near {lat}, {lon}")]
    OnlyByStairs { lat: f64, lon: f64 },
    #[error("no walkable street joins the two places")]
    NoRoute,
}

/// The quickest way between every two of some positions, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub size: usize,
    /// From `a` to `b` is at `a * size + b`. [`Table::UNREACHABLE`] where there is no way.
    pub seconds: Vec<Seconds>,
    /// Walked, not ridden. [`Table::UNREACHABLE`] where there is no way.
    pub metres: Vec<Metres>,
}

impl Table {
    /// Longer than any trip, yet a hundred of them add up without overflow.
    pub const UNREACHABLE: i32 = 1 << 24;

    pub fn seconds(&self, from: usize, to: usize) -> Option<Seconds> {
        Some(self.seconds[from * self.size + to]).filter(|&time| time < Table::UNREACHABLE)
    }

    pub fn metres(&self, from: usize, to: usize) -> Option<Metres> {
        Some(self.metres[from * self.size + to]).filter(|&length| length < Table::UNREACHABLE)
    }
}

/// One way from door to door. Its seconds and metres equal those in a [`Table`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Walk {
    pub seconds: i32,
    pub metres: i32,
    pub line: Vec<LatLon>,
    /// Counted where mapped, else estimated from the length of the stairs.
    pub steps: u32,
    pub lift: bool,
    pub ferry: bool,
    /// The city has no streets, so this is a straight line with an allowance for detours.
    pub estimated: bool,
}
