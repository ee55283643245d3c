//! What any method should beat.

use super::{Advice, Method, Query};
use crate::{mining::Past, taste::models};

pub const METHODS: &[Method] = &[
    Method {
        name: "popularity",
        section: "",
        summary: "The places with the most distinct visitors, the most popular first",
        recipe: |trip| trip.follow(popularity),
        adviser: Some(popularity),
    },
    Method {
        name: "random",
        section: "",
        summary: "Places drawn by lot",
        recipe: |trip| trip.follow(random),
        adviser: Some(random),
    },
];

fn popularity(past: Past, query: &Query) -> Advice {
    best_first(past, query, models::popularity(past))
}

fn random(past: Past, query: &Query) -> Advice {
    let mut random = query.random();
    best_first(past, query, past.pois().iter().map(|_| random.unit().into()).collect())
}

fn best_first(past: Past, query: &Query, scores: Vec<f64>) -> Advice {
    let route = query.first_of(past, &models::mean_stays(past), &query.ranked(past, &scores));
    Advice::along(route, scores)
}
