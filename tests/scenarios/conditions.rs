//! Queues, crowds, weather and luck, on invented towns.

use flaneur::{
    city::{Category, City, Kind, Town},
    import::{NamedFile, Supplement},
    plan::{DayPlan, Forecast, Itinerary, NoteKind, Request, Stop},
    solve::Solver,
    taste::Profile,
    units::Random,
};
use serde_json::{Value, json};

use crate::trips::*;

pub fn with(mut city: City, kind: Supplement, table: &str) -> City {
    kind.add(&mut city, &[NamedFile { name: "table.csv", bytes: table.as_bytes() }]).unwrap();
    city
}

fn tuesday(city: City, mut wishes: Value) -> Tourist {
    wishes["days"] = wishes.get("days").cloned().unwrap_or(json!([full_day(TUESDAY)]));
    Tourist::in_city(city, wishes)
}

/// The wait at a ride, in minutes: each is short only around an hour of its own.
fn wait(ride: i32, hour: i32) -> i32 {
    5 + 12 * (hour - (9 + ride * 5 % 9)).abs()
}

pub fn funfair(rides: i32) -> City {
    let (mut town, mut table) = (Town::grid(4, 4), "id,hour,minutes\n".to_owned());
    for ride in 0..rides {
        let place = town.place(
            &format!("Ride {ride}"),
            Kind::Entertainment,
            ride as u32 % 4,
            ride as u32 / 4,
        );
        (place.minutes, place.fame, place.opening_hours) = (10, 70, Some("09:00-18:00".into()));
        table.extend((9..18).map(|hour| format!("{},{hour},{}\n", place.id, wait(ride, hour))));
    }
    with(town.city(), Supplement::Queues, &table)
}

/// The rides had by closing time and the minutes queued, in this order under the table's waits.
fn replay(day: &DayPlan) -> (usize, i32) {
    let (mut minute, mut had, mut queued) = (day.depart.0 / 60, 0, 0);
    for stop in &day.stops {
        let queue = wait(stop.name[5..].parse().unwrap(), (minute + stop.leg.minutes) / 60);
        minute += stop.leg.minutes + queue + stop.minutes;
        if minute <= 18 * 60 {
            (had, queued) = (had + 1, queued + queue);
        }
    }
    (had, queued)
}

#[test]
fn a_day_at_the_fair_beats_the_queues() {
    let wishes = |blind| json!({ "interests": { "entertainment": 5 }, "ignoreQueues": blind });
    let [aware, blind] = [false, true].map(|blind| tuesday(funfair(12), wishes(blind)));
    let ((had, queued), (blind_had, blind_queued)) =
        (replay(&aware.plan().days[0]), replay(&blind.plan().days[0]));
    assert!(had > blind_had && queued < blind_queued, "{had} {queued} {blind_had} {blind_queued}");
    for stop in aware.stops(0) {
        let expected =
            wait(stop.name[5..].parse().unwrap(), (stop.begin.0 / 60 - stop.queue_minutes) / 60);
        assert!(
            (stop.queue_minutes - expected).abs() <= 6 && stop.wait_minutes >= stop.queue_minutes
        );
    }
    assert!(blind.notes(NoteKind::Info).iter().any(|note| note.contains("is not counted")));
}

#[test]
fn a_booking_skips_the_queue_and_an_edit_keeps_the_rest() {
    let booking = json!({ "place": "node/1", "date": TUESDAY, "at": "16:00" });
    let mut tourist = tuesday(funfair(8), json!({ "bookings": [booking] }));
    let booked = tourist.stop("node/1").unwrap();
    assert_eq!((booked.begin, booked.queue_minutes), (clock("16:00"), 0));
    let before = tourist.edit(json!({ "type": "fill" }));
    assert!(before.itinerary.stops().all(|stop| tourist.stop(&stop.key).is_some()));
    let retimed = tourist.edit(json!({ "type": "retime" }));
    assert_eq!(retimed.itinerary, *tourist.plan());
}

#[test]
fn a_day_with_queues_is_within_a_percent_of_the_proven_optimum() {
    for rides in [6, 7, 8] {
        let Tourist { mut planner, trip } =
            tuesday(funfair(rides), json!({ "days": [day(TUESDAY, "10:00", "14:00")] }));
        let mut worth = |solver| {
            planner.set_solver(solver);
            let prepared = planner.prepare(&trip.request, &Profile::default()).unwrap();
            let (searches, tours) = (prepared.searches(), prepared.searches().run_all().unwrap());
            tours.iter().map(|tour| searches.problem.check(tour).unwrap().worth).max().unwrap()
                as f64
        };
        let (found, best) = (worth(Solver::Lns), worth(Solver::Exact));
        assert!(found >= best - 0.01 * best.abs(), "{found} {best}");
    }
}

