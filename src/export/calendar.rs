//! iCalendar: an event for each stop. Times are in UTC, which no clock change or device can bend.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike};

use super::{description, plain, rides::steps, stored::checksum, title};
use crate::plan::{Stop, Trip};

pub fn write(trip: &Trip) -> String {
    let mut calendar = Calendar::new();
    calendar.name(&plain(title(trip)));
    for day in &trip.itinerary.days {
        for (stop, number) in day.stops.iter().zip(1..) {
            let back = if number == day.stops.len() {
                steps(&day.way_back).join(" ")
            } else {
                String::new()
            };
            // The same id each time, so that a second import updates events and doubles none.
            let trip = checksum(&format!("{} {}", trip.id, trip.city));
            calendar.push(
                event(stop, &back)
                    .uid(&format!("{trip}-{}-{}@flaneur", day.date, checksum(&stop.key)))
                    .done(),
            );
        }
    }
    calendar.to_string()
}

/// `back` is the rides to the day's end, after its last stop.
fn event(stop: &Stop, back: &str) -> Event {
    let utc = |unix: i64| DateTime::<Utc>::from_timestamp(unix, 0).unwrap_or_default();
    let mut local = format!("{} to {} local time. {}", stop.begin, stop.leave, description(stop));
    if !back.is_empty() {
        local += &plain(&format!(" Afterwards: {back}"));
    }
    Event::new()
        .timestamp(utc(stop.begin_unix))
        .starts(utc(stop.begin_unix))
        .ends(utc(stop.begin_unix.saturating_add(60 * i64::from(stop.minutes))))
        .summary(&plain(&stop.name))
        .description(&local)
        .location(&format!("{:.6}, {:.6}", stop.lat, stop.lon))
        .add_property("GEO", format!("{:.6};{:.6}", stop.lat, stop.lon))
        .done()
}
