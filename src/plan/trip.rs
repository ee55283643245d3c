//! A trip as it is saved, and the changes that a traveller can make to it.

use std::collections::BTreeMap;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, Error},
};

use super::{Booking, Budgets, CategoryLimit, Itinerary, OwnPlace, Request, Waypoint, is_default};
use crate::{
    taste::Profile,
    units::{Clock, LocalDate},
};

/// The wishes and the plan made from them. It can be shown and exported without its city.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Trip {
    /// Chosen by whoever stores the trip. Edits keep it, as they do `name` and `city`.
    pub id: String,
    pub name: String,
    /// What the city is known by: its name, until whoever stores the trip sets an id.
    pub city: String,
    pub request: Request,
    pub profile: Profile,
    pub itinerary: Itinerary,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// How many of the trips turned down with [`Edit::Another`] held each place.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub shown: BTreeMap<String, u8>,
    /// What the request's method made of it. Only the planner reads this.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub shaped: String,
    /// By member of the party.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub yardsticks: Vec<super::Yardstick>,
}

/// Where and when the rest of a trip begins. Days before it are over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    pub date: LocalDate,
    pub now: Clock,
    pub at: Waypoint,
}

/// One change to a trip. `stop` is a stop's key, `place` a place's id; days and positions count
/// from 0. Only `wishes` and `another` plan afresh: the others leave standing what they can.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Edit {
    /// Plans afresh for other wishes. Done stops stay.
    Wishes {
        #[serde(deserialize_with = "through_text")]
        request: Box<Request>,
        #[serde(deserialize_with = "through_text")]
        profile: Box<Profile>,
    },
    /// A really different trip for the same wishes.
    Another,
    /// Takes other wishes, such as a meal or a limit, and changes only what they force.
    Adjust {
        #[serde(deserialize_with = "through_text")]
        request: Box<Request>,
    },
    /// Makes a place a must-see, or with `day` pins it, and makes room for it. With `position` as
    /// well it goes exactly there, whatever that breaks.
    Add {
        place: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        day: Option<usize>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        position: Option<usize>,
        #[serde(default, skip_serializing_if = "is_default")]
        outside: bool,
    },
    /// Defines or corrects a place. Follow it with `add` to go there.
    Define {
        place: OwnPlace,
    },
    /// Takes a stop out, with the wishes that asked for it. Later plans leave the place out.
    Remove {
        stop: String,
    },
    /// Puts a place where a stop was. If it is a stop already, the two change places.
    Swap {
        stop: String,
        place: String,
    },
    /// A hand-made order. Without `position`, the best one of that day.
    Move {
        stop: String,
        day: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        position: Option<usize>,
    },
    /// Pins a stop to its day, or frees it.
    Lock {
        stop: String,
        locked: bool,
    },
    /// Ends the must-see, pin and bookings of a place. If it is a stop, it stays one.
    Release {
        place: String,
    },
    /// Rules a place out, or in again.
    Never {
        place: String,
        never: bool,
    },
    /// Replaces any booking of that place on that date.
    Book {
        booking: Booking,
    },
    /// An own length for a visit, or without `minutes` the usual one again.
    Minutes {
        place: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        minutes: Option<u16>,
    },
    Hours {
        day: usize,
        from: Clock,
        until: Clock,
    },
    Budget {
        budget: Budgets,
    },
    Limits {
        limits: Vec<CategoryLimit>,
    },
    /// Moves the trip, and lengthens or shortens it. Pins move along; bookings keep their dates.
    Dates {
        first: LocalDate,
        days: usize,
    },
    /// Empties a day, to build it step by step from suggestions.
    Clear {
        day: usize,
    },
    /// Mends what is broken and fills spare time.
    Fill,
    /// Times the stops again as they stand, on today's map.
    Retime,
    /// The traveller is leaving this stop: at `now`, or as planned.
    Done {
        stop: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        now: Option<Clock>,
    },
    /// Removes a stop and plans the rest from the last known place and time.
    Skip {
        stop: String,
    },
    /// Shifts the rest of a day and shows what that breaks.
    Late {
        day: usize,
        minutes: u16,
    },
    /// Plans the rest from here and now. Without `at`, from the last stop done.
    #[serde(rename_all = "camelCase")]
    Replan {
        day: usize,
        now: Clock,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Waypoint>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        prefer_indoors: Option<bool>,
    },
    /// Shortens what is left of a day from `now`, keeping its bookings, and plans that.
    Tired {
        day: usize,
        now: Clock,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Waypoint>,
    },
    /// Several as one, in order.
    All {
        edits: Vec<Edit>,
    },
}

/// The fields of a tagged enum get readers of their own. Reusing those of JSON text keeps a
/// second copy of every type in a request out of the page's first module.
fn through_text<'de, D: Deserializer<'de>, T: DeserializeOwned>(field: D) -> Result<T, D::Error> {
    let text = serde_json::Value::deserialize(field)?.to_string();
    serde_json::from_str(&text).map_err(D::Error::custom)
}