#[test]
fn quiet_moves_a_sight_to_its_calm_hours_and_shows_its_curve() {
    let rows =
        (8..20).map(|hour| format!("Cathedral;{hour}:00;{}\n", if hour < 15 { 900 } else { 30 }));
    let city = with(
        old_town().city(),
        Supplement::Crowds,
        &format!("Place;Time;Count\n{}", String::from_iter(rows)),
    );
    let tourist = tuesday(city, json!({ "quiet": 0.5 }));
    assert!(tourist.stop(CATHEDRAL).unwrap().begin >= clock("14:45"));
    let place = tourist.planner.city().place(CATHEDRAL).unwrap();
    let curves = tourist.planner.day_curves(place, TUESDAY.parse().unwrap());
    assert_eq!((curves.len(), curves[0].first_hour, curves[0].levels.len()), (1, 8, 11));
    assert_eq!(curves[0].summary, "Usually quietest at 15:00, and busiest at 14:00.");
}

#[test]
fn without_counts_quiet_trades_away_fame() {
    let fame = |quiet: f64| {
        let tourist = tuesday(old_town().city(), json!({ "quiet": quiet }));
        let fames = tourist
            .plan()
            .stops()
            .map(|stop| f64::from(tourist.planner.city().place(&stop.id).unwrap().fame));
        fames.sum::<f64>() / tourist.stops(0).len() as f64
    };
    assert!(fame(1.0) < fame(0.0) - 3.0);
}

#[test]
fn rain_takes_the_indoor_visits_into_the_wet_hours() {
    let city = old_town().city();
    for (from, until) in [("10:00", "13:00"), ("13:30", "16:30")] {
        let tourist = tuesday(
            city.clone(),
            json!({ "rain": [{ "date": TUESDAY, "from": from, "until": until }] }),
        );
        let wet = |stop: &Stop| {
            (stop.leave.min(clock(until)).0 - stop.begin.max(clock(from)).0).max(0) / 60
        };
        let outdoors = tourist.plan().stops().filter(|stop| !city.place(&stop.id).unwrap().indoor);
        assert!(outdoors.clone().count() >= 3 && outdoors.map(wet).sum::<i32>() <= 15);
        assert!(tourist.notes(NoteKind::Info).contains(&"Indoors while it rains."));
    }
}

#[test]
fn outdoor_sights_keep_to_daylight_unless_asked_for() {
    let evening = json!([day("2027-12-14", "14:00", "22:00")]);
    let city = old_town().city();
    let in_the_dark = |wishes: Value| -> Vec<String> {
        let tourist = tuesday(city.clone(), wishes);
        let is_dark =
            |stop: &&Stop| stop.leave > clock("16:45") && !city.place(&stop.id).unwrap().indoor;
        tourist.plan().stops().filter(is_dark).map(|stop| stop.id.clone()).collect()
    };
    assert!(!in_the_dark(json!({ "days": evening })).is_empty());
    assert!(in_the_dark(json!({ "days": evening, "daylight": true })).is_empty());
    let late = json!([day("2027-12-14", "18:00", "22:00")]);
    assert_eq!(
        in_the_dark(json!({ "days": late, "daylight": true, "mustSee": [CASTLE] })),
        [CASTLE]
    );
}

#[test]
fn interests_follow_the_time_of_day() {
    let periods = json!([
        { "from": "09:00", "until": "13:30", "interests": { "park": 5, "museum": 0 } },
        { "from": "13:30", "until": "18:00", "interests": { "park": 0, "museum": 5 } },
    ]);
    let tourist = tuesday(old_town().city(), json!({ "periods": periods }));
    assert!(tourist.count(Category::Park) >= 2 && tourist.count(Category::Museum) >= 2);
    for stop in tourist.stops(0) {
        let barred = if stop.begin < clock("13:30") { Category::Museum } else { Category::Park };
        assert_ne!(stop.category, barred, "{} at {}", stop.name, stop.begin);
    }
}

#[test]
fn tiredness_shortens_the_rest_of_the_day_but_keeps_a_booking() {
    let tired = json!({ "type": "tired", "day": 0, "now": "13:00" });
    let mut tourist = tuesday(old_town().city(), json!({}));
    tourist.edit(tired.clone());
    assert!((clock("15:00")..=clock("16:00")).contains(&tourist.plan().days[0].finish));
    let mut tourist = tuesday(
        old_town().city(),
        json!({ "bookings": [{ "place": CASTLE, "date": TUESDAY, "at": "16:15" }] }),
    );
    tourist.edit(tired);
    assert!(tourist.stop(CASTLE).is_some() && tourist.trip.request.days[0].until < clock("17:30"));
}

