//! The network of an extract for bicycles, cars and taxis.

use std::sync::Arc;

use geo::Simplify;
use petgraph::{Graph, algo::kosaraju_scc};
use rustc_hash::FxHashMap;

use crate::{
    city::{Edge, Point, Roads, Streets, Surface, Traits, Vehicle},
    import::{osm::Element, outline::Ground},
};

/// Roads are followed this far outside the city's box.
const MARGIN_METRES: f64 = 1000.0;
/// Bends smaller than this are left out.
const TOLERANCE_METRES: f64 = 2.5;
/// Roads from which there is no way back are dropped, unless they are a network of this many
/// junctions, or of a fifth as many as the largest.
const LARGEST_FRAGMENT: usize = 300;

pub fn build(ground: Ground) -> Option<Roads> {
    let (extract, reach) = (ground.extract, ground.bounds.widened(MARGIN_METRES));
    let outside = |node: &u32| !reach.contains(extract.point(*node).into());
    let (mut runs, mut barriers) = (Vec::new(), FxHashMap::default());
    let mut passes = vec![0u8; extract.points().len()];
    for element in extract.elements() {
        if element.is_node() && element.has("barrier") {
            barriers.extend(extract.nodes(element).next().map(|node| (node, passing(element))));
        } else if let Some((edge, open)) = road(element) {
            for run in
                extract.runs(element).flat_map(|run| run.split(outside)).filter(|run| run.len() > 1)
            {
                for &node in run.iter().chain([&run[0], &run[run.len() - 1]]) {
                    passes[node as usize] = passes[node as usize].saturating_add(1);
                }
                runs.push((edge, open, run));
            }
        }
    }
    let mut stretches = Vec::new();
    for (edge, open, run) in runs {
        let mut start = 0;
        for end in (1..run.len()).filter(|&end| passes[run[end] as usize] > 1) {
            let nodes = &run[std::mem::replace(&mut start, end)..=end];
            let open = nodes.iter().filter_map(|node| barriers.get(node)).fold(open, |a, b| a & b);
            stretches.push(Stretch { edge, open, nodes });
        }
    }
    let mut junctions = FxHashMap::default();
    for stretch in &mut stretches {
        [stretch.edge.from, stretch.edge.to] = stretch.ends().map(|node| {
            let next = junctions.len() as u32;
            *junctions.entry(node).or_insert(next)
        });
    }
    Roads::VEHICLES.into_iter().for_each(|vehicle| close_dead_ends(&mut stretches, vehicle));
    Some(assemble(ground, &stretches)).filter(|roads| !roads.open.is_empty())
}

/// Of a way, between two junctions.
struct Stretch<'a> {
    edge: Edge,
    open: u8,
    nodes: &'a [u32],
}

impl Stretch<'_> {
    fn ends(&self) -> [u32; 2] {
        [self.nodes[0], self.nodes[self.nodes.len() - 1]]
    }
}

fn both_ways(vehicle: Vehicle) -> u8 {
    Roads::bit(vehicle, 0) | Roads::bit(vehicle, 1)
}

/// So that a vehicle which stops anywhere can also leave.
fn close_dead_ends(stretches: &mut [Stretch], vehicle: Vehicle) {
    let arcs = stretches.iter().flat_map(|Stretch { edge, open, .. }| {
        let both = [(edge.from, edge.to), (edge.to, edge.from)].into_iter().enumerate();
        both.filter(move |(direction, _)| open & Roads::bit(vehicle, *direction) != 0)
            .map(|(_, arc)| arc)
    });
    let graph = Graph::<(), ()>::from_edges(arcs);
    let parts = kosaraju_scc(&graph);
    let least = LARGEST_FRAGMENT.min(parts.iter().map(Vec::len).max().unwrap_or(0) / 5).max(2);
    let mut part_of = vec![None; graph.node_count()];
    for (number, part) in parts.iter().enumerate().filter(|(_, part)| part.len() >= least) {
        part.iter().for_each(|junction| part_of[junction.index()] = Some(number));
    }
    for Stretch { edge, open, .. } in stretches {
        let [from, to] = [edge.from, edge.to].map(|end| *part_of.get(end as usize)?);
        if from.is_none() || from != to {
            *open &= !both_ways(vehicle);
        }
    }
}

fn assemble(ground: Ground, stretches: &[Stretch]) -> Roads {
    let (mut streets, mut open, mut junctions) =
        (Streets::default(), Vec::new(), FxHashMap::default());
    for stretch in stretches.iter().filter(|stretch| stretch.open != 0) {
        let [from, to] = stretch.ends().map(|node| {
            *junctions
                .entry(node)
                .or_insert_with(|| streets.add_junction(ground.extract.point(node)))
        });
        let mut bends: Vec<Point> = Vec::new();
        if stretch.nodes.len() > 2 {
            let line = ground.line(stretch.nodes).simplify(TOLERANCE_METRES);
            bends.extend(line.0[1..line.0.len() - 1].iter().map(|&bend| ground.point(bend)));
        }
        streets.add_edge(Edge { from, to, ..stretch.edge }, &bends);
        open.push(stretch.open);
    }
    Roads { streets: Arc::new(streets), open }
}

