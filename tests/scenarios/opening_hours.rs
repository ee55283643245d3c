//! No locked doors.

use chrono::NaiveDate;
use flaneur::{
    city::{Kind, Town, Zone},
    export::Format,
    plan::{Moment, NoteKind, Request, Visit},
};
use serde_json::json;

use crate::trips::*;

/// One famous museum of an hour, at the centre.
fn museum(hours: Option<&str>) -> Town {
    let mut town = Town::grid(3, 3);
    let place = town.place("Museum", Kind::Museum, 1, 1);
    (place.fame, place.opening_hours) = (80, hours.map(str::to_owned));
    town
}

fn visit(hours: &str, date: &str, from: &str, until: &str) -> Option<String> {
    let request = json!({ "days": [day(date, from, until)], "mustSee": ["node/1"] });
    Tourist::new(&museum(Some(hours)), request).stop("node/1").map(|stop| stop.begin.to_string())
}

#[test]
fn closing_at_two_in_the_morning_is_the_same_however_it_is_written() {
    for hours in ["Mo 20:00-26:00", "Mo 20:00-02:00"] {
        assert_eq!(visit(hours, TUESDAY, "01:00", "03:00").unwrap(), "01:00");
        assert_eq!(visit(hours, TUESDAY, "01:01", "03:00"), None);
    }
    assert_eq!(visit("Tu 00:30-03:00", MONDAY, "22:00", "02:00").unwrap(), "24:30");
}

#[test]
fn nothing_is_visited_on_a_sunday_or_holiday_that_it_is_closed() {
    let hours = "Mo-Sa 09:00-18:00; PH off";
    assert_eq!(visit(hours, SUNDAY, "09:00", "18:00"), None);
    assert_eq!(visit(hours, "2027-12-25", "09:00", "18:00"), None);
    assert_eq!(visit(hours, "2027-12-18", "09:00", "18:00").unwrap(), "09:00");
}

#[test]
fn sunrise_to_sunset_follows_the_season() {
    assert_eq!(visit("sunrise-sunset", "2027-06-21", "17:00", "21:00").unwrap(), "17:00");
    assert_eq!(visit("sunrise-sunset", "2027-12-21", "17:00", "21:00"), None);
}

#[test]
fn the_whole_visit_fits_in_one_open_period() {
    let hours = "09:00-12:00,14:00-18:00";
    assert_eq!(visit(hours, TUESDAY, "11:00", "18:00").unwrap(), "11:00");
    assert_eq!(visit(hours, TUESDAY, "11:59", "18:00").unwrap(), "14:00");
}

#[test]
fn the_day_sets_out_later_instead_of_waiting_at_the_first_door() {
    let tourist =
        Tourist::new(&museum(Some("10:30-18:00")), json!({ "days": [full_day(TUESDAY)] }));
    assert_eq!(tourist.plan().days[0].depart, clock("10:30"));
    assert_eq!(tourist.stops(0)[0].wait_minutes, 0);
}

#[test]
fn assumed_and_old_hours_say_so() {
    let assumed = Tourist::new(&museum(None), json!({ "days": [full_day(TUESDAY)] }));
    assert_eq!(assumed.notes(NoteKind::HoursNotConfirmed), ["Hours not confirmed."]);
    assert_eq!(json!(assumed.stops(0)[0])["openingHours"], json!(null));

    let old =
        |date| Tourist::new(&museum(Some("09:00-18:00")), json!({ "days": [full_day(date)] }));
    assert!(old(TUESDAY).notes(NoteKind::OldHours).is_empty());
    assert!(old("2029-05-11").notes(NoteKind::OldHours)[0].contains("January 2027"));
}

#[test]
fn a_closed_landmark_is_seen_from_outside_but_not_as_a_must_see() {
    let town = museum(Some("Tu-Su 10:00-18:00"));
    let tourist = Tourist::new(&town, json!({ "days": [full_day(MONDAY)] }));
    assert_eq!(tourist.stops(0)[0].visit, Visit::Outside);
    assert_eq!(tourist.notes(NoteKind::Outside), ["Seen from outside. It is closed on Mondays."]);

    let insisting =
        Tourist::new(&town, json!({ "days": [full_day(MONDAY)], "mustSee": ["node/1"] }));
    assert!(insisting.stops(0).is_empty());
    assert!(insisting.plan().left_out[0].reason.starts_with("It is closed on Mondays."));
}

#[test]
fn the_museum_that_shuts_on_mondays_lands_on_sunday() {
    let tourist =
        Tourist::new(&old_town(), json!({ "days": [full_day(SUNDAY), full_day(MONDAY)] }));
    assert_eq!(tourist.day_of(NAVAL_MUSEUM), Some(0));
    assert_eq!(tourist.stop(NAVAL_MUSEUM).unwrap().visit, Visit::Inside);
}

#[test]
fn tomorrow_is_the_citys_own() {
    let mut meta = museum(None).city().meta;
    meta.zone = Zone::fixed("Asia/Kolkata", 19_800);
    let utc = NaiveDate::from_ymd_opt(2027, 5, 10).unwrap().and_hms_opt(18, 45, 0).unwrap();
    let now = utc.and_utc().timestamp();
    assert_eq!(Moment::in_city(&meta, now).clock, clock("00:15"));
    assert_eq!(Request::default_for(&meta, now).days[0].date.to_string(), WEDNESDAY);
}

#[test]
fn a_clock_change_gives_right_times_in_the_plan_and_the_calendar() {
    let mut city = museum(Some("24/7")).city();
    // At 01:00 UTC the clocks go from 02:00 to 03:00.
    let change = NaiveDate::from_ymd_opt(2027, 3, 28).unwrap().and_hms_opt(1, 0, 0).unwrap();
    city.meta.zone.changes.push((change.and_utc().timestamp(), 7200));
    let night =
        Tourist::in_city(city.clone(), json!({ "days": [day("2027-03-28", "01:30", "04:00")] }));
    assert_eq!(night.stops(0)[0].leave, clock("03:30"));
    let calendar = Format::Calendar.write(&night.trip);
    assert!(
        calendar.contains("DTSTART:20270328T003000Z")
            && calendar.contains("DTEND:20270328T013000Z")
    );

    let short = json!({ "days": [day("2027-03-28", "01:30", "03:15")], "mustSee": ["node/1"] });
    assert!(Tourist::in_city(city.clone(), short).stops(0).is_empty());
    let next = Tourist::in_city(city, json!({ "days": [full_day("2027-03-29")] }));
    assert!(Format::Calendar.write(&next.trip).contains("DTSTART:20270329T070000Z"));
}
