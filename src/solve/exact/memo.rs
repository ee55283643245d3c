//! Partial tours already searched, in a table of bounded size. Forgetting one costs only time.

use super::graph::Set;
use crate::problem::Time;

/// At 64 bytes each.
const MOST_LABELS: usize = 1 << 19;
/// A state may stand in this many neighbouring cells.
const WAYS: usize = 4;

/// Partial tours in the same state can be finished in the same ways, time and budget allowing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    pub visited: Set,
    /// The places on the present route, where a rule counts by route.
    pub on_route: Set,
    pub shortfall: i32,
    pub route: u16,
    pub at: u16,
}

#[derive(Clone, Copy, Default)]
pub struct Label {
    pub state: State,
    pub clock: Time,
    pub spent: i32,
    /// In thousandths of a point, so that the price of travel is not rounded.
    pub worth: i64,
}

#[derive(Clone)]
pub struct Memo {
    labels: Vec<Label>,
    stored: usize,
    /// By how much a label must be earlier to beat another; `None` if it must be just as early.
    margin: Option<Time>,
}

impl Memo {
    pub fn new(margin: Option<Time>) -> Self {
        Self { labels: vec![Label::default(); 256], stored: 0, margin }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.labels[..])
    }

    pub fn knows_better(&self, label: &Label) -> bool {
        self.labels[self.home(&label.state)..][..WAYS].iter().any(|known| self.beats(known, label))
    }

    pub fn store(&mut self, label: Label) {
        if 2 * self.stored > self.labels.len() && self.labels.len() < MOST_LABELS {
            let larger = vec![Label::default(); 2 * self.labels.len()];
            let old = std::mem::replace(&mut self.labels, larger);
            self.stored = 0;
            old.into_iter().filter(|old| old.state.visited != 0).for_each(|old| self.store(old));
        }
        let home = self.home(&label.state);
        let cells = &self.labels[home..][..WAYS];
        let spare = cells.iter().position(|old| old.state.visited == 0 || self.beats(&label, old));
        // A label with more places saves less work.
        let deepest = || (0..WAYS).max_by_key(|&way| cells[way].state.visited.count_ones());
        let way = spare.or_else(deepest).unwrap_or(0);
        self.stored += usize::from(cells[way].state.visited == 0);
        self.labels[home + way] = label;
    }

    #[inline]
    fn beats(&self, known: &Label, label: &Label) -> bool {
        known.state == label.state
            && self.margin.map_or(known.clock == label.clock, |by| known.clock + by <= label.clock)
            && known.worth >= label.worth
            && known.spent <= label.spent
    }

    #[inline]
    fn home(&self, state: &State) -> usize {
        let sets = state.visited ^ state.on_route.rotate_left(37);
        let words =
            [sets as u64, (sets >> 64) as u64, u64::from(state.at) << 16 | u64::from(state.route)];
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (words.into_iter().fold(0, mix) >> 40) as usize & (self.labels.len() - WAYS)
    }
}
