//! Chooses the symbols and names of one zoom. They are laid out over the whole map, not tile by
//! tile, so that a name which crosses an edge is drawn whole.

use std::collections::{HashMap, HashSet};

use web_sys::OffscreenCanvasRenderingContext2d as Pen;

use super::lettering::{Face, LINE_HEIGHT, Label, SYMBOL_RADIUS};
use super::ruler::Ruler;
use super::shapes::{IndexedLayer, Window};
use super::style::{least_fame, named_from};
use crate::city::{Category, LayerKind, Place, Spot, SpotKind};
use crate::web::map::scene::{PIN, Scene, spread};
use crate::web::mercator::{self, Point};

/// Street names are laid out one block of this side at a time, and stay inside their block.
const BLOCK: f64 = 2048.0;
const CELL: f64 = 5.0;
/// How far a street may stray from its straight name.
const MOST_BEND: f64 = 3.5;
const REPEAT_AFTER: f64 = 280.0;
/// Bounds the work for one leg, however long.
const MOST_ROUTE_CELLS: u32 = 20_000;
const FOOD_FROM_LEVEL: f64 = 17.5;

/// Everything that may be named.
#[derive(Clone, Copy)]
pub struct Subjects<'a> {
    pub places: &'a [Place],
    pub spots: &'a [Spot],
    /// Its stops are named first, and other names keep off its route.
    pub trip: &'a Scene,
    /// In CSS pixels.
    pub screen_width: f64,
}

#[derive(Default)]
pub struct Labels {
    zoom: u8,
    /// Each symbol's pixel, and its place's position among the city's.
    pub symbols: Vec<(Point, usize)>,
    pub names: Vec<Label>,
    blocks: HashSet<[i32; 2]>,
    taken: HashSet<[i32; 2]>,
    route: HashSet<[i32; 2]>,
}

impl Labels {
    pub fn new(
        zoom: u8,
        Subjects { places, spots, trip, screen_width }: Subjects,
        pen: &Pen,
    ) -> Labels {
        let mut labels = Labels { zoom, ..Labels::default() };
        labels.add_trip(trip, screen_width, pen);
        let level = labels.level();
        let stops: HashSet<&String> = trip.pins.iter().filter_map(|pin| pin.id.as_ref()).collect();
        let (food, sights): (Vec<_>, Vec<_>) = (places.iter().enumerate())
            .filter(|(_, place)| !stops.contains(&place.id))
            .partition(|(_, place)| place.category() == Category::Food);
        let famous = sights.into_iter().filter(|(_, p)| f64::from(p.fame) >= least_fame(level));
        for (index, place) in famous.chain(food.into_iter().filter(|_| level >= FOOD_FROM_LEVEL)) {
            labels.add_place(index, place, pen);
        }
        spots.iter().for_each(|spot| labels.add_district(spot, pen));
        labels
    }

    fn add_trip(&mut self, trip: &Scene, screen_width: f64, pen: &Pen) {
        let size = self.size();
        for line in &trip.lines {
            let line = Ruler::new(line.path.iter().map(|&at| mercator::pixel(at, size)));
            let steps = (0..MOST_ROUTE_CELLS).map(|step| f64::from(step) * CELL);
            let points = steps.take_while(|&along| along <= line.length()).map(|d| line.at(d));
            self.route.extend(points.flat_map(|at| cells(Window::around(at, [0.0; 2]))));
        }
        let pixels = spread(trip.pins.iter().map(|pin| pin.at), size);
        let faces = pixels.iter().map(|&at| Window::around(at, [PIN / 2.0 - 2.0; 2]));
        self.taken.extend(faces.flat_map(cells));
        let columns = pixels.iter().map(|&[x, _]| x);
        let (west, east) = (columns.clone().fold(f64::MAX, f64::min), columns.fold(0.0, f64::max));
        for (pin, at) in trip.pins.iter().zip(pixels).filter(|(pin, _)| pin.id.is_some()) {
            let name = Label::wrapped(&pin.title, Face::Stop, pen);
            let mut sides = name.sides(at, PIN / 2.0 + 6.0).to_vec();
            // With the whole day on screen, a name must not run off its edge.
            let leeway = screen_width / 2.0 - name.half_size[0];
            sides.retain(|[x, _]| {
                east - west > screen_width || (x - (west + east) / 2.0).abs() < leeway
            });
            // Close up, a name on the route is better than none.
            if !self.add_name(&name, &sides, true) && self.level() >= 15.0 {
                self.add_name(&name, &sides, false);
            }
        }
    }

    fn add_district(&mut self, spot: &Spot, pen: &Pen) {
        let levels = match spot.kind {
            SpotKind::Town => 0.0..15.0,
            SpotKind::District => 13.5..16.5,
            _ => return,
        };
        if levels.contains(&self.level()) {
            let name = Label::wrapped(&spot.name.to_uppercase(), Face::District, pen);
            self.add_name(&name, &[mercator::pixel(spot.at, self.size())], true);
        }
    }

