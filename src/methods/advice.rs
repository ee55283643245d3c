//! What a method is asked, and what it answers. The same advice shapes a trip on real streets and
//! is scored against real outings.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDateTime};

use crate::{
    mining::Past,
    solve::Solver,
    units::{Random, Seconds},
};

/// The speed at which the literature turns straight lines into walks: 4 km/h.
const METRES_PER_SECOND: f64 = 4000.0 / 3600.0;
const SHORTLIST: usize = 30;
const SECONDS_A_STOP: Seconds = 5400;
/// Many visits in a history last no time, so a budget of time alone would not bound a route.
pub const MOST_STOPS: usize = 40;

pub type Adviser = fn(Past, &Query) -> Advice;

/// All that is known of an outing beforehand. Places are indices into [`Past::pois`].
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub visitor: Option<u32>,
    pub start: usize,
    /// It may be the start.
    pub end: usize,
    pub extent: Extent,
    /// When it begins, in seconds from 1970 on the visitor's own clock.
    pub when: i64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// This many places between the start and the end.
    Stops(usize),
    /// For the walks and all the visits, those to the start and the end included.
    Seconds(Seconds),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// By place, from 0 up, in any unit.
    pub scores: Vec<f64>,
    /// By place, the length of a visit in seconds. If not given, the usual one.
    pub stays: Option<Vec<f64>>,
    /// Seconds from one place to another, where they are not those of a straight walk.
    pub transits: BTreeMap<(usize, usize), f64>,
    /// The stops between start and end, from a method that finds its own way. Else `solver` does.
    pub route: Option<Vec<usize>>,
    pub solver: Solver,
    pub quotas: Vec<Quota>,
    /// Categories, whose visits must come in this order. Any may be skipped.
    pub order: Vec<usize>,
}

/// How many of the stops one category gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quota {
    /// An index into [`Past::categories`].
    pub category: usize,
    pub least: u16,
    pub most: Option<u16>,
}

impl Query {
    pub fn ends(&self) -> [usize; 2] {
        [self.start, self.end]
    }

    pub fn clock(&self) -> NaiveDateTime {
        DateTime::from_timestamp(self.when, 0).unwrap_or_default().naive_utc()
    }

    /// The seconds that a stop costs besides its walk and its stay. Where stops are counted, they
    /// are what is scarce.
    pub fn overhead(&self) -> f64 {
        if matches!(self.extent, Extent::Stops(_)) { SECONDS_A_STOP.into() } else { 60.0 }
    }

    pub fn random(&self) -> Random {
        Random::new(self.seed)
    }

    /// The places that could be stops, the highest score first: those that somebody has visited.
    pub fn ranked(&self, past: Past, scores: &[f64]) -> Vec<usize> {
        let is_free =
            |poi: &usize| !self.ends().contains(poi) && past.through(*poi).next().is_some();
        let mut places: Vec<usize> = (0..scores.len()).filter(is_free).collect();
        places.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        places
    }

    /// The best of [`Query::ranked`]: as many as a search can weigh quickly.
    pub fn shortlist(&self, past: Past, scores: &[f64]) -> Vec<usize> {
        let mut places = self.ranked(past, scores);
        places.truncate(SHORTLIST.max(self.stops() + 10));
        places
    }

    /// The seconds that an outing with these stops takes, by straight walks.
    pub fn seconds(&self, past: Past, stays: &[f64], stops: &[usize]) -> f64 {
        let (mut here, mut seconds) = (self.start, stays[self.start]);
        for &next in stops.iter().chain([&self.end]) {
            let stay = if next == self.start { 0.0 } else { stays[next] };
            (here, seconds) = (next, seconds + walk_seconds(past, here, next) + stay);
        }
        seconds
    }

    pub fn has_room_for(&self, past: Past, stays: &[f64], stops: &[usize]) -> bool {
        match self.extent {
            Extent::Stops(count) => stops.len() <= count,
            Extent::Seconds(budget) => {
                stops.len() <= MOST_STOPS && self.seconds(past, stays, stops) <= f64::from(budget)
            }
        }
    }

    /// How many stops there will be, or for a budget of time a first guess.
    pub fn stops(&self) -> usize {
        match self.extent {
            Extent::Stops(count) => count,
            Extent::Seconds(budget) => {
                (budget / SECONDS_A_STOP).clamp(1, MOST_STOPS as i32) as usize
            }
        }
    }

    /// As many of `places` as there is room for, in that order.
    pub fn first_of(&self, past: Past, stays: &[f64], places: &[usize]) -> Vec<usize> {
        let mut stops = Vec::new();
        self.fill(past, stays, &mut stops, places, Vec::push);
        stops
    }

    /// Adds each of `places` in turn by `insert`, where it is new and there is room for it.
    pub fn fill(
        &self,
        past: Past,
        stays: &[f64],
        stops: &mut Vec<usize>,
        places: &[usize],
        insert: impl Fn(&mut Vec<usize>, usize),
    ) {
        for &place in places.iter().take(self.stops() + 2 * MOST_STOPS) {
            if self.extent != Extent::Stops(stops.len()) && !stops.contains(&place) {
                insert(stops, place);
                if !self.has_room_for(past, stays, stops) {
                    stops.retain(|&stop| stop != place);
                }
            }
        }
    }

    /// Puts a place among `stops` where it lengthens the walk least.
    pub fn slip_in(&self, past: Past, stops: &mut Vec<usize>, place: usize) {
        let path = [&[self.start], &stops[..], &[self.end]].concat();
        let detour = |leg: &[usize]| {
            past.metres(leg[0], place) + past.metres(place, leg[1]) - past.metres(leg[0], leg[1])
        };
        let best = path.windows(2).map(detour).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0));
        stops.insert(best.map_or(0, |(_, at)| at), place);
    }
}

pub fn walk_seconds(past: Past, from: usize, to: usize) -> f64 {
    past.metres(from, to) / METRES_PER_SECOND
}

impl Advice {
    pub fn new(scores: Vec<f64>, solver: Solver) -> Advice {
        Advice { scores, solver, ..Advice::default() }
    }

    pub fn along(route: Vec<usize>, scores: Vec<f64>) -> Advice {
        Advice { scores, route: Some(route), ..Advice::default() }
    }
}
