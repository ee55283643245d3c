//! The walking network of an extract.

mod plaza;
mod tags;

use rustc_hash::FxHashMap;

use super::{
    osm::Element,
    outline::{Ground, is_plaza},
};
use crate::city::{Edge, Point, Streets, Surface, Traits};
pub use tags::duration;
use tags::{LIFT_SECONDS, Obstacle};

/// Streets are followed this far outside the city's box.
const MARGIN_METRES: f64 = 1000.0;
const NONE: u32 = u32::MAX;

pub fn build(ground: Ground) -> Streets {
    let extract = ground.extract;
    let reach = ground.bounds.widened(MARGIN_METRES);
    let outside = |node: &u32| !reach.contains(extract.point(*node).into());
    let (mut runs, mut plazas, mut obstacles) = (Vec::new(), Vec::new(), FxHashMap::default());
    for element in extract.elements() {
        if element.is_node() {
            let obstacle = tags::obstacle(element);
            obstacles
                .extend(obstacle.and_then(|found| Some((extract.nodes(element).next()?, found))));
        } else if let Some(surface) = tags::surface(element) {
            let whole = extract.members(element).flat_map(|way| extract.runs(way));
            let inside = whole.flat_map(|run| run.split(outside)).filter(|run| run.len() > 1);
            runs.extend(inside.map(|run| (element, surface, run)));
            plazas.extend(is_plaza(element).then_some(element));
        }
    }
    let mut network = Network::new(ground, obstacles, runs.iter().map(|(_, _, run)| *run));
    for &(way, surface, run) in &runs {
        network.add_run(way, surface, run);
    }
    for plaza in plazas {
        network.cross(plaza);
    }
    network.streets.without_fragments()
}

struct Network<'a> {
    ground: Ground<'a>,
    streets: Streets,
    obstacles: FxHashMap<u32, Obstacle>,
    /// For each node: how often ways pass it, with an end or an obstacle counting twice.
    passes: Vec<u8>,
    /// For each node: its junction, once it has one.
    junctions: Vec<u32>,
}

impl<'a> Network<'a> {
    fn new(
        ground: Ground<'a>,
        obstacles: FxHashMap<u32, Obstacle>,
        runs: impl Iterator<Item = &'a [u32]>,
    ) -> Network<'a> {
        let mut passes = vec![0u8; ground.extract.points().len()];
        let nodes = runs.flat_map(|run| {
            let (first, last) = (run[0], run[run.len() - 1]);
            run.iter()
                .copied()
                .chain((first != last).then_some([first, last]).into_iter().flatten())
        });
        for node in nodes.chain(obstacles.keys().copied()) {
            passes[node as usize] = passes[node as usize].saturating_add(1);
        }
        let junctions = vec![NONE; passes.len()];
        Network { ground, streets: Streets::default(), obstacles, passes, junctions }
    }

    fn is_junction(&self, node: u32) -> bool {
        self.passes[node as usize] > 1
    }

    /// Adds an edge for each stretch between junctions.
    fn add_run(&mut self, way: Element, surface: Surface, run: &[u32]) {
        let points: Vec<Point> = run.iter().map(|&node| self.ground.extract.point(node)).collect();
        let metres = self.ground.plane.length(&points).max(0.01);
        let whole = tags::edge(way, surface, metres);
        let mut start = 0;
        for end in 1..run.len() {
            if self.is_junction(run[end]) {
                let share = self.ground.plane.length(&points[start..=end]) / metres;
                let amount = (f64::from(whole.amount) * share).round() as u16;
                let (from, to) = (self.end_at(run[start]), self.end_at(run[end]));
                self.streets.add_edge(Edge { from, to, amount, ..whole }, &points[start + 1..end]);
                start = end;
            }
        }
    }

    /// The junction at which an edge ends. At an obstacle each edge has one of its own, joined to
    /// the others only as the obstacle allows.
    fn end_at(&mut self, node: u32) -> u32 {
        let at = self.ground.extract.point(node);
        if self.junctions[node as usize] == NONE {
            self.junctions[node as usize] = self.streets.add_junction(at);
        }
        let shared = self.junctions[node as usize];
        let Some(&obstacle) = self.obstacles.get(&node) else { return shared };
        let own = self.streets.add_junction(at);
        let link = |surface| Edge::new(own, shared, surface);
        match obstacle {
            Obstacle::Locked => {}
            Obstacle::Stile => self
                .streets
                .add_edge(Edge { traits: Traits::NO_WHEELCHAIR, ..link(Surface::Footway) }, &[]),
            Obstacle::Lift => {
                self.streets
                    .add_edge(Edge { amount: LIFT_SECONDS / 2, ..link(Surface::Lift) }, &[]);
            }
        }
        own
    }

    /// Adds straight lines across a square, between the ways that lead into it.
    fn cross(&mut self, square: Element<'a>) {
        let rings = self.ground.chains(square);
        let is_gate = |node: u32| self.junctions[node as usize] != NONE;
        let whole = tags::edge(square, Surface::Square, 0.0);
        for [from, to] in plaza::crossings(self.ground, &rings, is_gate) {
            let (from, to) = (self.end_at(from), self.end_at(to));
            self.streets.add_edge(Edge { from, to, incline: 0, ..whole }, &[]);
        }
    }
}
