//! The parts of a request about real conditions: rain, luck and the pleasure of the way.

use serde::{Deserialize, Serialize};

use super::{
    PlanError, Request, is_default,
    validate::{at_most, within},
};
use crate::{
    travel::Charm,
    units::{Clock, LocalDate},
};

const MAX_SHOWERS: usize = 500;
const MAX_PERIODS: usize = 24;
const MAX_PATHS: f64 = 20_000.0;

/// A wet spell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Shower {
    pub date: LocalDate,
    pub from: Clock,
    pub until: Clock,
    /// It came from a forecast, and the next forecast replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forecast: bool,
}

/// Each leg and each visit takes its planned time multiplied by a log-normal number of mean 1,
/// independently of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Uncertainty {
    /// The standard deviation of a leg, as a share of its time.
    pub travel: f64,
    /// The same for a visit, with its queue.
    pub visits: f64,
    /// Each day is to finish on time, and each booking to be made, with at least this chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_chance: Option<f64>,
}

impl Default for Uncertainty {
    fn default() -> Uncertainty {
        Uncertainty { travel: 0.2, visits: 0.25, least_chance: None }
    }
}

/// Which way to walk where there is a choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct PleasantWays {
    pub prefer: Charm,
    /// The most that a walk may take beyond the quickest, as a share of it. If not given, 0.25.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detour: Option<f64>,
    /// Chooses among this many of the quickest paths, not by weighing the streets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<u32>,
}

impl PleasantWays {
    pub fn preferring(prefer: Charm) -> PleasantWays {
        PleasantWays { prefer, detour: None, among: None }
    }

    pub fn detour(self) -> f64 {
        self.detour.unwrap_or(0.25)
    }
}

impl Request {
    pub(super) fn least_chance(&self) -> Option<f64> {
        self.uncertainty?.least_chance
    }

    pub(super) fn validate_conditions(&self) -> Result<(), PlanError> {
        at_most("periods", self.periods.len(), MAX_PERIODS)?;
        at_most("spells of rain", self.rain.len(), MAX_SHOWERS)?;
        self.periods.iter().try_for_each(|period| period.interests.validate())?;
        let periods = self.periods.iter().map(|period| ("a period", period.from, period.until));
        let showers = self.rain.iter().map(|rain| ("a spell of rain", rain.from, rain.until));
        if let Some((what, from, until)) = periods.chain(showers).find(|span| span.2 <= span.1) {
            return Err(PlanError::Backwards { what: what.to_owned(), from, until });
        }
        let (spread, ways) = (self.uncertainty, self.ways);
        let amounts = [
            ("the wish for quiet", Some(self.quiet), 0.0, 1.0),
            ("the spread of travel times", spread.map(|spread| spread.travel), 0.0, 2.0),
            ("the spread of visit lengths", spread.map(|spread| spread.visits), 0.0, 2.0),
            ("the least chance", self.least_chance(), 0.01, 0.99),
            ("the detour", ways.and_then(|ways| ways.detour), 0.0, 2.0),
            (
                "the number of paths",
                ways.and_then(|ways| ways.among).map(f64::from),
                1.0,
                MAX_PATHS,
            ),
        ];
        amounts.into_iter().try_for_each(|(what, value, low, high)| {
            value.map_or(Ok(()), |value| within(|| what.to_owned(), value, low, high))
        })
    }
}
