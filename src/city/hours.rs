//! When a place is open on a date, by the city's clocks, holidays and daylight.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use compact_calendar::CompactCalendar;
use opening_hours::{
    Context, ContextHolidays, OpeningHours, RuleKind,
    localization::{Coordinates, Localize},
};
use opening_hours_syntax::rules::time::TimeEvent;
use serde::{Deserialize, Serialize};

use super::{Meta, Place, Zone};
use crate::units::{DAY, MINUTE, Seconds};

/// OpenStreetMap allows 255 characters; a list may be wordier.
const LONGEST_RULE: usize = 1000;

/// Wall-clock seconds after a date's midnight. Past 24 hours it is the next morning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Period {
    pub open: i32,
    pub close: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Certainty {
    /// From the place's own rule.
    Confirmed,
    /// A square, a statue or the like, with no door to lock.
    OpenAir,
    /// The usual hours of its kind: it has no rule, or one that leaves this date open to doubt.
    Assumed,
    /// The usual hours of its kind, because its rule could not be read.
    Unreadable,
}

impl Certainty {
    /// Whether to show "hours not confirmed".
    pub fn is_unconfirmed(self) -> bool {
        matches!(self, Certainty::Assumed | Certainty::Unreadable)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Opening {
    /// In order and apart, over the date and the next one, so within 0 to 48 hours.
    pub periods: Vec<Period>,
    pub certainty: Certainty,
}

impl Opening {
    /// Whether it stays closed from the date's midnight to the next.
    pub fn is_closed_all_day(&self) -> bool {
        self.periods.first().is_none_or(|period| period.open >= DAY)
    }

    /// Whether a whole visit fits in one period.
    pub fn admits(&self, begin: Seconds, leave: Seconds) -> bool {
        self.periods.iter().any(|period| period.open <= begin && leave <= period.close)
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the hours \"{0}\" cannot be read: write them like Tu-Su 10:00-18:00")]
pub struct HoursError(String);

pub fn check_hours(rule: &str) -> Result<(), HoursError> {
    parse(rule).map(drop).ok_or_else(|| HoursError(rule.to_owned()))
}

fn parse(rule: &str) -> Option<OpeningHours> {
    (rule.len() <= LONGEST_RULE).then(|| rule.trim().parse().ok())?
}

/// Keeps to wall-clock time, and knows where the sun is.
#[derive(Clone)]
struct Sky {
    zone: Arc<Zone>,
    at: Option<Coordinates>,
}

impl Localize for Sky {
    type DateTime = NaiveDateTime;

    fn naive(&self, time: NaiveDateTime) -> NaiveDateTime {
        time
    }

    fn datetime(&self, time: NaiveDateTime) -> NaiveDateTime {
        time
    }

    fn event_time(&self, date: NaiveDate, event: TimeEvent) -> Option<NaiveTime> {
        Some(self.zone.local(self.at?.event_time(date, event)?.naive_utc()).time())
    }
}

/// The reader of one city's opening hours.
pub struct Hours {
    context: Context<Sky>,
    rules: BTreeMap<String, Option<OpeningHours<Sky>>>,
}

impl Hours {
    pub fn new(meta: &Meta) -> Hours {
        let calendar = |dates: &[NaiveDate]| {
            let public: CompactCalendar = dates.iter().copied().collect();
            ContextHolidays::new(Arc::new(public), Arc::default())
        };
        let at = Coordinates::new(meta.centre.lat, meta.centre.lon);
        let context = Context::default()
            .with_holidays(calendar(&meta.holidays.public))
            .with_holidays_unknown(calendar(&meta.holidays.regional))
            .with_locale(Sky { zone: Arc::new(meta.zone.clone()), at });
        Hours { context, rules: BTreeMap::new() }
    }

    pub fn on(&mut self, place: &Place, date: NaiveDate) -> Opening {
        let usual = place.kind.usual().hours;
        let own = place.opening_hours.as_deref().map(|rule| self.spans(rule, date));
        let (spans, certainty) = match own {
            Some(Some(spans)) => (spans, Certainty::Confirmed),
            Some(None) if usual == "24/7" => {
                (self.usual("10:00-17:00", date), Certainty::Unreadable)
            }
            Some(None) => (self.usual(usual, date), Certainty::Unreadable),
            None if usual == "24/7" => (self.usual(usual, date), Certainty::OpenAir),
            None => (self.usual(usual, date), Certainty::Assumed),
        };
        if spans.iter().all(|(_, sure)| *sure) {
            return Opening { periods: joined(spans.into_iter().map(|span| span.0)), certainty };
        }
        let in_doubt = spans.iter().any(|(period, sure)| !sure && period.open < DAY);
        let usual = self.usual(usual, date);
        let likely = spans.into_iter().flat_map(|(period, sure)| {
            let limits = if sure { vec![(period, true)] } else { usual.clone() };
            limits.into_iter().map(move |(limit, _)| Period {
                open: limit.open.max(period.open),
                close: limit.close.min(period.close),
            })
        });
        let certainty = if in_doubt { Certainty::Assumed } else { certainty };
        Opening { periods: joined(likely), certainty }
    }

    /// From sunrise to sunset.
    pub fn daylight(&mut self, date: NaiveDate) -> Vec<Period> {
        joined(self.usual("sunrise-sunset", date).into_iter().map(|span| span.0))
    }

    fn usual(&mut self, rule: &str, date: NaiveDate) -> Vec<(Period, bool)> {
        self.spans(rule, date).unwrap_or_default()
    }

    /// The times over two days that a readable rule does not call closed, and whether it is sure.
    fn spans(&mut self, rule: &str, date: NaiveDate) -> Option<Vec<(Period, bool)>> {
        if !self.rules.contains_key(rule) {
            let parsed = parse(rule).map(|hours| hours.with_context(self.context.clone()));
            self.rules.insert(rule.to_owned(), parsed);
        }
        let hours = self.rules[rule].as_ref()?;
        let days = date.iter_days().zip([0, DAY]);
        let spans = days.flat_map(|(date, midnight)| {
            let not_closed =
                hours.schedule_at(date).into_iter().filter(|s| s.kind != RuleKind::Closed);
            not_closed.map(move |span| {
                let [open, close] = [span.range.start, span.range.end]
                    .map(|time| midnight + Seconds::from(time.mins_from_midnight()) * MINUTE);
                (Period { open, close }, span.kind == RuleKind::Open)
            })
        });
        Some(spans.collect())
    }
}

/// Drops empty periods and joins those that touch, as at midnight.
fn joined(periods: impl Iterator<Item = Period>) -> Vec<Period> {
    let mut whole: Vec<Period> = Vec::new();
    for period in periods.filter(|period| period.open < period.close) {
        match whole.last_mut() {
            Some(last) if last.close >= period.open => last.close = last.close.max(period.close),
            _ => whole.push(period),
        }
    }
    whole
}
