//! The distinctive piece of each method, on cases small enough to work out by hand.

use std::rc::Rc;

use flaneur::{
    city::Town,
    evaluate::answer,
    methods::{Advice, Extent, Method, Query, Quota, interest},
    mining::{About, Archive, Call, History, Outing, Poi, Rating},
    solve::Solver,
    taste::models::{self, Chain, CoVisits, Neighbours, Spots, Stars, Terms, Topics},
    units::{AgeBand, PartyKind},
};

/// 10:00 on Monday 1 July 2024.
const JULY: i64 = 1_719_828_000;
const HOUR: i64 = 3600;
const HALF_A_YEAR: i64 = 182 * 24 * HOUR;
const LANDMARK: usize = 0;
const MUSEUM: usize = 1;
const PARK: usize = 2;

/// Six places on a line, 300 m apart: A and F are landmarks, B and C museums, D and E parks. Each
/// outing is a visitor and letters. It begins at `JULY`; stays take 10 minutes, and moves 5.
pub fn street(outings: &[(u32, &str)]) -> History {
    let categories = ["landmark", "museum", "museum", "park", "park", "landmark"];
    let poi = |(category, column): (&str, u32)| Poi {
        id: letters(&[column as usize]),
        name: String::new(),
        at: Town::corner(3 * column, 0),
        category: category.to_owned(),
    };
    let call = |(letter, index): (u8, i64)| {
        let arrive = JULY + index * 900;
        Call { poi: (letter - b'A').into(), arrive, leave: arrive + 600, photos: 1 }
    };
    let outing = |(&(visitor, route), id): (&(u32, &str), u32)| Outing {
        id: id.to_string(),
        visitor,
        calls: route.bytes().zip(0..).map(call).collect(),
    };
    History {
        pois: categories.into_iter().zip(0..).map(poi).collect(),
        visitors: (0..10).map(|visitor| visitor.to_string()).collect(),
        outings: outings.iter().zip(1..).map(outing).collect(),
        ..History::default()
    }
}

fn letters(route: &[usize]) -> String {
    route.iter().map(|&poi| char::from(b'A' + poi as u8)).collect()
}

fn archive(history: History) -> Archive {
    Archive::new(Rc::new(history))
}

fn delay(outings: &mut [Outing], seconds: i64) {
    for call in outings.iter_mut().flat_map(|outing| &mut outing.calls) {
        (call.arrive, call.leave) = (call.arrive + seconds, call.leave + seconds);
    }
}

/// For visitor 0, from A to F.
fn stops(count: usize) -> Query {
    Query { visitor: Some(0), start: 0, end: 5, extent: Extent::Stops(count), when: JULY, seed: 0 }
}

fn advice(method: &str, history: &History, query: &Query) -> Advice {
    Method::named(method).unwrap().adviser.unwrap()(archive(history.clone()).whole(), query)
}

