//! The weights of the features, by Newton's method on a softmax over each outing's runners.

use super::{
    Ask,
    counts::Counts,
    features::{COUNT, Features, PRIOR, features},
    field::{Field, Ground, normalise},
};
use crate::units::Random;

/// More than this teach little, and make the time grow with the history.
const MOST_LESSONS: usize = 1200;
/// What an outing counts for as it was, backwards, and for each of up to three stretches of it.
const WEIGHTS: [f32; 5] = [0.6, 0.4, 0.3, 0.3, 0.3];
/// How hard the weights are pulled towards the prior.
const RIDGE: f64 = 20.0;
const ROUNDS: usize = 4;
/// No weight moves further than this in a round.
const LONGEST_STEP: f64 = 0.5;
const SWEEPS: usize = 200;

struct Lesson {
    rows: Vec<Features>,
    /// The rows that were stops.
    stops: Vec<usize>,
    /// Of each stop. They share the outing's, since each outing is scored as one.
    weight: f32,
}

/// An outing's lessons are drawn up without it, as its prediction would be.
fn lessons(counts: &mut Counts, ground: &Ground) -> Vec<Lesson> {
    let mut random = Random::new(0);
    let mut long: Vec<usize> =
        (0..counts.routes.len()).filter(|&index| counts.routes[index].1.len() > 2).collect();
    random.shuffle(&mut long);
    let mut lessons = Vec::new();
    for (variant, weight) in WEIGHTS.into_iter().enumerate() {
        for &index in &long {
            let (visitor, mut route) = counts.routes[index].clone();
            if lessons.len() == MOST_LESSONS || route.len() <= variant + usize::from(variant == 2) {
                continue;
            }
            if variant == 1 {
                route.reverse();
            } else if variant > 1 {
                let length = 3 + random.below(route.len() - 3);
                let first = random.below(route.len() - length + 1);
                route = route[first..first + length].to_vec();
            }
            let (end, inner) = (route[route.len() - 1], &route[1..route.len() - 1]);
            let ask = Ask { visitor: Some(visitor), start: route[0], end, stops: inner.len() };
            lessons.push(counts.without(index, |counts| {
                let field = Field::new(counts, ground, &ask);
                let row = |&poi: &usize| Some(field.slots[poi]? - Field::FIRST_RUNNER);
                Lesson {
                    rows: features(counts, ground, &field, &ask),
                    stops: inner.iter().filter_map(row).collect(),
                    weight: weight / inner.len() as f32,
                }
            }));
        }
    }
    lessons
}

pub fn fit(counts: &mut Counts, ground: &Ground) -> Features {
    let lessons = lessons(counts, ground);
    let mut weights = PRIOR;
    for _ in 0..ROUNDS {
        let mut slope: [f64; COUNT] =
            std::array::from_fn(|i| RIDGE * f64::from(PRIOR[i] - weights[i]));
        let mut curvature = [[0.0_f32; COUNT]; COUNT];
        lessons.iter().for_each(|lesson| lesson.teach(&weights, &mut slope, &mut curvature));
        let step = newton_step(&slope, &curvature);
        let longest = step.iter().fold(LONGEST_STEP, |longest, step| step.abs().max(longest));
        for (weight, step) in weights.iter_mut().zip(step) {
            *weight += (step * LONGEST_STEP / longest) as f32;
        }
    }
    weights
}

/// Solves `(curvature + RIDGE) step = slope` by Gauss-Seidel sweeps.
fn newton_step(slope: &[f64; COUNT], curvature: &[Features; COUNT]) -> [f64; COUNT] {
    let mut step = [0.0; COUNT];
    for i in (0..SWEEPS).flat_map(|_| 0..COUNT) {
        let reached: f64 = curvature[i].iter().zip(&step).map(|(&c, s)| f64::from(c) * s).sum();
        step[i] += (slope[i] - reached - RIDGE * step[i]) / (f64::from(curvature[i][i]) + RIDGE);
    }
    step
}

/// Each row's chance of being a given stop.
pub fn softmax(rows: &[Features], weights: &Features) -> Vec<f32> {
    let score = |row: &Features| row.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>();
    let mut chances: Vec<f32> = rows.iter().map(score).collect();
    let highest = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|score| *score = libm::expf(*score - highest));
    normalise(&mut chances);
    chances
}

impl Lesson {
    fn teach(
        &self,
        weights: &Features,
        slope: &mut [f64; COUNT],
        curvature: &mut [Features; COUNT],
    ) {
        let add = |sums: &mut Features, row: &Features, factor: f32| {
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
        };
        let chances = softmax(&self.rows, weights);
        let mut mean = [0.0; COUNT];
        self.rows.iter().zip(&chances).for_each(|(row, &chance)| add(&mut mean, row, chance));
        let centred = |row: &Features| -> Features { std::array::from_fn(|i| row[i] - mean[i]) };
        for row in self.stops.iter().map(|&stop| centred(&self.rows[stop])) {
            slope.iter_mut().zip(row).for_each(|(sum, x)| *sum += f64::from(self.weight * x));
        }
        let mass = self.weight * self.stops.len() as f32;
        // Unlikely rows bend the curve too little to be worth their time.
        for (row, chance) in self.rows.iter().zip(chances).filter(|&(_, chance)| chance > 1e-3) {
            let row = centred(row);
            curvature.iter_mut().zip(row).for_each(|(sums, x)| add(sums, &row, mass * chance * x));
        }
    }
}
