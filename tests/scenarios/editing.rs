//! Small edits leave the rest of a plan standing.

use flaneur::plan::{ChangeKind, Edit, NoteKind, Visit, changes};
use serde_json::json;

use crate::trips::*;

fn two_days() -> Tourist {
    Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY), full_day(WEDNESDAY)] }))
}

#[test]
fn removing_a_stop_changes_nothing_else_and_it_stays_out() {
    let mut tourist = two_days();
    let before = tourist.edit(json!({ "type": "remove", "stop": CASTLE }));
    for day in 0..2 {
        let expected: Vec<&str> =
            keys(&before, day).into_iter().filter(|&key| key != CASTLE).collect();
        assert_eq!(keys(&tourist.trip, day), expected);
    }
    tourist.edit(json!({ "type": "fill" }));
    assert!(tourist.stop(CASTLE).is_none());
    tourist.edit(json!({ "type": "add", "place": CASTLE }));
    assert!(tourist.stop(CASTLE).unwrap().must_see);
}

#[test]
fn adding_to_a_full_day_drops_a_little_and_keeps_the_rest() {
    let mut tourist = two_days();
    let before = tourist.edit(json!({ "type": "add", "place": ZOO, "day": 1 }));
    let changes = changes(&before, &tourist.trip);
    let count = |kind| changes.iter().filter(|change| change.kind == kind).count();
    assert_eq!(tourist.day_of(ZOO), Some(1));
    assert_eq!(keys(&tourist.trip, 0), keys(&before, 0));
    assert_eq!(count(ChangeKind::Added), 1);
    assert!((1..=4).contains(&count(ChangeKind::Dropped)), "{changes:?}");
    assert!([CATHEDRAL, NAVAL_MUSEUM, CASTLE].iter().all(|id| tourist.stop(id).is_some()));
}

#[test]
fn a_hand_made_order_is_timed_as_given_with_what_it_breaks() {
    let booking = json!({ "place": NAVAL_MUSEUM, "date": TUESDAY, "at": "11:00" });
    let mut tourist = Tourist::new(
        &old_town(),
        json!({ "days": [full_day(TUESDAY), full_day(WEDNESDAY)], "bookings": [booking] }),
    );
    tourist.edit(json!({ "type": "move", "stop": NAVAL_MUSEUM, "day": 0, "position": 99 }));
    assert_eq!(keys(&tourist.trip, 0).last(), Some(&NAVAL_MUSEUM));
    assert!(
        tourist
            .notes(NoteKind::Broken)
            .iter()
            .any(|text| text.starts_with("Booked for 11:00, but you arrive at"))
    );

    let before = tourist.edit(json!({ "type": "add", "place": ZOO, "day": 1 }));
    assert_eq!(keys(&tourist.trip, 0), keys(&before, 0));
    tourist.edit(json!({ "type": "fill" }));
    assert!(!tourist.plan().is_broken());
    assert_eq!(tourist.stop(NAVAL_MUSEUM).unwrap().begin, clock("11:00"));
}

#[test]
fn a_stop_moved_to_a_day_when_it_is_closed_says_so() {
    let mut tourist =
        Tourist::new(&old_town(), json!({ "days": [full_day(SUNDAY), full_day(MONDAY)] }));
    tourist.edit(json!({ "type": "move", "stop": NAVAL_MUSEUM, "day": 1 }));
    assert_eq!(tourist.day_of(NAVAL_MUSEUM), Some(1));
    assert!(tourist.notes(NoteKind::Broken).contains(&"It is closed on Mondays."));
}

#[test]
fn swapping_replaces_a_stop_or_exchanges_two() {
    let mut tourist = two_days();
    let slots = |tourist: &Tourist| [CASTLE, CATHEDRAL, ZOO].map(|id| tourist.plan().find(id));
    let [castle, cathedral, _] = slots(&tourist);
    tourist.edit(json!({ "type": "swap", "stop": CASTLE, "place": CATHEDRAL }));
    assert_eq!(slots(&tourist), [cathedral, castle, None]);
    tourist.edit(json!({ "type": "swap", "stop": CASTLE, "place": ZOO }));
    assert_eq!(slots(&tourist), [None, castle, cathedral]);
}

