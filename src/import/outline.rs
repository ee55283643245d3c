//! The outline of an area, put together from ways that may be out of order or missing.

use geo::{Area, Contains, Coord, LineString, MultiPolygon, Polygon};
use rustc_hash::FxHashMap;

use super::osm::{Element, Extract};
use crate::city::{Bounds, Plane, Point};

/// An extract, with the box and the flat plane in which its city lies.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub extract: &'a Extract,
    pub bounds: Bounds,
    pub plane: Plane,
}

impl<'a> Ground<'a> {
    pub fn coord(&self, node: u32) -> Coord {
        self.plane.project(self.extract.point(node)).into()
    }

    pub fn point(&self, coord: Coord) -> Point {
        self.plane.unproject(coord.into())
    }

    pub fn line(&self, nodes: &[u32]) -> LineString {
        nodes.iter().map(|&node| self.coord(node)).collect()
    }

    /// The ways of an element joined end to end. A chain that is whole ends where it begins.
    pub fn chains(&self, element: Element<'a>) -> Vec<Vec<u32>> {
        join(self.extract.members(element).flat_map(|member| self.extract.runs(member)).collect())
    }

    /// An element as polygons with holes. A chain with a gap is closed by a straight line.
    pub fn area(&self, element: Element<'a>) -> MultiPolygon {
        let rings = self.chains(element).into_iter().filter(|chain| chain.len() > 2);
        let mut rings: Vec<Polygon> =
            rings.map(|ring| Polygon::new(self.line(&ring), vec![])).collect();
        rings.sort_by_cached_key(|ring| -(ring.unsigned_area() as i64));
        let mut polygons: Vec<Polygon> = Vec::new();
        for ring in rings {
            let (ring, _) = ring.into_inner();
            match polygons.iter_mut().find(|polygon| polygon.contains(&ring.0[ring.0.len() / 2])) {
                Some(around) => around.interiors_push(ring),
                None => polygons.push(Polygon::new(ring, vec![])),
            }
        }
        MultiPolygon(polygons)
    }
}

/// Joins runs of nodes that share an end, whichever way each is drawn.
pub fn join(mut runs: Vec<&[u32]>) -> Vec<Vec<u32>> {
    runs.retain(|run| run.len() > 1);
    if let [only] = runs[..] {
        return vec![only.to_vec()];
    }
    let mut ending_at: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| !is_closed(run)) {
        for end in [run[0], run[run.len() - 1]] {
            ending_at.entry(end).or_default().push(index);
        }
    }
    let mut chains = Vec::new();
    for first in 0..runs.len() {
        let mut chain = std::mem::take(&mut runs[first]).to_vec();
        if chain.is_empty() {
            continue;
        }
        for _either_end in 0..2 {
            while !is_closed(&chain) {
                let end = chain[chain.len() - 1];
                let mut others = ending_at.get(&end).into_iter().flatten();
                let Some(&next) = others.find(|&&other| !runs[other].is_empty()) else { break };
                match std::mem::take(&mut runs[next]) {
                    [start, rest @ ..] if *start == end => chain.extend(rest),
                    backwards => chain.extend(backwards.iter().rev().skip(1)),
                }
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

pub fn is_closed(chain: &[u32]) -> bool {
    chain.first() == chain.last()
}

/// Whether an element is an area, given that its tags could mean one.
pub fn can_be_area(element: Element) -> bool {
    element.is_closed_way() && element.tag("area") != "no" || element.tag("type") == "multipolygon"
}

/// Whether an element is an open space that people walk across.
pub fn is_plaza(element: Element) -> bool {
    let paved = matches!(element.tag("highway"), "pedestrian" | "footway" | "platform");
    paved && can_be_area(element) && (element.has("area") || !element.is_way())
}
