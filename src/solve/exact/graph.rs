//! A small problem seen optimistically: places as bits of a set, shortest times, highest scores.

use std::rc::Rc;

use super::worth::{self, Count};
use crate::{
    problem::{NEVER, Time},
    solve::{
        draft::Draft,
        model::{Model, Slot},
        schedule::{Kind, Schedule},
    },
};

/// Places, by their index in [`Model::places`].
pub type Set = u128;

pub struct Graph {
    pub model: Rc<Model>,
    /// The number of places. As an index, it is a route's anchor in a leg from it, and its end in
    /// a leg to it.
    pub size: usize,
    pub lanes: Vec<Lane>,
    pub counts: Vec<Count>,
    /// Points per unit of travel.
    pub toll: f64,
    /// What a unit of shortfall costs: more than any two tours differ in worth.
    pub penalty: f64,
}

/// The part of a route that is free to choose.
pub struct Lane {
    pub depart: Time,
    pub until: Time,
    /// The places that it might visit, and those that a later route might.
    pub open: Set,
    pub open_later: Set,
    /// By place: no visit that begins after this gets home in time.
    pub last_begin: Vec<Time>,
    /// `size + 1` rows of as many legs.
    legs: Vec<Time>,
    /// `size + 1` rows of `size`: the last moment to leave for a place, by any way.
    last_call: Vec<Time>,
}

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl Graph {
    /// Whether the tables of a proof stay within some tens of megabytes.
    pub fn fits(model: &Model) -> bool {
        model.places.len() <= Set::BITS as usize && model.places.len() * model.days.len() <= 256
    }

    /// `bare` holds the fixed beginnings alone.
    pub fn new<S: Schedule>(bare: &Draft<S>) -> Self {
        let model = bare.model.clone();
        let between = shortest_ways(&model);
        let mut lanes: Vec<_> = bare.routes().map(|r| Lane::new(bare, r, &between)).collect();
        for route in (1..lanes.len()).rev() {
            lanes[route - 1].open_later = lanes[route].open | lanes[route].open_later;
        }
        Self {
            size: model.places.len(),
            counts: Count::all(&model),
            toll: f64::from(model.objective().travel_price) / 1000.0,
            penalty: worth::span(&model),
            lanes,
            model,
        }
    }

    #[inline]
    pub fn slot(&self, place: usize) -> Slot {
        self.model.places[place]
    }

    #[inline]
    pub fn leg(&self, route: usize, from: usize, to: usize) -> Time {
        self.lanes[route].legs[from * (self.size + 1) + to]
    }

    /// The places that `route` might still visit after leaving `from` at `clock`.
    #[inline]
    pub fn reach(&self, route: usize, from: usize, clock: Time) -> Set {
        let calls = &self.lanes[route].last_call[from * self.size..][..self.size];
        calls.chunks(32).rev().fold(0, |set, chunk| {
            let bits = chunk.iter().enumerate().map(|(at, &call)| u32::from(clock <= call) << at);
            set << 32 | Set::from(bits.fold(0, |all, bit| all | bit))
        })
    }
}

impl Lane {
    fn new<S: Schedule>(bare: &Draft<S>, route: usize, between: &[Time]) -> Self {
        let (model, day) = (&*bare.model, &bare.model.days[route]);
        let (places, size) = (&model.places, model.places.len());
        let row =
            |from: Slot| places.iter().chain([&day.tail]).map(move |&to| model.time(from, to));
        let legs: Vec<_> = places.iter().chain([&day.anchor]).flat_map(|&from| row(from)).collect();
        let through =
            |first: Time, via: usize, then: Time| first + model.service[places[via]] + then;

        let (mut last_begin, mut outward) = (Vec::new(), Vec::new());
        for (place, &slot) in places.iter().enumerate() {
            let home = |from: usize| legs[from * (size + 1) + size];
            let ways = (0..size).map(|via| through(between[place * size + via], via, home(via)));
            let deadline = day.until - ways.fold(home(place), Time::min) - model.service[slot];
            last_begin.push(match S::KIND {
                Kind::Plain => deadline,
                _ if deadline < day.earliest[slot] => -1,
                _ => day.last_begin(slot, deadline),
            });
            let out = |to: usize| legs[size * (size + 1) + to];
            let ways = (0..size).map(|via| through(out(via), via, between[via * size + place]));
            outward.push(ways.fold(out(place), Time::min));
        }
        let ways = between.iter().chain(&outward);
        let last_call: Vec<_> = ways.zip(last_begin.iter().cycle()).map(|(w, l)| l - w).collect();
        let depart = bare.links[day.anchor].leave;
        let open = (0..size).filter(|place| depart <= last_call[size * size + place]);
        let open = open.fold(0, |set, place| set | 1 << place);
        Self { depart, until: day.until, open, open_later: 0, last_begin, legs, last_call }
    }
}

/// From leaving one place to reaching another, through any others: times may break the triangle
/// inequality.
fn shortest_ways(model: &Model) -> Vec<Time> {
    let (places, size) = (&model.places, model.places.len());
    let row = |&from: &Slot| places.iter().map(move |&to| model.time(from, to));
    let mut ways: Vec<_> = places.iter().flat_map(row).collect();
    for via in 0..size {
        let onward = ways[via * size..][..size].to_vec();
        for row in ways.chunks_mut(size) {
            let there = NEVER.min(row[via] + model.service[places[via]]);
            row.iter_mut().zip(&onward).for_each(|(way, then)| *way = (*way).min(there + then));
        }
    }
    ways
}
