//! What the transit scenarios share: a long invented town, and simulated GTFS feeds for it.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};

use flaneur::{
    city::{City, Kind, Town},
    import::add_timetable,
    plan::{DayPlan, Itinerary, Leg, Planner, Request, Trip},
    taste::Profile,
    units::{Clock, MINUTE},
};
use serde_json::{Value, json};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::trips::{TUESDAY, corner};

/// At the far end of the town, 80 minutes' walk from the start.
pub const FORT: &str = "node/1";

/// Six kilometres from west to east. A block takes 80 seconds on foot.
pub fn long_town() -> Town {
    let mut town = Town::grid(61, 3);
    let fort = town.place("Fort", Kind::Castle, 60, 0);
    (fort.fame, fort.minutes, fort.minutes_given) = (90, 60, true);
    (fort.opening_hours, fort.fee) = (Some("24/7".to_owned()), Some(false));
    town
}

/// The tables of a feed, by name.
#[derive(Clone)]
pub struct Gtfs(pub BTreeMap<String, String>);

impl Gtfs {
    /// Stop `sN` is at corner N of the south side. Service `all` runs every day of May 2027.
    pub fn new() -> Gtfs {
        let mut feed = Gtfs(BTreeMap::new());
        feed.set("agency", "agency_name,agency_timezone\nTown Buses,Etc/GMT-1")
            .set("routes", "route_id,route_short_name,route_type,route_color")
            .set("trips", "route_id,service_id,trip_id,trip_headsign,wheelchair_accessible")
            .set("stop_times", "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type")
            .set("calendar", "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date")
            .add("calendar", "all,1,1,1,1,1,1,1,20270501,20270531")
            .set("stops", "stop_id,stop_name,stop_lat,stop_lon,zone_id");
        for column in 0..=60 {
            let (at, zone) = (Town::corner(column, 0), column / 31);
            feed.add("stops", &format!("s{column},Stop {column},{},{},z{zone}", at.lat, at.lon));
        }
        feed
    }

    /// Line 1 takes 15 minutes each way, every half hour from 06:10 to 21:40, for 2.50.
    pub fn shuttle() -> Gtfs {
        let mut feed = Gtfs::new();
        for start in (370..=1300).step_by(30) {
            let [first, middle, last] = [0, 8, 15].map(|minutes| Clock((start + minutes) * MINUTE));
            feed.trip("1", &format!("1@{first} 30@{middle} 59@{last}"));
            feed.trip("1", &format!("59@{first} 30@{middle} 1@{last}"));
        }
        feed.set("fare_attributes", "fare_id,price\nsingle,2.50");
        feed
    }

    pub fn set(&mut self, table: &str, text: &str) -> &mut Gtfs {
        self.0.insert(table.to_owned(), format!("{text}\n"));
        self
    }

    pub fn add(&mut self, table: &str, row: &str) -> &mut Gtfs {
        *self.0.get_mut(table).unwrap() += &format!("{row}\n");
        self
    }

    pub fn replace(&mut self, table: &str, old: &str, new: &str) -> &mut Gtfs {
        assert!(self.0[table].contains(old), "{old}");
        let text = self.0[table].replace(old, new);
        self.set(table, text.trim_end())
    }

    /// Calls are like `5@09:10`, or `5@` with a blank time. A `-` after one forbids getting on, and
    /// a `!` getting off. Trips are called `t1`, `t2` and so on.
    pub fn trip(&mut self, line: &str, calls: &str) -> &mut Gtfs {
        if !self.0["routes"].contains(&format!("\n{line},")) {
            self.add("routes", &format!("{line},{line},3,C63920"));
        }
        let id = self.0["trips"].lines().count();
        self.add("trips", &format!("{line},all,t{id},,"));
        for (sequence, call) in calls.split(' ').enumerate() {
            let (stop, time) = call.trim_end_matches(['-', '!']).split_once('@').unwrap();
            let time = if time.len() == 5 { format!("{time}:00") } else { time.to_owned() };
            let [on, off] = ['-', '!'].map(|mark| u8::from(call.contains(mark)));
            self.add("stop_times", &format!("t{id},{time},{time},s{stop},{sequence},{on},{off}"));
        }
        self
    }

