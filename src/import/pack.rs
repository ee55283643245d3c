//! An OpenStreetMap extract becomes a city.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    basemap,
    heart::heart,
    locale::Locale,
    osm::{Extract, MOST_NODES},
    outline::Ground,
    places, streets,
    transit::{lines, roads},
    xml::XmlError,
};
use crate::{
    city::{Basemap, Bounds, City, CityFile, Meta, Parts, Place, Plane, Point},
    units::LatLon,
};

pub const OSM_CREDIT: &str = "© OpenStreetMap contributors, ODbL";
/// From corner to corner. Beyond it one flat plane and one time zone no longer serve.
const WIDEST_KM: f64 = 200.0;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PackError {
    #[error("this is not an OpenStreetMap extract: give an .osm.pbf, .osm or Overpass JSON file")]
    Foreign,
    #[error("this is a web page, not map data: the server may be busy, or the address wrong")]
    WebPage,
    #[error("the extract is cut off: download it again")]
    CutOff,
    #[error("the extract is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error("the extract needs \"{0}\", which Flaneur does not read: give one without history")]
    Unsupported(String),
    #[error("Overpass did not finish the query: {0}")]
    Overpass(String),
    #[error("the extract is over the limit of {megabytes} MB for its format")]
    TooLarge { megabytes: usize },
    #[error("the extract has more than {} million nodes: cut it to a box", MOST_NODES / 1_000_000)]
    TooManyNodes,
    #[error("the area is {0:.0} km across, over the limit of {WIDEST_KM} km: cut it to a box")]
    TooWide(f64),
    #[error("an extract can be cut only if its nodes come before its ways: run osmium sort on it")]
    Unsorted,
    #[error(
        "the box must be west, south, east, north in degrees, with west < east and south < north"
    )]
    BadBox,
    #[error("the extract has no streets to walk on")]
    NoStreets,
    #[error("the extract has no streets inside the box")]
    NothingInBox,
    #[error("\"{0}\" is not a known time zone: give one such as Europe/Lisbon")]
    UnknownZone(String),
    #[error("\"{0}\" is not a country code: give two letters, such as PT")]
    UnknownCountry(String),
}

/// Whatever is not given follows from the data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PackOptions {
    pub name: Option<String>,
    /// The part of the extract to keep.
    pub bounds: Option<Bounds>,
    pub timezone: Option<String>,
    pub country: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PackProgress {
    /// What is being done now, in words for the user.
    pub stage: &'static str,
    /// Of the whole job, from 0 to 1.
    pub done: f32,
}

pub struct Packed {
    pub city: City,
    pub basemap: Basemap,
}

impl Packed {
    pub fn to_bytes(&self) -> Vec<u8> {
        CityFile::write(&self.city, &self.basemap)
    }
}

/// Reads an .osm.pbf, .osm or Overpass JSON file.
pub fn pack(
    bytes: &[u8],
    options: &PackOptions,
    progress: &mut dyn FnMut(PackProgress),
) -> Result<Packed, PackError> {
    options.bounds.map(check_box).transpose()?;
    let mut reading =
        |share: f32| progress(PackProgress { stage: "Reading the map", done: 0.6 * share });
    reading(0.0);
    let extract = Extract::read(bytes, options.bounds, &mut reading)?;
    let no_streets =
        if options.bounds.is_some() { PackError::NothingInBox } else { PackError::NoStreets };
    let Some(bounds) = bounds(&extract, options.bounds) else { return Err(no_streets) };
    check_box(bounds)?;
    let ground = Ground { extract: &extract, bounds, plane: Plane::at(bounds.centre().into()) };

    progress(PackProgress { stage: "Finding places and streets", done: 0.6 });
    let ((described, parts), (streets, basemap)) = rayon::join(
        || rayon::join(|| describe(ground, options), || on_wheels(ground)),
        || rayon::join(|| streets::build(ground), || basemap::build(ground)),
    );
    if streets.is_empty() {
        return Err(no_streets);
    }
    let city = City { streets: Arc::new(streets), parts, ..described? };
    progress(PackProgress { stage: "Finishing", done: 1.0 });
    Ok(Packed { city, basemap })
}

fn on_wheels(ground: Ground) -> Parts {
    let mut parts = Parts::default();
    roads::build(ground).iter().for_each(|roads| parts.set(roads));
    lines::build(ground).iter().for_each(|lines| parts.set(lines));
    parts
}

pub(super) fn check_box(bounds: Bounds) -> Result<(), PackError> {
    let [low, high] = bounds.corners();
    match low.metres_to(high) / 1000.0 {
        _ if !bounds.is_valid() => Err(PackError::BadBox),
        km if km > WIDEST_KM => Err(PackError::TooWide(km)),
        _ => Ok(()),
    }
}

/// The box asked for or declared, less any part with no data. Failing both, the extent of the
/// streets, since ferries and borders run far outside a city.
fn bounds(extract: &Extract, asked: Option<Bounds>) -> Option<Bounds> {
    let Some(given) = asked.or(extract.declared.filter(|declared| declared.is_valid())) else {
        let streets =
            extract.elements().filter(|element| element.is_way() && element.has("highway"));
        let nodes = streets.flat_map(|street| extract.nodes(street));
        return Some(Bounds::around(nodes.map(|node| extract.point(node)))?.widened(50.0));
    };
    let inside =
        extract.points().iter().map(|&point| LatLon::from(point)).filter(|&at| given.contains(at));
    let filled = Bounds::around(inside)?.widened(200.0);
    let low = LatLon { lat: given.south.max(filled.south), lon: given.west.max(filled.west) };
    let high = LatLon { lat: given.north.min(filled.north), lon: given.east.min(filled.east) };
    Bounds::around([low, high].map(Point::from))
}

/// All of a city but its streets.
fn describe(ground: Ground, options: &PackOptions) -> Result<City, PackError> {
    let named = places::named(ground);
    let (mut places, spots) =
        rayon::join(|| places::build(ground, &named), || places::spots(ground, &named));
    places::name_viewpoints(ground, &mut places, &spots);
    let mut meta = meta(&places, ground.bounds, options)?;
    if let (None, Some(name)) = (&options.name, places::city_name(ground, &named, meta.centre)) {
        meta.name = name;
    }
    (meta.data_date, meta.credit) = (ground.extract.date, OSM_CREDIT.to_owned());
    Ok(City { meta, places, spots, streets: Arc::default(), parts: Default::default() })
}

/// What follows from a city's places and box alone.
pub(super) fn meta(
    places: &[Place],
    bounds: Bounds,
    options: &PackOptions,
) -> Result<Meta, PackError> {
    let heart = heart(places);
    let centre = heart.map_or(bounds.centre(), Place::door);
    let centre_name = heart.map_or("Town centre", |place| &place.name).to_owned();
    let Locale { zone, country, holidays } =
        Locale::at(centre, options.timezone.as_deref(), options.country.as_deref())?;
    let name = options.name.clone().unwrap_or_else(|| format!("Around {centre_name}"));
    Ok(Meta {
        name,
        bounds,
        centre,
        centre_name,
        zone,
        country,
        holidays,
        data_date: None,
        credit: String::new(),
    })
}
