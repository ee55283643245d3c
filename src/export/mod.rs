//! Trips for other programs, and the formats in which trips and profiles are kept.

mod calendar;
mod directions;
mod geojson;
mod gpx;
mod link;
mod rides;
#[cfg(feature = "import")]
mod sealed;
mod stored;
mod table;
mod text;
#[cfg(feature = "import")]
mod visits;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use directions::{HandOff, directions};
pub use link::{MAX_LINK_LENGTH, read_link, write_link};
#[cfg(feature = "import")]
pub use sealed::Sealed;
pub use stored::{
    Backup, Belonging, MAX_STORED_BYTES, StoredError, checksum, read_backup, read_profile,
    read_trip, write_backup, write_profile, write_trip,
};
pub use table::{csv_of, guarded};
pub use text::left_out_line;
#[cfg(feature = "import")]
pub use visits::{photo_table, visit_tables};

use crate::plan::{DayPlan, Stop, Trip};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Gpx,
    GeoJson,
    Calendar,
    Csv,
    Text,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("there is no format called \"{0}\": choose one of text, gpx, geojson, ics and csv")]
pub struct UnknownFormat(String);

impl Format {
    pub const ALL: [Format; 5] = [Self::Gpx, Self::GeoJson, Self::Calendar, Self::Csv, Self::Text];

    pub fn write(self, trip: &Trip) -> String {
        match self {
            Self::Gpx => gpx::write(trip),
            Self::GeoJson => geojson::write(trip),
            Self::Calendar => calendar::write(trip),
            Self::Csv => table::write(trip),
            Self::Text => text::write(trip),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gpx => "gpx",
            Self::GeoJson => "geojson",
            Self::Calendar => "ics",
            Self::Csv => "csv",
            Self::Text => "txt",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Gpx => "application/gpx+xml",
            Self::GeoJson => "application/geo+json",
            Self::Calendar => "text/calendar",
            Self::Csv => "text/csv",
            Self::Text => "text/plain",
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Format, UnknownFormat> {
        let is_named = |format: &Format| {
            [format.extension(), &format!("{format:?}")]
                .iter()
                .any(|n| n.eq_ignore_ascii_case(name))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// Text for one line. Control characters could end a record or drive a terminal, and XML bars them.
fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

fn title(trip: &Trip) -> &str {
    if trip.name.is_empty() { &trip.city } else { &trip.name }
}

/// The remarks on a stop, and any rides to it.
fn description(stop: &Stop) -> String {
    match rides::steps(&stop.leg).join(" ") {
        steps if steps.is_empty() => remarks(stop),
        steps => plain(&format!("{} Getting there: {steps}", remarks(stop))),
    }
}

/// Why a stop was chosen, and its notes.
fn remarks(stop: &Stop) -> String {
    let notes = stop.notes.iter().map(|note| note.text.as_str());
    plain(&[stop.why.as_str()].into_iter().chain(notes).collect::<Vec<_>>().join(" "))
}

/// A day's whole line, as latitudes and longitudes.
fn line(day: &DayPlan) -> Vec<[f64; 2]> {
    let legs = day.stops.iter().map(|stop| &stop.leg).chain([&day.way_back]);
    let mut line: Vec<[f64; 2]> = legs.flat_map(|leg| leg.path.iter().copied()).collect();
    line.dedup();
    line
}