#[test]
fn a_locked_stop_survives_a_change_of_heart() {
    let mut tourist = two_days();
    let day = tourist.day_of(NAVAL_MUSEUM);
    tourist.edit(json!({ "type": "lock", "stop": NAVAL_MUSEUM, "locked": true }));
    let wishes = |request| json!({ "type": "wishes", "request": request, "profile": { "interests": { "museum": 0 } } });
    tourist.edit(wishes(tourist.trip.request.clone()));
    assert_eq!(tourist.day_of(NAVAL_MUSEUM), day);
    tourist.edit(json!({ "type": "lock", "stop": NAVAL_MUSEUM, "locked": false }));
    tourist.edit(wishes(tourist.trip.request.clone()));
    assert!(tourist.stop(NAVAL_MUSEUM).is_none());
}

#[test]
fn a_meal_is_fitted_in_and_can_be_dropped_for_one_day() {
    let mut tourist = two_days();
    let mut request = json!(tourist.trip.request);
    request["meals"] = json!([{ "from": "12:00", "until": "14:00" }]);
    let before = tourist.edit(json!({ "type": "adjust", "request": request }));
    let added = changes(&before, &tourist.trip)
        .iter()
        .filter(|change| change.kind == ChangeKind::Added)
        .count();
    let lunch = |tourist: &Tourist, day| {
        tourist.stops(day).iter().find(|stop| stop.meal.is_some()).cloned()
    };
    assert!(added == 2 && lunch(&tourist, 1).is_some());
    tourist.edit(json!({ "type": "remove", "stop": lunch(&tourist, 0).unwrap().key }));
    tourist.edit(json!({ "type": "fill" }));
    assert!(lunch(&tourist, 0).is_none() && lunch(&tourist, 1).is_some());
    assert!(tourist.notes(NoteKind::Unmet).is_empty());
}

#[test]
fn new_dates_keep_bookings_where_they_were_and_check_hours_again() {
    let request = json!({
        "days": [full_day(TUESDAY), full_day(WEDNESDAY)],
        "bookings": [{ "place": CASTLE, "date": TUESDAY, "at": "15:00" }],
        "pins": [{ "place": CATHEDRAL, "date": TUESDAY }], "mustSee": [NAVAL_MUSEUM],
    });
    let mut tourist = Tourist::new(&old_town(), request);
    tourist.edit(json!({ "type": "dates", "first": MONDAY, "days": 2 }));
    assert_eq!(
        [CASTLE, CATHEDRAL, NAVAL_MUSEUM].map(|id| tourist.day_of(id)),
        [Some(1), Some(0), Some(1)]
    );
    assert!(!tourist.plan().is_broken());
    tourist.edit(json!({ "type": "dates", "first": WEDNESDAY, "days": 1 }));
    assert!(tourist.plan().left_out[0].reason.starts_with("It is booked for Tuesday 11 May"));
}

#[test]
fn an_added_day_is_filled_and_leaves_the_first_standing() {
    let mut tourist = Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)] }));
    let before = tourist.edit(json!({ "type": "dates", "first": TUESDAY, "days": 2 }));
    assert_eq!(keys(&tourist.trip, 0), keys(&before, 0));
    assert!(tourist.stops(1).len() >= 8);
}

#[test]
fn another_trip_is_really_different_each_time() {
    let mut tourist =
        Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)], "mustSee": [CASTLE] }));
    let mut seen = Vec::new();
    for _ in 0..3 {
        seen.push(tourist.edit(json!({ "type": "another" })));
        let again = |old| {
            keys(old, 0).iter().filter(|&&key| key != CASTLE && tourist.stop(key).is_some()).count()
        };
        assert!(2 * again(seen.last().unwrap()) <= keys(seen.last().unwrap(), 0).len());
        assert!(seen.iter().all(|old| again(old) + 3 < keys(old, 0).len()));
        assert!(tourist.stop(CASTLE).is_some() && tourist.stops(0).len() >= 8);
    }
}

