//! Ways by bicycle, car and taxi, from kerb to kerb.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use super::{
    Router, Walker,
    cost::Cost,
    network::Network,
    paths::{Anchor, Paths},
};
use crate::{
    city::{Edge, Point, Roads, Surface, Traits, Vehicle},
    units::{LatLon, Metres, Seconds},
};

/// With the junctions and lights of a town.
const BICYCLE_KMH: f64 = 14.0;
const ROUGH_BICYCLE_KMH: f64 = 10.0;
/// No vehicle serves a position that is further from its roads.
const FURTHEST_KERB_METRES: f64 = 800.0;
/// A position beside a bridge is more likely under it than on it.
const BRIDGE_METRES: f64 = 40.0;
const MOST_REMEMBERED: usize = 4000;

/// Where a vehicle stops for a position.
pub struct Kerb {
    pub at: LatLon,
    /// The seconds and metres on foot from the position, and to it.
    pub walks: [(Seconds, Metres); 2],
    anchor: Anchor,
}

/// Keep it for as long as the city stays the same: it remembers the positions it has seen.
pub struct RoadRouter {
    roads: Roads,
    network: Arc<Network>,
    /// In the order of [`Roads::VEHICLES`], each made when first needed.
    paths: [Option<Paths>; 3],
    walker: Walker,
    kerbs: BTreeMap<(usize, Point), Option<Rc<Kerb>>>,
}

impl RoadRouter {
    pub fn new(roads: Roads) -> RoadRouter {
        let network = Arc::new(Network::new(roads.streets.clone()));
        let (paths, kerbs) = Default::default();
        RoadRouter { roads, network, paths, walker: Walker::default(), kerbs }
    }

    /// `None` if the vehicle comes nowhere near, or the walker cannot get to it.
    pub fn kerb(&mut self, router: &mut Router, vehicle: Vehicle, at: LatLon) -> Option<Rc<Kerb>> {
        if self.walker != router.walker() || self.kerbs.len() >= MOST_REMEMBERED {
            (self.walker, self.kerbs) = (router.walker(), BTreeMap::new());
        }
        let key = (vehicle as usize, at.into());
        if let Some(known) = self.kerbs.get(&key) {
            return known.clone();
        }
        let kerb = self.paths(vehicle).kerb(at, FURTHEST_KERB_METRES).and_then(|anchor| {
            let kerb = anchor.foothold.at.into();
            let table = router.table(&[at, kerb]);
            let walk = |from, to| table.seconds(from, to).zip(table.metres(from, to));
            Some(Rc::new(Kerb { at: kerb, walks: [walk(0, 1)?, walk(1, 0)?], anchor }))
        });
        self.kerbs.insert(key, kerb.clone());
        kerb
    }

    /// The seconds and metres of the quickest way on clear roads.
    pub fn drive(&mut self, vehicle: Vehicle, from: &Kerb, to: &Kerb) -> Option<(Seconds, Metres)> {
        let [there, _] = self.paths(vehicle).costs(&from.anchor, &to.anchor);
        there.is_possible().then(|| (there.seconds(), there.metres()))
    }

    /// Empty if there is no way.
    pub fn line(&mut self, vehicle: Vehicle, from: &Kerb, to: &Kerb) -> Vec<LatLon> {
        self.paths(vehicle).walk(&from.anchor, &to.anchor).map(|way| way.line).unwrap_or_default()
    }

    fn paths(&mut self, vehicle: Vehicle) -> &Paths {
        let RoadRouter { roads, network, .. } = self;
        let index = Roads::VEHICLES.iter().position(|&known| known == vehicle).unwrap_or(0);
        self.paths[index].get_or_insert_with(|| {
            let edges = roads.streets.edges().iter().zip(&roads.open).zip(&network.metres);
            let (costs, handicaps) = (edges.map(|((edge, &open), &metres)| {
                let is_open = [0, 1].map(|direction| open & Roads::bit(vehicle, direction) != 0);
                let cost = Cost::new(metres * 3.6 / kmh(vehicle, edge), metres);
                let can_stop = is_open != [false; 2] && edge.surface != Surface::Road;
                let overhead =
                    if edge.traits.contains(Traits::BRIDGE) { BRIDGE_METRES } else { 0.0 };
                let costs = is_open.map(|is_open| if is_open { cost } else { Cost::NEVER });
                (costs, can_stop.then_some(overhead as f32))
            }))
            .unzip();
            Paths::with_costs(network.clone(), Walker::default(), costs, handicaps)
        })
    }
}

fn kmh(vehicle: Vehicle, edge: &Edge) -> f64 {
    match vehicle {
        Vehicle::Bicycle if edge.traits.contains(Traits::ROUGH) => ROUGH_BICYCLE_KMH,
        Vehicle::Bicycle => BICYCLE_KMH,
        _ => f64::from(edge.amount.max(1)),
    }
}
