//! What the trip scenarios share: an invented town, and a tourist whose every plan is checked.

use flaneur::{
    city::{Category, City, Kind, Town},
    plan::{Edit, Itinerary, NoteKind, Planner, Request, Stop, Trip},
    taste::Profile,
    travel::{Router, Walker},
    units::Clock,
};
use serde_json::{Value, json};

pub const SUNDAY: &str = "2027-05-09";
pub const MONDAY: &str = "2027-05-10";
pub const TUESDAY: &str = "2027-05-11";
pub const WEDNESDAY: &str = "2027-05-12";

pub const CATHEDRAL: &str = "node/1";
pub const NAVAL_MUSEUM: &str = "node/2";
pub const CASTLE: &str = "node/3";
pub const ZOO: &str = "node/4";
pub const BISTRO: &str = "node/5";

/// Five named places, then more sights than two days can hold, then places to eat.
pub fn old_town() -> Town {
    let mut town = Town::grid(13, 13);
    let named = [
        ("Cathedral", Kind::Cathedral, (6, 7), 90, "08:00-19:00"),
        ("Naval Museum", Kind::Museum, (9, 6), 80, "Tu-Su 10:00-18:00"),
        ("Castle", Kind::Castle, (3, 9), 75, "09:00-20:00"),
        ("Zoo", Kind::Zoo, (12, 0), 20, "09:00-22:00"),
        ("Bistro", Kind::Restaurant, (7, 6), 10, "12:00-15:00,19:00-23:00"),
    ];
    for (name, kind, (column, row), fame, hours) in named {
        let place = town.place(name, kind, column, row);
        (place.fame, place.opening_hours) = (fame, Some(hours.to_owned()));
    }
    let kinds = [
        Kind::Museum,
        Kind::Church,
        Kind::Park,
        Kind::Square,
        Kind::Viewpoint,
        Kind::Gallery,
        Kind::Palace,
    ];
    for (number, &kind) in (0..49).zip(kinds.iter().cycle()) {
        let place = town.place(
            &format!("{} {number}", kind.label()),
            kind,
            number * 5 % 13,
            number * 7 % 12,
        );
        place.fame = 35 + (number * 11 % 25) as u8;
    }
    for number in 0..6 {
        let place = town.place(
            &format!("Tavern {number}"),
            Kind::Restaurant,
            2 * number + 1,
            11 - 2 * number,
        );
        (place.fame, place.opening_hours) = (10, Some("11:30-23:00".to_owned()));
    }
    town
}

pub fn day(date: &str, from: &str, until: &str) -> Value {
    json!({ "date": date, "from": from, "until": until })
}

pub fn full_day(date: &str) -> Value {
    day(date, "09:00", "18:00")
}

pub fn corner(column: u32, row: u32) -> Value {
    json!(Town::corner(column, row))
}

pub fn clock(text: &str) -> Clock {
    text.parse().unwrap()
}

/// A planner and its latest trip. Every trip that it makes is checked, unless it owns up to breaks.
pub struct Tourist {
    pub planner: Planner,
    pub trip: Trip,
}

impl Tourist {
    pub fn new(town: &Town, request: Value) -> Tourist {
        Tourist::in_city(town.city(), request)
    }

    pub fn in_city(city: City, request: Value) -> Tourist {
        let planner = Planner::new(city);
        let request = Request::from_json(&request.to_string()).unwrap();
        let trip = planner.plan(&request, &Profile::default()).unwrap();
        assert!(
            !trip.itinerary.is_broken(),
            "{:#?}",
            trip.itinerary.all_notes().collect::<Vec<_>>()
        );
        verify(planner.city(), &trip);
        Tourist { planner, trip }
    }

    /// Returns the trip as it was before.
    pub fn edit(&mut self, edit: Value) -> Trip {
        let trip = self.after(&serde_json::from_value(edit).unwrap());
        std::mem::replace(&mut self.trip, trip)
    }

    pub fn after(&self, edit: &Edit) -> Trip {
        let trip = self.planner.apply(&self.trip, edit).unwrap();
        if !trip.itinerary.is_broken() {
            verify(self.planner.city(), &trip);
        }
        trip
    }

    pub fn plan(&self) -> &Itinerary {
        &self.trip.itinerary
    }

    pub fn stops(&self, day: usize) -> &[Stop] {
        &self.plan().days[day].stops
    }

    pub fn stop(&self, id: &str) -> Option<&Stop> {
        self.plan().stops().find(|stop| stop.key == id)
    }

    pub fn day_of(&self, id: &str) -> Option<usize> {
        self.plan().find(id).map(|(day, _)| day)
    }

    pub fn count(&self, category: Category) -> usize {
        self.plan().stops().filter(|stop| stop.category == category).count()
    }

    pub fn notes(&self, kind: NoteKind) -> Vec<&str> {
        let notes = self.plan().all_notes().filter(|note| note.kind == kind);
        notes.map(|note| note.text.as_str()).collect()
    }
}

pub fn verify(city: &City, trip: &Trip) {
    crate::verify::verify(city, &mut Router::new(city, Walker::default()), trip);
}

pub fn keys(trip: &Trip, day: usize) -> Vec<&str> {
    trip.itinerary.days[day].stops.iter().map(|stop| stop.key.as_str()).collect()
}
