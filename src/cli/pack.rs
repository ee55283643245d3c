//! `flaneur pack`: an extract becomes a city file.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use flaneur::{city::Bounds, import::PackOptions};

use crate::city;

#[derive(clap::Args)]
pub struct Args {
    /// An .osm.pbf, .osm or Overpass JSON file
    extract: PathBuf,
    /// The city file to write
    #[arg(short, long, value_name = "CITY")]
    output: PathBuf,
    /// The city's name [default: from the map]
    #[arg(long)]
    name: Option<String>,
    /// Keep only this box, in degrees
    #[arg(long = "box", value_name = "W,S,E,N", value_parser = bounds, allow_hyphen_values = true)]
    bounds: Option<Bounds>,
    /// Such as Europe/Lisbon [default: from the position]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// Whose public holidays apply, such as PT [default: from the position]
    #[arg(long, value_name = "CODE")]
    country: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn bounds(text: &str) -> Result<Bounds, &'static str> {
    let sides: Result<Vec<f64>, _> = text.split(',').map(|side| side.trim().parse()).collect();
    match sides.as_deref() {
        Ok(&[west, south, east, north]) => Ok(Bounds { west, south, east, north }),
        _ => Err("give four numbers: west, south, east, north"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let Args { extract, output, name, bounds, timezone, country, json } = args;
    let options = PackOptions { name, bounds, timezone, country };
    let packed = city::pack(&city::read(&extract)?, &options)
        .with_context(|| extract.display().to_string())?;
    let bytes = packed.to_bytes();
    fs::write(&output, &bytes).with_context(|| format!("cannot write {}", output.display()))?;
    let (meta, places) = (&packed.city.meta, packed.city.places.len());
    if json {
        println!(
            "{}",
            serde_json::json!({
                "name": meta.name, "bytes": bytes.len(), "date": meta.data_date, "places": places,
                "timezone": meta.zone.name, "country": meta.country, "bounds": meta.bounds,
            })
        );
    } else {
        println!(
            "{}: {places} places, {}, {} kB",
            meta.name,
            meta.zone.name,
            bytes.len().div_ceil(1000)
        );
    }
    Ok(())
}
