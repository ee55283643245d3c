//! Random walks with restart on the graph of places that share visitors.

use std::{cell::OnceCell, collections::BTreeMap};

use crate::mining::Past;

/// The chance, at each step, of going back to where the walk began.
const RESTART: f64 = 0.5;
/// Each halves what is left of the error.
const STEPS: usize = 20;
/// Of one visitor's places, only this many are joined, since the pairs grow with the square.
const MOST_PLACES: usize = 60;

pub struct CoVisits {
    /// By place, the chance of a step to each other: in proportion to their shared visitors.
    steps: Vec<Vec<(usize, f64)>>,
    settled: Vec<OnceCell<Vec<f64>>>,
}

impl CoVisits {
    pub fn new(past: Past) -> CoVisits {
        let mut shared = vec![BTreeMap::<usize, f64>::new(); past.pois().len()];
        for visitor in 0..past.visitor_count() as u32 {
            let mut places: Vec<usize> =
                past.calls_of(Some(visitor)).map(|call| call.poi as usize).collect();
            places.sort_unstable();
            places.dedup();
            places.truncate(MOST_PLACES);
            for &from in &places {
                let others = places.iter().filter(|&&to| to != from);
                others.for_each(|&to| *shared[from].entry(to).or_default() += 1.0);
            }
        }
        let chances = |row: BTreeMap<usize, f64>| {
            let sum: f64 = row.values().sum();
            row.into_iter().map(|(to, visitors)| (to, visitors / sum)).collect()
        };
        let settled = vec![OnceCell::new(); shared.len()];
        CoVisits { steps: shared.into_iter().map(chances).collect(), settled }
    }

    /// By place, the share of its time that a walk from `seed` spends there.
    pub fn steady_state(&self, seed: usize) -> &[f64] {
        self.settled[seed].get_or_init(|| {
            let mut now = vec![0.0; self.steps.len()];
            for _ in 0..STEPS {
                let mut next = vec![0.0; now.len()];
                next[seed] = RESTART;
                for (steps, here) in self.steps.iter().zip(now) {
                    steps.iter().for_each(|&(to, p)| next[to] += (1.0 - RESTART) * here * p);
                }
                now = next;
            }
            now
        })
    }

    /// By place, the geometric mean of the seeds' steady states, which ranks as their product does.
    pub fn scores(&self, seeds: &[usize]) -> Vec<f64> {
        let log = |poi: usize, seed: usize| libm::log(self.steady_state(seed)[poi] + 1e-9);
        let mean = |poi| seeds.iter().map(|&seed| log(poi, seed)).sum::<f64>() / seeds.len() as f64;
        (0..self.steps.len()).map(|poi| libm::exp(mean(poi))).collect()
    }
}
