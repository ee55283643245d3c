//! A more pleasant walk than the quickest, within a limit on the detour.

use super::{
    Charm, Walk,
    alternatives::Alternatives,
    cost::Cost,
    network::Way,
    paths::{Anchor, Paths},
};

/// A minute on the worst street counts as this many more. The first that keeps to the limit is used.
const AVERSIONS: [f64; 5] = [24.0, 8.0, 3.0, 1.2, 0.5];
/// A detour must gain this much in mean charm, or spare this share of the burden.
const WORTHWHILE: f64 = 0.03;

/// What to look for.
#[derive(Clone, Copy)]
pub struct Liking<'a> {
    pub charm: Charm,
    /// From [`Charm::of_streets`].
    pub scores: &'a [f32],
    /// A share of the quickest time.
    pub detour: f64,
    /// Chooses among this many of the quickest paths, not by weighing the streets.
    pub among: Option<u32>,
}

pub struct PleasantWalk {
    pub walk: Walk,
    /// Mean scores by the minute, from 0 to 1: of this walk and of the quickest.
    pub charm: f64,
    pub quickest_charm: f64,
}

impl Paths {
    /// None if the quickest way is about as good as any.
    pub fn pleasant_walk(
        &self,
        from: &Anchor,
        to: &Anchor,
        liking: Liking,
    ) -> Option<PleasantWalk> {
        let [starts, goals] = self.termini(from, to);
        let quickest = self.network.search(&self.costs, starts, goals);
        let quickest = quickest.filter(|way| way.cost < self.along(from, to))?;
        let limit = quickest.cost.slowed(1.0 + liking.detour);
        let weighed = |&aversion: &f64| {
            let weigh = |(costs, &score): (&[Cost; 2], &f32)| {
                let lack = f64::from(1.0 - score);
                let lack = if liking.charm.is_a_burden() { lack } else { lack * lack };
                costs.map(|cost| cost.slowed(1.0 + aversion * lack))
            };
            let costs: Vec<[Cost; 2]> = self.costs.iter().zip(liking.scores).map(weigh).collect();
            let ends = [(starts, from), (goals, to)].map(|(ends, anchor)| {
                let score = liking.scores[anchor.foothold.edge];
                ends.map(|(junction, cost)| (junction, weigh((&[cost; 2], &score))[0]))
            });
            let way = self.network.search(&costs, ends[0], ends[1])?;
            let strides = way.strides.iter().map(|&(edge, direction)| self.costs[edge][direction]);
            let cost =
                strides.fold(starts[way.start].1 + goals[way.goal].1, |sum, step| sum + step);
            (cost <= limit).then_some(Way { cost, ..way })
        };
        let way = match liking.among {
            None => AVERSIONS.iter().find_map(weighed)?,
            Some(count) => Alternatives::new(
                &self.network,
                (&self.costs, liking.scores),
                [starts, goals],
                [from.foothold.edge, to.foothold.edge],
                limit,
            )
            .most_charming(count, goals.map(|goal| goal.0))?,
        };
        let mean = |way: &Way| {
            let ends =
                [(from.foothold.edge, starts[way.start].1), (to.foothold.edge, goals[way.goal].1)];
            let strides =
                way.strides.iter().map(|&(edge, direction)| (edge, self.costs[edge][direction]));
            let charm =
                |(edge, cost): (usize, Cost)| cost.exact_seconds() * f64::from(liking.scores[edge]);
            strides.chain(ends).map(charm).sum::<f64>() / way.cost.exact_seconds().max(1.0)
        };
        let (charm, quickest_charm) = (mean(&way), mean(&quickest));
        let burden = |way: &Way, charm: f64| way.cost.exact_seconds() * (1.0 - charm);
        let is_better = match liking.charm.is_a_burden() {
            true => burden(&way, charm) < (1.0 - WORTHWHILE) * burden(&quickest, quickest_charm),
            false => charm >= quickest_charm + WORTHWHILE,
        };
        is_better.then(|| PleasantWalk { walk: self.trace(from, to, way), charm, quickest_charm })
    }
}