    fn level(&self) -> f64 {
        f64::from(self.zoom) / 2.0
    }

    fn size(&self) -> f64 {
        mercator::world_size(self.zoom.into())
    }

    fn add_place(&mut self, index: usize, place: &Place, pen: &Pen) {
        let at = mercator::pixel(place.at, self.size());
        let elbow_room = if self.level() < 18.0 { 12.0 } else { 0.0 };
        let symbol = Window::around(at, [SYMBOL_RADIUS; 2]);
        if !self.is_free(symbol.grown(elbow_room)) {
            return;
        }
        let name = Label::wrapped(&place.name, Face::Place(place.category()), pen);
        if self.add_name(&name, &name.sides(at, SYMBOL_RADIUS + 3.0), true) || self.level() >= 16.0
        {
            self.taken.extend(cells(symbol));
            self.symbols.push((at, index));
        }
    }

    /// Puts a level name at the first of the centres that is free.
    fn add_name(&mut self, name: &Label, centres: &[Point], off_route: bool) -> bool {
        let room = |centre| Window::around(centre, name.half_size);
        let crosses_route = |centre| cells(room(centre)).any(|cell| self.route.contains(&cell));
        let suits = |&&at: &&Point| self.is_free(room(at)) && !(off_route && crosses_route(at));
        let Some(&centre) = centres.iter().find(suits) else { return false };
        self.taken.extend(cells(room(centre).grown(2.0)));
        self.names.push(Label { centre, ..name.clone() });
        true
    }

    fn is_free(&self, window: Window) -> bool {
        cells(window).all(|cell| !self.taken.contains(&cell))
    }

    /// Names the streets of the block that holds a point, unless that is done.
    pub fn name_streets_near(&mut self, point: Point, layers: &[IndexedLayer], pen: &Pen) {
        let block = point.map(|pixels| (pixels / BLOCK).floor() as i32);
        if !self.blocks.insert(block) {
            return;
        }
        let (block, level) = (Window::cell(block, BLOCK), self.level());
        let mut written: HashMap<&str, Vec<Point>> = HashMap::new();
        let named = |layer: &&IndexedLayer| named_from(layer.kind()).is_some_and(|l| level >= l);
        for layer in layers.iter().rev().filter(named) {
            let face = if layer.kind() == LayerKind::River { Face::Water } else { Face::Street };
            for shape in layer.within(block, self.size()) {
                let Some(text) = shape.name else { continue };
                let name = Label::straight(text, face, pen);
                for part in shape.rings() {
                    let line = Ruler::new(part.iter().map(|&at| mercator::pixel(at, self.size())));
                    self.write_along(&line, &name, block, written.entry(text).or_default());
                }
            }
        }
    }

    fn write_along(&mut self, line: &Ruler, name: &Label, block: Window, others: &mut Vec<Point>) {
        let width = 2.0 * name.half_size[0];
        let slack = line.length() - width;
        // From the middle outwards, so that a short street has its name centred.
        let shifts = (0..).map(|step| f64::from((step + 1) / 2 * (1 - step % 2 * 2)) * 16.0);
        for shift in shifts.take_while(|shift| 2.0 * shift.abs() <= slack) {
            let from = slack / 2.0 + shift;
            let (a, b) = (line.at(from), line.at(from + width));
            let centre = mercator::between(a, b, 0.5);
            let inside = [a, b].iter().all(|&end| block.grown(-LINE_HEIGHT).contains(end));
            if !inside || others.iter().any(|&at| mercator::distance(at, centre) < REPEAT_AFTER) {
                continue;
            }
            let steps = (width / 8.0).ceil() as u32;
            let mut shares = (0..=steps).map(|step| f64::from(step) / f64::from(steps.max(1)));
            let room = |share| Window::around(mercator::between(a, b, share), [6.0; 2]);
            let bend = |share| {
                mercator::distance(mercator::between(a, b, share), line.at(from + share * width))
            };
            let needed: Vec<Window> = shares.clone().map(room).collect();
            if shares.all(|s| bend(s) <= MOST_BEND) && needed.iter().all(|&w| self.is_free(w)) {
                self.taken.extend(needed.into_iter().flat_map(cells));
                let angle = ((b[1] - a[1]) / (b[0] - a[0])).atan();
                self.names.push(Label { centre, angle, ..name.clone() });
                others.push(centre);
            }
        }
    }
}

fn cells(window: Window) -> impl Iterator<Item = [i32; 2]> {
    let [[left, top], [right, bottom]] =
        [window.low, window.high].map(|corner| corner.map(|edge| (edge / CELL).floor() as i32));
    (left..=right).flat_map(move |column| (top..=bottom).map(move |row| [column, row]))
}
