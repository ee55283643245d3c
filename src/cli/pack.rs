//! `flaneur pack`: an extract becomes a city file.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use flaneur::{
    city::{Basemap, Bounds, City, CityFile},
    import::{Applied, PackOptions, Packed, PlaceList, Services},
};

use crate::{city, enrich::enrich, places::read_list, supplements::Supplements};

#[derive(clap::Args)]
pub struct Args {
    /// An .osm.pbf, .osm or Overpass JSON file, or a city file to add to. Without one, the city is the list alone
    #[arg(required_unless_present = "places")]
    extract: Option<PathBuf>,
    /// The city file to write
    #[arg(short, long, value_name = "CITY")]
    output: PathBuf,
    /// A list that corrects the city's places and adds to them; may be given several times
    #[arg(long, value_name = "FILE")]
    places: Vec<PathBuf>,
    #[command(flatten)]
    supplements: Supplements,
    /// Write nothing if any row of a list has a fault
    #[arg(long, requires = "places")]
    strict: bool,
    /// The city's name [default: from the map]
    #[arg(long)]
    name: Option<String>,
    /// Keep only this box, in degrees
    #[arg(long = "box", value_name = "W,S,E,N", value_parser = bounds, allow_hyphen_values = true, requires = "extract")]
    bounds: Option<Bounds>,
    /// Such as Europe/Lisbon [default: from the position]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// Whose public holidays apply, such as PT [default: from the position]
    #[arg(long, value_name = "CODE")]
    country: Option<String>,
    /// Ask Wikidata, Wikipedia and Wikivoyage for fame and descriptions
    #[arg(long, requires = "extract")]
    enrich: bool,
    /// The language of the descriptions
    #[arg(long, value_name = "CODE", default_value = "en", requires = "enrich")]
    language: String,
    /// A JSON file with other addresses for "wikidata", "wikipedia" and "wikivoyage"
    #[arg(long, value_name = "FILE", requires = "enrich")]
    services: Option<PathBuf>,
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
    let mut inputs = args
        .extract
        .iter()
        .chain(&args.places)
        .chain(args.supplements.paths())
        .filter_map(|path| path.canonicalize().ok());
    let output = args.output.canonicalize().ok();
    ensure!(
        !inputs.any(|input| Some(input) == output),
        "the output {} is also an input",
        args.output.display()
    );

    let lists = args.places.iter().map(|path| read_list(path)).collect::<Result<Vec<_>>>()?;
    let (mut packed, mut reports) = args.begin(&lists)?;
    let later = &lists[reports.len()..];
    reports.extend(later.iter().map(|list| list.apply(&mut packed.city)));
    for (path, report) in args.places.iter().zip(&reports) {
        report.remarks.iter().for_each(|remark| eprintln!("{}: {remark}", path.display()));
    }
    ensure!(
        !args.strict || reports.iter().all(|report| report.remarks.is_empty()),
        "a list has faults, so nothing was written"
    );

    args.supplements.add_to(&mut packed.city)?;

    let bytes = packed.to_bytes();
    fs::write(&args.output, &bytes)
        .with_context(|| format!("cannot write {}", args.output.display()))?;
    println!("{}", summary(&packed.city, bytes.len(), args.json));
    Ok(())
}

impl Args {
    /// The city from the extract, or else from the first list, with the report on that list.
    fn begin(&self, lists: &[PlaceList]) -> Result<(Packed, Vec<Applied>)> {
        let options = PackOptions {
            name: self.name.clone(),
            bounds: self.bounds,
            timezone: self.timezone.clone(),
            country: self.country.clone(),
        };
        let Some(path) = &self.extract else {
            let (city, applied) = lists[0].to_city(&options)?;
            return Ok((Packed { city, basemap: Basemap::default() }, vec![applied]));
        };
        let mut packed =
            self.open(&city::read(path)?, &options).with_context(|| path.display().to_string())?;
        if self.enrich {
            enrich(&mut packed.city, &self.services()?, &self.language)?;
        }
        Ok((packed, Vec::new()))
    }

    fn open(&self, bytes: &[u8], options: &PackOptions) -> Result<Packed> {
        if !CityFile::recognises(bytes) {
            return city::pack(bytes, options);
        }
        let is_plain = self.bounds.is_none() && self.timezone.is_none() && self.country.is_none();
        ensure!(is_plain, "--box, --timezone and --country need the extract, not a city file");
        let file = CityFile::open(bytes)?;
        let mut city = file.city()?;
        city.meta.name = self.name.clone().unwrap_or(city.meta.name);
        Ok(Packed { city, basemap: file.basemap()? })
    }

    fn services(&self) -> Result<Services> {
        let Some(path) = &self.services else { return Ok(Services::default()) };
        serde_json::from_slice(&city::read(path)?).with_context(|| path.display().to_string())
    }
}

fn summary(city: &City, bytes: usize, json: bool) -> String {
    let (meta, places) = (&city.meta, city.places.len());
    if json {
        let summary = serde_json::json!({
            "name": meta.name, "bytes": bytes, "date": meta.data_date, "places": places,
            "timezone": meta.zone.name, "country": meta.country, "bounds": meta.bounds,
        });
        return summary.to_string();
    }
    let streets =
        if city.streets.is_empty() { ", no streets: distances will be estimates" } else { "" };
    format!(
        "{}: {places} places, {}, {} kB{streets}",
        meta.name,
        meta.zone.name,
        bytes.div_ceil(1000)
    )
}
