//! Ways that are chosen for more than speed.

use std::collections::BTreeSet;

use flaneur::{
    city::{Basemap, City, Kind, Layer, LayerKind, Point, Surface, Town, Traits},
    import::Supplement,
    plan::Leg,
    travel::{Charm, Liking, Router, Walker},
    units::{LatLon, Random},
};
use serde_json::{Value, json};

use crate::{
    conditions::{by_method, with},
    trips::*,
};

/// The quickest way from the start to the one sight runs for a kilometre along row 1.
fn strip() -> Town {
    let mut town = Town::grid(11, 4);
    town.place("Tower", Kind::Tower, 10, 1);
    town
}

fn leg(city: City, until: &str, mut wishes: Value) -> Leg {
    wishes["days"] = json!([{ "date": TUESDAY, "from": "10:00", "until": until, "start": corner(0, 1), "openEnd": true }]);
    wishes["mustSee"] = json!(["node/1"]);
    let mut tourist = Tourist::in_city(city, wishes);
    let before = tourist.edit(json!({ "type": "retime" }));
    assert_eq!(before.itinerary, *tourist.plan());
    tourist.stops(0)[0].leg.clone()
}

/// The row on which a leg passes the middle of the strip.
fn row(leg: &Leg) -> u32 {
    let passes = |row| {
        leg.path.iter().any(|&[lat, lon]| Town::corner(5, row).metres_to(LatLon { lat, lon }) < 1.0)
    };
    (0..4).find(|&row| passes(row)).unwrap()
}

/// A table with some records every 25 m along a row.
pub fn along(row: u32, header: &str, cells: &[&str]) -> String {
    let [west, east] = [0, 10].map(|column| Town::corner(column, row));
    let spots = (0..=40).map(|step| west.lon + (east.lon - west.lon) * f64::from(step) / 40.0);
    let rows =
        spots.flat_map(|lon| cells.iter().map(move |cell| format!("{},{lon},{cell}\n", west.lat)));
    format!("lat,lon,{header}\n{}", String::from_iter(rows))
}

#[test]
fn a_beautiful_way_goes_by_the_park_within_its_limit_and_the_days_hours() {
    let (mut city, mut park) = (strip().city(), Layer::new(LayerKind::Park));
    let ring = [(0, 2), (10, 2), (10, 3), (0, 3)].map(|(x, y)| Point::from(Town::corner(x, y)));
    park.push(None, [&ring[..]]);
    city.parts.set(&Basemap { layers: vec![park] });
    let ways = |detour| json!({ "ways": { "prefer": "beautiful", "detour": detour } });
    let found = leg(city.clone(), "12:00", ways(0.25));
    assert_eq!((row(&found), found.metres / 10, found.minutes), (2, 120, 16));
    assert_eq!(found.notes[0].text, "A more beautiful way, 2 minutes longer.");
    assert_eq!(row(&leg(city.clone(), "12:00", ways(0.1))), 1);
    assert_eq!(row(&leg(city.clone(), "10:40", ways(0.25))), 1);
    let mut frugal = ways(0.25);
    frugal["budget"] = json!({ "metres": 1100 });
    assert_eq!(row(&leg(city, "12:00", frugal)), 1);
}

#[test]
fn a_quiet_way_leaves_the_main_road() {
    let mut town = strip();
    for column in 0..10 {
        town.join((column, 1), (column + 1, 1), Surface::Road);
    }
    assert_eq!(row(&leg(town.city(), "12:00", json!({}))), 1);
    assert_ne!(row(&leg(town.city(), "12:00", json!({ "ways": { "prefer": "quiet" } }))), 1);
}

#[test]
fn rain_prefers_the_arcade_only_while_it_falls() {
    let mut town = strip();
    for column in 0..10 {
        town.join((column, 0), (column + 1, 0), Surface::Footway).traits = Traits::COVERED;
    }
    let rain = |from| json!({ "rain": [{ "date": TUESDAY, "from": from, "until": "18:00" }] });
    assert_eq!(row(&leg(town.city(), "12:00", rain("09:00"))), 0);
    assert_eq!(row(&leg(town.city(), "12:00", rain("11:00"))), 1);
}

