//! Calendar dates, as a city's own calendar shows them.

use std::{fmt, str::FromStr};

use chrono::{Datelike, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

/// Written `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct LocalDate(pub NaiveDate);

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("\"{0}\" is not a date from 1970 to 2199: write it like 2027-05-11")]
pub struct DateError(String);

impl LocalDate {
    pub fn plus_days(self, days: i64) -> LocalDate {
        let later = TimeDelta::try_days(days).and_then(|days| self.0.checked_add_signed(days));
        LocalDate(later.unwrap_or(self.0))
    }

    pub fn days_since(self, earlier: LocalDate) -> i64 {
        (self.0 - earlier.0).num_days()
    }

    /// Such as "Tuesday".
    pub fn weekday(self) -> String {
        self.0.format("%A").to_string()
    }

    /// Such as "Tuesday 11 May".
    pub fn in_words(self) -> String {
        self.0.format("%A %-d %B").to_string()
    }
}

impl FromStr for LocalDate {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let date = text.trim().replace(['/', '.'], "-").parse::<NaiveDate>().ok();
        let date = date.filter(|date| (1970..2200).contains(&date.year()));
        date.map(LocalDate).ok_or_else(|| DateError(text.to_owned()))
    }
}

impl fmt::Display for LocalDate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl TryFrom<String> for LocalDate {
    type Error = DateError;

    fn try_from(text: String) -> Result<Self, DateError> {
        text.parse()
    }
}

impl From<LocalDate> for String {
    fn from(date: LocalDate) -> String {
        date.to_string()
    }
}