/// The chances of finishing by 18:00 and of making the booking, from the itinerary and the city alone.
fn simulate(city: &City, day: &DayPlan, seed: u64) -> [f64; 2] {
    let (mut random, plays, mut counts) = (Random::new(seed), 20_000, [0.0; 2]);
    let mut vary = |minutes: i32, spread: f64| {
        let (radius, angle) = (f64::from(1.0 - random.unit()), f64::from(random.unit()));
        let normal = (-2.0 * radius.ln()).sqrt() * (std::f64::consts::TAU * angle).cos();
        let variance = (1.0 + spread * spread).ln();
        60.0 * f64::from(minutes) * (normal * variance.sqrt() - variance / 2.0).exp()
    };
    let mut hours = city.hours();
    let opens = |stop: &Stop| match stop.booked {
        true => stop.begin.0,
        false => hours.on(city.place(&stop.id).unwrap(), day.date.0).periods[0].open,
    };
    let opens: Vec<f64> = day.stops.iter().map(opens).map(f64::from).collect();
    for _ in 0..plays {
        let mut now = f64::from(day.depart.0);
        for (stop, &open) in day.stops.iter().zip(&opens) {
            now += vary(stop.leg.minutes, 0.2);
            counts[1] += f64::from(stop.booked && now <= open);
            now = now.max(open) + vary(stop.minutes, 0.25);
        }
        counts[0] +=
            f64::from(now + vary(day.way_back.minutes, 0.2) <= f64::from(clock("18:00").0));
    }
    counts.map(|count| count / f64::from(plays))
}

#[test]
fn stated_chances_hold_in_an_independent_simulation() {
    for (seed, least) in (0..4).zip([None, Some(0.8), Some(0.9), Some(0.95)]) {
        let (city, booking) =
            (old_town().city(), json!({ "place": CASTLE, "date": TUESDAY, "at": "13:30" }));
        let wishes =
            json!({ "seed": seed, "bookings": [booking], "uncertainty": { "leastChance": least } });
        let tourist = tuesday(city.clone(), wishes);
        let stated = [tourist.plan().days[0].chance, tourist.stop(CASTLE).unwrap().chance]
            .map(Option::unwrap);
        for (stated, found) in
            stated.into_iter().zip(simulate(&city, &tourist.plan().days[0], seed))
        {
            assert!(
                (stated - found).abs() <= 0.03 && stated >= least.unwrap_or(0.0),
                "{stated} {found}"
            );
        }
        assert!(tourist.stops(0).len() >= 9, "{}", tourist.stops(0).len());
    }
}

#[test]
fn must_sees_outrank_a_least_chance_and_the_day_says_so() {
    let days = json!([day(TUESDAY, "10:00", "11:50")]);
    let wishes = json!({ "days": days, "mustSee": [CATHEDRAL, NAVAL_MUSEUM], "uncertainty": { "leastChance": 0.95 } });
    let tourist = tuesday(old_town().city(), wishes);
    assert!(tourist.stop(CATHEDRAL).is_some() && tourist.stop(NAVAL_MUSEUM).is_some());
    assert!(tourist.notes(NoteKind::Unmet)[0].ends_with("below your 95%."));
}

