//! Places to visit, and spots to start from.

use serde::{Deserialize, Serialize};

use super::{Category, Kind};
use crate::units::{LatLon, MINUTE, Seconds};

/// Something a visitor goes to.
///
/// City files hold it as JSON, so a field added later must have a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Place {
    /// `node/1`, `way/2`, `relation/3`, or the id that a list gave it.
    pub id: String,
    pub name: String,
    /// Where its marker goes.
    pub at: LatLon,
    pub kind: Kind,
    /// 0 to 100: about 70 and up is a great sight, 45 worth a detour, 25 worth a stop in
    /// passing, and under 15 street furniture.
    pub fame: u8,
    /// The length of a visit at a normal pace.
    pub minutes: u16,
    /// The minutes were given in a list, so pace does not scale them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minutes_given: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub indoor: bool,
    /// Worth a look from outside when it is closed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facade: bool,
    /// Where the walk to it ends, if not at `at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entrance: Option<LatLon>,
    /// Its own OpenStreetMap rule, which may be unreadable. [`super::Hours`] interprets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_hours: Option<String>,
    /// The hours were given in a list, so the age of the map says nothing of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hours_given: bool,
    /// When its hours were last checked, if that is known apart from the date of the map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub hours_date: Option<chrono::NaiveDate>,
    /// Whether entry is charged for, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fee: Option<bool>,
    /// One adult's entry, in hundredths of the local currency.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price_cents: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wheelchair: Option<Wheelchair>,
    /// The id of the sight that this is a part of, such as a treasury's cathedral.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    /// The ids of duplicates that were merged into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Pairs of language code and name. The code is empty for another name in the local language.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(String, String)>,
    /// Always an `http` or `https` address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub website: Option<String>,
    /// Such as `Q42`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wikidata: Option<String>,
    /// Such as `en:Title`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wikipedia: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cuisine: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The address of the page that the description is from, which must be credited beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description_source: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Wheelchair {
    Yes,
    Limited,
    No,
}

impl Place {
    /// The fame of a place that somebody took the trouble to list.
    pub const LISTED_FAME: u8 = 60;

    /// A place with everything that is usual for its kind.
    pub fn new(id: impl Into<String>, name: impl Into<String>, at: LatLon, kind: Kind) -> Place {
        let usual = kind.usual();
        Place {
            id: id.into(),
            name: name.into(),
            at,
            kind,
            fame: Place::LISTED_FAME,
            minutes: usual.minutes,
            minutes_given: false,
            indoor: usual.indoor,
            facade: usual.facade,
            entrance: None,
            opening_hours: None,
            hours_given: false,
            hours_date: None,
            fee: None,
            price_cents: None,
            wheelchair: None,
            within: None,
            aliases: Vec::new(),
            names: Vec::new(),
            website: None,
            wikidata: None,
            wikipedia: None,
            cuisine: None,
            description: None,
            description_source: None,
        }
    }

    /// The language and title in a reference to Wikipedia such as `en:Title`.
    pub fn article(text: &str) -> Option<(&str, &str)> {
        let (language, title) = text.split_once(':')?;
        let is_code = (2..13).contains(&language.len())
            && language.bytes().all(|b| b.is_ascii_lowercase() || b == b'-');
        (is_code && !title.is_empty() && !title.starts_with("//")).then_some((language, title))
    }

    pub fn category(&self) -> Category {
        self.kind.category()
    }

    /// The position to route to.
    pub fn door(&self) -> LatLon {
        self.entrance.unwrap_or(self.at)
    }

    pub fn visit_seconds(&self) -> Seconds {
        Seconds::from(self.minutes) * MINUTE
    }

    /// Its name in a language such as `en`, or else the local one.
    pub fn name_in(&self, language: &str) -> &str {
        self.names.iter().find(|(code, _)| code == language).map_or(&self.name, |(_, name)| name)
    }

    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.names.iter().map(|(_, name)| name.as_str()))
    }
}

/// Somewhere a day may start or end, but no sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Spot {
    pub name: String,
    pub at: LatLon,
    pub kind: SpotKind,
    /// Its names in other languages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum SpotKind {
    Town,
    Station,
    Hotel,
    District,
    Street,
}

impl SpotKind {
    pub fn label(self) -> &'static str {
        match self {
            SpotKind::Town => "Town",
            SpotKind::Station => "Station",
            SpotKind::Hotel => "Hotel",
            SpotKind::District => "District",
            SpotKind::Street => "Street",
        }
    }
}
