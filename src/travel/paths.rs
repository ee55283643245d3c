//! A city's streets as one walker finds them.

use std::sync::Arc;

use super::{
    Access, TravelError, Walk, Walker,
    cost::Cost,
    hierarchy::{Label, Shortcuts},
    network::{Foothold, Network, Way},
};
use crate::{
    city::{Edge, Point, Surface, Traits},
    units::LatLon,
};

/// Further than this from any street, a position is not in the city.
const FURTHEST_METRES: f64 = 250.0;
/// A step-free street may be this much further off than the nearest street of all.
const STEP_FREE_METRES: f64 = 50.0;

pub struct Paths {
    pub network: Arc<Network>,
    walker: Walker,
    pub costs: Vec<[Cost; 2]>,
    shortcuts: Shortcuts,
    /// For each edge that may be snapped to, the metres by which it must be the nearest.
    handicaps: Vec<Option<f32>>,
}

/// A position joined to the streets.
pub struct Anchor {
    pub foothold: Foothold,
    approach: Cost,
    label: Label,
}

impl Paths {
    pub fn new(network: Arc<Network>, walker: Walker) -> Paths {
        let edges = network.streets.edges();
        let costs: Vec<_> = edges
            .iter()
            .zip(&network.metres)
            .map(|(edge, &metres)| walker.costs(edge, metres))
            .collect();
        let reach = network.streets.reach(&network.metres, |edge| walker.can_use(edge));
        let widest = reach.iter().flatten().copied().fold(0.0, f64::max);
        let handicap = |(edge, reach): (&Edge, Option<f64>)| {
            let cut_off = if reach? < widest { 60.0 } else { 0.0 };
            // A position beside a bridge is more likely under it than on it.
            let overhead = if edge.traits.contains(Traits::BRIDGE) { 10.0 } else { 0.0 };
            Some(cut_off + overhead)
        };
        let handicaps = edges.iter().zip(reach).map(handicap).collect();
        Paths::with_costs(network, walker, costs, handicaps)
    }

    pub fn with_costs(
        network: Arc<Network>,
        walker: Walker,
        costs: Vec<[Cost; 2]>,
        handicaps: Vec<Option<f32>>,
    ) -> Paths {
        let shortcuts = network.hierarchy.shortcuts(&network.streets, &costs);
        Paths { network, walker, costs, shortcuts, handicaps }
    }

    pub fn anchor(&self, at: LatLon) -> Result<Anchor, TravelError> {
        self.step_on(at).map(|anchor| self.labelled(anchor))
    }

    /// An anchor for searches only: [`Paths::costs`] knows no way from it.
    pub fn step_on(&self, at: LatLon) -> Result<Anchor, TravelError> {
        let foothold = self.foothold(at)?;
        let approach = self.walker.on_the_level(foothold.metres_off);
        Ok(Anchor { foothold, approach, label: Label::default() })
    }

    /// The nearest point at which a vehicle can stop, with nothing added for getting there.
    pub fn kerb(&self, at: LatLon, limit: f64) -> Option<Anchor> {
        let foothold =
            self.network.nearest(at.into(), limit, |edge| self.handicaps[edge].map(f64::from))?;
        Some(self.labelled(Anchor { foothold, approach: Cost::ZERO, label: Label::default() }))
    }

    fn labelled(&self, mut anchor: Anchor) -> Anchor {
        anchor.label = self.network.hierarchy.label(&self.shortcuts, self.ends(&anchor));
        anchor
    }

    fn foothold(&self, at: LatLon) -> Result<Foothold, TravelError> {
        let (point, LatLon { lat, lon }) = (Point::from(at), at);
        let nearest = self.network.nearest(point, f64::INFINITY, |_| Some(0.0));
        let nearest = nearest.ok_or(TravelError::NoRoute)?;
        if nearest.metres_off > FURTHEST_METRES {
            return Err(TravelError::FarFromStreets {
                lat,
                lon,
                km: at.metres_to(nearest.at.into()) / 1000.0,
            });
        }
        let (limit, failure) = match self.walker.access {
            Access::Any => (FURTHEST_METRES, TravelError::NoRoute),
            _ => (nearest.metres_off + STEP_FREE_METRES, TravelError::OnlyByStairs { lat, lon }),
        };
        self.network
            .nearest(point, limit, |edge| self.handicaps[edge].map(f64::from))
            .ok_or(failure)
    }

