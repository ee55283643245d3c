//! Positions as they are stored, boxes, and a flat projection for work within one city.

use serde::{Deserialize, Serialize};

use crate::units::LatLon;

const UNITS_PER_DEGREE: f64 = 1e7;
const METRES_PER_DEGREE: f64 = 111_195.0;

/// A position in ten-millionths of a degree, as in OpenStreetMap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub lat: i32,
    pub lon: i32,
}

impl From<LatLon> for Point {
    fn from(at: LatLon) -> Point {
        let units = |degrees: f64| (degrees * UNITS_PER_DEGREE).round() as i32;
        Point { lat: units(at.lat), lon: units(at.lon) }
    }
}

impl From<Point> for LatLon {
    fn from(point: Point) -> LatLon {
        let degrees = |units: i32| f64::from(units) / UNITS_PER_DEGREE;
        LatLon { lat: degrees(point.lat), lon: degrees(point.lon) }
    }
}

/// A box in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bounds {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl Bounds {
    /// The smallest box that holds every position.
    pub fn around<P: Into<LatLon>>(positions: impl IntoIterator<Item = P>) -> Option<Bounds> {
        let boxes = positions.into_iter().map(Into::into);
        boxes.map(|at| Bounds { west: at.lon, south: at.lat, east: at.lon, north: at.lat }).reduce(
            |a, b| Bounds {
                west: a.west.min(b.west),
                south: a.south.min(b.south),
                east: a.east.max(b.east),
                north: a.north.max(b.north),
            },
        )
    }

    /// Whether the box lies on the globe and has its sides in order.
    pub fn is_valid(self) -> bool {
        self.corners().iter().all(|corner| corner.is_on_earth())
            && self.west < self.east
            && self.south < self.north
    }

    /// South-west and north-east.
    pub fn corners(self) -> [LatLon; 2] {
        [LatLon { lat: self.south, lon: self.west }, LatLon { lat: self.north, lon: self.east }]
    }

    pub fn centre(self) -> LatLon {
        LatLon { lat: (self.south + self.north) / 2.0, lon: (self.west + self.east) / 2.0 }
    }

    pub fn contains(self, at: LatLon) -> bool {
        (self.south..=self.north).contains(&at.lat) && (self.west..=self.east).contains(&at.lon)
    }

    pub fn overlaps(self, other: Bounds) -> bool {
        self.west <= other.east
            && other.west <= self.east
            && self.south <= other.north
            && other.south <= self.north
    }

    /// How far outside the box a position is; 0 inside it.
    pub fn metres_to(self, at: LatLon) -> f64 {
        let (lat, lon) = (at.lat.max(self.south), at.lon.max(self.west));
        at.metres_to(LatLon { lat: lat.min(self.north), lon: lon.min(self.east) })
    }

    /// The box with a margin on every side.
    pub fn widened(self, metres: f64) -> Bounds {
        let lat = metres / METRES_PER_DEGREE;
        let lon = lat / libm::cos(self.centre().lat.to_radians()).max(0.01);
        Bounds {
            west: (self.west - lon).max(-180.0),
            south: (self.south - lat).max(-90.0),
            east: (self.east + lon).min(180.0),
            north: (self.north + lat).min(90.0),
        }
    }
}

/// Metres east and north of an origin. Within 30 km of it, lengths are right to under 1%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    origin: Point,
    metres_per_unit: [f64; 2],
}

impl Plane {
    pub fn at(origin: Point) -> Plane {
        let north = METRES_PER_DEGREE / UNITS_PER_DEGREE;
        let narrowing = libm::cos(LatLon::from(origin).lat.to_radians()).max(0.01);
        Plane { origin, metres_per_unit: [north * narrowing, north] }
    }

    #[inline]
    pub fn project(&self, point: Point) -> [f64; 2] {
        [
            (f64::from(point.lon) - f64::from(self.origin.lon)) * self.metres_per_unit[0],
            (f64::from(point.lat) - f64::from(self.origin.lat)) * self.metres_per_unit[1],
        ]
    }

    pub fn unproject(&self, [east, north]: [f64; 2]) -> Point {
        Point {
            lat: (f64::from(self.origin.lat) + north / self.metres_per_unit[1]).round() as i32,
            lon: (f64::from(self.origin.lon) + east / self.metres_per_unit[0]).round() as i32,
        }
    }

    #[inline]
    pub fn metres(&self, a: Point, b: Point) -> f64 {
        let ([ax, ay], [bx, by]) = (self.project(a), self.project(b));
        ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
    }

    pub fn length(&self, line: &[Point]) -> f64 {
        line.windows(2).map(|pair| self.metres(pair[0], pair[1])).sum()
    }
}
