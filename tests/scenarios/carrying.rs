//! Saved trips, links, backups and exports.

use flaneur::{
    city::{Kind, Town},
    export::{self, Backup, Format, StoredError},
    plan::{Planner, Trip},
    taste::{Pace, Profile},
};
use serde_json::{Value, json};

use crate::trips::*;

const NASTY: &str = "=cmd|'<b>&\"x\"',;+1\r\nEND:VEVENT\u{1b}[2J";

/// A short trip that uses most of what a trip can hold.
fn rich_trip() -> Tourist {
    let request = json!({
        "days": [day(TUESDAY, "10:00", "14:00"), day(WEDNESDAY, "10:00", "11:30")],
        "mustSee": [CATHEDRAL], "coverage": true, "budget": { "money": 30 },
        "bookings": [{ "place": CASTLE, "date": WEDNESDAY, "at": "10:15" }, { "place": ZOO, "date": MONDAY, "at": "10:00" }],
        "meals": [{ "from": "12:00", "until": "13:00", "minutes": 40 }],
        "rests": [{ "from": "11:30", "until": "13:30", "minutes": 10 }],
    });
    let mut tourist = Tourist::new(&old_town(), request);
    (tourist.trip.name, tourist.trip.profile.name) = ("Spring".to_owned(), "Private".to_owned());
    tourist.edit(json!({ "type": "done", "stop": tourist.stops(0)[0].key }));
    tourist
}

fn timetable(trip: &Trip) -> Vec<String> {
    trip.itinerary
        .stops()
        .map(|stop| format!("{} {} {} {}", stop.key, stop.begin, stop.leg.metres, stop.done))
        .collect()
}

#[test]
fn trips_and_backups_come_back_whole() {
    let Tourist { planner, trip } = rich_trip();
    assert_eq!(export::read_trip(&export::write_trip(&trip)).unwrap(), trip);
    assert!(planner.recheck(&trip).is_empty());
    let backup = Backup {
        profiles: vec![trip.profile.clone(), Profile::default()],
        trips: vec![trip],
        ..Backup::default()
    };
    let text = export::write_backup(&backup);
    assert_eq!(
        export::read_backup(&format!("\u{feff}{}\r\n", text.replace(",\"", ",\r\n  \""))).unwrap(),
        backup
    );
}

#[test]
fn the_samples_of_the_first_version_open() {
    let profile = export::read_profile(include_str!("../samples/profile-1.json")).unwrap();
    assert_eq!((profile.name.as_str(), profile.pace), ("Slow days", Pace::Relaxed));
    let trip = export::read_trip(include_str!("../samples/trip-1.json")).unwrap();
    assert!(trip.itinerary.days[0].stops[0].done && trip.itinerary.left_out[0].id == ZOO);
    assert_eq!(
        export::read_backup(include_str!("../samples/backup-1.json")).unwrap().profiles,
        [profile]
    );
    let shared = export::read_link(include_str!("../samples/link-1.txt")).unwrap();
    let opened = Planner::new(old_town().city()).open(&shared).unwrap();
    assert_eq!((keys(&opened, 0), keys(&opened, 1)), (keys(&trip, 0), keys(&trip, 1)));
}

#[test]
fn newer_foreign_and_damaged_files_are_refused() {
    let trip = rich_trip().trip;
    let backup = export::write_backup(&Backup { trips: vec![trip.clone()], ..Backup::default() });
    let newer = r#"{"flaneur":"trip","version":3,"data":[]}"#;
    assert!(matches!(export::read_trip(newer), Err(StoredError::Newer { version: 3, .. })));
    assert!(matches!(export::read_link("3.AAAA"), Err(StoredError::Newer { version: 3, .. })));
    assert_eq!(
        export::read_backup(&export::write_trip(&trip)),
        Err(StoredError::Foreign("backup"))
    );
    for damaged in
        [&backup[..backup.len() / 2], &backup.replace("10:15", "10:16"), "", &"[".repeat(100_000)]
    {
        assert!(matches!(export::read_backup(damaged), Err(StoredError::Damaged { .. })));
    }
}

