//! The systems that plan with traffic, timetables and fares.

use super::{Method, Shaping};
use crate::{
    city::{Category, Place, Traffic},
    plan::{
        DayPlan, Itinerary, Mode, PlanError, Request, Stop, Waypoint,
        words::{listed, money},
    },
    solve::Solver,
    taste::{Taste, Topic},
    units::LatLon,
};

/// A trial plan is made for each must-see that has to go, up to this many.
const MOST_DROPPED: usize = 12;
/// What is left of the score of a must-see that is suggested for dropping.
const DROPPED: f64 = 0.01;
/// Money counts for nothing where only time is asked about.
const PRICELESS_HOUR: f64 = 1e6;
/// A day's fares, where the traveller names no budget.
const FARES_A_DAY: f64 = 4.0;
/// This many places are popular for each day, and each is worth the same.
const POPULAR_A_DAY: usize = 30;
const POPULAR_SCORE: f64 = 6000.0;
/// A long detour adds more than this share of its day's length, and more than this many metres.
const LONG_DETOUR: (f64, f64) = (1.0 / 3.0, 1000.0);
const SMOOTHING_ROUNDS: usize = 4;

pub const METHODS: &[Method] = &[
    Method {
        name: "tripplanner",
        section: "3.3",
        summary: "Drives in the traffic of each hour, names the must-sees to drop, and fills spare time",
        recipe: tripplanner,
        adviser: None,
    },
    Method {
        name: "ecompass",
        section: "3.3",
        summary: "Walks or rides, whichever arrives first by the timetable at the time of leaving",
        recipe: ecompass,
        adviser: None,
    },
    Method {
        name: "transport-cost",
        section: "3.3",
        summary: "Sees the most popular places that a budget for fares allows, with no long detours",
        recipe: transport_cost,
        adviser: None,
    },
];

fn allow(request: &mut Request, mode: Mode) {
    if !request.modes.contains(&mode) {
        request.modes.push(mode);
    }
}

fn trial(trip: &Shaping, request: &Request) -> Result<Itinerary, PlanError> {
    Ok(trip.planner.plan(request, trip.profile)?.itinerary)
}

/// The must-sees are routed alone, and the least famous that finds no room is taken out until the
/// rest fit. The plan itself then fills the time that is left.
fn tripplanner(trip: &mut Shaping) -> Result<(), PlanError> {
    if !trip.request.modes.contains(&Mode::Car) {
        allow(&mut trip.request, Mode::Taxi);
    }
    if !trip.city().parts.has::<Traffic>() {
        trip.note("This city has no traffic data, so the roads are taken to be clear.");
    }
    let (city, mut alone, mut dropped) = (trip.city(), trip.request.clone(), Vec::new());
    alone.interests.0 =
        Category::ALL.iter().map(|&category| (Topic::Category(category), 0.0)).collect();
    while !alone.must_see.is_empty() && dropped.len() < MOST_DROPPED {
        let left_out = trial(trip, &alone)?
            .left_out
            .into_iter()
            .filter(|out| alone.must_see.contains(&out.id));
        let Some(least) = left_out.min_by_key(|out| city.place(&out.id).map(|place| place.fame))
        else {
            break;
        };
        alone.must_see.retain(|id| *id != least.id);
        trip.favour(&least.id, DROPPED);
        dropped.push(least.name);
    }
    if !dropped.is_empty() {
        trip.note(format!(
            "No route takes in every must-see: it suggests dropping {}.",
            listed(dropped, "and")
        ));
    }
    Ok(())
}

/// Time alone decides each leg, and the search is by insert and shake.
fn ecompass(trip: &mut Shaping) -> Result<(), PlanError> {
    allow(&mut trip.request, Mode::Transit);
    trip.request.travel.boarding_minutes.get_or_insert(0);
    trip.request.travel.money_per_hour.get_or_insert(PRICELESS_HOUR);
    trip.solver = Solver::Ils;
    Ok(())
}

fn transport_cost(trip: &mut Shaping) -> Result<(), PlanError> {
    allow(&mut trip.request, Mode::Transit);
    if trip.request.travel.fares_per_day.is_none() {
        let budget = FARES_A_DAY * trip.planner.usual_fare(&trip.request)?;
        trip.request.travel.fares_per_day = Some(budget);
        trip.note(format!("No budget for fares was given, so it is {} a day.", money(budget)));
    }
    let sights = trip.city().places.iter().filter(|place| place.category() != Category::Food);
    let usual = |place: &Place| f64::from(Taste::default().score(place).max(1));
    for place in sights.take(POPULAR_A_DAY * trip.request.days.len()) {
        trip.favour(&place.id, POPULAR_SCORE / usual(place));
    }
    for _ in 0..SMOOTHING_ROUNDS {
        let plan = trial(trip, &trip.request)?;
        let detours: Vec<&Stop> = plan.days.iter().flat_map(long_detours).collect();
        if detours.is_empty() {
            break;
        }
        for stop in detours {
            trip.favour(&stop.id, 0.0);
            trip.note(format!("{} is left out as a long detour.", stop.name));
        }
    }
    Ok(())
}

/// By straight lines. With under three stops, each is the whole point of the way.
fn long_detours(day: &DayPlan) -> impl Iterator<Item = &Stop> {
    let stops = day.stops.iter().map(Stop::at);
    let line: Vec<LatLon> = [day.start.at()]
        .into_iter()
        .chain(stops)
        .chain(day.end.as_ref().map(Waypoint::at))
        .collect();
    let length: f64 = line.windows(2).map(|pair| pair[0].metres_to(pair[1])).sum();
    let is_long = move |&(index, stop): &(usize, &Stop)| {
        let (before, here) = (line[index], line[index + 1]);
        let onward = line
            .get(index + 2)
            .map_or(0.0, |&after| here.metres_to(after) - before.metres_to(after));
        let is_free =
            !(stop.must_see || stop.booked || stop.locked) && stop.meal.or(stop.rest).is_none();
        is_free
            && day.stops.len() > 2
            && before.metres_to(here) + onward > LONG_DETOUR.1.max(LONG_DETOUR.0 * length)
    };
    day.stops.iter().enumerate().filter(is_long).map(|(_, stop)| stop)
}
