//! Shares the work of a proof between tightening the bound and searching the tree. A better bound
//! takes over at once, since what the last one pruned stays pruned.

use std::rc::Rc;

use super::{
    bound::Partial,
    graph::Graph,
    pricing::Pricing,
    tree::{Branch, Guide, Tree},
    worth,
};
use crate::{
    problem::Rating,
    solve::{
        draft::Draft,
        moves::Incumbent,
        schedule::Schedule,
        trace::{Event, Trace},
    },
};

/// Work is counted in pairs of places swept. A node of the tree takes about this many per place.
const NODE_WORK: usize = 8;
/// Until the prices settle, they get this many times the work that the tree gets.
const PRICING_SHARE: u64 = 4;

#[derive(Clone)]
pub struct Prover<S> {
    graph: Rc<Graph>,
    pricing: Pricing,
    tree: Tree<S>,
    bare: Partial,
    /// What the fixed beginnings have earned.
    earned: f64,
    /// How far a worth can pass its bound by rounding, and the least by which one can improve.
    leeway: f64,
    grain: f64,
    most_rounds: usize,
    priced: u64,
    searched: u64,
}

impl<S: Schedule> Prover<S> {
    pub fn new(bare: Draft<S>, most_rounds: usize) -> Self {
        let graph = Graph::new(&bare);
        let largest = graph.penalty * (1 + bare.rating().shortfall) as f64;
        let tree = Tree::new(&graph, bare);
        Self {
            pricing: Pricing::new(&graph, &tree.partial),
            bare: tree.partial.clone(),
            earned: tree.earned(),
            leeway: worth::rounding(&graph.model) + 1e-4 + largest * 1e-13,
            grain: worth::grain(&graph.model) as f64,
            most_rounds,
            priced: 0,
            searched: 0,
            graph: graph.into(),
            tree,
        }
    }

    /// Does one piece of work, and returns its amount.
    pub fn advance(&mut self, best: &mut Incumbent, trace: &mut Trace) -> u64 {
        let may_tighten = !self.pricing.has_settled() && self.pricing.rounds < self.most_rounds;
        let is_due = self.priced <= PRICING_SHARE * self.searched;
        if self.pricing.best.is_none() || (may_tighten && is_due) {
            self.tighten(best, trace)
        } else {
            self.search(best, trace)
        }
    }

    pub fn has_proved(&self, best: Rating) -> bool {
        self.tree.is_exhausted() || self.earned + self.pricing.value < self.cutoff(best)
    }

    /// No tour with at most the shortfall of `best` is worth more.
    pub fn ceiling(&self, best: Rating) -> i64 {
        self.in_points(self.earned + self.pricing.value, best)
    }

    pub fn bytes(&self) -> usize {
        self.pricing.bytes() + self.tree.bytes()
    }

    fn tighten(&mut self, best: &Incumbent, trace: &mut Trace) -> u64 {
        let (before, target) = (self.ceiling(best.rating), self.value(best.rating) - self.earned);
        let work = self.pricing.advance(&self.graph, &self.bare, target) as u64;
        let bound = self.ceiling(best.rating);
        if bound < before {
            trace.note_on(
                || best.tour.clone(),
                || Event::Bounded { bound, best: best.rating.worth },
            );
        }
        self.priced += work;
        work
    }

    fn search(&mut self, best: &mut Incumbent, trace: &mut Trace) -> u64 {
        let (graph, before, cutoff) = (&*self.graph, best.rating, self.cutoff(best.rating));
        let work = (NODE_WORK * (graph.size + graph.counts.len() + 1)) as u64;
        let root = (self.searched == 0).then_some(self.earned + self.pricing.value);
        self.searched += work;
        let value = root.or_else(|| self.tree.next(graph, cutoff));
        let (Some(value), Some(bound)) = (value, &self.pricing.best) else { return work };
        let guide = Guide { graph, bound, cutoff };
        let mut pruned = Vec::new();
        let fate =
            self.tree.examine(guide, best, |branch| pruned.extend(trace.is_on().then_some(branch)));
        trace.note(&self.tree.draft, || {
            let slot = |branch: &Branch| graph.model.places.get(branch.to).copied();
            let rated =
                |branch: &Branch| Some((slot(branch)?, self.in_points(branch.bound, before)));
            Event::Branched {
                bound: self.in_points(value, before),
                best: before.worth,
                fate,
                open: self.tree.open().iter().rev().filter_map(slot).collect(),
                pruned: pruned.iter().filter(|b| b.bound.is_finite()).filter_map(rated).collect(),
            }
        });
        if best.rating > before {
            trace.note(&self.tree.draft, || Event::Judged { rating: best.rating, best: before });
        }
        work
    }

    fn value(&self, rating: Rating) -> f64 {
        rating.worth as f64 - self.graph.penalty * rating.shortfall as f64
    }

    fn cutoff(&self, best: Rating) -> f64 {
        self.value(best) + self.grain - self.leeway
    }

    /// The greatest worth that a tour can have under a bound.
    fn in_points(&self, bound: f64, best: Rating) -> i64 {
        let grains = ((bound + self.leeway - self.value(best)) / self.grain).floor();
        best.worth.saturating_add((grains * self.grain) as i64)
    }
}
