//! What a traveller likes and needs, on any trip.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Lesson, Topic};
use crate::{
    city::{Activity, Category, Kind},
    travel::Access,
    units::{AgeBand, PartyKind},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TasteError {
    #[error("\"{0}\" is not a category: use one of {names}", names = category_names())]
    UnknownTopic(String),
    #[error("the interest in {0} is {1}, and interests run from 0 to 5")]
    Stars(Topic, f32),
    #[error(
        "a profile holds up to {0} lessons, with leans from -1.5 to 1 and stretches from 0.25 to 3"
    )]
    Lessons(usize),
}

fn category_names() -> String {
    Category::ALL.iter().map(|category| category.name()).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Profile {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub interests: Interests,
    #[serde(default)]
    pub pace: Pace,
    #[serde(default)]
    pub access: Access,
    /// The ids of places never to go to again, in any city.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<String>,
    /// A code such as `en`. Places are named in this language where the map can.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// With `age`, it gives a first guess at the interests that are not stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<PartyKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age: Option<AgeBand>,
    /// They count where a city's reviews tell of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activities: Vec<Activity>,
    /// The oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lessons: Vec<Lesson>,
}

/// Stars from 0 (not at all) to 5. A kind has its category's, and a category 3, where not given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<Topic, number>>"))]
pub struct Interests(pub BTreeMap<Topic, f32>);

impl Interests {
    pub const NEUTRAL: f32 = 3.0;

    pub fn stars(&self, kind: Kind) -> f32 {
        let given = self.0.get(&Topic::Kind(kind));
        *given.or(self.0.get(&Topic::Category(kind.category()))).unwrap_or(&Self::NEUTRAL)
    }

    /// `other` wins where it speaks, and for a category it speaks for all its kinds.
    pub fn overruled_by(&self, other: &Interests) -> Interests {
        let mut stars = self.0.clone();
        stars.retain(|topic, _| match topic {
            Topic::Kind(kind) => !other.0.contains_key(&Topic::Category(kind.category())),
            Topic::Category(_) => true,
        });
        stars.extend(&other.0);
        Interests(stars)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn validate(&self) -> Result<(), TasteError> {
        let wrong = self.0.iter().find(|(_, stars)| !(0.0..=5.0).contains(*stars));
        wrong.map_or(Ok(()), |(&topic, &stars)| Err(TasteError::Stars(topic, stars)))
    }
}

/// Sets the speed of walking, the length of visits and the number of stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Pace {
    Relaxed,
    #[default]
    Normal,
    Brisk,
}

impl Pace {
    pub fn metres_per_hour(self) -> u16 {
        match self {
            Pace::Relaxed => 3800,
            Pace::Normal => 4500,
            Pace::Brisk => 5200,
        }
    }

    /// The length of a visit, as a percentage of the usual one.
    pub fn visit_percent(self) -> i32 {
        match self {
            Pace::Relaxed => 130,
            Pace::Normal => 100,
            Pace::Brisk => 75,
        }
    }
}
