//! Queues are allowed for, and the chances that a plan gives are not overstated.

use flaneur::{
    city::{City, Queues},
    plan::{DayPlan, NoteKind, Trip, Uncertainty, Visit},
    units::{MINUTE, Random},
};

const PLAYS: usize = 1000;
/// Five standard errors of that many plays.
const LEEWAY: f64 = 0.08;

pub fn verify_queues(city: &City, trip: &Trip) {
    let queues: Queues = city.parts.get().unwrap().unwrap_or_default();
    for day in &trip.itinerary.days {
        for stop in day.stops.iter().filter(|stop| !stop.done) {
            let is_spared = trip.request.ignore_queues
                || stop.booked
                || stop.visit == Visit::Outside
                || stop.meal.or(stop.rest).is_some();
            let week = city.place(&stop.id).and_then(|place| queues.0.of(place));
            let Some(week) = week.filter(|_| !is_spared) else {
                assert_eq!(stop.queue_minutes, 0, "{} has no queue", stop.name);
                continue;
            };
            // The planner reads the queue in steps of ten minutes.
            let joined = stop.begin.0 - MINUTE * stop.queue_minutes;
            let weekday = city.meta.like_weekday(day.date.0);
            let about = (-10..=10).map(|minutes| week.at(weekday, joined + MINUTE * minutes));
            let least = about.fold(f64::MAX, f64::min).floor() as i32;
            assert!(
                (least..=stop.wait_minutes).contains(&stop.queue_minutes),
                "the queue at {} takes {least} minutes",
                stop.name
            );
        }
    }
}

pub fn verify_chances(city: &City, trip: &Trip) {
    let Some(spread) = trip.request.uncertainty else { return };
    for (asked, day) in trip.request.days.iter().zip(&trip.itinerary.days) {
        if trip.progress.as_ref().is_some_and(|progress| progress.date >= day.date) {
            continue;
        }
        let chance = day.chance.expect("each day has its chance");
        let worst = day.stops.iter().filter_map(|stop| stop.chance).fold(chance, f64::min);
        let owns_up = day.notes.iter().any(|note| note.kind == NoteKind::Unmet);
        assert!(owns_up || spread.least_chance.is_none_or(|least| worst >= least));
        let has_plain_legs = super::legs_of(day)
            .all(|leg| leg.rides.is_empty() && leg.passes.iter().all(|sight| !sight.via));
        if has_plain_legs && trip.request.modes.len() < 2 {
            let time = city.meta.zone.elapsed(day.date.0, day.depart.0, asked.last_minute().0);
            let best = chance_without_waits(day, spread, time / MINUTE);
            assert!(chance <= best + LEEWAY, "a chance of {best} at best is given as {chance}");
        }
    }
}

fn chance_without_waits(day: &DayPlan, spread: Uncertainty, minutes: i32) -> f64 {
    let mut random = Random::new(0);
    let legs = super::legs_of(day).map(|leg| (leg.minutes, spread.travel));
    let parts: Vec<_> = legs.chain(day.stops.iter().map(|s| (s.minutes, spread.visits))).collect();
    let mut vary = |&(minutes, deviation): &(i32, f64)| {
        let normal = f64::from((0..12).map(|_| random.unit()).sum::<f32>()) - 6.0;
        let variance = deviation.powi(2).ln_1p();
        f64::from(minutes) * (normal * variance.sqrt() - variance / 2.0).exp()
    };
    let is_in_time = |_: &usize| parts.iter().map(&mut vary).sum::<f64>() <= minutes.into();
    (0..PLAYS).filter(is_in_time).count() as f64 / PLAYS as f64
}
