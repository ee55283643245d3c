//! Flaneur's own method.

use super::{Advice, Extent, Method, Query};
use crate::{
    mining::{Ask, Past, Ranker, Ranking},
    solve::Solver,
    taste::models,
    units::Seconds,
};

const LIKE_OUTINGS: usize = 25;

/// The method that is evaluated where none is named.
pub const DEFAULT: Method = Method {
    name: "flaneur",
    section: "",
    summary: "One ranker, fitted to the city, over moves, co-visits, detours and the visitor's past",
    recipe: |trip| trip.follow(for_streets),
    adviser: Some(advise),
};

fn ranking(past: Past, query: &Query, stops: usize) -> Ranking {
    let Query { visitor, start, end, .. } = *query;
    Ranker::new(past).rank(&Ask { visitor, start, end, stops })
}

/// The planner pays for distance again, so the root of each share is its score.
fn for_streets(past: Past, query: &Query) -> Advice {
    let shares = ranking(past, query, query.stops()).shares;
    Advice::new(shares.into_iter().map(f64::sqrt).collect(), Solver::Auto)
}

/// The likeliest stops, taken one by one, have the highest expected F1. The likeliest whole route
/// need not, and nor does one that fills all the time there is.
fn advise(past: Past, query: &Query) -> Advice {
    let stops = match query.extent {
        Extent::Stops(count) => count,
        Extent::Seconds(budget) => usual_stops(past, budget),
    };
    let ranking = ranking(past, query, stops);
    let mut places = query.ranked(past, &ranking.shares);
    places.retain(|&poi| ranking.shares[poi] > 0.0);
    let (stays, mut route) = (models::mean_stays(past), Vec::new());
    query.fill(past, &stays, &mut route, &places, |route, poi| {
        if route.len() < stops {
            ranking.insert(route, poi);
        }
    });
    Advice::along(route, ranking.shares)
}

/// The median number of stops of the outings that had any and were most like `budget` in length.
fn usual_stops(past: Past, budget: Seconds) -> usize {
    let long = past.outings().filter(|outing| outing.calls.len() > 2).map(|outing| {
        let (span, stops) = (outing.span(), outing.route().len() as i64 - 2);
        ((span.end() - span.start()).abs_diff(budget.into()), stops)
    });
    let mut long: Vec<(u64, i64)> = long.collect();
    long.sort_by_key(|&(apart, _)| apart);
    let stops = long.into_iter().take(LIKE_OUTINGS).map(|(_, stops)| stops).collect();
    models::percentile(stops, 50).max(1) as usize
}
