//! The relaxation behind the bound. A route may repeat places, except near ones that it still
//! remembers (Baldacci, Mingozzi and Roberti's ng-routes), and its clock is rounded down to ticks.
//! The best such walk from every state then follows by dynamic programming, backwards in time.

use super::graph::{Graph, Set, members};
use crate::units::Arrange;
use crate::{problem::Time, solve::schedule::Kind};

/// A place remembers its nearest few at first, and learns more from the cycles that walks make.
const INNATE: usize = 3;
const REMEMBERED: usize = 6;
const MEMORIES: usize = 1 << REMEMBERED;
/// A state's values by memory, and one for a move that its memory forbids.
const ROW: usize = MEMORIES + 1;
const FORBIDDEN: u8 = MEMORIES as u8;
const TICKS_PER_PLACE: usize = 4;

/// The moves of the relaxation, which no price changes.
#[derive(Default)]
pub struct Network {
    /// By place: the places that it can remember.
    near: Vec<Vec<usize>>,
    /// By pair of places: the memory after the move, by the memory before it.
    memories: Vec<[u8; MEMORIES]>,
    pub clocks: Vec<Clock>,
}

/// One route in ticks.
pub struct Clock {
    tick: Time,
    pub ticks: usize,
    /// By origin, the anchor last.
    moves: Vec<Vec<Move>>,
    /// By origin: the last tick at which the route can end from there.
    last_home: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Move {
    to: u8,
    /// The memory after it, if none came before; and whether one that did would matter.
    memory: u8,
    recalls: bool,
    ticks: u16,
    /// The visit ends between these ticks.
    first: u16,
    last: u16,
}

/// What the best walk on one route earns, from each tick, place and memory.
#[derive(Clone, Default)]
pub struct Walks {
    /// What each leg earns with the visit after it, laid out like a lane's legs.
    pub earns: Vec<f64>,
    rows: Vec<[f64; ROW]>,
    size: usize,
}

impl Network {
    pub fn new(graph: &Graph) -> Self {
        let size = graph.size;
        let nearest = |place: usize| {
            let mut others: Vec<_> = (0..size).filter(|&other| other != place).collect();
            let stay = |other: usize| graph.model.service[graph.slot(other)];
            others.arrange(|&o| (graph.leg(0, place, o) + graph.leg(0, o, place) + stay(o)).into());
            others.truncate(INNATE);
            others
        };
        Self::remembering(graph, (0..size).map(nearest).collect())
    }

    /// A network that forbids the shortest cycle of `walks` that it has the memory for, if any.
    pub fn without_cycle(&self, graph: &Graph, walks: &[Vec<usize>]) -> Option<Self> {
        let cycles = walks.iter().flat_map(|walk| {
            let again = |at: usize| walk[at + 1..].iter().position(|&place| place == walk[at]);
            (0..walk.len()).filter_map(move |at| Some((walk[at], &walk[at + 1..][..again(at)?])))
        });
        let can_learn = |&(place, between): &(usize, &[usize])| {
            let has_room = |near: &Vec<usize>| near.len() < REMEMBERED || near.contains(&place);
            between.iter().all(|&at| has_room(&self.near[at]))
        };
        let (place, between) = cycles.filter(can_learn).min_by_key(|cycle| cycle.1.len())?;
        let mut near = self.near.clone();
        for &at in between {
            if !near[at].contains(&place) {
                near[at].push(place);
            }
        }
        Some(Self::remembering(graph, near))
    }

    fn remembering(graph: &Graph, near: Vec<Vec<usize>>) -> Self {
        let size = graph.size;
        let pairs = (0..size).flat_map(|from| (0..size).map(move |to| (from, to)));
        let memories: Vec<_> = pairs.map(|(from, to)| memories(&near, from, to)).collect();
        let clocks = (0..graph.lanes.len()).map(|r| Clock::new(graph, r, &memories)).collect();
        Self { near, memories, clocks }
    }

