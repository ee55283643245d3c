//! Seeded random requests with every kind of wish, and edits to their plans, against the checkers.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    env, fs,
    ops::Range,
    time::{Duration, Instant},
};

use flaneur::{
    city::{Category, City, Place},
    export::Format,
    import::{PackOptions, PlaceList, Supplement, pack},
    methods::{self, Method},
    plan::{Edit, PlanError, Planner, Request, Trip, changes},
    taste::Profile,
    travel::{Router, Walker},
    units::Random,
};
use serde_json::{Value, json};

use crate::{dice::Dice, finish_quickly, guard, invented, verify::verify};

/// One of these many follow a plan.
const EDITS: [usize; 4] = [0, 0, 1, 3];
/// By city, in the order of `grounds`. A plan in a large one takes thirty times that in the town.
const SHARES: [usize; 8] = [20, 4, 4, 3, 2, 5, 1, 1];
/// Days start and end this near to the centre.
const CENTRAL_METRES: f64 = 1200.0;

struct Ground {
    planner: Planner,
    router: RefCell<Router>,
    /// Each begins four days on which its timetable runs, or on which its clocks change.
    first_dates: Vec<&'static str>,
}

fn grounds() -> Vec<Ground> {
    let ground = |city, first_dates: &[&'static str]| Ground {
        router: RefCell::new(Router::new(&city, Walker::default())),
        planner: methods::planner(city),
        first_dates: first_dates.to_vec(),
    };
    let usual = ["2027-05-09", "2027-03-26", "2027-10-29", "2027-12-23"];
    let opened = |bytes: &[u8]| City::from_bytes(bytes).unwrap();
    let built_in = |name| opened(&fs::read(format!("www/public/cities/{name}.flaneur")).unwrap());
    let mut grounds = vec![
        ground(opened(&invented::town_with_everything().to_bytes()), &usual),
        ground(invented::with_tables(built_in("monaco")), &usual),
        ground(built_in("helsinki"), &usual),
    ];
    if let Ok(folder) = env::var("FLANEUR_DATA") {
        let read = |name: &str| fs::read(format!("{folder}/cities/{name}")).expect(name);
        let packed = |name: &str, feeds: &[&str]| {
            let extract = read(&format!("{name}.osm.pbf"));
            let packed = pack(&extract, &PackOptions::default(), &mut |_| ()).unwrap();
            let mut city = opened(&packed.to_bytes());
            for feed in feeds.iter().map(|feed| read(&format!("{name}-{feed}.gtfs.zip"))) {
                invented::add(&mut city, Supplement::Timetable, &feed).unwrap();
            }
            city
        };
        let mut alegre = packed("porto-alegre", &["bus", "rail"]);
        PlaceList::read(&read("porto-alegre-places.csv")).unwrap().apply(&mut alegre);
        grounds.extend([
            ground(
                invented::with_tables(packed("porto", &["metro"])),
                &["2026-05-10", "2026-03-27"],
            ),
            ground(alegre, &["2019-05-12"]),
        ]);
        grounds.extend(["moscow", "aachen", "malta"].map(|name| ground(packed(name, &[]), &usual)));
    }
    grounds
}

fn dice(ground: &Ground, seed: u64) -> Dice {
    let (city, mut random) = (ground.planner.city(), Random::new(seed));
    let is_central = |place: &&Place| place.at.metres_to(city.meta.centre) < CENTRAL_METRES;
    let central: Vec<&Place> = city.places.iter().filter(is_central).collect();
    let first = ground.first_dates[random.below(ground.first_dates.len())];
    let eateries = city.places.iter().filter(|place| place.category() == Category::Food).take(2);
    Dice {
        ids: city.places.iter().take(40).chain(eateries).map(|place| place.id.clone()).collect(),
        spots: (0..64).map(|_| central[random.below(central.len())].door()).collect(),
        eve: first.parse().unwrap(),
        random,
    }
}

fn member(dice: &mut Dice, number: usize) -> Value {
    let mut member = json!({ "name": format!("Member {number}"), "organiser": number == 0 });
    let wishes = [
        ("interests", json!({ dice.category(): dice.random.below(6) })),
        ("cares", json!({ dice.category(): dice.random.below(6) })),
        ("weight", json!(dice.pick(&[0.5, 3.0]))),
        ("pace", json!(dice.pick(&["relaxed", "brisk"]))),
        ("access", json!(dice.pick(&["any", "noStairs", "wheelchair"]))),
        ("mustSee", json!([dice.place()])),
        ("never", json!([dice.place()])),
        ("ratings", json!({ dice.place(): dice.random.below(6) })),
    ];
    dice.sprinkle(&mut member, wishes, 0.3);
    member
}

