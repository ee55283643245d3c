//! GTFS feeds, from the file to the rides of a plan.

use flaneur::{
    city::{City, CityFile, Part, Timetable, Town, Vehicle},
    import::add_timetable,
    plan::Mode,
    travel::{Period, Rider, Router, Transit, Walker},
    units::{Clock, HOUR, MINUTE, Random},
};
use serde_json::json;

use crate::{
    feeds::{FORT, Gtfs, long_town, outing, plan, rides, says, way_to_fort},
    time_expanded::TimeExpanded,
    trips::TUESDAY,
};

fn taken(feed: &Gtfs, from: &str) -> String {
    rides(&way_to_fort(feed, from, json!({})))
}

#[test]
fn a_leg_names_its_line_stops_times_and_fare() {
    let plan = plan(Gtfs::shuttle().city(), &outing("09:00", "12:00", json!({})));
    let (day, leg) = (&plan.days[0], &plan.days[0].stops[0].leg);
    let ride = &leg.rides[0];
    assert_eq!(
        (leg.mode, ride.vehicle, rides(leg).as_str()),
        (Mode::Transit, Vehicle::Bus, "1 09:10 09:25")
    );
    assert_eq!(
        [&ride.from, &ride.to, &ride.headsign, &ride.colour],
        ["Stop 1", "Stop 59", "Stop 59", "#c63920"]
    );
    assert_eq!((ride.stops, ride.fare, ride.estimated, plan.money), (2, Some(2.5), false, 5.0));
    // 80 s to the stop and a minute in hand; 80 s from the other. An hour later the 10:40 is next.
    let times = [day.depart, day.stops[0].arrive, day.finish].map(|time| time.to_string());
    assert_eq!(times, ["09:07", "09:27", "10:57"]);
    assert!((400..410).contains(&plan.metres) && plan.credit.ends_with("timetable of Town Buses"));
}

#[test]
fn a_bus_that_cannot_be_reached_in_time_is_not_taken() {
    assert_eq!(taken(&Gtfs::shuttle(), "09:07"), "1 09:10 09:25");
    assert_eq!(taken(&Gtfs::shuttle(), "09:08"), "1 09:40 09:55");
}

#[test]
fn calendars_and_their_exceptions_decide_the_days() {
    let mut feed = Gtfs::shuttle();
    feed.set("calendar_dates", "service_id,date,exception_type\nall,20270511,2");
    let idle = plan(feed.city(), &outing("09:00", "14:00", json!({})));
    assert!(
        says(&idle, "has no service on 2027-05-11") && idle.days[0].stops[0].leg.mode == Mode::Walk
    );
    feed.0.remove("calendar");
    assert_eq!(taken(feed.replace("calendar_dates", "11,2", "11,1"), "09:00"), "1 09:10 09:25");
    assert_eq!(taken(Gtfs::shuttle().replace("calendar", "all,1,1", "all,1,0"), "09:00"), "");
}

#[test]
fn a_feed_that_does_not_cover_the_date_is_reported_and_not_used() {
    let city = Gtfs::shuttle().replace("calendar", "20270531", "20270510").city();
    let mut asked = plan(city.clone(), &outing("09:00", "14:00", json!({})));
    assert!(says(&asked, "runs from 2027-05-01 to 2027-05-10. It does not cover 2027-05-11"));
    asked.notes.clear();
    assert_eq!(asked, plan(city, &outing("09:00", "14:00", json!({ "modes": [] }))));
    assert!(says(&plan(long_town().city(), &outing("09:00", "14:00", json!({}))), "no timetable"));
}

#[test]
fn times_past_midnight_belong_to_the_day_before() {
    let mut feed = Gtfs::new();
    feed.trip("N", "1@24:30 59@24:45").replace("calendar", "all,1,1", "all,1,0");
    assert_eq!(taken(&feed, "00:10"), "N 00:30 00:45");
    assert_eq!(taken(&feed, "23:59"), "");
    assert_eq!(taken(feed.replace("calendar", "all,1,0", "all,0,1"), "23:59"), "N 24:30 24:45");
}

#[test]
fn blank_times_are_shared_out_by_distance() {
    // 58 blocks in 29 minutes: stop 41 is 20 minutes out, and the 09:29 from there is missed.
    let mut feed = Gtfs::new();
    feed.trip("1", "1@09:10 11@ 41@ 59@09:39!")
        .trip("2", "41@09:29 60@09:33")
        .trip("2", "41@09:32 60@09:36");
    let leg = way_to_fort(&feed, "09:00", json!({}));
    assert_eq!(
        (rides(&leg).as_str(), leg.rides[0].interpolated),
        ("1 09:10 09:30, 2 09:32 09:36", true)
    );
}

