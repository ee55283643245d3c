//! The shapes that the page draws under a plan.

use serde::{Deserialize, Serialize};

use super::{Bounds, Point};

/// In drawing order, over a background of land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum LayerKind {
    Sea,
    Wood,
    Park,
    Beach,
    Water,
    /// A paved area: a pedestrian square, a wide pier, a bridge deck.
    Plaza,
    Building,
    /// The first of the layers of lines.
    River,
    Pier,
    Ferry,
    Rail,
    Path,
    Steps,
    Service,
    Pedestrian,
    Minor,
    Secondary,
    Primary,
    Motorway,
}

impl LayerKind {
    /// Areas are filled by the even-odd rule, which cuts out their holes. The rest are lines.
    pub fn is_area(self) -> bool {
        self < LayerKind::River
    }
}

/// Layers in drawing order; an empty layer is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Basemap {
    pub layers: Vec<Layer>,
}

/// Shapes of one kind, in flat arrays.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub kind: LayerKind,
    pub(super) points: Vec<Point>,
    /// Ring `r` is `points[rings[r]..rings[r + 1]]`.
    pub(super) rings: Vec<u32>,
    /// Shape `s` has the rings `shapes[s]..shapes[s + 1]`.
    pub(super) shapes: Vec<u32>,
    /// The named shapes, in order.
    pub(super) names: Vec<(u32, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    pub name: Option<&'a str>,
    points: &'a [Point],
    rings: &'a [u32],
}

impl Layer {
    pub fn new(kind: LayerKind) -> Layer {
        Layer { kind, points: Vec::new(), rings: vec![0], shapes: vec![0], names: Vec::new() }
    }

    pub fn push<'a>(&mut self, name: Option<&str>, rings: impl IntoIterator<Item = &'a [Point]>) {
        if let Some(name) = name {
            self.names.push((self.len() as u32, name.to_owned()));
        }
        for ring in rings {
            self.points.extend_from_slice(ring);
            self.rings.push(self.points.len() as u32);
        }
        self.shapes.push(self.rings.len() as u32 - 1);
    }

    pub fn len(&self) -> usize {
        self.shapes.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn shape(&self, index: usize) -> Shape<'_> {
        let named = self.names.binary_search_by_key(&(index as u32), |(shape, _)| *shape);
        Shape {
            name: named.ok().map(|found| self.names[found].1.as_str()),
            points: &self.points,
            rings: &self.rings[self.shapes[index] as usize..=self.shapes[index + 1] as usize],
        }
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        (0..self.len()).map(|index| self.shape(index))
    }
}

impl<'a> Shape<'a> {
    /// An area's outlines and holes, which do not repeat their first point; or a line's parts.
    pub fn rings(self) -> impl Iterator<Item = &'a [Point]> {
        self.rings.windows(2).map(move |ends| &self.points[ends[0] as usize..ends[1] as usize])
    }

    pub fn bounds(self) -> Option<Bounds> {
        Bounds::around(self.rings().flatten().copied())
    }
}
