//! Planning for several travellers.

use flaneur::{
    city::{Category, Kind, Surface, Town},
    export::{Format, read_link, read_trip, write_link, write_trip},
    plan::{Edit, Planner, Request, Trip},
    taste::Profile,
    units::Random,
};
use serde_json::{Map, Value, json};

use crate::trips::*;

/// Five stars for one category, and none for the others.
pub fn only(name: &str, liked: &str) -> Value {
    let stars = |category: &Category| {
        (category.name().to_owned(), json!(if category.name() == liked { 5 } else { 0 }))
    };
    json!({ "name": name, "interests": Category::ALL.iter().map(stars).collect::<Map<_, _>>() })
}

fn party(objective: &str, members: Value) -> Value {
    json!({ "days": [full_day(TUESDAY)], "group": { "objective": objective, "members": members } })
}

/// Too short to hold all that anyone wants.
fn morning(objective: &str, members: Value) -> Value {
    let mut request = party(objective, members);
    request["days"] = json!([day(TUESDAY, "09:00", "14:00")]);
    request
}

fn shares(trip: &Trip) -> Vec<f64> {
    trip.itinerary.members.iter().map(|member| member.satisfaction).collect()
}

fn value(objective: &str, shares: &[f64]) -> f64 {
    let count = shares.len() as f64;
    let mean = shares.iter().sum::<f64>() / count;
    let spread = (shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / count).sqrt();
    match objective {
        "sum" => mean,
        "min" => shares.iter().copied().fold(1.0, f64::min),
        _ => mean - spread / 2.0,
    }
}

fn outnumbered() -> Value {
    json!([only("A", "museum"), only("B", "museum"), only("C", "museum"), only("D", "park")])
}

#[test]
fn each_objective_is_best_by_its_own_measure() {
    let objectives = ["sum", "min", "fair"];
    let plan =
        |objective| shares(&Tourist::new(&old_town(), morning(objective, outnumbered())).trip);
    let all = objectives.map(plan);
    for (objective, own) in objectives.iter().zip(&all) {
        assert!(own.iter().all(|share| (0.0..=1.0).contains(share)));
        assert!(
            all.iter().all(|other| value(objective, own) >= value(objective, other) - 0.002),
            "{all:?}"
        );
    }
    assert!(all[1][3] > all[0][3] + 0.1, "{all:?}");
}

#[test]
fn those_who_agree_have_their_own_best_trip() {
    let tourist =
        Tourist::new(&old_town(), party("min", json!([{ "name": "A" }, { "name": "B" }])));
    assert!(shares(&tourist.trip).iter().all(|&share| share > 0.99));
    assert!(tourist.stops(0).iter().all(|stop| stop.why.ends_with("For everyone.")));
}

#[test]
fn a_stop_says_who_it_is_for() {
    let members = json!([only("A", "museum"), only("B", "park"), only("C", "beach")]);
    let tourist = Tourist::new(&old_town(), party("min", members));
    for stop in tourist.stops(0) {
        let member = &tourist.plan().members[usize::from(stop.category == Category::Park)];
        assert!(
            member.stops.contains(&stop.key)
                && stop.why.ends_with(&format!("For {}.", member.name))
        );
    }
    // The town has no beach, so nothing could serve C better.
    assert!(shares(&tourist.trip)[2] == 1.0 && tourist.count(Category::Park) > 0);
}

#[test]
fn weights_and_subgroups_tip_the_balance() {
    let mut members = outnumbered();
    let last = |request: Value| shares(&Tourist::new(&old_town(), request).trip)[3];
    let plain = last(morning("sum", members.clone()));
    (0..3).for_each(|index| members[index]["subgroup"] = json!("adults"));
    let mut grouped = morning("sum", members.clone());
    grouped["group"]["subgroups"] = json!([{ "name": "adults", "weight": 0.25 }]);
    members[3]["weight"] = json!(12);
    let weighted = last(morning("sum", members));
    assert!(weighted > plain + 0.1 && (last(grouped) - weighted).abs() < 1e-9);
}

