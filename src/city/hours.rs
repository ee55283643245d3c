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

use super::{Holidays, Meta, Place, Zone, category::ALWAYS};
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
    /// It has no rule and gets the usual hours of its kind, or its rule leaves this date in doubt.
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

/// A time that a rule does not call closed.
#[derive(Clone, Copy)]
struct Span {
    period: Period,
    /// The rule says that it does not know, or has only a remark such as "by appointment".
    unknown: bool,
    remarked: bool,
}

/// The reader of one city's opening hours.
pub struct Hours {
    context: Context<Sky>,
    holidays: Holidays,
    rules: BTreeMap<String, Option<OpeningHours<Sky>>>,
}

impl Hours {
    pub fn new(meta: &Meta) -> Hours {
        let public: CompactCalendar = meta.holidays.public.iter().copied().collect();
        let at = Coordinates::new(meta.centre.lat, meta.centre.lon);
        let context = Context::default()
            .with_holidays(ContextHolidays::new(Arc::new(public), Arc::default()))
            .with_locale(Sky { zone: Arc::new(meta.zone.clone()), at });
        Hours { context, holidays: meta.holidays.clone(), rules: BTreeMap::new() }
    }

    pub fn on(&mut self, place: &Place, date: NaiveDate) -> Opening {
        let usual = place.kind.usual().hours;
        let Some(rule) = place.opening_hours.as_deref() else {
            let certainty = if usual == ALWAYS { Certainty::OpenAir } else { Certainty::Assumed };
            return Opening { periods: self.periods(usual, date), certainty };
        };
        // Whatever has a rule has a door, even if its kind usually has none.
        let usual = if usual == ALWAYS { "10:00-17:00" } else { usual };
        let Some(spans) = self.spans(rule, date) else {
            return Opening {
                periods: self.periods(usual, date),
                certainty: Certainty::Unreadable,
            };
        };
        let is_doubtful = |span: &Span| (span.unknown || span.remarked) && span.period.open < DAY;
        let in_doubt = spans.iter().any(is_doubtful) || self.may_be_holiday(rule, date);
        let likely = spans.into_iter().flat_map(|Span { period, unknown, .. }| {
            let limits = if unknown { self.periods(usual, date) } else { vec![period] };
            limits.into_iter().map(move |limit| Period {
                open: limit.open.max(period.open),
                close: limit.close.min(period.close),
            })
        });
        let certainty = if in_doubt { Certainty::Assumed } else { Certainty::Confirmed };
        Opening { periods: joined(likely), certainty }
    }

    /// From sunrise to sunset.
    pub fn daylight(&mut self, date: NaiveDate) -> Vec<Period> {
        self.periods("sunrise-sunset", date)
    }

    /// Whether a rule turns on holidays that the city does not know for certain.
    fn may_be_holiday(&self, rule: &str, date: NaiveDate) -> bool {
        let Holidays { public, regional } = &self.holidays;
        let unsure = || public.is_empty() || regional.contains(&date) && !public.contains(&date);
        rule.contains("SH") || rule.contains("PH") && unsure()
    }

    fn periods(&mut self, rule: &str, date: NaiveDate) -> Vec<Period> {
        joined(self.spans(rule, date).into_iter().flatten().map(|span| span.period))
    }

    /// Over the date and the next. Nothing if the rule cannot be read.
    fn spans(&mut self, rule: &str, date: NaiveDate) -> Option<Vec<Span>> {
        if !self.rules.contains_key(rule) {
            let parsed = parse(rule).map(|hours| hours.with_context(self.context.clone()));
            self.rules.insert(rule.to_owned(), parsed);
        }
        let hours = self.rules[rule].as_ref()?;
        let spans = date.iter_days().zip([0, DAY]).flat_map(|(date, midnight)| {
            let schedule = hours.schedule_at(date).into_iter();
            schedule.filter(|span| span.kind != RuleKind::Closed).map(move |span| {
                let [open, close] = [span.range.start, span.range.end]
                    .map(|time| midnight + Seconds::from(time.mins_from_midnight()) * MINUTE);
                let remarked = !span.comment.is_empty();
                let unknown = span.kind == RuleKind::Unknown || remarked && close - open == DAY;
                Span { period: Period { open, close }, unknown, remarked }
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
