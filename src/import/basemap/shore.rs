//! Water whose shore runs out of the extract: the sea, and rivers cut by the box.
//!
//! Each loose piece of shore is closed along the frame. By the even-odd rule the rings then tell
//! water from land, but not which is which: land is the side with the streets.

use geo::{BooleanOps, Contains, Coord, LineString, MultiPolygon, Polygon, Rect};

use crate::import::outline::{Ground, is_closed};

pub fn water(ground: Ground, chains: &[Vec<u32>], frame: Rect, land: &[Coord]) -> MultiPolygon {
    // Closing a little outside the frame leaves no slivers along it.
    let clearance = Coord { x: 5.0, y: 5.0 };
    let outside = Rect::new(frame.min() - clearance, frame.max() + clearance);
    let rings = chains.iter().map(|chain| {
        let mut shore = ground.line(chain);
        if !is_closed(chain) {
            close_along(&mut shore, outside);
        }
        Polygon::new(shore, vec![])
    });
    let mut rings = MultiPolygon(rings.collect());
    let is_inside =
        |street: &&Coord| rings.iter().filter(|ring| ring.contains(*street)).count() % 2 == 1;
    if land.iter().filter(is_inside).count() * 2 > land.len() {
        rings.0.push(outside.to_polygon());
    }
    rings.intersection(&frame.to_polygon())
}

/// Goes from the end to the nearest side, and anticlockwise round to the side nearest the start.
fn close_along(shore: &mut LineString, frame: Rect) {
    let (low, high) = (frame.min(), frame.max());
    let corners = [Coord { x: high.x, y: low.y }, high, Coord { x: low.x, y: high.y }, low];
    let nearest_side = |end: Coord| {
        let gaps = [end.y - low.y, high.x - end.x, high.y - end.y, end.x - low.x];
        let side = (0..4).min_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
        let (x, y) = (end.x.clamp(low.x, high.x), end.y.clamp(low.y, high.y));
        let foot = [(x, low.y), (high.x, y), (x, high.y), (low.x, y)][side];
        (side, Coord::from(foot))
    };
    let (first, leaving) = nearest_side(shore.0[shore.0.len() - 1]);
    let (last, entering) = nearest_side(shore.0[0]);
    shore.0.push(leaving);
    shore.0.extend(
        (first..).map(|side| side % 4).take_while(|&side| side != last).map(|side| corners[side]),
    );
    shore.0.push(entering);
}
