//! Traffic by hour and weekday, from a table of speeds or from the tracks of vehicles.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Timelike};

use crate::{
    city::{City, HOURS_A_WEEK, Roads, Traffic},
    import::{
        sheet::{
            Column::{self, Optional},
            Row, Sheet, SheetError,
        },
        visits::{VisitsError, read_tracks},
        weeks::weekdays,
    },
    mining::{Track, When},
    units::{HOUR, LatLon, Seconds},
};

/// Fixes further apart than this say little of the way between them.
const LONGEST_GAP_SECONDS: i64 = 180;
/// A vehicle that keeps within this many metres for so long is parked, not in a jam.
const PARKED: (f64, i64) = (50.0, 240);
/// A row counts if its area may reach into the city.
const AREA_METRES: f64 = 1000.0;
const FASTEST_KMH: f64 = 150.0;
/// An hour's speed needs this many seconds of driving.
const LEAST_SECONDS: f64 = 300.0;
/// An area's own speed needs this many tracks, so that no single journey can be read from it.
const LEAST_TRACKS: usize = 3;

const HOUR_OF_DAY: usize = 0;
const TIME: usize = 1;
const UNTIL: usize = 2;
const WEEKDAY: usize = 3;
const KMH: usize = 4;
const MPH: usize = 5;
const PERCENT: usize = 6;
const LAT: usize = 7;
const LON: usize = 8;
const COLUMNS: &[Column] = &[
    Optional(&["hour", "hour of day"]),
    Optional(&["from", "time", "start"]),
    Optional(&["until", "to", "end"]),
    Optional(&["weekday", "day of week", "day", "days"]),
    Optional(&["speed", "kmh", "kph", "speed kmh", "speed kph"]),
    Optional(&["mph", "speed mph"]),
    Optional(&["percent", "speed percent"]),
    Optional(&["lat", "latitude"]),
    Optional(&["lon", "longitude", "lng", "long"]),
];

#[derive(Debug, thiserror::Error)]
pub enum TrafficError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Tracks(#[from] VisitsError),
    #[error("a table of speeds cannot be added together with other files")]
    Mixed,
    #[error("the tracks have under five minutes of timed driving in this city in any hour")]
    TooLittle,
    #[error("no row of the table lies in this city")]
    Elsewhere,
}

/// From one table of speeds, or any number of files of tracks. Replaces the city's traffic, and
/// gives remarks for the user. An error comes with the index of the file at fault, if one is.
pub fn add_traffic(
    city: &mut City,
    files: &[&[u8]],
) -> Result<Vec<String>, (Option<usize>, TrafficError)> {
    let (mut flows, mut table) = (Flows::default(), None);
    for (index, bytes) in files.iter().enumerate() {
        let read = match Sheet::open(bytes, COLUMNS).ok().filter(is_profile) {
            Some(_) if files.len() > 1 => Err(TrafficError::Mixed),
            Some(sheet) => profile(city, &sheet).map(|traffic| table = Some(traffic)),
            None => read_tracks(bytes)
                .map(|all| all.iter().for_each(|track| flows.follow(city, track)))
                .map_err(Into::into),
        };
        read.map_err(|cause| (Some(index), cause))?;
    }
    let traffic = table.or_else(|| flows.learned()).ok_or((None, TrafficError::TooLittle))?;
    let hours = traffic.everywhere.iter().filter(|&&speed| speed > 0).count();
    let mut remarks = vec![format!(
        "Traffic is known for {hours} of the week's {HOURS_A_WEEK} hours. Areas with speeds of their own: {}.",
        traffic.areas.len()
    )];
    if !city.parts.has::<Roads>() {
        remarks.push(
            "This city has no roads for it to apply to: pack it again from its map.".to_owned(),
        );
    }
    city.parts.set(&traffic);
    Ok(remarks)
}

