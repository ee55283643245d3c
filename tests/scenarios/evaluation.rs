//! Metrics, the leave-one-out protocol, and `flaneur evaluate`.

use std::{collections::BTreeSet, fs, path::Path, process::Command, rc::Rc};

use flaneur::{
    city::Town,
    evaluate::{Answer, Comparison, METRICS, MeanScore, Protocol, QueryKind, answer, measure},
    methods::{Extent, Query},
    mining::{Archive, History, Rating, simulate},
    taste::models,
    units::Random,
};
use serde_json::Value;

use crate::methods_by_hand::{assert_near, street};

fn visitors(count: usize) -> History {
    simulate(&Town::random(12, 18, 3).city(), count, 5)
}

fn all(query: QueryKind, sample: usize) -> Protocol {
    Protocol { methods: vec!["all".into()], query, sample: Some(sample), seed: 0 }
}

#[test]
fn every_metric_is_as_worked_out_by_hand() {
    let history = street(&[(0, "ABDF"), (0, "E"), (0, "E"), (0, "C"), (1, "BE"), (2, "E")]);
    let archive = Archive::new(Rc::new(history.clone()));
    let given = Answer { route: vec![0, 4, 1, 2, 5], stays: vec![0.0, 780.0, 0.0] };
    let values = measure(archive.without(0), &history.outings[0], &given);
    let expected = [
        // A, B and F are right, of 5 given and 4 real. So are AB, AF and BF, of 10 pairs and 6.
        ("f1", 6.0 / 9.0),
        ("pairsF1", 6.0 / 16.0),
        ("innerF1", 2.0 / 5.0),
        ("precision", 0.6),
        ("recall", 0.75),
        ("categoryF1", 1.0),
        ("categoryPrecision", 1.0),
        ("categoryRecall", 1.0),
        ("stayRmse", 3.0),
        ("places", 5.0),
        // Without the real trip, E has 3 visitors, and B and C have 1.
        ("popularitySum", 5.0 / 3.0),
        ("popularityMean", 5.0 / 9.0),
        ("popularityMedian", 1.0 / 3.0),
        ("popularityLeast", 1.0 / 3.0),
        ("popularityMost", 1.0),
        // The visitor went twice to a park, and once to a museum.
        ("interestSum", 2.0),
        ("interestMean", 2.0 / 3.0),
        ("interestMedian", 0.5),
        ("interestLeast", 0.5),
        ("interestMost", 1.0),
        ("novelty", (1000.0_f64 / 3.0).log2() / 3.0),
        ("unseen", 1.0 / 3.0),
    ];
    assert_eq!(METRICS.map(|(key, _)| key), expected.map(|(key, _)| key));
    assert_near(
        &values.into_iter().flatten().collect::<Vec<_>>(),
        &expected.map(|(_, value)| value),
    );

    let bare = Answer { route: vec![0, 5], stays: Vec::new() };
    let values = measure(archive.without(0), &history.outings[0], &bare);
    assert_eq!((values[5], values[6], values[8], values[12]), (Some(0.5), Some(1.0), None, None));
    // The deviations are 1, 0 and 1, so the variance is 1.
    let score = MeanScore::of(&[1.0, 2.0, 3.0]).unwrap();
    assert_near(&[score.mean, score.standard_error], &[2.0, 1.0 / 3.0_f64.sqrt()]);
}

/// Other stops at other times, with their ratings and photos.
fn with_other_stops(history: &History, index: usize, random: &mut Random) -> History {
    let mut changed = history.clone();
    let (outing, old) = (&mut changed.outings[index], history.outings[index].route());
    let mut unused: Vec<u32> = (0..history.pois.len() as u32).collect();
    unused.retain(|&poi| !old.contains(&(poi as usize)));
    random.shuffle(&mut unused);
    for (call, poi) in outing.calls[1..old.len() - 1].iter_mut().zip(unused) {
        changed.ratings.retain(|rating| (rating.visitor, rating.poi) != (outing.visitor, call.poi));
        let is_elsewhere = |other: &flaneur::mining::Outing| {
            other.visitor == outing.visitor && other.route().contains(&(poi as usize))
        };
        if !history.outings.iter().any(is_elsewhere) {
            changed.ratings.push(Rating { visitor: outing.visitor, poi, stars: 5.0 });
        }
        let during = call.arrive..=call.leave;
        let photos = changed.photos.iter_mut().filter(|photo| photo.visitor == outing.visitor);
        for photo in photos.filter(|photo| during.contains(&photo.taken)) {
            (photo.at, photo.poi) = (history.pois[poi as usize].at.into(), Some(poi));
        }
        (call.poi, call.leave, call.photos) = (poi, call.arrive + 1, 40);
    }
    changed
}

