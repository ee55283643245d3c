//! Running counts for the rules that span several nodes: sets, budgets, orders and objectives.

use super::{
    draft::Link,
    model::{Model, Slot},
    together::Together,
};
use crate::problem::{Problem, Time};

/// A problem's rules, indexed by what an insertion touches.
pub struct Rules {
    nodes: usize,
    counters: Vec<Counter>,
    /// By `route * nodes + node`: the counters that such a visit adds to.
    counted_in: Vec<Box<[usize]>>,
    purses: Vec<Purse>,
    /// By route: the purses that it spends from.
    spends_from: Vec<Vec<usize>>,
    /// By node: the orders that it is in, and whether it is on their `before` side.
    ordered_by: Vec<Vec<(usize, bool)>>,
}

/// One separate count of a set.
struct Counter {
    set: usize,
    least: u32,
    most: u32,
    priority: u32,
}

/// One separate count of a budget.
struct Purse {
    budget: usize,
    limit: i64,
}

/// The visits that a counter has seen, and what one more would bring.
#[derive(Clone, Copy)]
struct Count {
    visits: u32,
    is_full: bool,
    relief: u32,
    bonus: i32,
}

/// The usual length of a route's visits, and the points that the route loses to evenness.
#[derive(Clone, Copy)]
struct Busy {
    time: i64,
    loss: i64,
}

/// Where a draft stands under the [`Rules`].
#[derive(Clone, Default)]
pub struct Tally {
    pub shortfall: i64,
    bonuses: i64,
    counts: Vec<Count>,
    spent: Vec<i64>,
    /// By route.
    busy: Vec<Busy>,
    together: Together,
}

/// What a visit brings, besides its own score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gain {
    /// By how much the shortfall falls.
    pub relief: i64,
    pub worth: i64,
}

impl Rules {
    /// `None` if there is nothing to count.
    pub fn new(problem: &Problem) -> Option<Self> {
        let Problem { sets, budgets, orders, objective, .. } = problem;
        let counts = sets.len() + budgets.len() + orders.len();
        if counts == 0 && objective.evenness == 0 && objective.group.is_none() {
            return None;
        }
        let (nodes, routes) = (problem.nodes.len(), problem.routes.len());
        let covered = |only: Option<usize>| only.map_or(0..routes, |route| route..route + 1);

        let (mut counters, mut counted_in) = (Vec::new(), vec![Vec::new(); routes * nodes]);
        for (index, set) in sets.iter().enumerate() {
            for only in set.scope.counts(routes) {
                for route in covered(only) {
                    set.nodes
                        .iter()
                        .for_each(|n| counted_in[route * nodes + n].push(counters.len()));
                }
                let (most, priority) = (set.most.unwrap_or(u32::MAX), set.priority.max(1));
                counters.push(Counter { set: index, least: set.least, most, priority });
            }
        }
        let (mut purses, mut spends_from) = (Vec::new(), vec![Vec::new(); routes]);
        for (index, budget) in budgets.iter().enumerate() {
            for &(scope, limit) in &budget.limits {
                for only in scope.counts(routes) {
                    covered(only).for_each(|route| spends_from[route].push(purses.len()));
                    purses.push(Purse { budget: index, limit: limit.into() });
                }
            }
        }
        let mut ordered_by = vec![Vec::new(); nodes];
        for (index, order) in orders.iter().enumerate() {
            order.before.iter().for_each(|&node| ordered_by[node].push((index, true)));
            order.after.iter().for_each(|&node| ordered_by[node].push((index, false)));
        }
        let counted_in = counted_in.into_iter().map(Vec::into_boxed_slice).collect();
        Some(Self { nodes, counters, counted_in, purses, spends_from, ordered_by })
    }

    fn counters_of(&self, place: Slot, route: usize) -> &[usize] {
        &self.counted_in[route * self.nodes + place]
    }

