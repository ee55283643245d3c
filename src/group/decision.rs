//! The decision table: everyone's ratings side by side, and four ways to a compromise.

use serde::{Deserialize, Serialize};

use super::GroupError;
use crate::{
    city::Category,
    export::checksum,
    plan::{Companion, Trip},
    taste::{Interests, Topic},
    units::Random,
};

const MOST_STARS: f64 = 5.0;
/// Sums of weights that differ by less are equal.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Compromise {
    Average,
    Median,
    Random,
    StrategyProof,
}

/// One member's say on one category.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Opinion {
    pub stars: f64,
    /// From 0 to 5, by their own word.
    pub cares: f64,
    /// Set by the organiser, and more than 0.
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionTable {
    pub members: Vec<String>,
    pub rows: Vec<DecisionRow>,
    pub proposals: Vec<Proposal>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionRow {
    pub category: Category,
    /// By member.
    pub opinions: Vec<Opinion>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    pub rule: Compromise,
    /// Stands for these very stars, so that an acceptance lapses when they change.
    pub key: String,
    pub interests: Interests,
    pub accepted_by: Vec<String>,
    /// The plan follows it.
    pub applied: bool,
}

impl Compromise {
    pub const ALL: [Compromise; 4] =
        [Compromise::Average, Compromise::Median, Compromise::Random, Compromise::StrategyProof];

    /// The stars proposed for one category. `draw` is in `[0, 1)`, and only `Random` uses it.
    pub fn settle(self, opinions: &[Opinion], draw: f64) -> f64 {
        // The strategy-proof rule cannot ask who cares: everyone would claim to.
        let heeds_cares =
            self != Compromise::StrategyProof && opinions.iter().any(|one| one.cares > 0.0);
        let say = |one: &Opinion| one.weight * if heeds_cares { one.cares } else { 1.0 };
        let total: f64 = opinions.iter().map(say).sum();
        let heard = opinions.iter().filter(|one| say(one) > 0.0);
        let mut votes: Vec<(f64, f64)> = heard.map(|one| (one.stars, say(one) / total)).collect();
        if self != Compromise::Random {
            votes.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        // Each vote's stars, with the share of the say that it and those before it have.
        let running = votes.iter().scan(0.0, |sum, &(stars, share)| {
            *sum += share;
            Some((stars, *sum))
        });
        let past = |share: f64| {
            let first = running.clone().find(|&(_, sum)| sum > share).or(running.clone().last());
            first.map_or(Interests::NEUTRAL.into(), |(stars, _)| stars)
        };
        match self {
            Compromise::Average => votes.iter().map(|(stars, share)| stars * share).sum(),
            Compromise::Median => (past(0.5 - TOLERANCE) + past(0.5 + TOLERANCE)) / 2.0,
            Compromise::Random => past(draw),
            // The most stars y that a share of y / 5 of the party gives or exceeds. It is the median
            // of the ratings and of evenly spread phantom ones, which no lie pulls towards the liar.
            Compromise::StrategyProof => {
                running.clone().map(|(stars, sum)| stars.min(MOST_STARS * sum)).fold(0.0, f64::max)
            }
        }
    }
}

pub fn decision_table(trip: &Trip) -> Result<DecisionTable, GroupError> {
    let party = trip.party().ok_or(GroupError::NoParty)?;
    party.validate()?;
    let weights = party.weights();
    let row = |&category: &Category| {
        let of = |stars: &Interests| f64::from(stars.in_topic(Topic::Category(category)));
        let opinion = |(member, &weight): (&Companion, &f64)| Opinion {
            stars: of(&member.interests),
            cares: of(&member.cares),
            weight,
        };
        DecisionRow {
            category,
            opinions: party.members.iter().zip(&weights).map(opinion).collect(),
        }
    };
    let rows: Vec<DecisionRow> = Category::ALL.iter().map(row).collect();
    let propose = |rule: Compromise| {
        let mut random = Random::new(trip.request.seed);
        let settled = rows.iter().map(|row| {
            let stars = rule.settle(&row.opinions, random.unit().into());
            (Topic::Category(row.category), (stars * 10.0).round() as f32 / 10.0)
        });
        let interests = Interests(settled.collect());
        let key = checksum(&serde_json::to_string(&interests).unwrap_or_default());
        let accepting = party.members.iter().filter(|member| member.accepts.contains(&key));
        let accepted_by = accepting.map(|member| member.name.clone()).collect();
        Proposal { rule, applied: interests == party.agreed, accepted_by, key, interests }
    };
    Ok(DecisionTable {
        members: party.members.iter().map(|member| member.name.clone()).collect(),
        proposals: Compromise::ALL.map(propose).to_vec(),
        rows,
    })
}
