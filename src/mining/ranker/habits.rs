//! The ranker, boiled down to what a city file may hold.

use std::{cmp::Reverse, rc::Rc};

use super::{Ask, Ranker};
use crate::{
    city::Habits,
    mining::{Archive, History},
};

/// The most visited places are kept, up to this many.
const PLACES: usize = 200;
/// The ranker is asked for round trips of this many stops.
const STOPS: usize = 4;
/// The planner already pays for distance, which is much of what the ranker knows.
const TEMPERING: f64 = 1.0 / 3.0;
/// Lifts are rounded down to this many percent, so that no one visitor shows in them.
const GRAIN: u16 = 10;

impl History {
    /// Its places must have the city's ids. A pair of them is kept only if `least` distinct
    /// visitors had both in one outing.
    pub fn habits(self, least: u16) -> Habits {
        let archive = Archive::new(Rc::new(self));
        let ranker = Ranker::new(archive.whole());
        let counts = &ranker.counts;
        let mut places: Vec<usize> = (0..counts.visitors.len()).collect();
        places.retain(|&poi| counts.visitors[poi] >= least.into());
        places.sort_by_key(|&poi| Reverse(counts.visitors[poi]));
        places.truncate(PLACES);
        let everyone: f64 = counts.visitors.iter().copied().map(f64::from).sum();

        let mut lifts = Vec::new();
        for (&anchor, from) in places.iter().zip(0..) {
            let ask = Ask { visitor: None, start: anchor, end: anchor, stops: STOPS };
            let shares = ranker.rank(&ask).shares;
            for (&poi, to) in places.iter().zip(0..) {
                let usual = f64::from(counts.visitors[poi]) / everyone;
                let percent = 100.0 * (libm::pow(shares[poi] / usual, TEMPERING) - 1.0);
                let lift = (percent as u16).min(Habits::MOST_LIFT) / GRAIN * GRAIN;
                if lift > 0 && counts.companions(anchor, poi) >= least.into() {
                    lifts.push([from, to, lift]);
                }
            }
        }
        Habits {
            ids: places.iter().map(|&poi| archive.history().pois[poi].id.clone()).collect(),
            lifts,
        }
    }
}
