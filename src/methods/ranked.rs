//! Flaneur's own method.

use super::{Advice, Method, Query};
use crate::{
    mining::{Ask, Past, Ranker},
    taste::models,
};

/// The method that is evaluated where none is named.
pub const DEFAULT: Method = Method {
    name: "flaneur",
    section: "",
    summary: "One ranker, fitted to the city, over moves, co-visits, detours and the visitor's past",
    recipe: |trip| trip.follow(advise),
    adviser: Some(advise),
};

/// The likeliest stops, taken one by one, have the highest expected F1. The likeliest whole route
/// need not.
fn advise(past: Past, query: &Query) -> Advice {
    let Query { visitor, start, end, .. } = *query;
    let ranking = Ranker::new(past).rank(&Ask { visitor, start, end, stops: query.stops() });
    let mut places = query.ranked(past, &ranking.shares);
    places.retain(|&poi| ranking.shares[poi] > 0.0);
    let (stays, mut route) = (models::mean_stays(past), Vec::new());
    query.fill(past, &stays, &mut route, &places, |stops, poi| ranking.insert(stops, poi));
    Advice::along(route, ranking.shares)
}