/// As CSV that [`add_traffic`] reads back.
pub fn speed_table(traffic: &Traffic) -> String {
    let mut table =
        format!("day,hour,{},lat,lon\n", if traffic.relative { "percent" } else { "speed" });
    let areas = traffic.areas.iter().map(|(area, week)| {
        let LatLon { lat, lon } = Traffic::middle_of(*area).into();
        (format!("{lat},{lon}"), week)
    });
    for (position, week) in [(",".to_owned(), &traffic.everywhere)].into_iter().chain(areas) {
        for (hour, speed) in week.iter().enumerate().filter(|&(_, &speed)| speed > 0) {
            let day = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"][hour / 24];
            table += &format!("{day},{},{speed},{position}\n", hour % 24);
        }
    }
    table
}

/// Tracks have positions and times, and often speeds too.
fn is_profile(sheet: &Sheet) -> bool {
    let has_speed = [KMH, MPH, PERCENT].iter().any(|&column| sheet.has(column));
    if sheet.has(LAT) {
        has_speed && sheet.has(HOUR_OF_DAY) && !sheet.has(TIME)
    } else {
        has_speed || sheet.has(HOUR_OF_DAY)
    }
}

fn profile(city: &City, sheet: &Sheet) -> Result<Traffic, TrafficError> {
    let first = |columns: &[usize], name| {
        columns.iter().copied().find(|&c| sheet.has(c)).ok_or(SheetError::Missing(name))
    };
    let (when, value) =
        (first(&[HOUR_OF_DAY, TIME], "hour")?, first(&[KMH, MPH, PERCENT], "speed")?);
    let mut flows = Flows::default();
    sheet.each(|row| {
        let Some(speed) = row.maybe(value, Row::number)? else { return Ok(()) };
        let speed = if value == MPH { speed * 1.609 } else { speed };
        if !(1.0..=200.0).contains(&speed) {
            return Err(row.refuse(value, "from 1 to 200"));
        }
        let days = |row: &Row, column| {
            weekdays(row.text(column))
                .ok_or_else(|| row.refuse(column, "a day such as Monday or Sa-Su"))
        };
        let (days, from) =
            (row.maybe(WEEKDAY, days)?.unwrap_or(0x7f), (clock(row, when)? / HOUR) as usize);
        let until = row
            .maybe(UNTIL, clock)?
            .map_or(from + 1, |until| (until as usize).div_ceil(HOUR as usize));
        let at = row.maybe(LAT, |row, _| row.position(LAT, LON))?;
        if at.is_none_or(|at| city.meta.bounds.metres_to(at) <= AREA_METRES) {
            for day in (0..7).filter(|day| days >> day & 1 == 1) {
                for hour in from..if until > from { until } else { until + 24 } {
                    flows.add(
                        at.map(|at| Traffic::area(at.into())),
                        (24 * day + hour) % HOURS_A_WEEK,
                        speed,
                        1.0,
                    );
                }
            }
        }
        Ok(())
    })?;
    let traffic = flows.speeds(|week, hour| week[hour].speed(0.5, 0));
    traffic
        .map(|traffic| Traffic { relative: value == PERCENT, ..traffic })
        .ok_or(TrafficError::Elsewhere)
}

/// A spreadsheet may write the hour 8 as 8.0.
fn clock(row: &Row, column: usize) -> Result<Seconds, String> {
    let bare = row.text(column).strip_suffix(".0").and_then(crate::import::sheet::clock);
    bare.map_or_else(|| row.clock(column), Ok)
}

#[derive(Clone, Copy, Default)]
struct Flow {
    /// Speeds times their weights.
    sum: f64,
    weight: f64,
    tracks: usize,
    last_track: usize,
}

impl Flow {
    fn speed(self, least_weight: f64, least_tracks: usize) -> Option<f64> {
        (self.weight >= least_weight && self.tracks >= least_tracks).then(|| self.sum / self.weight)
    }
}

/// For each hour of the week, by area. `None` is the whole city.
#[derive(Default)]
struct Flows {
    weeks: BTreeMap<Option<[i16; 2]>, Vec<Flow>>,
    track: usize,
}

