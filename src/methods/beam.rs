//! Best-first search for the likeliest route, for the methods that think in steps.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Extent, Query,
    advice::{MOST_STOPS, walk_seconds},
};
use crate::mining::Past;

/// The most routes of any one length that are extended. Without a bound, a long day never ends.
const WIDTH: usize = 24;
/// Costs are kept as whole numbers of this part of 1, so that they can be ordered.
const GRAIN: f64 = 1e6;

/// The stops, drawn from `places`, with the least sum of `cost(from, to, seconds since the start)`
/// among the routes that have no room for more. The step to the end counts. Costs are from 0 up.
pub fn cheapest(
    past: Past,
    query: &Query,
    stays: &[f64],
    places: &[usize],
    cost: impl Fn(usize, usize, f64) -> f64,
) -> Vec<usize> {
    let all = [places, &query.ends()].concat();
    let walks: Vec<Vec<f64>> =
        all.iter().map(|&a| all.iter().map(|&b| walk_seconds(past, a, b)).collect()).collect();
    let (start, end) = (places.len(), places.len() + 1);
    let last_stay = if query.end == query.start { 0.0 } else { stays[query.end] };
    let fits = |count: usize, next: usize, leave: f64| match query.extent {
        Extent::Stops(most) => count < most,
        Extent::Seconds(budget) => {
            count < MOST_STOPS && leave + walks[next][end] + last_stay <= f64::from(budget)
        }
    };
    let mut extended = vec![0; places.len() + 1];
    let mut open = BinaryHeap::from([Reverse((0, false, Vec::new(), stays[query.start] as i64))]);
    while let Some(Reverse((so_far, is_whole, stops, now))) = open.pop() {
        if is_whole {
            return stops.into_iter().map(|stop: usize| places[stop]).collect();
        }
        extended[stops.len()] += 1;
        if extended[stops.len()] > WIDTH {
            continue;
        }
        let (here, before) = (stops.last().copied().unwrap_or(start), open.len());
        let arrival = |next: usize| now as f64 + walks[here][next];
        let total = |next: usize| {
            so_far + (cost(all[here], all[next], arrival(next)).clamp(0.0, 1e6) * GRAIN) as i64
        };
        for next in (0..places.len()).filter(|next| !stops.contains(next)) {
            let leave = (arrival(next) + stays[all[next]]).ceil();
            if fits(stops.len(), next, leave) {
                let longer = [&stops[..], &[next]].concat();
                open.push(Reverse((total(next), false, longer, leave as i64)));
            }
        }
        if open.len() == before {
            open.push(Reverse((total(end), true, stops, now)));
        }
    }
    Vec::new()
}
