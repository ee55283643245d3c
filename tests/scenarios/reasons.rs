//! Why a place is left out, and remedies that work.

use flaneur::{
    city::{Kind, Town},
    plan::{LeftOut, Visit},
};
use serde_json::json;

use crate::trips::*;

/// The texts of the remedies, each of which must bring the place in and name all that it drops.
fn remedies(tourist: &Tourist, left_out: &LeftOut) -> Vec<String> {
    for remedy in &left_out.remedies {
        let plan = tourist.after(&remedy.edit).itinerary;
        assert!(plan.find(&left_out.id).is_some() && !plan.is_broken(), "{}", remedy.text);
        let mut lost = tourist.plan().stops().filter(|stop| plan.find(&stop.key).is_none());
        assert!(lost.all(|stop| remedy.text.contains(&stop.name)), "{}", remedy.text);
    }
    left_out.remedies.iter().map(|remedy| remedy.text.clone()).collect()
}

/// Three places at the centre, of 60, 45 and 20 minutes.
fn three_sights() -> Town {
    let mut town = Town::grid(3, 3);
    for (name, fame, minutes) in
        [("Naval Museum", 80, 60), ("Toy Museum", 50, 45), ("Map Room", 70, 20)]
    {
        let place = town.place(name, Kind::Museum, 1, 1);
        (place.fame, place.minutes, place.opening_hours) =
            (fame, minutes, Some("Tu-Su 10:00-18:00".into()));
    }
    town
}

#[test]
fn a_sight_fits_if_a_named_stop_goes_or_the_day_ends_later() {
    let tourist =
        Tourist::new(&three_sights(), json!({ "days": [day(TUESDAY, "10:00", "11:40")] }));
    let left_out = tourist.planner.why_not(&tourist.trip, "node/2").unwrap();
    assert_eq!(remedies(&tourist, &left_out), ["Drop Naval Museum", "Finish 25 minutes later"]);
    assert_eq!(
        left_out.reason,
        "There is no time left for it. It fits if you drop Naval Museum, or finish 25 minutes later."
    );
    assert_eq!(tourist.plan().passed_over[0].id, "node/2");
}

#[test]
fn a_day_that_ends_at_closing_time_can_only_start_earlier() {
    let tourist =
        Tourist::new(&three_sights(), json!({ "days": [day(TUESDAY, "16:20", "18:00")] }));
    let left_out = tourist.planner.why_not(&tourist.trip, "node/2").unwrap();
    assert_eq!(remedies(&tourist, &left_out)[1], "Start 30 minutes earlier");
}

#[test]
fn of_must_sees_that_conflict_the_fewest_are_given_up() {
    let request = json!({ "days": [day(TUESDAY, "10:00", "11:10")], "mustSee": ["node/1", "node/2", "node/3"] });
    let tourist = Tourist::new(&three_sights(), request);
    let [left_out] = &tourist.plan().left_out[..] else { panic!("{:?}", tourist.plan().left_out) };
    assert_eq!(remedies(&tourist, left_out)[1], "Finish 55 minutes later");
    assert!(left_out.remedies[0].text.starts_with("Drop"));
    let conflict = tourist.plan().conflict.as_ref().unwrap();
    assert_eq!(conflict.text, "Give up Naval Museum");
    assert!(tourist.after(&conflict.edit).itinerary.left_out.is_empty());
}

#[test]
fn a_closed_must_see_can_be_seen_from_outside_or_on_an_extra_day() {
    let tourist =
        Tourist::new(&old_town(), json!({ "days": [full_day(MONDAY)], "mustSee": [NAVAL_MUSEUM] }));
    let left_out = &tourist.plan().left_out[0];
    let texts = remedies(&tourist, left_out);
    assert!(
        texts[0].starts_with("See it from outside")
            && texts[1].starts_with("Stay for Tuesday 11 May too")
    );
    let outside = tourist.after(&left_out.remedies[0].edit).itinerary;
    assert_eq!(outside.stops().find(|stop| stop.id == NAVAL_MUSEUM).unwrap().visit, Visit::Outside);
}

