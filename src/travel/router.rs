//! Tables and walks for one walker in one city.

use super::{Table, TravelError, Walk, Walker};
use crate::{city::City, units::LatLon};

/// Streets are this much longer than the straight line, in a typical town.
const DETOUR: f64 = 1.3;

/// Keep it for as long as the walker stays the same: it remembers each position it has seen.
pub struct Router {
    walker: Walker,
}

impl Router {
    pub fn new(_city: &City, walker: Walker) -> Router {
        Router { walker }
    }

    pub fn walker(&self) -> Walker {
        self.walker
    }

    pub fn set_walker(&mut self, walker: Walker) {
        self.walker = walker;
    }

    /// Where a position joins the streets, or why it cannot.
    pub fn snap(&mut self, at: LatLon) -> Result<LatLon, TravelError> {
        at.is_on_earth().then_some(at).ok_or(TravelError::OffTheGlobe { lat: at.lat, lon: at.lon })
    }

    /// A position that cannot be snapped is unreachable from all the others.
    pub fn table(&mut self, positions: &[LatLon]) -> Table {
        let mut table = Table { size: positions.len(), seconds: Vec::new(), metres: Vec::new() };
        for (from, to) in positions.iter().flat_map(|a| positions.iter().map(move |b| (a, b))) {
            let walk = self.walk(*from, *to).ok();
            table.seconds.push(walk.as_ref().map_or(Table::UNREACHABLE, |walk| walk.seconds));
            table.metres.push(walk.as_ref().map_or(Table::UNREACHABLE, |walk| walk.metres));
        }
        table
    }

    /// The seconds from one position to each of many.
    pub fn seconds_from(&mut self, from: LatLon, targets: &[LatLon]) -> Vec<Option<i32>> {
        targets.iter().map(|&to| self.walk(from, to).ok().map(|walk| walk.seconds)).collect()
    }

    pub fn walk(&mut self, from: LatLon, to: LatLon) -> Result<Walk, TravelError> {
        let metres = self.snap(from)?.metres_to(self.snap(to)?) * DETOUR;
        let seconds = (metres * 3600.0 / f64::from(self.walker.metres_per_hour)).ceil() as i32;
        let line = vec![from, to];
        Ok(Walk { seconds, metres: metres as i32, line, estimated: true, ..Walk::default() })
    }
}