#[test]
fn frequencies_repeat_a_trip_and_allow_for_a_whole_headway() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@00:00 59@00:15").set(
        "frequencies",
        "trip_id,start_time,end_time,headway_secs,exact_times\nt1,08:00:00,09:20:00,600,1",
    );
    assert_eq!([taken(&feed, "09:00"), taken(&feed, "09:10")], ["1 09:10 09:25", ""]);
    let leg = way_to_fort(feed.replace("frequencies", "600,1", "600,0"), "09:00", json!({}));
    assert_eq!((rides(&leg).as_str(), leg.rides[0].every_minutes), ("1 09:05 09:30", Some(10)));
}

#[test]
fn a_change_takes_what_the_feed_says() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@09:10 30@09:15");
    for calls in ["30@09:15 60@09:20", "30@09:17 60@09:22", "30@09:25 60@09:30"] {
        feed.trip("2", calls);
    }
    let mut second = |rule: &str| {
        feed.set(
            "transfers",
            &format!("from_stop_id,to_stop_id,transfer_type,min_transfer_time\ns30,s30,{rule}"),
        );
        taken(&feed, "09:00").split(' ').nth(4).unwrap_or("none").to_owned()
    };
    assert_eq!(["0,", "1,", "2,300", "3,"].map(&mut second), ["09:17", "09:15", "09:25", "none"]);
}

#[test]
fn a_change_must_save_what_a_boarding_costs() {
    let mut feed = Gtfs::new();
    feed.trip("slow", "1@09:10 60@09:33")
        .trip("1", "1@09:12 30@09:18")
        .trip("2", "30@09:20 60@09:30");
    let with = |minutes: u32| {
        rides(&way_to_fort(&feed, "09:00", json!({ "travel": { "boardingMinutes": minutes } })))
    };
    assert_eq!([with(4), with(2)], ["slow 09:10 09:33", "1 09:12 09:18, 2 09:20 09:30"]);
}

#[test]
fn nobody_gets_on_or_off_where_the_feed_forbids_it() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@09:10- 5@09:12 55@09:20 59@09:22!");
    let ride = &way_to_fort(&feed, "09:00", json!({})).rides[0];
    assert_eq!([&ride.from, &ride.to], ["Stop 5", "Stop 55"]);
}

#[test]
fn a_wheelchair_waits_for_a_bus_that_takes_it() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@09:10 59@09:25")
        .trip("1", "1@09:20 59@09:35")
        .replace("trips", "t1,,", "t1,,2");
    let leg = way_to_fort(&feed, "09:00", json!({ "access": "wheelchair" }));
    assert!(rides(&leg) == "1 09:20 09:35" && leg.notes[0].text.contains("not confirmed"));
    assert_eq!(
        rides(&way_to_fort(&feed, "09:00", json!({ "access": "noStairs" }))),
        "1 09:10 09:25"
    );
}

#[test]
fn times_are_in_the_zone_of_the_agency() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@08:10 59@08:25").replace("agency", "Etc/GMT-1", "UTC");
    assert_eq!(taken(&feed, "09:00"), "1 09:10 09:25");
}

#[test]
fn a_service_day_counts_from_noon_when_the_clocks_change() {
    let mut city = Gtfs::shuttle().city();
    let small_hours = city.meta.zone.utc(TUESDAY.parse().unwrap(), 2 * HOUR).and_utc().timestamp();
    city.meta.zone.changes.push((small_hours, 2 * HOUR));
    let day = &plan(city, &outing("09:00", "12:00", json!({}))).days[0];
    assert_eq!(rides(&day.stops[0].leg), "1 09:10 09:25");
}

#[test]
fn a_city_without_streets_rides_too() {
    let city = City { streets: Default::default(), ..Gtfs::shuttle().city() };
    let plan = plan(city, &outing("09:00", "12:00", json!({})));
    assert!(rides(&plan.days[0].stops[0].leg) == "1 09:10 09:25" && says(&plan, "is an estimate"));
}

#[test]
fn a_fare_follows_the_zones_of_the_ride() {
    let mut feed = Gtfs::shuttle();
    feed.set("fare_attributes", "fare_id,price\nnear,1.20\nfar,3.10")
        .set("fare_rules", "fare_id,origin_id,destination_id\nnear,z0,z0\nfar,z0,z1");
    assert_eq!(way_to_fort(&feed, "09:00", json!({})).fares(), 3.1);
    feed.set("fare_rules", "fare_id,contains_id\nnear,z0\nfar,z0\nfar,z1");
    assert_eq!(way_to_fort(&feed, "09:00", json!({})).fares(), 3.1);
}