/// The scenarios' wishes, and those about modes, conditions, parties and methods.
fn request(dice: &mut Dice) -> Request {
    let chance = dice.pick(&[0.05, 0.15, 0.3]);
    let mut request = json!(dice.request(3, chance));
    let mut travel = json!({});
    let limits = [
        ("mostWalkMetres", json!(dice.pick(&[400, 900, 2000]))),
        ("boardingMinutes", json!(dice.pick(&[0, 10]))),
        ("moneyPerHour", json!(dice.pick(&[5, 300]))),
        ("fare", json!(dice.pick(&[0.0, 1.8]))),
        ("faresPerDay", json!(dice.pick(&[3, 20]))),
        ("taxiBase", json!(3.5)),
        ("taxiPerKm", json!(1.2)),
        ("carPerKm", json!(0.3)),
    ];
    dice.sprinkle(&mut travel, limits, 0.3);
    let charm = dice.pick(&["beautiful", "quiet", "happy", "scenic", "safe", "covered"]);
    let members: Vec<Value> = (0..dice.pick(&[1, 2, 4])).map(|n| member(dice, n)).collect();
    let (own, date) = (dice.waypoint(), request["days"][0]["date"].clone());
    let wishes = [
        ("rain", json!([{ "date": date, "from": dice.clock(9, 12), "until": dice.clock(13, 16) }])),
        ("daylight", json!(true)),
        ("quiet", json!(dice.pick(&[0.3, 1.0]))),
        ("ignoreQueues", json!(true)),
        (
            "uncertainty",
            json!({ "visits": dice.pick(&[0.1, 0.4]), "leastChance": dice.pick(&[None, Some(0.7), Some(0.95)]) }),
        ),
        (
            "ways",
            json!({ "prefer": charm, "detour": dice.pick(&[None, Some(0.1), Some(0.6)]), "among": dice.pick(&[None, None, Some(8)]) }),
        ),
        ("appeal", json!({ dice.place(): dice.pick(&[0, 30]) })),
        (
            "periods",
            json!([{ "from": "09:00", "until": dice.clock(10, 14), "interests": { dice.category(): dice.random.below(6) } }]),
        ),
        (
            "places",
            json!([{ "id": "own", "name": "Own place", "lat": own["lat"], "lon": own["lon"], "category": dice.category(), "openingHours": "10:00-15:00", "price": 4 }]),
        ),
        ("method", json!(dice.pick(&Method::all()).name)),
    ];
    dice.sprinkle(&mut request, wishes, chance / 2.0 + 0.05);
    if dice.random.chance(0.06) {
        request["group"] =
            json!({ "objective": dice.pick(&["sum", "min", "fair"]), "members": members });
    }
    if dice.random.chance(0.3) {
        let modes = ["ferry", "transit", "transit", "transit", "bicycle", "taxi", "car"];
        request["modes"] = json!(["walk", dice.pick(&modes), dice.pick(&modes)]);
        request["travel"] = travel;
    }
    if dice.random.chance(0.1) {
        let last = request["days"].as_array_mut().unwrap().last_mut().unwrap();
        (last["from"], last["until"]) = (json!(dice.clock(19, 22)), json!(dice.clock(0, 4)));
    }
    serde_json::from_value(request).unwrap()
}

fn edit(dice: &mut Dice, trip: &Trip) -> Edit {
    let keys: Vec<&str> =
        trip.itinerary.stops().map(|stop| stop.key.as_str()).chain(["none"]).collect();
    let (stop, place) = (dice.pick(&keys), dice.place());
    let day = dice.random.below(trip.request.days.len());
    let date = trip.request.days[day].date;
    let edits = [
        json!({ "type": "add", "place": place }),
        json!({ "type": "add", "place": place, "day": day, "outside": dice.random.chance(0.3) }),
        json!({ "type": "remove", "stop": stop }),
        json!({ "type": "swap", "stop": stop, "place": place }),
        json!({ "type": "move", "stop": stop, "day": day, "position": dice.random.below(5) }),
        json!({ "type": "move", "stop": stop, "day": day }),
        json!({ "type": "lock", "stop": stop, "locked": true }),
        json!({ "type": "release", "place": place }),
        json!({ "type": "never", "place": place, "never": true }),
        json!({ "type": "book", "booking": { "place": place, "date": date, "at": dice.clock(10, 15) } }),
        json!({ "type": "minutes", "place": place, "minutes": dice.random.between(5, 120) }),
        json!({ "type": "hours", "day": day, "from": dice.clock(8, 11), "until": dice.clock(13, 18) }),
        json!({ "type": "budget", "budget": { "moneyPerDay": dice.random.between(0, 30) } }),
        json!({ "type": "dates", "first": date.plus_days(dice.pick(&[-1, 1])), "days": 1 + dice.random.below(3) }),
        json!({ "type": "clear", "day": day }),
        json!({ "type": "done", "stop": stop }),
        json!({ "type": "skip", "stop": stop }),
        json!({ "type": "late", "day": day, "minutes": 30 }),
        json!({ "type": "replan", "day": day, "now": dice.clock(10, 13) }),
        json!({ "type": "replan", "day": day, "now": dice.clock(10, 13), "at": dice.waypoint(), "preferIndoors": dice.random.chance(0.3) }),
        json!({ "type": "tired", "day": day, "now": dice.clock(10, 13) }),
        json!({ "type": "another" }),
        json!({ "type": "fill" }),
    ];
    serde_json::from_value(dice.pick(&edits)).unwrap()
}

