//! A quantity spread over a city's ground, on a grid.

use crate::city::{Bounds, Plane, Point, Shape};

const FINEST_METRES: f64 = 20.0;
/// A larger city has coarser cells.
const MOST_CELLS: f64 = 1e6;

pub struct Field {
    /// From the south-west corner.
    plane: Plane,
    cell_metres: f64,
    columns: usize,
    cells: Vec<f32>,
}

impl Field {
    pub fn over(bounds: Bounds) -> Field {
        let [low, high] = bounds.corners().map(Point::from);
        let plane = Plane::at(low);
        let [width, height] = plane.project(high);
        let cell_metres =
            (width * height / MOST_CELLS).sqrt().max((width + height) / 1e4).max(FINEST_METRES);
        let [columns, rows] = [width, height].map(|metres| (metres / cell_metres) as usize + 1);
        Field { plane, cell_metres, columns, cells: vec![0.0; columns * rows] }
    }

    fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// In cells.
    fn locate(&self, point: Point) -> [f64; 2] {
        self.plane.project(point).map(|metres| metres / self.cell_metres)
    }

    fn index(&self, [x, y]: [f64; 2]) -> Option<usize> {
        let within = |at: f64, size: usize| (0.0..size as f64).contains(&at).then_some(at as usize);
        Some(within(y, self.rows())? * self.columns + within(x, self.columns)?)
    }

    pub fn at(&self, point: Point) -> f32 {
        self.index(self.locate(point)).map_or(0.0, |index| self.cells[index])
    }

    pub fn add(&mut self, point: Point, amount: f32) {
        if let Some(index) = self.index(self.locate(point)) {
            self.cells[index] += amount;
        }
    }

    /// Raises the cells along a shape's lines to `level`.
    pub fn draw(&mut self, shape: Shape, level: f32) {
        for pair in shape.rings().flat_map(|line| line.windows(2)) {
            let ([x1, y1], [x2, y2]) = (self.locate(pair[0]), self.locate(pair[1]));
            let steps = (x2 - x1).abs().max((y2 - y1).abs()).ceil().clamp(1.0, 1e4);
            for share in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                if let Some(index) = self.index([x1 + share * (x2 - x1), y1 + share * (y2 - y1)]) {
                    self.cells[index] = self.cells[index].max(level);
                }
            }
        }
    }

    /// Sets to 1 the cells whose middles are in an area, by the even-odd rule.
    pub fn fill(&mut self, shape: Shape) {
        let mut crossings: Vec<(u32, u32)> = Vec::new();
        for ring in shape.rings() {
            for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let ([x1, y1], [x2, y2]) = (self.locate(a), self.locate(b));
                let row = |y: f64| y.round().clamp(0.0, self.rows() as f64) as u32;
                for row in row(y1.min(y2))..row(y1.max(y2)) {
                    let x = x1 + (f64::from(row) + 0.5 - y1) / (y2 - y1) * (x2 - x1);
                    crossings.push((row, x.round().clamp(0.0, self.columns as f64) as u32));
                }
            }
        }
        crossings.sort_unstable();
        for &[(row, from), (_, until)] in crossings.as_chunks().0 {
            let first = row as usize * self.columns;
            self.cells[first + from as usize..first + until.max(from) as usize].fill(1.0);
        }
    }

    /// Each cell becomes the mean of a square that reaches about this far round it.
    pub fn blurred(mut self, metres: f64) -> Field {
        let (reach, rows) = ((metres / self.cell_metres).round().max(1.0) as usize, self.rows());
        for (lines, length, across, along) in
            [(rows, self.columns, self.columns, 1), (self.columns, rows, 1, self.columns)]
        {
            let mut sums = vec![0.0; length + 1];
            for line in 0..lines {
                for at in 0..length {
                    sums[at + 1] = sums[at] + f64::from(self.cells[line * across + at * along]);
                }
                for at in 0..length {
                    let sum = sums[length.min(at + reach + 1)] - sums[at.saturating_sub(reach)];
                    self.cells[line * across + at * along] = (sum / (2 * reach + 1) as f64) as f32;
                }
            }
        }
        self
    }
}
