//! The systems that take the likeliest steps from place to place.

use super::{Advice, Method, Query, Shaping, beam};
use crate::{
    mining::Past,
    plan::PlanError,
    taste::models::{self, Chain, Topics},
};

/// A kilometre costs as much as a step that is e times less likely.
const PENALTY_A_METRE: f64 = 0.001;

pub const METHODS: &[Method] = &[
    Method {
        name: "demographic",
        section: "3.2",
        summary: "The likeliest next places for your age band and kind of party, by Bayes' rule",
        recipe: as_stated,
        adviser: Some(demographic),
    },
    Method {
        name: "topic-markov",
        section: "3.3",
        summary: "Topics of places joined with a Markov chain, searched best first",
        recipe: |trip| trip.follow(topic_markov),
        adviser: Some(topic_markov),
    },
];

fn as_stated(trip: &mut Shaping) -> Result<(), PlanError> {
    let (archive, query) = trip.consult()?;
    let past = archive.whole();
    if past.about(query.visitor) == Default::default() {
        trip.note("You gave no age band or kind of party, so all visitors count alike.");
    } else if models::kinship(past, past.about(query.visitor)).iter().all(|&lift| lift == 1.0) {
        trip.note("The visitors gave no age band or kind of party, so they all count alike.");
    }
    trip.take(&archive, &query, &demographic(past, &query));
    Ok(())
}

fn demographic(past: Past, query: &Query) -> Advice {
    let lifts = models::kinship(past, past.about(query.visitor));
    likeliest(past, query, &Chain::new(past), &lifts, PENALTY_A_METRE)
}

/// Equation 9 lifts each step by P(place | history) / P(place).
fn topic_markov(past: Past, query: &Query) -> Advice {
    let history = past.calls_of(query.visitor).map(|call| call.poi as usize).chain(query.ends());
    let interest = past.fitted(Topics::fit).interest(&history.collect::<Vec<_>>());
    let chain = Chain::new(past);
    let lift = |(own, &usual): (&f64, &f64)| if usual > 0.0 { own / usual } else { 0.0 };
    let lifts: Vec<f64> = interest.iter().zip(&chain.usual).map(lift).collect();
    likeliest(past, query, &chain, &lifts, 0.0)
}

/// The chance of a step is the chain's times the lift of where it leads, made to add up to 1.
fn likeliest(past: Past, query: &Query, chain: &Chain, lifts: &[f64], penalty: f64) -> Advice {
    let weight = |from: usize, to: usize| chain.chance(from, to) * lifts[to];
    let scores: Vec<f64> = (0..lifts.len())
        .map(|poi| {
            weight(query.start, poi) + weight(query.end, poi) + chain.usual[poi] * lifts[poi]
        })
        .collect();
    let places = query.shortlist(past, &scores);
    let mut sums = vec![1.0; lifts.len()];
    for &from in places.iter().chain([&query.start]) {
        sums[from] = (0..lifts.len()).map(|to| weight(from, to)).sum::<f64>().max(1e-12);
    }
    let cost = |from: usize, to: usize, _| {
        penalty * past.metres(from, to) - libm::log(weight(from, to) / sums[from] + 1e-12)
    };
    Advice::along(beam::cheapest(past, query, &models::mean_stays(past), &places, cost), scores)
}
