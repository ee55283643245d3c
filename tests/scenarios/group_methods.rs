//! The survey's systems for groups, each on a case worked by hand.

use flaneur::{
    city::{Category, Kind},
    group::{consensus, taxonomy},
    methods,
    plan::{Companion, Edit, Request, Trip},
    taste::Profile,
};
use serde_json::{Value, json};

use crate::{party::only, trips::*};

fn plan(method: &str, group: Value) -> Trip {
    let request = json!({ "days": [full_day(TUESDAY)], "method": method, "group": group });
    let planner = methods::planner(old_town().city());
    let trip = planner
        .plan(&Request::from_json(&request.to_string()).unwrap(), &Profile::default())
        .unwrap();
    verify(planner.city(), &trip.as_shaped());
    let stop = trip.itinerary.days[0].stops[0].key.clone();
    let edited = planner.apply(&trip, &Edit::Skip { stop }).unwrap();
    assert_eq!(edited.yardsticks, trip.yardsticks, "{method}");
    trip
}

fn notes(trip: &Trip) -> String {
    trip.itinerary.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join("\n")
}

fn count(trip: &Trip, category: Category) -> usize {
    trip.itinerary.stops().filter(|stop| stop.category == category).count()
}

#[test]
fn each_plans_for_one_traveller_too() {
    for method in
        ["grouptourrec", "tourgroup", "e-tourism", "intrigue", "decision-forum", "group-top-k"]
    {
        assert!(notes(&plan(method, Value::Null)).contains("a party of one"), "{method}");
    }
}

#[test]
fn grouptourrec_splits_the_party_and_matches_the_guides() {
    let members = [("A", "park"), ("B", "museum"), ("C", "park"), ("D", "museum")]
        .map(|(name, liked)| only(name, liked));
    let guides = [only("Curator", "museum"), only("Gardener", "park")];
    let trip = plan("grouptourrec", json!({ "members": members, "guides": guides }));
    assert!(
        notes(&trip).contains("Group 1 is A and C, led by Gardener, on this tour."),
        "{}",
        notes(&trip)
    );
    assert!(notes(&trip).contains("Group 2 is B and D, led by Curator"));
    assert_eq!(count(&trip, Category::Park), trip.itinerary.stops().count());
}

#[test]
fn tourgroup_plans_by_the_best_of_three_solvers() {
    let trip = plan(
        "tourgroup",
        json!({ "objective": "min", "members": [only("A", "park"), only("B", "museum")] }),
    );
    let told = notes(&trip);
    let reached = ["greedy", "aco", "lns"].map(|solver| {
        let before = told.split(&format!("% by {solver}")).next().unwrap();
        before.rsplit(' ').next().unwrap().parse::<f64>().unwrap()
    });
    let least = trip.itinerary.members.iter().map(|member| member.satisfaction).fold(1.0, f64::min);
    assert!((100.0 * least - reached.into_iter().fold(0.0, f64::max)).abs() < 0.06, "{told}");
}

#[test]
fn e_tourism_feeds_ratings_back_and_joins_in_two_ways() {
    let members = json!([
        { "name": "A", "interests": { "worship": 1, "park": 4 }, "ratings": { CATHEDRAL: 5 } },
        { "name": "B", "interests": { "worship": 5, "museum": 2 } },
    ]);
    let companions: Vec<Companion> = serde_json::from_value(members.clone()).unwrap();
    let refined: Vec<_> =
        companions.iter().map(|one| taxonomy::refined(one, &old_town().city())).collect();
    // A's 1 star goes half of the way to 5 for cathedrals, and a quarter of it for churches.
    let kinds = [Kind::Cathedral, Kind::Church, Kind::Park, Kind::Museum];
    assert_eq!(kinds.map(|kind| refined[0].stars(kind)), [3.0, 2.0, 4.0, 3.0]);
    let [mean, shared] =
        [taxonomy::aggregated, taxonomy::intersected].map(|join| join(&refined, &[0.5; 2]));
    assert_eq!(kinds.map(|kind| mean.stars(kind)), [4.0, 3.5, 3.5, 2.5]);
    assert_eq!(kinds.map(|kind| shared.stars(kind)), [4.0, 0.0, 3.5, 0.0]);

    let has = |trip: &Trip, kind| trip.itinerary.stops().any(|stop| stop.kind == kind);
    let [sum, min] = ["sum", "min"]
        .map(|objective| plan("e-tourism", json!({ "objective": objective, "members": members })));
    assert!(has(&sum, Kind::Church) && !has(&min, Kind::Church) && has(&min, Kind::Cathedral));
    let apart = plan("e-tourism", json!({ "members": [only("A", "park"), only("B", "museum")] }));
    assert!(notes(&apart).contains("aggregation, as the members share too little"));
}

