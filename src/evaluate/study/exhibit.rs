//! An itinerary as participants see it: without the reasons and notes that would name its method,
//! and with a sketch for a map, so that a link needs no city.

use serde::{Deserialize, Serialize};

use crate::{
    city::{Kind, Plane},
    plan::{DayPlan, Itinerary, Stop},
    units::{Clock, LatLon},
};

/// A sketch is a square with sides of this length, from its top left.
const SIDE: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Exhibit {
    pub days: Vec<ExhibitDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ExhibitDay {
    pub start: [u16; 2],
    pub end: Option<[u16; 2]>,
    pub metres: i32,
    pub stops: Vec<ExhibitStop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ExhibitStop {
    pub name: String,
    pub kind: Kind,
    pub begin: Clock,
    pub minutes: i32,
    /// Of the way there.
    pub travel: i32,
    pub at: [u16; 2],
}

impl Exhibit {
    /// Their sketches are to one scale.
    pub(super) fn in_one_frame(tours: &[&Itinerary]) -> Vec<Exhibit> {
        let days = tours.iter().flat_map(|tour| &tour.days);
        let ends =
            days.clone().flat_map(|day| day.end.iter().chain([&day.start]).map(|end| end.at()));
        let points: Vec<LatLon> =
            ends.chain(days.flat_map(|day| day.stops.iter().map(Stop::at))).collect();
        let Some(&origin) = points.first() else { return Vec::new() };
        let plane = Plane::at(origin.into());
        let span = |axis: usize| {
            let along = points.iter().map(|&at| plane.project(at.into())[axis]);
            along.fold((0.0, 0.0), |(low, high), x| (x.min(low), x.max(high)))
        };
        let ((west, east), (south, north)) = (span(0), span(1));
        let scale = SIDE / f64::max(east - west, north - south).max(1.0);
        let sketched = |at: LatLon| {
            let [x, y] = plane.project(at.into());
            [x - (west + east) / 2.0, (south + north) / 2.0 - y]
                .map(|off| (SIDE / 2.0 + off * scale) as u16)
        };
        let stop = |stop: &Stop| ExhibitStop {
            name: stop.name.clone(),
            kind: stop.kind,
            begin: stop.begin,
            minutes: stop.minutes,
            travel: stop.leg.minutes,
            at: sketched(stop.at()),
        };
        let day = |day: &DayPlan| ExhibitDay {
            start: sketched(day.start.at()),
            end: day.end.as_ref().map(|end| sketched(end.at())),
            metres: day.metres,
            stops: day.stops.iter().map(stop).collect(),
        };
        tours.iter().map(|tour| Exhibit { days: tour.days.iter().map(day).collect() }).collect()
    }

    pub fn stops(&self) -> usize {
        self.days.iter().map(|day| day.stops.len()).sum()
    }
}
