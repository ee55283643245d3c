//! What an interest, a limit or a step of a sequence is about.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::TasteError;
use crate::city::{Category, Kind};

/// A category such as `worship`, or a kind within one such as `cathedral`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type = "Category | Kind"))]
#[serde(try_from = "String", into = "String")]
pub enum Topic {
    Category(Category),
    Kind(Kind),
}

impl Topic {
    pub fn covers(self, kind: Kind) -> bool {
        self == Topic::Kind(kind) || self == Topic::Category(kind.category())
    }

    /// In lower case, for the middle of a sentence.
    pub fn label(self) -> String {
        match self {
            Topic::Category(category) => category.label().to_lowercase(),
            Topic::Kind(kind) => kind.label().to_lowercase(),
        }
    }
}

impl FromStr for Topic {
    type Err = TasteError;

    fn from_str(name: &str) -> Result<Topic, TasteError> {
        let category = Category::named(name.trim()).map(Topic::Category);
        let topic = category.or_else(|| Kind::named(name.trim()).map(Topic::Kind));
        topic.ok_or_else(|| TasteError::UnknownTopic(name.to_owned()))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Topic::Category(category) => category.name(),
            Topic::Kind(kind) => kind.name(),
        })
    }
}

impl TryFrom<String> for Topic {
    type Error = TasteError;

    fn try_from(name: String) -> Result<Topic, TasteError> {
        name.parse()
    }
}

impl From<Topic> for String {
    fn from(topic: Topic) -> String {
        topic.to_string()
    }
}
