//! Matched rows become visits, and visits become trips.

use super::{Call, Outing, Sighting, When};
use crate::{city::Clocks, units::HOUR};

/// Coming back to a place sooner than this goes on with its visit.
const STILL_THERE: i64 = HOUR as i64;

/// The rows are in order of visitor and time. The trips that a table gave come first, in its order.
/// Their times are still in UTC.
pub(super) fn cut(rows: &[Sighting], trip_ids: &[String], gap: i64) -> Vec<Outing> {
    let matched = rows.iter().filter(|row| row.poi.is_some());
    let (mut given, loose): (Vec<&Sighting>, Vec<_>) = matched.partition(|row| row.trip.is_some());
    given.sort_by_key(|row| row.trip);
    let mut outings = Vec::new();
    for trip in given.chunk_by(|a, b| (a.trip, a.visitor) == (b.trip, b.visitor)) {
        let id = trip[0].trip.map_or("", |number| &trip_ids[number as usize]).to_owned();
        outings.push(Outing { id, visitor: trip[0].visitor, calls: calls(trip, None) });
    }
    let highest = trip_ids.iter().filter_map(|id| id.parse::<u32>().ok()).max().unwrap_or(0);
    let trips = loose.chunk_by(|a, b| a.visitor == b.visitor && begin(b) - end(a) <= gap);
    for (trip, number) in trips.zip(u64::from(highest) + 1..) {
        let calls = calls(trip, Some(STILL_THERE));
        outings.push(Outing { id: number.to_string(), visitor: trip[0].visitor, calls });
    }
    outings
}

fn begin(row: &Sighting) -> i64 {
    row.time.map_or(0, When::seconds)
}

fn end(row: &Sighting) -> i64 {
    begin(row) + i64::from(row.seconds.unwrap_or(0))
}

/// The rows at one place make one visit. With `patience`, a return after being elsewhere for longer
/// than that adds only its photos. Without it, a visit runs from the first photo to the last, and
/// rows that are whole visits stand as they are, as in the public data sets.
fn calls(trip: &[&Sighting], patience: Option<i64>) -> Vec<Call> {
    let mut calls: Vec<Call> = Vec::new();
    let mut by_poi = rustc_hash::FxHashMap::default();
    // The visit that the row before was part of.
    let mut current = None;
    for row in trip {
        let Some(poi) = row.poi else { continue };
        let stands_alone = patience.is_none() && row.seconds.is_some();
        let index =
            if stands_alone { calls.len() } else { *by_poi.entry(poi).or_insert(calls.len()) };
        if index == calls.len() {
            calls.push(Call { poi, arrive: begin(row), leave: end(row), photos: 0 });
        }
        let call = &mut calls[index];
        let goes_on =
            current == Some(index) || patience.is_none_or(|most| begin(row) - call.leave <= most);
        call.photos = call.photos.saturating_add(row.photos);
        if goes_on {
            call.leave = call.leave.max(end(row));
        }
        current = goes_on.then_some(index);
    }
    calls
}

/// Puts a trip on the visitor's clock, and gives the seconds by which that is ahead of UTC. One
/// shift for the whole trip keeps its lengths true across a change of the clocks.
pub(super) fn localise(outing: &mut Outing, clocks: Clocks) -> i64 {
    let shift = outing.calls.first().map_or(0, |call| clocks.offset(call.arrive).into());
    for call in &mut outing.calls {
        (call.arrive, call.leave) = (call.arrive + shift, call.leave + shift);
    }
    shift
}
