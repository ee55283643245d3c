//! Less standing at closed doors. The objective prices walks but not waits, which on a day with
//! time to spare would otherwise cost nothing.

use super::{frame::Phase, model::Model, offer::Role};
use crate::{
    problem::{Review, Time, Timeline, Tour},
    units::{HOUR, MINUTE},
};

/// A wait this short is no nuisance.
const SHORT_WAIT: Time = 10 * MINUTE;
/// Waits for doors that open this soon after the start are avoided by setting out later.
const MORNING: Time = 2 * HOUR;
const ROUNDS: usize = 4;

impl Model {
    /// Moves single stops within their days, while that saves twice the waiting it adds in walking.
    pub fn with_shorter_waits(&self, mut tour: Tour) -> Tour {
        for (day, _) in self.brief.days_left() {
            for _ in 0..ROUNDS {
                let Some(better) = self.shorten_a_wait(&tour, day) else { break };
                tour = better;
            }
        }
        tour
    }

    fn shorten_a_wait(&self, tour: &Tour, day: usize) -> Option<Tour> {
        let before = self.problem.review(tour).ok()?;
        let visits = &before.timelines[day].visits;
        let stops = self.problem.routes[day].beginning.len()..visits.len();
        let waited =
            stops.clone().max_by_key(|&index| visits[index].begin - visits[index].arrive)?;
        if visits[waited].begin - visits[waited].arrive <= SHORT_WAIT {
            return None;
        }
        let moves = stops.flat_map(|other| [(waited, other), (other, waited)]);
        let mut tours: Vec<Tour> = moves.map(|(from, to)| moved(tour, day, from, to)).collect();
        let mut reversed = tour.clone();
        reversed.routes[day][self.problem.routes[day].beginning.len()..].reverse();
        tours.push(reversed);
        let rated = tours.into_iter().filter_map(|tour| {
            let review = self.problem.review(&tour).ok().filter(|r| r.violations.is_empty())?;
            Some((nuisance(&review, day), tour))
        });
        let (least, best) = rated.min_by_key(|&(nuisance, _)| nuisance)?;
        (least < nuisance(&before, day)).then_some(best)
    }

    /// How much later a day may begin: as much as the morning's waits absorb, with no stop before
    /// them pushed out of its window. Where times are uncertain, what comes first may take twice as long.
    pub fn delay(&self, day: usize, timeline: &Timeline) -> Time {
        let frame = &self.brief.frames[day];
        let (mut waited, mut room, mut delay) = (0, Time::MAX, 0);
        for (index, visit) in timeline.visits.iter().enumerate() {
            let is_morning = visit.begin <= frame.now + MORNING
                && matches!(
                    self.offers[visit.node].role,
                    Role::Inside | Role::Passing | Role::Outside
                );
            if frame.phase != Phase::Ahead || !(is_morning || index == 0) {
                break;
            }
            waited += visit.begin - visit.arrive;
            let mut windows = self.problem.nodes[visit.node].windows_on(day);
            let window =
                windows.find(|&(earliest, latest)| (earliest..=latest).contains(&visit.begin));
            room = room.min(waited + window.map_or(0, |(_, latest)| latest - visit.begin));
            let busy = visit.begin - frame.now - waited;
            let spare = if self.brief.request.uncertainty.is_some() { busy } else { 0 };
            delay = delay.max(waited.min(room) - spare);
        }
        delay
    }
}

fn moved(tour: &Tour, day: usize, from: usize, to: usize) -> Tour {
    let mut tour = tour.clone();
    let node = tour.routes[day].remove(from);
    tour.routes[day].insert(to, node);
    tour
}

fn nuisance(review: &Review, day: usize) -> i64 {
    let timeline = &review.timelines[day];
    let waits =
        timeline.visits.iter().map(|visit| (visit.begin - visit.arrive - SHORT_WAIT).max(0));
    2 * timeline.travel + waits.map(i64::from).sum::<i64>()
}
