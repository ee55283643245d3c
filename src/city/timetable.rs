//! Public transport: timetables from GTFS feeds, and lines that are only on the map.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Part, Point, Zone};
use crate::units::{DAY, LatLon, Seconds};

/// No time in a feed is later than this after the start of its service day.
pub const LATEST_TIME: Seconds = 7 * DAY;
/// In cents.
pub const DEAREST_FARE: u32 = 100_000_000;
/// The bends of a [`Link`] count in this many ten-millionths of a degree: about a metre.
const GRAIN: i32 = 100;

/// The feeds that were added to a city.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timetable(pub Vec<Feed>);

/// The lines of the map, with times that are guessed from their lengths.
#[derive(Clone, Debug, PartialEq)]
pub struct MappedLines(pub Feed);

/// The part of one feed that lies in the city. Days are numbered from 1 January of the year 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    /// Of its agencies.
    pub name: String,
    pub estimated: bool,
    /// Where it is not the city's own.
    pub zone: Option<Zone>,
    /// The first and the last day with service.
    pub days: [i32; 2],
    pub halts: Vec<Halt>,
    pub calendars: Vec<Calendar>,
    pub patterns: Vec<Pattern>,
    /// In the order of their ends.
    pub links: Vec<Link>,
    pub interchanges: Vec<Interchange>,
}

/// Where a vehicle stops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halt {
    pub name: String,
    /// Latitude and longitude, as in a [`Point`].
    pub position: [i32; 2],
    pub fare_zone: u32,
    pub wheelchair: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    /// Monday is the lowest bit.
    pub weekdays: u8,
    pub days: [i32; 2],
    /// Days on which it runs if the weekdays say not, and the other way round. In order.
    pub exceptions: Vec<i32>,
}

/// The runs of one line that call at the same halts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    pub line: String,
    pub headsign: String,
    pub vehicle: Vehicle,
    /// 0xRRGGBB.
    pub colour: Option<u32>,
    pub calls: Vec<Call>,
    /// For each call, the seconds from the departure before to the arrival, and then of standing.
    pub timings: Vec<Vec<[Seconds; 2]>>,
    pub runs: Vec<Run>,
    /// The fare zones of boarding and of leaving, and the cents. A pair that is missing is unknown.
    pub fares: Vec<[u32; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Call {
    pub halt: u32,
    pub boards: bool,
    pub alights: bool,
    /// The times are the feed's own, and not interpolated.
    pub exact: bool,
    /// Empty where it is the pattern's.
    pub headsign: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Run {
    pub calendar: u32,
    /// The arrival at the first call, counted from twelve hours before the service day's noon.
    pub start: Seconds,
    pub timing: u32,
    /// Without a schedule, vehicles start this far apart, for `lasting` seconds. Else both are 0.
    pub headway: Seconds,
    pub lasting: Seconds,
    pub wheelchair: Option<bool>,
}

/// The line from one halt to the next, where it is not straight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    ends: [u32; 2],
    /// Each from the point before.
    bends: Vec<[i32; 2]>,
}

/// A feed's own word on changing from one halt to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interchange {
    pub ends: [u32; 2],
    /// `None` where it cannot be done, and 0 where one vehicle waits for the other.
    pub seconds: Option<Seconds>,
}

/// City files store the number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Vehicle {
    #[default]
    Bus,
    Tram,
    Metro,
    Train,
    Ferry,
    CableCar,
    Funicular,
    Bicycle,
    Car,
    Taxi,
}

impl Vehicle {
    pub fn label(self) -> &'static str {
        match self {
            Vehicle::Bus => "Bus",
            Vehicle::Tram => "Tram",
            Vehicle::Metro => "Metro",
            Vehicle::Train => "Train",
            Vehicle::Ferry => "Ferry",
            Vehicle::CableCar => "Cable car",
            Vehicle::Funicular => "Funicular",
            Vehicle::Bicycle => "Bicycle",
            Vehicle::Car => "Car",
            Vehicle::Taxi => "Taxi",
        }
    }
}

impl Halt {
    pub fn point(&self) -> Point {
        Point { lat: self.position[0], lon: self.position[1] }
    }

    pub fn at(&self) -> LatLon {
        self.point().into()
    }
}

impl Calendar {
    pub fn runs_on(&self, day: i32) -> bool {
        let is_usual = (self.days[0]..=self.days[1]).contains(&day)
            && self.weekdays >> (day - 1).rem_euclid(7) & 1 == 1;
        is_usual != self.exceptions.binary_search(&day).is_ok()
    }
}

