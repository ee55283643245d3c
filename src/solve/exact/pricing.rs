//! Tunes the prices of the bound by subgradient steps, a slice of one sweep at a time.

use std::rc::Rc;

use super::{
    bound::{Bound, Partial, Prices},
    graph::{Graph, members},
    walks::{Network, Walks},
    worth,
};
use crate::units::Arrange;

/// Pairs of places per slice.
const SLICE: usize = 8192;
const MOMENTUM: f64 = 0.75;
/// In a step, this share of a route's hours weighs as much as one visit.
const TIME_UNIT: f64 = 4.0;
/// The step shrinks by this after so many rounds without a better bound, until it is too small.
const SHRINK: f64 = 0.7;
const PATIENCE: u32 = 8;
const LEAST_STEP: f64 = 0.02;
/// The cycles made at the first prices say little, so memories grow only after these rounds.
const FIRST_LESSON: usize = 15;

#[derive(Clone)]
pub struct Pricing {
    /// The best bound so far, and its value for the bare tour, less what that has earned.
    pub best: Option<Rc<Bound>>,
    pub value: f64,
    pub rounds: usize,
    trial: Bound,
    /// The route being swept, and the ticks of it that are done.
    route: usize,
    swept: usize,
    /// By price: its range, and how much of what it prices makes one unit of a step.
    ranges: Vec<(f64, f64)>,
    units: Vec<f64>,
    direction: Vec<f64>,
    step: f64,
    stale: u32,
}

