//! Who travels, and what each of them wants.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    plan::{
        PlanError, Trip, is_default,
        validate::{at_most, within},
    },
    taste::{Interests, Pace},
    travel::Access,
};

pub const MAX_MEMBERS: usize = 40;
const MAX_NAME_LETTERS: usize = 200;
const MAX_MUST_SEES: usize = 500;
/// Vetoes and ratings, of one member.
const MAX_OPINIONS: usize = 5000;
const WEIGHTS: (f64, f64) = (0.01, 100.0);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Party {
    #[serde(default)]
    pub objective: Aim,
    pub members: Vec<Companion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subgroups: Vec<SubGroup>,
    /// Interests that the party has settled on. The plan follows them instead of the objective.
    #[serde(default, skip_serializing_if = "Interests::is_empty")]
    pub agreed: Interests,
    /// For the method `grouptourrec`: each with a name, and with expertise as `interests`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guides: Vec<Companion>,
}

/// What a party's plan makes as large as it can, of the members' satisfactions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Aim {
    /// Their weighted mean.
    Sum,
    /// The least of them.
    Min,
    /// Their weighted mean, less half their standard deviation.
    #[default]
    Fair,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Companion {
    /// Unique in the party.
    pub name: String,
    /// Where they are silent, the request's speak.
    #[serde(default, skip_serializing_if = "Interests::is_empty")]
    pub interests: Interests,
    /// The member whose profile the trip is planned with, and who has its interests.
    #[serde(default, skip_serializing_if = "is_default")]
    pub organiser: bool,
    /// 1 if not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub subgroup: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub access: Access,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub must_see: Vec<String>,
    /// Vetoes: the ids of places that the party must leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<String>,
    /// Stars for single places, by id. They overrule the interests.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub ratings: BTreeMap<String, f32>,
    /// How much it matters to them to have their way on a category, from 0 to 5.
    #[serde(default, skip_serializing_if = "Interests::is_empty")]
    pub cares: Interests,
    /// The keys of the decision table's proposals that they accept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepts: Vec<String>,
}

/// Members who count together, however many they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct SubGroup {
    pub name: String,
    pub weight: f64,
}

impl Party {
    /// By member, adding up to 1. The members of a listed sub-group share its weight.
    pub fn weights(&self) -> Vec<f64> {
        let own = |member: &Companion| member.weight.unwrap_or(1.0);
        let weight = |member: &Companion| {
            let fellows = self.members.iter().filter(|other| other.subgroup == member.subgroup);
            let listed = self.subgroups.iter().find(|listed| listed.name == member.subgroup);
            own(member) * listed.map_or(1.0, |listed| listed.weight / fellows.map(own).sum::<f64>())
        };
        let total: f64 = self.members.iter().map(weight).sum();
        self.members.iter().map(|member| weight(member) / total).collect()
    }

    pub fn validate(&self) -> Result<(), PlanError> {
        let count = self.members.len() as f64;
        within(|| "the number of members".to_owned(), count, 1.0, MAX_MEMBERS as f64)?;
        at_most("sub-groups", self.subgroups.len(), MAX_MEMBERS)?;
        let must_sees = self.members.iter().map(|member| member.must_see.len());
        at_most("must-sees of members", must_sees.sum(), MAX_MUST_SEES)?;
        self.agreed.validate()?;
        at_most("guides", self.guides.len(), MAX_MEMBERS)?;
        self.guides.iter().try_for_each(Companion::validate)?;
        for (index, member) in self.members.iter().enumerate() {
            member.validate()?;
            if self.members[..index].iter().any(|other| other.name == member.name) {
                return Err(refusal(&member.name, "is in the party twice"));
            }
        }
        for (index, SubGroup { name, weight }) in self.subgroups.iter().enumerate() {
            check_weight(name, *weight)?;
            if self.subgroups[..index].iter().any(|other| other.name == *name) {
                return Err(refusal(name, "is listed as a sub-group twice"));
            }
            if name.is_empty() || self.members.iter().all(|member| member.subgroup != *name) {
                return Err(refusal(name, "is a sub-group that no member belongs to"));
            }
        }
        Ok(())
    }

    /// The ids of all the places that members name.
    pub(in crate::plan) fn places(&self) -> impl Iterator<Item = &String> {
        self.members.iter().flat_map(|m| m.must_see.iter().chain(&m.never).chain(m.ratings.keys()))
    }
}

impl Companion {
    pub fn validate(&self) -> Result<(), PlanError> {
        let name = &self.name;
        if name.trim().is_empty() {
            return Err(PlanError::Unsupported("each member of the party needs a name"));
        }
        at_most("letters in a member's name", name.chars().count(), MAX_NAME_LETTERS)?;
        let opinions = self.never.len() + self.ratings.len() + self.accepts.len();
        at_most("vetoes and ratings of one member", opinions, MAX_OPINIONS)?;
        check_weight(name, self.weight.unwrap_or(1.0))?;
        for (id, &stars) in &self.ratings {
            within(|| format!("{name}'s rating of {id}"), stars.into(), 0.0, 5.0)?;
        }
        let stars = self.interests.validate().and(self.cares.validate());
        stars.map_err(|cause| refusal(name, &format!("cannot join: {cause}")))
    }
}

impl Trip {
    /// The party with each member's interests in full, as the profile and the request fill them.
    pub fn party(&self) -> Option<Party> {
        let mut party = self.request.group.clone()?;
        let none = Interests::default();
        for member in &mut party.members {
            let usual = if member.organiser { &self.profile.interests } else { &none };
            member.interests =
                usual.overruled_by(&self.request.interests).overruled_by(&member.interests);
        }
        Some(party)
    }
}

fn refusal(name: &str, fault: &str) -> PlanError {
    PlanError::Party { name: name.to_owned(), fault: fault.to_owned() }
}

fn check_weight(of: &str, weight: f64) -> Result<(), PlanError> {
    within(|| format!("the weight of {of}"), weight, WEIGHTS.0, WEIGHTS.1)
}
