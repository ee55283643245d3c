//! Paints one tile's areas and lines.

use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::{CanvasWindingRule, OffscreenCanvasRenderingContext2d as Pen, Path2d};

use super::shapes::{IndexedLayer, Window};
use super::style::{Stroke, Theme};
use crate::city::Shape;
use crate::web::mercator::{self, Point, TILE};

/// Half the widest street.
const MARGIN: f64 = 24.0;
/// Points closer than this to the last one drawn are skipped.
const GRAIN: f64 = 0.6;

pub struct Tile {
    /// Its origin is the tile's corner, and its unit the CSS pixel.
    pub pen: Pen,
    pub window: Window,
    pub zoom: u8,
    pub theme: Theme,
}

impl Tile {
    pub fn local(&self, [x, y]: Point) -> Point {
        [x - self.window.low[0], y - self.window.low[1]]
    }

    fn size(&self) -> f64 {
        mercator::world_size(self.zoom.into())
    }

    pub fn paint_ground(&self, layers: &[IndexedLayer]) -> Result<(), JsValue> {
        self.pen.set_fill_style_str(self.theme.land());
        self.pen.fill_rect(0.0, 0.0, TILE, TILE);
        let level = f64::from(self.zoom) / 2.0;
        let mut lines = Vec::new();
        for layer in layers {
            if let Some((colour, outline)) = self.theme.fill(layer.kind(), level) {
                self.fill(layer, colour, outline)?;
            } else if let Some(stroke) = self.theme.stroke(layer.kind(), level) {
                let path = Path2d::new()?;
                self.shapes(layer).for_each(|shape| self.trace(shape, &path, false));
                lines.push((path, stroke));
            }
        }
        self.stroke(&lines)
    }

    fn shapes<'a>(&self, layer: &'a IndexedLayer) -> impl Iterator<Item = Shape<'a>> + use<'a> {
        layer.within(self.window.grown(MARGIN), self.size())
    }

    fn fill(&self, layer: &IndexedLayer, colour: &str, edge: Option<&str>) -> Result<(), JsValue> {
        self.pen.set_fill_style_str(colour);
        self.pen.set_stroke_style_str(edge.unwrap_or(colour));
        self.pen.set_line_width(0.6);
        // One path a shape: in a shared one, overlapping shapes would cut holes in each other.
        for shape in self.shapes(layer) {
            let path = Path2d::new()?;
            self.trace(shape, &path, true);
            self.pen.fill_with_path_2d_and_winding(&path, CanvasWindingRule::Evenodd);
            if edge.is_some() {
                self.pen.stroke_with_path(&path);
            }
        }
        Ok(())
    }

    /// Every casing goes under every street, so that junctions are open.
    fn stroke(&self, lines: &[(Path2d, Stroke)]) -> Result<(), JsValue> {
        let draw = |path, colour, width, dashes: Option<[f64; 2]>| {
            self.pen.set_stroke_style_str(colour);
            self.pen.set_line_width(width);
            self.pen.set_line_cap(if dashes.is_some() { "butt" } else { "round" });
            let dashes: Array = dashes.into_iter().flatten().map(JsValue::from).collect();
            self.pen.set_line_dash(&dashes).map(|()| self.pen.stroke_with_path(path))
        };
        self.pen.set_line_join("round");
        let (streets, rest): (Vec<_>, Vec<_>) = lines.iter().partition(|(_, s)| s.casing.is_some());
        for (path, stroke) in rest {
            draw(path, stroke.colour, stroke.width, stroke.dashes)?;
        }
        for (path, stroke) in &streets {
            let width = stroke.width + (stroke.width * 0.6).min(1.6);
            draw(path, stroke.casing.unwrap_or(stroke.colour), width, None)?;
        }
        streets.iter().try_for_each(|(path, stroke)| draw(path, stroke.colour, stroke.width, None))
    }

    fn trace(&self, shape: Shape, path: &Path2d, closed: bool) {
        let (size, reach) = (self.size(), self.window.grown(MARGIN));
        for ring in shape.rings() {
            let mut points = ring.iter().map(|&point| mercator::pixel(point, size)).peekable();
            let Some(mut last) = points.next() else { continue };
            let [x, y] = self.local(last);
            path.move_to(x, y);
            while let Some(point) = points.next() {
                let unseen = |&next: &Point| {
                    let sides = [last, point, next].map(|at| reach.sides_passed(at));
                    // A line keeps its far points, so that its dashes meet across tiles.
                    (closed && sides[0] & sides[1] & sides[2] != 0)
                        || mercator::distance(last, point) < GRAIN
                };
                if !points.peek().is_some_and(unseen) {
                    let [x, y] = self.local(point);
                    path.line_to(x, y);
                    last = point;
                }
            }
            if closed {
                path.close_path();
            }
        }
    }
}
