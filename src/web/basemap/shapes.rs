//! The basemap's shapes, found by where they lie.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::city::{Basemap, Layer, LayerKind, Shape};
use crate::web::mercator::{self, Point};

/// A box in CSS pixels of the whole world at one zoom.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: Point,
    pub high: Point,
}

impl Window {
    pub fn around([x, y]: Point, [half_width, half_height]: Point) -> Window {
        Window { low: [x - half_width, y - half_height], high: [x + half_width, y + half_height] }
    }

    /// One cell of a square grid.
    pub fn cell([column, row]: [i32; 2], side: f64) -> Window {
        let low = [f64::from(column) * side, f64::from(row) * side];
        Window { low, high: [low[0] + side, low[1] + side] }
    }

    pub fn grown(self, by: f64) -> Window {
        Window { low: self.low.map(|edge| edge - by), high: self.high.map(|edge| edge + by) }
    }

    /// One bit for each side that the point lies beyond.
    pub fn sides_passed(self, [x, y]: Point) -> u8 {
        u8::from(x < self.low[0])
            | u8::from(x > self.high[0]) << 1
            | u8::from(y < self.low[1]) << 2
            | u8::from(y > self.high[1]) << 3
    }

    pub fn contains(self, point: Point) -> bool {
        self.sides_passed(point) == 0
    }
}

pub struct IndexedLayer {
    layer: Layer,
    /// Boxes in the unit square, each with its shape's number.
    tree: RTree<GeomWithData<Rectangle<Point>, u32>>,
}

impl IndexedLayer {
    pub fn all(basemap: Basemap) -> Vec<IndexedLayer> {
        basemap.layers.into_iter().map(IndexedLayer::new).collect()
    }

    fn new(layer: Layer) -> IndexedLayer {
        let boxes = layer.shapes().zip(0..).filter_map(|(shape, number)| {
            let [a, b] = shape.bounds()?.corners().map(mercator::project);
            Some(GeomWithData::new(Rectangle::from_corners(a, b), number))
        });
        IndexedLayer { tree: RTree::bulk_load(boxes.collect()), layer }
    }

    pub fn kind(&self) -> LayerKind {
        self.layer.kind
    }

    /// The shapes that touch a window, in a world `size` pixels wide.
    pub fn within(&self, window: Window, size: f64) -> impl Iterator<Item = Shape<'_>> {
        let [low, high] = [window.low, window.high].map(|at| mercator::scaled(at, 1.0 / size));
        let found = self.tree.locate_in_envelope_intersecting(AABB::from_corners(low, high));
        found.map(|entry| self.layer.shape(entry.data as usize))
    }
}
