//! Lists of places, as people keep them: read, matched to a city, and applied to it.
//!
//! Every format is first reduced to rows of text, which one reader then interprets.

mod apply;
mod archive;
mod coordinates;
mod entry;
mod hours;
mod json;
mod markup;
mod matching;
mod row;
mod table;
mod wikitext;
pub(super) mod words;

use serde::{Deserialize, Serialize};

pub use apply::{Applied, Listed};
pub use entry::Entry;
use row::Rows;

use super::{
    archive::is_archive,
    sheet::{self, SheetError},
    xml::{self, XmlError},
};
use crate::{city::City, units::LatLon};

/// For a file, and for all that an archive unpacks to.
const LARGEST: usize = 64 << 20;
const MOST_ENTRIES: usize = 100_000;
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ListError {
    #[error("this is not a list of places: give CSV, TSV, xlsx, KML, KMZ, GPX, GeoJSON or names")]
    Foreign,
    #[error("the list has no places in it")]
    Empty,
    #[error("line {0} is not UTF-8 text: save the file as \"CSV UTF-8\" or as xlsx")]
    Encoding(usize),
    #[error("the list is over the limit of {} MB, unpacked", LARGEST >> 20)]
    TooLarge,
    #[error("the list has more than {MOST_ENTRIES} entries")]
    TooLong,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error("Overpass did not finish the query: {0}")]
    Overpass(String),
    #[error("the saved list is of version {0}, which needs a newer Flaneur")]
    Newer(u32),
    #[error("no entry has a position, so the list needs a city to be matched to")]
    NoPositions,
    #[error(transparent)]
    Pack(#[from] super::PackError),
}

fn damaged(error: impl ToString) -> ListError {
    ListError::Damaged(error.to_string())
}

/// Something that the list's author should look at. The rest of the list is read all the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remark {
    /// Such as "row 7".
    pub source: String,
    pub name: String,
    pub message: String,
}

impl std::fmt::Display for Remark {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} ({}): {}", self.source, self.name, self.message)
    }
}

/// To keep corrections across a refresh of the map, store the list and apply it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlaceList {
    pub version: u32,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub remarks: Vec<Remark>,
}

impl PlaceList {
    /// The format is told from the contents.
    pub fn read(bytes: &[u8]) -> Result<PlaceList, ListError> {
        let mut rows = Rows::default();
        PlaceList::check_size(bytes.len())?;
        if is_archive(bytes) {
            archive::read(bytes, &mut rows)?;
        } else {
            read_text(bytes, &mut rows)?;
        }
        PlaceList::of(rows)
    }

    pub fn check_size(length: usize) -> Result<(), ListError> {
        if length > LARGEST { Err(ListError::TooLarge) } else { Ok(()) }
    }

    pub(super) fn from_wikitext(text: &str) -> Result<PlaceList, ListError> {
        let mut rows = Rows::default();
        wikitext::read(text, &mut rows);
        PlaceList::of(rows)
    }

    fn of(rows: Rows) -> Result<PlaceList, ListError> {
        match rows.entries.len() {
            0 => Err(ListError::Empty),
            1..=MOST_ENTRIES => {
                let mut list =
                    PlaceList { version: VERSION, entries: rows.entries, remarks: rows.remarks };
                list.unswap_strays();
                Ok(list)
            }
            _ => Err(ListError::TooLong),
        }
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn from_json(text: &str) -> Result<PlaceList, ListError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        match serde_json::from_str::<Versioned>(text).map_err(damaged)?.version {
            ..=VERSION => serde_json::from_str(text).map_err(damaged),
            newer => Err(ListError::Newer(newer)),
        }
    }

    /// The listed position nearest to the median of them all.
    fn middle(&self) -> Option<LatLon> {
        let positions = || self.entries.iter().filter_map(|entry| entry.at);
        let median = |coordinate: fn(LatLon) -> f64| {
            let mut all: Vec<f64> = positions().map(coordinate).collect();
            all.sort_by(f64::total_cmp);
            all.get(all.len() / 2).copied()
        };
        let (lat, lon) = (median(|at| at.lat)?, median(|at| at.lon)?);
        let off = |at: &LatLon| (at.lat - lat).abs() + (at.lon - lon).abs();
        positions().min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// Turns round a position that lies far from the rest, but among them the other way round.
    fn unswap_strays(&mut self) {
        let Some(middle) = self.middle() else { return };
        let near = |at: LatLon, degrees: f64| {
            (at.lat - middle.lat).abs().max((at.lon - middle.lon).abs()) < degrees
        };
        let positions = || self.entries.iter().filter_map(|entry| entry.at);
        if positions().filter(|&at| near(at, 0.3)).count() * 2 <= positions().count() {
            return;
        }
        for entry in &mut self.entries {
            if let Some(at) =
                entry.at.filter(|&at| !near(at, 1.0) && near(coordinates::swapped(at), 0.3))
            {
                entry.at = Some(coordinates::swapped(at));
                self.remarks.push(entry.remark(coordinates::SWAPPED));
            }
        }
    }
}

/// Finds the one place of a city that an id, or else a name, stands for.
pub(super) fn place_finder(city: &City) -> impl Fn(&str, &str) -> Option<usize> + '_ {
    let matcher = matching::Matcher::new(&city.places);
    move |id, name| {
        let entry = Entry { name: name.to_owned(), ..Entry::default() };
        city.index_of(id).or_else(|| Some(matcher.find(&entry)).filter(|all| all.len() == 1)?.pop())
    }
}

fn read_text(bytes: &[u8], rows: &mut Rows) -> Result<(), ListError> {
    let text = sheet::text(bytes).map_err(|error| match error {
        SheetError::Encoding(line) => ListError::Encoding(line),
        _ => ListError::Foreign,
    })?;
    let text = unfenced(&text);
    match xml::root(text).as_deref() {
        Some("kml" | "document" | "folder") => markup::read_kml(text, rows),
        Some("gpx") => markup::read_gpx(text, rows),
        _ if wikitext::read(text, rows) => Ok(()),
        Some("html" | "osm" | "svg") => Err(ListError::Foreign),
        _ if text.trim_start().starts_with("<?xml") => Err(ListError::Foreign),
        _ if json::recognises(uncommented(text)) => json::read(uncommented(text), rows),
        _ => {
            table::read(text, rows);
            Ok(())
        }
    }
}

/// A list copied from a chat or a note may still have its code fence round it.
fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.and_then(|inside| inside.find('\n').map(|end| &inside[end..])).unwrap_or(text)
}

fn uncommented(text: &str) -> &str {
    let comments = text
        .split_inclusive('\n')
        .take_while(|line| line.starts_with("//") || line.starts_with('#'));
    &text[comments.map(str::len).sum::<usize>()..]
}
