//! Addresses that hand one leg to a navigation app. They carry coordinates and nothing else.

use serde::Serialize;

use crate::{
    plan::{Mode, Stop, Trip},
    units::LatLon,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HandOff {
    pub app: String,
    pub url: String,
}

/// For the leg to the stop at `position`, or after the last stop to the day's end. Empty if the
/// trip has no such leg.
pub fn directions(trip: &Trip, day: usize, position: usize) -> Vec<HandOff> {
    let Some(([from, to], mode)) = ends(trip, day, position) else { return Vec::new() };
    // OpenStreetMap has no timetables, and Apple documents no flag for bicycles.
    let (google, apple, osm) = match mode {
        Mode::Walk | Mode::Ferry => ("walking", "&dirflg=w", "foot"),
        Mode::Transit => ("transit", "&dirflg=r", "foot"),
        Mode::Bicycle => ("bicycling", "", "bike"),
        Mode::Taxi | Mode::Car => ("driving", "&dirflg=d", "car"),
    };
    let [from, to] = [from, to].map(|at| format!("{:.6},{:.6}", at.lat, at.lon));
    let (origin, destination) = (from.replace(',', "%2C"), to.replace(',', "%2C"));
    let apps = [
        (
            "Google Maps",
            format!(
                "https://www.google.com/maps/dir/?api=1&origin={origin}&destination={destination}&travelmode={google}"
            ),
        ),
        ("Apple Maps", format!("https://maps.apple.com/?saddr={from}&daddr={to}{apple}")),
        (
            "OpenStreetMap",
            format!(
                "https://www.openstreetmap.org/directions?engine=fossgis_osrm_{osm}&route={origin}%3B{destination}"
            ),
        ),
        ("Another app", format!("geo:{to}")),
    ];
    apps.into_iter().map(|(app, url)| HandOff { app: app.to_owned(), url }).collect()
}

/// The ends of the leg's line, which unlike the markers are at the doors, and its mode.
fn ends(trip: &Trip, day: usize, position: usize) -> Option<([LatLon; 2], Mode)> {
    let day = trip.itinerary.days.get(day)?;
    let (leg, to) = match day.stops.get(position) {
        Some(stop) => (&stop.leg, stop.at()),
        None => (&day.way_back, day.end.as_ref().filter(|_| position == day.stops.len())?.at()),
    };
    let from = day.stops[..position].last().map_or(day.start.at(), Stop::at);
    let point = |&[lat, lon]: &[f64; 2]| LatLon { lat, lon };
    let mode = if leg.rides.is_empty() { Mode::Walk } else { leg.mode };
    Some(([leg.path.first().map_or(from, point), leg.path.last().map_or(to, point)], mode))
}
