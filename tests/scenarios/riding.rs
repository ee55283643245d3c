//! The choice of mode: budgets, roads, traffic, mapped lines, edits, exports and methods.

use flaneur::{
    city::{City, Kind, Town, Traffic},
    export::{Format, directions, read_link, write_link},
    import::{PackOptions, Packed, add_timetable, add_traffic, pack, speed_table},
    methods,
    plan::{Edit, Itinerary, Leg, Mode, Planner, Request, Trip},
    taste::Profile,
    units::Random,
};
use serde_json::{Value, json};

use crate::{
    feeds::{FORT, Gtfs, legs, long_town, outing, plan, rides, says, verify_rides},
    trips::{TUESDAY, WEDNESDAY, corner},
};

fn modes(plan: &Itinerary) -> Vec<Mode> {
    plan.days.iter().flat_map(legs).map(|leg| leg.mode).collect()
}

fn apply(planner: &Planner, trip: &Trip, edit: Value) -> Trip {
    planner.apply(trip, &serde_json::from_value::<Edit>(edit).unwrap()).unwrap()
}

/// The long town as a map: a south street with `tags`, and a north one 500 m away that joins it at
/// both ends. A car does 22 km/h on either, and a bicycle 14. Node 100 + N is at corner N.
fn mapped(tags: &str, more: &str) -> Packed {
    let node = |id: u32, column, row, tags: &str| {
        let at = Town::corner(column, row);
        format!("<node id='{id}' lat='{}' lon='{}'>{}</node>", at.lat, at.lon, xml_tags(tags))
    };
    let way = |id: u32, nodes: Vec<u32>, tags: &str| {
        let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
        format!("<way id='{id}'>{nodes}{}</way>", xml_tags(&format!("highway=residential {tags}")))
    };
    let mut text = node(1, 60, 0, "name=Fort historic=castle opening_hours=24/7 fee=no");
    text.extend([node(2, 0, 5, ""), node(3, 60, 5, "")]);
    text.extend((0..=60).map(|column| {
        node(100 + column, column, 0, &format!("highway=bus_stop name=Stop{column}"))
    }));
    text.extend([way(1, (101..=159).collect(), tags), way(2, vec![101, 100, 2, 3, 160, 159], "")]);
    let options = PackOptions { timezone: Some("Etc/GMT-1".into()), ..PackOptions::default() };
    pack(format!("<osm>{text}{more}</osm>").as_bytes(), &options, &mut |_| ()).unwrap()
}

