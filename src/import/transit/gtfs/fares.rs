//! fare_attributes.txt and fare_rules.txt, as the price of a single ride between two zones.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{
    GtfsError,
    files::{Files, Keyed},
    routes::{Agency, Route},
    stops::Stops,
};
use crate::{
    city::DEAREST_FARE,
    import::sheet::Column::{Needed, Optional},
};

/// A line that changes zone more often than this has no known fares.
const MOST_ZONES: usize = 100;

struct Fare {
    cents: u32,
    agency: Option<u32>,
    is_ruled: bool,
    /// If there are any, a ride must pass through just these zones.
    zones: BTreeSet<u32>,
}

pub struct Fares {
    all: Keyed<Fare>,
    /// The fares for a route, an origin and a destination, of which `None` is any.
    rules: FxHashMap<[Option<u32>; 3], BTreeSet<u32>>,
    /// By route.
    agencies: Vec<Option<u32>>,
}

pub fn read(
    files: &Files,
    agencies: &Keyed<Agency>,
    routes: &Keyed<Route>,
    stops: &Stops,
) -> Result<Fares, GtfsError> {
    let columns = [Needed(&["fare_id"]), Needed(&["price"]), Optional(&["agency_id"])];
    let mut all = Keyed::new("an id in fare_attributes.txt");
    files.any("fare_attributes", &columns, |row| {
        let cents = (row.number(1)? * 100.0).round();
        if !(0.0..=f64::from(DEAREST_FARE)).contains(&cents) {
            return Err(row.refuse(1, "a price"));
        }
        let agency = if agencies.items.len() > 1 { agencies.refer(row, 2)? } else { None };
        all.add(
            row,
            0,
            Fare { cents: cents as u32, agency, is_ruled: false, zones: BTreeSet::new() },
        )
        .map(drop)
    })?;
    let columns = [
        Needed(&["fare_id"]),
        Optional(&["route_id"]),
        Optional(&["origin_id"]),
        Optional(&["destination_id"]),
        Optional(&["contains_id"]),
    ];
    let mut rules = FxHashMap::<_, BTreeSet<u32>>::default();
    files.any("fare_rules", &columns, |row| {
        // A zone that has no stop matches no ride.
        let zone = |column| {
            Some(row.text(column))
                .filter(|id| !id.is_empty())
                .map(|id| stops.fare_zones.index(id).unwrap_or(u32::MAX))
        };
        let fare = all.find(row, 0)?;
        rules.entry([routes.refer(row, 1)?, zone(2), zone(3)]).or_default().insert(fare);
        all.items[fare as usize].is_ruled = true;
        all.items[fare as usize].zones.extend(zone(4));
        Ok(())
    })?;
    // With rules for other fares, one without any is more likely a pass or a concession than the price of all rides.
    if all.items.iter().all(|fare| !fare.is_ruled) {
        rules.insert([None; 3], (0..all.items.len() as u32).collect());
    }
    Ok(Fares { all, rules, agencies: routes.items.iter().map(|route| route.agency).collect() })
}

impl Fares {
    /// As a [`crate::city::Pattern`] has them, given each stop's zone and whether it is in the city.
    pub fn along(&self, route: u32, mut zones: Vec<(u32, bool)>) -> Vec<[u32; 3]> {
        zones.dedup();
        let mut fares = BTreeMap::new();
        for first in (0..zones.len()).filter(|&first| zones[first].1 && zones.len() <= MOST_ZONES) {
            let mut passed = BTreeSet::new();
            for &(to, is_in_city) in &zones[first..] {
                passed.insert(to);
                let ends = [zones[first].0, to];
                if let Some(cents) = self.cheapest(route, ends, &passed).filter(|_| is_in_city) {
                    let dearest = fares.entry(ends).or_insert(cents);
                    *dearest = cents.max(*dearest);
                }
            }
        }
        fares.into_iter().map(|([from, to], cents)| [from, to, cents]).collect()
    }

    fn cheapest(&self, route: u32, [from, to]: [u32; 2], passed: &BTreeSet<u32>) -> Option<u32> {
        let keys = (0..8).map(|any: u8| {
            let ride = [route, from, to];
            std::array::from_fn(|part| (any >> part & 1 == 0).then_some(ride[part]))
        });
        let fares = keys
            .filter_map(|key: [_; 3]| self.rules.get(&key))
            .flatten()
            .map(|&fare| &self.all[fare]);
        let holds = |fare: &&Fare| {
            (fare.agency.is_none() || fare.agency == self.agencies[route as usize])
                && (fare.zones.is_empty() || fare.zones == *passed)
        };
        fares.filter(holds).map(|fare| fare.cents).min()
    }
}
