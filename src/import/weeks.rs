//! Tables of waits and of counts, by place and hour, become a city's queues and crowds.

use std::collections::BTreeMap;

use chrono::{Datelike, Timelike, Weekday};

use super::{
    list::place_finder,
    sheet::{
        Column::{self, Optional},
        Row, Sheet, SheetError,
    },
};
use crate::{
    city::{City, CityFileError, Crowds, HOURS_A_WEEK, Queues, fold},
    units::{HOUR, LatLon},
};

/// A place takes the counts of the nearest sensor within this.
const SENSOR_METRES: f64 = 200.0;
const MOST_SOURCES: usize = 20_000;
const MOST_NAMED: usize = 5;

const ID: usize = 0;
const NAME: usize = 1;
const HOUR_OF_DAY: usize = 2;
const DATE: usize = 3;
const WEEKDAY: usize = 4;
const LAT: usize = 5;
const LON: usize = 6;
const MINUTES: usize = 7;
const SECONDS: usize = 8;
const COUNT: usize = 9;
const COLUMNS: &[Column] = &[
    Optional(&["id", "place id", "poi id", "sensor id", "location id"]),
    Optional(&["place", "name", "attraction name", "attraction", "ride", "sensor", "sensor name"]),
    Optional(&["hour", "wait hour", "hour of day", "hourday", "time"]),
    Optional(&["date", "park date", "sensing date", "date time", "timestamp"]),
    Optional(&["weekday", "day of week", "day"]),
    Optional(&["lat", "latitude"]),
    Optional(&["lon", "longitude", "lng", "long"]),
    Optional(&["minutes", "wait", "wait minutes", "queue", "wait time", "wait minutes posted avg"]),
    Optional(&["seconds", "wait seconds", "avg queue time"]),
    Optional(&[
        "count",
        "pedestrian count",
        "hourly counts",
        "total of directions",
        "people",
        "visitors",
    ]),
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WeeksError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("no row names a place of this city{0}")]
    NoPlace(&'static str),
    #[error(transparent)]
    City(#[from] CityFileError),
}

/// All that tables say of one place or sensor.
#[derive(Default)]
struct Source {
    name: String,
    at: Option<LatLon>,
    /// By hour of the week, the sum and the number of readings.
    hours: Vec<(f64, u32)>,
}

/// Gathers tables, for counts and the positions of their sensors may come apart.
#[derive(Default)]
pub struct Readings {
    /// By id, or by name where a table has no ids.
    sources: BTreeMap<String, Source>,
    /// Waits that are negative or too long to be true.
    absurd: usize,
}

impl Readings {
    pub fn read_waits(&mut self, bytes: &[u8]) -> Result<(), SheetError> {
        let sheet =
            open(bytes, &[(&[MINUTES, SECONDS], "minutes"), (&[HOUR_OF_DAY, DATE], "hour")])?;
        sheet.each(|row| {
            let seconds = || Ok::<_, String>(row.maybe(SECONDS, Row::number)?.map(|s| s / 60.0));
            let minutes = row.maybe(MINUTES, Row::number)?.map_or_else(seconds, |m| Ok(Some(m)))?;
            let sane = minutes.filter(|m| (0.0..=f64::from(Queues::LONGEST_MINUTES)).contains(m));
            self.absurd += usize::from(sane != minutes);
            self.note(row, sane)
        })
    }

    /// A table of counts, of the sensors' positions, or of both.
    pub fn read_counts(&mut self, bytes: &[u8]) -> Result<(), SheetError> {
        let sheet = open(bytes, &[(&[COUNT, LAT], "count")])?;
        if sheet.has(COUNT) && !sheet.has(HOUR_OF_DAY) && !sheet.has(DATE) {
            return Err(SheetError::Missing("hour"));
        }
        sheet.each(|row| {
            let count = |row: &Row, column| {
                let mean = |_| {
                    row.number(column)
                        .ok()
                        .filter(|&n| n >= 0.0)
                        .ok_or_else(|| row.refuse(column, "a count"))
                };
                row.count(column).map(f64::from).or_else(mean)
            };
            self.note(row, row.maybe(COUNT, count)?)
        })
    }

    fn note(&mut self, row: &Row, value: Option<f64>) -> Result<(), String> {
        let key =
            [ID, NAME].map(|column| row.text(column)).into_iter().find(|text| !text.is_empty());
        let key = key.ok_or_else(|| row.refuse(NAME, "a place"))?;
        if !self.sources.contains_key(key) {
            if self.sources.len() == MOST_SOURCES {
                return Err(format!("the table has more than {MOST_SOURCES} places"));
            }
            let (name, hours) = (row.text(NAME).to_owned(), vec![(0.0, 0); HOURS_A_WEEK]);
            self.sources.insert(key.to_owned(), Source { name, at: None, hours });
        }
        let Some(source) = self.sources.get_mut(key) else { return Ok(()) };
        source.at = row.maybe(LAT, |row, _| row.position(LAT, LON))?.or(source.at);
        let Some(value) = value else { return Ok(()) };
        let (days, hour) = when(row)?;
        for day in (0..7).filter(|day| days >> day & 1 == 1) {
            let (sum, readings) = &mut source.hours[(24 * day + hour) % HOURS_A_WEEK];
            (*sum, *readings) = (*sum + value, readings.saturating_add(1));
        }
        Ok(())
    }

    /// Places that the tables do not name keep the queues they had.
    pub fn into_queues(self, city: &mut City) -> Result<Vec<String>, WeeksError> {
        let mut queues: Queues = city.parts.get()?.unwrap_or_default();
        let (weeks, unknown) = self.by_place(city, false);
        if weeks.is_empty() {
            return Err(WeeksError::NoPlace(""));
        }
        for (&place, week) in &weeks {
            queues.0.set(&city.places[place].id, week.map(|minutes| minutes.round() as u16));
        }
        city.parts.set(&queues);
        let absurd = (self.absurd > 0).then(|| {
            format!(
                "Waits left out as negative or over {} hours: {}.",
                Queues::LONGEST_MINUTES / 60,
                self.absurd
            )
        });
        let told = format!("Places with queues: {}.", weeks.len());
        Ok([Some(told), unmatched(unknown), absurd].into_iter().flatten().collect())
    }

    /// Counts mean something only beside each other, so these replace all that the city had.
    pub fn into_crowds(self, city: &mut City) -> Result<Vec<String>, WeeksError> {
        let (weeks, unknown) = self.by_place(city, true);
        if weeks.is_empty() {
            return Err(WeeksError::NoPlace(
                ", or a sensor near one: give the sensors' lat and lon too",
            ));
        }
        let busiest = weeks.values().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        let mut crowds = Crowds::default();
        for (&place, week) in &weeks {
            let share = |count: f64| (count / busiest * f64::from(Crowds::BUSIEST)).round() as u16;
            crowds.0.set(&city.places[place].id, week.map(share));
        }
        city.parts.set(&crowds);
        let told = format!("Places with crowds: {}.", weeks.len());
        Ok([Some(told), unmatched(unknown)].into_iter().flatten().collect())
    }

    /// Also gives the names of the sources that serve no place. The id of a sensor with a position
    /// is its own, and says nothing of a place that has the same.
    fn by_place(
        &self,
        city: &City,
        by_position: bool,
    ) -> (BTreeMap<usize, [f64; HOURS_A_WEEK]>, Vec<&str>) {
        let (find, mut chosen) =
            (place_finder(city), BTreeMap::<usize, (f64, Vec<&Source>)>::new());
        let mut unknown = Vec::new();
        let measured =
            self.sources.iter().filter(|(_, source)| source.hours.iter().any(|hour| hour.1 > 0));
        for (key, source) in measured {
            let served: Vec<(usize, f64)> = match source.at.filter(|_| by_position) {
                Some(at) => {
                    let metres = city.places.iter().map(|place| place.at.metres_to(at));
                    metres.enumerate().filter(|&(_, metres)| metres <= SENSOR_METRES).collect()
                }
                None => find(key, &source.name).map(|place| (place, 0.0)).into_iter().collect(),
            };
            if served.is_empty() {
                unknown.push(if source.name.is_empty() { key.as_str() } else { &source.name });
            }
            for (place, metres) in served {
                let (nearest, sources) = chosen.entry(place).or_insert((metres, Vec::new()));
                if metres < *nearest {
                    (*nearest, *sources) = (metres, Vec::new());
                }
                sources.extend((metres == *nearest).then_some(source));
            }
        }
        (chosen.into_iter().map(|(place, (_, sources))| (place, week(&sources))).collect(), unknown)
    }
}

/// Of several sources, as one place may be spelled in several ways. An hour with no reading is like
/// the same hour of the other days, or else like the nearest hour that has any.
fn week(sources: &[&Source]) -> [f64; HOURS_A_WEEK] {
    let mean = |first: usize, step: usize| {
        let hours = sources.iter().flat_map(|source| source.hours.iter().skip(first).step_by(step));
        let (sum, readings) =
            hours.fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + f64::from(one.1)));
        (readings > 0.0).then(|| sum / readings)
    };
    std::array::from_fn(|hour| {
        let mut nearest = (0..=12).flat_map(|away| [hour + 24 - away, hour + away]);
        mean(hour, HOURS_A_WEEK)
            .or_else(|| nearest.find_map(|hour| mean(hour % 24, 24)))
            .unwrap_or(0.0)
    })
}

