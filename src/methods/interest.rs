//! Advisers that weigh popularity against a learned interest, and leave the way to a solver.

use super::{Advice, Query};
use crate::{
    mining::Past,
    solve::Solver,
    taste::models::{self, scaled},
};

/// Half popularity and half interest, each as a share of its greatest.
pub fn blend(past: Past, interest: Vec<f64>) -> Vec<f64> {
    let popularity = scaled(models::popularity(past));
    popularity.iter().zip(scaled(interest)).map(|(fame, liking)| (fame + liking) / 2.0).collect()
}

/// From a value for each category to one for each place.
pub fn by_place(past: Past, by_category: &[f64]) -> Vec<f64> {
    (0..past.pois().len()).map(|poi| by_category[past.category(poi)]).collect()
}

pub fn persq(past: Past, query: &Query) -> Advice {
    let interest = by_place(past, &models::photo_interest(past, query.visitor));
    Advice::new(blend(past, interest), Solver::Mcts)
}

pub fn persct(past: Past, query: &Query) -> Advice {
    let interest = models::collaborative_interest(past, query.visitor, &query.ends());
    Advice::new(blend(past, interest), Solver::Aco)
}

pub fn uncertain(past: Past, query: &Query) -> Advice {
    let interest = models::feature_interest(past, query.visitor, &query.ends());
    Advice::new(blend(past, interest), Solver::Auto)
}
