//! The chance that a day goes to plan, by playing it through with random legs and visits.

use std::sync::LazyLock;

use super::{Note, NoteKind, Uncertainty, insertion::Damage, model::Model, offer::Role};
use crate::{
    problem::{Problem, Time, Tour},
    units::Random,
};

/// The standard error of a chance of 90% is then 0.4 points.
const PLAYS: u32 = 6000;
const QUANTILES: usize = 1024;
/// The unvisited nodes that are tried in time that the chance leaves spare.
const FILLERS: usize = 12;

/// Of the standard normal distribution, at the middles of equal shares.
static NORMAL: LazyLock<Vec<f64>> = LazyLock::new(|| {
    (0..QUANTILES).map(|index| normal_quantile((index as f64 + 0.5) / QUANTILES as f64)).collect()
});

/// By Newton's method, which from the middle never overshoots.
pub(super) fn normal_quantile(share: f64) -> f64 {
    use std::f64::consts::{SQRT_2, TAU};
    (0..12).fold(0.0, |z: f64, _| {
        z - (0.5 * libm::erfc(-z / SQRT_2) - share) * TAU.sqrt() * libm::exp(z * z / 2.0)
    })
}

/// Equally likely factors of mean 1.
fn log_normal(deviation: f64) -> Vec<f64> {
    let variance = libm::log(1.0 + deviation * deviation);
    NORMAL.iter().map(|z| libm::exp(z * variance.sqrt() - variance / 2.0)).collect()
}

pub(super) struct Chances {
    pub finish: f64,
    /// Of each booking that is still to come, in order.
    pub bookings: Vec<f64>,
}

impl Chances {
    fn least(&self) -> f64 {
        self.bookings.iter().copied().fold(self.finish, f64::min)
    }

    /// To the nearest percent, as it is shown.
    pub fn shown(chance: f64) -> f64 {
        (chance * 100.0).round() / 100.0
    }
}

impl Model {
    /// The traveller keeps to the order, waits for doors to open and skips nothing. `problem` is
    /// the model's, with the legs and the start that the itinerary gives.
    pub fn chances(&self, problem: &Problem, day: usize, nodes: &[usize]) -> Option<Chances> {
        let Uncertainty { travel, visits, .. } = self.brief.request.uncertainty?;
        let (legs, stays) = (log_normal(travel), log_normal(visits));
        let (route, mut random) = (&problem.routes[day], Random::new(day as u64));
        let mut vary = |time: Time, factors: &[f64]| {
            (f64::from(time) * (factors[random.below(QUANTILES)] - 1.0)) as Time
        };
        let ahead = &nodes[route.beginning.len().min(nodes.len())..];
        let windows: Vec<Vec<(Time, Time)>> =
            ahead.iter().map(|&node| problem.nodes[node].windows_on(day).collect()).collect();
        let (mut finished, mut made) = (0, vec![0; ahead.len()]);
        for _ in 0..PLAYS {
            let (mut here, mut clock) = (route.start, route.from);
            for (index, next) in ahead.iter().copied().chain(route.end).enumerate() {
                let arrive = problem.arrival(day, here, next, clock).min(2 * LAST_TIME);
                clock = arrive + vary(arrive - clock, &legs);
                let Some(windows) = windows.get(index) else { break };
                if let Some(&(earliest, _)) = windows.iter().find(|window| clock <= window.1) {
                    (clock, made[index]) = (clock.max(earliest), made[index] + 1);
                }
                let length = problem.service(day, next, clock);
                (here, clock) = (next, (clock + length + vary(length, &stays)).min(LAST_TIME));
            }
            finished += u32::from(clock <= self.brief.frames[day].until);
        }
        let share = |count: u32| f64::from(count) / f64::from(PLAYS);
        let bookings = ahead.iter().zip(made).map(|(&node, made)| (node, share(made)));
        let is_booked =
            |&(node, _): &(usize, f64)| matches!(self.offers[node].role, Role::Booked(_));
        Some(Chances {
            finish: share(finished),
            bookings: bookings.filter(is_booked).map(|(_, chance)| chance).collect(),
        })
    }

    /// How far a day's worst chance is below the least that was asked for.
    pub fn chance_lacking(&self, problem: &Problem, day: usize, nodes: &[usize]) -> f64 {
        let lack = |least: f64| Some(least - self.chances(problem, day, nodes)?.least());
        self.brief.request.least_chance().and_then(lack).unwrap_or(0.0).max(0.0)
    }

    pub fn chance_note(&self, chances: &Chances) -> Option<Note> {
        let least = self.brief.request.least_chance()?;
        (Chances::shown(chances.least()) < Chances::shown(least)).then(|| {
            let [has, asked] = [chances.least(), least].map(|chance| (chance * 100.0).round());
            let text = format!("The chance of keeping to time is {has}%, below your {asked}%.");
            Note::new(NoteKind::Unmet, text)
        })
    }

    /// Drops the stops that bring least for the risk until each day is sure enough. What is asked
    /// for by name stays. With `fills`, then adds what the chance still has room for.
    pub fn held_to_chance(&self, mut tour: Tour, fills: bool) -> Tour {
        for (day, _) in self.brief.days_left() {
            while let Some(safer) = self.without_a_risk(&tour, day) {
                tour = safer;
            }
            if fills {
                tour = self.filled_within_chance(tour, day);
            }
        }
        tour
    }

    fn without_a_risk(&self, tour: &Tour, day: usize) -> Option<Tour> {
        let lack = |tour: &Tour| self.chance_lacking(&self.problem, day, &tour.routes[day]);
        let lacking = Some(lack(tour)).filter(|&lacking| lacking > 0.0)?;
        let before = self.problem.review(tour).ok()?;
        let fixed = self.problem.routes[day].beginning.len();
        let trials = (fixed..tour.routes[day].len()).filter_map(|index| {
            let mut tour = tour.clone();
            tour.routes[day].remove(index);
            let after = self.problem.review(&tour).ok()?;
            let is_free = after.rating.shortfall <= before.rating.shortfall
                && Damage::of(&after).is_within(Damage::of(&before));
            let loss = (before.rating.worth - after.rating.worth).max(1) as f64;
            // Far below the least chance, no single stop raises it, but time saved still tells.
            let saved = before.timelines[day].finish - after.timelines[day].finish;
            let gain = is_free.then(|| lacking - lack(&tour) + 1e-7 * f64::from(saved))?;
            (gain > 0.0).then_some((gain / loss, tour))
        });
        trials.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tour)| tour)
    }

    fn filled_within_chance(&self, mut tour: Tour, day: usize) -> Tour {
        let is_free = |&node: &usize| {
            self.offers[node].role == Role::Inside && !tour.visits().any(|n| n == node)
        };
        let free: Vec<usize> = (0..self.offers.len()).filter(is_free).take(FILLERS).collect();
        for node in free {
            let (Ok(before), Some(trial)) =
                (self.problem.review(&tour), self.best_insertion(&tour, &[node], [day]))
            else {
                continue;
            };
            if trial.breaks_no_more_than(&before)
                && trial.review.rating > before.rating
                && self.chance_lacking(&self.problem, day, &trial.tour.routes[day]) == 0.0
            {
                tour = trial.tour;
            }
        }
        tour
    }
}

/// A day that has run this late is lost, and going no further keeps sums in range.
const LAST_TIME: Time = 1 << 20;
