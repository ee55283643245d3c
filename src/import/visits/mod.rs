//! Readers of visit data: tables of places, photos, check-ins and trips; photo files; GPS tracks.
//! A file's kind is told from its contents.

mod columns;
mod photo_file;
mod store;
mod table;
mod tracks;
mod tripbuilder;

pub use store::{add_visits, city_of_visits, figures_file, match_places, store_visits};
pub use tracks::read_tracks;

use super::{
    archive,
    sheet::{Sheet, SheetError},
    xml::XmlError,
};
use crate::{
    mining::{Evidence, MineError, MineOptions, Mined},
    units::LatLon,
};

/// For a file, and for all that an archive unpacks to.
const LARGEST: usize = 256 << 20;
/// Of all the files together: rows, places and points of tracks.
const MOST_ROWS: usize = 4_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum VisitsError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error(transparent)]
    Mine(#[from] MineError),
    #[error("{0}: {1}")]
    In(String, Box<VisitsError>),
    #[error("the file is over the limit of {} MB", LARGEST >> 20)]
    TooLarge,
    #[error("the files have more than {} million rows in all", MOST_ROWS / 1_000_000)]
    TooLong,
    #[error(
        "this is not visit data: a table needs columns for a time and either a place or a latitude \
         and longitude, or else for the id, latitude and longitude of places"
    )]
    Foreign,
    #[error("the file holds no track")]
    NoTrack,
    #[error("no place of the city has {0} or more distinct visitors, so nothing can be stored")]
    TooFew(u16),
    #[error(transparent)]
    List(#[from] super::ListError),
    #[error(transparent)]
    City(#[from] crate::city::CityFileError),
    #[error("the city file has no figures of visits to this city's places")]
    NoFigures,
}

/// Reads one file into the evidence. Photo files and tracks that name no owner belong to the folder
/// that `path` is in, so those without a folder are all one visitor's.
pub fn read_visits(evidence: &mut Evidence, path: &str, bytes: &[u8]) -> Result<(), VisitsError> {
    let outcome = each_file(path, bytes, &mut |path, bytes| read_one(evidence, path, bytes));
    outcome.map_err(|error| within(path, error))
}

/// A table of places and one of trips, as the public data sets have them.
pub fn read_history(
    pois: &[u8],
    trips: &[u8],
    options: &MineOptions,
) -> Result<Mined, VisitsError> {
    let mut evidence = Evidence::default();
    read_visits(&mut evidence, "the places", pois)?;
    read_visits(&mut evidence, "the trips", trips)?;
    Ok(evidence.mine(None, options, &mut |_| ())?)
}

/// Where photos were taken or people checked in, from a table with a latitude and a longitude, a
/// photo file, or a zip of either. Also gives the number of rows and photos with no position.
pub fn read_photo_positions(bytes: &[u8]) -> Result<(Vec<LatLon>, usize), VisitsError> {
    let mut all = Vec::new();
    each_file("", bytes, &mut |_, bytes| {
        if photo_file::recognises(bytes) {
            all.push(photo_file::read(bytes).0);
            return Ok(());
        }
        let sheet = Sheet::open(bytes, &columns::ALL)?;
        if !(sheet.has(columns::LAT) && sheet.has(columns::LON)) {
            return Err(
                SheetError::Missing(if sheet.has(columns::LAT) { "lon" } else { "lat" }).into()
            );
        }
        Ok(columns::each(&sheet, |row| columns::position(row).map(|at| all.push(at)))?)
    })?;
    let positions: Vec<LatLon> = all.iter().flatten().copied().collect();
    let lacking = all.len() - positions.len();
    Ok((positions, lacking))
}

/// So that a file over the limit need not be loaded.
pub fn check_size(path: &str, length: usize) -> Result<(), VisitsError> {
    if length > LARGEST { Err(within(path, VisitsError::TooLarge)) } else { Ok(()) }
}

fn within(path: &str, error: VisitsError) -> VisitsError {
    if path.is_empty() { error } else { VisitsError::In(path.to_owned(), Box::new(error)) }
}

type Read<'a> = &'a mut dyn FnMut(&str, &[u8]) -> Result<(), VisitsError>;

/// The file itself, or the files of a zip. A zip within a zip is not opened.
fn each_file(path: &str, bytes: &[u8], read: Read) -> Result<(), VisitsError> {
    check_size("", bytes.len())?;
    if !archive::is_archive(bytes) {
        return read(path, bytes);
    }
    let files = archive::unpack(bytes, LARGEST).map_err(SheetError::from)?;
    if files.iter().any(|(name, _)| name == "xl/workbook.xml") {
        return read(path, bytes);
    }
    let mut data = files.iter().filter(|(name, bytes)| !bytes.is_empty() && !is_beside_data(name));
    data.try_for_each(|(name, bytes)| read(name, bytes).map_err(|error| within(name, error)))
}

/// Whether a file is one of the notes and hidden files that a folder of data holds.
pub fn is_beside_data(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    [".", "readme", "licen", "thumbs.db", "labels.txt"].iter().any(|start| name.starts_with(start))
}

fn read_one(evidence: &mut Evidence, path: &str, bytes: &[u8]) -> Result<(), VisitsError> {
    let is_owner = |folder: &&str| !folder.eq_ignore_ascii_case("trajectory");
    let owner = path.rsplit(['/', '\\']).skip(1).find(is_owner).unwrap_or("me");
    let known = evidence.tracks.len();
    if photo_file::recognises(bytes) {
        photo_file::add(evidence, owner, bytes);
    } else if let Some(tracks) = tracks::read_recording(bytes) {
        evidence.tracks.extend(tracks?);
    } else if tripbuilder::recognises(bytes) {
        tripbuilder::read(evidence, bytes)?;
    } else {
        table::read(evidence, owner, bytes)?;
    }
    for track in evidence.tracks[known..].iter_mut().filter(|track| track.owner.is_empty()) {
        track.owner = owner.to_owned();
    }
    let fixes: usize = evidence.tracks.iter().map(|track| track.fixes.len()).sum();
    let rows = fixes + evidence.sightings.len() + evidence.pois.len() + evidence.ratings.len();
    if rows > MOST_ROWS { Err(VisitsError::TooLong) } else { Ok(()) }
}
