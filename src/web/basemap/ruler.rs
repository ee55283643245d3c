//! Points at given distances along a line.

use crate::web::mercator::{self, Point};

/// A line whose points know their distance from its start.
pub struct Ruler(Vec<(f64, Point)>);

impl Ruler {
    pub fn new(points: impl Iterator<Item = Point>) -> Ruler {
        let mut marks: Vec<(f64, Point)> = Vec::new();
        for point in points {
            let along =
                marks.last().map_or(0.0, |&(at, last)| at + mercator::distance(last, point));
            marks.push((along, point));
        }
        Ruler(marks)
    }

    pub fn length(&self) -> f64 {
        self.0.last().map_or(-1.0, |&(along, _)| along)
    }

    pub fn at(&self, along: f64) -> Point {
        let next = self.0.partition_point(|&(at, _)| at < along).min(self.0.len() - 1);
        let ((from, a), (to, b)) = (self.0[next.saturating_sub(1)], self.0[next]);
        if to > from { mercator::between(a, b, (along - from) / (to - from)) } else { b }
    }
}
