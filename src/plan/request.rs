//! What a traveller asks for. Only each day's `date`, `from` and `until` are needed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Mode, PleasantWays, Shower, Uncertainty, is_default,
    wishes::{Booking, Budgets, CategoryLimit, DayPart, OwnPlace, Pause, Pin, Sequence},
};
use crate::{
    city::Meta,
    taste::{Interests, Pace},
    travel::Access,
    units::{Clock, DAY, HOUR, LatLon, LocalDate},
};

const DAWN: Clock = Clock(6 * HOUR);

/// Where it is silent on interests, pace or access, the profile speaks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Request {
    pub days: Vec<Day>,
    #[serde(default, skip_serializing_if = "Interests::is_empty")]
    pub interests: Interests,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prefer_indoors: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rain: Vec<Shower>,
    /// Outdoor sights are seen between sunrise and sunset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub daylight: bool,
    /// From 0 to 1: how far to trade fame for fewer people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet: f64,
    /// Plans as if there were none, as with a ticket that skips them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignore_queues: bool,
    /// With it, the plan gives its chances of keeping to time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncertainty: Option<Uncertainty>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ways: Option<PleasantWays>,
    /// The ids of places to go inside, on any day.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_see: Vec<String>,
    /// The ids of places to leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<Pin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bookings: Vec<Booking>,
    /// Own lengths of visits, by place id. Pace does not scale them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub minutes: BTreeMap<String, u16>,
    /// By place id, a factor from 0 to 1,000 on its score. Above 1 even a minor place may be chosen.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub appeal: BTreeMap<String, f32>,
    /// Interests that hold for visits that begin in one part of each day.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub periods: Vec<DayPart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<OwnPlace>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meals: Vec<Pause>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rests: Vec<Pause>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<CategoryLimit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequence: Option<Sequence>,
    /// Sights passed on the way count in the score, so that walks bend to take them in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coverage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub budget: Budgets,
    /// Walking, where none is given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<Mode>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub travel: super::TravelWishes,
    /// Those who travel together. Their interests speak instead of the profile's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<super::Party>,
    /// The name of one of the survey's systems, which then shapes these wishes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Day {
    pub date: LocalDate,
    pub from: Clock,
    pub until: Clock,
    /// If not given: where the day before ends, or the centre of the city on the first day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Waypoint>,
    /// If not given: back at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Waypoint>,
    /// The day ends at its last stop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_end: bool,
}

/// Where a day starts or ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    pub lat: f64,
    pub lon: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A moment on a city's own calendar and clocks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Moment {
    pub date: LocalDate,
    pub clock: Clock,
}

impl Moment {
    /// What the city's clocks show at a Unix time, whatever the device's own zone.
    pub fn in_city(city: &Meta, unix_seconds: i64) -> Moment {
        use chrono::Timelike;
        let utc = chrono::DateTime::from_timestamp(unix_seconds, 0).unwrap_or_default();
        let local = city.zone.local(utc.naive_utc());
        let clock = Clock(local.num_seconds_from_midnight() as i32 / 60 * 60);
        Moment { date: LocalDate(local.date()), clock }
    }
}

impl Request {
    /// Tomorrow in the city, 09:00 to 18:00, from its centre and back.
    pub fn default_for(city: &Meta, unix_seconds: i64) -> Request {
        let tomorrow = Moment::in_city(city, unix_seconds).date.plus_days(1);
        Request { days: vec![Day::usual(tomorrow)], ..Request::default() }
    }

    pub fn day_on(&self, date: LocalDate) -> Option<usize> {
        self.days.iter().position(|day| day.date == date)
    }
}

impl Day {
    pub fn usual(date: LocalDate) -> Day {
        let (from, until) = (Clock(9 * HOUR), Clock(18 * HOUR));
        Day { date, from, until, start: None, end: None, open_end: false }
    }

    /// `until`, counted from this date's midnight: from 20:00, 02:00 is the next morning.
    pub fn last_minute(&self) -> Clock {
        let is_small_hours = self.until < self.from && self.until <= DAWN && self.from > DAWN;
        Clock(self.until.0 + if is_small_hours { DAY } else { 0 })
    }
}

impl Waypoint {
    pub fn named(name: &str, at: LatLon) -> Waypoint {
        Waypoint { lat: at.lat, lon: at.lon, name: Some(name.to_owned()) }
    }

    pub fn at(&self) -> LatLon {
        LatLon { lat: self.lat, lon: self.lon }
    }
}
