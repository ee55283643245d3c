//! Local times of day, as a wall clock shows them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{HOUR, MINUTE, Seconds};

/// Wall-clock seconds after a day's midnight, written `HH:MM`. `26:00` is two the next morning.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Clock(pub Seconds);

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("\"{0}\" is not a time of day: write it like 09:30")]
pub struct ClockError(String);

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let read = || {
            let (hours, minutes) = text.trim().split_once(':').filter(|(_, m)| m.len() == 2)?;
            let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
            let seconds = Seconds::from(hours) * HOUR + Seconds::from(minutes) * MINUTE;
            (hours < 48 && minutes < 60).then_some(Clock(seconds))
        };
        read().ok_or_else(|| ClockError(text.to_owned()))
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.0 / HOUR, self.0 % HOUR / MINUTE)
    }
}

impl TryFrom<String> for Clock {
    type Error = ClockError;

    fn try_from(text: String) -> Result<Self, ClockError> {
        text.parse()
    }
}

impl From<Clock> for String {
    fn from(clock: Clock) -> String {
        clock.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_and_print_past_midnight() {
        assert_eq!("9:05".parse(), Ok(Clock(9 * HOUR + 5 * MINUTE)));
        assert_eq!("26:00".parse::<Clock>().unwrap().to_string(), "26:00");
    }

    #[test]
    fn impossible_times_are_refused() {
        for text in ["", "9", "9:5", "09:60", "48:00", "-1:00", "noon"] {
            assert!(text.parse::<Clock>().is_err(), "{text}");
        }
    }
}
