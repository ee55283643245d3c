//! Proves a tour optimal, or else bounds the optimum. `lns` finds the tour to beat, and branch
//! and bound looks for a better one until none can be left.

mod bound;
mod graph;
mod knapsack;
mod memo;
mod pricing;
mod prover;
#[cfg(test)]
mod tests;
mod tree;
mod walks;
mod worth;

use self::{graph::Graph, knapsack::Knapsack, prover::Prover};
use super::{
    Proof, Search,
    draft::Draft,
    lns::Lns,
    model::Model,
    moves::Incumbent,
    schedule::Schedule,
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::problem::Tour;

pub const PARAMETERS: &[Parameter] = &[HEAD_START, ROUNDS];
const HEAD_START: Parameter = Parameter {
    name: "head-start",
    label: "Head start",
    explanation: "Iterations of LNS that find a tour to beat. At 0 the tree must find its own.",
    least: 0,
    most: 5000,
    usual: 1000,
};
const ROUNDS: Parameter = Parameter {
    name: "rounds",
    label: "Rounds for the bound",
    explanation: "How often the bound may be tightened. A loose bound prunes less of the tree.",
    least: 1,
    most: 500,
    usual: 300,
};

/// After its head start, `lns` gets one step in so many of `exact`.
const LNS_TURN: u64 = 32;
/// The work of proof that goes with each step of `auto`: some ten microseconds.
const AUTO_WORK: i64 = 2000;
/// With a proof in hand, `auto` still takes this many steps a route, which can save travel.
const AUTO_STEPS: u64 = 4000;

#[derive(Clone)]
pub struct Exact<S> {
    lns: Lns<S>,
    bare: Draft<S>,
    best: Incumbent,
    knapsack: Knapsack,
    prover: Option<Prover<S>>,
    /// For `auto`: the work of proof that is due. It takes a step of `lns` every time.
    credit: Option<i64>,
    steps: u64,
    head_start: u64,
    rounds: usize,
}

/// Whether `auto` tries for a proof: where one usually takes under a second.
pub fn is_small(model: &Model) -> bool {
    model.places.len() <= if model.days.len() == 1 { 40 } else { 14 } && Graph::fits(model)
}

impl<S: Schedule> Exact<S> {
    pub fn new(draft: Draft<S>, seed: u64, tuning: &Tuning) -> Self {
        let (mut bare, mut lns) = (draft.clone(), Lns::new(draft.clone(), seed));
        if Graph::fits(&bare.model) {
            lns.pace(tuning.get(&HEAD_START) as u64);
        }
        bare.clear();
        Self {
            best: Incumbent::of(&draft),
            lns,
            bare,
            knapsack: Knapsack::default(),
            prover: None,
            credit: None,
            steps: 0,
            head_start: tuning.get(&HEAD_START) as u64,
            rounds: tuning.get(&ROUNDS),
        }
    }

    /// Makes every step that `lns` would make alone, with a slice of the proof beside each.
    pub fn beside_lns(draft: Draft<S>, seed: u64) -> Self {
        let lns = Lns::new(draft.clone(), seed);
        Self { lns, credit: Some(0), head_start: 200, ..Self::new(draft, seed, &Tuning::default()) }
    }

    fn step_lns(&mut self, trace: &mut Trace) {
        if self.credit.is_none() && self.prover.is_some() {
            self.lns.pace(2 * (self.head_start + self.steps / LNS_TURN));
        }
        if !Graph::fits(&self.bare.model) && !self.lns.is_done() {
            self.lns.observe(trace);
        } else if !self.lns.is_done() {
            self.lns.step();
        }
        if self.steps == self.head_start
            || (self.prover.is_some() && self.steps.is_multiple_of(1024))
        {
            let (best, leader) = (self.best.rating, self.leader());
            if leader.rating > best {
                trace.note_on(
                    || leader.tour.clone(),
                    || Event::Judged { rating: leader.rating, best },
                );
                self.best = leader;
            }
        }
    }

    /// The better of the tours that `lns` and the tree have found.
    fn leader(&self) -> Incumbent {
        let tour = self.lns.best();
        match self.bare.model.problem.check(&tour) {
            Ok(rating) if rating >= self.best.rating => Incumbent { tour, rating },
            _ => self.best.clone(),
        }
    }

    fn prove(&mut self, trace: &mut Trace) {
        let prover = self.prover.get_or_insert_with(|| Prover::new(self.bare.clone(), self.rounds));
        let mut due = self.credit.map_or(1, |credit| credit + AUTO_WORK);
        while due > 0 && !prover.has_proved(self.best.rating) {
            due -= prover.advance(&mut self.best, trace) as i64;
        }
        self.credit = self.credit.map(|_| due.min(0));
    }

    fn has_proved(&self) -> bool {
        self.prover.as_ref().is_some_and(|prover| prover.has_proved(self.best.rating))
    }
}

impl<S: Schedule> Search for Exact<S> {
    fn observe(&mut self, trace: &mut Trace) {
        self.steps += 1;
        let model = &*self.bare.model;
        if !self.knapsack.is_measured(model) {
            self.knapsack.advance(model);
        }
        let proves = self.steps > self.head_start && Graph::fits(model);
        let is_turn = self.head_start > 0 && self.steps.is_multiple_of(LNS_TURN);
        if !proves || is_turn || self.credit.is_some() {
            self.step_lns(trace);
        }
        if proves {
            self.prove(trace);
        }
    }

    fn bytes(&self) -> usize {
        self.prover.as_ref().map_or(0, Prover::bytes)
    }

    fn best(&self) -> Tour {
        self.leader().tour
    }

    fn is_done(&self) -> bool {
        let least_steps = self.credit.map_or(0, |_| AUTO_STEPS * self.bare.totals.len() as u64);
        self.steps >= least_steps && self.has_proved()
    }

    fn pace(&mut self, effort: u64) {
        if self.credit.is_some() || !Graph::fits(&self.bare.model) {
            self.lns.pace(effort);
        }
    }

    fn proof(&self) -> Proof {
        let best = self.leader().rating;
        let proved = self.prover.as_ref().map_or(i64::MAX, |prover| prover.ceiling(best));
        let bound = self.knapsack.bound(&self.bare.model).min(proved);
        if self.has_proved() || (best.shortfall == 0 && bound <= best.worth) {
            Proof::Optimal
        } else {
            Proof::Bound(bound.max(best.worth))
        }
    }
}
