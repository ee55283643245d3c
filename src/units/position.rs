//! Positions on the globe.

use serde::{Deserialize, Serialize};

const EARTH_RADIUS_METRES: f64 = 6_371_008.8;

/// WGS 84 degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct LatLon {
    pub lat: f64,
    pub lon: f64,
}

impl LatLon {
    pub fn is_on_earth(self) -> bool {
        self.lat.abs() <= 90.0 && self.lon.abs() <= 180.0
    }

    /// The great-circle distance. `libm` keeps it the same on every platform.
    pub fn metres_to(self, other: LatLon) -> f64 {
        let haversine = |degrees: f64| {
            let sine = libm::sin(degrees.to_radians() / 2.0);
            sine * sine
        };
        let narrowing = libm::cos(self.lat.to_radians()) * libm::cos(other.lat.to_radians());
        let arc = haversine(other.lat - self.lat) + narrowing * haversine(other.lon - self.lon);
        2.0 * EARTH_RADIUS_METRES * libm::asin(arc.sqrt().min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_degree_of_longitude_at_sixty_north_is_half_one_of_latitude() {
        let here = LatLon { lat: 60.0, lon: 24.0 };
        assert_eq!(here.metres_to(LatLon { lat: 61.0, lon: 24.0 }).round(), 111_195.0);
        assert_eq!(here.metres_to(LatLon { lat: 60.0, lon: 25.0 }).round(), 55_597.0);
    }
}