#[test]
fn a_day_can_be_built_step_by_step_from_suggestions() {
    let mut tourist = Tourist::new(&old_town(), json!({ "days": [full_day(TUESDAY)] }));
    tourist.edit(json!({ "type": "clear", "day": 0 }));
    let mut chosen = Vec::new();
    while let Some(best) =
        tourist.planner.suggest(&tourist.trip, 0, 5).unwrap().into_iter().find(|s| s.fits)
    {
        let before = tourist.edit(json!(best.edit));
        let busy = |plan: &flaneur::plan::Itinerary| {
            plan.stops().map(|stop| stop.minutes + stop.leg.minutes).sum::<i32>()
                + plan.days[0].way_back.minutes
        };
        assert_eq!(busy(tourist.plan()) - busy(&before.itinerary), best.added_minutes);
        assert!(!tourist.plan().is_broken());
        chosen.push(best.id);
    }
    assert_eq!(chosen[0], CATHEDRAL);
    assert!(chosen.len() >= 8 && chosen.len() == tourist.stops(0).len());
}

#[test]
fn the_radius_shows_what_is_near_and_what_it_would_cost() {
    let tourist = Tourist::new(
        &old_town(),
        json!({ "days": [day(MONDAY, "09:00", "12:00")], "mustSee": [CATHEDRAL] }),
    );
    let near = tourist.planner.near(&tourist.trip, CATHEDRAL, 450.0).unwrap();
    assert!(near.len() > 5 && near.is_sorted_by_key(|place| place.metres));
    assert!(near.iter().all(|place| place.metres <= 450
        && tourist.stop(&place.id).is_none()
        && !place.text.is_empty()));
    assert!(near.iter().any(|place| place.text.contains("closed on Mondays") && !place.fits));
    for place in near.iter().filter(|place| place.added_minutes > 0) {
        let plan = tourist.after(&place.edit).itinerary;
        let stop = plan.stops().find(|stop| stop.id == place.id);
        assert!(stop.map_or(!place.fits, |stop| (stop.visit == Visit::Outside)
            == place.text.contains("outside")));
    }
}

#[test]
fn edits_that_name_nothing_are_refused() {
    let tourist = two_days();
    let cases = [
        (json!({ "type": "remove", "stop": "nowhere" }), "no stop \"nowhere\""),
        (json!({ "type": "add", "place": "nowhere" }), "no place with the id \"nowhere\""),
        (json!({ "type": "move", "stop": CASTLE, "day": 2 }), "no day 3"),
        (json!({ "type": "dates", "first": MONDAY, "days": 22 }), "22 days"),
        (json!({ "type": "minutes", "place": CASTLE, "minutes": 0 }), "from 1 to 1440"),
    ];
    for (edit, cause) in cases {
        let edit: Edit = serde_json::from_value(edit).unwrap();
        let message = tourist.planner.apply(&tourist.trip, &edit).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_booking_moved_to_another_day_stays_there_flagged_until_it_is_removed() {
    let booking = json!({ "place": CASTLE, "date": TUESDAY, "at": "11:00" });
    let request =
        json!({ "days": [full_day(TUESDAY), full_day(WEDNESDAY)], "bookings": [booking] });
    let mut tourist = Tourist::new(&old_town(), request);
    tourist.edit(json!({ "type": "move", "stop": CASTLE, "day": 1, "position": 0 }));
    tourist.edit(json!({ "type": "retime" }));
    assert_eq!(tourist.day_of(CASTLE), Some(1));
    assert!(tourist.notes(NoteKind::Broken).contains(&"Booked for Tuesday 11 May at 11:00."));
    tourist.edit(json!({ "type": "remove", "stop": CASTLE }));
    assert!(tourist.trip.request.bookings.is_empty());
}
