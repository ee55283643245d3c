//! What makes a request well formed in any city, and the limits on its size.

use std::collections::BTreeSet;

use super::{OwnPlace, PlanError, Request, Sequence, Trip};
use crate::{city::check_hours, units::DAY};

pub const MAX_DAYS: usize = 21;
pub const MAX_REQUEST_BYTES: usize = 4 << 20;
const MAX_WANTED: usize = 500;
const MAX_OWN_PLACES: usize = 5000;
const MAX_NEVER: usize = 20_000;
const MAX_PAUSES: usize = 5;
const MAX_LIMITS: usize = 50;
const MAX_APPEAL: f64 = 1000.0;
const MAX_STEPS: usize = 12;
const MAX_VISIT_MINUTES: f64 = 1440.0;
/// In cents, it still fits 32 bits.
pub(super) const MAX_MONEY: f64 = 20_000_000.0;

impl Request {
    pub fn from_json(text: &str) -> Result<Request, PlanError> {
        at_most("bytes", text.len(), MAX_REQUEST_BYTES)?;
        let request: Request = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| PlanError::Unreadable(cause.to_string()))?;
        request.validate().map(|()| request)
    }

    pub fn validate(&self) -> Result<(), PlanError> {
        self.validate_sizes()?;
        self.validate_travel()?;
        self.validate_days()?;
        self.interests.validate()?;
        self.group.iter().try_for_each(super::Party::validate)?;
        self.validate_wanted()?;
        self.validate_pauses()?;
        self.validate_amounts()?;
        self.validate_conditions()?;
        self.places.iter().try_for_each(OwnPlace::validate)?;
        self.sequence.iter().try_for_each(Sequence::validate)
    }

    /// The ids of the must-sees, pins and bookings, with repeats.
    pub fn wanted(&self) -> impl Iterator<Item = &String> {
        let pins = self.pins.iter().map(|pin| &pin.place);
        self.bookings.iter().map(|booking| &booking.place).chain(pins).chain(&self.must_see)
    }

    fn validate_sizes(&self) -> Result<(), PlanError> {
        if !(1..=MAX_DAYS).contains(&self.days.len()) {
            return Err(PlanError::DayCount(self.days.len()));
        }
        at_most("must-sees, pins and bookings", self.wanted().count(), MAX_WANTED)?;
        at_most("own places", self.places.len(), MAX_OWN_PLACES)?;
        at_most("places to leave out", self.never.len(), MAX_NEVER)?;
        at_most("meals a day", self.meals.len(), MAX_PAUSES)?;
        at_most("rests a day", self.rests.len(), MAX_PAUSES)?;
        at_most("limits", self.limits.len(), MAX_LIMITS)
    }

    fn validate_travel(&self) -> Result<(), PlanError> {
        let travel = self.travel;
        let counts = [
            ("the most metres on foot in a leg", travel.most_walk_metres, 100_000.0),
            ("the minutes that a boarding must save", travel.boarding_minutes, 60.0),
        ];
        for (what, count, most) in counts {
            within(|| what.to_owned(), count.unwrap_or(0).into(), 0.0, most)?;
        }
        let prices = [
            ("the worth of an hour", travel.money_per_hour),
            ("the budget for fares", travel.fares_per_day),
            ("the fare", travel.fare),
            ("a taxi's first charge", travel.taxi_base),
            ("a taxi's price per km", travel.taxi_per_km),
            ("a car's price per km", travel.car_per_km),
        ];
        prices.into_iter().try_for_each(|(what, money)| check_money(what, money))
    }

    fn validate_days(&self) -> Result<(), PlanError> {
        for day in &self.days {
            if day.last_minute() <= day.from {
                let what = format!("the day of {}", day.date);
                return Err(PlanError::Backwards { what, from: day.from, until: day.until });
            }
            if day.open_end && day.end.is_some() {
                return Err(PlanError::TwoEnds(day.date));
            }
        }
        if let Some(date) = repeated(self.days.iter().map(|day| day.date)) {
            return Err(PlanError::RepeatedDate(date));
        }
        for (earlier, later) in self.days.iter().zip(&self.days[1..]) {
            let apart = later.date.days_since(earlier.date) * i64::from(DAY);
            if apart < 0 || apart + i64::from(later.from.0) < i64::from(earlier.last_minute().0) {
                return Err(PlanError::DayOrder { earlier: earlier.date, later: later.date });
            }
        }
        Ok(())
    }

    fn validate_wanted(&self) -> Result<(), PlanError> {
        let never: BTreeSet<&String> = self.never.iter().collect();
        let pinned = repeated(self.pins.iter().map(|pin| &pin.place));
        let booked = repeated(self.bookings.iter().map(|booking| (&booking.place, booking.date)));
        let faults = [
            (self.wanted().find(|id| never.contains(id)), "both wanted and ruled out"),
            (pinned, "pinned twice"),
            (booked.map(|(id, _)| id), "booked twice on one date"),
            (repeated(self.places.iter().map(|place| &place.id)), "defined twice"),
        ];
        let first = faults.into_iter().find_map(|(id, fault)| Some((id?.clone(), fault)));
        first.map_or(Ok(()), |(id, fault)| Err(PlanError::Contradiction { id, fault }))
    }

    fn validate_pauses(&self) -> Result<(), PlanError> {
        let meals = self.meals.iter().map(|meal| ("a meal", meal));
        for (what, pause) in meals.chain(self.rests.iter().map(|rest| ("a rest", rest))) {
            if pause.until < pause.from {
                let what = format!("the window of {what}");
                return Err(PlanError::Backwards { what, from: pause.from, until: pause.until });
            }
            check_minutes(what, pause.minutes)?;
        }
        Ok(())
    }

    fn validate_amounts(&self) -> Result<(), PlanError> {
        for (id, &minutes) in &self.minutes {
            check_minutes(id, Some(minutes))?;
        }
        for (id, &factor) in &self.appeal {
            within(|| format!("the appeal of {id}"), factor.into(), 0.0, MAX_APPEAL)?;
        }
        for booking in &self.bookings {
            check_minutes(&booking.place, booking.minutes)?;
        }
        for limit in &self.limits {
            let what = || format!("the least count for {}", limit.category);
            within(what, limit.least.into(), 0.0, limit.most.unwrap_or(1000).into())?;
        }
        check_money("the money budget", self.budget.money)?;
        check_money("the money budget per day", self.budget.money_per_day)?;
        check_money("the unknown price", self.budget.unknown_price)
    }
}