    #[inline]
    pub fn memory(&self, place: usize, visited: Set) -> usize {
        let seen = |memory, &other: &usize| memory << 1 | (visited >> other) as usize & 1;
        self.near[place].iter().rev().fold(0, seen)
    }
}

fn memories(near: &[Vec<usize>], from: usize, to: usize) -> [u8; MEMORIES] {
    let bit = |place: usize| near[to].iter().position(|&n| n == place).map_or(0, |at| 1 << at);
    let mut after = [bit(from); MEMORIES];
    for (at, &place) in near[from].iter().enumerate() {
        let adds = if place == to { FORBIDDEN } else { bit(place) };
        (0..1 << at).for_each(|m| after[m | 1 << at] = FORBIDDEN.min(after[m] | adds));
    }
    after
}

impl Clock {
    fn new(graph: &Graph, route: usize, memories: &[[u8; MEMORIES]]) -> Self {
        let (model, lane, size) = (&*graph.model, &graph.lanes[route], graph.size);
        let hours = (lane.until - lane.depart).max(0);
        let tick = hours / (TICKS_PER_PLACE * size.clamp(1, 64)) as Time + 1;
        let stay = |place: usize| model.service[graph.slot(place)];
        let takes = |from: usize, to: usize| (graph.leg(route, from, to) + stay(to)) / tick;
        // Every move takes a tick, so the clock runs ahead by one for each that is shorter.
        let is_quick = |&to: &usize| (0..=size).any(|from| from != to && takes(from, to) == 0);
        let ahead = members(lane.open).filter(is_quick).count();
        let at = |time: Time| ((time - lane.depart).max(0) / tick) as usize;
        let opens = |to: usize| match model.kind {
            Kind::Plain => 0,
            _ => model.days[route].earliest[graph.slot(to)],
        };
        let one = |from: usize, to: usize| {
            let after = memories.get(from * size + to).unwrap_or(&[0; MEMORIES]);
            let last = at(lane.last_begin[to] + stay(to)) + ahead;
            (from != to && takes(from, to) as usize <= last).then(|| Move {
                to: to as u8,
                memory: after[0],
                recalls: after.iter().any(|&memory| memory != after[0]),
                ticks: takes(from, to).max(1) as u16,
                first: at(opens(to) + stay(to)) as u16,
                last: last as u16,
            })
        };
        let moves = |from| {
            let mut moves: Vec<_> = members(lane.open).filter_map(|to| one(from, to)).collect();
            moves.sort_by_key(|step| (step.recalls, step.ticks));
            moves
        };
        let last_home = |from: usize| {
            let time = lane.until - graph.leg(route, from, size);
            (from == size || time >= lane.depart).then(|| at(time) + ahead)
        };
        Self {
            tick,
            ticks: at(lane.until) + ahead + 1,
            moves: (0..=size).map(moves).collect(),
            last_home: (0..=size).map(last_home).collect(),
        }
    }

    /// The tick of a moment, counted from the lane's departure.
    #[inline]
    pub fn at(&self, elapsed: Time) -> usize {
        (elapsed / self.tick) as usize
    }
}

impl Move {
    #[inline]
    fn lands(&self, tick: usize) -> Option<usize> {
        Some((tick + usize::from(self.ticks)).max(self.first.into()))
            .filter(|&t| t <= self.last.into())
    }
}

impl Walks {
    #[inline]
    pub fn value(&self, tick: usize, place: usize, memory: usize) -> f64 {
        self.rows.get(tick * self.size + place).map_or(f64::NEG_INFINITY, |row| row[memory])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    /// Works out the states at `tick` from those after it.
    pub fn sweep(&mut self, graph: &Graph, network: &Network, route: usize, tick: usize) {
        let (clock, size) = (&network.clocks[route], graph.size);
        self.size = size;
        self.rows.resize(clock.ticks * size, [f64::NEG_INFINITY; ROW]);
        for from in members(graph.lanes[route].open) {
            let earns = &self.earns[from * (size + 1)..][..=size];
            let mut least = self.home(clock, from, tick);
            let (now, later) = self.rows.split_at_mut((tick + 1) * size);
            let row = &mut now[tick * size + from][..1 << network.near[from].len()];
            row.fill(f64::NEG_INFINITY);
            for step in &clock.moves[from] {
                let Some(lands) = step.lands(tick) else { continue };
                let to = usize::from(step.to);
                let onward = &later[(lands - tick - 1) * size + to];
                let hope = earns[to] + onward[usize::from(step.memory)];
                if !step.recalls {
                    least = greater(least, hope);
                } else if hope > least {
                    for (value, &memory) in row.iter_mut().zip(&network.memories[from * size + to])
                    {
                        *value = greater(*value, earns[to] + onward[usize::from(memory)]);
                    }
                    least = greater(least, row[row.len() - 1]);
                }
            }
            row.iter_mut().for_each(|value| *value = greater(*value, least));
        }
    }

    /// The best walk from the anchor, and what it earns.
    pub fn best(&self, network: &Network, route: usize) -> (f64, Vec<usize>) {
        let (clock, size) = (&network.clocks[route], self.size);
        let (mut from, mut tick, mut memory) = (size, 0, 0);
        let (mut total, mut walk) = (None, Vec::new());
        loop {
            let mut best = (self.home(clock, from, tick), None);
            for step in &clock.moves[from] {
                let (Some(lands), to) = (step.lands(tick), usize::from(step.to)) else { continue };
                let after = network.memories.get(from * size + to).map_or(0, |m| m[memory].into());
                let value = self.earns[from * (size + 1) + to] + self.value(lands, to, after);
                if value > best.0 {
                    best = (value, Some((to, lands, after)));
                }
            }
            let total = *total.get_or_insert(best.0);
            let Some(next) = best.1 else { return (total, walk) };
            (from, tick, memory) = next;
            walk.push(from);
        }
    }

    #[inline]
    fn home(&self, clock: &Clock, from: usize, tick: usize) -> f64 {
        match clock.last_home[from] {
            Some(last) if tick <= last => self.earns[from * (self.size + 1) + self.size],
            _ => f64::NEG_INFINITY,
        }
    }
}

/// Quicker than `f64::max`, which has to mind NaN.
#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a < b { b } else { a }
}
