//! The map's projection. Zoom counts half steps: two levels double the scale, so that a day's walk
//! can fill a small screen without stretching the tiles.

use std::f64::consts::{PI, TAU};

use crate::units::LatLon;

/// The side of a tile in CSS pixels.
pub const TILE: f64 = 256.0;
pub const MAX_ZOOM: u8 = 38;

/// `[x, y]`, y pointing down.
pub type Point = [f64; 2];

/// The width of the whole world in CSS pixels.
pub fn world_size(zoom: f64) -> f64 {
    TILE * (zoom / 2.0).exp2()
}

pub fn zoom_of(world_size: f64) -> f64 {
    2.0 * (world_size / TILE).log2()
}

/// A position in the unit square of Web Mercator.
pub fn project(at: LatLon) -> Point {
    let sine = at.lat.clamp(-85.0, 85.0).to_radians().sin();
    [at.lon / 360.0 + 0.5, 0.5 - ((1.0 + sine) / (1.0 - sine)).ln() / (4.0 * PI)]
}

pub fn unproject([x, y]: Point) -> LatLon {
    LatLon { lat: ((0.5 - y) * TAU).sinh().atan().to_degrees(), lon: (x - 0.5) * 360.0 }
}

pub fn scaled([x, y]: Point, factor: f64) -> Point {
    [x * factor, y * factor]
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The point `share` of the way from `a` to `b`.
pub fn between(a: Point, b: Point, share: f64) -> Point {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// A position in CSS pixels of a world `size` wide.
pub fn pixel(at: impl Into<LatLon>, size: f64) -> Point {
    scaled(project(at.into()), size)
}
