//! The systems that build a tour out of ways that people really took.

use std::collections::BTreeMap;

use super::{
    Advice, Method, Query, Shaping,
    advice::walk_seconds,
    interest::{blend, by_place},
};
use crate::{
    mining::Past,
    plan::PlanError,
    solve::Solver,
    taste::models::{self, Spots, context_lift, period_of, scaled, season_of, shares},
};

/// The most places in a stretch of an outing.
const STRETCH: usize = 3;
/// What is left of its score to a cluster outside the largest tenth.
const MINOR: f64 = 0.25;
/// A stop gives way to a place that scores this many times more and is no further from it than so.
const SWAP: (f64, f64) = (1.5, 600.0);

pub const METHODS: &[Method] = &[
    Method {
        name: "tripbuilder",
        section: "3.2",
        summary: "Stretches of real outings that cover your interests, joined by local search",
        recipe: |trip| trip.follow(tripbuilder),
        adviser: Some(tripbuilder),
    },
    Method {
        name: "photo2trip",
        section: "3.2",
        summary: "Mean-shift places and paths merged from fragments, by dynamic programming",
        recipe: |trip| trip.follow(photo2trip),
        adviser: Some(photo2trip),
    },
    Method {
        name: "seasonal",
        section: "3.2",
        summary: "A popular route that suits your interests, purse, hours and season, with stops swapped",
        recipe: within_means,
        adviser: Some(|past, query| seasonal(past, query, &|_| true)),
    },
];

/// Each stretch of an outing that avoids the query's ends, with the number of outings that had it.
fn stretches(past: Past, query: &Query) -> BTreeMap<Vec<usize>, f64> {
    let mut stretches = BTreeMap::new();
    for route in past.outings().filter(|outing| outing.calls.len() > 1).map(|o| o.route()) {
        for run in route.split(|poi| query.ends().contains(poi)) {
            for stretch in (1..=STRETCH).flat_map(|length| run.windows(length)) {
                *stretches.entry(stretch.to_vec()).or_default() += 1.0;
            }
        }
    }
    stretches
}

/// Trip Cover takes the stretch with the most new profit for its cost, until none fits.
fn tripbuilder(past: Past, query: &Query) -> Advice {
    let scores = blend(past, by_place(past, &models::category_visits(past, query.visitor)));
    let (stays, places) = (models::mean_stays(past), query.shortlist(past, &scores));
    let mut stretches: Vec<(Vec<usize>, f64)> = stretches(past, query).into_iter().collect();
    stretches.retain(|(stretch, _)| stretch.iter().all(|poi| places.contains(poi)));
    let mut chosen: Vec<Vec<usize>> = Vec::new();
    loop {
        let covered = chosen.concat();
        stretches.retain(|(stretch, _)| stretch.iter().all(|poi| !covered.contains(poi)));
        let before = query.seconds(past, &stays, &covered);
        let offers = stretches.iter().filter_map(|(stretch, outings)| {
            let joined =
                |at: usize| [&chosen[..at], std::slice::from_ref(stretch), &chosen[at..]].concat();
            let timed = |tour: Vec<Vec<usize>>| (query.seconds(past, &stays, &tour.concat()), tour);
            let (seconds, tour) =
                (0..=chosen.len()).map(joined).map(timed).min_by(|a, b| a.0.total_cmp(&b.0))?;
            let profit =
                stretch.iter().map(|&poi| scores[poi]).sum::<f64>() * outings / (outings + 1.0);
            let cost = seconds - before + query.overhead() * stretch.len() as f64;
            query.has_room_for(past, &stays, &tour.concat()).then_some((profit / cost, tour))
        });
        let Some((_, tour)) = offers.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        chosen = schedule(past, query, &stays, tour);
    }
    Advice::along(chosen.concat(), scores)
}

/// 2-opt over whole stretches, which may be walked backwards.
fn schedule(
    past: Past,
    query: &Query,
    stays: &[f64],
    mut tour: Vec<Vec<usize>>,
) -> Vec<Vec<usize>> {
    let seconds = |tour: &[Vec<usize>]| query.seconds(past, stays, &tour.concat());
    loop {
        let spans = (0..tour.len()).flat_map(|last| (0..=last).map(move |first| first..=last));
        let reversed = spans.map(|span| {
            let mut other = tour.clone();
            other[span.clone()].reverse();
            other[span].iter_mut().for_each(|stretch| stretch.reverse());
            other
        });
        let present = seconds(&tour);
        match reversed.into_iter().find(|other| seconds(other) < present - 1.0) {
            Some(shorter) => tour = shorter,
            None => return tour,
        }
    }
}

struct Clustered(Spots);

