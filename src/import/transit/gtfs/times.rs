//! stop_times.txt, with its blank times filled in.

use super::{
    GtfsError,
    files::{Files, Keyed, choice, name, time, whole},
    stops::Stops,
    trips::Trips,
};
use crate::{
    import::sheet::{
        Column::{Needed, Optional},
        Row, SheetError,
    },
    units::Seconds,
};

const FILE: &str = "stop_times";

pub struct StopTime {
    pub trip: u32,
    sequence: u32,
    line: u32,
    pub stop: u32,
    /// Arrival and departure.
    pub times: Option<[Seconds; 2]>,
    /// Along the shape, in the feed's own unit. NaN if not given.
    distance: f32,
    pub headsign: u32,
    pub boards: bool,
    pub alights: bool,
    pub exact: bool,
}

/// In the order of their trips, and along each.
pub struct StopTimes {
    pub rows: Vec<StopTime>,
    pub headsigns: Keyed<String>,
}

pub fn read(files: &Files, trips: &Trips, stops: &Stops) -> Result<StopTimes, GtfsError> {
    let columns = [
        Needed(&["trip_id"]),
        Needed(&["stop_sequence"]),
        Needed(&["stop_id"]),
        Needed(&["arrival_time"]),
        Needed(&["departure_time"]),
        Optional(&["shape_dist_traveled"]),
        Optional(&["stop_headsign"]),
        Optional(&["pickup_type"]),
        Optional(&["drop_off_type"]),
        Optional(&["timepoint"]),
        Optional(&["start_pickup_drop_off_window"]),
    ];
    let (mut rows, mut headsigns) = (Vec::new(), Keyed::new("a headsign"));
    files.each(FILE, &columns, |row| {
        if !row.text(10).is_empty() {
            // A ride on demand, which has to be booked.
            return Ok(());
        }
        let stop = stops.all.find(row, 2)?;
        if stops.all[stop].at.is_none() {
            return Err(row.refuse(2, "a stop or a platform"));
        }
        let (arrival, departure) = (row.maybe(3, time)?, row.maybe(4, time)?);
        let times = arrival.or(departure).zip(departure.or(arrival)).map(<[_; 2]>::from);
        // 1 is never, and 2 only by telephone. With 3, one waves to the driver.
        let is_served = |column| choice(row, column, 3).map(|kind| matches!(kind, 0 | 3));
        rows.push(StopTime {
            trip: trips.all.find(row, 0)?,
            sequence: whole(row, 1)?,
            line: row.line as u32,
            stop,
            times,
            distance: row.maybe(5, Row::number)?.map_or(f32::NAN, |distance| distance as f32),
            headsign: headsigns.entry(row.text(6), || name(row, 6)),
            boards: is_served(7)?,
            alights: is_served(8)?,
            exact: times.is_some() && row.text(9) != "0",
        });
        Ok(())
    })?;
    rows.sort_by_key(|row| (row.trip, row.sequence));
    for trip in rows.chunk_by_mut(|a, b| a.trip == b.trip) {
        check(trip).map_err(|(row, fault)| {
            let cause = SheetError::Row { line: row.line as usize, fault: fault.to_owned() };
            GtfsError::In { file: FILE, cause }
        })?;
        interpolate(trip, stops);
    }
    Ok(StopTimes { rows, headsigns })
}

fn check(trip: &[StopTime]) -> Result<(), (&StopTime, &'static str)> {
    let mut clock = 0;
    for (index, row) in trip.iter().enumerate() {
        let fault = match row.times {
            _ if index > 0 && trip[index - 1].sequence == row.sequence => {
                "the trip has this stop_sequence twice"
            }
            None if index == 0 || index + 1 == trip.len() => {
                "a trip's first and last stops need times"
            }
            None => continue,
            Some([arrival, departure]) if departure < arrival => {
                "the departure is before the arrival"
            }
            Some([arrival, _]) if arrival < clock => {
                "the time is before that of the stop before: after midnight, write 24:10:00"
            }
            Some([_, departure]) => {
                clock = departure;
                continue;
            }
        };
        return Err((row, fault));
    }
    Ok(())
}

/// In proportion to the distances along the shape, or failing those, to the straight lines.
fn interpolate(trip: &mut [StopTime], stops: &Stops) {
    let mut first = 0;
    for last in 1..trip.len() {
        let (Some([_, leaves]), Some([arrives, _])) = (trip[first].times, trip[last].times) else {
            continue;
        };
        let stretch = &mut trip[std::mem::replace(&mut first, last)..=last];
        if stretch.len() == 2 {
            continue;
        }
        let is_measured = stretch.windows(2).all(|pair| pair[0].distance < pair[1].distance)
            && stretch.iter().all(|row| row.distance.is_finite());
        let length =
            |pair: &[StopTime]| match stops.all[pair[0].stop].at.zip(stops.all[pair[1].stop].at) {
                Some((from, to)) if !is_measured => from.metres_to(to).max(1.0),
                _ => f64::from(pair[1].distance) - f64::from(pair[0].distance),
            };
        let lengths: Vec<f64> = stretch.windows(2).map(length).collect();
        let (whole, mut behind) = (lengths.iter().sum::<f64>(), 0.0);
        for (row, length) in stretch[1..].iter_mut().zip(lengths) {
            behind += length;
            let time = leaves + (f64::from(arrives - leaves) * behind / whole).round() as Seconds;
            row.times.get_or_insert([time; 2]);
        }
    }
}