/// Each need is some columns of which one must be there, and what to call them.
fn open<'a>(bytes: &'a [u8], needs: &[(&[usize], &'static str)]) -> Result<Sheet<'a>, SheetError> {
    let sheet = Sheet::open(bytes, COLUMNS)?;
    let mut needs = [(&[ID, NAME][..], "place")].into_iter().chain(needs.iter().copied());
    match needs.find(|(columns, _)| !columns.iter().any(|&column| sheet.has(column))) {
        Some((_, name)) => Err(SheetError::Missing(name)),
        None => Ok(sheet),
    }
}

/// The weekdays of a row, as bits from Monday, and its hour. With no day given, it is for all.
fn when(row: &Row) -> Result<(u8, usize), String> {
    let named = row.maybe(WEEKDAY, |row, column| {
        weekdays(row.text(column))
            .ok_or_else(|| row.refuse(column, "a day such as Monday or Sa-Su"))
    });
    let clock = row.maybe(HOUR_OF_DAY, Row::clock);
    if let (Ok(Some(days)), Ok(Some(clock))) = (&named, &clock) {
        return Ok((*days, (clock / HOUR) as usize));
    }
    let stamp = row.maybe(DATE, Row::stamp)?;
    if stamp.is_some_and(|stamp| stamp.offset == Some(0)) && row.lacks(HOUR_OF_DAY) {
        return Err(row.refuse(DATE, "a time on the city's own clocks"));
    }
    let has_time =
        |stamp: &&super::sheet::Stamp| stamp.shown.hour() > 0 || row.text(DATE).contains(':');
    let hour = clock?
        .map(|clock| (clock / HOUR) as u32)
        .or(stamp.iter().find(has_time).map(|s| s.shown.hour()));
    let days = match stamp {
        Some(stamp) => 1 << stamp.shown.weekday().num_days_from_monday(),
        None => named?.unwrap_or(0x7f),
    };
    Ok((days, hour.ok_or_else(|| row.refuse(HOUR_OF_DAY, "an hour"))? as usize))
}

/// `Monday`, `mo`, `Sa-Su`, `weekend`, `weekday` or `all`. Numbers are refused: they could start anywhere.
pub(super) fn weekdays(text: &str) -> Option<u8> {
    let day = |word: &str| {
        let names = (0..7).filter_map(|day| Weekday::try_from(day).ok());
        let short = names.clone().find(|day| day.to_string()[..2].eq_ignore_ascii_case(word));
        short.or(word.parse().ok()).map(|day| day.num_days_from_monday())
    };
    match fold(text).split_whitespace().collect::<Vec<_>>()[..] {
        ["all" | "any" | "daily"] => Some(0x7f),
        ["weekday" | "weekdays"] => Some(0x1f),
        ["weekend" | "weekends"] => Some(0x60),
        [one] => Some(1 << day(one)?),
        [first, last] if text.contains(['-', '–']) => {
            let (first, last) = (day(first)?, day(last)?);
            Some(
                (0..=(last + 7 - first) % 7)
                    .fold(0, |days, later| days | 1 << ((first + later) % 7)),
            )
        }
        [first, second] => Some(1 << day(first)? | 1 << day(second)?),
        _ => None,
    }
}

fn unmatched(names: Vec<&str>) -> Option<String> {
    let more =
        (names.len() > MOST_NAMED).then(|| format!(" and {} more", names.len() - MOST_NAMED));
    let first: Vec<String> =
        names.iter().take(MOST_NAMED).map(|name| format!("\"{name:.60}\"")).collect();
    (!names.is_empty()).then(|| {
        format!("No place was found for {}{}.", first.join(", "), more.unwrap_or_default())
    })
}
