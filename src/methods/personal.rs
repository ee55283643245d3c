//! The systems that score places for one traveller, and solve an orienteering problem.

use super::{
    Advice, Method, Query, Quota, Shaping,
    interest::{blend, by_place},
};
use crate::{
    mining::Past,
    plan::PlanError,
    solve::Solver,
    taste::models::{self, CoVisits, Stars},
};

/// A personal visit lasts from this share of the usual one to its inverse.
const SHORTEST_VISIT: f64 = 0.5;
/// A walk restarts from the two ends and this many of the visitor's latest places.
const SEEDS: usize = 6;

pub const METHODS: &[Method] = &[
    Method {
        name: "tourrecint",
        section: "3.2",
        summary: "Popular places, with at least one of the category that you visit most",
        recipe: |trip| trip.follow(tourrecint),
        adviser: Some(tourrecint),
    },
    Method {
        name: "perstour",
        section: "3.2",
        summary: "Interest and lengths of visits from the time that you spent, recent visits first",
        recipe: |trip| trip.follow(perstour),
        adviser: Some(perstour),
    },
    Method {
        name: "aurigo",
        section: "3.2",
        summary: "Visitors' ratings times your stars, end to end or step by step",
        recipe: end_to_end,
        adviser: Some(aurigo),
    },
    Method {
        name: "random-walk",
        section: "3.4",
        summary: "Random walks with restart from your places, on the graph of shared visitors",
        recipe: |trip| trip.follow(random_walk),
        adviser: Some(random_walk),
    },
];

/// A visitor with no past is taken to be like everyone.
fn tourrecint(past: Past, query: &Query) -> Advice {
    let (own, popularity) =
        (models::category_visits(past, query.visitor), models::popularity(past));
    let mut usual = vec![0.0; own.len()];
    for poi in query.ranked(past, &popularity) {
        usual[past.category(poi)] += popularity[poi];
    }
    let offered = (0..own.len()).filter(|&category| usual[category] > 0.0);
    let favourite = offered.max_by_key(|&category| (own[category] as u64, usual[category] as u64));
    let quotas = favourite.map(|category| Quota { category, least: 1, most: None });
    Advice { quotas: quotas.into_iter().collect(), ..Advice::new(popularity, Solver::Auto) }
}

fn perstour(past: Past, query: &Query) -> Advice {
    let usual = models::mean_stays(past);
    let (interest, weights) = models::time_interest(past, query.visitor, &usual);
    // One visit of the usual length steadies the mean, and stands in where there are none.
    let multiple = |(sum, weight): (&f64, f64)| {
        ((sum + 1.0) / (weight + 1.0)).clamp(SHORTEST_VISIT, 1.0 / SHORTEST_VISIT)
    };
    let multiples: Vec<f64> = interest.iter().zip(weights).map(multiple).collect();
    let stays = usual.iter().zip(by_place(past, &multiples)).map(|(stay, times)| stay * times);
    let scores = blend(past, by_place(past, &interest));
    Advice { stays: Some(stays.collect()), ..Advice::new(scores, Solver::Auto) }
}

/// The planner multiplies by the traveller's own stars, and its suggestions and its list of what
/// is near a stop, which are the other two modes, use the same scores.
fn end_to_end(trip: &mut Shaping) -> Result<(), PlanError> {
    trip.follow(|past, _| Advice::new(acclaim(past), Solver::Auto))?;
    trip.note("To go step by step, clear a day and take suggestions, or open a stop to see what lies round it.");
    Ok(())
}

/// By place, its mean rating times the logarithm of its visitors.
fn acclaim(past: Past) -> Vec<f64> {
    let both = models::mean_stars(past).into_iter().zip(models::popularity(past));
    both.map(|(stars, visitors)| stars * libm::log(1.0 + visitors)).collect()
}

/// A history holds no stars for categories, so they are those that the visitor's ratings imply.
fn aurigo(past: Past, query: &Query) -> Advice {
    let categories = (0..past.pois().len()).map(|poi| past.category(poi)).collect();
    let stars = Stars::new(past).inherited(query.visitor, &[categories]);
    Advice::new(acclaim(past).iter().zip(stars).map(|(a, b)| a * b).collect(), Solver::Auto)
}

fn random_walk(past: Past, query: &Query) -> Advice {
    let mut seeds: Vec<usize> = past.calls_of(query.visitor).map(|c| c.poi as usize).collect();
    seeds.drain(..seeds.len().saturating_sub(SEEDS));
    seeds.extend(query.ends());
    seeds.sort_unstable();
    seeds.dedup();
    let mut scores = past.fitted(CoVisits::new).scores(&seeds);
    // A walk spends half its time at its seed, which says nothing of the seed.
    let others = (0..scores.len()).filter(|poi| !seeds.contains(poi));
    let best = others.map(|poi| scores[poi]).fold(1e-9, f64::max);
    seeds.iter().for_each(|&seed| scores[seed] = scores[seed].min(best));
    Advice::new(scores, Solver::Auto)
}
