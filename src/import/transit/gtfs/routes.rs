//! agency.txt and routes.txt.

use super::{
    GtfsError,
    files::{Files, Keyed, name, whole},
};
use crate::{
    city::{Vehicle, Zone},
    import::{
        locale::zone_named,
        sheet::Column::{Needed, Optional},
    },
};

const MOST_NAMED: usize = 3;

pub struct Agency {
    name: String,
    pub zone: Zone,
}

pub struct Route {
    pub agency: Option<u32>,
    pub line: String,
    pub vehicle: Vehicle,
    pub colour: Option<u32>,
}

pub fn agencies(files: &Files) -> Result<Keyed<Agency>, GtfsError> {
    let columns =
        [Optional(&["agency_id"]), Needed(&["agency_name"]), Needed(&["agency_timezone"])];
    let mut agencies = Keyed::<Agency>::new("an id in agency.txt");
    files.each("agency", &columns, |row| {
        let zone = match agencies.items.first() {
            Some(first) if first.zone.name.eq_ignore_ascii_case(row.text(2)) => first.zone.clone(),
            Some(first) => return Err(row.refuse(2, &format!("{}, as above", first.zone.name))),
            None => zone_named(row.text(2)).map_err(|_| row.refuse(2, "a time zone"))?,
        };
        agencies.entry(row.text(0), || Agency { name: name(row, 1), zone });
        Ok(())
    })?;
    Ok(agencies)
}

impl Keyed<Agency> {
    pub fn name(&self) -> String {
        let mut names: Vec<&str> = self.items.iter().map(|agency| agency.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let more = if names.len() > MOST_NAMED { " and others" } else { "" };
        names[..names.len().min(MOST_NAMED)].join(", ") + more
    }
}

pub fn read(files: &Files, agencies: &Keyed<Agency>) -> Result<Keyed<Route>, GtfsError> {
    let columns = [
        Needed(&["route_id"]),
        Optional(&["agency_id"]),
        Optional(&["route_short_name"]),
        Optional(&["route_long_name"]),
        Needed(&["route_type"]),
        Optional(&["route_color"]),
    ];
    let mut routes = Keyed::new("an id in routes.txt");
    files.each("routes", &columns, |row| {
        let route = Route {
            agency: if agencies.items.len() > 1 { agencies.refer(row, 1)? } else { Some(0) },
            line: [2, 3, 0]
                .map(|column| name(row, column))
                .into_iter()
                .find(|n| !n.is_empty())
                .unwrap_or_default(),
            vehicle: vehicle(whole(row, 4)?),
            colour: colour(row.text(5)),
        };
        routes.add(row, 0, route).map(drop)
    })?;
    Ok(routes)
}

/// The reference's own types, and the extended ones that European feeds use.
fn vehicle(route_type: u32) -> Vehicle {
    match route_type {
        0 | 5 | 900..=999 => Vehicle::Tram,
        1 | 12 | 400..=699 => Vehicle::Metro,
        2 | 100..=199 | 300..=399 => Vehicle::Train,
        4 | 1000..=1099 | 1200..=1299 => Vehicle::Ferry,
        6 | 1300..=1399 => Vehicle::CableCar,
        7 | 1400..=1499 => Vehicle::Funicular,
        _ => Vehicle::Bus,
    }
}

/// Six hexadecimal digits.
pub fn colour(text: &str) -> Option<u32> {
    let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6)?;
    u32::from_str_radix(digits, 16).ok()
}