fn xml_tags(tags: &str) -> String {
    let pairs = tags.split_whitespace().filter_map(|tag| tag.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

fn bus_route(tags: &str) -> String {
    let stops: String = [101, 130, 159]
        .map(|id| format!("<member type='node' ref='{id}' role='platform'/>"))
        .concat();
    let tags = xml_tags(&format!("type=route route=bus to=Fort interval=10 {tags}"));
    format!("<relation id='1'>{stops}<member type='way' ref='1' role=''/>{tags}</relation>")
}

/// There and back, for one to whom money is no object.
fn drive(city: &City, mode: &str, from: &str) -> [Leg; 2] {
    let wishes =
        json!({ "modes": [mode], "minutes": { FORT: 60 }, "travel": { "moneyPerHour": 900 } });
    let day = plan(city.clone(), &outing(from, "22:00", wishes)).days.remove(0);
    [day.stops[0].leg.clone(), day.way_back]
}

fn hundreds(legs: [Leg; 2]) -> [i32; 2] {
    legs.map(|leg| (leg.rides[0].metres + 50) / 100)
}

#[test]
fn one_way_streets_and_access_bind_those_that_they_name() {
    let cases = [
        ("oneway=yes", [[60, 70], [60, 70], [60, 70]]),
        ("oneway=-1 oneway:bicycle=no", [[60, 60], [70, 60], [70, 60]]),
        ("motor_vehicle=no taxi=yes", [[60, 60], [70, 70], [60, 60]]),
        ("bicycle=no", [[70, 70], [60, 60], [60, 60]]),
    ];
    for (tags, expected) in cases {
        let city = mapped(tags, "").city;
        assert_eq!(
            ["bicycle", "car", "taxi"].map(|mode| hundreds(drive(&city, mode, "09:00"))),
            expected,
            "{tags}"
        );
        assert_eq!(drive(&city, "walk", "09:00").map(|leg| (leg.metres + 50) / 100), [60, 60]);
    }
}

#[test]
fn a_taxi_is_taken_where_the_time_is_worth_the_fare() {
    let city = mapped("", "").city;
    let with = |hour: u32| {
        let travel = json!({ "taxiBase": 4, "taxiPerKm": 1, "moneyPerHour": hour });
        plan(
            city.clone(),
            &outing("09:00", "18:00", json!({ "modes": ["taxi"], "travel": travel })),
        )
    };
    // Five minutes' wait and 16.4 of driving save 58 minutes, less 4 for the boarding, for 10.
    let (taken, leg) = (with(12), with(12).days[0].stops[0].leg.clone());
    assert_eq!(
        (leg.mode, leg.minutes, leg.fares().round(), taken.metres / 10),
        (Mode::Taxi, 22, 10.0, 0)
    );
    assert_eq!(modes(&with(10)), [Mode::Walk; 2]);
}

#[test]
fn a_city_without_roads_says_so_and_a_pram_takes_no_bicycle() {
    let old = City::from_bytes(include_bytes!("../samples/town-v1.flaneur")).unwrap();
    let day = json!({ "date": TUESDAY, "from": "09:00", "until": "12:00" });
    let request =
        Request::from_json(&json!({ "days": [day], "modes": ["car"] }).to_string()).unwrap();
    assert!(says(&plan(old, &request), "has no roads"));
    let pram = plan(
        mapped("", "").city,
        &outing("09:00", "18:00", json!({ "modes": ["bicycle"], "access": "noStairs" })),
    );
    assert!(says(&pram, "not sent by bicycle") && modes(&pram) == [Mode::Walk; 2]);
}

#[test]
fn mapped_lines_give_estimates_until_there_is_a_timetable() {
    let mut city = mapped("", &bus_route("ref=7")).city;
    let estimated = plan(city.clone(), &outing("09:00", "18:00", json!({})));
    let (leg, ride) = (&estimated.days[0].stops[0].leg, &estimated.days[0].stops[0].leg.rides[0]);
    // At the stop by 09:05; half a headway, 5.8 km at 20 km/h, and one stop of 25 s.
    assert_eq!(
        (rides(leg).as_str(), ride.estimated, ride.every_minutes),
        ("7 09:05 09:28", true, Some(10))
    );
    assert!(
        ride.to == "Stop59"
            && says(&estimated, "estimates")
            && estimated.days[0].way_back.rides.is_empty()
    );
    add_timetable(&mut city, &Gtfs::shuttle().zip()).unwrap();
    assert_eq!(
        rides(&plan(city, &outing("09:00", "18:00", json!({}))).days[0].stops[0].leg),
        "1 09:10 09:25"
    );
}

#[test]
fn night_buses_on_the_map_are_not_ridden_by_day() {
    let rides_by_day = |tags| {
        let city = mapped("", &bus_route(tags)).city;
        !plan(city, &outing("09:00", "18:00", json!({}))).days[0].stops[0].leg.rides.is_empty()
    };
    assert_eq!(
        ["ref=N2", "ref=7 by_night=only", "ref=7 service=night"].map(rides_by_day),
        [false; 3]
    );
    assert_eq!(["ref=Nord", "ref=N2 by_night=no"].map(rides_by_day), [true; 2]);
}

#[test]
fn traffic_slows_cars_by_hour_and_weekday() {
    let mut city = mapped("", "").city;
    let table =
        "Speeds\n\nDay;From;Until;Speed (km/h)\nMo-Fr;08:00;10:00;12,0\nweekend;0:00;24:00;10";
    add_traffic(&mut city, &[table.as_bytes()]).unwrap();
    let minutes = |city: &City, mode, from| drive(city, mode, from)[0].minutes;
    // Five minutes' wait, then 6 km: 30 minutes at 12 km/h, and 16.4 on a clear road. The quarter
    // from 09:45 has 10 minutes for 2 km, and 10.9 for the other four.
    assert!((35..=36).contains(&minutes(&city, "taxi", "08:30")));
    assert_eq!(["09:45", "11:00"].map(|from| minutes(&city, "taxi", from)), [26, 22]);
    assert_eq!(minutes(&city, "bicycle", "08:30"), minutes(&city, "bicycle", "11:00"));
    add_traffic(&mut city, &[b"hour,percent\n11,50"]).unwrap();
    assert_eq!(["08:30", "11:00"].map(|from| minutes(&city, "taxi", from)), [22, 38]);
    let before = city.clone();
    for (table, message) in [
        ("hour,speed\n8,20\n9,fast", "line 3"),
        ("hour,speed\n8,0", "line 2"),
        ("hour,cars\n8,1", "speed"),
    ] {
        assert!(
            add_traffic(&mut city, &[table.as_bytes()])
                .unwrap_err()
                .1
                .to_string()
                .contains(message)
        );
    }
    assert_eq!(city, before);
}

/// Simulated taxis on a Monday: a block in 36 s at 08:00, and in 18 s at 14:00. Then each parks.
fn taxi_traces(taxis: u32) -> String {
    let mut text = "taxi_id,time,lon,lat\n".to_owned();
    for (hour, pace) in [(8, 36), (14, 18)] {
        for (step, taxi) in (0..95).flat_map(|step| (0..taxis).map(move |taxi| (step, taxi))) {
            let (at, seconds) = (Town::corner(step.min(60), 0), step * pace);
            text += &format!(
                "{taxi},2027-05-03 {hour:02}:{:02}:{:02},{},{}\n",
                seconds / 60,
                seconds % 60,
                at.lon,
                at.lat
            );
        }
    }
    text
}

#[test]
fn traffic_is_learned_from_traces_and_no_lone_journey_is_stored() {
    let mut city = mapped("", "").city;
    let mut learn = |taxis| {
        add_traffic(&mut city, &[taxi_traces(taxis).as_bytes()]).unwrap();
        city.parts.get::<Traffic>().unwrap().unwrap()
    };
    let (one, many) = (learn(1), learn(3));
    // Monday, Tuesday, and no word on Saturday.
    assert_eq!([8, 14, 24 + 8, 120 + 8].map(|hour| many.everywhere[hour]), [10, 20, 10, 0]);
    assert!(one.areas.is_empty() && !many.areas.is_empty());
    add_traffic(&mut city, &[speed_table(&many).as_bytes()]).unwrap();
    assert_eq!(city.parts.get().unwrap(), Some(many));
    assert!((41..=42).contains(&drive(&city, "taxi", "08:00")[0].minutes));
}

#[test]
fn a_budget_pays_for_the_rides_that_it_can() {
    let with = |money: f64, until| {
        plan(
            Gtfs::shuttle().city(),
            &outing("09:00", until, json!({ "budget": { "money": money } })),
        )
    };
    assert_eq!(modes(&with(5.0, "12:00")), [Mode::Transit; 2]);
    assert_eq!(modes(&with(0.0, "14:00")), [Mode::Walk; 2]);
    let short = with(2.0, "12:00");
    assert!(short.days[0].stops.is_empty() && short.left_out[0].id == FORT);
}

#[test]
fn only_metres_on_foot_count_against_the_limits_on_walking() {
    for wishes in
        [json!({ "budget": { "metres": 600 } }), json!({ "travel": { "mostWalkMetres": 300 } })]
    {
        assert_eq!(
            modes(&plan(Gtfs::shuttle().city(), &outing("09:00", "18:00", wishes))),
            [Mode::Transit; 2]
        );
    }
    let barred = plan(
        long_town().city(),
        &outing("09:00", "18:00", json!({ "travel": { "mostWalkMetres": 300 } })),
    );
    assert_eq!(barred.left_out[0].cause, "It means a longer walk than you allowed.");
}

/// Sights of every kind along the whole town.
fn busy_town(seed: u64) -> Town {
    let (mut town, mut random) = (long_town(), Random::new(seed));
    for number in 0..30 {
        let kind =
            [Kind::Museum, Kind::Park, Kind::Church, Kind::Viewpoint, Kind::Restaurant][number % 5];
        let place = town.place(
            &format!("Sight {number}"),
            kind,
            random.below(61) as u32,
            random.below(3) as u32,
        );
        (place.fame, place.price_cents) =
            (random.between(20, 90) as u8, Some(100 * random.below(4) as u32));
    }
    town
}

#[test]
fn riding_brings_far_places_onto_the_shortlist() {
    let mut town = long_town();
    for number in 0..300 {
        town.place(&format!("Square {number}"), Kind::Square, number % 12, number % 3).fame = 20;
    }
    let has_fort = |modes: Value| {
        let request = outing("09:00", "12:00", json!({ "mustSee": [], "modes": modes }));
        plan(Gtfs::shuttle().in_town(&town), &request).find(FORT).is_some()
    };
    assert_eq!([has_fort(json!([])), has_fort(json!(["transit"]))], [false, true]);
}

#[test]
fn random_trips_and_their_edits_keep_every_limit_and_reopen_the_same() {
    let mut roads = mapped("oneway=yes", "").city;
    add_traffic(&mut roads, &[b"from,until,speed\n9,11,8\n16,18,10"]).unwrap();
    add_timetable(&mut roads, &Gtfs::shuttle().trip("X", "10@11:00 20@11:02 45@11:07").zip())
        .unwrap();
    let mut ridden = 0;
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let planner = Planner::new(City { parts: roads.parts.clone(), ..busy_town(seed).city() });
        let mut maybe = |value: Value| if random.chance(0.4) { value } else { Value::Null };
        let day = |date| json!({ "date": date, "from": "09:00", "until": "15:00", "start": corner(0, 0) });
        let modes =
            [&["transit"][..], &["transit", "taxi"], &["bicycle", "car", "transit"], &["taxi"]]
                [seed as usize % 4];
        let wishes = json!({
            "days": [day(TUESDAY), day(WEDNESDAY)], "mustSee": [], "modes": modes, "coverage": seed % 5 == 0,
            "budget": { "money": maybe(json!(30)), "moneyPerDay": maybe(json!(14)), "metresPerDay": maybe(json!(4000)) },
            "travel": { "mostWalkMetres": maybe(json!(900)), "faresPerDay": maybe(json!(8)) },
        });
        let trip = planner.plan(&outing("09:00", "15:00", wishes), &Profile::default()).unwrap();
        let reopened = planner.open(&read_link(&write_link(&trip).unwrap()).unwrap()).unwrap();
        assert_eq!(reopened.itinerary.days, trip.itinerary.days, "seed {seed}");
        assert_eq!(planner.recheck(&trip), [], "seed {seed}");
        let first = trip.itinerary.stops().next().unwrap().key.clone();
        let edits = [
            json!({ "type": "add", "place": FORT }),
            json!({ "type": "fill" }),
            json!({ "type": "done", "stop": first }),
        ];
        for trip in edits.map(|edit| apply(&planner, &trip, edit)).iter().chain([&trip]) {
            assert!(
                !trip.itinerary.is_broken(),
                "seed {seed}: {:?}",
                trip.itinerary.all_notes().collect::<Vec<_>>()
            );
            verify_rides(trip);
        }
        ridden +=
            trip.itinerary.days.iter().flat_map(legs).filter(|leg| !leg.rides.is_empty()).count();
    }
    assert!(ridden > 30, "{ridden}");
}

#[test]
fn running_late_takes_a_later_bus_and_a_new_timetable_is_flagged() {
    let planner = Planner::new(Gtfs::shuttle().city());
    let trip = planner.plan(&outing("09:00", "13:00", json!({})), &Profile::default()).unwrap();
    let late = apply(&planner, &trip, json!({ "type": "late", "day": 0, "minutes": 10 }));
    assert_eq!(rides(&late.itinerary.days[0].stops[0].leg), "1 09:40 09:55");
    let changed = Planner::new(Gtfs::shuttle().replace("stop_times", "09:10", "09:12").city());
    assert_eq!(changed.recheck(&trip)[0].text, "Fort: Line 1 at 09:10 is no longer the way there.");
}

#[test]
fn exports_and_directions_tell_of_the_rides() {
    let trip = Planner::new(Gtfs::shuttle().city())
        .plan(&outing("09:00", "13:00", json!({})), &Profile::default())
        .unwrap();
    for format in Format::ALL {
        let text = format.write(&trip).replace("\r\n ", "").replace("\\,", ",");
        assert!(
            text.contains(
                "Bus 1 towards Stop 59: Stop 1 09:10 to Stop 59 09:25, 2 stops, fare 2.50."
            ),
            "{text}"
        );
        assert!(format == Format::Csv || text.contains("Stop 59 10:40"), "{text}");
    }
    assert!(directions(&trip, 0, 0)[0].url.ends_with("travelmode=transit"));
}

fn by_method(city: City, method: &str, from: &str, until: &str, mut wishes: Value) -> Itinerary {
    wishes["method"] = json!(method);
    wishes["modes"] = json!([]);
    methods::planner(city)
        .plan(&outing(from, until, wishes), &Profile::default())
        .unwrap()
        .itinerary
}

#[test]
fn tripplanner_names_the_must_see_that_the_traffic_costs() {
    let mut town = long_town();
    for (name, column, fame) in [("Mill", 30, 40), ("Well", 0, 30)] {
        town.place(name, Kind::Square, column, 0).fame = fame;
    }
    let mut city = City { parts: mapped("", "").city.parts, ..town.city() };
    add_traffic(&mut city, &[b"from,until,speed\n8,12,12"]).unwrap();
    let wishes = json!({
        "mustSee": [FORT, "node/2"], "minutes": { "node/2": 30, "node/3": 10 }, "travel": { "moneyPerHour": 900 },
    });
    // In the jam the fort takes 36 + 60 + 36 minutes, and the mill 35 more. Clear, both take 140.
    let jammed = by_method(city.clone(), "tripplanner", "08:00", "10:30", wishes.clone());
    assert!(says(&jammed, "suggests dropping Mill.") && jammed.left_out[0].name == "Mill");
    assert!(jammed.find("node/3").is_some(), "the spare time is filled");
    assert!(by_method(city, "tripplanner", "13:00", "15:30", wishes).left_out.is_empty());
}

#[test]
fn ecompass_takes_whatever_arrives_first_at_the_time_of_leaving() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@10:00 60@10:16").set("fare_attributes", "fare_id,price\nsingle,2");
    // The walk takes 81 minutes. From 09:00 the bus is five sooner, which the default finds too dear.
    let first = |from| {
        by_method(feed.city(), "ecompass", from, "14:00", json!({})).days[0].stops[0].leg.mode
    };
    assert_eq!([first("08:50"), first("09:00")], [Mode::Walk, Mode::Transit]);
    let mut slow = Gtfs::new();
    slow.trip("1", "1@09:03 60@10:16");
    assert_eq!(modes(&plan(slow.city(), &outing("09:00", "14:00", json!({}))))[0], Mode::Walk);
    assert_eq!(
        modes(&by_method(slow.city(), "ecompass", "09:00", "14:00", json!({})))[0],
        Mode::Transit
    );
}

#[test]
fn transport_cost_keeps_to_the_fares_and_drops_a_long_detour() {
    let fares = |most: f64| {
        by_method(
            Gtfs::shuttle().city(),
            "transport-cost",
            "09:00",
            "14:00",
            json!({ "travel": { "faresPerDay": most } }),
        )
    };
    assert_eq!([fares(5.0).money, fares(2.0).money], [5.0, 0.0]);
    let mut town = long_town();
    for column in [2, 4, 6] {
        town.place(&format!("Square {column}"), Kind::Square, column, 1).fame = 60;
    }
    // The fort adds 10.8 km to a round of 1.2.
    let city = Gtfs::shuttle().in_town(&town);
    assert!(
        plan(city.clone(), &outing("09:00", "14:00", json!({ "mustSee": [] })))
            .find(FORT)
            .is_some()
    );
    let smooth = by_method(city, "transport-cost", "09:00", "14:00", json!({ "mustSee": [] }));
    assert!(
        says(&smooth, "Fort is left out as a long detour") && says(&smooth, "so it is 10 a day")
    );
    assert_eq!((smooth.find(FORT), smooth.stops().count()), (None, 3));
}
