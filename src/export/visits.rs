//! Mined trips as the tables that the public data sets use. They hold people's trails.

use std::collections::BTreeSet;

use super::{csv_of, guarded};
use crate::{
    mining::{Evidence, Mined, When},
    units::LatLon,
};

/// The places that were visited, and a row for each visit with its times in Unix seconds.
///
/// Ids stay if they are all distinct whole numbers, which is what other programs expect of these
/// tables. Otherwise they are numbered from 1, and `sourceID` keeps a place's own.
pub fn visit_tables(Mined { history, offsets, .. }: &Mined) -> [String; 2] {
    let poi_ids = numbered(history.pois.iter().map(|poi| &poi.id));
    let trip_ids = numbered(history.outings.iter().map(|outing| &outing.id));
    let visited: BTreeSet<usize> = history.sequences().into_iter().flatten().collect();
    let pois = visited.into_iter().map(|index| {
        let poi = &history.pois[index];
        let [category, name, id] = [&poi.category, &poi.name, &poi.id].map(|text| guarded(text));
        [poi_ids[index].clone(), category, poi.at.lon.to_string(), poi.at.lat.to_string(), name, id]
    });
    let trips =
        history.outings.iter().zip(trip_ids).zip(offsets).flat_map(|((trip, id), offset)| {
            let (visitor, poi_ids) = (guarded(&history.visitors[trip.visitor as usize]), &poi_ids);
            let about = history.about(trip.visitor);
            trip.calls.iter().map(move |call| {
                [
                    visitor.clone(),
                    id.clone(),
                    poi_ids[call.poi as usize].clone(),
                    (call.arrive - offset).to_string(),
                    (call.leave - offset).to_string(),
                    call.photos.to_string(),
                    trip.calls.len().to_string(),
                    call.seconds().to_string(),
                    about.age.map_or("", |age| age.name()).to_owned(),
                    about.party.map_or("", |party| party.name()).to_owned(),
                ]
            })
        });
    let traj = "userID,trajID,poiID,startTime,endTime,#photo,trajLen,poiDuration,age,party";
    let width = if history.abouts.is_empty() { 8 } else { 10 };
    [table("poiID,poiCat,poiLon,poiLat,poiName,sourceID", 6, pois), table(traj, width, trips)]
}

/// A row for each photo with a position and a time.
pub fn photo_table(evidence: &Evidence) -> String {
    let rows = evidence.sightings.iter().filter_map(|row| {
        let taken = match row.time? {
            When::Utc(unix) => unix.to_string(),
            When::Shown(shown) => {
                chrono::DateTime::from_timestamp(shown, 0)?.naive_utc().to_string()
            }
        };
        let (visitor, at) =
            (&evidence.visitors.texts()[row.visitor as usize], LatLon::from(row.at?));
        Some([guarded(visitor), taken, at.lat.to_string(), at.lon.to_string()])
    });
    table("userID,dateTaken,lat,lon", 4, rows)
}

/// The first `width` columns. A script would take a byte-order mark for part of the first heading.
fn table<const N: usize>(
    header: &str,
    width: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let header: Vec<String> = header.split(',').take(width).map(str::to_owned).collect();
    let rows = rows.map(|row| row.into_iter().take(width).collect());
    csv_of([header].into_iter().chain(rows)).trim_start_matches('\u{feff}').to_owned()
}

fn numbered<'a>(ids: impl Iterator<Item = &'a String> + Clone) -> Vec<String> {
    let numbers: BTreeSet<u64> = ids.clone().filter_map(|id| id.parse().ok()).collect();
    let are_numbers = numbers.len() == ids.clone().count();
    ids.zip(1_u64..).map(|(id, n)| if are_numbers { id.clone() } else { n.to_string() }).collect()
}
