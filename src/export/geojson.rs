//! GeoJSON: a point for each stop and a line for each day and each ride.

use serde_json::{Value, json};

use super::{description, line, rides::in_words, title};
use crate::plan::{DayPlan, Trip};

pub fn write(trip: &Trip) -> String {
    let features: Vec<Value> = trip.itinerary.days.iter().flat_map(features).collect();
    let collection = json!({
        "type": "FeatureCollection",
        "name": title(trip),
        "attribution": trip.itinerary.credit,
        "features": features,
    });
    format!("{collection}\n")
}

fn features(day: &DayPlan) -> impl Iterator<Item = Value> {
    let stops = day.stops.iter().zip(1..).map(|(stop, number): (_, u32)| {
        let properties = json!({
            "id": stop.id, "name": stop.name, "category": stop.category, "visit": stop.visit,
            "date": day.date, "number": number, "begin": stop.begin, "leave": stop.leave,
            "description": description(stop),
        });
        feature("Point", json!([stop.lon, stop.lat]), properties)
    });
    let line: Vec<[f64; 2]> = line(day).into_iter().map(|[lat, lon]| [lon, lat]).collect();
    let properties = json!({ "date": day.date, "metres": day.metres });
    let legs = day.stops.iter().map(|stop| &stop.leg).chain([&day.way_back]);
    let rides = legs.flat_map(|leg| leg.rides.iter().map(move |ride| (ride, leg.path_of(ride))));
    let rides = rides.filter(|(_, path)| path.len() > 1).map(|(ride, path)| {
        let line: Vec<[f64; 2]> = path.iter().map(|&[lat, lon]| [lon, lat]).collect();
        let properties =
            json!({ "date": day.date, "vehicle": ride.vehicle, "description": in_words(ride) });
        feature("LineString", json!(line), properties)
    });
    stops
        .chain((line.len() > 1).then(|| feature("LineString", json!(line), properties)))
        .chain(rides)
}

fn feature(kind: &str, coordinates: Value, properties: Value) -> Value {
    let geometry = json!({ "type": kind, "coordinates": coordinates });
    json!({ "type": "Feature", "geometry": geometry, "properties": properties })
}
