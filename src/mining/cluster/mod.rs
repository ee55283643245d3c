//! Places discovered where photos gather. Positions are metres on a plane.

mod dbscan;
mod grid;
mod mean_shift;

pub use dbscan::{dbscan, p_dbscan};
pub use mean_shift::mean_shift;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clusters {
    pub centres: Vec<[f64; 2]>,
    /// For each point, the index of its centre. Noise has none.
    pub labels: Vec<Option<u32>>,
}

impl Clusters {
    /// Makes noise of the points further than `radius` from their centre.
    pub(super) fn trim(&mut self, points: &[[f64; 2]], radius: f64) {
        for (label, &at) in self.labels.iter_mut().zip(points) {
            label.take_if(|label| squared(self.centres[*label as usize], at) > radius * radius);
        }
    }
}

fn squared([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    (ax - bx) * (ax - bx) + (ay - by) * (ay - by)
}
