//! Points in square cells so small that any two in one cell are within the radius of each other.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::squared;

/// Just under the side of a square whose diagonal is 1.
const SIDE: f64 = 0.707;
/// A disc reaches this many cells each way.
const REACH: i32 = 2;

pub struct Grid {
    radius: f64,
    /// Cell by cell.
    pub points: Vec<[f64; 2]>,
    /// Where each of `points` stood in the input.
    pub origins: Vec<u32>,
    pub cells: Vec<Cell>,
    by_key: FxHashMap<[i32; 2], u32>,
}

pub struct Cell {
    pub members: Range<usize>,
    /// The corners of the box round its points.
    low: [f64; 2],
    high: [f64; 2],
    sum: [f64; 2],
}

impl Cell {
    /// No point of the cell is nearer, squared.
    pub fn nearest(&self, at: [f64; 2]) -> f64 {
        squared(at, [0, 1].map(|axis| at[axis].max(self.low[axis]).min(self.high[axis])))
    }

    fn farthest(&self, at: [f64; 2]) -> f64 {
        let span = |axis: usize| (at[axis] - self.low[axis]).max(self.high[axis] - at[axis]);
        squared([0.0; 2], [span(0), span(1)])
    }
}

fn key(at: [f64; 2], radius: f64) -> [i32; 2] {
    at.map(|metres| (metres / (radius * SIDE)).floor() as i32)
}

impl Grid {
    pub fn new(input: &[[f64; 2]], radius: f64) -> Grid {
        let (mut by_key, mut cells) = (FxHashMap::default(), Vec::<Cell>::new());
        let mut homes = Vec::with_capacity(input.len());
        for &at in input {
            let home = *by_key.entry(key(at, radius)).or_insert_with(|| {
                cells.push(Cell { members: 0..0, low: at, high: at, sum: [0.0; 2] });
                cells.len() as u32 - 1
            });
            let cell = &mut cells[home as usize];
            cell.members.end += 1;
            cell.low = [0, 1].map(|axis| cell.low[axis].min(at[axis]));
            cell.high = [0, 1].map(|axis| cell.high[axis].max(at[axis]));
            cell.sum = [0, 1].map(|axis| cell.sum[axis] + at[axis]);
            homes.push(home);
        }
        let mut start = 0;
        for cell in &mut cells {
            (cell.members, start) = (start..start, start + cell.members.end);
        }
        let (mut points, mut origins) = (vec![[0.0; 2]; input.len()], vec![0; input.len()]);
        for (origin, home) in homes.into_iter().enumerate() {
            let end = &mut cells[home as usize].members.end;
            (points[*end], origins[*end]) = (input[origin], origin as u32);
            *end += 1;
        }
        Grid { radius, points, origins, cells, by_key }
    }

    /// The square of the radius.
    pub fn reach(&self) -> f64 {
        self.radius * self.radius
    }

    /// The cells that may hold a point within the radius of anything in the cell of `at`.
    pub fn around(&self, at: [f64; 2]) -> impl Iterator<Item = usize> {
        let [x, y] = key(at, self.radius);
        let steps = (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dy| (dx, dy)));
        steps.filter_map(move |(dx, dy)| {
            self.by_key.get(&[x.checked_add(dx)?, y.checked_add(dy)?]).map(|&cell| cell as usize)
        })
    }

    /// The members of a cell that lie within the radius of `at`.
    pub fn within(&self, cell: usize, at: [f64; 2]) -> impl Iterator<Item = usize> {
        let cell = &self.cells[cell];
        let members = if cell.nearest(at) <= self.reach() { cell.members.clone() } else { 0..0 };
        members.filter(move |&member| squared(self.points[member], at) <= self.reach())
    }

    /// The number of points within the radius of `at`, and their mean.
    pub fn mean_near(&self, at: [f64; 2]) -> Option<(usize, [f64; 2])> {
        let (mut count, mut sum) = (0, [0.0; 2]);
        let mut add = |points: usize, [x, y]: [f64; 2]| {
            (count, sum) = (count + points, [sum[0] + x, sum[1] + y]);
        };
        for index in self.around(at) {
            let cell = &self.cells[index];
            if cell.farthest(at) <= self.reach() {
                add(cell.members.len(), cell.sum);
            } else {
                self.within(index, at).for_each(|member| add(1, self.points[member]));
            }
        }
        (count > 0).then(|| (count, sum.map(|total| total / count as f64)))
    }
}
