//! Mean shift with a flat kernel: each seed climbs to the nearest peak of density.

use rstar::{RTree, primitives::GeomWithData};
use rustc_hash::FxHashSet;

use super::{Clusters, grid::Grid};

/// A seed has arrived when a step is no longer than this share of the radius.
const ARRIVED: f64 = 1e-3;
const MOST_STEPS: usize = 300;

/// Seeds are the points rounded to a lattice of `radius`. Of peaks within `radius` of each other
/// the densest stays. Centres come densest first, and every point goes to its nearest.
pub fn mean_shift(points: &[[f64; 2]], radius: f64) -> Clusters {
    let grid = Grid::new(points, radius);
    let lattice = |at: &[f64; 2]| at.map(|metres| (metres / radius).round_ties_even() as i32);
    let seeds: FxHashSet<[i32; 2]> = points.iter().map(lattice).collect();
    let seeds = seeds.into_iter().map(|seed| seed.map(|steps| f64::from(steps) * radius));
    let mut peaks: Vec<_> = seeds.filter_map(|seed| climb(&grid, seed)).collect();
    peaks.sort_unstable_by(|(a, [ax, ay]), (b, [bx, by])| {
        b.cmp(a).then(bx.total_cmp(ax)).then(by.total_cmp(ay))
    });

    let (mut centres, mut kept) = (Vec::new(), RTree::new());
    for (_, peak) in peaks {
        if kept.locate_within_distance(peak, grid.reach()).next().is_none() {
            kept.insert(GeomWithData::new(peak, centres.len() as u32));
            centres.push(peak);
        }
    }
    let labels = points.iter().map(|&at| kept.nearest_neighbor(at).map(|centre| centre.data));
    Clusters { labels: labels.collect(), centres }
}

/// The peak, after the number of points that its last step was the mean of.
fn climb(grid: &Grid, mut at: [f64; 2]) -> Option<(usize, [f64; 2])> {
    for _ in 0..MOST_STEPS {
        let (count, mean) = grid.mean_near(at)?;
        if super::squared(mean, at) <= ARRIVED * ARRIVED * grid.reach() {
            return Some((count, mean));
        }
        at = mean;
    }
    grid.mean_near(at)
}