fn route(method: &str, history: &History, query: &Query) -> String {
    let advice = advice(method, history, query);
    letters(&answer(archive(history.clone()).whole(), query, advice).unwrap().route)
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn popularity_counts_people_and_ignores_the_map() {
    let history = street(&[(1, "B"), (1, "B"), (1, "B"), (1, "E"), (2, "E")]);
    assert_eq!(route("popularity", &history, &stops(2)), "AEBF");
}

#[test]
fn random_depends_on_the_seed_alone() {
    let history = street(&[(1, "BCDE")]);
    let drawn = |seed| route("random", &history, &Query { seed, ..stops(1) });
    let all: std::collections::BTreeSet<String> = (0..40).map(drawn).collect();
    assert_eq!((all.len(), drawn(7)), (4, drawn(7)));
}

#[test]
fn imp_takes_the_median_transit_and_the_third_quartile_of_stays() {
    let mut history = street(&[(1, "AB"), (2, "AB"), (3, "AB"), (3, "B")]);
    for (outing, (transit, stay)) in
        history.outings.iter_mut().zip([(1, 10), (4, 40), (90, 20), (0, 30)])
    {
        let call = outing.calls.last_mut().unwrap();
        call.arrive = JULY + 600 + transit * 60;
        call.leave = call.arrive + stay * 60;
    }
    let advice = advice("imp", &history, &stops(1));
    assert_eq!((advice.scores[1], advice.stays.unwrap()[1]), (3.0, 1800.0));
    assert_eq!((advice.transits[&(0, 1)], advice.solver), (240.0, Solver::RecursiveGreedy));
}

#[test]
fn category_sequence_keeps_the_usual_order_though_it_doubles_back() {
    // Parks come 0 of the way through an outing, museums (1 + 0.5) / 2, and landmarks 1.
    let history = street(&[(1, "DB"), (2, "DBA")]);
    assert_eq!(advice("category-sequence", &history, &stops(2)).order, [PARK, MUSEUM, LANDMARK]);
    assert_eq!(route("category-sequence", &history, &stops(2)), "ADBF");
}

#[test]
fn clip_caps_a_category_at_what_visitors_bear() {
    // Nobody saw two museums in one outing, though they are the most popular places.
    let history = street(&[(1, "BD"), (2, "CA"), (3, "B"), (4, "C"), (5, "B")]);
    let cap = Quota { category: MUSEUM, least: 0, most: Some(1) };
    assert!(advice("clip", &history, &stops(2)).quotas.contains(&cap));
    assert_eq!(route("popularity", &history, &stops(2)), "ABCF");
    assert_eq!(route("clip", &history, &stops(2)), "ABDF");
}

#[test]
fn demographic_follows_those_of_the_same_age_and_party() {
    let mut history = street(&[(1, "ABF"), (2, "ABF"), (3, "ADF"), (4, "ADF")]);
    let family = About { age: Some(AgeBand::From30), party: Some(PartyKind::Family) };
    let elder = About { age: Some(AgeBand::From65), party: Some(PartyKind::Solo) };
    history.abouts = vec![family, elder, elder, family, family];
    // Half of all visits are by families. At D, (2 + 4/2) / (2 + 4) are: 4/3 as many, for each trait.
    let lifts = models::kinship(archive(history.clone()).whole(), family);
    assert_near(&lifts[..4], &[1.0, 4.0 / 9.0, 1.0, 16.0 / 9.0]);
    assert_eq!(route("demographic", &history, &stops(1)), "ADF");
    history.abouts[0] = elder;
    assert_eq!(route("demographic", &history, &stops(1)), "ABF");
}

#[test]
fn demographic_penalises_length() {
    // From A to C, the way by E is 1.2 km longer than by B: e^1.2 = 3.3 outweighs 2 moves to 1.
    let history = street(&[(1, "AEC"), (2, "AEC"), (3, "ABC")]);
    let query = Query { end: 2, ..stops(1) };
    assert_eq!(route("demographic", &history, &query), "ABC");
}

#[test]
fn tripbuilder_takes_a_real_stretch_and_turns_it_round() {
    // B, C and D have three visitors each, but only B and C were ever seen on the way to somewhere.
    let history =
        street(&[(1, "CB"), (2, "CB"), (3, "CB"), (1, "D"), (2, "D"), (3, "D"), (4, "D")]);
    assert_eq!(route("popularity", &history, &stops(2)), "ADBF");
    assert_eq!(advice("tripbuilder", &history, &stops(2)).route, Some(vec![1, 2]));
}

#[test]
fn tourrecint_makes_the_favourite_category_mandatory() {
    let history = street(&[(0, "E"), (1, "BC"), (2, "BC"), (3, "B")]);
    assert_eq!(route("popularity", &history, &stops(2)), "ABCF");
    assert_eq!(route("tourrecint", &history, &stops(2)), "ABEF");
}

#[test]
fn perstour_reads_interest_and_stays_from_time_spent() {
    // B's mean is (30 + 10) / 2 minutes, so visitor 0 stayed 1.5 times that, and 1 time at D.
    let mut history = street(&[(0, "B"), (0, "D"), (1, "B"), (1, "C")]);
    history.outings[0].calls[0].leave += 1200;
    let interest = |history: &History| {
        let archive = archive(history.clone());
        models::time_interest(archive.whole(), Some(0), &models::mean_stays(archive.whole())).0
    };
    assert_near(&interest(&history), &[0.0, 1.5, 1.0]);
    // With one usual visit to steady it, a museum takes (1.5 + 1) / 2 of its mean.
    assert_near(
        &advice("perstour", &history, &stops(1)).stays.unwrap()[1..4],
        &[1500.0, 750.0, 600.0],
    );
    delay(&mut history.outings[..1], -365 * 24 * HOUR);
    assert_near(&interest(&history), &[0.0, 0.75, 1.0]);
}

#[test]
fn aurigo_multiplies_ratings_visitors_and_the_travellers_stars() {
    let mut history = street(&[(1, "BCD")]);
    let rating = |visitor, poi, stars| Rating { visitor, poi, stars };
    history.ratings = vec![rating(1, 1, 5.0), rating(1, 2, 1.0), rating(0, 4, 5.0)];
    // With one neutral rating, B has 4 stars, C 2 and D 3. The traveller gives parks 4, the rest 3.
    let expected = [4.0 * 3.0, 2.0 * 3.0, 3.0 * 4.0].map(|stars| stars * 2.0_f64.ln());
    assert_near(&advice("aurigo", &history, &stops(1)).scores[1..4], &expected);
}

#[test]
fn photo2trip_keeps_the_largest_clusters_and_merges_fragments() {
    let history = street(&[(1, "AB"), (2, "AB"), (3, "AB"), (4, "BC")]);
    let advice = advice("photo2trip", &history, &stops(1));
    assert_near(&advice.scores[..4], &[0.75, 4.0, 0.25, 0.0]);
    // Nobody went from A to C: 540 s, doubled. By B it is 270 s times 1 + 1/4, and times 1 + 1/2.
    assert!((advice.transits[&(0, 2)] - 742.5).abs() < 2.0 && advice.solver == Solver::Dp);
}

#[test]
fn context_aware_knows_the_season_and_needs_three_photographers() {
    let mut history =
        street(&[(1, "ABF"), (2, "ABF"), (3, "ABF"), (4, "ADF"), (5, "ADF"), (6, "ADF")]);
    delay(&mut history.outings[..3], HALF_A_YEAR);
    // Half of all visits are in summer. D has (3 / 0.5 + 5) / (3 + 5) of that, and B 5 / 8.
    let lifts =
        models::context_lift(archive(history.clone()).whole(), stops(1).clock(), models::season_of);
    assert_near(&lifts[..4], &[1.0, 0.625, 1.0, 1.375]);
    assert_eq!(route("context-aware", &history, &stops(1)), "ADF");
    let winter = Query { when: JULY + HALF_A_YEAR, ..stops(1) };
    assert_eq!(route("context-aware", &history, &winter), "ABF");

    let history = street(&[(1, "B"), (1, "B"), (1, "B"), (1, "D"), (2, "D"), (3, "D")]);
    assert_near(&Spots::by_p_dbscan(archive(history).whole()).0[1..4], &[0.0, 0.0, 3.0]);
}

#[test]
fn time_variant_has_museums_in_the_morning_and_parks_in_the_evening() {
    let mut history = street(&[(1, "C"), (2, "C"), (3, "C"), (1, "D"), (2, "D"), (3, "D")]);
    delay(&mut history.outings[3..], 9 * HOUR);
    // Each category starts with one visit in each period.
    let interests = models::period_interests(archive(history.clone()).whole(), Some(0));
    assert_near(&interests[0], &[1.0 / 6.0, 4.0 / 6.0, 1.0 / 6.0]);
    assert_near(&interests[4], &[1.0 / 6.0, 1.0 / 6.0, 4.0 / 6.0]);
    assert_eq!(route("time-variant", &history, &stops(1)), "ACF");
    assert_eq!(
        route("time-variant", &history, &Query { when: JULY + 9 * HOUR, ..stops(1) }),
        "ADF"
    );
}

#[test]
fn seasonal_takes_the_route_of_the_season_and_swaps_a_weak_stop() {
    let mut history = street(&[(1, "ABF"), (2, "AEF")]);
    delay(&mut history.outings[..1], HALF_A_YEAR);
    assert_eq!(route("seasonal", &history, &stops(1)), "AEF");
    assert_eq!(route("seasonal", &history, &Query { when: JULY + HALF_A_YEAR, ..stops(1) }), "ABF");
    // D is on no route, but is next to E, and the visitors to E or F all went there too.
    let history = street(&[(2, "AEF"), (2, "D"), (3, "F"), (3, "D"), (4, "F"), (4, "D")]);
    assert_eq!(route("seasonal", &history, &stops(1)), "ADF");
}

#[test]
fn topic_markov_joins_a_chain_with_topics() {
    // A was left 3 times, twice for B, which has 2 of the 6 visits.
    let chain = Chain::new(archive(street(&[(1, "AB"), (2, "AB"), (3, "AC")])).whole());
    assert_near(&[chain.chance(0, 1)], &[(2.0 + 1.0 / 3.0) / 4.0]);
    // One visit that only the first topic explains leaves it 1.05 / 1.1 of the visitor.
    let topics = Topics(vec![vec![0.5, 0.5, 0.0], vec![0.0, 0.0, 1.0]]);
    assert_near(&topics.interest(&[0]), &[0.4773, 0.4773, 0.0455]);

    // The chain alone has no favourite. Those who go to B go to C, and those who go to D to E.
    let fans = |visitor, way, also| [vec![(visitor, way)], vec![(visitor, also); 6]].concat();
    let crowd =
        [fans(1, "ABF", "C"), fans(2, "ABF", "C"), fans(3, "ADF", "E"), fans(4, "ADF", "E")];
    for (own, expected) in [("C", "ABF"), ("E", "ADF")] {
        let history = street(&[crowd.concat(), vec![(0, own); 6]].concat());
        assert_eq!(route("topic-markov", &history, &stops(1)), expected);
    }
}

#[test]
fn random_walk_settles_where_the_equations_say() {
    // On A - B - C from A: a = 1/2 + b/4, b = (a + c) / 2, c = b/4.
    let history = street(&[(1, "AB"), (2, "BC")]);
    let walk = CoVisits::new(archive(history).whole());
    assert_near(&walk.steady_state(0)[..3], &[7.0 / 12.0, 4.0 / 12.0, 1.0 / 12.0]);
    // The product favours C, which shares visitors with both ends, over B, which has more.
    let history = street(&[(1, "AB"), (2, "AB"), (3, "AB"), (4, "AC"), (5, "CF"), (6, "FE")]);
    assert_eq!(route("random-walk", &history, &stops(1)), "ACF");
}

#[test]
fn city_trip_planner_compares_words_and_learns_from_removals() {
    // Every word is in two of the three texts, so all weigh the same, and neighbours share half.
    let terms =
        Terms::new(["naval museum", "art museum", "naval art"].map(String::from).into_iter());
    assert_near(&terms.likeness(&[0], &[]), &[1.0, 0.5, 0.5]);
    // Less half of the second, the interests are naval 1, museum 1/2 and art -1/2.
    assert_near(&terms.likeness(&[0], &[1]), &[0.866, 0.0, 0.2887]);
    let advice = advice("city-trip-planner", &street(&[(0, "E"), (1, "BD")]), &stops(1));
    assert_eq!((advice.scores[3] / advice.scores[1], advice.solver), (4.0, Solver::Grasp));
}

#[test]
fn myvisitplanner_spreads_ratings_down_a_hierarchy_and_between_visitors() {
    let mut history = street(&[]);
    let rating = |visitor, poi, stars| Rating { visitor, poi, stars };
    history.ratings = vec![
        rating(0, 1, 5.0),
        rating(1, 1, 5.0),
        rating(1, 3, 5.0),
        rating(2, 1, 1.0),
        rating(2, 4, 5.0),
    ];
    let archive = archive(history.clone());
    let stars = Stars::new(archive.whole());
    // B is 2 above neutral: its category gets 2 / 2, and B itself (2 + 1) / 2.
    let levels = [vec![0, 1, 1, 2, 2, 0], (0..6).collect()];
    assert_near(&stars.inherited(Some(0), &levels)[1..4], &[4.5, 4.0, 3.0]);
    // Visitor 1 agrees by 0.707. Visitor 2 disagrees, and has a stranger's say of 0.02.
    assert_near(&stars.borrowed(archive.whole(), Some(0))[3..5], &[4.945, 3.055]);
    let scores = advice("myvisitplanner", &history, &stops(1)).scores;
    assert_near(&scores[2..4], &[0.75 / 2.0, (0.5 + 1.0) / 2.0]);
}

#[test]
fn samap_reuses_the_places_of_like_visitors_only() {
    // The traveller has 2 landmarks and 2 parks. Visitor 1 has a park, and visitor 2 museums alone.
    let history = street(&[(0, "E"), (0, "E"), (1, "D"), (2, "BC"), (3, "BC")]);
    let found = Neighbours::by_categories(archive(history.clone()).whole(), Some(0), &[0, 5]);
    assert_eq!(found.0.len(), 1);
    assert_near(&advice("samap", &history, &stops(1)).scores[1..4], &[0.0, 0.0, 0.5_f64.sqrt()]);
}

#[test]
fn interests_come_from_photos_from_neighbours_and_from_features() {
    let mut history = street(&[(0, "B"), (0, "D"), (1, "BC"), (2, "E")]);
    history.outings[0].calls[0].photos = 4;
    let archive = archive(history);
    let past = archive.whole();
    // Half popularity, of which B has twice the rest, and half photos: 4 of museums, 1 of parks.
    assert_near(&interest::persq(past, &stops(1)).scores[1..5], &[1.0, 0.75, 0.375, 0.375]);
    // Only visitor 1 shares a place with the traveller.
    assert_near(&models::collaborative_interest(past, Some(0), &[])[1..5], &[1.0, 1.0, 0.0, 0.0]);
    // Both share a feature, equally. Museums get 1/2 + 2/3, and parks 1/2 + 1/3.
    assert_near(
        &models::feature_interest(past, Some(0), &[])[1..5],
        &[1.0, 1.0, 5.0 / 7.0, 5.0 / 7.0],
    );
}

#[test]
fn our_ranker_prefers_what_lay_between_the_ends_to_what_is_popular() {
    let mut outings = [(1, "AEDF"), (2, "AEDF"), (3, "AEDF")].repeat(10);
    outings.extend((1..10).flat_map(|visitor| [(visitor, "B"), (visitor, "C")]));
    let history = street(&outings);
    assert_eq!(route("popularity", &history, &stops(2)), "ABCF");
    assert_eq!(route("flaneur", &history, &stops(2)), "AEDF");
    // Those outings took 55 minutes. Ten hours leave room for more, but nobody made more stops.
    let day = Query { extent: Extent::Seconds(36_000), ..stops(0) };
    assert_eq!(route("flaneur", &history, &day), "AEDF");
}