#[test]
fn the_shortlist_serves_a_minority_with_obscure_tastes() {
    let mut town = Town::random(14, 400, 3);
    let ids: Vec<String> = (0..3)
        .map(|row| {
            let place = town.place("Cove", Kind::Beach, 13, row);
            (place.fame, place.minutes) = (1, 20);
            place.id.clone()
        })
        .collect();
    let mut members: Vec<Value> = (0..7).map(|n| only(&format!("M{n}"), "museum")).collect();
    members.push(only("Z", "none"));
    members[7]["ratings"] = ids.iter().map(|id| (id.clone(), json!(5))).collect();
    let tourist = Tourist::new(&town, party("min", json!(members)));
    assert!(ids.iter().any(|id| tourist.stop(id).is_some()) && shares(&tourist.trip)[7] > 0.5);
}

#[test]
fn everyones_hard_needs_hold() {
    let mut town = Town::grid(4, 1);
    town.join((2, 0), (3, 0), Surface::Steps);
    let [_, vetoed, dull, upstairs] = [0, 1, 2, 3].map(|column| {
        let place = town.place(&format!("Park {column}"), Kind::Park, column, 0);
        place.fame = if column == 2 { 1 } else { 80 };
        place.id.clone()
    });
    let mut request = party(
        "sum",
        json!([
            { "name": "A", "never": [vetoed], "weight": 0.01 },
            { "name": "B", "mustSee": [dull], "weight": 0.01 },
            { "name": "C", "access": "noStairs", "weight": 0.01 },
            { "name": "D", "interests": { "park": 5 } },
        ]),
    );
    request["days"][0]["start"] = corner(0, 0);
    let tourist = Tourist::new(&town, request);
    assert!(tourist.stop(&vetoed).is_none());
    assert_eq!(tourist.stop(&dull).unwrap().why, "A must-see for B.");
    let legs = tourist.stops(0).iter().flat_map(|stop| &stop.leg.notes);
    assert!(legs.clone().all(|note| !note.text.contains("tairs")), "{upstairs}");
    let why = tourist.planner.why_not(&tourist.trip, &vetoed).unwrap();
    assert_eq!(why.reason, "It is vetoed by A.");
}

#[test]
fn a_contradiction_is_named_and_either_side_can_give_way() {
    let members = json!([{ "name": "A", "mustSee": [ZOO] }, { "name": "B", "never": [ZOO] }]);
    let mut tourist = Tourist::new(&old_town(), party("fair", members));
    let out = tourist.plan().left_out[0].clone();
    assert_eq!(out.reason, "It is a must-see for A, but vetoed by B.");
    let [lifted, given_up] = [0, 1].map(|index| tourist.after(&out.remedies[index].edit).itinerary);
    assert!(lifted.find(ZOO).is_some() && lifted.left_out.is_empty());
    assert!(given_up.find(ZOO).is_none() && given_up.left_out.is_empty());
    tourist.edit(json!({ "type": "add", "place": ZOO }));
    assert!(tourist.stop(ZOO).is_none());
}

#[test]
fn small_edits_keep_the_yardsticks_and_new_days_do_not() {
    let mut tourist = Tourist::new(&old_town(), party("min", outnumbered()));
    // A mark that planning a member's own trip again would wipe out.
    tourist.trip.yardsticks.iter_mut().for_each(|yardstick| yardstick.places.push("mark".into()));
    let (marked, before) = (tourist.trip.yardsticks.clone(), shares(&tourist.trip));
    let park = tourist.plan().members[3].stops[0].clone();
    tourist.edit(json!({ "type": "remove", "stop": park }));
    assert!(shares(&tourist.trip)[3] < before[3] && shares(&tourist.trip)[0] == before[0]);
    let first = tourist.stops(0)[0].key.clone();
    for edit in [
        json!({ "type": "fill" }),
        json!({ "type": "add", "place": CASTLE }),
        json!({ "type": "done", "stop": first }),
        json!({ "type": "replan", "day": 0, "now": "14:00" }),
        json!({ "type": "another" }),
    ] {
        tourist.edit(edit);
        assert_eq!(tourist.trip.yardsticks, marked);
        assert!(shares(&tourist.trip).iter().all(|&share| share > 0.0));
    }
    tourist.edit(json!({ "type": "dates", "first": WEDNESDAY, "days": 2 }));
    assert!(tourist.trip.yardsticks[0].score > marked[0].score);
}

