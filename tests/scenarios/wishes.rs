//! Each wish of a request, on invented towns.

use flaneur::{
    city::{Category, Kind, Surface, Town, Wheelchair},
    plan::{Mode, NoteKind, Request, Visit},
    taste::{Pace, Profile},
};
use serde_json::{Value, json};

use crate::trips::*;

fn tuesday(mut wishes: Value) -> Tourist {
    wishes["days"] = json!([full_day(TUESDAY)]);
    Tourist::new(&old_town(), wishes)
}

#[test]
fn a_default_day_has_the_great_sights_and_no_forty_statues() {
    let mut town = old_town();
    for number in 0..40 {
        town.place(&format!("Statue {number}"), Kind::Art, 5 + number % 3, 5 + number / 14).fame =
            30;
    }
    let tourist = Tourist::new(&town, json!({ "days": [full_day(TUESDAY)] }));
    assert!([CATHEDRAL, NAVAL_MUSEUM, CASTLE].iter().all(|id| tourist.stop(id).is_some()));
    assert!((8..=18).contains(&tourist.stops(0).len()));
    assert!(tourist.count(Category::Art) <= 3);
    assert!(tourist.plan().days[0].finish >= clock("17:30"));
}

#[test]
fn one_seed_gives_one_trip_however_the_searches_are_spread() {
    let tourist = tuesday(json!({ "seed": 7 }));
    let prepared = tourist.planner.prepare(&tourist.trip.request, &Profile::default()).unwrap();
    let sent: flaneur::plan::Searches =
        postcard::from_bytes(&postcard::to_vec(prepared.searches()).unwrap()).unwrap();
    let mut tours: Vec<_> = (0..sent.count).rev().map(|index| sent.run(index).unwrap()).collect();
    tours.reverse();
    assert_eq!(tourist.planner.finish(&prepared, &tours).unwrap(), tourist.trip);
}

#[test]
fn interests_shift_the_day_and_zero_rules_a_category_out() {
    let (plain, keen) =
        (tuesday(json!({})), tuesday(json!({ "interests": { "Park": 5, "museum": 0 } })));
    assert!(keen.count(Category::Park) > plain.count(Category::Park));
    assert_eq!(keen.count(Category::Museum), 0);
    assert!(keen.plan().stops().any(|stop| stop.why.contains("5 stars")));
}

#[test]
fn the_profile_speaks_where_the_request_is_silent() {
    let Tourist { planner, trip } = tuesday(json!({ "interests": { "museum": 3 } }));
    let interests = serde_json::from_value(json!({ "museum": 0, "cathedral": 0 })).unwrap();
    let never = vec![CASTLE.to_owned(), "node/elsewhere".to_owned()];
    let profile = Profile { interests, never, pace: Pace::Relaxed, ..Profile::default() };
    let plan = planner.plan(&trip.request, &profile).unwrap().itinerary;
    assert!(plan.find(CATHEDRAL).is_none() && plan.find(CASTLE).is_none());
    assert_eq!(plan.stops().find(|stop| stop.id == NAVAL_MUSEUM).unwrap().minutes, 80);
}

#[test]
fn own_lengths_are_not_scaled_by_pace() {
    let tourist = tuesday(json!({ "pace": "brisk", "minutes": { CATHEDRAL: 47 } }));
    assert_eq!(tourist.stop(CATHEDRAL).unwrap().minutes, 47);
    assert_eq!(tourist.stop(NAVAL_MUSEUM).unwrap().minutes, 45);
}

#[test]
fn the_fifth_church_is_worth_less_than_the_first() {
    let mut town = Town::grid(3, 3);
    let kinds = [Kind::Church; 8].into_iter().chain([Kind::Square, Kind::Street, Kind::Park]);
    for kind in kinds {
        let place = town.place("Place", kind, 1, 1);
        (place.fame, place.minutes) = (if kind == Kind::Church { 55 } else { 50 }, 20);
    }
    let tourist = Tourist::new(&town, json!({ "days": [day(TUESDAY, "10:00", "11:40")] }));
    assert_eq!((tourist.stops(0).len(), tourist.count(Category::Worship)), (5, 2));
}

#[test]
fn scarce_sights_are_shared_evenly_and_each_day_keeps_to_one_side_of_town() {
    let mut town = Town::grid(21, 3);
    for (number, kind) in
        (0..8).zip([Kind::Park, Kind::Square, Kind::Church, Kind::Castle].iter().cycle())
    {
        town.place("Sight", *kind, if number < 4 { number } else { 24 - number }, 1);
    }
    let tourist = Tourist::new(&town, json!({ "days": [full_day(TUESDAY), full_day(WEDNESDAY)] }));
    for day in 0..2 {
        let west =
            tourist.stops(day).iter().filter(|stop| stop.lon < Town::corner(10, 1).lon).count();
        assert!(tourist.stops(day).len() == 4 && west % 4 == 0);
    }
}