impl Flows {
    fn add(&mut self, area: Option<[i16; 2]>, hour: usize, speed: f64, weight: f64) {
        let flow =
            &mut self.weeks.entry(area).or_insert_with(|| vec![Flow::default(); HOURS_A_WEEK])
                [hour];
        flow.tracks +=
            usize::from(std::mem::replace(&mut flow.last_track, self.track) != self.track);
        (flow.sum, flow.weight) = (flow.sum + speed * weight, flow.weight + weight);
    }

    /// Weighed by time, the mean speed is the distance over the time taken.
    fn follow(&mut self, city: &City, track: &Track) {
        self.track += 1;
        let stays = track.stays(PARKED.0, PARKED.1, i64::MAX);
        let mut stays = stays
            .iter()
            .map(|stay| stay.arrive.seconds()..stay.arrive.seconds() + stay.seconds)
            .peekable();
        let timed: Vec<(LatLon, When)> =
            track.fixes.iter().filter_map(|fix| Some((fix.at, fix.time?))).collect();
        for pair in timed.windows(2) {
            let [(from, left), (to, reached)] = [pair[0], pair[1]];
            while stays.next_if(|stay| stay.end <= left.seconds()).is_some() {}
            let seconds = reached.seconds() - left.seconds();
            let kmh = from.metres_to(to) * 3.6 / seconds as f64;
            let is_driving = (1..=LONGEST_GAP_SECONDS).contains(&seconds)
                && kmh <= FASTEST_KMH
                && stays.peek().is_none_or(|stay| !stay.contains(&left.seconds()));
            if let Some(hour) =
                hour_of_week(city, left).filter(|_| is_driving && city.meta.bounds.contains(from))
            {
                self.add(None, hour, kmh, seconds as f64);
                self.add(Some(Traffic::area(from.into())), hour, kmh, seconds as f64);
            }
        }
    }

    /// An hour with too little driving takes the same hour of the other weekdays, or of the
    /// other day of the weekend.
    fn learned(&self) -> Option<Traffic> {
        let speed = |week: &[Flow], hour: usize, least_tracks| {
            let days = if hour < 5 * 24 { 0..5 } else { 5..7 };
            let alike = days.map(|day| week[24 * day + hour % 24]).reduce(|a, b| Flow {
                sum: a.sum + b.sum,
                weight: a.weight + b.weight,
                tracks: a.tracks.max(b.tracks),
                ..a
            });
            week[hour]
                .speed(LEAST_SECONDS, least_tracks)
                .or(alike?.speed(LEAST_SECONDS, least_tracks))
        };
        let everywhere = self.speeds(|week, hour| speed(week, hour, 0))?.everywhere;
        let areas =
            self.speeds(|week, hour| speed(week, hour, LEAST_TRACKS)).map(|known| known.areas);
        Some(Traffic { relative: false, everywhere, areas: areas.unwrap_or_default() })
    }

    /// `None` if no speed at all is known.
    fn speeds(&self, speed: impl Fn(&[Flow], usize) -> Option<f64>) -> Option<Traffic> {
        let mut traffic =
            Traffic { relative: false, everywhere: [0; HOURS_A_WEEK], areas: Vec::new() };
        let unknown = traffic.clone();
        for (area, flows) in &self.weeks {
            let week = std::array::from_fn(|hour| {
                speed(flows, hour).map_or(0, |kmh| kmh.round().max(1.0) as u8)
            });
            match area {
                None => traffic.everywhere = week,
                Some(area) => {
                    traffic.areas.extend((week != unknown.everywhere).then_some((*area, week)))
                }
            }
        }
        (traffic != unknown).then_some(traffic)
    }
}

fn hour_of_week(city: &City, when: When) -> Option<usize> {
    let time = DateTime::from_timestamp(when.seconds(), 0)?.naive_utc();
    let local = if let When::Utc(_) = when { city.meta.zone.local(time) } else { time };
    Some((local.weekday().num_days_from_monday() * 24 + local.hour()) as usize)
}