#[test]
fn links_files_and_exports_keep_the_party() {
    let mut tourist = Tourist::new(&old_town(), party("fair", outnumbered()));
    tourist.edit(json!({ "type": "remove", "stop": tourist.stops(0)[1].key }));
    let trip = &tourist.trip;
    let opened = tourist.planner.open(&read_link(&write_link(trip).unwrap()).unwrap()).unwrap();
    assert_eq!(opened.itinerary.members, trip.itinerary.members);
    assert_eq!(&read_trip(&write_trip(trip)).unwrap(), trip);
    assert!(Format::Csv.write(trip).contains("For A, B and C."));
    assert!(Format::Text.write(trip).contains(&format!("D: {:.0}%", 100.0 * shares(trip)[3])));
}

#[test]
fn a_bad_party_is_refused_with_its_cause() {
    let many: Vec<Value> = (0..41).map(|n| json!({ "name": n.to_string() })).collect();
    let planner = Planner::new(old_town().city());
    for (members, cause) in [
        (json!([]), "the number of members is 0"),
        (json!(many), "the number of members is 41"),
        (json!([{ "name": " " }]), "needs a name"),
        (json!([{ "name": "A" }, { "name": "A" }]), "\"A\" is in the party twice"),
        (json!([{ "name": "A", "weight": 0 }]), "the weight of A is 0"),
        (
            json!([{ "name": "A", "interests": { "park": 9 } }]),
            "\"A\" cannot join: the interest in park",
        ),
        (json!([{ "name": "A", "ratings": { ZOO: 6 } }]), "A's rating of node/4 is 6"),
        (json!([{ "name": "A", "never": ["node/0"] }]), "no place with the id \"node/0\""),
    ] {
        let request = Request::from_json(&party("sum", members).to_string());
        let error =
            request.and_then(|request| planner.plan(&request, &Profile::default())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Every order of every choice of places is tried by hand, through the planner's own edits.
#[test]
fn small_cases_match_brute_force() {
    const PLACES: usize = 5;
    for seed in 0..4 {
        let (mut town, mut random) = (Town::grid(8, 8), Random::new(seed));
        let kinds = [Kind::Museum, Kind::Church, Kind::Park, Kind::Castle, Kind::Viewpoint];
        for kind in kinds {
            let place = town.place("Sight", kind, random.below(8) as u32, random.below(8) as u32);
            (place.fame, place.minutes) =
                (random.between(40, 70) as u8, random.between(25, 60) as u16);
        }
        let mut member = |name: &str| {
            let stars =
                kinds.map(|kind| (kind.category().name().to_owned(), json!(random.below(6))));
            json!({ "name": name, "interests": Map::from_iter(stars) })
        };
        let members = json!(["A", "B", "C"].map(&mut member));
        let plan = |objective| {
            let mut request = party(objective, members.clone());
            request["days"] = json!([day(TUESDAY, "11:00", "13:30")]);
            Tourist::new(&town, request)
        };
        let tourist = plan("sum");
        let mut open = vec![tourist.after(&Edit::Clear { day: 0 })];
        let mut all = Vec::new();
        while let Some(trip) = open.pop() {
            let ids = (1..=PLACES).map(|number| format!("node/{number}"));
            for place in ids.filter(|id| trip.itinerary.find(id).is_none()) {
                let add = Edit::Add { place, day: Some(0), position: Some(PLACES), outside: false };
                let longer = tourist.planner.apply(&trip, &add).unwrap();
                open.extend(Some(longer).filter(|trip| !trip.itinerary.is_broken()));
            }
            all.push(shares(&trip));
        }
        assert!(all.len() > PLACES);
        for objective in ["sum", "min", "fair"] {
            let best = all.iter().map(|shares| value(objective, shares)).fold(0.0, f64::max);
            let found = value(objective, &shares(&plan(objective).trip));
            assert!(found >= 0.995 * best, "seed {seed}, {objective}: {found} against {best}");
        }
    }
}
