//! The places that compete for the stops of one outing, and the chances of moving among them.

use super::{Ask, counts::Counts};
use crate::{city::Plane, mining::Past};

/// The most places that compete, unless the outing is so long that it needs more.
const RUNNERS: usize = 64;
/// A move the other way counts this much.
const BACKWARDS: f32 = 0.5;
/// Each place is taken to have this many more moves, shared out by popularity and nearness.
const PSEUDO_MOVES: f32 = 12.0;
/// In units of [`Ground`]. It keeps two places at one spot from attracting without bound.
const DOORSTEP: f32 = 0.25;
/// Longer outings are taken to be this long when their chances are summed.
const LONGEST_CHAIN: usize = 12;

/// Where the places lie, in a unit that makes a theme park like a metropolis: the median distance
/// from a place to its third nearest.
pub struct Ground {
    spots: Vec<[f32; 2]>,
    pub categories: Vec<usize>,
}

impl Ground {
    pub fn new(past: Past) -> Ground {
        let pois = past.pois();
        let plane = pois.first().map(|poi| Plane::at(poi.at.into()));
        let spots = pois.iter().filter_map(|poi| Some(plane.as_ref()?.project(poi.at.into())));
        let mut ground = Ground {
            spots: spots.map(|spot| spot.map(|metres| metres as f32)).collect(),
            categories: (0..pois.len()).map(|poi| past.category(poi)).collect(),
        };
        let nth = |mut values: Vec<f32>, n: usize| {
            let n = n.min(values.len() - 1);
            *values.select_nth_unstable_by(n, f32::total_cmp).1
        };
        let third = |poi| nth((0..pois.len()).map(|other| ground.apart(poi, other)).collect(), 3);
        let thirds: Vec<f32> = (0..pois.len()).step_by(pois.len() / 256 + 1).map(third).collect();
        let middle = thirds.len() / 2;
        let unit = if thirds.is_empty() { 1.0 } else { nth(thirds, middle).max(10.0) };
        ground.spots.iter_mut().flatten().for_each(|metres| *metres /= unit);
        ground
    }

    pub fn apart(&self, a: usize, b: usize) -> f32 {
        let ([ax, ay], [bx, by]) = (self.spots[a], self.spots[b]);
        ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
    }

    fn nearness(&self, a: usize, b: usize) -> f32 {
        let apart = self.apart(a, b) + DOORSTEP;
        1.0 / (apart * apart.sqrt())
    }
}

/// A Markov chain over a [`Field`]'s places: a row of chances for each.
pub struct Chain(Vec<Vec<f32>>);

pub struct Field {
    /// The start, the end, and then the runners.
    pub places: Vec<usize>,
    /// By place of the history, its index in `places`.
    pub slots: Vec<Option<usize>>,
    /// By popularity and nearness alone.
    pub gravity: Chain,
    /// By the moves that people made, too.
    pub moves: Chain,
    /// How much there is to see round each of `places`.
    pub density: Vec<f32>,
}

impl Field {
    pub const START: usize = 0;
    pub const END: usize = 1;
    pub const FIRST_RUNNER: usize = 2;

    pub fn new(counts: &Counts, ground: &Ground, ask: &Ask) -> Field {
        let places = [vec![ask.start, ask.end], runners(counts, ground, ask)].concat();
        let mut slots = vec![None; counts.visits.len()];
        places.iter().enumerate().rev().for_each(|(slot, &poi)| slots[poi] = Some(slot));
        let mut gravity: Vec<Vec<f32>> = vec![vec![0.0; places.len()]; places.len()];
        for (row, &from) in places.iter().enumerate() {
            for (column, &to) in places[..row].iter().enumerate().filter(|&(_, &to)| to != from) {
                let nearness = ground.nearness(from, to);
                gravity[row][column] = (counts.company[to] as f32 + 0.5) * nearness;
                gravity[column][row] = (counts.company[from] as f32 + 0.5) * nearness;
            }
        }
        let density = gravity.iter_mut().map(|row| normalise(row)).collect();
        let mut moves = gravity.clone();
        moves.iter_mut().flatten().for_each(|chance| *chance *= PSEUDO_MOVES);
        for (row, &from) in places.iter().enumerate() {
            for (column, weight) in counts.after(from).filter_map(|(to, w)| Some((slots[to]?, w))) {
                moves[row][column] += weight;
                moves[column][row] += BACKWARDS * weight;
            }
        }
        if ask.start == ask.end {
            moves.iter_mut().for_each(|row| row[Field::END] = row[Field::START]);
        }
        moves.iter_mut().for_each(|row| _ = normalise(row));
        Field { places, slots, gravity: Chain(gravity), moves: Chain(moves), density }
    }

