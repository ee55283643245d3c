//! The network for wheels, and how fast its traffic flows.

use std::sync::Arc;

use super::{
    HOURS_A_WEEK, Part, Point, Streets, Vehicle,
    file::{binary, geometry},
};

/// Roads are stored to this many ten-millionths of a degree: about a metre.
const GRAIN: u16 = 100;
/// The side of an area of traffic, in ten-millionths of a degree: about a kilometre.
const AREA: i32 = 100_000;

/// An edge's `amount` is a car's speed on it in km/h, when the road is clear. Nobody stops on a
/// [`super::Surface::Road`].
#[derive(Clone, Debug, PartialEq)]
pub struct Roads {
    pub streets: Arc<Streets>,
    /// For each edge, the [`Roads::bit`] of each vehicle and direction that it is open to.
    pub open: Vec<u8>,
}

impl Roads {
    pub const VEHICLES: [Vehicle; 3] = [Vehicle::Bicycle, Vehicle::Car, Vehicle::Taxi];

    /// Direction 0 is from `from` to `to`.
    pub fn bit(vehicle: Vehicle, direction: usize) -> u8 {
        let position = Roads::VEHICLES.iter().position(|&known| known == vehicle);
        position.map_or(0, |position| 1 << (2 * position + direction))
    }
}

impl Part for Roads {
    const TAG: [u8; 4] = *b"rds1";
    const NAME: &'static str = "roads";

    fn read(bytes: &[u8]) -> Option<Roads> {
        let (open, rest): (&[u8], _) = postcard::take_from_bytes(bytes).ok()?;
        let streets = geometry::read_streets(rest)?;
        (streets.edges().len() == open.len() && !streets.is_empty())
            .then(|| Roads { streets: Arc::new(streets), open: open.to_vec() })
    }

    fn write(&self) -> Vec<u8> {
        [binary(&self.open), geometry::write_streets(&self.streets, GRAIN)].concat()
    }
}

/// Speeds for each hour from Monday 00:00, in the city's local time. 0 is not known.
type Week = [u8; HOURS_A_WEEK];

#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    /// Speeds are percentages of that on a clear road, not km/h.
    pub relative: bool,
    pub everywhere: Week,
    /// Where more is known, in the order of [`Traffic::area`].
    pub areas: Vec<([i16; 2], Week)>,
}

impl Traffic {
    pub fn area(at: Point) -> [i16; 2] {
        [at.lat, at.lon].map(|units| units.div_euclid(AREA) as i16)
    }

    pub fn middle_of(area: [i16; 2]) -> Point {
        let [lat, lon] =
            area.map(|index| i32::from(index).saturating_mul(AREA).saturating_add(AREA / 2));
        Point { lat, lon }
    }

    /// The speeds at a position: its area's if there are any, with the city's for the gaps.
    pub fn around(&self, at: Point) -> impl Fn(usize) -> Option<u8> {
        let area = self.areas.binary_search_by_key(&Traffic::area(at), |&(area, _)| area);
        let local = area.map_or(&self.everywhere, |area| &self.areas[area].1);
        move |hour| [local[hour], self.everywhere[hour]].into_iter().find(|&speed| speed > 0)
    }
}

impl Part for Traffic {
    const TAG: [u8; 4] = *b"trf1";
    const NAME: &'static str = "traffic";

    fn read(bytes: &[u8]) -> Option<Traffic> {
        let (&relative, rest) = bytes.split_first()?;
        let (&everywhere, rest) = rest.split_first_chunk()?;
        let area = |record: &[u8]| {
            let (&[a, b, c, d], week) = record.split_first_chunk()?;
            Some(([[a, b], [c, d]].map(i16::from_le_bytes), week.try_into().ok()?))
        };
        let areas = rest.chunks(4 + HOURS_A_WEEK).map(area).collect::<Option<_>>()?;
        Some(Traffic { relative: relative > 0, everywhere, areas })
    }

    fn write(&self) -> Vec<u8> {
        let mut bytes = [&[u8::from(self.relative)], &self.everywhere[..]].concat();
        for (area, week) in &self.areas {
            bytes.extend(area.map(i16::to_le_bytes).as_flattened().iter().chain(week));
        }
        bytes
    }
}