#[test]
fn photos_incidents_and_ratings_move_the_way() {
    let way = |kind, table: String, prefer| {
        row(&leg(
            with(strip().city(), kind, &table),
            "12:00",
            json!({ "ways": { "prefer": prefer } }),
        ))
    };
    assert_eq!(way(Supplement::Photos, along(2, "user", &["a", "b", "c"]), "scenic"), 2);
    assert_eq!(way(Supplement::Ratings, along(0, "Rating", &["5"]), "happy"), 0);
    let incidents = along(1, "weight", &["4"]) + &along(2, "weight", &["4"]);
    assert_eq!(way(Supplement::Incidents, incidents, "safe"), 0);
}

/// Every path without a loop to the far corner of a 4 by 4 grid, as its blocks and their charm.
fn every_path(
    city: &City,
    scores: &[f32],
    path: &mut Vec<u32>,
    sum: f64,
    found: &mut Vec<(usize, f64)>,
) {
    let here = path[path.len() - 1];
    if here == 15 {
        return found.push((path.len() - 1, sum));
    }
    for (edge, score) in city.streets.edges().iter().zip(scores) {
        let next = if edge.from == here {
            edge.to
        } else if edge.to == here {
            edge.from
        } else {
            continue;
        };
        if !path.contains(&next) {
            path.push(next);
            every_path(city, scores, path, sum + f64::from(*score), found);
            path.pop();
        }
    }
}

#[test]
fn among_enough_paths_the_choice_equals_brute_force() {
    let (city, mut lengths) = (Town::grid(4, 4).city(), BTreeSet::new());
    let mut router = Router::new(&city, Walker::default());
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let scores: Vec<f32> = city.streets.edges().iter().map(|_| random.unit().powi(2)).collect();
        let mut paths = Vec::new();
        every_path(&city, &scores, &mut vec![0], 0.0, &mut paths);
        let means =
            paths.iter().filter(|path| path.0 <= 8).map(|&(blocks, sum)| sum / blocks as f64);
        let best = means.fold(0.0, f64::max);
        let mut liking =
            Liking { charm: Charm::Happy, scores: &scores, detour: 0.4, among: Some(5000) };
        let Some(found) = router.pleasant_walk(Town::corner(0, 0), Town::corner(3, 3), liking)
        else {
            continue;
        };
        assert!((found.charm - best).abs() < 0.002, "seed {seed}: {} {best}", found.charm);
        lengths.insert((found.walk.metres + 50) / 100);
        liking.among = None;
        let weighed = router.pleasant_walk(Town::corner(0, 0), Town::corner(3, 3), liking);
        assert!(weighed.is_none_or(|found| found.walk.metres < 810 && found.charm <= best + 0.002));
    }
    assert_eq!(lengths, [6, 8].into());
}

#[test]
fn the_route_methods_follow_their_files() {
    let days = json!([{ "date": TUESDAY, "from": "10:00", "until": "12:00", "start": corner(0, 1), "openEnd": true }]);
    let incidents = along(1, "weight", &["4"]) + &along(0, "weight", &["4"]);
    for (method, kind, table, expected) in [
        ("happy-route", Supplement::Ratings, along(0, "happiness", &["5"]), 0),
        ("scenic-route", Supplement::Photos, along(2, "user", &["a", "b", "c"]), 2),
        ("safe-route", Supplement::Incidents, incidents, 2),
    ] {
        let plan = by_method(with(strip().city(), kind, &table), method, days.clone());
        assert_eq!(row(&plan.days[0].stops[0].leg), expected, "{method}");
        let plain = by_method(strip().city(), method, days.clone());
        assert!(plain.notes.iter().any(|note| note.text.contains(" stand")), "{method}");
    }
}
