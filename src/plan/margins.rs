//! Time that the search must leave spare: for bad luck, and for pleasant detours.

use super::{Uncertainty, chance::normal_quantile, model::Model, offer::Role};
use crate::{
    problem::{Matrix, NEVER, Problem, Time, Tour, Travel},
    units::MINUTE,
};

/// Walks use about this share of the detour that they are allowed.
const USUAL_DETOUR: f64 = 0.5;
const LONGEST_DETOUR: Time = 10 * MINUTE;
/// A usual day has this share of visits, and legs of this length.
const VISITING: f64 = 0.7;
const USUAL_LEG: f64 = 10.0 * MINUTE as f64;

impl Model {
    /// Legs between places that are asked for stay as they are, so no detour costs a must-see.
    pub fn leave_room_for_detours(&self, problem: &mut Problem) {
        let Some(ways) = self.brief.request.ways else { return };
        let is_free = |node: usize| {
            (self.offers.get(node))
                .is_some_and(|o| o.done.is_none() && !self.brief.wants.contains_key(&o.place))
        };
        let extra = |time: Time| (f64::from(time) * ways.detour() * USUAL_DETOUR) as Time;
        lengthen_legs(
            problem,
            |from, to| is_free(from) || is_free(to),
            |t| extra(t).min(LONGEST_DETOUR),
        );
    }

    /// A day is sure enough if `z` standard deviations are left at its end. The deviation is the
    /// root of a sum, which its tangent at a usual day bounds from above: so each leg and visit
    /// is lengthened in proportion to its variance, and each deadline comes forward.
    pub fn leave_room_for_luck(&self, problem: &mut Problem) {
        let Some(Uncertainty { travel, visits, least_chance: Some(least @ 0.5..) }) =
            self.brief.request.uncertainty
        else {
            return;
        };
        let lengths = self.offers.iter().take(30).map(|offer| f64::from(offer.node.service));
        let usual_visit =
            lengths.clone().map(|s| s * s).sum::<f64>() / lengths.sum::<f64>().max(1.0);
        let variance_a_second = VISITING * visits * visits * usual_visit
            + (1.0 - VISITING) * travel * travel * USUAL_LEG;
        let deviation = |seconds: Time| (variance_a_second * f64::from(seconds.max(0))).sqrt();
        let longest = self.brief.days_left().map(|(_, frame)| frame.until - frame.now).max();
        let (z, usual) = (normal_quantile(least), deviation(longest.unwrap_or(0)).max(1.0));
        let extra = |spread: f64, time: Time| {
            let own = spread * f64::from(time);
            (z * own * (own / (2.0 * usual)).min(1.0)).min(f64::from(NEVER)) as Time
        };
        let margin = |seconds: Time| {
            let own = deviation(seconds).min(usual);
            (z * (own - own * own / (2.0 * usual))) as Time
        };

        let is_stop = |node: usize| self.offers.get(node).is_some_and(|offer| offer.done.is_none());
        lengthen_legs(problem, |from, to| is_stop(from) || is_stop(to), |t| extra(travel, t));
        let curves = problem.conditions.iter_mut().flat_map(|day| day.service.values_mut());
        let longer = |length: Time| length + extra(visits, length);
        curves.for_each(|curve| curve.change_values(longer));
        problem.nodes.iter_mut().for_each(|node| node.service = longer(node.service));
        for node in self.nodes_where(|o| matches!(o.role, Role::Booked(_)) && o.done.is_none()) {
            let booked = &mut problem.nodes[node];
            for window in booked.windows.iter_mut().flatten() {
                let route = &problem.routes[window.route.unwrap_or(0)];
                let spare = window.latest - route.from - problem.travel.between(route.start, node);
                let early = margin(window.latest - route.from).min(spare).max(0);
                (window.earliest, window.latest) = (window.earliest - early, window.latest - early);
                booked.service += early;
            }
        }
        let Ok(bare) = problem.review(&Tour::bare(problem)) else { return };
        for (route, bare) in problem.routes.iter_mut().zip(bare.timelines) {
            let early = route.until - margin(route.until - route.from);
            route.until = early.max(bare.finish).min(route.until);
        }
    }
}

fn lengthen_legs(
    problem: &mut Problem,
    applies: impl Fn(usize, usize) -> bool,
    extra: impl Fn(Time) -> Time,
) {
    let longer =
        |from, to, time: Time| NEVER.min(time + if applies(from, to) { extra(time) } else { 0 });
    let cell = |from, to| longer(from, to, problem.travel.between(from, to));
    problem.travel = Travel::Table(Matrix::from_fn(problem.nodes.len(), cell));
    for (&(from, to), curve) in problem.conditions.iter_mut().flat_map(|day| &mut day.legs) {
        curve.change_values(|time| longer(from, to, time));
    }
}