/// How many there were of each thing.
#[derive(Default)]
struct Log {
    counts: BTreeMap<&'static str, usize>,
    is_telling: bool,
}

impl Log {
    fn tell(&self, text: impl FnOnce() -> String) {
        if self.is_telling {
            println!("{}", text());
        }
    }

    fn count(&mut self, what: &'static str, holds: bool) {
        *self.counts.entry(what).or_default() += usize::from(holds);
    }
}

/// A refusal is right only if it is of the request or the edit, and not of the planner's own work.
fn attempt(
    Ground { planner, router, .. }: &Ground,
    trip: &Trip,
    edit: &Edit,
    log: &mut Log,
) -> Option<Trip> {
    log.tell(|| json!(edit).to_string());
    let prepared = planner.prepare_edit(trip, edit).inspect_err(|cause| {
        assert!(!matches!(cause, PlanError::Solve(_) | PlanError::Mismatched), "{cause}");
    });
    let trip = finish_quickly(planner, &prepared.ok()?).unwrap();
    log.tell(|| Format::Text.write(&trip));
    if !trip.itinerary.is_broken() {
        verify(planner.city(), &mut router.borrow_mut(), &trip);
    }
    Some(trip)
}

fn play(ground: &Ground, dice: &mut Dice, log: &mut Log) {
    let (request, profile) = (Box::new(request(dice)), Box::<Profile>::default());
    let fresh = attempt(ground, &Trip::default(), &Edit::Wishes { request, profile }, log);
    log.count("requests refused", fresh.is_none());
    let Some(mut trip) = fresh else { return };
    let plan = &trip.itinerary;
    log.count("plans", true);
    log.count("plans with a ride", plan.stops().any(|stop| !stop.leg.rides.is_empty()));
    log.count("plans with a queue", plan.stops().any(|stop| stop.queue_minutes > 0));
    log.count("plans with a chance", plan.days[0].chance.is_some());
    log.count("plans for a party", !plan.members.is_empty());
    // With no stop to give up, a day's own ends can be too far apart for its hours or budgets.
    log.count("plans that say that their ends are too far apart", plan.is_broken());
    if plan.is_broken() {
        let days = (0..plan.days.len()).map(|day| Edit::Clear { day }).collect();
        let bare = ground.planner.apply(&trip, &Edit::All { edits: days }).unwrap();
        assert!(bare.itinerary.is_broken(), "a fresh plan is broken");
    }
    for _ in 0..dice.pick(&EDITS) {
        let Some(next) = attempt(ground, &trip, &edit(dice, &trip), log) else { continue };
        let retimed = attempt(ground, &next, &Edit::Retime, log).unwrap();
        assert_eq!(changes(&next, &retimed), [], "timing it again changed it");
        log.count("edits", true);
        trip = next;
    }
}

/// A single seed has its whole story told.
pub fn run(seeds: Range<u64>) -> usize {
    let (grounds, log) =
        (grounds(), &mut Log { is_telling: seeds.end == seeds.start + 1, ..Log::default() });
    let mut faults: BTreeMap<String, (String, Vec<u64>)> = BTreeMap::new();
    let mut times = vec![(0, Duration::ZERO); grounds.len()];
    let turns: Vec<usize> = (0..grounds.len()).flat_map(|at| vec![at; SHARES[at]]).collect();
    for seed in seeds {
        let (index, began) = (turns[seed as usize % turns.len()], Instant::now());
        let ground = &grounds[index];
        let case = || play(ground, &mut dice(ground, seed), log);
        let last_words = move |fault: &guard::Fault| println!("seed {seed}: {}", fault.message);
        if let Err(fault) = guard::watch(case, last_words) {
            faults.entry(fault.place).or_insert((fault.message, Vec::new())).1.push(seed);
        }
        times[index] = (times[index].0 + 1, times[index].1 + began.elapsed());
    }
    for (ground, (count, time)) in grounds.iter().zip(times) {
        println!("{count:8} requests in {}, {time:.1?}", ground.planner.city().meta.name);
    }
    log.counts.iter().for_each(|(what, count)| println!("{count:8} {what}"));
    faults.values().for_each(|(message, seeds)| println!("{message:.600}\n  seeds {seeds:?}"));
    faults.values().map(|(_, seeds)| seeds.len()).sum()
}