impl Pricing {
    pub fn new(graph: &Graph, bare: &Partial) -> Self {
        let mut prices = Prices::zero(graph);
        let mut ranges = vec![(0.0, f64::INFINITY); prices.all.len()];
        let mut units = vec![1.0; prices.all.len()];
        for (index, count) in graph.counts.iter().enumerate() {
            let slopes = || count.values.windows(2).map(|pair| pair[1] - pair[0]);
            let is_capped = count.values.len() <= count.members.count_ones() as usize;
            let low = if is_capped { f64::NEG_INFINITY } else { slopes().fold(0.0, f64::min) };
            ranges[prices.count(index)] = (low, slopes().fold(0.0, f64::max));
            units[prices.count(index)] = f64::from(count.members.count_ones().max(1)).sqrt();
        }
        for (route, lane) in graph.lanes.iter().enumerate() {
            let hours = f64::from((lane.until - lane.depart).max(1));
            let (time, stay) = (prices.time(route), prices.stay(route));
            let steepest = 2.0 * f64::from(graph.model.objective().evenness) / hours;
            (units[time], units[stay], ranges[stay].1) =
                (hours / TIME_UNIT, hours / TIME_UNIT, steepest);
            prices.all[stay] = steepest / 4.0;
        }
        price_like_a_knapsack(graph, bare, &mut prices);
        let walks = vec![Walks::default(); graph.lanes.len()];
        Self {
            best: None,
            value: f64::INFINITY,
            rounds: 0,
            direction: vec![0.0; prices.all.len()],
            trial: Bound { prices, walks, network: Network::new(graph).into(), ..Bound::default() },
            route: 0,
            swept: 0,
            ranges,
            units,
            step: 1.0,
            stale: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let bounds = self.best.as_deref().into_iter().chain([&self.trial]);
        bounds.flat_map(|bound| &bound.walks).map(Walks::bytes).sum()
    }

    pub fn has_settled(&self) -> bool {
        self.step < LEAST_STEP
    }

    /// Sweeps a slice, and returns the pairs of places that it looked at. At the end of a round
    /// the prices move, by more the further the bound is above `target`.
    pub fn advance(&mut self, graph: &Graph, bare: &Partial, target: f64) -> usize {
        let (route, ticks) = (self.route, self.trial.network.clocks[self.route].ticks);
        let walks = &mut self.trial.walks[route];
        if self.swept == 0 {
            walks.earns = self.trial.prices.legs(graph, route);
        }
        let pairs = (graph.size + 1).pow(2);
        let slice = (SLICE / pairs).clamp(1, ticks - self.swept);
        for _ in 0..slice {
            self.swept += 1;
            walks.sweep(graph, &self.trial.network, route, ticks - self.swept);
        }
        if self.swept == ticks {
            (self.route, self.swept) = ((route + 1) % graph.lanes.len(), 0);
            if self.route == 0 {
                self.end_round(graph, bare, target);
            }
        }
        slice * pairs
    }

    fn end_round(&mut self, graph: &Graph, bare: &Partial, target: f64) {
        let trial = &mut self.trial;
        let network = trial.network.clone();
        let best = trial.walks.iter().enumerate().map(|(route, walks)| walks.best(&network, route));
        let (whole, walks): (Vec<_>, Vec<_>) = best.unzip();
        trial.whole = whole;
        let value = trial.besides_walk(graph, bare, graph.lanes[0].open)
            + trial.whole[0]
            + trial.time_left(graph, 0, bare.clock);
        let slopes = slopes(graph, bare, &trial.prices, &walks);
        self.rounds += 1;
        self.stale += 1;
        if value < self.value {
            self.stale *= u32::from(self.value - value < 0.002 * (value - target));
            self.value = value;
            let spare = self.best.take().and_then(Rc::into_inner).map(|old| old.walks);
            let walks = spare.unwrap_or_else(|| vec![Walks::default(); walks.len()]);
            let next = Bound {
                prices: trial.prices.clone(),
                walks,
                network: network.clone(),
                ..Bound::default()
            };
            self.best = Some(Rc::new(std::mem::replace(trial, next)));
        }
        if self.rounds >= FIRST_LESSON
            && let Some(wiser) = network.without_cycle(graph, &walks)
        {
            self.trial.network = wiser.into();
        }
        if self.stale == PATIENCE {
            (self.step, self.stale) = (self.step * SHRINK, 0);
        }
        self.descend(&slopes, (self.value - target).min(self.value.abs() + 1.0));
    }

    /// Polyak's step, along a running mean of the slopes.
    fn descend(&mut self, slopes: &[f64], gap: f64) {
        let prices = &mut self.trial.prices.all;
        for (index, heading) in self.direction.iter_mut().enumerate() {
            *heading = MOMENTUM * *heading + (1.0 - MOMENTUM) * slopes[index] / self.units[index];
            let (low, high) = self.ranges[index];
            if (*heading > 0.0 && prices[index] <= low) || (*heading < 0.0 && prices[index] >= high)
            {
                *heading = 0.0;
            }
        }
        let norm: f64 = self.direction.iter().map(|heading| heading * heading).sum();
        let length = self.step * (1.0 - MOMENTUM) * gap / norm.max(0.1);
        for (index, price) in prices.iter_mut().enumerate() {
            let (low, high) = self.ranges[index];
            *price = (*price - length * self.direction[index] / self.units[index]).clamp(low, high);
        }
    }
}

/// How the bound changes with each price: what a rule allows, less what the walks use.
fn slopes(graph: &Graph, bare: &Partial, prices: &Prices, walks: &[Vec<usize>]) -> Vec<f64> {
    let (model, mut slopes) = (&*graph.model, vec![0.0; prices.all.len()]);
    let open = graph.lanes[0].open | graph.lanes[0].open_later;
    members(open).for_each(|place| slopes[place] = 1.0);
    for (route, (walk, lane)) in walks.iter().zip(&graph.lanes).enumerate() {
        let (mut from, mut left, mut busy) = (graph.size, f64::from(lane.until - lane.depart), 0.0);
        for &to in walk {
            slopes[to] -= 1.0;
            left -= f64::from(graph.leg(route, from, to) + model.service[graph.slot(to)]);
            busy += f64::from(model.problem.nodes[graph.slot(to)].service);
            from = to;
        }
        slopes[prices.time(route)] = left - f64::from(graph.leg(route, from, graph.size));
        let price = Some(prices.all[prices.stay(route)]);
        slopes[prices.stay(route)] =
            busy - worth::evenness(model, route, bare.busy[route], price).1;
    }
    for (index, count) in graph.counts.iter().enumerate() {
        let counted = count.route.map_or(walks, |route| &walks[route..=route]);
        let used = counted.iter().flatten().filter(|&&to| count.members >> to & 1 == 1).count();
        let more = count.members & count.route.map_or(open, |route| graph.lanes[route].open);
        let price = prices.all[prices.count(index)];
        let (_, wanted) = count.best(0, more.count_ones() as usize, price, used);
        slopes[prices.count(index)] = used as f64 - wanted as f64;
    }
    slopes
}

/// First prices: time costs what the last place into a knapsack earns by it, and each place what
/// it earns beyond that.
fn price_like_a_knapsack(graph: &Graph, bare: &Partial, prices: &mut Prices) {
    let item = |place: usize| {
        let others = (0..=graph.size).filter(|&other| other != place);
        let mut legs: Vec<_> = others.map(|other| graph.leg(0, other, place)).collect();
        legs.sort_unstable();
        let leg = f64::from(legs[1.min(legs.len() - 1)]);
        let time = leg + f64::from(graph.model.service[graph.slot(place)]);
        (place, prices.visit(graph, bare.route, place) - graph.toll * leg, time.max(1.0))
    };
    let mut items: Vec<_> =
        members(graph.lanes[0].open | graph.lanes[0].open_later).map(item).collect();
    items.arrange(|item| -(item.1 / item.2));
    let mut left: f64 = graph.lanes.iter().map(|lane| f64::from(lane.until - lane.depart)).sum();
    let last = items.iter().find(|item| {
        left -= item.2;
        left < 0.0
    });
    let rate = last.or(items.last()).map_or(0.0, |item| (item.1 / item.2).max(0.0));
    for route in 0..graph.lanes.len() {
        let time = prices.time(route);
        prices.all[time] = rate;
    }
    for (place, earns, time) in items {
        prices.all[place] = (earns - rate * time).max(0.0);
    }
}
