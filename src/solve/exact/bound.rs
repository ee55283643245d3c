//! A Lagrangian bound on every way to finish a partial tour.
//!
//! Each rule that the relaxed walks ignore gets a price: visiting a place once, the counts of the
//! sets, the exact hours, and evenness. Any prices give a valid bound; good ones give a tight one.

use std::rc::Rc;

use super::{
    graph::{Graph, Set, members},
    walks::{Network, Walks},
    worth,
};
use crate::problem::Time;

/// One vector: by place, then by count, then each route's time, then each route's visiting time.
#[derive(Clone, Default)]
pub struct Prices {
    pub all: Vec<f64>,
    counts: usize,
    times: usize,
    stays: usize,
}

/// Prices, with the best walks at those prices.
#[derive(Clone, Default)]
pub struct Bound {
    pub prices: Prices,
    pub network: Rc<Network>,
    pub walks: Vec<Walks>,
    /// By route: what its best walk from the anchor earns.
    pub whole: Vec<f64>,
}

/// Where a partial tour stands. The routes before `route` are finished.
#[derive(Clone)]
pub struct Partial {
    pub route: usize,
    pub at: usize,
    pub clock: Time,
    pub visited: Set,
    /// By route.
    pub on_route: Vec<Set>,
    pub busy: Vec<f64>,
}

impl Prices {
    pub fn zero(graph: &Graph) -> Self {
        let (counts, routes) = (graph.size, graph.lanes.len());
        let times = counts + graph.counts.len();
        Self { all: vec![0.0; times + 2 * routes], counts, times, stays: times + routes }
    }

    pub fn count(&self, count: usize) -> usize {
        self.counts + count
    }

    pub fn time(&self, route: usize) -> usize {
        self.times + route
    }

    pub fn stay(&self, route: usize) -> usize {
        self.stays + route
    }

    /// What a visit earns on `route`, before the price of its time.
    pub fn visit(&self, graph: &Graph, route: usize, place: usize) -> f64 {
        let (model, slot) = (&*graph.model, graph.slot(place));
        let counts = graph.counts.iter().zip(&self.all[self.counts..]);
        let counts = counts.filter(|(count, _)| {
            count.members >> place & 1 == 1 && count.route.is_none_or(|only| only == route)
        });
        f64::from(model.score[slot]) + worth::group_share(model, slot) - self.all[place]
            + counts.map(|(_, price)| price).sum::<f64>()
            + self.all[self.stay(route)] * f64::from(model.problem.nodes[slot].service)
    }

    /// What each leg of `route` earns, with the visit after it.
    pub fn legs(&self, graph: &Graph, route: usize) -> Vec<f64> {
        let (size, time) = (graph.size, self.all[self.time(route)]);
        let stay = |to: usize| f64::from(graph.model.service[graph.slot(to)]);
        let visit = |to| self.visit(graph, route, to) - time * stay(to);
        let visits: Vec<_> = (0..size).map(visit).chain([0.0]).collect();
        let mut earns = Vec::with_capacity((size + 1) * (size + 1));
        for from in 0..=size {
            let leg = |to| (time + graph.toll) * f64::from(graph.leg(route, from, to));
            earns.extend(visits.iter().enumerate().map(|(to, visit)| visit - leg(to)));
        }
        // A route that visits nothing may be late.
        let lane = &graph.lanes[route];
        let overtime = graph.leg(route, size, size) - (lane.until - lane.depart);
        earns[(size + 1) * (size + 1) - 1] += time * f64::from(overtime.max(0));
        earns
    }
}

impl Bound {
    /// The bound on all that is still to come, except for the rest of the present route's walk
    /// and the price of its time. `reach` are the free places that this route might still visit.
    pub fn besides_walk(&self, graph: &Graph, partial: &Partial, reach: Set) -> f64 {
        let (prices, route) = (&self.prices, partial.route);
        let open = reach | (graph.lanes[route].open_later & !partial.visited);
        let mut total: f64 = members(open).map(|place| prices.all[place]).sum();
        for (count, &price) in graph.counts.iter().zip(&prices.all[prices.counts..]) {
            let (made, more) = match count.route {
                None => (partial.visited, open),
                Some(on) if on < route => (partial.on_route[on], 0),
                Some(on) if on == route => (partial.on_route[on], reach),
                Some(on) => (0, graph.lanes[on].open & open),
            };
            let among = |set: Set| (set & count.members).count_ones() as usize;
            total += count.best(among(made), among(more), price, 0).0;
        }
        for (on, lane) in graph.lanes.iter().enumerate() {
            let price = (on >= route).then(|| prices.all[prices.stay(on)]);
            total += worth::evenness(&graph.model, on, partial.busy[on], price).0;
            if on > route {
                total += self.whole[on] + self.time_left(graph, on, lane.depart);
            }
        }
        total
    }

    #[inline]
    pub fn time_left(&self, graph: &Graph, route: usize, clock: Time) -> f64 {
        self.prices.all[self.prices.time(route)] * f64::from(graph.lanes[route].until - clock)
    }
}