    /// The ranks on `route` between which the orders let `place` stand, both excluded.
    pub fn room(&self, model: &Model, links: &[Link], place: Slot, route: usize) -> (i64, i64) {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        let day = &model.days[route];
        for &(order, leads) in &self.ordered_by[place] {
            if model.problem.orders[order].route.is_some_and(|only| only != route) {
                continue;
            }
            let mut slot = links[day.head].next;
            while slot != day.tail {
                match (self.ordered_by[slot].contains(&(order, !leads)), leads) {
                    (true, true) => high = high.min(links[slot].rank),
                    (true, false) => low = low.max(links[slot].rank),
                    (false, _) => {}
                }
                slot = links[slot].next;
            }
        }
        (low, high)
    }
}

impl Counter {
    #[inline]
    fn at(&self, model: &Model, visits: u32) -> Count {
        Count {
            visits,
            is_full: visits >= self.most,
            relief: if visits < self.least { self.priority } else { 0 },
            bonus: model.problem.sets[self.set].bonus(visits as usize),
        }
    }
}

impl Tally {
    /// The tally of routes that visit nothing.
    pub fn new(model: &Model) -> Self {
        let Some(rules) = &model.rules else { return Self::default() };
        let mut spent = vec![0; rules.purses.len()];
        for (day, purses) in model.days.iter().zip(&rules.spends_from) {
            for &purse in purses {
                spent[purse] += leg_cost(model, rules.purses[purse].budget, day.head, day.tail);
            }
        }
        Self {
            shortfall: rules
                .counters
                .iter()
                .map(|c| i64::from(c.least) * i64::from(c.priority))
                .sum(),
            bonuses: 0,
            counts: rules.counters.iter().map(|counter| counter.at(model, 0)).collect(),
            spent,
            busy: (0..model.days.len()).map(|route| Busy::new(model, route, 0)).collect(),
            together: Together::new(model.objective().group.as_ref()),
        }
    }

