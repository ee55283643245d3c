//! Chooses the symbols and names of one zoom. They are laid out over the whole map, not tile by
//! tile, so that a name which crosses an edge is drawn whole.

use std::collections::{HashMap, HashSet};

use web_sys::OffscreenCanvasRenderingContext2d as Pen;

use super::lettering::{Face, LINE_HEIGHT, Label, SYMBOL_RADIUS};
use super::shapes::{IndexedLayer, Window};
use super::style::{least_fame, named_from};
use crate::city::{Category, LayerKind, Place, Spot, SpotKind};
use crate::web::mercator::{self, Point};

/// Street names are laid out one block of this side at a time, and stay inside their block.
const BLOCK: f64 = 2048.0;
const CELL: f64 = 5.0;
/// How far a street may stray from its straight name.
const MOST_BEND: f64 = 3.5;
const REPEAT_AFTER: f64 = 280.0;
const FOOD_FROM_LEVEL: f64 = 17.5;

pub struct Labels {
    pub zoom: u8,
    /// Each symbol's pixel, and its place's position among the city's.
    pub symbols: Vec<(Point, usize)>,
    pub names: Vec<Label>,
    blocks: HashSet<[i32; 2]>,
    taken: HashSet<[i32; 2]>,
}

impl Labels {
    pub fn new(zoom: u8, places: &[Place], spots: &[Spot], pen: &Pen) -> Labels {
        let (blocks, taken) = Default::default();
        let mut labels = Labels { zoom, symbols: Vec::new(), names: Vec::new(), blocks, taken };
        let level = labels.level();
        let is_food = |index: &usize| places[*index].category() == Category::Food;
        let (food, sights): (Vec<usize>, Vec<usize>) = (0..places.len()).partition(is_food);
        let shown = |index: &usize| f64::from(places[*index].fame) >= least_fame(level);
        let food = food.into_iter().filter(|_| level >= FOOD_FROM_LEVEL);
        for index in sights.into_iter().filter(shown).chain(food) {
            labels.add_place(index, &places[index], pen);
        }
        for spot in spots {
            let levels = match spot.kind {
                SpotKind::Town => 0.0..15.0,
                SpotKind::District => 13.5..16.5,
                _ => continue,
            };
            if levels.contains(&level) {
                let name = Label::wrapped(&spot.name.to_uppercase(), Face::District, pen);
                labels.add_name(name, &[mercator::pixel(spot.at, labels.size())]);
            }
        }
        labels
    }

    fn level(&self) -> f64 {
        f64::from(self.zoom) / 2.0
    }

    fn size(&self) -> f64 {
        mercator::world_size(self.zoom.into())
    }

    fn add_place(&mut self, index: usize, place: &Place, pen: &Pen) {
        let at @ [x, y] = mercator::pixel(place.at, self.size());
        let elbow_room = if self.level() < 18.0 { 12.0 } else { 0.0 };
        let symbol = Window::around(at, [SYMBOL_RADIUS; 2]);
        if !self.is_free(symbol.grown(elbow_room)) {
            return;
        }
        let name = Label::wrapped(&place.name, Face::Place(place.category()), pen);
        // Far enough out to stay clear of a stop's pin, which is larger than the symbol.
        let [across, down] = name.half_size.map(|half| half + SYMBOL_RADIUS + 7.0);
        let sides = [[x + across, y], [x - across, y], [x, y + down], [x, y - down]];
        if self.add_name(name, &sides) || self.level() >= 16.0 {
            self.taken.extend(cells(symbol));
            self.symbols.push((at, index));
        }
    }

    /// Puts a level name at the first of the centres that is free.
    fn add_name(&mut self, name: Label, centres: &[Point]) -> bool {
        let room = |centre| Window::around(centre, name.half_size);
        let Some(&centre) = centres.iter().find(|&&at| self.is_free(room(at).grown(3.0))) else {
            return false;
        };
        self.taken.extend(cells(room(centre)));
        self.names.push(Label { centre, ..name });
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

/// A line whose points know their distance from its start.
struct Ruler(Vec<(f64, Point)>);

impl Ruler {
    fn new(points: impl Iterator<Item = Point>) -> Ruler {
        let mut marks: Vec<(f64, Point)> = Vec::new();
        for point in points {
            let along =
                marks.last().map_or(0.0, |&(at, last)| at + mercator::distance(last, point));
            marks.push((along, point));
        }
        Ruler(marks)
    }

    fn length(&self) -> f64 {
        self.0.last().map_or(-1.0, |&(along, _)| along)
    }

    fn at(&self, along: f64) -> Point {
        let next = self.0.partition_point(|&(at, _)| at < along).min(self.0.len() - 1);
        let ((from, a), (to, b)) = (self.0[next.saturating_sub(1)], self.0[next]);
        if to > from { mercator::between(a, b, (along - from) / (to - from)) } else { b }
    }
}
