//! Planning by a named method.

use std::{process::Command, rc::Rc};

use flaneur::{
    city::{Category, City, Habits, Kind, Town},
    import::visits::store_visits,
    methods::{self, Method, Sources},
    mining::{Call, History, MineReport, Mined, Outing, Poi},
    plan::{Edit, NoteKind, Planner, Request, SharedTrip, Trip},
    taste::Profile,
};
use serde_json::{Value, json};

use crate::trips::*;

/// Those whose recipes learn from visits.
fn learners() -> impl Iterator<Item = &'static str> {
    Method::all().into_iter().filter(|method| method.adviser.is_some()).map(|method| method.name)
}

fn wishes(method: &str, more: Value) -> Request {
    let mut request = json!({ "days": [day(TUESDAY, "10:00", "14:30")], "method": method });
    request.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    Request::from_json(&request.to_string()).unwrap()
}

fn plan(planner: &Planner, request: &Request) -> Trip {
    let trip = planner.plan(request, &Profile::default()).unwrap();
    assert!(!trip.itinerary.is_broken(), "{:?}", request.method);
    trip
}

fn says(trip: &Trip, words: &str) -> bool {
    trip.itinerary.notes.iter().any(|note| note.kind == NoteKind::Info && note.text.contains(words))
}

fn replan(planner: &Planner, trip: &Trip, request: Request) -> Trip {
    planner
        .apply(trip, &Edit::Wishes { request: Box::new(request), profile: Box::default() })
        .unwrap()
}

/// Each route is taken by six visitors of its own, who stay half an hour everywhere.
fn history(city: &City, routes: &[&[&str]]) -> History {
    let mut history =
        History { pois: city.places.iter().map(Poi::from).collect(), ..History::default() };
    for (route, visitor) in routes.iter().flat_map(|route| [route; 6]).zip(0..) {
        let call = |(id, index): (&&str, i64)| {
            let arrive = 1_719_828_000 + 2400 * index;
            Call { poi: city.index_of(id).unwrap() as u32, arrive, leave: arrive + 1800, photos: 1 }
        };
        let calls = route.iter().zip(0..).map(call).collect();
        history.visitors.push(format!("visitor-{visitor}"));
        history.outings.push(Outing { id: visitor.to_string(), visitor, calls });
    }
    history
}

