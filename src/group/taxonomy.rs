//! Preferences over the hierarchy of categories and kinds, and two ways to join a party's.

use crate::{
    city::{Category, City, Kind},
    plan::Companion,
    taste::{Interests, Topic},
};

/// How far the rating of a place pulls the stars of its kind, and those of the kinds beside it.
const PULL: f32 = 0.5;
const PULL_BESIDE: f32 = 0.25;

/// A member's stars for every kind, once their ratings of places have fed back.
pub fn refined(member: &Companion, city: &City) -> Interests {
    let rated =
        member.ratings.iter().filter_map(|(id, &stars)| Some((city.place(id)?.kind, stars)));
    let rated: Vec<(Kind, f32)> = rated.collect();
    let mean = |keep: &dyn Fn(Kind) -> bool| {
        let stars = rated.iter().filter(|(kind, _)| keep(*kind)).map(|(_, stars)| stars);
        let count = stars.clone().count();
        (count > 0).then(|| stars.sum::<f32>() / count as f32)
    };
    by_kind(|kind| {
        let (stated, category): (f32, Category) = (member.interests.stars(kind), kind.category());
        let own = mean(&|other| other == kind).map(|stars| (stars, PULL));
        let beside =
            || mean(&|other| other.category() == category).map(|stars| (stars, PULL_BESIDE));
        own.or_else(beside).map_or(stated, |(stars, pull)| stated + pull * (stars - stated))
    })
}

/// The weighted mean. The weights add up to 1.
pub fn aggregated(members: &[Interests], weights: &[f64]) -> Interests {
    by_kind(|kind| {
        let parts =
            members.iter().zip(weights).map(|(one, weight)| f64::from(one.stars(kind)) * weight);
        ((parts.sum::<f64>() * 100.0).round() / 100.0) as f32
    })
}

/// The same, of only the kinds that nobody gives less than neutral stars. The others get none.
pub fn intersected(members: &[Interests], weights: &[f64]) -> Interests {
    let mean = aggregated(members, weights);
    let is_shared = |kind| members.iter().all(|one| one.stars(kind) >= Interests::NEUTRAL);
    by_kind(|kind| if is_shared(kind) { mean.stars(kind) } else { 0.0 })
}

fn by_kind(stars: impl Fn(Kind) -> f32) -> Interests {
    Interests(Kind::ALL.iter().map(|&kind| (Topic::Kind(kind), stars(kind))).collect())
}
