//! A planned trip, in the city's local time, with everything that is shown of it.
//!
//! Saved trips hold these as JSON, so a field added later must have a default.

use serde::{Deserialize, Serialize};

use super::{Edit, Leg, Waypoint, is_default};
use crate::{
    city::{Category, Kind},
    units::{Clock, LatLon, LocalDate},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Itinerary {
    pub days: Vec<DayPlan>,
    /// The must-sees, pins and bookings that could not be had.
    pub left_out: Vec<LeftOut>,
    /// The fewest of those to give up, so that every other wish is met.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Remedy>,
    /// The best sights that are not in the trip. [`super::Planner::why_not`] says why.
    pub passed_over: Vec<Sight>,
    /// How each member of a party fares.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<super::Satisfaction>,
    /// About the trip as a whole.
    pub notes: Vec<Note>,
    /// Entries, in the local currency.
    pub money: f64,
    pub metres: i32,
    /// The value of the objective. Comparable only between plans for one request.
    pub score: i64,
    /// The IANA name of the city's time zone.
    pub time_zone: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map_date: Option<LocalDate>,
    /// Whose data this is made from.
    pub credit: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DayPlan {
    pub date: LocalDate,
    pub start: Waypoint,
    /// None for an open end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Waypoint>,
    /// Later than the day's `from` if the first stop would otherwise mean a wait.
    pub depart: Clock,
    pub finish: Clock,
    pub stops: Vec<Stop>,
    /// The way to the day's end: of no length for an open end.
    #[serde(rename = "return")]
    pub way_back: Leg,
    pub metres: i32,
    pub money: f64,
    /// Of finishing on time, from 0 to 1, if the request has `uncertainty`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stop {
    /// The place's id. A rest has that of the place where it is taken.
    pub id: String,
    /// Unique in the trip: edits name a stop by it. The id, unless a place comes up twice.
    pub key: String,
    pub name: String,
    pub lat: f64,
    pub lon: f64,
    pub category: Category,
    pub kind: Kind,
    pub visit: Visit,
    pub arrive: Clock,
    pub begin: Clock,
    pub leave: Clock,
    /// `begin` in Unix seconds, which a clock change cannot make ambiguous.
    pub begin_unix: i64,
    /// From `arrive` to `begin`, any queue included.
    pub wait_minutes: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue_minutes: i32,
    /// Of making its booking, from 0 to 1, if the request has `uncertainty`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    pub minutes: i32,
    /// The place's own rule.
    pub opening_hours: Option<String>,
    /// The way to this stop.
    pub leg: Leg,
    /// Why it was chosen.
    pub why: String,
    pub notes: Vec<Note>,
    /// Known or estimated; a note says which.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// An index into the request's meals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meal: Option<u8>,
    /// An index into the request's rests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<u8>,
    /// An index into the steps of the request's sequence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_see: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub booked: bool,
    /// Pinned to this day.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Done stops come first in their day, and no edit changes them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub done: bool,
}

impl Stop {
    pub fn at(&self) -> LatLon {
        LatLon { lat: self.lat, lon: self.lon }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Visit {
    Inside,
    Outside,
}

/// A place that is mentioned but is no stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sight {
    pub id: String,
    pub name: String,
    /// The leg was routed to pass it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum NoteKind {
    /// The plan as it stands cannot be followed: a locked door, a late finish, a limit passed.
    Broken,
    /// A meal, a rest, a least count or a step of the sequence found no room.
    Unmet,
    HoursNotConfirmed,
    OldHours,
    Outside,
    Access,
    Price,
    Info,
}

impl Note {
    pub fn new(kind: NoteKind, text: impl Into<String>) -> Note {
        Note { kind, text: text.into() }
    }
}

/// Why a place is not in the trip, and what would bring it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    pub id: String,
    pub name: String,
    /// Whole sentences, ending with the remedies in words.
    pub reason: String,
    /// The reason without the remedies.
    #[serde(default)]
    pub cause: String,
    pub remedies: Vec<Remedy>,
}

/// A change that has been tried, and does what its text says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remedy {
    /// An instruction, fit for a button: "Finish 25 minutes later".
    pub text: String,
    pub edit: Edit,
}

impl Itinerary {
    pub fn stops(&self) -> impl Iterator<Item = &Stop> + Clone {
        self.days.iter().flat_map(|day| &day.stops)
    }

    /// The day and the position of the stop with this key.
    pub fn find(&self, key: &str) -> Option<(usize, usize)> {
        let within = |day: &DayPlan| day.stops.iter().position(|stop| stop.key == key);
        self.days.iter().enumerate().find_map(|(index, day)| Some((index, within(day)?)))
    }

    /// Every note of the trip, its days, its stops and its legs.
    pub fn all_notes(&self) -> impl Iterator<Item = &Note> {
        let days = self.days.iter().flat_map(|day| day.notes.iter().chain(&day.way_back.notes));
        let stops = self.stops().flat_map(|stop| stop.notes.iter().chain(&stop.leg.notes));
        self.notes.iter().chain(days).chain(stops)
    }

    pub fn is_broken(&self) -> bool {
        self.all_notes().any(|note| note.kind == NoteKind::Broken)
    }
}
