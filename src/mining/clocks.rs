//! Times as files give them, and the zone that turns them into what the visitor's clock showed.

use chrono::{DateTime, Datelike, NaiveDateTime};

use crate::{
    city::{Clocks, Zone},
    units::DAY,
};

/// From 1990 to 2100. Before it, a camera's clock was never set.
const BELIEVABLE: std::ops::Range<i64> = 631_152_000..4_102_444_800;

/// In seconds from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// A Unix time, or a time with its offset.
    Utc(i64),
    /// What a clock showed, in a zone that the file does not name.
    Shown(i64),
}

impl When {
    /// For differences between times of one source.
    pub fn seconds(self) -> i64 {
        let (When::Utc(seconds) | When::Shown(seconds)) = self;
        seconds
    }

    /// Seconds from 1970 on a city's clocks.
    pub fn local(self, zone: &Zone) -> i64 {
        match self {
            When::Utc(unix) => unix + i64::from(zone.offset_at(unix)),
            When::Shown(seconds) => seconds,
        }
    }
}

/// Midnight on New Year's Day is where a clock starts again after its battery has run out.
pub(super) fn is_believable(shown: i64) -> bool {
    BELIEVABLE.contains(&shown) && (shown % i64::from(DAY) != 0 || calendar(shown).ordinal() != 1)
}

fn calendar(seconds: i64) -> NaiveDateTime {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default().naive_utc()
}

impl Clocks {
    pub(super) fn unix(self, when: When) -> i64 {
        let offset = |unix| i64::from(self.offset(unix));
        match when {
            When::Utc(unix) => unix,
            When::Shown(shown) => shown - offset(shown - offset(shown)),
        }
    }

    pub(super) fn shown(self, when: When) -> i64 {
        match when {
            When::Utc(unix) => unix + i64::from(self.offset(unix)),
            When::Shown(shown) => shown,
        }
    }
}