/// The keys that speak for a vehicle, from the most specific. `access` comes after them.
fn keys(vehicle: Vehicle) -> &'static [&'static str] {
    match vehicle {
        Vehicle::Bicycle => &["bicycle", "vehicle"],
        Vehicle::Taxi => &["taxi", "psv", "motorcar", "motor_vehicle", "vehicle"],
        _ => &["motorcar", "motor_vehicle", "vehicle"],
    }
}

/// A bare `access` can shut a way, but does not open a footway to cars.
fn admits(element: Element, vehicle: Vehicle, usually: bool) -> bool {
    let allows =
        |value| matches!(value, "yes" | "designated" | "permissive" | "official" | "destination");
    match keys(vehicle).iter().find_map(|key| element.get(key)) {
        Some(value) => allows(value),
        None => usually && element.get("access").is_none_or(allows),
    }
}

/// A way as one edge, and the vehicles and directions that it is open to.
fn road(way: Element) -> Option<(Edge, u8)> {
    let highway = way.get("highway").filter(|_| way.is_way())?;
    // The mean speed of a car in km/h, with junctions and lights; whether cars, and bicycles, usually may.
    let (kmh, cars, bicycles) = match highway {
        "motorway" => (80, true, false),
        "motorway_link" => (45, true, false),
        "trunk" => (55, true, !way.has("motorroad")),
        "trunk_link" => (35, true, !way.has("motorroad")),
        "primary" | "primary_link" => (35, true, true),
        "secondary" | "secondary_link" => (30, true, true),
        "tertiary" | "tertiary_link" => (27, true, true),
        "unclassified" | "road" | "residential" => (22, true, true),
        "service" if matches!(way.tag("service"), "" | "alley") => (12, true, true),
        "living_street" => (8, true, true),
        "busway" => (25, false, false),
        "cycleway" | "path" | "track" => (8, false, true),
        "footway" | "pedestrian" | "bridleway" => (6, false, false),
        _ => return None,
    };
    if way.has("area") || way.has("sac_scale") {
        return None;
    }
    let is_implied =
        highway == "motorway" || matches!(way.tag("junction"), "roundabout" | "circular");
    let mut open = 0;
    for vehicle in Roads::VEHICLES {
        let (usually, exceptions): (_, &[&str]) = match vehicle {
            Vehicle::Bicycle => (bicycles, &["oneway:bicycle"]),
            Vehicle::Taxi => (cars, &["oneway:taxi", "oneway:psv"]),
            _ => (cars, &[]),
        };
        let directions = match exceptions.iter().chain(&["oneway"]).find_map(|key| way.get(key)) {
            Some("yes" | "true" | "1") => Roads::bit(vehicle, 0),
            Some("-1" | "reverse") => Roads::bit(vehicle, 1),
            Some("reversible") => 0,
            None if is_implied => Roads::bit(vehicle, 0),
            _ => both_ways(vehicle),
        };
        open |= if admits(way, vehicle, usually) { directions } else { 0 };
    }
    let is_fast = highway.starts_with("motorway") || way.has("motorroad");
    let mut traits = Traits::empty();
    traits.set(Traits::TUNNEL, way.tag("tunnel") == "yes");
    traits.set(Traits::BRIDGE, way.has("bridge"));
    traits.set(
        Traits::ROUGH,
        matches!(highway, "path" | "track")
            && !matches!(way.tag("surface"), "asphalt" | "paved" | "concrete"),
    );
    let edge = Edge::new(0, 0, if is_fast { Surface::Road } else { Surface::Street });
    (open != 0).then_some((Edge { traits, amount: kmh, ..edge }, open))
}

/// The vehicles that get past a barrier.
fn passing(barrier: Element) -> u8 {
    let (cars, bicycles) = match barrier.tag("barrier") {
        "bollard" | "block" | "chain" | "cycle_barrier" | "bus_trap" | "jersey_barrier"
        | "planter" => (false, true),
        "stile" | "turnstile" | "kissing_gate" | "full-height_turnstile" | "wall" | "fence" => {
            (false, false)
        }
        _ => (!barrier.has("locked"), !barrier.has("locked")),
    };
    let passes = |&vehicle: &Vehicle| {
        admits(barrier, vehicle, if vehicle == Vehicle::Bicycle { bicycles } else { cars })
    };
    Roads::VEHICLES.into_iter().filter(passes).map(both_ways).sum()
}