#[test]
fn days_have_their_own_ends_even_with_one_stop_or_none() {
    let mut town = Town::grid(11, 1);
    town.place("Bridge", Kind::Bridge, 5, 0);
    let mut days = [day(MONDAY, "09:00", "09:15"), day(TUESDAY, "09:00", "09:25")];
    (days[0]["start"], days[0]["end"]) = (corner(0, 0), corner(10, 0));
    days[1]["openEnd"] = json!(true);
    let plan = Tourist::new(&town, json!({ "days": days })).trip.itinerary;
    // A kilometre at 4.5 km/h is 13 minutes and 20 seconds.
    assert!(plan.days[0].stops.is_empty() && plan.days[0].way_back.path.len() > 1);
    assert_eq!(plan.days[0].finish, clock("09:14"));
    assert_eq!(plan.days[1].start.at(), Town::corner(10, 0));
    assert_eq!((plan.days[1].finish, plan.days[1].way_back.metres), (clock("09:22"), 0));
}

#[test]
fn three_weeks_can_be_planned() {
    let first: flaneur::units::LocalDate = TUESDAY.parse().unwrap();
    let days: Vec<Value> = (0..21).map(|n| full_day(&first.plus_days(n).to_string())).collect();
    let tourist = Tourist::new(&old_town(), json!({ "days": days }));
    assert!(tourist.plan().days.iter().all(|day| !day.stops.is_empty()));
}

#[test]
fn must_sees_pins_bookings_and_nevers_hold_together() {
    let request = json!({
        "days": [full_day(TUESDAY), full_day(WEDNESDAY)],
        "mustSee": [ZOO], "never": [CATHEDRAL], "interests": { "entertainment": 0 },
        "pins": [{ "place": CASTLE, "date": WEDNESDAY }],
        "bookings": [{ "place": NAVAL_MUSEUM, "date": TUESDAY, "at": "14:30" }],
    });
    let tourist = Tourist::new(&old_town(), request);
    assert!(tourist.plan().left_out.is_empty() && tourist.stop(ZOO).unwrap().must_see);
    assert_eq!(tourist.day_of(CASTLE), Some(1));
    assert_eq!(tourist.stop(NAVAL_MUSEUM).unwrap().why, "You booked it for 14:30.");
}

#[test]
fn a_late_ticket_ends_at_closing_time_and_one_place_can_be_booked_twice() {
    let booking = |date, at| json!({ "place": NAVAL_MUSEUM, "date": date, "at": at });
    let days = [day(TUESDAY, "09:00", "19:00"), full_day(WEDNESDAY)];
    let tourist = Tourist::new(
        &old_town(),
        json!({ "days": days, "bookings": [booking(TUESDAY, "17:20"), booking(WEDNESDAY, "11:00")] }),
    );
    let visits: Vec<_> = tourist.plan().stops().filter(|stop| stop.id == NAVAL_MUSEUM).collect();
    assert_eq!([visits[0].minutes, visits[1].minutes], [40, 60]);
    assert_ne!(visits[0].key, visits[1].key);
}

#[test]
fn own_places_are_visited_and_corrections_hold() {
    let at = Town::corner(2, 2);
    let tourist = tuesday(json!({
        "places": [
            { "id": "aunt", "name": "Aunt Ada", "lat": at.lat, "lon": at.lon, "minutes": 50 },
            { "id": CATHEDRAL, "openingHours": "16:00-17:00" },
        ],
        "mustSee": ["aunt", CATHEDRAL],
    }));
    assert_eq!(tourist.stop("aunt").unwrap().minutes, 50);
    assert!(tourist.stop(CATHEDRAL).unwrap().begin >= clock("16:00"));
}

#[test]
fn two_places_at_one_address_are_both_kept() {
    let mut town = Town::grid(3, 3);
    town.place("Upstairs", Kind::Gallery, 0, 0);
    town.place("Downstairs", Kind::Museum, 0, 0);
    let tourist = Tourist::new(&town, json!({ "days": [full_day(TUESDAY)] }));
    assert_eq!((tourist.stops(0).len(), tourist.stops(0)[1].leg.metres), (2, 0));
}

