//! How a traveller gets about, as a request asks for it and an itinerary shows it.

use serde::{Deserialize, Serialize};

use super::{Note, Sight, is_default};
use crate::{city::Vehicle, units::Clock};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[default]
    Walk,
    Ferry,
    Transit,
    Bicycle,
    Taxi,
    Car,
}

impl Mode {
    pub(super) const ON_ROADS: [(Mode, Vehicle); 3] =
        [(Mode::Bicycle, Vehicle::Bicycle), (Mode::Taxi, Vehicle::Taxi), (Mode::Car, Vehicle::Car)];
}

/// What decides between the modes. Money is in the local currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TravelWishes {
    /// On foot in any one leg, the walks to and from vehicles included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_walk_metres: Option<u32>,
    /// What getting on a vehicle must save to be worth it. If not given, 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boarding_minutes: Option<u32>,
    /// What an hour saved is worth. If not given, 15 fares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub money_per_hour: Option<f64>,
    /// A budget for rides of every kind, apart from the one that also pays for entries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fares_per_day: Option<f64>,
    /// Of a ride on public transport, where the timetable gives none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fare: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taxi_base: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taxi_per_km: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub car_per_km: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Leg {
    /// `transit` if any part is on public transport, else `bicycle`, `taxi`, `car` or `walk`.
    pub mode: Mode,
    /// On foot.
    pub metres: i32,
    /// From door to door, with every wait.
    pub minutes: i32,
    /// Pairs of latitude and longitude, along the streets and the rides.
    pub path: Vec<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rides: Vec<Ride>,
    /// Sights on the way, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<Sight>,
    /// Stairs, lifts, ferries and estimates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
}

/// The part of a leg that is spent on one vehicle. Texts are empty where they are not known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ride {
    pub vehicle: Vehicle,
    pub line: String,
    pub headsign: String,
    /// The line's own, like `#199fda`.
    pub colour: String,
    /// The names of the stops.
    pub from: String,
    pub to: String,
    /// With `everyMinutes`: when to be at the stop, and the arrival after the wait allowed for.
    pub depart: Clock,
    pub arrive: Clock,
    /// How many stops on it is to `to`.
    pub stops: u32,
    pub metres: i32,
    /// The metres on foot before it, and those after a leg's last ride.
    pub walk_before: i32,
    pub walk_after: i32,
    /// Its first and last positions in the leg's `path`.
    pub span: [u32; 2],
    /// For a line that runs to no schedule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every_minutes: Option<u32>,
    /// An unknown fare on public transport is assumed only where a budget needs it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fare: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fare_assumed: bool,
    /// The times are from no timetable.
    #[serde(default, skip_serializing_if = "is_default")]
    pub estimated: bool,
    /// The timetable gives exact times only at other stops of the trip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interpolated: bool,
}

impl Leg {
    /// Empty where the path is not kept, as for a stop that is done, in a link.
    pub fn path_of(&self, ride: &Ride) -> &[[f64; 2]] {
        self.path.get(ride.span[0] as usize..=ride.span[1] as usize).unwrap_or_default()
    }

    pub fn fares(&self) -> f64 {
        self.rides.iter().filter_map(|ride| ride.fare).fold(0.0, |sum, fare| sum + fare)
    }
}
