//! What time is worth to the search, in points.
//!
//! A tour that reaches the same score sooner has more room to grow, so every unit of time has a
//! price. Plain routes may also run over their hours at a higher one, which is steered so that
//! the search hovers round the limit.

use crate::solve::{
    draft::{Draft, Totals},
    model::Model,
    schedule::{Kind, Schedule},
};

/// For plain routes, how far the prices within and beyond the hours lie below and above the level.
const SPREAD: f32 = 0.42;
const SPREAD_VISITS: f32 = 100.0;
/// The price within the hours stays under this share of the tour's points per unit of time.
const WITHIN_MOST: f32 = 0.75;
/// The share of iterations that should end within all hours.
const WITHIN_SHARE: f32 = 0.37;
/// The level's change per iteration, times the number of visits.
const STEER: f32 = 0.2;
/// With windows, the price of travel as a share of the tour's points per unit of time.
const TRAVEL_SHARE: f32 = 0.22;
/// Spare time is worthless in the end, so its price fades over an episode: by this much on a
/// tour of few visits, and by half of it on a tour of `FADE_VISITS`.
const FADE: f32 = 2.5;
const FADE_VISITS: f32 = 30.0;
/// One unit of shortfall outweighs any worth that the search will see.
const SHORTFALL: f64 = 1e11;

#[derive(Clone)]
pub struct Price {
    /// The points of a usual stop: the scale of temperatures.
    pub stop: f32,
    /// Points per unit of time, and what is added to that beyond a route's hours.
    pub within: f32,
    pub beyond: f32,
    level: f32,
    /// The tour's points per unit of time, which the level stays in reach of.
    pub rate: f32,
    spread: f32,
    steer: f32,
    fade: f32,
}

impl Price {
    pub fn new(model: &Model) -> Self {
        let total: f32 = model.places.iter().map(|&place| model.score[place].max(0) as f32).sum();
        let hours: f32 = model.days.iter().map(|day| day.hours() as f32).sum();
        let rate = 0.5 * total.max(1.0) / hours.max(1.0);
        let stop = total.max(1.0) / model.places.len().max(1) as f32;
        let within = if model.kind == Kind::Plain { 0.5 * rate } else { 0.0 };
        Self {
            stop,
            within,
            beyond: rate,
            level: rate,
            rate,
            spread: SPREAD,
            steer: STEER / 20.0,
            fade: 0.0,
        }
    }

    /// Takes its scales from a good tour.
    pub fn calibrate<S: Schedule>(&mut self, draft: &Draft<S>) {
        let sum = |part: fn(&Totals) -> i64| draft.totals.iter().map(part).sum::<i64>() as f32;
        let visits = sum(|totals| totals.visits as i64).max(1.0);
        let points = sum(|totals| totals.score).max(draft.rating().worth as f32).max(1.0);
        let hours: f32 = draft.model.days.iter().map(|day| day.hours() as f32).sum();
        let per_route = visits / draft.totals.len() as f32;
        self.stop = points / visits;
        self.rate = points / hours.max(1.0);
        self.spread = SPREAD * (SPREAD_VISITS / (SPREAD_VISITS + per_route)).sqrt();
        self.steer = STEER / (visits + 20.0);
        self.fade = FADE * FADE_VISITS / (FADE_VISITS + per_route);
    }

    /// Raises the level if the draft is over its hours, and lowers it if not.
    #[inline]
    pub fn adapt<S: Schedule>(&mut self, draft: &Draft<S>, progress: f32) {
        let thrift = (1.0 - self.fade * progress * progress).max(0.0);
        if S::KIND != Kind::Plain {
            self.within = thrift * TRAVEL_SHARE * self.rate;
        } else {
            let error = if draft.is_valid() { WITHIN_SHARE - 1.0 } else { WITHIN_SHARE };
            self.level *= 1.0 + self.steer * error;
            self.level = self.level.max(0.002 * self.rate).min(1000.0 * self.rate);
            self.within = (self.level * (1.0 - self.spread)).min(WITHIN_MOST * self.rate) * thrift;
            self.beyond = self.level * (1.0 + self.spread) - self.within;
        }
    }

    /// The price of `time` more on a plain route with `spare` time left, or none if it is over.
    #[inline]
    pub fn of(&self, time: f32, spare: f32) -> f32 {
        let over = time - spare;
        self.within * time + self.beyond * if over > 0.0 { over } else { 0.0 }
    }

    /// What the annealing maximises.
    #[inline]
    pub fn value<S: Schedule>(&self, draft: &Draft<S>) -> f64 {
        let rating = draft.rating();
        let value = rating.worth as f64 - SHORTFALL * rating.shortfall as f64;
        if S::KIND != Kind::Plain {
            return value - f64::from(self.within) * rating.travel as f64;
        }
        let cost = |(totals, day): (&Totals, &crate::solve::model::Day)| {
            let over = (totals.length() - i64::from(day.hours())).max(0);
            f64::from(self.within) * totals.length() as f64 + f64::from(self.beyond) * over as f64
        };
        value - draft.totals.iter().zip(&draft.model.days).map(cost).sum::<f64>()
    }
}
