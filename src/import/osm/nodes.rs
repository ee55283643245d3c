//! The positions of an extract's nodes, found by id.

use crate::city::Point;

/// A way's nodes were mostly made together, so the next id is usually this near to the last.
const NEIGHBOURHOOD: usize = 16;

#[derive(Default)]
pub struct Nodes {
    ids: Vec<i64>,
    pub points: Vec<Point>,
    is_disordered: bool,
}

impl Nodes {
    pub fn push(&mut self, id: i64, at: Point) {
        self.is_disordered |= self.ids.last().is_some_and(|&last| last >= id);
        self.ids.push(id);
        self.points.push(at);
    }

    /// Must come before [`Nodes::find`]. Of nodes with one id, the first is kept.
    pub fn sort(&mut self) {
        if std::mem::take(&mut self.is_disordered) {
            let mut nodes: Vec<(i64, Point)> =
                self.ids.drain(..).zip(self.points.drain(..)).collect();
            nodes.sort_by_key(|&(id, _)| id);
            nodes.dedup_by_key(|&mut (id, _)| id);
            (self.ids, self.points) = nodes.into_iter().unzip();
        }
    }

    /// The index of a node. `last` is where the one before was looked for, and is kept up to date.
    pub fn find(&self, id: i64, last: &mut usize) -> Option<u32> {
        let start = last.saturating_sub(NEIGHBOURHOOD);
        let near = &self.ids[start..self.ids.len().min(*last + NEIGHBOURHOOD)];
        let is_near = (*near.first()?..=*near.last()?).contains(&id);
        let (start, ids) = if is_near { (start, near) } else { (0, &self.ids[..]) };
        *last = start + ids.partition_point(|&other| other < id);
        (self.ids.get(*last) == Some(&id)).then_some(*last as u32)
    }
}
