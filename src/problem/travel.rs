//! Travel times between nodes.

use serde::{Deserialize, Serialize};

use super::{NEVER, Time};

/// Times need not be symmetric, nor keep the triangle inequality.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Travel {
    Table(Matrix),
    /// Worked out on demand, so that thousands of nodes need no table.
    Plane(Plane),
}

impl Travel {
    pub fn between(&self, from: usize, to: usize) -> Time {
        match self {
            Self::Table(table) => table.get(from, to),
            Self::Plane(plane) => plane.between(from, to),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Table(table) => table.size,
            Self::Plane(plane) => plane.points.len(),
        }
    }
}

/// A whole number in `0..=NEVER` for each ordered pair of nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Cells")]
pub struct Matrix {
    size: usize,
    cells: Vec<i32>,
}

/// A matrix as it is read, before it is checked.
#[derive(Deserialize)]
struct Cells {
    size: usize,
    cells: Vec<i32>,
}

impl TryFrom<Cells> for Matrix {
    type Error = &'static str;

    fn try_from(Cells { size, cells }: Cells) -> Result<Self, Self::Error> {
        let is_sound = size.checked_mul(size) == Some(cells.len())
            && cells.iter().all(|cell| (0..=NEVER).contains(cell));
        is_sound
            .then_some(Self { size, cells })
            .ok_or("a table is not square, or has a cell out of range")
    }
}

impl Matrix {
    /// Values outside `0..=NEVER` are brought into it.
    pub fn from_fn(size: usize, mut value: impl FnMut(usize, usize) -> i32) -> Self {
        let mut cells = Vec::with_capacity(size * size);
        for from in 0..size {
            cells.extend((0..size).map(|to| value(from, to).clamp(0, NEVER)));
        }
        Self { size, cells }
    }

    #[inline]
    pub fn get(&self, from: usize, to: usize) -> i32 {
        self.cells[from * self.size + to]
    }

    /// Returns what the cell was.
    pub fn replace(&mut self, from: usize, to: usize, value: i32) -> i32 {
        std::mem::replace(&mut self.cells[from * self.size + to], value.clamp(0, NEVER))
    }

    pub fn size(&self) -> usize {
        self.size
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    pub points: Vec<[f64; 2]>,
    pub metric: Metric,
}

/// How a straight line becomes a whole time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Metric {
    Nearest,
    Up,
    /// TSPLIB's pseudo-Euclidean `ATT`.
    Att,
    /// Multiplied by `scale`, then rounded down.
    Down {
        scale: f64,
    },
    /// The true rule is that a route's unrounded length is at most `limit`. Times are scaled and
    /// rounded down, which loses no valid route; the checker then refuses the few that it fakes.
    Unrounded {
        scale: f64,
        limit: f64,
    },
}

impl Metric {
    /// Allows for the order in which floating-point lengths are added up.
    pub const TOLERANCE: f64 = 1e-9;
}

impl Plane {
    #[inline]
    pub fn between(&self, from: usize, to: usize) -> Time {
        let squared = self.squared(from, to);
        let time = match self.metric {
            Metric::Nearest => squared.sqrt() + 0.5,
            Metric::Up => squared.sqrt().ceil(),
            Metric::Att => (squared / 10.0).sqrt().ceil(),
            Metric::Down { scale } => squared.sqrt() * scale + Metric::TOLERANCE,
            Metric::Unrounded { scale, .. } => squared.sqrt() * scale,
        };
        (time as Time).min(NEVER)
    }

    #[inline]
    pub fn squared(&self, from: usize, to: usize) -> f64 {
        let ([x1, y1], [x2, y2]) = (self.points[from], self.points[to]);
        (x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2)
    }
}