#[test]
fn a_forecast_gives_the_hour_before_each_figure_on_the_citys_clocks() {
    let (meta, midnight) = (old_town().city().meta, 1_809_990_000); // 00:00 on the Tuesday, UTC+1
    let mut request: Request = serde_json::from_value(json!({
        "days": [full_day(TUESDAY), full_day(WEDNESDAY)],
        "rain": [{ "date": TUESDAY, "from": "09:00", "until": "10:00" }],
    }))
    .unwrap();
    let hours = |value: &dyn Fn(i64) -> Value| (0..36).map(value).collect::<Vec<_>>();
    let reply = json!({ "hourly": {
        "time": hours(&|hour| json!(midnight + 3600 * hour)),
        "precipitation": hours(&|hour| json!((hour < 30).then_some(if hour == 15 { 1.2 } else { 0.0 }))),
        "precipitation_probability": hours(&|hour| json!(if hour == 16 { 80 } else { 10 })),
    }});
    for _ in 0..2 {
        let forecast = Forecast::read(&reply.to_string(), &meta, &request).unwrap();
        let spells: Vec<_> =
            forecast.rain.iter().map(|s| format!("{}-{}", s.from, s.until)).collect();
        assert_eq!(spells, ["09:00-10:00", "14:00-16:00"]);
        assert_eq!(forecast.unknown, [WEDNESDAY.parse().unwrap()]);
        request.rain = forecast.rain;
    }
    let refusal = |reply| Forecast::read(reply, &meta, &request).unwrap_err().to_string();
    assert!(refusal(r#"{"error":true,"reason":"Too many"}"#).ends_with("Too many"));
    assert!(refusal("<html>").ends_with("cannot be read"));
}

/// Planned by a named method.
pub fn by_method(city: City, method: &str, days: Value) -> Itinerary {
    let request =
        Request::from_json(&json!({ "days": days, "method": method }).to_string()).unwrap();
    let plan =
        flaneur::methods::planner(city).plan(&request, &Profile::default()).unwrap().itinerary;
    assert!(!plan.is_broken());
    plan
}

#[test]
fn the_timely_methods_each_bring_their_own_piece() {
    // Ride 0 first means waits of about 47 and 11 minutes; the other way round, 23 and 53.
    let plan = by_method(funfair(2), "persq", json!([day(TUESDAY, "13:00", "15:00")]));
    assert_eq!(plan.stops().map(|stop| &stop.name).collect::<Vec<_>>(), ["Ride 0", "Ride 1"]);
    assert!(plan.stops().all(|stop| stop.queue_minutes > 0));

    let mut town = Town::grid(3, 3);
    town.place("North Square", Kind::Square, 1, 2).minutes = 55;
    town.place("South Square", Kind::Square, 1, 0).minutes = 55;
    let counts = "place,hour,count\nNorth Square,10,900\nNorth Square,11,10\nSouth Square,10,10\nSouth Square,11,900";
    let plan = by_method(
        with(town.city(), Supplement::Crowds, counts),
        "persct",
        json!([day(TUESDAY, "10:00", "12:10")]),
    );
    assert_eq!(
        plan.stops().map(|stop| &stop.name).collect::<Vec<_>>(),
        ["South Square", "North Square"]
    );

    let plan = by_method(old_town().city(), "uncertain", json!([full_day(TUESDAY)]));
    assert!((0.9..1.0).contains(&plan.days[0].chance.unwrap()));
}

fn in_monaco(request: Value) -> (flaneur::plan::Planner, flaneur::plan::Trip) {
    let city = City::from_bytes(&std::fs::read("www/public/cities/monaco.flaneur").unwrap());
    let planner = flaneur::plan::Planner::new(city.unwrap());
    let trip = planner.plan(&serde_json::from_value(request).unwrap(), &Profile::default());
    (planner, trip.unwrap())
}

#[test]
fn a_night_that_should_end_in_the_skipped_hour_ends_before_it() {
    let (_, trip) = in_monaco(json!({ "days": [day("2027-03-27", "23:30", "02:45")] }));
    let night = &trip.itinerary.days[0];
    assert!(!night.stops.is_empty() && night.finish.0 < 26 * 3600, "{}", night.finish);
}

#[test]
fn sights_passed_on_a_day_that_is_over_can_be_passed_again() {
    let days = [TUESDAY, WEDNESDAY].map(|date| day(date, "09:00", "13:00"));
    let (planner, mut trip) = in_monaco(json!({ "days": days, "coverage": true }));
    let mut after = |edit: Value| {
        trip = planner.apply(&trip, &serde_json::from_value(edit).unwrap()).unwrap();
        let day = &trip.itinerary.days[1];
        let legs = day.stops.iter().map(|stop| &stop.leg).chain([&day.way_back]);
        legs.flat_map(|leg| leg.passes.clone()).filter(|sight| sight.via).collect::<Vec<_>>()
    };
    let passed = after(json!({ "type": "replan", "day": 1, "now": "09:30" }));
    assert!(!passed.is_empty());
    assert_eq!(after(json!({ "type": "retime" })), passed);
}

#[test]
fn persq_leaves_a_ticket_that_skips_the_queues_its_worth() {
    let request = json!({
        "days": [day(TUESDAY, "13:00", "15:00")], "method": "persq", "ignoreQueues": true,
    });
    let request = serde_json::from_value(request).unwrap();
    let trip = flaneur::methods::planner(funfair(2)).plan(&request, &Profile::default()).unwrap();
    let queues: Vec<i32> = trip.itinerary.stops().map(|stop| stop.queue_minutes).collect();
    assert_eq!(queues, [0, 0]);
}
