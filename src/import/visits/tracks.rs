//! GPS tracks: GPX, GeoLife's PLT, and tables.

use super::{VisitsError, columns::*, each_file};
use crate::{
    import::{
        decode,
        sheet::{self, Sheet, SheetError},
        values::decimal,
        xml::{self, Step},
    },
    mining::{Fix, Names, Track, When},
    units::LatLon,
};

const PLT_HEADER_LINES: usize = 6;

/// From GPX, PLT, a table with a latitude, a longitude and a time, or a zip of them. A table is
/// parted by its columns for user, track (or vehicle) and trip; GPX by its segments.
pub fn read_tracks(bytes: &[u8]) -> Result<Vec<Track>, VisitsError> {
    let mut tracks = Vec::new();
    each_file("", bytes, &mut |_, bytes| {
        let table = || from_sheet(&Sheet::open(bytes, &ALL)?);
        read_recording(bytes).unwrap_or_else(table).map(|read| tracks.extend(read))
    })?;
    Ok(tracks)
}

/// None unless the file is GPX or PLT.
pub(super) fn read_recording(bytes: &[u8]) -> Option<Result<Vec<Track>, VisitsError>> {
    let top = decode(&bytes[..bytes.len().min(8192)]);
    let tracks = match xml::root(&top).as_deref() {
        Some("gpx") => gpx(&decode(bytes)),
        _ if top.trim_start().to_lowercase().starts_with("geolife trajectory") => {
            plt(&decode(bytes))
        }
        _ => return None,
    };
    Some(tracks.and_then(tidy))
}

fn tidy(mut tracks: Vec<Track>) -> Result<Vec<Track>, VisitsError> {
    tracks.retain(|track| !track.fixes.is_empty());
    for track in tracks.iter_mut().filter(|track| track.fixes.iter().all(|fix| fix.time.is_some()))
    {
        track.fixes.sort_by_key(|fix| fix.time.map(When::seconds));
    }
    if tracks.is_empty() { Err(VisitsError::NoTrack) } else { Ok(tracks) }
}

/// GPX and PLT keep UTC, whether or not they say so.
fn utc(text: &str) -> Option<When> {
    Some(When::Utc(of_stamp(sheet::stamp(text, || None)?).seconds()))
}

fn on_earth(lat: &str, lon: &str) -> Option<LatLon> {
    Some(LatLon { lat: decimal(lat)?, lon: decimal(lon)? }).filter(|at| at.is_on_earth())
}

fn gpx(text: &str) -> Result<Vec<Track>, VisitsError> {
    let (mut tracks, mut fixes, mut open) = (Vec::new(), Vec::new(), None);
    xml::walk(text, |step| match step {
        Step::Open("trkpt" | "rtept", tag) => {
            let at = tag.get("lat").zip(tag.get("lon")).and_then(|(lat, lon)| on_earth(&lat, &lon));
            open = at.map(|at| Fix { at, time: None });
        }
        Step::Close("time", text) => open.iter_mut().for_each(|fix| fix.time = utc(text)),
        Step::Close("trkpt" | "rtept", _) => fixes.extend(open.take()),
        Step::Close("trkseg" | "trk" | "rte", _) => {
            tracks.push(Track { owner: String::new(), fixes: std::mem::take(&mut fixes) });
        }
        _ => {}
    })?;
    Ok(tracks)
}

fn plt(text: &str) -> Result<Vec<Track>, VisitsError> {
    let fix = |text: &str| {
        let [lat, lon, _, _, _, date, time] = text.split(',').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Fix { at: on_earth(lat, lon)?, time: Some(utc(&format!("{date} {time}"))?) })
    };
    let lines = text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
    let fixes = lines.skip(PLT_HEADER_LINES).map(|(text, line)| {
        let fault = || "it is not lat,lon,0,feet,days,date,time".to_owned();
        fix(text).ok_or_else(|| SheetError::Row { line, fault: fault() })
    });
    Ok(vec![Track { owner: String::new(), fixes: fixes.collect::<Result<_, _>>()? }])
}

pub(super) fn from_sheet(sheet: &Sheet) -> Result<Vec<Track>, VisitsError> {
    let needed = [("lat", &[LAT][..]), ("lon", &[LON]), ("time", &[TAKEN, TIME, DATE])];
    if let Some((name, _)) = needed.iter().find(|(_, any)| !any.iter().any(|&c| sheet.has(c))) {
        return Err(SheetError::Missing(name).into());
    }
    let (mut tracks, mut keys) = (Vec::new(), Names::default());
    each(sheet, |row| {
        let key = keys.number(&[USER, TRACK, TRIP].map(|column| row.text(column)).join("\n"));
        if key as usize == tracks.len() {
            tracks.push(Track { owner: row.text(USER).to_owned(), fixes: Vec::new() });
        }
        let time = time(row)?;
        tracks[key as usize].fixes.extend(position(row)?.map(|at| Fix { at, time }));
        Ok(())
    })?;
    tidy(tracks)
}