#[test]
fn changing_a_trips_hidden_stops_cannot_change_what_any_method_says_of_it() {
    let (history, mut random) = (visitors(25), Random::new(1));
    for protocol in [all(QueryKind::Length, 4), all(QueryKind::Time, 2)] {
        for (index, query) in protocol.queries(&history) {
            let changed = with_other_stops(&history, index, &mut random);
            assert_ne!(changed.outings[index].route(), history.outings[index].route());
            assert!(protocol.queries(&changed).contains(&(index, query.clone())));
            let archives = [history.clone(), changed].map(|history| Archive::new(Rc::new(history)));
            for (name, adviser) in protocol.advisers().unwrap() {
                let [before, after] = archives.each_ref().map(|archive| {
                    // A model that was fitted for another trip has seen this one, and must not serve.
                    adviser(archive.without((index + 1) % history.outings.len()), &query);
                    let advice = adviser(archive.without(index), &query);
                    (advice.clone(), answer(archive.without(index), &query, advice).unwrap())
                });
                assert_eq!(before, after, "{name}");
            }
            let seen =
                |archive: &Archive| protocol.advisers().unwrap()[0].1(archive.whole(), &query);
            assert_ne!(seen(&archives[0]), seen(&archives[1]), "a trip that is not hidden counts");
        }
    }
}

#[test]
fn our_method_ignores_when_a_trip_began() {
    let archive = Archive::new(Rc::new(visitors(25)));
    let adviser = Protocol::default().advisers().unwrap()[0].1;
    for (index, query) in all(QueryKind::Length, 3).queries(archive.history()) {
        let other = Query { when: 0, seed: 9, ..query.clone() };
        assert_eq!(
            adviser(archive.without(index), &query),
            adviser(archive.without(index), &other)
        );
    }
}

#[test]
fn every_method_keeps_to_the_ends_the_length_and_the_budget() {
    let history = Rc::new(visitors(30));
    let archive = Archive::new(Rc::clone(&history));
    for protocol in [all(QueryKind::Length, 10), all(QueryKind::Time, 10)] {
        for (name, adviser) in protocol.advisers().unwrap() {
            for (index, query) in protocol.queries(&history) {
                let past = archive.without(index);
                let advice = adviser(past, &query);
                let stays = advice.stays.clone().unwrap_or_else(|| models::mean_stays(past));
                let has_own_ways = !advice.transits.is_empty();
                let route = answer(past, &query, advice).unwrap().route;
                let stops = &route[1..route.len() - 1];
                assert_eq!([route[0], route[route.len() - 1]], query.ends(), "{name}");
                assert_eq!(route.iter().collect::<BTreeSet<_>>().len(), route.len(), "{name}");
                match query.extent {
                    Extent::Stops(count) => assert_eq!(stops.len(), count, "{name}"),
                    Extent::Seconds(_) if stops.is_empty() || has_own_ways => {}
                    Extent::Seconds(_) => {
                        assert!(query.has_room_for(past, &stays, stops), "{name}")
                    }
                }
            }
        }
    }
}

#[test]
fn a_history_of_one_trip_leaves_nothing_to_learn_from_and_breaks_no_method() {
    for query in [QueryKind::Length, QueryKind::Time] {
        let found = all(query, 1).compare(Rc::new(street(&[(0, "ABCF")])), &mut |_| ()).unwrap();
        assert!(found.results.iter().all(|result| result.scores["recall"].mean >= 0.5));
    }
    let none = Protocol::default().compare(Rc::new(street(&[(0, "AB")])), &mut |_| ());
    assert!(none.unwrap_err().to_string().contains("nothing to predict"));
}

