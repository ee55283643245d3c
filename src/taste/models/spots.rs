//! Which of the known places lie where photos gather.

use crate::{
    city::{Plane, Point},
    mining::{Clusters, Past, mean_shift, p_dbscan},
};

const RADIUS_METRES: f64 = 100.0;
/// The fewest distinct photographers that make a place, for P-DBSCAN.
const LEAST_OWNERS: usize = 3;

/// By place, the photos of the clusters that it is the nearest place to, and so gives its name to.
pub struct Spots(pub Vec<f64>);

impl Spots {
    pub fn by_mean_shift(past: Past) -> Spots {
        Spots::new(past, |points, _| mean_shift(points, RADIUS_METRES))
    }

    pub fn by_p_dbscan(past: Past) -> Spots {
        Spots::new(past, |points, owners| p_dbscan(points, owners, RADIUS_METRES, LEAST_OWNERS))
    }

    /// Where a history has no photos, each visit stands for one, taken at its place.
    fn new(past: Past, cluster: impl Fn(&[[f64; 2]], &[u32]) -> Clusters) -> Spots {
        let Some(first) = past.pois().first() else { return Spots(Vec::new()) };
        let plane = Plane::at(first.at.into());
        let mut photos: Vec<(Point, u32)> = past.photos().map(|p| (p.at, p.visitor)).collect();
        if photos.is_empty() {
            for outing in past.outings() {
                let spots =
                    outing.calls.iter().map(|call| past.pois()[call.poi as usize].at.into());
                photos.extend(spots.map(|at| (at, outing.visitor)));
            }
        }
        photos.sort_by_key(|&(_, owner)| owner);
        let (points, owners): (Vec<_>, Vec<_>) =
            photos.into_iter().map(|(at, owner)| (plane.project(at), owner)).unzip();
        let clusters = cluster(&points, &owners);
        let mut sizes = vec![0.0; clusters.centres.len()];
        clusters.labels.iter().flatten().for_each(|&label| sizes[label as usize] += 1.0);
        let places: Vec<_> = past.pois().iter().map(|poi| plane.project(poi.at.into())).collect();
        let mut spots = vec![0.0; places.len()];
        for ([x, y], size) in clusters.centres.into_iter().zip(sizes) {
            let squares = places.iter().map(|[a, b]| (a - x) * (a - x) + (b - y) * (b - y));
            let nearest = squares.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0));
            spots[nearest.map_or(0, |(_, poi)| poi)] += size;
        }
        Spots(spots)
    }
}