    /// Each end of an anchor's edge, with the costs to it and from it.
    pub fn ends(&self, anchor: &Anchor) -> [(u32, [Cost; 2]); 2] {
        let Foothold { edge, share, .. } = anchor.foothold;
        let ([forward, back], edge) = (self.costs[edge], self.network.streets.edges()[edge]);
        let parts = |costs: [Cost; 2], share| costs.map(|cost| anchor.approach + cost.part(share));
        [(edge.from, parts([back, forward], share)), (edge.to, parts([forward, back], 1.0 - share))]
    }

    /// The cost between two anchors on one edge, without leaving it.
    pub fn along(&self, from: &Anchor, to: &Anchor) -> Cost {
        if from.foothold.edge != to.foothold.edge {
            return Cost::NEVER;
        }
        let ahead = to.foothold.share - from.foothold.share;
        from.approach
            + self.costs[from.foothold.edge][usize::from(ahead < 0.0)].part(ahead.abs())
            + to.approach
    }

    /// There and back.
    pub fn costs(&self, a: &Anchor, b: &Anchor) -> [Cost; 2] {
        let [there, back] = a.label.costs(&b.label);
        [there.min(self.along(a, b)), back.min(self.along(b, a))]
    }

    /// The junctions that a way may start from and end at, each with the cost of the rest.
    pub fn termini(&self, from: &Anchor, to: &Anchor) -> [[(u32, Cost); 2]; 2] {
        [
            self.ends(from).map(|(junction, [outward, _])| (junction, outward)),
            self.ends(to).map(|(junction, [_, inward])| (junction, inward)),
        ]
    }

    /// From foothold to foothold, with the time and length from door to door.
    pub fn walk(&self, from: &Anchor, to: &Anchor) -> Result<Walk, TravelError> {
        let ([starts, goals], direct) = (self.termini(from, to), self.along(from, to));
        match self
            .network
            .search(&self.costs, starts, goals)
            .filter(|way| way.cost < direct.min(Cost::NEVER))
        {
            Some(way) => Ok(self.trace(from, to, way)),
            None if direct.is_possible() => {
                let mut trace = Trace { network: &self.network, walk: Walk::default(), steps: 0.0 };
                trace.follow(from.foothold, to.foothold);
                Ok(trace.finish(direct))
            }
            None => Err(TravelError::NoRoute),
        }
    }

    pub fn trace(&self, from: &Anchor, to: &Anchor, way: Way) -> Walk {
        let mut trace = Trace { network: &self.network, walk: Walk::default(), steps: 0.0 };
        let (a, b) = (from.foothold, to.foothold);
        trace.follow(a, trace.end(a.edge, way.start));
        for (edge, direction) in way.strides {
            trace.follow(trace.end(edge, direction), trace.end(edge, 1 - direction));
        }
        trace.follow(trace.end(b.edge, way.goal), b);
        trace.finish(way.cost)
    }
}

/// A walk being written out, edge by edge.
struct Trace<'a> {
    network: &'a Network,
    walk: Walk,
    steps: f64,
}

impl Trace<'_> {
    /// End 0 is `from`, and end 1 `to`.
    fn end(&self, edge: usize, end: usize) -> Foothold {
        let streets = &self.network.streets;
        let junction = [streets.edges()[edge].from, streets.edges()[edge].to][end];
        let (at, passed) =
            (streets.junctions()[junction as usize], 1 + end * streets.bends(edge).len());
        Foothold { edge, share: end as f64, passed, at, metres_off: 0.0 }
    }

    /// Both footholds are on one edge.
    fn follow(&mut self, from: Foothold, to: Foothold) {
        let streets = &self.network.streets;
        let mut bends = streets.bends(from.edge)
            [from.passed.min(to.passed) - 1..from.passed.max(to.passed) - 1]
            .to_vec();
        if to.passed < from.passed {
            bends.reverse();
        }
        self.walk.line.extend([from.at].into_iter().chain(bends).chain([to.at]).map(LatLon::from));
        let edge = streets.edges()[from.edge];
        self.walk.lift |= edge.surface == Surface::Lift;
        self.walk.ferry |= edge.surface == Surface::Ferry;
        if edge.surface == Surface::Steps && !edge.traits.contains(Traits::RAMP) {
            self.steps += f64::from(edge.amount) * (to.share - from.share).abs();
        }
    }

    fn finish(self, cost: Cost) -> Walk {
        Walk {
            seconds: cost.seconds(),
            metres: cost.metres(),
            steps: self.steps.round() as u32,
            ..self.walk
        }
    }
}