#[test]
fn a_budget_of_the_real_routes_cost_admits_it_and_nothing_longer() {
    // The trip took 40 minutes, but by straight walks and usual stays it takes 22.5 + 30.
    let history = Rc::new(street(&[(0, "ACF"), (1, "AF"), (1, "C"), (2, "C"), (3, "D")]));
    for (query, expected) in [(QueryKind::Time, "AF"), (QueryKind::Cost, "ACF")] {
        let protocol = Protocol { methods: vec!["perstour".into()], query, ..Protocol::default() };
        let found = protocol.compare(Rc::clone(&history), &mut |_| ()).unwrap();
        assert_eq!(found.results[0].routes[0].concat(), expected);
    }
}

#[test]
fn our_method_beats_the_baselines_on_simulated_visitors() {
    let methods = ["random", "popularity", "flaneur"].map(String::from).to_vec();
    let (protocol, mut shares) = (Protocol { methods, ..Protocol::default() }, Vec::new());
    let history = simulate(&Town::random(30, 30, 3).city(), 120, 5);
    let found = protocol.compare(Rc::new(history), &mut |share| shares.push(share)).unwrap();
    let order: Vec<&str> = found.results.iter().map(|result| result.method.as_str()).collect();
    assert_eq!(order, ["flaneur", "popularity", "random"]);
    let gap = found.results[1].behind.unwrap();
    assert!(gap.mean > 2.0 * gap.standard_error, "{gap:?}");
    assert!(shares.is_sorted() && shares.last() > Some(&0.98));
    assert!(
        found.to_csv().contains("flaneur,length,simulated,")
            && found.to_text().contains("simulated")
    );
}

#[test]
fn the_command_writes_predictions_a_table_and_json() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("evaluate");
    fs::create_dir_all(&folder).unwrap();
    let pois = "poiID,poiCat,poiLon,poiLat\n1,Park,10,45\n2,Park,10.01,45\n3,Art,10.02,45\n4,Art,10.03,45\n";
    let mut trips = "userID,trajID,poiID,startTime,endTime\n".to_owned();
    for (trip, route) in [(7, [1, 2, 4]), (8, [1, 2, 4]), (9, [4, 3, 1])] {
        // The rows of the public files are not in visiting order.
        for index in [2, 0, 1] {
            let time = 1_719_828_000 + 900 * index;
            trips += &format!("user{trip},{trip},{},{time},{}\n", route[index], time + 60);
        }
    }
    fs::write(folder.join("poi.csv"), pois).unwrap();
    fs::write(folder.join("traj.csv"), trips).unwrap();
    let run = |options: &str| {
        let words = format!("evaluate --pois poi.csv --trips traj.csv {options}");
        let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
        command.current_dir(&folder).args(words.split(' ')).output().unwrap()
    };

    let output = run("--method popularity --predictions out.jsonl --csv out.csv --json");
    let found: Comparison = serde_json::from_slice(&output.stdout).unwrap();
    assert_near(&found.results[0].f1, &[1.0, 1.0, 2.0 / 3.0]);
    let lines = fs::read_to_string(folder.join("out.jsonl")).unwrap();
    let last: Value = serde_json::from_str(lines.lines().nth(2).unwrap()).unwrap();
    assert_eq!(last, serde_json::json!({ "trajID": 9, "pois": [4, 2, 1] }));
    let table = fs::read_to_string(folder.join("out.csv")).unwrap();
    assert!(table.contains("\npopularity,length,real,3,0.8889,0.1111,"), "{table}");

    let refusals = [
        ("--method oracle", "no method called \"oracle\""),
        ("--method imp,clip --predictions out.jsonl", "one method at a time"),
    ];
    for (options, cause) in refusals {
        let output = run(options);
        assert!(output.stdout.is_empty() && output.status.code() == Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}
