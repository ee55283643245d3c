//! What the trip scenarios share: an invented town, and a check of any itinerary against it.

use std::collections::BTreeSet;

use flaneur::{
    city::{Category, Certainty, City, Kind, Town, Wheelchair},
    plan::{Edit, Itinerary, NoteKind, Planner, Request, Stop, Trip, Visit, Waypoint},
    taste::Profile,
    travel::{Access, Router, Walker},
    units::{Clock, LatLon},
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

pub fn keys(trip: &Trip, day: usize) -> Vec<&str> {
    trip.itinerary.days[day].stops.iter().map(|stop| stop.key.as_str()).collect()
}

/// Checks a trip against its request and its city, with none of the planner's own reckoning.
pub fn verify(city: &City, trip: &Trip) {
    verify_times(city, trip);
    verify_doors(city, trip);
    verify_wanted(trip);
    verify_counts(trip);
    let visits = trip.itinerary.stops().filter(|stop| stop.rest.is_none() && !stop.booked);
    assert_eq!(visits.clone().count(), visits.map(|stop| &stop.id).collect::<BTreeSet<_>>().len());
    assert!(trip.itinerary.stops().all(|stop| !stop.why.is_empty()));
}

fn verify_times(city: &City, trip: &Trip) {
    let request = &trip.request;
    let metres_per_hour = request.pace.unwrap_or_default().metres_per_hour();
    let ferries = request.modes.contains(&flaneur::plan::Mode::Ferry);
    let mut router = Router::new(
        city,
        Walker { metres_per_hour, access: request.access.unwrap_or_default(), ferries },
    );
    for (asked, day) in request.days.iter().zip(&trip.itinerary.days) {
        let progress = trip.progress.as_ref().filter(|progress| progress.date >= day.date);
        if progress.is_some_and(|progress| progress.date > day.date) {
            continue;
        }
        let elapsed =
            |from: Clock, until: Clock| city.meta.zone.elapsed(day.date.0, from.0, until.0);
        let (mut here, mut now) =
            progress.map_or((day.start.at(), asked.from), |p| (p.at.at(), p.now));
        let mut walk = |from: LatLon, to: LatLon| {
            if from == to { 0 } else { router.walk(from, to).unwrap().seconds }
        };
        for stop in day.stops.iter().filter(|stop| !stop.done) {
            let door = city.place(&stop.id).map_or(stop.at(), |place| place.door());
            assert!(
                elapsed(now, stop.arrive) >= walk(here, door),
                "no time to reach {}",
                stop.name
            );
            assert_eq!(elapsed(stop.arrive, stop.begin), 60 * stop.wait_minutes);
            assert_eq!(elapsed(stop.begin, stop.leave), 60 * stop.minutes);
            (here, now) = (door, stop.leave);
        }
        assert!(
            elapsed(now, day.finish) >= walk(here, day.end.as_ref().map_or(here, Waypoint::at))
        );
        assert!(
            day.finish <= asked.last_minute().max(now)
                && day.stops.iter().all(|s| s.done || s.leave <= asked.last_minute())
        );
    }
}

fn verify_doors(city: &City, trip: &Trip) {
    let (request, mut hours) = (&trip.request, city.hours());
    for day in &trip.itinerary.days {
        for stop in day.stops.iter().filter(|stop| !stop.done) {
            let pause = stop.meal.map(|meal| &request.meals[usize::from(meal)]);
            if let Some(pause) = pause.or(stop.rest.map(|rest| &request.rests[usize::from(rest)])) {
                assert!(
                    (pause.from..=pause.until).contains(&stop.begin),
                    "{} is mistimed",
                    stop.name
                );
            }
            let is_own = request.places.iter().any(|own| own.id == stop.id);
            let Some(place) =
                city.place(&stop.id).filter(|_| stop.visit == Visit::Inside && !is_own)
            else {
                continue;
            };
            let opening = hours.on(place, day.date.0);
            let booking =
                request.bookings.iter().find(|b| b.place == stop.id && b.date == day.date);
            let is_trusted = booking
                .is_some_and(|b| b.despite_hours || opening.certainty != Certainty::Confirmed);
            assert!(
                is_trusted || opening.admits(stop.begin.0, stop.leave.0),
                "{} is closed",
                stop.name
            );
            let is_flagged = stop.notes.iter().any(|note| note.kind == NoteKind::HoursNotConfirmed);
            assert_eq!(is_flagged, opening.certainty.is_unconfirmed());
            let is_barred = request.access == Some(Access::Wheelchair)
                && place.wheelchair == Some(Wheelchair::No);
            assert!(stop.booked || !is_barred);
        }
    }
}

fn verify_wanted(trip: &Trip) {
    let (request, plan) = (&trip.request, &trip.itinerary);
    let is_left_out =
        |id: &str| plan.left_out.iter().any(|out| out.id == id && !out.reason.is_empty());
    let visits = |id: &str| {
        let stops =
            plan.days.iter().flat_map(|day| day.stops.iter().map(move |stop| (day.date, stop)));
        stops.filter(|(_, stop)| stop.id == id && stop.rest.is_none()).collect::<Vec<_>>()
    };
    let is_booked = |id: &str| request.bookings.iter().any(|booking| booking.place == id);
    for id in request.must_see.iter().filter(|id| !is_booked(id)) {
        assert_ne!(
            visits(id).iter().any(|(_, stop)| stop.visit == Visit::Inside),
            is_left_out(id),
            "{id}"
        );
    }
    for pin in request.pins.iter().filter(|pin| !is_booked(&pin.place)) {
        assert!(visits(&pin.place).iter().all(|(date, stop)| stop.done || *date == pin.date));
        assert!(!visits(&pin.place).is_empty() || is_left_out(&pin.place));
    }
    for booking in &request.bookings {
        let on_the_day = visits(&booking.place).into_iter().find(|(date, _)| *date == booking.date);
        assert!(on_the_day.map_or(is_left_out(&booking.place), |(_, stop)| stop.done
            || stop.begin == booking.at));
    }
    assert!(request.never.iter().flat_map(|id| visits(id)).all(|(_, stop)| stop.done));
}

fn verify_counts(trip: &Trip) {
    let (request, plan) = (&trip.request, &trip.itinerary);
    let is_met = plan.all_notes().all(|note| note.kind != NoteKind::Unmet);
    let ahead =
        || plan.days.iter().filter(|day| trip.progress.as_ref().is_none_or(|p| day.date > p.date));
    for limit in &request.limits {
        let is_counted = |stop: &&Stop| {
            limit.category.covers(stop.kind) && stop.rest.is_none() && stop.meal.is_none()
        };
        let daily = ahead().map(|day| day.stops.iter().filter(is_counted).count() as u16);
        let counts: Vec<u16> = if limit.per_day { daily.collect() } else { vec![daily.sum()] };
        assert!(counts.iter().all(|&count| limit.most.is_none_or(|most| count <= most)));
        assert!(
            !is_met || trip.progress.is_some() || counts.iter().all(|&count| count >= limit.least)
        );
    }
    let budget = request.budget;
    let money =
        |day: &flaneur::plan::DayPlan| day.stops.iter().filter_map(|stop| stop.price).sum::<f64>();
    assert!(budget.money.is_none_or(|most| ahead().map(money).sum::<f64>() <= most));
    assert!(
        budget.metres.is_none_or(|most| ahead().map(|day| day.metres).sum::<i32>() <= most as i32)
    );
    for day in ahead() {
        assert_eq!(
            day.metres,
            day.stops.iter().map(|stop| stop.leg.metres).sum::<i32>() + day.way_back.metres
        );
        assert!(budget.money_per_day.is_none_or(|most| money(day) <= most));
        assert!(budget.metres_per_day.is_none_or(|most| day.metres <= most as i32));
    }
}
