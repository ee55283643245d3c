//! Finds places and spots by name, in any of their languages and whatever the accents or case.

use serde::Serialize;
use unicode_normalization::char::is_combining_mark;

use super::{Category, Place, Spot, SpotKind};
use crate::units::{Arrange, LatLon};

#[cfg(any(feature = "import", not(target_arch = "wasm32")))]
fn decomposed(name: &str) -> impl Iterator<Item = char> {
    unicode_normalization::UnicodeNormalization::nfd(name.chars().flat_map(char::to_lowercase))
}

/// The page's first module borrows the browser's tables, which would add 60 kB to a first visit.
#[cfg(all(not(feature = "import"), target_arch = "wasm32"))]
fn decomposed(name: &str) -> impl Iterator<Item = char> {
    let mut lower: String = name.chars().flat_map(char::to_lowercase).collect();
    if !lower.is_ascii() {
        lower = js_sys::JsString::from(lower).normalize("NFD").into();
    }
    lower.chars().collect::<Vec<_>>().into_iter()
}

/// A name as lower-case words without accents, one space apart.
pub fn fold(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for letter in decomposed(name).filter(|&c| !is_combining_mark(c)) {
        // Unicode does not take these letters apart.
        match letter {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ς' => plain.push('σ'),
            _ if letter.is_alphanumeric() => plain.push(letter),
            _ if plain.is_empty() || plain.ends_with(' ') => {}
            _ => plain.push(' '),
        }
    }
    plain.truncate(plain.trim_end().len());
    plain
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub name: String,
    /// Such as "Museum" or "Hotel".
    pub label: String,
    pub at: LatLon,
    /// The place's id; none for a spot.
    pub id: Option<String>,
}

struct Entry {
    found: Found,
    /// Each folded name, with a space on either side.
    names: Vec<String>,
    weight: u8,
}

pub struct Search {
    entries: Vec<Entry>,
}

impl Search {
    /// Give no spots to search among places alone.
    pub fn new(places: &[Place], spots: &[Spot]) -> Search {
        let padded = |name: &str| format!(" {} ", fold(name));
        let places = places.iter().map(|place| Entry {
            found: Found {
                name: place.name.clone(),
                label: place.kind.label().to_owned(),
                at: place.door(),
                id: Some(place.id.clone()),
            },
            names: place.all_names().map(padded).collect(),
            weight: if place.category() == Category::Food { place.fame / 2 } else { place.fame },
        });
        let spots = spots.iter().map(|spot| Entry {
            found: Found {
                name: spot.name.clone(),
                label: spot.kind.label().to_owned(),
                at: spot.at,
                id: None,
            },
            names: (spot.names.iter().chain([&spot.name]).map(|name| padded(name)))
                .chain([padded(&format!("{} {}", spot.kind.label(), spot.name))])
                .collect(),
            weight: match spot.kind {
                SpotKind::Town => 70,
                SpotKind::Station => 60,
                SpotKind::Hotel => 40,
                SpotKind::District => 35,
                SpotKind::Street => 20,
            },
        });
        Search { entries: places.chain(spots).collect() }
    }

    /// The best matches first. Each word typed must be in the name, in any order.
    pub fn find(&self, query: &str, limit: usize) -> Vec<Found> {
        let query = fold(query);
        let starts: Vec<String> = query.split_whitespace().map(|word| format!(" {word}")).collect();
        if starts.is_empty() {
            return Vec::new();
        }
        let closeness = |name: &String| {
            if name.trim() == query {
                Some(140)
            } else if starts.iter().all(|start| name.contains(start.as_str())) {
                Some(if name[1..].starts_with(&query) { 115 } else { 100 })
            } else {
                starts.iter().all(|start| name.contains(&start[1..])).then_some(0)
            }
        };
        let mut matches: Vec<(i32, &Entry)> = (self.entries.iter())
            .filter_map(|entry| {
                let closeness = entry.names.iter().filter_map(closeness).max()?;
                Some((closeness + i32::from(entry.weight), entry))
            })
            .collect();
        matches.arrange(|&(score, _)| -f64::from(score));
        matches.into_iter().take(limit).map(|(_, entry)| entry.found.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn accents_case_and_punctuation_are_folded_in_any_script() {
        assert_eq!(fold(" Ħaġar-Qim, Straße: Łódź! "), "hagar qim strasse lodz");
        assert_eq!(
            [fold("ΝΑΌΣ"), fold("Ёлка"), fold("İstanbul")],
            [fold("ναος"), fold("елка"), fold("istanbul")]
        );
    }
}
