//! How much of a plan a change may disturb, and the searches that follow from that.

use std::collections::BTreeSet;

use super::{
    PlanError, Searches,
    frame::Phase,
    insertion::Damage,
    model::{Model, Pool},
    offer::{Offer, Role},
    rules::Meaning,
    sketch::Sketch,
};
use crate::{
    problem::{NodeSet, Problem, Review, Scope, Tour, Violation},
    solve::Solver,
    units::{Arrange, MINUTE, Score},
};

/// The searches of a fresh plan.
const SEARCHES: u32 = 4;
/// The effort of making room, and more for each day.
const MENDING_EFFORT: (u64, u64) = (400, 100);
/// The effort of filling spare time, and as much again for each empty day.
const REFILLING_EFFORT: u64 = 2500;
/// What is left of a place's score each time a trip with it is turned down.
const STALE: f64 = 0.6;
/// When a day is filled again, its order stays unless another saves this much walking.
const REORDER_SECONDS: i64 = 10 * MINUTE as i64;

/// From the gentlest to the most thorough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Next {
    /// Time the stops as they stand.
    AsGiven,
    /// Make room for what is wanted. What was broken by hand stays so, where it can.
    Mend,
    /// Also mend what was broken before.
    Repair,
    /// Also fill spare time.
    Refill,
    /// Also trade today's stops for better ones.
    Replan,
    Afresh,
    Another,
}

/// A problem that is ready to be searched, and all that is needed to read the answer.
pub struct Prepared {
    pub(super) sketch: Sketch,
    pub(super) model: Model,
    pub(super) searches: Searches,
    next: Next,
}

impl Prepared {
    pub(super) fn new(
        mut sketch: Sketch,
        next: Next,
        solver: Solver,
    ) -> Result<Prepared, PlanError> {
        sketch.measure_party(next)?;
        let model = sketch.model(match next {
            Next::AsGiven => Pool::Only(&[]),
            Next::Mend | Next::Repair => Pool::Demanded,
            _ => Pool::Shortlist,
        })?;
        let searches = Searches {
            problem: model.problem.clone(),
            count: 0,
            solver: Solver::Lns,
            seed: sketch.trip.request.seed,
            effort: 0,
            start: Some(model.standing.clone()),
        };
        let mut prepared = Prepared { sketch, model, searches, next };
        match next {
            Next::AsGiven => {}
            Next::Mend | Next::Repair => prepared.plan_mending()?,
            Next::Refill | Next::Replan => prepared.plan_refilling(),
            Next::Afresh | Next::Another => prepared.plan_afresh(solver),
        }
        prepared.aim_at_party(next);
        if prepared.searches.count > 0 {
            prepared.model.leave_room_for_luck(&mut prepared.searches.problem);
        }
        if next >= Next::Refill {
            prepared.model.leave_room_for_detours(&mut prepared.searches.problem);
        }
        Ok(prepared)
    }

    pub fn searches(&self) -> &Searches {
        &self.searches
    }

    /// The tour to show, given the answers of the searches in order.
    pub(super) fn tour(&self, tours: &[Tour]) -> Result<Tour, PlanError> {
        let (mut tour, request) = (self.searches.best(tours)?, &self.model.brief.request);
        let has_margins = request.least_chance().is_some() || request.ways.is_some();
        if has_margins && self.searches.count > 0 {
            tour = self.model.with_the_wanted_despite_margins(tour)?;
        }
        if self.next >= Next::Afresh {
            tour = self.model.with_shorter_waits(tour);
        } else if self.searches.count > 0 {
            let tolerated = self.tolerated_days();
            for (day, _) in self.model.brief.days_left() {
                tour = self.in_old_order(&tour, day, tolerated[day]).unwrap_or(tour);
            }
        }
        if request.least_chance().is_some() && self.next >= Next::Repair {
            tour = self.model.held_to_chance(tour, self.next >= Next::Refill);
        }
        Ok(tour)
    }

    fn plan_afresh(&mut self, solver: Solver) {
        let count = if matches!(solver, Solver::Greedy | Solver::Exact) { 1 } else { SEARCHES };
        let effort = solver.usual_effort(&self.searches.problem);
        let searches = &mut self.searches;
        (searches.solver, searches.count, searches.effort, searches.start) =
            (solver, count, effort, None);
        if self.next == Next::Another {
            self.shun_what_was_shown();
        }
    }

