//! Mined visits as a figure for the Lab's map.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::VisitData;
use crate::{
    mining::PlaceOverview,
    units::LatLon,
    web::{
        js::{Js, give, take},
        map::figure::{Figure, FigurePin, FigureRoute, FigureStroke},
    },
};

/// More would slow the map, and show no more.
const MOST_PHOTOS: usize = 6000;
const MOST_PLACES: usize = 300;
const MOST_FLOWS: usize = 120;
/// The map is framed round the places that have this share of all visitors between them.
const FRAMED_SHARE: f64 = 0.9;

#[derive(Deserialize, Tsify)]
pub struct Shown {
    photos: bool,
    places: bool,
    flows: bool,
    /// Indices into the overview's places, to be numbered in order.
    chosen: Vec<usize>,
}

fn at(place: &PlaceOverview) -> LatLon {
    LatLon { lat: place.lat, lon: place.lon }
}

#[wasm_bindgen]
impl VisitData {
    pub fn figure(&self, shown: Ts<Shown>) -> Js<Figure> {
        let (shown, places) = (take(&shown)?, &self.overview.places);
        let chosen: Vec<_> = shown.chosen.iter().filter_map(|&index| places.get(index)).collect();
        let path: Vec<LatLon> = chosen.iter().map(|place| at(place)).collect();
        let pins = chosen.iter().zip(1..).map(|(place, number)| FigurePin {
            at: at(place),
            label: if chosen.len() > 1 { number.to_string() } else { String::new() },
            title: place.name.clone(),
            class: "day-1".to_owned(),
        });
        let layers = [
            shown.photos.then(|| self.photos()),
            shown.places.then(|| self.places()),
            shown.flows.then(|| self.flows()),
        ];
        give(&Figure {
            strokes: layers.into_iter().flatten().flatten().collect(),
            pins: pins.collect(),
            frame: if path.is_empty() { self.frame() } else { path.clone() },
            routes: vec![FigureRoute { path, class: "day-1".to_owned() }],
        })
    }

    fn frame(&self) -> Vec<LatLon> {
        let (report, places) = (&self.overview.report, &self.overview.places);
        let near = places.iter().filter(|place| !report.far_places.contains(&place.id));
        let mut left = FRAMED_SHARE * near.clone().map(|p| f64::from(p.visitors)).sum::<f64>();
        let is_needed = |place: &&PlaceOverview| {
            left -= f64::from(place.visitors);
            left + f64::from(place.visitors) > 0.0
        };
        let photos =
            self.mined.history.photos.iter().take(if places.is_empty() { MOST_PHOTOS } else { 0 });
        near.take_while(is_needed).map(at).chain(photos.map(|photo| photo.at.into())).collect()
    }

    fn photos(&self) -> Vec<FigureStroke> {
        let all = &self.mined.history.photos;
        let sample = all.iter().step_by(all.len().div_ceil(MOST_PHOTOS).max(1));
        let stroke = |(is_matched, class): (bool, &str)| {
            let own = sample.clone().filter(|photo| photo.poi.is_some() == is_matched);
            let paths = own.map(|photo| vec![photo.at.into()]).collect();
            FigureStroke { paths, class: class.to_owned(), width: 3.5 }
        };
        [(false, "photo unmatched"), (true, "photo")].map(stroke).into()
    }

    fn flows(&self) -> Vec<FigureStroke> {
        let (flows, places) = (&self.overview.flows, &self.overview.places);
        let strokes = flows.iter().take(MOST_FLOWS).map(|flow| FigureStroke {
            paths: vec![bow(at(&places[flow.from]), at(&places[flow.to]))],
            class: "flow".to_owned(),
            width: 1.0 + 5.0 * f64::from(flow.visitors) / f64::from(flows[0].visitors),
        });
        strokes.collect()
    }

    /// The area of a disc grows with its visitors.
    fn places(&self) -> Vec<FigureStroke> {
        let places = &self.overview.places;
        let strokes = places.iter().take(MOST_PLACES).map(|place| FigureStroke {
            paths: vec![vec![at(place)]],
            class: if place.discovered { "spot discovered" } else { "spot" }.to_owned(),
            width: 4.0 + 26.0 * (f64::from(place.visitors) / f64::from(places[0].visitors)).sqrt(),
        });
        strokes.collect()
    }
}

/// An arc that bends clockwise, so that the two directions between two places lie apart.
fn bow(from: LatLon, to: LatLon) -> Vec<LatLon> {
    let narrowing = from.lat.to_radians().cos().max(0.01);
    let (north, east) = (to.lat - from.lat, to.lon - from.lon);
    let point = |step: u8| {
        let along = f64::from(step) / 12.0;
        let aside = 0.5 * along * (1.0 - along);
        LatLon {
            lat: from.lat + along * north + aside * east * narrowing,
            lon: from.lon + along * east - aside * north / narrowing,
        }
    };
    (0..=12).map(point).collect()
}
