//! Tables and walks for one walker in one city.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Liking, PleasantWalk, Table, TravelError, Walk, Walker,
    cost::Cost,
    network::Network,
    paths::{Anchor, Paths},
};
use crate::{
    city::{City, Point},
    units::{LatLon, Seconds},
};

/// Streets are this much longer than the straight line, in a typical town.
const DETOUR: f64 = 1.3;
/// Anchors take a few kilobytes each.
const MOST_REMEMBERED: usize = 2000;

/// Keep it for as long as the city stays the same: it remembers the positions it has seen.
pub struct Router {
    walker: Walker,
    /// None in a city without streets, whose distances are estimates.
    paths: Option<Paths>,
    anchors: BTreeMap<Point, Arc<Anchor>>,
}

/// A position on the globe, joined to the streets if there are any.
struct Stop {
    at: LatLon,
    anchor: Option<Arc<Anchor>>,
}

impl Router {
    pub fn new(city: &City, walker: Walker) -> Router {
        let network =
            (!city.streets.is_empty()).then(|| Arc::new(Network::new(city.streets.clone())));
        Router {
            walker,
            paths: network.map(|network| Paths::new(network, walker)),
            anchors: BTreeMap::new(),
        }
    }

    pub fn walker(&self) -> Walker {
        self.walker
    }

    /// Quicker than a new router, and free if nothing changes.
    pub fn set_walker(&mut self, walker: Walker) {
        if walker != self.walker {
            self.walker = walker;
            self.paths = self.paths.take().map(|paths| Paths::new(paths.network, walker));
            self.anchors.clear();
        }
    }

    /// Where a position joins the streets, or why it cannot.
    pub fn snap(&mut self, at: LatLon) -> Result<LatLon, TravelError> {
        Ok(self.stop(at)?.anchor.map_or(at, |anchor| anchor.foothold.at.into()))
    }

    /// A position that cannot be snapped is unreachable from all the others.
    pub fn table(&mut self, positions: &[LatLon]) -> Table {
        let size = positions.len();
        let stops: Vec<(usize, Stop)> = (0..)
            .zip(positions)
            .filter_map(|(index, &at)| Some((index, self.stop(at).ok()?)))
            .collect();
        let mut seconds = vec![Table::UNREACHABLE; size * size];
        seconds.iter_mut().step_by(size + 1).for_each(|to_itself| *to_itself = 0);
        let mut metres = seconds.clone();
        for (count, (a, one)) in stops.iter().enumerate() {
            for (b, other) in &stops[..count] {
                for (cell, cost) in
                    [a * size + b, b * size + a].into_iter().zip(self.costs(one, other))
                {
                    (seconds[cell], metres[cell]) = (cost.seconds(), cost.metres());
                }
            }
        }
        Table { size, seconds, metres }
    }

    /// The seconds from one position to each of many.
    pub fn seconds_from(&mut self, from: LatLon, targets: &[LatLon]) -> Vec<Option<Seconds>> {
        let from = self.stop(from).ok();
        let seconds = |&to: &LatLon| {
            let to = self.stop(to).ok()?;
            let [there, _] = self.costs(from.as_ref()?, &to);
            there.is_possible().then(|| there.seconds())
        };
        targets.iter().map(seconds).collect()
    }

    pub fn walk(&mut self, from: LatLon, to: LatLon) -> Result<Walk, TravelError> {
        let (a, b) = (self.stop(from)?, self.stop(to)?);
        let Some((paths, (start, goal))) = self
            .paths
            .as_ref()
            .zip(a.anchor.as_ref().zip(b.anchor.as_ref()))
            .filter(|_| from != to)
        else {
            let [cost, _] = self.costs(&a, &b);
            let (line, estimated) = (vec![from, to], self.paths.is_none());
            return Ok(Walk {
                seconds: cost.seconds(),
                metres: cost.metres(),
                line,
                estimated,
                ..Walk::default()
            });
        };
        Ok(door_to_door(paths.walk(start, goal)?, from, to))
    }

    /// None if the quickest way is about as good as any.
    pub fn pleasant_walk(
        &mut self,
        from: LatLon,
        to: LatLon,
        liking: Liking,
    ) -> Option<PleasantWalk> {
        let (start, goal) = (self.stop(from).ok()?.anchor?, self.stop(to).ok()?.anchor?);
        let found = self.paths.as_ref()?.pleasant_walk(&start, &goal, liking)?;
        Some(PleasantWalk { walk: door_to_door(found.walk, from, to), ..found })
    }

    pub(super) fn paths(&self) -> Option<&Paths> {
        self.paths.as_ref()
    }

    /// The estimate for a city without streets.
    pub(super) fn as_the_crow_flies(&self, from: LatLon, to: LatLon) -> Cost {
        self.walker.on_the_level(from.metres_to(to) * DETOUR)
    }

    fn stop(&mut self, at: LatLon) -> Result<Stop, TravelError> {
        if !at.is_on_earth() {
            return Err(TravelError::OffTheGlobe { lat: at.lat, lon: at.lon });
        }
        let Some(paths) = &self.paths else { return Ok(Stop { at, anchor: None }) };
        if let Some(anchor) = self.anchors.get(&at.into()) {
            return Ok(Stop { at, anchor: Some(anchor.clone()) });
        }
        if self.anchors.len() == MOST_REMEMBERED {
            self.anchors.clear();
        }
        let anchor = Arc::new(paths.anchor(at)?);
        self.anchors.insert(at.into(), anchor.clone());
        Ok(Stop { at, anchor: Some(anchor) })
    }

    /// There and back.
    fn costs(&self, a: &Stop, b: &Stop) -> [Cost; 2] {
        match (&self.paths, &a.anchor, &b.anchor) {
            _ if a.at == b.at => [Cost::ZERO; 2],
            (Some(paths), Some(a), Some(b)) => paths.costs(a, b),
            _ => [self.as_the_crow_flies(a.at, b.at); 2],
        }
    }
}

fn door_to_door(mut walk: Walk, from: LatLon, to: LatLon) -> Walk {
    walk.line.insert(0, from);
    walk.line.dedup();
    walk.line.push(to);
    walk
}
