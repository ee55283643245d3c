//! A place while it is still one or more map elements with a shape.

use geo::{
    Area, BoundingRect, Centroid, Contains, Coord, InteriorPoint, MultiPolygon, Rect, Vector2DOps,
};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::kinds;
use crate::{
    city::{Category, Kind, fold},
    import::{
        osm::Element,
        outline::{Ground, can_be_area},
    },
};

pub struct Candidate<'a> {
    /// The one that gives it its id comes first.
    pub elements: Vec<Element<'a>>,
    pub kind: Kind,
    /// Folded; empty if it has none.
    pub name: String,
    pub at: Coord,
    /// Empty for a node or a line.
    pub area: MultiPolygon,
    pub square_metres: f64,
}

impl<'a> Candidate<'a> {
    pub fn new(ground: Ground<'a>, element: Element<'a>) -> Option<Candidate<'a>> {
        let kind = kinds::kind(element)?;
        let name = element.name().or((kind == Kind::Viewpoint).then_some(""))?;
        // A remark in brackets tells the parts of one thing apart.
        let name = fold(name.split_once(" (").map_or(name, |(before, _)| before));
        let is_area = can_be_area(element) && kind != Kind::Street;
        let area = if is_area { ground.area(element) } else { MultiPolygon(vec![]) };
        let inside = || {
            area.centroid().filter(|centre| area.contains(centre)).or_else(|| area.interior_point())
        };
        let in_city = |at: &Coord| ground.bounds.contains(ground.point(*at).into());
        let at = inside().map(Coord::from).filter(in_city).or_else(|| {
            let nodes = ground.extract.nodes(element).map(|node| ground.coord(node));
            middle(&nodes.filter(in_city).collect::<Vec<_>>())
        })?;
        let square_metres = area.unsigned_area();
        if matches!(kind, Kind::Historic | Kind::Building) && is_district(ground, element) {
            return None;
        }
        Some(Candidate { elements: vec![element], kind, name, at, area, square_metres })
    }

    /// The first value that any of its elements has for a key.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.elements.iter().find_map(|element| element.get(key))
    }

    pub fn any(&self, test: impl Fn(Element<'a>) -> bool) -> bool {
        self.elements.iter().any(|&element| test(element))
    }

    pub fn is_food(&self) -> bool {
        self.kind.category() == Category::Food
    }

    pub fn metres_to(&self, other: &Candidate) -> f64 {
        (self.at - other.at).magnitude()
    }

    pub fn encloses(&self, other: &Candidate) -> bool {
        self.square_metres > other.square_metres && self.area.contains(&other.at)
    }

    fn envelope(&self) -> Rect {
        self.area.bounding_rect().unwrap_or(Rect::new(self.at, self.at))
    }
}

/// A protected area this large is an old town that the whole day is spent in, not a stop.
fn is_district(ground: Ground, element: Element) -> bool {
    let nodes: Vec<u32> = ground.extract.nodes(element).collect();
    !element.has("building")
        && ground
            .line(&nodes)
            .bounding_rect()
            .is_some_and(|all| all.width().min(all.height()) > 450.0)
}

/// The middle of a straight line, or else the point of it nearest to the middle of them all.
fn middle(points: &[Coord]) -> Option<Coord> {
    let mean = points.iter().fold(Coord::zero(), |sum, &point| sum + point) / points.len() as f64;
    let off = |point: &Coord| (*point - mean).magnitude_squared();
    let nearest = points.iter().copied().min_by(|a, b| off(a).total_cmp(&off(b)));
    if points.len() == 2 { Some(mean) } else { nearest }
}

/// Finds the candidates whose boxes come near a position.
pub struct Nearby(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Nearby {
    pub fn new(candidates: &[Candidate]) -> Nearby {
        let boxes = candidates.iter().map(Candidate::envelope).enumerate().map(|(index, rect)| {
            GeomWithData::new(Rectangle::from_corners(rect.min().into(), rect.max().into()), index)
        });
        Nearby(RTree::bulk_load(boxes.collect()))
    }

    pub fn around(&self, at: Coord, metres: f64) -> impl Iterator<Item = usize> {
        let square =
            AABB::from_corners([at.x - metres, at.y - metres], [at.x + metres, at.y + metres]);
        self.0.locate_in_envelope_intersecting(square).map(|found| found.data)
    }
}
