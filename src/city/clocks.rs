//! The zone tables, which only the readers of files carry.

use chrono::{DateTime, Offset, TimeZone};
use chrono_tz::Tz;

use crate::units::{LatLon, Seconds};

/// Unlike a city's [`super::Zone`], it knows the clock changes of every year.
#[derive(Clone, Copy)]
pub struct Clocks(Tz);

impl Clocks {
    pub fn named(name: &str) -> Option<Clocks> {
        let is_it = |zone: &&Tz| zone.name().eq_ignore_ascii_case(name.trim());
        chrono_tz::TZ_VARIANTS.iter().find(is_it).map(|&zone| Clocks(zone))
    }

    pub fn at(at: LatLon) -> Clocks {
        let finder = tzf_rs::EmbeddedFinder::new();
        Clocks::named(finder.get_tz_name(at.lon, at.lat)).unwrap_or(Clocks(Tz::UTC))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Ahead of UTC.
    pub fn offset(self, unix: i64) -> Seconds {
        let utc = DateTime::from_timestamp(unix, 0).unwrap_or_default().naive_utc();
        self.0.offset_from_utc_datetime(&utc).fix().local_minus_utc()
    }
}
