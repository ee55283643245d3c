//! Done, skip, late, and planning the rest from here and now.

use flaneur::{
    city::{Category, Town},
    plan::{ChangeKind, Moment, NoteKind, Stop, changes},
};
use serde_json::json;

use crate::trips::*;

/// Two days with a ticket and lunches; the first three stops are done.
fn morning() -> Tourist {
    let request = json!({
        "days": [full_day(TUESDAY), full_day(WEDNESDAY)],
        "bookings": [{ "place": NAVAL_MUSEUM, "date": TUESDAY, "at": "14:30" }],
        "meals": [{ "from": "12:00", "until": "14:00", "minutes": 45 }],
    });
    let mut tourist = Tourist::new(&old_town(), request);
    for position in 0..3 {
        tourist.edit(json!({ "type": "done", "stop": tourist.stops(0)[position].key }));
    }
    tourist
}

fn times(stops: &[Stop]) -> Vec<String> {
    stops.iter().map(|stop| format!("{} {}", stop.key, stop.begin)).collect()
}

#[test]
fn ticking_off_a_stop_changes_no_time() {
    let mut tourist = morning();
    let before = tourist.edit(json!({ "type": "done", "stop": tourist.stops(0)[3].key }));
    assert_eq!(times(tourist.stops(0)), times(&before.itinerary.days[0].stops));
    assert!(changes(&before, &tourist.trip).is_empty());
    assert_eq!(tourist.stops(0).iter().filter(|stop| stop.done).count(), 4);
}

#[test]
fn today_shows_the_next_stop_and_how_late_it_is() {
    let tourist = morning();
    let next = &tourist.stops(0)[3];
    let at = |date: &str, clock| tourist.trip.today(Moment { date: date.parse().unwrap(), clock });
    let early = at(TUESDAY, clock("09:00")).unwrap();
    assert_eq!((early.day, early.next, early.behind_minutes), (0, Some(3), 0));
    assert!(early.text.starts_with(&format!("Next: {}", next.name)));
    assert_eq!(at(TUESDAY, flaneur::units::Clock(next.leave.0 + 2400)).unwrap().behind_minutes, 40);
    assert_eq!(at(MONDAY, clock("12:00")), None);
}

#[test]
fn running_late_in_the_rain_keeps_the_ticket_and_shows_what_changed() {
    let mut tourist = morning();
    let planned = tourist.edit(json!({ "type": "late", "day": 0, "minutes": 40 }));
    assert_eq!(keys(&tourist.trip, 0), keys(&planned, 0));
    assert!(tourist.plan().is_broken());

    let now = tourist.trip.progress.as_ref().unwrap().now;
    tourist.edit(json!({ "type": "replan", "day": 0, "now": now, "at": corner(8, 8), "preferIndoors": true }));
    assert!(!tourist.plan().is_broken() && tourist.notes(NoteKind::Unmet).is_empty());
    assert_eq!(tourist.stops(0)[..3], planned.itinerary.days[0].stops[..3]);
    assert_eq!(tourist.stop(NAVAL_MUSEUM).unwrap().begin, clock("14:30"));
    let [lat, lon] = tourist.stops(0)[3].leg.path[0];
    assert!(Town::corner(8, 8).metres_to(flaneur::units::LatLon { lat, lon }) < 1.0);
    assert_eq!(keys(&tourist.trip, 1), keys(&planned, 1));
    assert_eq!(changes(&planned, &tourist.trip)[0].kind, ChangeKind::Dropped);
}

#[test]
fn a_skipped_stop_leaves_time_that_is_planned_from_here_and_now() {
    let mut tourist = morning();
    let before = tourist.edit(json!({ "type": "skip", "stop": NAVAL_MUSEUM }));
    assert!(tourist.stop(NAVAL_MUSEUM).is_none() && tourist.plan().left_out.is_empty());
    assert_eq!(tourist.stops(0)[..3], before.itinerary.days[0].stops[..3]);
    assert!(changes(&before, &tourist.trip).iter().any(|change| change.kind == ChangeKind::Added));
}

#[test]
fn what_is_done_counts_towards_the_wishes() {
    let request = json!({ "days": [full_day(TUESDAY)], "mustSee": [CATHEDRAL], "limits": [{ "category": "worship", "most": 1 }] });
    let mut tourist = Tourist::new(&old_town(), request);
    tourist.edit(json!({ "type": "done", "stop": CATHEDRAL, "now": "10:00" }));
    let request = tourist.trip.request.clone();
    tourist.edit(json!({ "type": "wishes", "request": request, "profile": { "interests": { "worship": 5 } } }));
    assert!(tourist.stops(0)[0].done && tourist.plan().left_out.is_empty());
    assert_eq!((tourist.count(Category::Worship), tourist.stops(0)[0].leave), (1, clock("10:00")));
}

#[test]
fn a_must_see_that_today_has_no_time_for_moves_to_tomorrow() {
    let mut tourist = Tourist::new(
        &old_town(),
        json!({ "days": [full_day(TUESDAY), full_day(WEDNESDAY)], "mustSee": [ZOO] }),
    );
    tourist.edit(json!({ "type": "move", "stop": ZOO, "day": 0 }));
    tourist.edit(json!({ "type": "replan", "day": 0, "now": "17:30" }));
    assert_eq!(tourist.day_of(ZOO), Some(1));
}

#[test]
fn yesterday_is_left_as_it_was_and_a_far_position_is_no_error() {
    let mut tourist = morning();
    let before = tourist
        .edit(json!({ "type": "replan", "day": 1, "now": "11:00", "at": { "lat": 0, "lon": 0 } }));
    assert_eq!(times(tourist.stops(0)), times(&before.itinerary.days[0].stops));
    assert!(tourist.stops(1)[0].arrive >= clock("11:00") && tourist.plan().left_out.is_empty());
    assert!(tourist.plan().notes[0].text.contains("goes on from Town centre"));
}

#[test]
fn a_day_that_is_already_over_time_leads_straight_home() {
    let mut tourist = morning();
    tourist.edit(json!({ "type": "replan", "day": 0, "now": "18:30", "at": corner(0, 0) }));
    assert_eq!(tourist.stops(0).len(), 3);
    assert_eq!(tourist.plan().left_out[0].id, NAVAL_MUSEUM);
    assert!(tourist.notes(NoteKind::Broken)[0].contains("later than 18:00"));
}
