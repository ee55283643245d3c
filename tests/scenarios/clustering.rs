//! Clusters, frequent sequences and stay points, against slow and obvious versions.

use std::collections::{BTreeMap, BTreeSet};

use flaneur::{
    city::Town,
    mining::{Fix, Pattern, Track, When, dbscan, mean_shift, p_dbscan, prefix_span},
    units::Random,
};

type Point = [f64; 2];

fn squared(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

/// Heaps, piles on one spot and scattered points, in whole metres so that every sum is exact.
fn scatter(random: &mut Random) -> Vec<Point> {
    let mut points = Vec::new();
    for _ in 0..random.between(1, 8) {
        let centre = [(); 2].map(|()| random.between(-500, 500));
        let spread = [0, 20, 120, 600][random.below(4)];
        for _ in 0..random.between(1, 40) {
            points.push(centre.map(|at| f64::from(at + random.between(-spread, spread))));
        }
    }
    random.shuffle(&mut points);
    points
}

fn near(points: &[Point], at: Point, radius: f64) -> Vec<usize> {
    (0..points.len()).filter(|&other| squared(points[other], at) <= radius * radius).collect()
}

fn slow_dbscan(points: &[Point], owners: &[u32], radius: f64, least: usize) -> Vec<Option<u32>> {
    let is_core = |point: usize| {
        let around = near(points, points[point], radius);
        around.iter().map(|&other| owners[other]).collect::<BTreeSet<_>>().len() >= least
    };
    let (mut labels, mut count) = (vec![None; points.len()], 0);
    for first in (0..points.len()).filter(|&point| is_core(point)) {
        let is_new = labels[first].is_none();
        let mut open = vec![first];
        while let Some(point) = open.pop() {
            if labels[point].is_none() {
                labels[point] = Some(count);
                open.extend(near(points, points[point], radius).iter().filter(|_| is_core(point)));
            }
        }
        count += u32::from(is_new);
    }
    labels
}

#[test]
fn dbscan_and_p_dbscan_label_as_the_textbook_does() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let points = scatter(&mut random);
        let (radius, least) = (f64::from(random.between(10, 150)), random.below(8) + 1);
        let own: Vec<u32> = (0..points.len() as u32).collect();
        let few: Vec<u32> = own.iter().map(|_| random.below(9) as u32).collect();
        assert_eq!(
            dbscan(&points, radius, least).labels,
            slow_dbscan(&points, &own, radius, least)
        );
        let labels = p_dbscan(&points, &few, radius, least).labels;
        assert_eq!(labels, slow_dbscan(&points, &few, radius, least), "seed {seed}");
    }
}

#[test]
fn one_keen_photographer_makes_a_place_only_for_dbscan() {
    let points = [[[0.0, 0.0]; 6], [[900.0, 0.0]; 6]].concat();
    let owners = [0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 3, 3];
    assert_eq!(dbscan(&points, 100.0, 4).centres, [[0.0, 0.0], [900.0, 0.0]]);
    assert_eq!(p_dbscan(&points, &owners, 100.0, 4).centres, [[900.0, 0.0]]);
}

fn slow_peaks(points: &[Point], radius: f64) -> Vec<Point> {
    let mut peaks = Vec::new();
    for point in points {
        let mut at = point.map(|metres| (metres / radius).round_ties_even() * radius);
        loop {
            let around = near(points, at, radius);
            let sum = |axis: usize| around.iter().map(|&other| points[other][axis]).sum::<f64>();
            let old =
                std::mem::replace(&mut at, [0, 1].map(|axis| sum(axis) / around.len() as f64));
            if squared(old, at).sqrt() <= radius / 1000.0 {
                break peaks.push((around.len(), at));
            }
        }
    }
    peaks.sort_by(|a, b| b.partial_cmp(a).unwrap());
    let mut kept = Vec::new();
    for (_, peak) in peaks {
        if near(&kept, peak, radius).is_empty() {
            kept.push(peak);
        }
    }
    kept
}

#[test]
fn mean_shift_finds_the_peaks_that_a_full_scan_finds() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (points, radius) = (scatter(&mut random), f64::from(random.between(30, 150)));
        let found = mean_shift(&points, radius);
        assert_eq!(found.centres, slow_peaks(&points, radius), "seed {seed}");
        for (&point, label) in points.iter().zip(&found.labels) {
            let own = squared(point, found.centres[label.unwrap() as usize]);
            assert!(found.centres.iter().all(|&other| own <= squared(point, other)));
        }
    }
    assert!(mean_shift(&[], 100.0).centres.is_empty() && dbscan(&[], 100.0, 5).labels.is_empty());
}

#[test]
fn prefix_span_finds_what_listing_every_subsequence_finds() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut sequence = |_| (0..random.below(8)).map(|_| random.below(5)).collect();
        let sequences: Vec<Vec<usize>> = (0..12).map(&mut sequence).collect();
        let (least, longest, most) = (random.below(4) + 1, random.below(4) + 2, random.below(80));
        let mut supports: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        for items in &sequences {
            let pick = |mask: u32| (0..items.len()).filter(move |at| mask >> at & 1 == 1);
            let all = (0..1 << items.len()).map(|mask| pick(mask).map(|at| items[at]).collect());
            all.collect::<BTreeSet<_>>()
                .into_iter()
                .for_each(|p| *supports.entry(p).or_default() += 1);
        }
        supports.retain(|items, support| (2..=longest).contains(&items.len()) && *support >= least);
        let mut expected: Vec<_> =
            supports.into_iter().map(|(items, support)| Pattern { items, support }).collect();
        expected.sort_by_key(|pattern| std::cmp::Reverse(pattern.support));
        expected.truncate(most);
        assert_eq!(prefix_span(&sequences, least, longest, most), expected, "seed {seed}");
    }
}

#[test]
fn a_stay_is_a_run_of_fixes_that_goes_nowhere() {
    // Pairs of a block along one street and a minute. The night at block 9 parts two short runs.
    let walk =
        [(0, 0), (2, 2), (4, 4), (4, 10), (4, 24), (6, 26), (6, 29), (9, 33), (9, 700), (9, 702)];
    let fix = |(block, minute): (u32, i64)| Fix {
        at: Town::corner(block, 0),
        time: Some(When::Utc(60 * minute)),
    };
    let track = Track { owner: String::new(), fixes: walk.map(fix).into() };
    let [stay] = track.stays(90.0, 300, 8 * 3600)[..] else { panic!("there is one stay") };
    assert_eq!((stay.arrive, stay.seconds), (When::Utc(240), 1200));
    assert!(stay.at.metres_to(Town::corner(4, 0)) < 0.1);
}