    /// Like `clone_from`, for two tallies of one problem, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        (self.shortfall, self.bonuses) = (other.shortfall, other.bonuses);
        self.counts.copy_from_slice(&other.counts);
        self.spent.copy_from_slice(&other.spent);
        self.busy.copy_from_slice(&other.busy);
        self.together.copy_from(&other.together);
    }

    /// Counts `place` between two slots of `route`: `sign` is 1 to add it and -1 to take it out.
    pub fn count(&mut self, model: &Model, route: usize, [from, place, to]: [Slot; 3], sign: i64) {
        let Some(rules) = &model.rules else { return };
        for &index in rules.counters_of(place, route) {
            let before = self.counts[index];
            let after = rules.counters[index].at(model, before.visits.wrapping_add(sign as u32));
            let without = if sign > 0 { before } else { after };
            self.shortfall -= sign * i64::from(without.relief);
            self.bonuses += sign * i64::from(without.bonus);
            self.counts[index] = after;
        }
        for &purse in &rules.spends_from[route] {
            self.spent[purse] += sign * cost(model, rules.purses[purse].budget, [from, place, to]);
        }
        let visit = sign * i64::from(model.problem.nodes[place].service);
        self.busy[route] = Busy::new(model, route, self.busy[route].time + visit);
        if let Some(group) = &model.objective().group {
            self.together.count(group, place, sign);
        }
    }

    /// What the rules give for `place` anywhere on `route`, or `None` if they bar it.
    #[inline(always)]
    pub fn gain(&self, model: &Model, place: Slot, route: usize) -> Option<Gain> {
        let mut gain = self.gain_alone(model, place, route)?;
        if let Some(group) = &model.objective().group {
            gain.worth += self.together.gain(group, place);
        }
        Some(gain)
    }

    /// The same with a group's objective smoothed, for ranking the places to try.
    #[inline(always)]
    pub fn promise(&self, model: &Model, place: Slot, route: usize) -> Option<Gain> {
        let mut gain = self.gain_alone(model, place, route)?;
        if let Some(group) = &model.objective().group {
            gain.worth += self.together.promise(group, place);
        }
        Some(gain)
    }

    #[inline(always)]
    fn gain_alone(&self, model: &Model, place: Slot, route: usize) -> Option<Gain> {
        let mut gain = Gain::default();
        let Some(rules) = &model.rules else { return Some(gain) };
        let mut is_barred = false;
        for &index in rules.counters_of(place, route) {
            let count = &self.counts[index];
            is_barred |= count.is_full;
            gain.relief += i64::from(count.relief);
            gain.worth += i64::from(count.bonus);
        }
        if is_barred {
            return None;
        }
        if model.objective().evenness > 0 {
            let (busy, visit) = (self.busy[route], i64::from(model.problem.nodes[place].service));
            gain.worth += busy.loss - Busy::new(model, route, busy.time + visit).loss;
        }
        Some(gain)
    }

    /// Whether the budgets of `route` allow `place` between two of its slots.
    #[inline]
    pub fn affords(&self, model: &Model, route: usize, stops: [Slot; 3]) -> bool {
        let Some(rules) = &model.rules else { return true };
        rules.spends_from[route].iter().all(|&index| {
            let purse = &rules.purses[index];
            self.spent[index] + cost(model, purse.budget, stops) <= purse.limit
        })
    }

    /// Removing a visit can overspend, as legs need not keep the triangle inequality.
    pub fn is_overspent(&self, model: &Model) -> bool {
        let purses = model.rules.iter().flat_map(|rules| &rules.purses);
        purses.zip(&self.spent).any(|(purse, &spent)| spent > purse.limit)
    }

    /// Whether a budget is overspent even without the last legs of `first_open` and later routes,
    /// so that no visits added at their ends can mend it.
    pub fn is_beyond_saving(&self, model: &Model, links: &[Link], first_open: usize) -> bool {
        let Some(rules) = &model.rules else { return false };
        rules.purses.iter().enumerate().any(|(index, purse)| {
            let days = model.days.iter().zip(&rules.spends_from).skip(first_open);
            let tails = days.filter(|(_, purses)| purses.contains(&index)).map(|(day, _)| day.tail);
            let home = tails.map(|tail| leg_cost(model, purse.budget, links[tail].prev, tail));
            self.spent[index] - home.sum::<i64>() > purse.limit
        })
    }

    /// From all budgets together.
    pub fn spent(&self) -> i64 {
        self.spent.iter().sum()
    }

    /// All that the rules add to the worth.
    pub fn worth(&self, model: &Model) -> i64 {
        let idle = self.busy.iter().map(|busy| busy.loss);
        let group = model.objective().group.as_ref();
        self.bonuses - idle.sum::<i64>() + group.map_or(0, |group| self.together.worth(group))
    }
}

#[inline]
fn cost(model: &Model, budget: usize, [from, place, to]: [Slot; 3]) -> i64 {
    let visit = model.problem.budgets[budget].visits.get(place).copied().unwrap_or(0);
    let leg = |from, to| leg_cost(model, budget, from, to);
    i64::from(visit) + leg(from, place) + leg(place, to) - leg(from, to)
}

#[inline]
fn leg_cost(model: &Model, budget: usize, from: Slot, to: Slot) -> i64 {
    match (&model.problem.budgets[budget].legs, model.node[from], model.node[to]) {
        (Some(legs), Some(from), Some(to)) => legs.get(from, to).into(),
        _ => 0,
    }
}

impl Busy {
    #[inline]
    fn new(model: &Model, route: usize, time: i64) -> Self {
        let hours = i64::from(Time::max(model.days[route].hours(), 1));
        let (evenness, idle) = (i64::from(model.objective().evenness), (hours - time).max(0));
        // Below 2^53 floats give the same whole number, several times sooner in WebAssembly.
        let product = evenness as f64 * (idle * idle) as f64;
        let loss = if product < (1u64 << f64::MANTISSA_DIGITS) as f64 {
            i64::from((product / (hours * hours) as f64) as i32)
        } else {
            (i128::from(evenness) * i128::from(idle * idle) / i128::from(hours * hours)) as i64
        };
        Self { time, loss }
    }
}
