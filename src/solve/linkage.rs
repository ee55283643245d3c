//! Agglomerative clustering by average linkage.

use super::model::Model;

/// Clusters of places, each place by its index in [`Model::places`].
#[derive(Clone)]
pub struct Linkage {
    pub clusters: Vec<Vec<usize>>,
    /// For each cluster, its mean travel time to and from each earlier one.
    gaps: Vec<Vec<f32>>,
}

impl Linkage {
    /// Every place alone.
    pub fn new(model: &Model) -> Self {
        let places = &model.places;
        let gap = |a: usize, b: usize| (model.time(a, b) + model.time(b, a)) as f32 / 2.0;
        let row = |index: usize| places[..index].iter().map(|&b| gap(places[index], b)).collect();
        Self {
            clusters: (0..places.len()).map(|index| vec![index]).collect(),
            gaps: (0..places.len()).map(row).collect(),
        }
    }

    /// Joins the two nearest clusters, and returns the joint one's index and their gap.
    pub fn merge(&mut self) -> Option<(usize, f32)> {
        let rows = self.gaps.iter().enumerate();
        let pairs =
            rows.flat_map(|(b, row)| row.iter().enumerate().map(move |(a, &gap)| (a, b, gap)));
        let (a, b, gap) = pairs.reduce(|best, next| if next.2 < best.2 { next } else { best })?;
        let share = self.clusters[a].len() as f32
            / (self.clusters[a].len() + self.clusters[b].len()) as f32;
        for other in (0..self.clusters.len()).filter(|&other| other != a && other != b) {
            let from_b = self.gaps[other.max(b)][other.min(b)];
            let from_a = &mut self.gaps[other.max(a)][other.min(a)];
            *from_a = share * *from_a + (1.0 - share) * from_b;
        }
        self.gaps.remove(b);
        self.gaps[b..].iter_mut().for_each(|row| _ = row.remove(b));
        let joined = self.clusters.remove(b);
        self.clusters[a].extend(joined);
        Some((a, gap))
    }
}