    pub fn zip_in(&self, folder: &str) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, text) in &self.0 {
            zip.start_file(format!("{folder}{name}.txt"), options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn zip(&self) -> Vec<u8> {
        self.zip_in("")
    }

    pub fn in_town(&self, town: &Town) -> City {
        let mut city = town.city();
        add_timetable(&mut city, &self.zip()).unwrap();
        city
    }

    pub fn city(&self) -> City {
        self.in_town(&long_town())
    }
}

/// A Tuesday from the west end and back, with the fort as a must-see, overruled by `wishes`.
pub fn outing(from: &str, until: &str, wishes: Value) -> Request {
    let day = json!({ "date": TUESDAY, "from": from, "until": until, "start": corner(0, 0) });
    let mut request = json!({ "days": [day], "mustSee": [FORT], "modes": ["walk", "transit"] });
    request.as_object_mut().unwrap().extend(wishes.as_object().unwrap().clone());
    Request::from_json(&request.to_string()).unwrap()
}

pub fn plan(city: City, request: &Request) -> Itinerary {
    let trip = Planner::new(city).plan(request, &Profile::default()).unwrap();
    assert!(!trip.itinerary.is_broken(), "{:#?}", trip.itinerary.all_notes().collect::<Vec<_>>());
    verify_rides(&trip);
    trip.itinerary
}

/// The leg to the fort of one who is ready at `from`, on a day that ends there.
pub fn way_to_fort(feed: &Gtfs, from: &str, wishes: Value) -> Leg {
    let until = Clock(from.parse::<Clock>().unwrap().0 + 200 * MINUTE).to_string();
    let mut request = outing(from, &until, wishes);
    request.days[0].open_end = true;
    plan(feed.city(), &request).days[0].stops[0].leg.clone()
}

/// Like `1 09:10 09:25, 2 09:30 09:40`. Empty for a walk.
pub fn rides(leg: &Leg) -> String {
    let rides =
        leg.rides.iter().map(|ride| format!("{} {} {}", ride.line, ride.depart, ride.arrive));
    rides.collect::<Vec<_>>().join(", ")
}

pub fn legs(day: &DayPlan) -> impl Iterator<Item = &Leg> {
    day.stops.iter().map(|stop| &stop.leg).chain([&day.way_back])
}

pub fn says(plan: &Itinerary, words: &str) -> bool {
    plan.all_notes().any(|note| note.text.contains(words))
}

/// Every ride can be caught at the usual pace, and every limit on legs holds.
pub fn verify_rides(trip: &Trip) {
    let (request, plan) = (&trip.request, &trip.itinerary);
    let on_foot = |metres: i32| metres * 4 / 5;
    for day in &plan.days {
        let leaves = [day.depart].into_iter().chain(day.stops.iter().map(|stop| stop.leave));
        let arrives =
            day.stops.iter().map(|stop| (stop.arrive, stop.done)).chain([(day.finish, false)]);
        for ((leg, leave), (arrive, _)) in
            legs(day).zip(leaves).zip(arrives).filter(|(_, (_, done))| !done)
        {
            // A ride's own times are rounded outwards, by under a minute each.
            let mut clock = leave.0;
            for ride in &leg.rides {
                assert!(
                    clock + on_foot(ride.walk_before) < ride.depart.0 + MINUTE,
                    "{ride:?} is missed"
                );
                assert!(leg.path_of(ride).len() > 1 && ride.depart <= ride.arrive);
                clock = ride.arrive.0 - MINUTE + on_foot(ride.walk_after);
            }
            let walked: i32 = leg.rides.iter().map(|ride| ride.walk_before + ride.walk_after).sum();
            assert!(leg.rides.is_empty() || walked == leg.metres && clock <= arrive.0);
            assert!(!leg.rides.is_empty() || on_foot(leg.metres) <= arrive.0 - leave.0 + 1);
            assert!(request.travel.most_walk_metres.is_none_or(|most| leg.metres <= most as i32));
        }
        let fares: f64 = legs(day).map(Leg::fares).sum();
        let entries: f64 = day.stops.iter().filter_map(|stop| stop.price).sum();
        assert!((day.money - fares - entries).abs() < 0.005);
        assert!(request.travel.fares_per_day.is_none_or(|most| fares <= most + 0.005));
        assert!(request.budget.money_per_day.is_none_or(|most| day.money <= most));
        assert!(request.budget.metres_per_day.is_none_or(|most| day.metres <= most as i32));
    }
    assert!(request.budget.money.is_none_or(|most| plan.money <= most));
    assert!(request.budget.metres.is_none_or(|most| plan.metres <= most as i32));
}