#[test]
fn an_impossible_booking_is_never_moved() {
    let cases = [
        (TUESDAY, "09:15", "outside its hours"),
        (TUESDAY, "16:30", "does not fit your day"),
        (WEDNESDAY, "11:00", "not a day left in this trip"),
    ];
    for (date, at, cause) in cases {
        let booking = json!({ "place": NAVAL_MUSEUM, "date": date, "at": at });
        let tourist = Tourist::new(
            &old_town(),
            json!({ "days": [day(TUESDAY, "09:00", "17:00")], "bookings": [booking] }),
        );
        let left_out = &tourist.plan().left_out[0];
        assert!(tourist.stop(NAVAL_MUSEUM).is_none() && tourist.stops(0).len() > 5);
        assert!(left_out.reason.contains(cause), "{}", left_out.reason);
        assert!(!remedies(&tourist, left_out).is_empty());
    }
}

#[test]
fn of_two_bookings_at_one_time_one_is_kept() {
    let booking = |place| json!({ "place": place, "date": TUESDAY, "at": "11:00" });
    let tourist = Tourist::new(
        &old_town(),
        json!({ "days": [full_day(TUESDAY)], "bookings": [booking(CASTLE), booking(ZOO)] }),
    );
    assert_eq!(tourist.plan().left_out.len(), 1);
    assert!(!remedies(&tourist, &tourist.plan().left_out[0]).is_empty());
}

#[test]
fn a_place_that_cannot_be_reached_is_named_and_the_rest_is_planned() {
    let far = json!({ "id": "far", "name": "Lighthouse", "lat": 45.5, "lon": 10.0 });
    let tourist = Tourist::new(
        &old_town(),
        json!({ "days": [full_day(TUESDAY)], "places": [far], "mustSee": ["far", ZOO] }),
    );
    let left_out = &tourist.plan().left_out[0];
    assert_eq!(
        (left_out.name.as_str(), left_out.reason.as_str()),
        ("Lighthouse", "It cannot be reached on foot.")
    );
    assert!(tourist.stop(ZOO).is_some());
}

#[test]
fn limits_budgets_and_tastes_are_named_as_causes() {
    let cases = [
        (
            json!({ "limits": [{ "category": "museum", "most": 2 }] }),
            "pass your limit of 2",
            "Allow one more visit to museums",
        ),
        (json!({ "budget": { "money": 20 } }), "budget", "Allow 30 for entries"),
        (json!({ "never": ["node/2"] }), "You ruled it out.", "Add it"),
        (json!({ "interests": { "museum": 0 } }), "0 of 5 stars", "Add it"),
    ];
    for (mut request, cause, remedy) in cases {
        request["days"] = json!([full_day(TUESDAY)]);
        let tourist = Tourist::new(&three_sights(), request);
        let left_out = tourist.planner.why_not(&tourist.trip, "node/2").unwrap();
        assert!(left_out.reason.contains(cause), "{}", left_out.reason);
        assert!(remedies(&tourist, &left_out).contains(&remedy.to_owned()), "{}", left_out.reason);
    }
}

#[test]
fn every_place_of_a_town_has_a_reason_whose_remedies_work() {
    let tourist =
        Tourist::new(&old_town(), json!({ "days": [full_day(MONDAY)], "mustSee": [ZOO] }));
    for place in tourist.planner.city().places.iter().step_by(4) {
        let left_out = tourist.planner.why_not(&tourist.trip, &place.id).unwrap();
        let is_in = tourist.stop(&place.id).is_some_and(|stop| stop.visit == Visit::Inside);
        assert_eq!(left_out.reason.starts_with("It is in the plan"), is_in);
        assert_eq!(remedies(&tourist, &left_out).is_empty(), is_in, "{}", left_out.reason);
    }
}
