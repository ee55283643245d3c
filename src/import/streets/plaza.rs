//! The lines on which people cut across an open square.

use geo::{Coord, Line, Vector2DOps, line_intersection::line_intersection};

use crate::import::outline::{Ground, is_closed};

/// A larger square has its gates thinned, since the work grows with the square of their number.
const MOST_GATES: usize = 48;
const MOST_SIDES: usize = 2000;
/// A line is left out if those already there are at most this much longer.
const TOLERATED_DETOUR: f64 = 1.15;

/// Pairs of gates with a clear line between them that is a real short cut, shortest first.
pub fn crossings(
    ground: Ground,
    rings: &[Vec<u32>],
    is_gate: impl Fn(u32) -> bool,
) -> Vec<[u32; 2]> {
    let pairs = rings.iter().flat_map(|ring| ring.windows(2));
    let sides: Vec<Line> =
        pairs.map(|pair| Line::new(ground.coord(pair[0]), ground.coord(pair[1]))).collect();
    let mut gates: Vec<u32> =
        rings.iter().flat_map(|ring| &ring[1..]).copied().filter(|&node| is_gate(node)).collect();
    if sides.len() > MOST_SIDES || !rings.iter().all(|ring| is_closed(ring)) {
        return Vec::new();
    }
    gates = gates.iter().copied().step_by(gates.len().div_ceil(MOST_GATES).max(1)).collect();
    let coords: Vec<Coord> = gates.iter().map(|&gate| ground.coord(gate)).collect();
    let pairs = (0..gates.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut pairs: Vec<_> =
        pairs.map(|(a, b)| ((coords[a] - coords[b]).magnitude(), a, b)).collect();
    pairs.sort_by(|x, y| x.0.total_cmp(&y.0));

    let mut shortest = vec![vec![f64::INFINITY; gates.len()]; gates.len()];
    (0..gates.len()).for_each(|gate| shortest[gate][gate] = 0.0);
    let mut lines = Vec::new();
    for (metres, a, b) in pairs {
        if shortest[a][b] > metres * TOLERATED_DETOUR
            && is_clear(Line::new(coords[a], coords[b]), &sides)
        {
            lines.push([gates[a], gates[b]]);
            let (from_a, from_b) = (shortest[a].clone(), shortest[b].clone());
            for (x, row) in shortest.iter_mut().enumerate() {
                for (y, known) in row.iter_mut().enumerate() {
                    *known = known.min((from_a[x] + from_b[y]).min(from_b[x] + from_a[y]) + metres);
                }
            }
        }
    }
    lines
}

/// Whether a line between two points of an outline stays inside it.
fn is_clear(line: Line, sides: &[Line]) -> bool {
    let middle = (line.start + line.end) / 2.0;
    let east_of_middle = |side: &&Line| {
        (side.start.y > middle.y) != (side.end.y > middle.y)
            && middle.x < side.start.x + (middle.y - side.start.y) / side.dy() * side.dx()
    };
    sides.iter().filter(east_of_middle).count() % 2 == 1
        && !sides.iter().any(|side| line_intersection(line, *side).is_some_and(|at| at.is_proper()))
}