#[test]
fn a_ride_follows_its_shape() {
    let mut feed = Gtfs::new();
    feed.trip("1", "1@09:10 59@09:25")
        .set("trips", "route_id,service_id,trip_id,shape_id\n1,all,t1,north");
    feed.set("shapes", "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence");
    for (number, (column, row)) in [(1, 0), (1, 2), (59, 2), (59, 0)].into_iter().enumerate().rev()
    {
        let at = Town::corner(column, row);
        feed.add("shapes", &format!("north,{},{},{number}", at.lat, at.lon));
    }
    assert_eq!((way_to_fort(&feed, "09:00", json!({})).rides[0].metres + 50) / 100, 62);
}

#[test]
fn a_broken_feed_is_refused_with_file_and_line_and_changes_nothing() {
    let mut sound = Gtfs::new();
    sound.trip("1", "1@09:10 30@09:18 59@09:25");
    let mut city = sound.city();
    let before = city.clone();
    let faults = [
        (
            "stop_times",
            ",s30,",
            ",s99,",
            "stop_times.txt: line 3: \"s99\" under \"stop_id\" is not an id in stops.txt",
        ),
        ("stop_times", "09:18:00", "09:61:00", "stop_times.txt: line 3: \"09:61:00\""),
        ("stop_times", "09:18:00", "09:08:00", "stop_times.txt: line 3: the time is before"),
        ("stop_times", "09:25:00", "", "stop_times.txt: line 4: a trip's first and last stops"),
        (
            "stop_times",
            "s30,1",
            "s30,0",
            "stop_times.txt: line 3: the trip has this stop_sequence twice",
        ),
        ("trips", "1,all", "1,never", "trips.txt: line 2: \"never\""),
        ("stops", "s2,", "s1,", "stops.txt: line 4: the id \"s1\" is given twice"),
        ("stops", "stop_lat", "height", "stops.txt: the table has no column called \"stop_lat\""),
        ("calendar", "20270531", "20270231", "calendar.txt: line 2: \"20270231\""),
        ("agency", "Etc/GMT-1", "Mars/Base", "agency.txt: line 2: \"Mars/Base\""),
        ("stops", ",45,", ",46,", "is it the feed of another city?"),
    ];
    for (table, old, new, message) in faults {
        let error =
            add_timetable(&mut city, &sound.clone().replace(table, old, new).zip()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    let (whole, mut lacking) = (sound.zip(), sound.clone());
    lacking.0.remove("routes");
    for (bytes, message) in [
        (&lacking.zip()[..], "no routes.txt"),
        (&whole[..900], "damaged"),
        (b"stop_id", "not a GTFS feed"),
    ] {
        assert!(add_timetable(&mut city, bytes).unwrap_err().to_string().contains(message));
    }
    assert_eq!(city, before);
}

#[test]
fn a_feed_as_a_spreadsheet_saves_it_in_a_folder_is_the_same_feed() {
    let mut saved = Gtfs::shuttle();
    saved.replace("calendar", "20270501,20270531", "01.05.2027,31.05.2027").replace(
        "stop_times",
        ":00,",
        ",",
    );
    for text in saved.0.values_mut() {
        let (header, rows) = text.split_once('\n').unwrap();
        *text = format!("\u{feff}{}\r\n\r\n{}", header.to_uppercase(), rows.replace('\n', "\r\n"))
            .replace(',', ";");
    }
    let mut city = long_town().city();
    add_timetable(&mut city, &saved.replace("fare_attributes", "2.50", "2,50").zip_in("Feed/"))
        .unwrap();
    assert_eq!(city, Gtfs::shuttle().city());
}

#[test]
fn a_feed_replaces_its_older_edition_and_joins_others() {
    let mut city = Gtfs::shuttle().city();
    let remarks =
        add_timetable(&mut city, &Gtfs::new().trip("1", "1@09:10 30@09:15").zip()).unwrap();
    assert!(remarks[0].ends_with("It replaces the one added before."));
    let mut rail = Gtfs::new();
    add_timetable(
        &mut city,
        &rail.trip("R", "32@09:20 59@09:25").replace("agency", "Buses", "Rail").zip(),
    )
    .unwrap();
    let day = &plan(city, &outing("09:00", "12:30", json!({}))).days[0];
    assert_eq!(rides(&day.stops[0].leg), "1 09:10 09:15, R 09:20 09:25");
    assert_eq!(day.stops[0].leg.rides[1].walk_before / 10, 20);
}

#[test]
fn no_damage_to_a_stored_timetable_causes_a_panic() {
    let mut feed = Gtfs::new();
    let mut city = feed.trip("1", "1@09:10 30@09:18 59@09:25").city();
    let (sound, mut random) =
        (city.parts.get::<Timetable>().unwrap().unwrap().write(), Random::new(3));
    let mut read = 0;
    for _ in 0..150 {
        let mut bytes = sound.clone();
        bytes[random.below(sound.len())] = random.below(256) as u8;
        if let Some(timetable) = Timetable::read(&bytes) {
            city.parts.set(&timetable);
            let planner = flaneur::plan::Planner::new(city.clone());
            read += usize::from(
                planner.plan(&outing("09:00", "12:30", json!({})), &Default::default()).is_ok(),
            );
        }
    }
    assert!((20..150).contains(&read), "{read}");
}

#[test]
fn the_stored_sample_still_rides() {
    let bytes = include_bytes!("../samples/wheels-v1.flaneur");
    let city: City = CityFile::open(bytes).unwrap().city().unwrap();
    assert!(city.parts.get::<flaneur::city::MappedLines>().unwrap().is_some());
    let by = |mode: &str| {
        let request =
            outing("09:00", "12:00", json!({ "modes": [mode], "travel": { "moneyPerHour": 500 } }));
        plan(city.clone(), &request).days[0]
            .stops
            .iter()
            .find(|stop| stop.id == FORT)
            .unwrap()
            .leg
            .clone()
    };
    assert_eq!(rides(&by("transit")), "1 09:10 09:25");
    // Five minutes' wait, and six kilometres at 12 km/h.
    assert!((35..=36).contains(&by("taxi").minutes));
}

/// Lines wander through the night, overtake each other, and keep odd days and odd rules.
fn random_feed(random: &mut Random) -> Gtfs {
    let mut feed = Gtfs::new();
    feed.add("calendar", "mondays,1,0,0,0,0,0,0,20270501,20270531")
        .set("transfers", "from_stop_id,to_stop_id,transfer_type,min_transfer_time");
    for line in 0..10 {
        let stops: Vec<usize> = (0..6).map(|_| random.below(61)).collect();
        for _ in 0..8 {
            let mut time = [0, 23 * HOUR][random.below(2)] + random.between(0, 150 * MINUTE);
            let calls = stops.iter().enumerate().map(|(index, stop)| {
                time += random.between(0, 400);
                let is_blank = (1..5).contains(&index) && random.chance(0.2);
                let clock = format!("{}:{:02}", Clock(time - time % MINUTE), time % MINUTE);
                format!(
                    "{stop}@{}{}",
                    if is_blank { "" } else { &clock },
                    ["-", "!", "", "", "", "", "", ""][random.below(8)]
                )
            });
            feed.trip(&line.to_string(), &calls.collect::<Vec<_>>().join(" "));
        }
        let rule = ["2,400", "2,20", "3,"][line % 3];
        feed.add("transfers", &format!("s{0},s{1},{rule}", 6 * line, 6 * line + line % 2));
    }
    feed.replace("trips", "3,all", "3,mondays");
    feed
}

#[test]
fn earliest_arrivals_equal_those_of_a_time_expanded_search() {
    let (date, mut reached) = (TUESDAY.parse().unwrap(), 0);
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let feed = random_feed(&mut random);
        let city = feed.city();
        let (mut plain, router) =
            (TimeExpanded::new(&city, &[feed.zip()], date), Router::new(&city, Walker::default()));
        let Timetable(feeds) = city.parts.get().unwrap().unwrap();
        let mut transit = Transit::new(feeds.into(), &city.meta.zone, &router, Rider::default());
        let (origin, from) =
            (city.meta.zone.utc(date, 0).and_utc().timestamp(), [0, 23 * HOUR][seed as usize % 2]);
        let period = Period { date, origin, from, until: from + 135 * MINUTE };
        let mut corner = || Town::corner(random.below(61) as u32, random.below(3) as u32);
        let pairs: Vec<_> = (0..60).map(|_| [corner(), corner()]).collect();
        for (&pair, profile) in pairs.iter().zip(transit.departures(&router, period, &pairs)) {
            let ready = from + random.between(0, 100) * MINUTE;
            let next = profile
                .iter()
                .find(|next| next.depart >= ready)
                .filter(|next| next.arrive <= period.until);
            assert_eq!(
                next.map(|next| next.arrive),
                plain.earliest(pair, ready, period.until),
                "seed {seed}"
            );
            let Some(next) = next else { continue };
            let journey = transit.journey(&router, period, pair, next.depart, &[]).unwrap();
            let (mut clock, mut metres) = (next.depart, journey.walk.1);
            for stage in &journey.stages {
                assert!(clock + stage.walk.0 <= stage.depart);
                (clock, metres) = (stage.arrive, metres + stage.walk.1);
            }
            assert_eq!(
                (clock + journey.walk.0, journey.stages.len()),
                (next.arrive, next.rides.into())
            );
            assert!(metres <= next.metres.into());
            reached += 1;
        }
    }
    assert!(reached > 300, "{reached}");
}