#[test]
fn a_link_holds_the_editable_trip_and_no_profile_name() {
    let Tourist { planner, trip } = rich_trip();
    let link = export::write_link(&trip).unwrap();
    assert!(
        link.len() < 2000 && link.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    );
    let opened = planner.open(&export::read_link(&link).unwrap()).unwrap();
    assert_eq!(
        (timetable(&opened), &opened.request, &opened.name),
        (timetable(&trip), &trip.request, &trip.name)
    );
    assert_eq!(opened.profile.name, "");
    let mut tourist = Tourist { planner, trip: opened };
    tourist.edit(json!({ "type": "remove", "stop": CASTLE }));
    assert!(tourist.stop(CASTLE).is_none());
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_never_opens_as_another_trip() {
    let link = export::write_link(&rich_trip().trip).unwrap();
    let whole = export::read_link(&link).unwrap();
    for at in 0..link.len() {
        assert!(export::read_link(&link[..at]).is_err());
        let changed = format!("{}A{}", &link[..at], &link[at + 1..]);
        assert!(export::read_link(&changed).ok().is_none_or(|read| read == whole));
    }
    assert!(matches!(export::read_link(&"A".repeat(60_001)), Err(StoredError::TooLarge { .. })));
}

#[test]
fn a_saved_trip_flags_what_a_new_map_changed_and_can_still_be_edited() {
    let saved =
        Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)], "mustSee": [CASTLE] })).trip;
    let mut city = old_town().city();
    city.places.retain(|place| place.id != CASTLE);
    city.places.iter_mut().find(|place| place.id == CATHEDRAL).unwrap().opening_hours =
        Some("Su 09:00-12:00".into());
    let mut tourist = Tourist { planner: Planner::new(city), trip: saved.clone() };
    let mut flags: Vec<String> =
        tourist.planner.recheck(&saved).into_iter().map(|flag| flag.text).collect();
    flags.sort();
    assert!(flags.len() == 2 && flags[1].ends_with("It is closed on Tuesdays."), "{flags:?}");
    assert_eq!(flags[0], "Castle: It is no longer on the map.");

    let shared = export::read_link(&export::write_link(&saved).unwrap()).unwrap();
    assert_eq!(keys(&tourist.planner.open(&shared).unwrap(), 0), keys(&saved, 0));
    tourist.edit(json!({ "type": "fill" }));
    assert!(tourist.stop(CASTLE).is_some() && !tourist.plan().is_broken());
}

fn nasty_trip() -> Trip {
    let mut town = Town::grid(3, 3);
    town.place(NASTY, Kind::Square, 0, 0);
    let mut trip = Tourist::new(&town, json!({ "days": [full_day(TUESDAY)] })).trip;
    trip.name = NASTY.to_owned();
    trip
}

#[test]
fn names_stay_text_in_gpx() {
    let gpx = Format::Gpx.write(&nasty_trip());
    let mut reader = quick_xml::Reader::from_str(&gpx);
    let events = std::iter::from_fn(|| {
        Some(reader.read_event().unwrap()).filter(|e| *e != quick_xml::events::Event::Eof)
    });
    let elements =
        events.filter(|event| matches!(event, quick_xml::events::Event::Start(_))).count();
    // gpx; metadata, name, desc; wpt, name, desc, type; trk, name, trkseg.
    assert_eq!(elements, 11);
    assert!(
        gpx.contains(r#"<wpt lat="45" lon="10">"#)
            && gpx.contains("&lt;b&gt;&amp;")
            && !gpx.contains('\u{1b}')
    );
}

#[test]
fn names_stay_text_in_the_other_exports() {
    let trip = nasty_trip();
    let geojson: Value = serde_json::from_str(&Format::GeoJson.write(&trip)).unwrap();
    assert_eq!(geojson["features"][0]["properties"]["name"], NASTY);
    assert_eq!(geojson["features"][0]["geometry"]["coordinates"], json!([10.0, 45.0]));
    assert_eq!(geojson["features"][1]["geometry"]["type"], "LineString");

    let calendar = Format::Calendar.write(&trip);
    assert_eq!(calendar.lines().filter(|&line| line == "END:VEVENT").count(), 1);
    assert!(
        calendar.contains(r#"SUMMARY:=cmd|'<b>&"x"'\,\;+1  END"#)
            && calendar.contains("GEO:45.000000;10.000000")
    );
    assert_eq!(calendar, Format::Calendar.write(&trip));

    let table = Format::Csv.write(&trip);
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert!(rows.len() == 1 && rows[0][3].starts_with("'=cmd") && rows[0][3].contains(";'+1"));
    assert!(!Format::Text.write(&trip).contains(['\u{1b}', '\r']));
}

#[test]
fn each_leg_can_be_handed_to_a_navigation_app() {
    let trip = nasty_trip();
    let url = |position| {
        export::directions(&trip, 0, position).first().map(|hand_off| hand_off.url.clone())
    };
    assert!(url(0).unwrap().ends_with("&destination=45.000000%2C10.000000&travelmode=walking"));
    assert!(url(1).unwrap().contains("origin=45.000000%2C10.000000&"));
    assert_eq!(url(2), None);
}