#[test]
fn the_command_lists_every_method_once() {
    let output = Command::new(env!("CARGO_BIN_EXE_flaneur")).args(["methods", "--json"]).output();
    let cards: Vec<Value> = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let names: std::collections::BTreeSet<_> =
        cards.iter().map(|c| c["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), Method::all().len());
    let docs = include_str!("../../docs/methods.md");
    names
        .iter()
        .for_each(|name| assert!(docs.contains(&format!("| `{name}`")), "{name} lacks docs"));
}

#[test]
fn every_learner_plans_without_visits_keeps_a_must_see_and_says_what_it_learned_from() {
    let planner = methods::planner(old_town().city());
    for name in learners() {
        let request =
            wishes(name, json!({ "mustSee": [NAVAL_MUSEUM], "interests": { "park": 0 } }));
        let trip = plan(&planner, &request);
        assert!(trip.itinerary.find(NAVAL_MUSEUM).is_some(), "{name}");
        let stops: Vec<_> = trip.itinerary.stops().filter(|stop| stop.rest.is_none()).collect();
        assert!(
            stops.len() > 2 && stops.iter().all(|stop| stop.category != Category::Park),
            "{name}"
        );
        assert!(says(&trip, name) && says(&trip, "simulated from the map"), "{name}");
        assert_eq!(trip.request, request, "{name}");
        assert_ne!(trip.as_shaped().request, request, "{name}");
    }
}

#[test]
fn every_learner_plans_in_a_town_with_one_sight_or_none() {
    for kind in [Kind::Museum, Kind::Restaurant] {
        let mut town = Town::grid(3, 3);
        town.place("The only place", kind, 1, 1);
        let planner = methods::planner(town.city());
        for name in learners() {
            let trip = plan(&planner, &wishes(name, json!({})));
            assert!(kind != Kind::Museum || trip.itinerary.find("node/1").is_some(), "{name}");
        }
    }
}

#[test]
fn a_method_never_compounds_and_leaves_no_trace() {
    let planner = methods::planner(old_town().city());
    let own = json!({ "appeal": { CASTLE: 2 }, "minutes": { CATHEDRAL: 15 } });
    for name in ["perstour", "tourrecint", "time-variant"] {
        let first = plan(&planner, &wishes(name, own.clone()));
        assert_eq!(first.as_shaped().request.minutes[CATHEDRAL], 15);
        assert_eq!(replan(&planner, &first, first.request.clone()), first);
        let plain = Request { method: None, ..first.request.clone() };
        assert_eq!(replan(&planner, &first, plain.clone()), plan(&planner, &plain));
    }
}

#[test]
fn edits_stored_trips_and_links_keep_the_method() {
    let planner = methods::planner(old_town().city());
    let trip = plan(&planner, &wishes("imp", json!({})));
    let stored: Trip = serde_json::from_str(&serde_json::to_string(&trip).unwrap()).unwrap();
    let [first, second] = [0, 1].map(|index| keys(&trip, 0)[index].to_owned());
    let edits = vec![
        Edit::Remove { stop: first.clone() },
        Edit::Minutes { place: second.clone(), minutes: Some(7) },
    ];
    let edited = planner.apply(&stored, &Edit::All { edits }).unwrap();
    let (before, after) = (trip.as_shaped(), edited.as_shaped());
    assert_eq!(edited.request.minutes.len(), 1);
    assert_eq!((after.request.minutes[&second], &after.request.never), (7, &vec![first]));
    assert_eq!(after.request.minutes.len(), before.request.minutes.len());
    assert!(after.request.appeal == before.request.appeal && says(&edited, "imp"));

    let opened = planner.open(&SharedTrip::of(&trip)).unwrap();
    assert_eq!(opened.itinerary.days, trip.itinerary.days);
    let bare = Planner::new(old_town().city()).plan(&trip.request, &Profile::default());
    assert!(bare.unwrap_err().to_string().contains("without the methods"));
}

#[test]
fn recipes_put_their_own_pieces_into_the_request() {
    let planner = methods::planner(old_town().city());
    let shaped = |name, more| plan(&planner, &wishes(name, more)).as_shaped().into_owned();
    let gardens = shaped("tourrecint", json!({ "interests": { "park": 4 } }));
    assert_eq!(json!(gardens.request.limits), json!([{ "category": "park", "least": 1 }]));
    let timed = shaped("time-variant", json!({}));
    assert!(timed.request.periods.len() == 6 && timed.itinerary.days[0].end.is_none());
    let own = json!({ "steps": [{ "anyOf": ["park"] }, { "anyOf": ["museum", "art"] }] });
    assert_eq!(
        json!(shaped("category-sequence", json!({ "sequence": own })).request.sequence),
        own
    );

    let rested = shaped("city-trip-planner", json!({}));
    assert!(rested.itinerary.stops().any(|stop| stop.name.starts_with("Lunch break")));
    // "Museum 7" is like the Naval Museum, and the Castle is not.
    let removed = shaped("city-trip-planner", json!({ "never": [NAVAL_MUSEUM] }));
    let change = |id: &str| removed.request.appeal[id] / rested.request.appeal[id];
    assert!(change("node/13") < 0.7 * change(CASTLE));
}

#[test]
fn a_profile_speaks_by_its_age_its_party_and_its_ratings() {
    let planner = methods::planner(old_town().city());
    let appeal = |name, profile: Value, id: &str| {
        let profile = serde_json::from_value(profile).unwrap();
        planner.plan(&wishes(name, json!({})), &profile).unwrap().as_shaped().request.appeal[id]
    };
    // Simulated families like parks, and those who are old and alone like museums.
    let family = appeal("demographic", json!({ "party": "family", "age": "18-29" }), NAVAL_MUSEUM);
    assert!(family < appeal("demographic", json!({ "party": "solo", "age": "65+" }), NAVAL_MUSEUM));
    let rated = |lean: f32| {
        let lesson = json!({ "source": "rating", "about": "", "place": NAVAL_MUSEUM, "topic": "museum", "lean": lean });
        appeal("myvisitplanner", json!({ "lessons": [lesson] }), "node/13")
    };
    assert!(rated(1.0) > rated(-1.0));
}

#[test]
fn a_history_outweighs_the_map_and_a_user_brings_their_own_tastes() {
    let city = old_town().city();
    let history = history(&city, &[&[ZOO, "node/8"], &[ZOO, "node/7"]]);
    let planned = |name, user| {
        let mut planner = Planner::new(city.clone());
        planner.set_shaper(Rc::new(Sources::new(&city, &history, user).unwrap()));
        plan(&planner, &wishes(name, json!({})))
    };
    let trip = planned("popularity", None);
    assert!(trip.itinerary.find(ZOO).is_some() && says(&trip, "from 12 trips"));
    let appeal = |user| planned("perstour", Some(user)).as_shaped().request.appeal["node/8"];
    assert!(appeal("visitor-0") > 2.0 * appeal("visitor-6"));
    let stranger = Sources::new(&city, &history, Some("nobody")).err().unwrap();
    assert!(stranger.to_string().contains("no user \"nobody\""));
}

#[test]
fn a_plain_plan_leans_to_where_visitors_went_from_its_start() {
    let mut town = Town::grid(13, 3);
    town.place("Gate", Kind::Gate, 6, 0).fame = 30;
    town.place("Far Gate", Kind::Gate, 6, 2).fame = 30;
    town.place("West Museum", Kind::Museum, 2, 1);
    town.place("East Museum", Kind::Museum, 10, 1);
    for (favourite, other) in [("node/3", "node/4"), ("node/4", "node/3")] {
        let mut city = town.city();
        let history = history(&city, &[&["node/1", favourite], &["node/2", other]]);
        store_visits(
            &mut city,
            &Mined { history, report: MineReport::default(), offsets: Default::default() },
            5,
            false,
        )
        .unwrap();
        let habits = city.parts.get::<Habits>().unwrap().unwrap();
        assert!(!format!("{habits:?}").contains("visitor"));

        // There is time for one museum. They are equally popular, and equally far.
        let mut short = day(TUESDAY, "10:00", "11:15");
        short["start"] = corner(6, 0);
        let minutes = json!({ "node/3": 45, "node/4": 45 });
        let request = json!({ "days": [short], "minutes": minutes, "never": ["node/1", "node/2"] });
        let tourist = Tourist::in_city(city.clone(), request);
        assert!(tourist.stop(favourite).is_some() && tourist.stop(other).is_none());
        let by_method = plan(&methods::planner(city), &wishes("popularity", json!({})));
        assert!(says(&by_method, "the city's visit figures"));
    }
}
