//! The shapes of an extract that are drawn under a plan.

mod shore;
mod tags;

use std::collections::BTreeMap;

use geo::{Area, BooleanOps, Coord, LineString, MultiPolygon, Rect, Simplify};

use super::{
    osm::Element,
    outline::{Ground, is_closed, join},
};
use crate::city::{Basemap, Bounds, Layer, LayerKind, Point};

const TOLERANCE_METRES: f64 = 0.4;
/// Shapes are drawn this far outside the city's box.
const MARGIN_METRES: f64 = 150.0;
/// Around a city on the open sea, the water goes on this far, so that it does not end in view.
const SEA_MARGIN_METRES: f64 = 3000.0;
const LAND_SAMPLES: usize = 200;

pub fn build(ground: Ground) -> Basemap {
    let extract = ground.extract;
    let mut map = Drawing::new(ground);
    let (mut coast, mut waters) = (Vec::new(), Vec::new());
    let mut lines: BTreeMap<(LayerKind, Option<&str>), Vec<&[u32]>> = BTreeMap::new();
    for element in extract.elements().filter(|element| !element.is_node()) {
        if element.tag("natural") == "coastline" {
            coast.extend(extract.runs(element));
        }
        match tags::layer(element) {
            Some(LayerKind::Water) => waters.push(element),
            Some(kind) if kind.is_area() => map.add_area(kind, element),
            Some(kind) => {
                let name =
                    element.name().filter(|_| !matches!(kind, LayerKind::Rail | LayerKind::Ferry));
                lines.entry((kind, name)).or_default().extend(extract.runs(element));
            }
            None => {}
        }
    }
    let land = land_samples(
        ground,
        lines.iter().filter(|(key, _)| key.0 >= LayerKind::Path).flat_map(|(_, runs)| runs),
    );
    map.add_sea(&join(coast), &land);
    waters.into_iter().for_each(|water| map.add_water(water, &land));
    for ((kind, name), runs) in lines {
        join(runs).iter().for_each(|chain| map.add_line(kind, name, chain));
    }
    Basemap { layers: map.layers.into_values().collect() }
}

fn land_samples<'a>(ground: Ground, streets: impl Iterator<Item = &'a &'a [u32]>) -> Vec<Coord> {
    let in_box = |node: &u32| ground.bounds.contains(ground.extract.point(*node).into());
    let nodes: Vec<u32> = streets.map(|run| run[0]).filter(in_box).collect();
    nodes.iter().step_by(nodes.len() / LAND_SAMPLES + 1).map(|&node| ground.coord(node)).collect()
}

struct Drawing<'a> {
    ground: Ground<'a>,
    reach: Bounds,
    layers: BTreeMap<LayerKind, Layer>,
}

impl<'a> Drawing<'a> {
    fn new(ground: Ground<'a>) -> Drawing<'a> {
        Drawing { ground, reach: ground.bounds.widened(MARGIN_METRES), layers: BTreeMap::new() }
    }

    fn frame(&self, bounds: Bounds) -> Rect {
        let [low, high] = bounds.corners().map(|corner| self.ground.plane.project(corner.into()));
        Rect::new(Coord::from(low), Coord::from(high))
    }

    fn reaches(&self, node: u32) -> bool {
        self.reach.contains(self.ground.extract.point(node).into())
    }

    fn add_sea(&mut self, coast: &[Vec<u32>], land: &[Coord]) {
        if !coast.is_empty() {
            let frame = self.frame(self.ground.bounds);
            let mut sea = shore::water(self.ground, coast, frame, land);
            if sea.unsigned_area() > frame.unsigned_area() / 4.0 {
                let wider = self.frame(self.ground.bounds.widened(SEA_MARGIN_METRES));
                sea = shore::water(self.ground, coast, wider, land);
            }
            self.add_polygons(LayerKind::Sea, None, &sea);
        }
    }

    fn add_water(&mut self, water: Element<'a>, land: &[Coord]) {
        let chains = self.ground.chains(water);
        let well_inside = self.ground.bounds.widened(-MARGIN_METRES);
        let runs_out = |chain: &Vec<u32>| {
            let mut ends = [chain[0], chain[chain.len() - 1]].into_iter();
            !is_closed(chain)
                && ends.all(|end| !well_inside.contains(self.ground.extract.point(end).into()))
        };
        if chains.iter().any(runs_out) {
            let area = shore::water(self.ground, &chains, self.frame(self.ground.bounds), land);
            self.add_polygons(LayerKind::Water, water.name(), &area);
        } else {
            self.add_area(LayerKind::Water, water);
        }
    }

    fn add_area(&mut self, kind: LayerKind, element: Element<'a>) {
        let extract = self.ground.extract;
        let name = if kind == LayerKind::Building { None } else { element.name() };
        let whole = extract.runs(element).next().filter(|run| run.len() > 3 && is_closed(run));
        match whole {
            // Nearly every shape is a house, which needs neither joining nor cutting.
            Some(ring) if kind == LayerKind::Building => {
                if self.reaches(ring[0]) {
                    let corners: Vec<Point> =
                        ring[1..].iter().map(|&node| extract.point(node)).collect();
                    self.push(kind, None, &[&corners]);
                }
            }
            _ if extract.nodes(element).all(|node| self.reaches(node)) => {
                self.add_polygons(kind, name, &self.ground.area(element));
            }
            _ => {
                let cut =
                    self.ground.area(element).intersection(&self.frame(self.reach).to_polygon());
                self.add_polygons(kind, name, &cut);
            }
        }
    }

    fn add_polygons(&mut self, kind: LayerKind, name: Option<&str>, area: &MultiPolygon) {
        for polygon in area {
            let rings = [polygon.exterior()].into_iter().chain(polygon.interiors());
            let rings: Vec<Vec<Point>> = rings.map(|ring| self.simplified(ring)).collect();
            let rings: Vec<&[Point]> =
                rings.iter().filter(|ring| ring.len() > 3).map(|ring| &ring[1..]).collect();
            self.push(kind, name, &rings);
        }
    }

    fn add_line(&mut self, kind: LayerKind, name: Option<&str>, chain: &[u32]) {
        let beyond = |&a: &u32, &b: &u32| !self.reaches(a) && !self.reaches(b);
        let parts = chain.chunk_by(|a, b| !beyond(a, b)).filter(|part| part.len() > 1);
        let parts: Vec<Vec<Point>> =
            parts.map(|part| self.simplified(&self.ground.line(part))).collect();
        parts.iter().for_each(|part| self.push(kind, name, &[part]));
    }

    fn simplified(&self, line: &LineString) -> Vec<Point> {
        let points =
            |line: &LineString| line.coords().map(|&coord| self.ground.point(coord)).collect();
        if line.0.len() > 7 { points(&line.simplify(TOLERANCE_METRES)) } else { points(line) }
    }

    fn push(&mut self, kind: LayerKind, name: Option<&str>, rings: &[&[Point]]) {
        if rings.first().is_some_and(|ring| ring.len() > 1) {
            self.layers
                .entry(kind)
                .or_insert_with(|| Layer::new(kind))
                .push(name, rings.iter().copied());
        }
    }
}
