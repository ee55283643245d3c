//! A search that can be wound to any iteration: back to a snapshot, then forwards by replay.
//! Snapshots lie close together just behind the present, and ever further apart beyond it.

use std::collections::BTreeMap;

use crate::solve::{
    Search,
    trace::{Moment, Trace},
};

const MOST_SNAPSHOTS: usize = 96;
const MOST_BYTES: usize = 48 << 20;
/// Iterations between snapshots.
const LEAST_GAP: u32 = 8;
const MOST_GAP: u32 = 2048;
/// Copying this much of a search takes about as long as a short iteration.
const BYTES_PER_ITERATION: usize = 100_000;

pub struct Reel {
    pub search: Box<dyn Search>,
    /// The iterations that `search` has made.
    pub made: u32,
    snapshots: BTreeMap<u32, Box<dyn Search>>,
}

impl Reel {
    pub fn new(search: Box<dyn Search>) -> Self {
        Self { snapshots: [(0, search.fork())].into(), search, made: 0 }
    }

    /// Winds towards `target` until it is there, the search is done, or `has_time` says no.
    pub fn wind(&mut self, target: u32, mut has_time: impl FnMut() -> bool) {
        if let Some((&made, snapshot)) = self.snapshots.range(..=target).next_back()
            && !(made..=target).contains(&self.made)
        {
            (self.search, self.made) = (snapshot.fork(), made);
        }
        while self.made < target && !self.search.is_done() && (self.made % 8 != 7 || has_time()) {
            self.remember(target);
            self.search.step();
            self.made += 1;
        }
    }

    /// Makes the next iteration in sight of an observer.
    pub fn observe(&mut self) -> Vec<Moment> {
        self.remember(self.made);
        let mut trace = Trace::on();
        self.search.observe(&mut trace);
        self.made += 1;
        trace.into_moments()
    }

    /// A copy of the search before its first iteration.
    pub fn start(&self) -> Box<dyn Search> {
        self.snapshots[&0].fork()
    }

    pub fn bytes(&self) -> usize {
        self.snapshots.values().map(|snapshot| snapshot.bytes()).sum()
    }

    fn remember(&mut self, target: u32) {
        let last = self.snapshots.range(..=self.made).next_back().map_or(0, |(&made, _)| made);
        let least = LEAST_GAP + (self.search.bytes() / BYTES_PER_ITERATION) as u32;
        if self.made - last < ((target - self.made) / 4).min(MOST_GAP).max(least) {
            return;
        }
        self.snapshots.insert(self.made, self.search.fork());
        while self.snapshots.len() > MOST_SNAPSHOTS || self.bytes() > MOST_BYTES {
            let Some(spare) = self.least_missed(target) else { break };
            self.snapshots.remove(&spare);
        }
    }

    /// The snapshot that leaves the smallest gap for its distance from `target`; never the first,
    /// nor the newest.
    fn least_missed(&self, target: u32) -> Option<u32> {
        let mut all: Vec<u32> = self.snapshots.keys().copied().collect();
        let end = all[all.len() - 1].max(target);
        all.push(end);
        let loss = |near: &&[u32]| {
            let distance = near[1].abs_diff(target).min(end / 8) + LEAST_GAP;
            1024 * u64::from(near[2] - near[0]) / u64::from(distance)
        };
        all.windows(3).filter(|near| near[1] != self.made).min_by_key(loss).map(|near| near[1])
    }
}