fn photo2trip(past: Past, query: &Query) -> Advice {
    let mut scores = past.fitted(|past| Clustered(Spots::by_mean_shift(past))).0.0.clone();
    let sizes: Vec<i64> = scores.iter().map(|&size| size as i64).filter(|&size| size > 0).collect();
    let major = models::percentile(sizes, 90) as f64;
    scores.iter_mut().filter(|size| **size < major).for_each(|size| *size *= MINOR);
    let places = [query.shortlist(past, &scores), query.ends().to_vec()].concat();
    Advice { transits: merged_paths(past, &places), ..Advice::new(scores, Solver::Dp) }
}

/// A fragment costs its straight walk times 1 + 1/(1 + n), where n people took it either way. A
/// path is the cheapest chain of fragments, though nobody may have taken the whole of it.
fn merged_paths(past: Past, places: &[usize]) -> BTreeMap<(usize, usize), f64> {
    let fragments = models::transits(past);
    let taken = |from, to| fragments.get(&(from, to)).map_or(0, Vec::len) as f64;
    let cost = |a, b| walk_seconds(past, a, b) * (1.0 + 1.0 / (1.0 + taken(a, b) + taken(b, a)));
    let mut costs: Vec<Vec<f64>> =
        places.iter().map(|&a| places.iter().map(|&b| cost(a, b)).collect()).collect();
    for via in 0..places.len() {
        let onward = costs[via].clone();
        for row in &mut costs {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(cost, rest)| *cost = cost.min(first + rest));
        }
    }
    let rows = places.iter().zip(costs);
    rows.flat_map(|(&a, row)| places.iter().zip(row).map(move |(&b, cost)| ((a, b), cost)))
        .collect()
}

/// A history has no prices, so cost counts only in a city.
fn within_means(trip: &mut Shaping) -> Result<(), PlanError> {
    let (archive, query) = trip.consult()?;
    let places = trip.places_of(archive.whole());
    let price = |&poi: &usize| f64::from(places[poi].price_cents.unwrap_or(0)) / 100.0;
    let budget = trip.request.budget;
    let purse = [budget.money, budget.money_per_day].into_iter().flatten().fold(f64::MAX, f64::min);
    let is_affordable = |route: &[usize]| route.iter().map(price).sum::<f64>() <= purse;
    trip.take(&archive, &query, &seasonal(archive.whole(), &query, &is_affordable));
    Ok(())
}

fn seasonal(past: Past, query: &Query, is_affordable: &dyn Fn(&[usize]) -> bool) -> Advice {
    let (now, stays) = (query.clock(), models::mean_stays(past));
    let liked = models::collaborative_interest(past, query.visitor, &query.ends());
    let lifts = context_lift(past, now, season_of);
    let scores = scaled(blend(past, liked).iter().zip(lifts).map(|(a, b)| a * b).collect());
    let interests = shares(models::category_visits(past, query.visitor));

    // An outing speaks for its route twice as loudly for each thing that it shares with the query.
    let mut routes: BTreeMap<Vec<usize>, f64> = BTreeMap::new();
    for outing in past.outings().filter(|outing| outing.calls.len() > 1) {
        let (mut route, began) = (outing.route(), outing.calls[0].clock());
        let ends = query.ends().iter().filter(|end| route.contains(end)).count();
        route.retain(|poi| !query.ends().contains(poi));
        let season = began.is_some_and(|began| season_of(began) == season_of(now));
        let hours = began.is_some_and(|began| period_of(began) / 2 == period_of(now) / 2);
        let say = 1 << (2 * ends + usize::from(season) + usize::from(hours));
        *routes.entry(route).or_default() += f64::from(say);
    }
    let worth = |(route, say): &(Vec<usize>, f64)| {
        let fit = |&poi: &usize| scores[poi] * (1.0 + interests[past.category(poi)]);
        say.sqrt() * route.iter().map(fit).sum::<f64>()
    };
    let suits = |route: &[usize]| is_affordable(route) && query.has_room_for(past, &stays, route);
    let suitable = routes.into_iter().filter(|(route, _)| suits(route));
    let mut route = suitable.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default().0;

    let places = query.shortlist(past, &scores);
    for index in 0..route.len() {
        let old = route[index];
        let is_better = |&&new: &&usize| {
            scores[new] > SWAP.0 * scores[old]
                && past.metres(old, new) <= SWAP.1
                && !route.contains(&new)
        };
        let swapped = |&new: &usize| [&route[..index], &[new], &route[index + 1..]].concat();
        route =
            places.iter().filter(is_better).map(swapped).find(|new| suits(new)).unwrap_or(route);
    }
    Advice::along(route, scores)
}
