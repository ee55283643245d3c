//! A city's time zone, country and holidays, from its position or as the user gives them.

use chrono::{Datelike, NaiveDate};
use country_boundaries::{BOUNDARIES_ODBL_60X30, CountryBoundaries};
use opening_hours::{ContextHolidays, localization::Country};

use super::PackError;
use crate::{
    city::{Clocks, Holidays, Zone},
    units::LatLon,
};

/// The years for which clock changes and holidays are stored.
const YEARS: std::ops::Range<i32> = 2010..2070;
/// No zone changes its clocks twice within this many seconds.
const WEEK: i64 = 7 * 86_400;

pub struct Locale {
    pub zone: Zone,
    pub country: Option<String>,
    pub holidays: Holidays,
}

impl Locale {
    pub fn at(at: LatLon, zone: Option<&str>, country: Option<&str>) -> Result<Locale, PackError> {
        let zone = zone_named(zone.unwrap_or_else(|| Clocks::at(at).name()))?;
        let country = country.map(country_coded).transpose()?.or_else(|| country_at(at));
        let holidays = country.as_deref().map(holidays).unwrap_or_default();
        Ok(Locale { zone, country, holidays })
    }
}

pub fn zone_named(name: &str) -> Result<Zone, PackError> {
    let zone = Clocks::named(name).ok_or_else(|| PackError::UnknownZone(name.to_owned()))?;
    let offset = |unix: i64| zone.offset(unix);
    let [start, end] = [YEARS.start, YEARS.end].map(|year| i64::from(year - 1970) * 31_556_952);
    let weeks =
        (start..end).step_by(WEEK as usize).filter(|&week| offset(week) != offset(week + WEEK));
    let changes = weeks.map(|week| {
        let (mut before, mut after) = (week, week + WEEK);
        while after - before > 1 {
            let middle = before.midpoint(after);
            if offset(middle) == offset(week) { before = middle } else { after = middle }
        }
        (after, offset(after))
    });
    Ok(Zone { name: zone.name().to_owned(), offset: offset(start), changes: changes.collect() })
}

fn boundaries() -> Option<CountryBoundaries> {
    CountryBoundaries::from_reader(BOUNDARIES_ODBL_60X30).ok()
}

fn country_coded(code: &str) -> Result<String, PackError> {
    let code = code.trim().to_ascii_uppercase();
    let world = country_boundaries::BoundingBox::new(-90.0, -180.0, 90.0, 179.999).ok();
    let exists = boundaries()
        .zip(world)
        .is_some_and(|(all, world)| all.intersecting_ids(world).contains(code.as_str()));
    if code.len() == 2 && exists { Ok(code) } else { Err(PackError::UnknownCountry(code)) }
}

/// The smallest area with a country's code: Hong Kong rather than China, but no province.
fn country_at(at: LatLon) -> Option<String> {
    let position = country_boundaries::LatLon::new(at.lat, at.lon).ok()?;
    boundaries()?.ids(position).into_iter().find(|id| id.len() == 2).map(str::to_owned)
}

fn holidays(code: &str) -> Holidays {
    let dates = |holidays: ContextHolidays| -> Vec<NaiveDate> {
        holidays.get_public().iter().filter(|date| YEARS.contains(&date.year())).collect()
    };
    code.parse().map_or_else(
        |_| Holidays::default(),
        |country: Country| Holidays {
            public: dates(country.holidays()),
            regional: dates(country.holidays_regional()),
        },
    )
}