#[test]
fn each_day_has_its_meals_and_rests_where_its_hours_allow() {
    let request = json!({
        "days": [day(TUESDAY, "09:00", "22:00"), full_day(WEDNESDAY)],
        "meals": [{ "from": "12:00", "until": "13:30" }, { "from": "19:00", "until": "20:30", "minutes": 90 }],
        "rests": [{ "from": "15:00", "until": "16:00" }],
    });
    let tourist = Tourist::new(&old_town(), request);
    let meals = |day| tourist.stops(day).iter().filter_map(|stop| stop.meal).collect::<Vec<_>>();
    assert_eq!((meals(0), meals(1)), (vec![0, 1], vec![0]));
    assert_eq!(tourist.count(Category::Food), 3);
    assert_eq!(
        tourist.plan().stops().filter(|stop| stop.rest.is_some() && stop.minutes == 20).count(),
        2
    );
    assert!(tourist.notes(NoteKind::Unmet).is_empty());
}

#[test]
fn a_booked_or_wanted_restaurant_is_the_meal() {
    let lunch = json!([{ "from": "12:00", "until": "14:00" }]);
    let booked = json!({ "meals": lunch, "bookings": [{ "place": BISTRO, "date": TUESDAY, "at": "13:00" }] });
    for wishes in [booked, json!({ "meals": lunch, "mustSee": [BISTRO] })] {
        let tourist = tuesday(wishes);
        assert_eq!(
            (tourist.count(Category::Food), tourist.stop(BISTRO).unwrap().meal),
            (1, Some(0))
        );
    }
}

#[test]
fn a_meal_with_nowhere_open_is_reported() {
    let tourist = tuesday(json!({ "meals": [{ "from": "09:00", "until": "10:00" }] }));
    assert!(tourist.notes(NoteKind::Unmet)[0].starts_with("Breakfast is missing"));
}

#[test]
fn category_limits_bind_from_above_and_below() {
    let limits = json!([{ "category": "worship", "most": 1 }, { "category": "zoo", "least": 1 }, { "category": "gallery", "least": 3 }]);
    let tourist = tuesday(json!({ "limits": limits, "interests": { "worship": 5, "art": 0 } }));
    assert_eq!((tourist.count(Category::Worship), tourist.count(Category::Art)), (1, 3));
    assert!(tourist.stop(ZOO).is_some());
    assert_eq!(
        tuesday(json!({ "limits": [{ "category": "beach", "least": 1 }] }))
            .notes(NoteKind::Unmet)
            .len(),
        1
    );
}

fn categories(tourist: &Tourist) -> Vec<&str> {
    tourist.plan().stops().map(|stop| stop.category.name()).collect()
}

#[test]
fn a_total_sequence_may_repeat_offer_a_choice_and_skip() {
    let steps = json!([
        { "anyOf": ["park"] }, { "anyOf": ["beach"], "optional": true }, { "anyOf": ["museum"] },
        { "anyOf": ["market", "worship"] }, { "anyOf": ["park"] },
    ]);
    let tourist = tuesday(json!({ "sequence": { "steps": steps, "only": true } }));
    assert_eq!(categories(&tourist), ["park", "museum", "worship", "park"]);
    assert!(tourist.notes(NoteKind::Unmet).is_empty());
}

#[test]
fn a_partial_sequence_orders_only_what_it_names() {
    let steps = json!([{ "anyOf": ["museum"] }, { "anyOf": ["park"], "after": [] }, { "anyOf": ["worship"], "after": [0, 1] }]);
    let tourist = tuesday(json!({ "sequence": { "steps": steps } }));
    let order = categories(&tourist);
    let last = |name| order.iter().rposition(|&category| category == name).unwrap();
    assert!(last("museum").max(last("park")) < order.iter().position(|&c| c == "worship").unwrap());
    assert!(order.contains(&"historic"));
}

#[test]
fn sights_on_the_way_are_listed_and_on_request_sought() {
    let mut town = Town::grid(5, 2);
    town.place("Goal", Kind::Viewpoint, 4, 0).fame = 90;
    town.place("On the way", Kind::Castle, 2, 0);
    town.place("Round the corner", Kind::Castle, 3, 1).fame = 80;
    let mut hours = day(TUESDAY, "10:00", "10:25");
    (hours["start"], hours["openEnd"]) = (corner(0, 0), json!(true));
    let passed = |coverage: bool| {
        let tourist = Tourist::new(&town, json!({ "days": [hours], "coverage": coverage }));
        let day = &tourist.plan().days[0];
        assert_eq!(day.stops.len(), 1);
        let passes = day.stops[0].leg.passes.iter().chain(&day.way_back.passes);
        (passes.map(|sight| sight.name.clone()).collect::<Vec<_>>(), day.metres)
    };
    assert_eq!(passed(false).0, ["On the way"]);
    assert_eq!(passed(true).0.len(), 2);
    assert!(passed(true).1 > passed(false).1);
}

