//! The systems to which the time of a visit matters.

use chrono::{Datelike, TimeDelta};

use super::{Advice, Method, Query, Shaping, beam};
use crate::{
    mining::{Past, Pattern, prefix_span},
    plan::{DayPart, PlanError},
    solve::Solver,
    taste::{
        Interests, Topic,
        models::{self, PERIODS, Spots, context_lift, period_of, scaled, season_of},
    },
    units::Clock,
};

/// The most frequent patterns that are kept, of up to three places.
const PATTERNS: usize = 400;
/// What is left to a place that names no cluster, or that no neighbour or pattern speaks for.
const FLOOR: f64 = 0.1;
/// A step of this length is half as likely as one of none.
const HALVING_METRES: f64 = 500.0;

pub const METHODS: &[Method] = &[
    Method {
        name: "context-aware",
        section: "3.2",
        summary: "P-DBSCAN places, frequent patterns and like-minded visitors, by time, day and season",
        recipe: |trip| trip.follow(context_aware),
        adviser: Some(context_aware),
    },
    Method {
        name: "time-variant",
        section: "3.2",
        summary: "Interests in six periods of the day, this month's popularity and an open end",
        recipe: by_period,
        adviser: Some(time_variant),
    },
];

struct Frequent {
    spots: Spots,
    patterns: Vec<Pattern>,
}

fn context_aware(past: Past, query: &Query) -> Advice {
    let frequent = past.fitted(|past| {
        let routes: Vec<Vec<usize>> = past.outings().map(|outing| outing.route()).collect();
        Frequent { spots: Spots::by_p_dbscan(past), patterns: prefix_span(&routes, 2, 3, PATTERNS) }
    });
    let mut support = vec![0.0; past.pois().len()];
    for Pattern { items, support: outings } in &frequent.patterns {
        if items.first() == Some(&query.start) || items.last() == Some(&query.end) {
            let stops = items.iter().filter(|poi| !query.ends().contains(poi));
            stops.for_each(|&poi| support[poi] += *outings as f64);
        }
    }
    let (support, now) = (scaled(support), query.clock());
    let interest = models::collaborative_interest(past, query.visitor, &query.ends());
    let lifts = [
        context_lift(past, now, |clock| period_of(clock) / 2),
        context_lift(past, now, |clock| clock.weekday().number_from_monday() > 5),
        context_lift(past, now, season_of),
    ];
    let score = |poi: usize| {
        let found = if frequent.spots.0[poi] > 0.0 { 1.0 } else { FLOOR.sqrt() };
        let context: f64 = lifts.iter().map(|lift| lift[poi]).product();
        found * (FLOOR + interest[poi]) * (FLOOR + support[poi]) * context
    };
    Advice::new((0..support.len()).map(|poi| score(poi).sqrt()).collect(), Solver::Auto)
}

/// By place: its visits, as they would be in the month of the query, times its rating.
fn in_month(past: Past, query: &Query) -> Vec<f64> {
    let lifts = context_lift(past, query.clock(), |clock| clock.month());
    let factors = models::visits(past).into_iter().zip(lifts).zip(models::mean_stars(past));
    scaled(factors.map(|((visits, lift), stars)| visits * lift * stars).collect())
}

/// Each level of the tree takes the interests of the period in which it is reached.
fn time_variant(past: Past, query: &Query) -> Advice {
    let interests = models::period_interests(past, query.visitor).map(scaled);
    let neighbours = models::collaborative_interest(past, query.visitor, &query.ends());
    let both = in_month(past, query).into_iter().zip(neighbours);
    let scores: Vec<f64> = both.map(|(popular, liked)| (popular + liked) / 2.0).collect();
    let cost = |from: usize, to: usize, seconds: f64| {
        let period = period_of(query.clock() + TimeDelta::seconds(seconds.min(1e8) as i64));
        let worth =
            if to == query.end { 1.0 } else { scores[to] * interests[period][past.category(to)] };
        -libm::log(worth / (1.0 + past.metres(from, to) / HALVING_METRES) + 1e-12)
    };
    let places = query.shortlist(past, &scores);
    Advice::along(beam::cheapest(past, query, &models::mean_stays(past), &places, cost), scores)
}

/// A category gains a star in a period for each doubling of its share over its mean of the day.
fn by_period(trip: &mut Shaping) -> Result<(), PlanError> {
    let (archive, query) = trip.consult()?;
    let past = archive.whole();
    trip.take(&archive, &query, &Advice::new(in_month(past, &query), Solver::Auto));
    let (shares, stated) = (models::period_interests(past, query.visitor), trip.interests());
    let part = |period: usize| {
        let stars = |(category, name): (usize, &String)| {
            let topic: Topic = name.parse().ok()?;
            let usual = stated.0.get(&topic).copied().unwrap_or(Interests::NEUTRAL);
            let mean = shares.iter().map(|shares| shares[category]).sum::<f64>() / 6.0;
            let stars = usual + libm::log2(shares[period][category] / mean) as f32;
            (usual > 0.0).then_some((topic, (stars.clamp(1.0, 5.0) * 10.0).round() / 10.0))
        };
        let interests = Interests(past.categories().iter().enumerate().filter_map(stars).collect());
        DayPart { from: Clock(PERIODS[period]), until: Clock(PERIODS[period + 1]), interests }
    };
    if trip.request.periods.is_empty() {
        trip.request.periods = (0..shares.len()).map(part).collect();
    }
    // On an earlier day, an open end would move the next day's start.
    if let Some(last) = trip.request.days.last_mut() {
        last.open_end = last.end.is_none();
    }
    Ok(())
}