    /// Where the city has enough else to offer, at most half of the last trip's stops come again.
    fn shun_what_was_shown(&mut self) {
        let Prepared { sketch, model, searches: Searches { problem, .. }, .. } = self;
        let is_free = |o: &Offer| {
            matches!(o.role, Role::Inside | Role::Outside)
                && o.done.is_none()
                && !model.brief.wants.contains_key(&o.place)
        };
        let free = model.nodes_where(is_free);
        let id = |node: usize| model.brief.id(model.offers[node].place);
        for &node in &free {
            let times = sketch.trip.shown.get(id(node)).map_or(0.0, |&times| f64::from(times));
            let score = &mut problem.nodes[node].score;
            *score = (f64::from(*score) * libm::pow(STALE, times)).ceil() as Score;
        }
        let last: BTreeSet<&str> = sketch.before.stops().map(|stop| stop.id.as_str()).collect();
        let (again, others): (Vec<usize>, Vec<usize>) =
            free.iter().partition(|&&n| last.contains(id(n)));
        let most = (again.len() / 2).max(again.len().saturating_sub(others.len()));
        problem.sets.push(NodeSet::at_most(again, most as u32, Scope::Tour));
    }

    /// Tries to slip each wanted place in, and searches only if something has to give.
    fn plan_mending(&mut self) -> Result<(), PlanError> {
        let model = &self.model;
        let (tour, review) = model.with_the_wanted(model.standing.clone())?;
        let is_hopeless = |set: usize| model.problem.sets[set].nodes.is_empty();
        let is_settled =
            review.unmet.iter().all(|unmet| is_hopeless(unmet.set)) && self.is_tolerated(&review);
        self.searches.start = Some(tour);
        if !is_settled {
            self.search_for_room();
        }
        Ok(())
    }

    /// Standing stops are worth keeping, and no other is worth adding unless a wish demands it.
    pub(super) fn search_for_room(&mut self) {
        let Prepared { model, searches, .. } = self;
        let problem = &mut searches.problem;
        problem.sets.iter_mut().for_each(|set| set.bonuses.clear());
        problem.objective.evenness = 0;
        problem.objective.travel_price = (problem.objective.travel_price / 8).max(1);
        let standing: BTreeSet<usize> =
            (0..model.brief.frames.len()).flat_map(|d| model.standing_on(d)).collect();
        let is_new =
            |&node: &usize| !standing.contains(&node) && model.offers[node].role.is_sight();
        for node in (0..model.offers.len()).filter(is_new) {
            let score = &mut problem.nodes[node].score;
            *score = (*score / 8).min(model.unit) - 2 * model.unit;
        }
        for day in 0..model.brief.frames.len() {
            model.hold_day(problem, day);
            model.keep_to_day(problem, day);
        }
        searches.count = 1;
        searches.effort = MENDING_EFFORT.0 + MENDING_EFFORT.1 * model.brief.frames.len() as u64;
    }

    fn plan_refilling(&mut self) {
        let Prepared { model, searches, next, .. } = self;
        for (day, frame) in model.brief.days_left() {
            if *next == Next::Replan && frame.phase == Phase::Begun {
                model.prefer_day(&mut searches.problem, day, model.unit / 2);
            } else {
                model.hold_day(&mut searches.problem, day);
                if *next == Next::Replan {
                    model.keep_to_day(&mut searches.problem, day);
                }
            }
        }
        searches.count = 1;
        let usual = Solver::Lns.usual_effort(&searches.problem);
        let is_new = |(day, _): &(usize, _)| model.standing.routes[*day].is_empty();
        let new_days = model.brief.days_left().filter(is_new).count() as u64;
        searches.effort = usual.min(REFILLING_EFFORT * (1 + new_days));
    }

    fn tolerated_days(&self) -> Vec<bool> {
        let broken = self.sketch.broken_days().into_iter();
        broken.map(|is_broken| is_broken && self.next == Next::Mend).collect()
    }

    fn is_tolerated(&self, review: &Review) -> bool {
        let days = self.tolerated_days();
        review.violations.iter().all(|violation| match *violation {
            Violation::Closed { route, .. }
            | Violation::Late { route, .. }
            | Violation::OutOfOrder { route, .. } => days[route],
            Violation::TooMany { route, .. } | Violation::OverBudget { route, .. } => {
                route.map_or(days.iter().all(|&tolerated| tolerated), |route| days[route])
            }
            _ => false,
        })
    }

