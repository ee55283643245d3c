//! stops.txt and transfers.txt.

use std::collections::BTreeMap;

use super::{
    GtfsError,
    files::{Files, Keyed, choice, name, wheelchair, whole},
};
use crate::{
    city::{Bounds, Halt, Interchange, Point},
    import::sheet::Column::{Needed, Optional},
    units::{DAY, LatLon, Seconds},
};

/// Stops are kept this far outside the city's box.
const MARGIN_METRES: f64 = 1000.0;
const MOST_PLATFORMS: usize = 200;

pub struct Stop {
    pub name: String,
    /// `None` where no vehicle can call: at a station as a whole, or at an entrance.
    pub at: Option<LatLon>,
    pub fare_zone: u32,
    wheelchair: Option<bool>,
    parent: String,
    /// Its number in the feed, once a trip in the city calls at it.
    halt: Option<u32>,
}

pub struct Stops {
    pub all: Keyed<Stop>,
    pub fare_zones: Keyed<()>,
    city: Bounds,
}

pub fn read(files: &Files, city: Bounds) -> Result<Stops, GtfsError> {
    let columns = [
        Needed(&["stop_id"]),
        Optional(&["stop_name"]),
        Needed(&["stop_lat"]),
        Needed(&["stop_lon"]),
        Optional(&["zone_id"]),
        Optional(&["location_type"]),
        Optional(&["parent_station"]),
        Optional(&["wheelchair_boarding"]),
    ];
    let (mut all, mut fare_zones) = (Keyed::new("an id in stops.txt"), Keyed::new("a zone"));
    files.each("stops", &columns, |row| {
        let stop = Stop {
            name: name(row, 1),
            at: (choice(row, 5, 4)? == 0).then(|| row.position(2, 3)).transpose()?,
            fare_zone: fare_zones.entry(row.text(4), || ()),
            wheelchair: wheelchair(row, 7)?,
            parent: row.text(6).to_owned(),
            halt: None,
        };
        all.add(row, 0, stop).map(drop)
    })?;
    Ok(Stops { all, fare_zones, city: city.widened(MARGIN_METRES) })
}

impl Stops {
    pub fn is_in_city(&self, stop: u32) -> bool {
        self.all[stop].at.is_some_and(|at| self.city.contains(at))
    }

    /// A platform takes what it does not say from its station.
    pub fn halt(&mut self, index: u32, halts: &mut Vec<Halt>) -> u32 {
        let stop = &self.all[index];
        if let (None, Some(Point { lat, lon })) = (stop.halt, stop.at.map(Point::from)) {
            let station = self.all.index(&stop.parent).map_or(stop, |parent| &self.all[parent]);
            halts.push(Halt {
                name: if stop.name.is_empty() { &station.name } else { &stop.name }.clone(),
                position: [lat, lon],
                fare_zone: stop.fare_zone,
                wheelchair: stop.wheelchair.or(station.wheelchair),
            });
            self.all.items[index as usize].halt = Some(halts.len() as u32 - 1);
        }
        self.all[index].halt.unwrap_or(0)
    }

    /// A rule for some routes or trips only is kept for all of them if it restricts, and else dropped.
    pub fn interchanges(
        &self,
        files: &Files,
        remarks: &mut Vec<String>,
    ) -> Result<Vec<Interchange>, GtfsError> {
        let columns = [
            Optional(&["from_stop_id"]),
            Optional(&["to_stop_id"]),
            Needed(&["transfer_type"]),
            Optional(&["min_transfer_time"]),
            Optional(&["from_route_id"]),
            Optional(&["to_route_id"]),
            Optional(&["from_trip_id"]),
            Optional(&["to_trip_id"]),
        ];
        let mut platforms = vec![Vec::new(); self.all.items.len()];
        for (index, stop) in (0..).zip(&self.all.items) {
            for whole in [Some(index), self.all.index(&stop.parent)].into_iter().flatten() {
                let halts: &mut Vec<u32> = &mut platforms[whole as usize];
                halts.extend(stop.halt.filter(|_| halts.len() < MOST_PLATFORMS));
            }
        }
        // A rule for platforms goes before one for their stations, and then the stricter.
        let (mut rules, mut widened) = (BTreeMap::<[u32; 2], (bool, Seconds)>::new(), 0);
        files.any("transfers", &columns, |row| {
            let is_narrow = (4..8).any(|column| !row.text(column).is_empty());
            let seconds = match choice(row, 2, 5)? {
                1 if !is_narrow => 0,
                2 if !row.lacks(3) => whole(row, 3)?.min(DAY as u32) as Seconds,
                3 => Seconds::MAX,
                _ => return Ok(()),
            };
            let [from, to] = [self.all.find(row, 0)?, self.all.find(row, 1)?];
            let is_exact = self.all[from].at.is_some() && self.all[to].at.is_some();
            for &from in &platforms[from as usize] {
                for &to in &platforms[to as usize] {
                    let rule = rules.entry([from, to]).or_insert((is_exact, seconds));
                    *rule = (is_exact, seconds).max(*rule);
                    widened += usize::from(is_narrow);
                }
            }
            Ok(())
        })?;
        if widened > 0 {
            let text = "Limits on changing between particular routes or trips are applied to all at those stops.";
            remarks.push(text.to_owned());
        }
        let change = |(ends, (_, seconds))| Interchange {
            ends,
            seconds: Some(seconds).filter(|&s| s <= DAY),
        };
        Ok(rules.into_iter().map(change).collect())
    }
}