impl Trip {
    pub fn validate(&self) -> Result<(), PlanError> {
        self.request.validate()?;
        self.profile.validate()?;
        self.matches_its_days()
    }

    pub(super) fn matches_its_days(&self) -> Result<(), PlanError> {
        let dates = self.request.days.iter().map(|day| day.date);
        let matches = dates.eq(self.itinerary.days.iter().map(|day| day.date));
        matches.then_some(()).ok_or(PlanError::Mismatched)
    }
}

impl OwnPlace {
    fn validate(&self) -> Result<(), PlanError> {
        let refuse = |fault| Err(PlanError::OwnPlace { id: self.id.clone(), fault });
        if self.id.trim().is_empty() {
            return refuse("needs an id");
        }
        if self.lat.is_some() != self.lon.is_some() {
            return refuse("needs both lat and lon");
        }
        if self.at().is_some_and(|at| !at.is_on_earth()) {
            return refuse("is not on the globe");
        }
        if let Some(rule) = &self.opening_hours {
            check_hours(rule)
                .map_err(|cause| PlanError::OwnHours { id: self.id.clone(), cause })?;
        }
        check_minutes(&self.id, self.minutes)?;
        check_money(&format!("the price of {}", self.id), self.price)
    }
}

impl Sequence {
    fn validate(&self) -> Result<(), PlanError> {
        at_most("steps in its sequence", self.steps.len(), MAX_STEPS)?;
        for (index, step) in self.steps.iter().enumerate() {
            if step.any_of.is_empty() {
                return Err(PlanError::Sequence { step: index, fault: "names no category" });
            }
            if step.after.iter().flatten().any(|&other| usize::from(other) >= index) {
                let fault = "can only come after steps listed before it";
                return Err(PlanError::Sequence { step: index, fault });
            }
        }
        Ok(())
    }
}

fn repeated<T: Ord + Copy>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    items.find(|&item| !seen.insert(item))
}

pub(super) fn at_most(what: &'static str, count: usize, limit: usize) -> Result<(), PlanError> {
    if count > limit { Err(PlanError::TooMany { what, count, limit }) } else { Ok(()) }
}

pub(super) fn within(
    what: impl Fn() -> String,
    value: f64,
    low: f64,
    high: f64,
) -> Result<(), PlanError> {
    let fits = (low..=high).contains(&value);
    fits.then_some(()).ok_or_else(|| PlanError::OutOfRange { what: what(), value, low, high })
}

fn check_minutes(of: &str, minutes: Option<u16>) -> Result<(), PlanError> {
    let what = || format!("the length of {of} in minutes");
    minutes.map_or(Ok(()), |minutes| within(what, minutes.into(), 1.0, MAX_VISIT_MINUTES))
}

fn check_money(what: &str, money: Option<f64>) -> Result<(), PlanError> {
    money.map_or(Ok(()), |money| within(|| what.to_owned(), money, 0.0, MAX_MONEY))
}
