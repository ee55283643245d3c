//! Vansteenwegen's iterated local search: insert until nothing fits, then shake a run of visits
//! out of every route. One iteration is one shake and the insertions after it.

use super::{
    Search,
    draft::{Draft, Insertion},
    moves::{Incumbent, Offers, TIDY},
    schedule::Schedule,
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::{problem::Tour, units::Random};

pub const PARAMETERS: &[Parameter] = &[SHAKE, PATIENCE, TIDY];
const SHAKE: Parameter = Parameter {
    name: "shake",
    label: "Longest shake (%)",
    explanation: "Each failure shakes out one visit more, up to this share of a route.",
    least: 10,
    most: 100,
    usual: 70,
};
const PATIENCE: Parameter = Parameter {
    name: "patience",
    label: "Patience",
    explanation: "After this many failures in a row, the search starts again from a random place.",
    least: 5,
    most: 500,
    usual: 40,
};

#[derive(Clone)]
pub struct Ils<S> {
    draft: Draft<S>,
    random: Random,
    best: Incumbent,
    /// Where the next shake begins on each route, and how many visits it takes.
    start: usize,
    length: usize,
    failures: usize,
    longest: f32,
    patience: usize,
    tidies: bool,
}

impl<S: Schedule> Search for Ils<S> {
    fn observe(&mut self, trace: &mut Trace) {
        if self.failures == self.patience {
            self.start_again(trace);
        } else {
            self.shake(trace);
        }
        self.draft.fill_by(appeal, trace);
        while self.tidies && self.draft.shorten(trace) && self.draft.fill_by(appeal, trace) {}
        if self.best.judge(&self.draft, trace) {
            (self.length, self.failures) = (1, 0);
        } else {
            self.start += self.length;
            self.length += 1;
            self.failures += 1;
        }
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }
}

/// The square favours score over time, which only matters once it runs out.
fn appeal(visit: &Insertion) -> f32 {
    visit.ratio() * visit.gain.worth.abs() as f32
}

impl<S: Schedule> Ils<S> {
    pub fn new(draft: Draft<S>, seed: u64, tuning: &Tuning) -> Self {
        Self {
            random: Random::new(seed),
            best: Incumbent::of(&draft),
            start: 0,
            length: 1,
            failures: 0,
            longest: tuning.share(&SHAKE),
            patience: tuning.get(&PATIENCE),
            tidies: tuning.get(&TIDY) == 1,
            draft,
        }
    }

    fn shake(&mut self, trace: &mut Trace) {
        let draft = &mut self.draft;
        let most = draft.totals.iter().map(|totals| totals.visits).max().unwrap_or(0);
        if self.length as f32 > self.longest * most as f32 {
            self.length = 1;
        }
        let mut places = Vec::new();
        for route in draft.routes() {
            let visits: Vec<_> = draft.movable_on(route).collect();
            let run = visits.iter().cycle().skip(self.start % visits.len().max(1));
            let run = run.take(self.length.min(visits.len()));
            draft.keep();
            run.clone().for_each(|&place| draft.unlink(place));
            draft.retime(route);
            if draft.is_valid() { places.extend(run) } else { draft.undo() }
        }
        if !places.is_empty() {
            trace.note(draft, || Event::Removed { places });
        }
    }

    /// Begins with one visit drawn at random: a demanded one, while any fits.
    fn start_again(&mut self, trace: &mut Trace) {
        (self.start, self.length, self.failures) = (0, 1, 0);
        self.draft.clear();
        let mut offers = Offers::of(&self.draft);
        let useful: Vec<_> = offers.useful(&self.draft).copied().collect();
        if let Some(&visit) = useful.get(self.random.below(useful.len())) {
            offers.take(&mut self.draft, visit);
        }
        trace.note(&self.draft, || Event::Restarted);
    }
}
