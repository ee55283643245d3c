//! Chekuri and Pál's recursive greedy: guess the middle stop and how the time is split around it,
//! then fill the first half, and the second with what is left. One iteration is one guess for a
//! whole route. Below a set depth only the likeliest guess is made.

use super::{
    Search,
    draft::{Draft, Insertion},
    model::Slot,
    moves::{Incumbent, TIDY},
    schedule::Schedule,
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::problem::{Rating, Time, Tour};

pub const PARAMETERS: &[Parameter] = &[MIDDLES, SPLITS, DEPTH, TIDY];
const MIDDLES: Parameter = Parameter {
    name: "middles",
    label: "Middle stops",
    explanation: "How many of the best places are tried as the middle of the whole route.",
    least: 1,
    most: 100,
    usual: 20,
};
const SPLITS: Parameter = Parameter {
    name: "splits",
    label: "Splits",
    explanation: "How many ways of sharing the spare time between the two halves are tried.",
    least: 1,
    most: 7,
    usual: 3,
};
const DEPTH: Parameter = Parameter {
    name: "depth",
    label: "Depth of guessing",
    explanation: "How many levels try several guesses. Each one multiplies the work.",
    least: 1,
    most: 3,
    usual: 3,
};

/// The middle stops tried within a half.
const INNER_MIDDLES: usize = 2;

#[derive(Clone)]
pub struct RecursiveGreedy<S> {
    draft: Draft<S>,
    best: Incumbent,
    /// The route being built, the best tour with it, and its guesses still to try, next one last.
    route: usize,
    leader: Incumbent,
    guesses: Vec<Guess>,
    /// The guesses behind the visits in hand, in the order made.
    made: Vec<Guess>,
    middles: usize,
    splits: usize,
    depth: usize,
    tidies: bool,
}

#[derive(Clone, Copy)]
struct Guess {
    middle: Insertion,
    /// The spare time of the stretch, and the part of it for the first half.
    spare: Time,
    first: Time,
    depth: usize,
}

impl<S: Schedule> Search for RecursiveGreedy<S> {
    fn observe(&mut self, trace: &mut Trace) {
        let Some(guess) = self.guesses.pop() else { return };
        self.follow(guess);
        if trace.is_on() {
            self.show(trace);
        }
        self.leader.consider(&self.draft);
        let mut whole = self.draft.clone();
        if self.tidies {
            whole.tidy(trace);
        }
        self.best.judge(&whole, trace);
        self.take_back(0);
        self.find_work();
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }

    fn is_done(&self) -> bool {
        self.guesses.is_empty()
    }
}

impl<S: Schedule> RecursiveGreedy<S> {
    pub fn new(mut draft: Draft<S>, tuning: &Tuning) -> Self {
        let best = Incumbent::of(&draft);
        draft.clear();
        let mut search = Self {
            best,
            route: 0,
            leader: Incumbent::of(&draft),
            guesses: Vec::new(),
            made: Vec::new(),
            middles: tuning.get(&MIDDLES),
            splits: tuning.get(&SPLITS),
            depth: tuning.get(&DEPTH),
            tidies: tuning.get(&TIDY) == 1,
            draft,
        };
        search.find_work();
        search
    }

    /// Makes a guess and recurses on both halves. Returns the spare time used.
    fn follow(&mut self, guess: Guess) -> Time {
        let Guess { middle, spare, first, depth } = guess;
        self.draft.insert(middle.place, middle.after);
        self.made.push(guess);
        let used = self.time_of(&middle) + self.fill(middle.after, first, depth + 1);
        used + self.fill(middle.place, spare - used, depth + 1)
    }

    /// Fills the gap after `after` by the best of its guesses. Returns the spare time used.
    fn fill(&mut self, after: Slot, spare: Time, depth: usize) -> Time {
        let guesses = self.guess(after, spare, depth);
        if let [only] = guesses[..] {
            return self.follow(only);
        }
        let start = self.made.len();
        let mut best: (Rating, Time, Vec<Guess>) = (self.draft.rating(), 0, Vec::new());
        for guess in guesses {
            let used = self.follow(guess);
            if self.draft.rating() > best.0 {
                best = (self.draft.rating(), used, self.made[start..].to_vec());
            }
            self.take_back(start);
        }
        best.2.iter().for_each(|guess| self.draft.insert(guess.middle.place, guess.middle.after));
        self.made.extend(best.2);
        best.1
    }

    /// The guesses for the gap after `after`, likeliest first.
    fn guess(&self, after: Slot, spare: Time, depth: usize) -> Vec<Guess> {
        let draft = &self.draft;
        let visits = draft.free().filter_map(|place| draft.price(place, after));
        let visits = visits.filter(|visit| draft.welcomes(visit) && self.time_of(visit) <= spare);
        // The middle of a long stretch should be a great place, and of a short one a near place.
        let appeal = |visit: &Insertion| match depth {
            0 => visit.gain.worth as f32,
            _ => visit.ratio() * (visit.gain.worth.abs() as f32),
        };
        let order = |a: &Insertion, b: &Insertion| {
            b.gain.relief.cmp(&a.gain.relief).then(appeal(b).total_cmp(&appeal(a)))
        };
        let split = |middle: Insertion, part: usize, of: usize| {
            let first = i64::from(spare - self.time_of(&middle)) * part as i64 / (of + 1) as i64;
            Guess { middle, spare, first: first as Time, depth }
        };
        if depth >= self.depth {
            return visits.min_by(order).map(|middle| split(middle, 1, 1)).into_iter().collect();
        }
        let mut middles: Vec<_> = visits.collect();
        middles.sort_by(order);
        middles.truncate(if depth == 0 { self.middles } else { INNER_MIDDLES });
        let splits = |middle| (1..=self.splits).map(move |part| split(middle, part, self.splits));
        middles.into_iter().flat_map(splits).collect()
    }

    fn time_of(&self, visit: &Insertion) -> Time {
        visit.fit.detour + self.draft.model.service[visit.place]
    }

    fn take_back(&mut self, kept: usize) {
        for guess in self.made.drain(kept..).rev() {
            let route = self.draft.links[guess.middle.place].route;
            self.draft.unlink(guess.middle.place);
            self.draft.retime(route);
        }
        self.draft.keep();
    }

    /// Once a route's guesses are spent, keeps its best and turns to the next.
    fn find_work(&mut self) {
        while self.guesses.is_empty() && self.route < self.draft.totals.len() {
            self.draft.load(&self.leader.tour);
            let day = &self.draft.model.days[self.route];
            let spare = i64::from(day.hours()) - self.draft.totals[self.route].length();
            self.guesses = self.guess(day.anchor, spare as Time, 0);
            self.guesses.reverse();
            self.route += 1;
        }
    }

    /// Makes the guesses that won once more, on a copy, in sight of the observer.
    fn show(&self, trace: &mut Trace) {
        let mut copy = self.clone();
        copy.take_back(0);
        for &Guess { middle, spare, first, depth } in &self.made {
            let draft = &mut copy.draft;
            let (from, to) = (draft.node(middle.after), draft.node(draft.links[middle.after].next));
            let whole = spare - self.time_of(&middle);
            draft.insert(middle.place, middle.after);
            trace.note(draft, || Event::Split {
                from,
                middle: middle.place,
                to,
                first,
                whole,
                depth,
            });
        }
    }
}