#[test]
fn intrigue_weighs_subgroups_and_tells_each_what_it_gains() {
    let mut members =
        json!([only("A", "museum"), only("B", "museum"), only("C", "museum"), only("D", "park")]);
    (0..3).for_each(|index| members[index]["subgroup"] = json!("Adults"));
    (members[3]["subgroup"], members[3]["access"]) = (json!("Children"), json!("noStairs"));
    // Three adults count 3, and one child in a pram counts twice.
    let told = notes(&plan("intrigue", json!({ "members": members })));
    assert!(
        told.contains("Adults, with 60.0% of the say") && told.contains("Children, with 40.0%"),
        "{told}"
    );
    let trip = plan(
        "intrigue",
        json!({ "members": members, "subgroups": [{ "name": "Children", "weight": 27 }] }),
    );
    let told = notes(&trip);
    let children = told.lines().find(|line| line.starts_with("Children, with 90.0%")).unwrap();
    assert!(
        children.contains("above all Park") && trip.itinerary.members[3].satisfaction > 0.95,
        "{told}"
    );
}

#[test]
fn decision_forum_follows_the_most_accepted_proposal() {
    let mut members = json!([only("A", "museum"), only("B", "museum"), only("C", "park")]);
    let trip = plan("decision-forum", json!({ "members": members }));
    // Two thirds of the party give museums 10/3 stars or more, and one third gives parks 5/3.
    let told = notes(&trip);
    assert!(
        ["strategy-proof", "museum 3.3", "park 1.7"].iter().all(|part| told.contains(part)),
        "{told}"
    );
    members[0]["accepts"] =
        json!([flaneur::group::decision_table(&trip).unwrap().proposals[1].key]);
    let trip = plan("decision-forum", json!({ "members": members }));
    assert!(notes(&trip).contains("the median, which 1 of 3") && count(&trip, Category::Park) == 0);
}

#[test]
fn top_k_prefers_agreement_and_heeds_influence() {
    let relevance = [vec![1.0, 0.5, 0.2], vec![0.2, 0.5, 1.0]];
    // 0.8 * 0.6 + 0.2 * (1 - 0.8) where they differ, and 0.8 * 0.5 + 0.2 where they agree.
    let even = consensus::consensus(&relevance, &[0.5, 0.5]);
    assert!(
        even.iter().zip([0.52, 0.6, 0.52]).all(|(found, by_hand)| (found - by_hand).abs() < 1e-9)
    );
    assert_eq!(consensus::top(&consensus::consensus(&relevance, &[0.1, 0.9]), 2), [2, 1]);
    let four = [vec![0.9, 0.1, 0.0], vec![0.0, 1.0, 0.1], vec![0.8, 0.0, 0.2], vec![0.0, 0.1, 0.7]];
    assert_eq!(consensus::form_by_top(&four, 1, 2), [[0, 2], [1, 3]]);

    let trip = plan(
        "group-top-k",
        json!({ "members": [only("A", "park"), only("B", "worship"), only("C", "park")] }),
    );
    assert!(notes(&trip).contains("A and C one way, and B the other"), "{}", notes(&trip));
    assert!(count(&trip, Category::Park) > 0 && count(&trip, Category::Museum) == 0);
}