impl Pattern {
    /// In cents.
    pub fn fare(&self, from_zone: u32, to_zone: u32) -> Option<i32> {
        self.fares.iter().find(|fare| fare[..2] == [from_zone, to_zone]).map(|fare| fare[2] as i32)
    }

    fn is_sound(&self, feed: &Feed) -> bool {
        let is_time = |time: i64| (0..=i64::from(LATEST_TIME)).contains(&time);
        let is_timing = |timing: &Vec<[Seconds; 2]>| {
            let parts = timing.as_flattened().iter().map(|&part| i64::from(part));
            timing.len() == self.calls.len() && parts.clone().all(is_time) && is_time(parts.sum())
        };
        let is_run = |run: &Run| {
            (run.calendar as usize) < feed.calendars.len()
                && (run.timing as usize) < self.timings.len()
                && [run.start.saturating_abs(), run.headway, run.lasting]
                    .map(i64::from)
                    .into_iter()
                    .all(is_time)
        };
        self.calls.iter().all(|call| (call.halt as usize) < feed.halts.len())
            && self.timings.iter().all(is_timing)
            && self.runs.iter().all(is_run)
            && self.fares.iter().all(|fare| fare[2] <= DEAREST_FARE)
    }
}

impl Link {
    pub fn new(ends: [u32; 2], from: Point, bends: &[Point]) -> Link {
        let grains = |point: Point| [point.lat / GRAIN, point.lon / GRAIN];
        let steps = bends.iter().scan(grains(from), |last, &bend| {
            let [before, here] = [std::mem::replace(last, grains(bend)), grains(bend)];
            Some([here[0] - before[0], here[1] - before[1]])
        });
        Link { ends, bends: steps.collect() }
    }
}

impl Feed {
    pub fn covers(&self, date: NaiveDate) -> bool {
        (self.days[0]..=self.days[1]).contains(&date.num_days_from_ce())
    }

    /// The first and the last date with service.
    pub fn dates(&self) -> [NaiveDate; 2] {
        self.days.map(|day| NaiveDate::from_num_days_from_ce_opt(day).unwrap_or_default())
    }

    /// The line of a vehicle from one halt to the next, less its first point.
    pub fn line(&self, ends: [u32; 2]) -> impl Iterator<Item = LatLon> {
        let [from, to] = ends.map(|halt| &self.halts[halt as usize]);
        let link = self.links.binary_search_by_key(&ends, |link| link.ends).ok();
        let steps = link.into_iter().flat_map(|link| &self.links[link].bends);
        let bends = steps.scan(from.position.map(|units| units / GRAIN), |at, step| {
            *at = [at[0].checked_add(step[0])?, at[1].checked_add(step[1])?];
            Some(Point { lat: at[0].checked_mul(GRAIN)?, lon: at[1].checked_mul(GRAIN)? }.into())
        });
        bends.chain([to.at()])
    }

    pub fn is_sound(&self) -> bool {
        let is_interchange = |change: &Interchange| {
            change.ends.iter().all(|&halt| (halt as usize) < self.halts.len())
                && change.seconds.is_none_or(|seconds| (0..=DAY).contains(&seconds))
        };
        let is_zone = |zone: &Zone| {
            let mut offsets = zone.changes.iter().map(|change| change.1).chain([zone.offset]);
            offsets.all(|offset| (-DAY..DAY).contains(&offset))
        };
        self.halts.iter().all(|halt| halt.at().is_on_earth())
            && self.patterns.iter().all(|pattern| pattern.is_sound(self))
            && self.interchanges.iter().all(is_interchange)
            && self.zone.iter().all(is_zone)
    }
}

fn read_feeds(bytes: &[u8]) -> Option<Vec<Feed>> {
    postcard::from_bytes(bytes).ok().filter(|feeds: &Vec<Feed>| feeds.iter().all(Feed::is_sound))
}

fn write_feeds(feeds: &[Feed]) -> Vec<u8> {
    super::file::binary(&feeds)
}

impl Part for Timetable {
    const TAG: [u8; 4] = *b"ttb1";
    const NAME: &'static str = "timetable";

    fn read(bytes: &[u8]) -> Option<Timetable> {
        read_feeds(bytes).map(Timetable)
    }

    fn write(&self) -> Vec<u8> {
        write_feeds(&self.0)
    }
}

impl Part for MappedLines {
    const TAG: [u8; 4] = *b"lin1";
    const NAME: &'static str = "lines";

    fn read(bytes: &[u8]) -> Option<MappedLines> {
        read_feeds(bytes)?.pop().map(MappedLines)
    }

    fn write(&self) -> Vec<u8> {
        write_feeds(std::slice::from_ref(&self.0))
    }
}