#[test]
fn budgets_bind_and_unknown_prices_are_not_taken_as_free() {
    let tourist = tuesday(json!({ "budget": { "money": 25, "metresPerDay": 2500 } }));
    assert_eq!(tourist.plan().money, 20.0);
    assert_eq!(tourist.notes(NoteKind::Price), ["Price not known: counted as 10."; 2]);
    assert!(tourist.plan().metres <= 2500 && tuesday(json!({})).plan().metres > 2500);
    let broke = tuesday(json!({ "budget": { "money": 0 } }));
    assert_eq!(broke.stop(NAVAL_MUSEUM).unwrap().visit, Visit::Outside);
}

#[test]
fn no_stairs_takes_the_long_way_and_a_wheelchair_no_barred_door() {
    let mut town = Town::grid(3, 3);
    town.join((1, 1), (2, 1), Surface::Steps);
    town.place("Museum", Kind::Museum, 2, 1).wheelchair = Some(Wheelchair::No);
    let first = |access: &str| {
        Tourist::new(&town, json!({ "days": [full_day(TUESDAY)], "access": access })).stops(0)[0]
            .clone()
    };
    assert!(first("any").leg.metres < 110 && first("noStairs").leg.metres > 290);
    assert_eq!(
        (first("noStairs").visit, first("wheelchair").visit),
        (Visit::Inside, Visit::Outside)
    );
}

#[test]
fn a_ferry_is_taken_only_on_request_and_says_so() {
    let mut town = Town::grid(9, 1);
    town.join((4, 0), (5, 0), Surface::Ferry);
    town.place("Island Fort", Kind::Castle, 8, 0);
    let plan = |modes| {
        Tourist::new(
            &town,
            json!({ "days": [full_day(TUESDAY)], "mustSee": ["node/1"], "modes": modes }),
        )
    };
    assert_eq!(plan(json!(["walk"])).plan().left_out[0].reason, "It cannot be reached on foot.");
    assert_eq!(plan(json!(["walk", "ferry"])).stops(0)[0].leg.mode, Mode::Transit);
}

#[test]
fn preferring_indoors_spends_more_of_the_day_there() {
    let outdoors = |wishes| {
        let tourist = tuesday(wishes);
        tourist
            .plan()
            .stops()
            .filter(|stop| !stop.kind.usual().indoor)
            .map(|stop| stop.minutes)
            .sum::<i32>()
    };
    assert!(outdoors(json!({ "preferIndoors": true })) < outdoors(json!({})));
}

#[test]
fn a_request_reads_back_as_it_was_written() {
    let request =
        tuesday(json!({ "mustSee": [ZOO], "interests": { "park": 4.5 }, "modes": ["walk"] }))
            .trip
            .request;
    assert_eq!(Request::from_json(&json!(request).to_string()).unwrap(), request);
}

#[test]
fn the_built_in_cities_have_a_full_and_varied_day_and_another() {
    for name in ["monaco", "helsinki"] {
        let path = format!("{}/www/public/cities/{name}.flaneur", env!("CARGO_MANIFEST_DIR"));
        let city = flaneur::city::City::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        for date in [SUNDAY, MONDAY] {
            let mut tourist = Tourist::in_city(city.clone(), json!({ "days": [full_day(date)] }));
            let (day, kinds) = (&tourist.plan().days[0], categories(&tourist));
            assert!((8..=18).contains(&day.stops.len()) && day.finish >= clock("17:00"));
            assert!(kinds.iter().collect::<std::collections::BTreeSet<_>>().len() >= 4);
            assert!(day.stops.iter().all(|stop| stop.wait_minutes <= 20));
            let before = tourist.edit(json!({ "type": "another" }));
            let again = keys(&before, 0).into_iter().filter(|key| tourist.stop(key).is_some());
            assert!(2 * again.count() <= keys(&before, 0).len());
        }
    }
}

#[test]
fn a_whole_meal_is_not_had_at_a_snack_bar_for_its_known_hours() {
    let mut town = Town::grid(5, 5);
    town.place("Burgers", Kind::Snack, 2, 2).opening_hours = Some("24/7".to_owned());
    town.place("Inn", Kind::Restaurant, 2, 2);
    let lunch = json!({ "days": [day(TUESDAY, "12:00", "13:10")], "meals": [{ "from": "12:00", "until": "12:10" }] });
    assert_eq!(
        Tourist::new(&town, lunch).plan().stops().find(|stop| stop.meal.is_some()).unwrap().name,
        "Inn"
    );
}
