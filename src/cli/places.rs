//! `flaneur places`: what a list says, and how it fits a city.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flaneur::{
    city::{City, CityFile, Place},
    import::{Entry, Listed, PlaceList, Remark},
};
use serde::Serialize;

use crate::city;

#[derive(clap::Args)]
pub struct Args {
    /// CSV, TSV, xlsx, KML, KMZ, GPX, GeoJSON, Google Takeout, wikitext, names, or a city file
    file: PathBuf,
    /// Match the list to this city's places, and check it against its streets
    #[arg(long)]
    city: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    places: Vec<Placed>,
    unplaced: Vec<Unplaced>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Placed {
    id: String,
    name: String,
    lat: f64,
    lon: f64,
    category: &'static str,
    opening_hours: Option<String>,
    minutes: Option<u16>,
    price: Option<f64>,
    fame: Option<u8>,
}

#[derive(Serialize)]
struct Unplaced {
    name: String,
    id: Option<String>,
}

pub fn read_list(path: &Path) -> Result<PlaceList> {
    PlaceList::read(&city::read(path)?).with_context(|| path.display().to_string())
}

pub fn run(args: Args) -> Result<()> {
    let bytes = city::read(&args.file)?;
    let named = || args.file.display().to_string();
    let report = if CityFile::recognises(&bytes) {
        let places = City::from_bytes(&bytes).with_context(named)?.places;
        Report { places: places.iter().map(Placed::from).collect(), ..Report::default() }
    } else {
        let list = PlaceList::read(&bytes).with_context(named)?;
        match &args.city {
            Some(path) => Report::matched(&list, city::load(path)?),
            None => Report::as_read(&list),
        }
    };
    let text = if args.json { serde_json::to_string(&report)? } else { report.to_text() };
    println!("{text}");
    Ok(())
}

impl Report {
    fn as_read(list: &PlaceList) -> Report {
        let mut report = Report { remarks: list.remarks.clone(), ..Report::default() };
        list.entries.iter().for_each(|entry| report.add(entry, entry.at.is_some()));
        report
    }

    fn matched(list: &PlaceList, mut city: City) -> Report {
        let applied = list.apply(&mut city);
        let by_id: std::collections::HashMap<_, _> =
            city.places.iter().map(|place| (&place.id, place)).collect();
        let mut report = Report { remarks: applied.remarks, ..Report::default() };
        for (entry, outcome) in list.entries.iter().zip(&applied.outcomes) {
            match outcome {
                Listed::Matched { id } | Listed::Added { id } => {
                    report.places.extend(by_id.get(id).map(|&place| Placed::from(place)))
                }
                Listed::Removed => {}
                other => report.add(entry, *other == Listed::Lodging),
            }
        }
        report
    }

    fn add(&mut self, entry: &Entry, is_placed: bool) {
        let Some(at) = entry.at.filter(|_| is_placed) else {
            return self.unplaced.push(Unplaced { name: entry.label(), id: entry.id.clone() });
        };
        self.places.push(Placed {
            id: entry.place_id(),
            name: entry.label(),
            lat: at.lat,
            lon: at.lon,
            category: if entry.lodging { "lodging" } else { entry.place_kind().category().name() },
            opening_hours: entry.opening_hours.clone(),
            minutes: entry.minutes,
            price: entry.price_cents.map(|cents| f64::from(cents) / 100.0),
            fame: entry.fame,
        });
    }

    fn to_text(&self) -> String {
        let placed = self.places.iter().map(|Placed { id, name, lat, lon, category, .. }| {
            format!("{lat:10.5} {lon:10.5}  {category:13}  {name}  [{id}]")
        });
        let unplaced = self
            .unplaced
            .iter()
            .map(|entry| format!("{:>21}  {:13}  {}", "no position", "", entry.name));
        let total = format!("{} placed, {} not placed", self.places.len(), self.unplaced.len());
        let lines =
            placed.chain(unplaced).chain(self.remarks.iter().map(Remark::to_string)).chain([total]);
        lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
    }
}

impl From<&Place> for Placed {
    fn from(place: &Place) -> Placed {
        Placed {
            id: place.id.clone(),
            name: place.name.clone(),
            lat: place.at.lat,
            lon: place.at.lon,
            category: place.category().name(),
            opening_hours: place.opening_hours.clone(),
            minutes: Some(place.minutes),
            price: place.price_cents.map(|cents| f64::from(cents) / 100.0),
            fame: Some(place.fame),
        }
    }
}