    /// Adds to the sum, by slot, of each of the `pois` that is in the field.
    pub fn add(&self, sums: &mut [f32], pois: &[usize], weight: f32) {
        pois.iter().filter_map(|&poi| self.slots[poi]).for_each(|slot| sums[slot] += weight);
    }
}

/// Those with the most visitors near either end, or that were seen with it.
fn runners(counts: &Counts, ground: &Ground, ask: &Ask) -> Vec<usize> {
    let is_free = |&poi: &usize| poi != ask.start && poi != ask.end && counts.visits[poi] > 0;
    let mut runners: Vec<usize> = (0..counts.visits.len()).filter(is_free).collect();
    let most = RUNNERS.max(2 * ask.stops);
    if runners.len() > most {
        let pull = |poi: usize| {
            let nearness = ground.nearness(ask.start, poi) + ground.nearness(ask.end, poi);
            (counts.company[poi] as f32 + 0.5) * nearness
        };
        let mut promise: Vec<f32> = (0..counts.visits.len()).map(pull).collect();
        normalise(&mut promise);
        for &route in counts.through[ask.start].iter().chain(&counts.through[ask.end]) {
            counts.routes[route].1.iter().for_each(|&poi| promise[poi] += 1.0 / 50.0);
        }
        for (poi, times) in ask.visitor.into_iter().flat_map(|own| counts.places_of(own)) {
            promise[poi] += times as f32 / 50.0;
        }
        runners.select_nth_unstable_by(most, |&a, &b| {
            promise[b].total_cmp(&promise[a]).then(a.cmp(&b))
        });
        runners.truncate(most);
        runners.sort_unstable();
    }
    runners
}

/// Makes shares of the values, and returns their sum.
pub fn normalise(values: &mut [f32]) -> f32 {
    let sum = values.iter().sum::<f32>().max(1e-30);
    values.iter_mut().for_each(|value| *value /= sum);
    sum
}

impl Chain {
    pub fn chance(&self, from: usize, to: usize) -> f32 {
        self.0[from][to]
    }

    /// Each runner's share of the stops, over all walks from the start to the end with `stops`
    /// runners between: the forward-backward algorithm.
    pub fn bridge(&self, stops: usize) -> Vec<f32> {
        let rows = &self.0;
        let runners_only = |mut chances: Vec<f32>| {
            chances[..Field::FIRST_RUNNER].fill(0.0);
            normalise(&mut chances);
            chances
        };
        let forward = |now: &Vec<f32>| {
            let mut next = vec![0.0; rows.len()];
            for (row, &chance) in rows.iter().zip(now) {
                next.iter_mut().zip(row).for_each(|(sum, step)| *sum += chance * step);
            }
            Some(runners_only(next))
        };
        let backward = |now: &Vec<f32>| {
            let onward = |row: &Vec<f32>| row.iter().zip(now).map(|(a, b)| a * b).sum();
            Some(runners_only(rows.iter().map(onward).collect()))
        };
        let steps = stops.clamp(1, LONGEST_CHAIN);
        let first = runners_only(rows[Field::START].clone());
        let last = runners_only(rows.iter().map(|row| row[Field::END]).collect());
        let ahead: Vec<_> = std::iter::successors(Some(first), forward).take(steps).collect();
        let behind = std::iter::successors(Some(last), backward).take(steps);
        let mut shares = vec![0.0; rows.len()];
        for (ahead, behind) in ahead.iter().rev().zip(behind) {
            let both = runners_only(ahead.iter().zip(behind).map(|(a, b)| a * b).collect());
            shares.iter_mut().zip(both).for_each(|(sum, share)| *sum += share / steps as f32);
        }
        shares
    }
}