    /// One day with its old stops in their old order again, if the new ones still fit in.
    fn in_old_order(&self, solved: &Tour, day: usize, is_tolerated: bool) -> Option<Tour> {
        let model = &self.model;
        let (old, new) = (&model.standing.routes[day], &solved.routes[day]);
        let added: Vec<usize> = new.iter().copied().filter(|node| !old.contains(node)).collect();
        let mut tour = solved.clone();
        if is_tolerated && added.is_empty() {
            let is_elsewhere = |&node: &usize| {
                let place = model.offers[node].place;
                !new.contains(&node)
                    && solved.visits().any(|other| model.offers[other].place == place)
            };
            tour.routes[day] = old.iter().copied().filter(|node| !is_elsewhere(node)).collect();
            return Some(tour);
        }
        tour.routes[day] = old.iter().copied().filter(|node| new.contains(node)).collect();
        for node in added {
            tour = model.best_insertion(&tour, &[node], [day])?.tour;
        }
        let (before, after) = (model.review(solved).ok()?, model.review(&tour).ok()?);
        let is_long = self.next >= Next::Refill
            && after.rating.travel > before.rating.travel + REORDER_SECONDS;
        (Damage::of(&after).is_within(Damage::of(&before)) && !is_long).then_some(tour)
    }
}

impl Model {
    /// What is wanted counts for more than any margin, and than the stops that were chosen freely.
    fn with_the_wanted_despite_margins(&self, tour: Tour) -> Result<Tour, PlanError> {
        let mut asked = tour.clone();
        let is_asked = |offer: &Offer| {
            offer.done.is_some()
                || matches!(offer.role, Role::Pause(_))
                || self.brief.wants.contains_key(&offer.place)
        };
        asked
            .routes
            .iter_mut()
            .for_each(|nodes| nodes.retain(|&node| is_asked(&self.offers[node])));
        let ((whole, review), (asked, least)) =
            (self.with_the_wanted(tour)?, self.with_the_wanted(asked)?);
        Ok(if least.rating.shortfall < review.rating.shortfall { asked } else { whole })
    }

    /// Slips in each wanted place that is lacking, where that breaks nothing more.
    fn with_the_wanted(&self, mut tour: Tour) -> Result<(Tour, Review), PlanError> {
        let mut review = self.review(&tour)?;
        let mut unmet = review.unmet.clone();
        unmet.retain(|unmet| matches!(self.meanings[unmet.set], Meaning::Wanted { .. }));
        unmet.arrange(|unmet| -f64::from(self.problem.sets[unmet.set].priority));
        for unmet in unmet {
            let days = self.brief.days_left().map(|(day, _)| day);
            let best = self.best_insertion(&tour, &self.problem.sets[unmet.set].nodes, days);
            if let Some(best) = best.filter(|best| best.breaks_no_more_than(&review)) {
                (tour, review) = (best.tour, best.review);
            }
        }
        Ok((tour, review))
    }

    /// The nodes of a day's standing stops, with their copies for other steps.
    fn standing_on(&self, day: usize) -> Vec<usize> {
        let stops: BTreeSet<(usize, Role)> =
            (self.standing.routes[day].iter().map(|&n| &self.offers[n]))
                .filter(|offer| offer.done.is_none() && offer.role != Role::Passing)
                .map(|offer| (offer.place, offer.role))
                .collect();
        self.nodes_where(|offer| offer.done.is_none() && stops.contains(&(offer.place, offer.role)))
    }

    /// Only a wanted place may change days to make room.
    fn keep_to_day(&self, problem: &mut Problem, day: usize) {
        for node in self.standing_on(day) {
            let offer = &self.offers[node];
            if !matches!(offer.role, Role::Pause(_)) && !self.brief.wants.contains_key(&offer.place)
            {
                let windows = offer.windows().iter().filter(|window| window.route == Some(day));
                problem.nodes[node].windows = Some(windows.copied().collect());
            }
        }
    }

    /// A sight is dearer than the choice of a restaurant.
    fn hold_day(&self, problem: &mut Problem, day: usize) {
        for node in self.standing_on(day) {
            if !matches!(self.offers[node].role, Role::Pause(_)) {
                problem.nodes[node].score += self.offers[node].node.score + 3 * self.unit;
            }
        }
        self.prefer_day(problem, day, 3 * self.unit);
    }

    fn prefer_day(&self, problem: &mut Problem, day: usize, bonus: Score) {
        let (nodes, scope) = (self.standing_on(day), Scope::Route(day));
        problem.sets.push(NodeSet { nodes, scope, bonuses: vec![bonus], ..NodeSet::default() });
    }
}
