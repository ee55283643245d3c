//! The systems that were offered to the public, on the web or on phones.

use super::{Advice, Method, Query, Shaping};
use crate::{
    city::Place,
    mining::Past,
    plan::{Mode, Pause, PlanError},
    solve::Solver,
    taste::models::{self, Neighbours, Stars, Terms, scaled},
    units::{Clock, HOUR},
};

/// A visitor who said the same of their age, or of their party, is this many times as alike.
const KIN: f64 = 1.5;

pub const METHODS: &[Method] = &[
    Method {
        name: "city-trip-planner",
        section: "3.5",
        summary: "Places whose words match your interests, a lunch break, and feedback by removal",
        recipe: with_breaks,
        adviser: Some(|past, query| {
            let texts =
                past.pois().iter().map(|poi| format!("{0} {0} {1}", poi.category, poi.name));
            by_words(past, query, &past.fitted(|_| Terms::new(texts)), &[])
        }),
    },
    Method {
        name: "myvisitplanner",
        section: "3.5",
        summary: "Your ratings, spread through a hierarchy of activities, and those of like minds",
        recipe: by_kind,
        adviser: Some(|past, query| hybrid(past, query, None)),
    },
    Method {
        name: "samap",
        section: "3.5",
        summary: "The places of the visitors most like you, fitted to opening hours and transport",
        recipe: by_any_transport,
        adviser: Some(samap),
    },
];

/// Removing a stop rules its place out, and at the next fresh plan turns against places like it.
fn with_breaks(trip: &mut Shaping) -> Result<(), PlanError> {
    let (archive, query) = trip.consult()?;
    let places = trip.places_of(archive.whole());
    let text = |place: &&Place| {
        let (category, about) =
            (place.category().name(), place.description.as_deref().unwrap_or(""));
        format!("{category} {category} {} {} {about}", place.kind.label(), place.name)
    };
    let is_removed = |&poi: &usize| trip.request.never.contains(&places[poi].id);
    let removed: Vec<usize> = (0..places.len()).filter(is_removed).collect();
    let advice = by_words(archive.whole(), &query, &Terms::new(places.iter().map(text)), &removed);
    trip.take(&archive, &query, &advice);
    if trip.request.meals.is_empty() && trip.request.rests.is_empty() {
        let (name, from, until) =
            (Some("Lunch break".to_owned()), Clock(12 * HOUR), Clock(14 * HOUR));
        trip.request.rests.push(Pause { name, from, until, minutes: Some(45), except: Vec::new() });
    }
    Ok(())
}

/// A perfect match is worth four times as much as none, and a perfect mismatch a quarter.
fn by_words(past: Past, query: &Query, terms: &Terms, removed: &[usize]) -> Advice {
    let liked: Vec<usize> = past.calls_of(query.visitor).map(|call| call.poi as usize).collect();
    let both = terms.likeness(&liked, removed).into_iter().zip(models::popularity(past));
    let scores = both.map(|(cosine, visitors)| libm::exp2(2.0 * cosine) * visitors.sqrt());
    Advice::new(scores.collect(), Solver::Grasp)
}

fn by_kind(trip: &mut Shaping) -> Result<(), PlanError> {
    let (archive, query) = trip.consult()?;
    let kinds = trip.places_of(archive.whole()).iter().map(|place| place.kind as usize).collect();
    trip.take(&archive, &query, &hybrid(archive.whole(), &query, Some(kinds)));
    Ok(())
}

/// Half the traveller's own stars, inherited from category to kind to place, and half other people's.
fn hybrid(past: Past, query: &Query, kinds: Option<Vec<usize>>) -> Advice {
    let places = 0..past.pois().len();
    let categories = places.clone().map(|poi| past.category(poi)).collect();
    let levels: Vec<_> = [categories].into_iter().chain(kinds).chain([places.collect()]).collect();
    let stars = Stars::new(past);
    let own = stars.inherited(query.visitor, &levels).into_iter().map(|stars| (stars - 1.0) / 4.0);
    let theirs =
        stars.borrowed(past, query.visitor).into_iter().map(|stars| (stars - 3.0).max(0.0));
    let scores = own.zip(scaled(theirs.collect())).map(|(own, theirs)| (own + theirs) / 2.0);
    Advice::new(scores.collect(), Solver::Auto)
}

fn by_any_transport(trip: &mut Shaping) -> Result<(), PlanError> {
    if trip.request.modes.is_empty() {
        trip.request.modes = vec![Mode::Walk, Mode::Transit];
    }
    trip.follow(samap)
}

/// Retrieves the cases, which are visitors, that are most like the traveller in the categories that
/// they saw and in what they say of themselves. Only their places score.
fn samap(past: Past, query: &Query) -> Advice {
    let own = past.about(query.visitor);
    let mut cases = Neighbours::by_categories(past, query.visitor, &query.ends());
    for (visitor, likeness) in &mut cases.0 {
        let other = past.about(Some(*visitor));
        let same = [
            own.age.is_some() && own.age == other.age,
            own.party.is_some() && own.party == other.party,
        ];
        same.into_iter().filter(|&is_same| is_same).for_each(|_| *likeness *= KIN);
    }
    cases.0.sort_by(|a, b| b.1.total_cmp(&a.1));
    Advice::new(cases.votes(past, &query.ends()), Solver::Auto)
}
