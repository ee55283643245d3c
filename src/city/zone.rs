//! A city's time zone, with its clock changes written out so that planning needs no zone tables.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use serde::{Deserialize, Serialize};

use crate::units::{DAY, Seconds};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Zone {
    /// From the IANA database, such as `Europe/Lisbon`.
    pub name: String,
    /// Seconds ahead of UTC before the first change.
    pub offset: i32,
    /// In order: the Unix time of a change, and the offset from then on.
    pub changes: Vec<(i64, i32)>,
}

impl Zone {
    pub fn fixed(name: &str, offset: Seconds) -> Zone {
        Zone { name: name.to_owned(), offset, changes: Vec::new() }
    }

    pub fn offset_at(&self, unix: i64) -> Seconds {
        let passed = self.changes.partition_point(|&(at, _)| at <= unix);
        passed.checked_sub(1).map_or(self.offset, |last| self.changes[last].1)
    }

    /// What the city's clocks show at a moment given in UTC.
    pub fn local(&self, utc: NaiveDateTime) -> NaiveDateTime {
        let offset = TimeDelta::seconds(self.offset_at(utc.and_utc().timestamp()).into());
        utc.checked_add_signed(offset).unwrap_or(utc)
    }

    /// The moment in UTC when the clocks show `clock` seconds after the midnight of `date`.
    /// As in iCalendar, a time shown twice is the first, and a skipped one has the old offset.
    pub fn utc(&self, date: NaiveDate, clock: Seconds) -> NaiveDateTime {
        let midnight = date.and_time(NaiveTime::MIN);
        let shown = midnight.and_utc().timestamp() + i64::from(clock);
        let [before, after] = [-DAY, DAY].map(|shift| self.offset_at(shown + i64::from(shift)));
        let holds = |offset: Seconds| self.offset_at(shown - i64::from(offset)) == offset;
        let offset = if !holds(before) && holds(after) { after } else { before };
        let shift = TimeDelta::seconds(i64::from(clock) - i64::from(offset));
        midnight.checked_add_signed(shift).unwrap_or(midnight)
    }

    /// The time that really passes between two readings of the clock, across any change.
    pub fn elapsed(&self, date: NaiveDate, from: Seconds, until: Seconds) -> Seconds {
        (self.utc(date, until) - self.utc(date, from)).num_seconds() as Seconds
    }

    /// What the clock shows, counted from the midnight of `date`, `elapsed` seconds after `from`.
    pub fn clock_after(&self, date: NaiveDate, from: Seconds, elapsed: Seconds) -> Seconds {
        let start = self.utc(date, from);
        let moment = start.checked_add_signed(TimeDelta::seconds(elapsed.into())).unwrap_or(start);
        (self.local(moment) - date.and_time(NaiveTime::MIN)).num_seconds() as Seconds
    }
}
