//! TripBuilder's trajectories: on each line a user, then tab-separated `place;photos;first;last`.

use crate::{
    import::sheet::{self, SheetError},
    mining::{Evidence, Sighting, When},
};

pub fn recognises(bytes: &[u8]) -> bool {
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    top.split_whitespace().nth(1).and_then(visit).is_some()
}

fn visit(cell: &str) -> Option<(&str, u32, i64, u32)> {
    let [place, photos, first, last] = cell.split(';').collect::<Vec<_>>()[..] else { return None };
    let [first, last] =
        [first, last].map(|unix| unix.parse().ok().filter(|n: &i64| n.unsigned_abs() < 1 << 40));
    Some((place, photos.parse().ok()?, first?, (last? - first?).clamp(0, u32::MAX.into()) as u32))
}

pub fn read(evidence: &mut Evidence, bytes: &[u8]) -> Result<(), SheetError> {
    for (text, line) in sheet::text(bytes)?.lines().zip(1..) {
        let mut cells = text.split_whitespace();
        let Some(visitor) = cells.next().map(|id| evidence.visitors.number(id)) else { continue };
        let trip = evidence.trip_ids.number(&(evidence.trip_ids.texts().len() + 1).to_string());
        for cell in cells {
            let fault = || format!("\"{cell:.60}\" is not place;photos;first;last");
            let (place, photos, first, seconds) =
                visit(cell).ok_or_else(|| SheetError::Row { line, fault: fault() })?;
            evidence.sightings.push(Sighting {
                visitor,
                photos,
                time: Some(When::Utc(first)),
                seconds: Some(seconds),
                poi: Some(evidence.poi_ids.number(place)),
                trip: Some(trip),
                ..Sighting::default()
            });
        }
    }
    Ok(())
}
