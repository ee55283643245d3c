//! A tour as it is to be lived: with pleasant or dry ways where there is time for them, and with
//! days that begin no earlier than they need to.

use std::borrow::Cow;

use super::{
    Note, NoteKind, PlanError, PleasantWays, insertion::Damage, model::Model, offer::Role,
    rules::Purse, tables::whole_minutes, words::duration,
};
use crate::{
    problem::{Problem, Review, Time, Tour, Travel},
    travel::{Charm, Liking, Walk},
};

/// In the rain, a covered way may be this much longer.
const DRY_DETOUR: f64 = 0.3;

pub(super) struct Timing<'a> {
    /// The model's, with the walks and the starts as they are to be.
    pub problem: Cow<'a, Problem>,
    pub review: Review,
    pub detours: Vec<Detour>,
}

/// A walk that is not the quickest.
pub(super) struct Detour {
    /// The nodes that it joins.
    pub ends: [usize; 2],
    pub walk: Walk,
    pub note: Note,
}

impl<'a> Timing<'a> {
    /// Depends on the tour alone, so timing it again gives the same ways.
    pub fn of(model: &'a Model, tour: &'a Tour) -> Result<Timing<'a>, PlanError> {
        let (problem, request) = (Cow::Borrowed(&model.problem), &model.brief.request);
        let mut timing = Timing { problem, review: model.review(tour)?, detours: Vec::new() };
        for (day, _) in model.brief.days_left() {
            if request.ways.is_some() || !request.rain.is_empty() || request.prefer_indoors {
                for leg in model.problem.routes[day].beginning.len()..=tour.routes[day].len() {
                    timing.improve_leg(model, tour, day, leg)?;
                }
            }
            let delay = model.delay(day, &timing.review.timelines[day]);
            if delay > 0 {
                timing.problem.to_mut().routes[day].from += delay;
                if !timing.accepts(model, tour, day, Change::Start) {
                    timing.problem.to_mut().routes[day].from -= delay;
                }
            }
        }
        Ok(timing)
    }

    /// The leg to a day's visit at this position, or past the last to its end.
    fn improve_leg(
        &mut self,
        model: &Model,
        tour: &Tour,
        day: usize,
        leg: usize,
    ) -> Result<(), PlanError> {
        let (brief, route, timeline) =
            (&model.brief, &model.problem.routes[day], &self.review.timelines[day]);
        let before = leg
            .checked_sub(1)
            .filter(|_| leg > route.beginning.len())
            .map(|leg| timeline.visits[leg]);
        let (from, leave) =
            before.map_or((route.start, route.from), |visit| (visit.node, visit.leave));
        let next = timeline.visits.get(leg).map(|visit| (visit.node, visit.arrive));
        let Some((to, arrive)) = next.or(route.end.map(|end| (end, timeline.finish))) else {
            return Ok(());
        };
        let is_wet = brief.request.prefer_indoors
            || brief.wet_share(&brief.frames[day], leave, arrive) >= 0.5;
        let dry =
            PleasantWays { detour: Some(DRY_DETOUR), ..PleasantWays::preferring(Charm::Covered) };
        let is_safe = |ways: &PleasantWays| ways.prefer == Charm::Safe;
        let wished =
            brief.request.ways.filter(is_safe).or(is_wet.then_some(dry)).or(brief.request.ways);
        let is_passing =
            |node: usize| model.offers.get(node).is_some_and(|o| o.role == Role::Passing);
        let [a, b] = [from, to].map(|node| model.positions[node]);
        let is_taken = self.detours.iter().any(|detour| detour.ends == [from, to]);
        let Some(ways) =
            wished.filter(|_| !(is_passing(from) || is_passing(to) || is_taken || a == b))
        else {
            return Ok(());
        };
        let quickest = brief.atlas.walk(brief.walker, a, b).map(|walk| whole_minutes(walk.seconds));
        if quickest != Ok(arrive - leave) || brief.way(day, [a, b], leave).mode != super::Mode::Walk
        {
            // It is ridden.
            return Ok(());
        }
        let scores = brief.atlas.charms(ways.prefer)?;
        for detour in [ways.detour(), ways.detour() / 3.0] {
            let liking = Liking { charm: ways.prefer, scores: &scores, detour, among: ways.among };
            let Some(found) = brief.atlas.router(brief.walker).pleasant_walk(a, b, liking) else {
                break;
            };
            if !brief.mobility.may_walk(found.walk.metres) {
                continue;
            }
            let (seconds, metres) = (whole_minutes(found.walk.seconds), found.walk.metres);
            let old = self.set_leg(model, day, [from, to], (seconds, metres, None));
            if self.accepts(model, tour, day, Change::Way) {
                let note = told(ways.prefer, seconds - (arrive - leave));
                self.detours.push(Detour { ends: [from, to], walk: found.walk, note });
                break;
            }
            self.set_leg(model, day, [from, to], old);
        }
        Ok(())
    }

    /// Returns what the leg was.
    fn set_leg(&mut self, model: &Model, day: usize, [from, to]: [usize; 2], new: Way) -> Way {
        let (problem, (mut seconds, mut metres, mut curve)) = (self.problem.to_mut(), new);
        if let Travel::Table(table) = &mut problem.travel {
            seconds = table.replace(from, to, seconds);
        }
        let walking = model.purses.iter().position(|&purse| purse == Purse::Metres);
        if let Some(table) = walking.and_then(|index| problem.budgets[index].legs.as_mut()) {
            metres = table.replace(from, to, metres);
        }
        if let Some(legs) =
            problem.routes[day].conditions.map(|at| &mut problem.conditions[at].legs)
        {
            curve = match curve {
                Some(curve) => legs.insert((from, to), curve),
                None => legs.remove(&(from, to)),
            };
        }
        (seconds, metres, curve)
    }

    /// Whether the problem as it now is breaks no more than before. If so, its review is taken.
    fn accepts(&mut self, model: &Model, tour: &Tour, day: usize, change: Change) -> bool {
        let Ok(review) = self.problem.review(tour) else { return false };
        let lacking = |problem| model.chance_lacking(problem, day, &tour.routes[day]);
        let points = |review: &Review| -> i64 {
            review.timelines[day].visits.iter().map(|visit| i64::from(visit.score)).sum()
        };
        let is_as_good = change == Change::Way
            || points(&review) >= points(&self.review)
                && review.timelines[day].finish <= self.review.timelines[day].finish;
        let holds = is_as_good
            && Damage::of(&review).is_within(Damage::of(&self.review))
            && lacking(&self.problem) <= lacking(&model.problem);
        if holds {
            self.review = review;
        }
        holds
    }
}

/// A leg's seconds, metres and curve.
type Way = (Time, i32, Option<crate::problem::Curve>);

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Way,
    Start,
}

fn told(charm: Charm, extra: Time) -> Note {
    let way = match charm {
        Charm::Beautiful => "A more beautiful way",
        Charm::Quiet => "A quieter way",
        Charm::Happy => "A more pleasant way",
        Charm::Scenic => "A more scenic way",
        Charm::Safe => "A safer way",
        Charm::Covered => "More of this way is under cover",
    };
    let cost = if extra > 0 { format!(", {} longer", duration(extra)) } else { String::new() };
    Note::new(NoteKind::Info, format!("{way}{cost}."))
}
