//! Which of a city's places an entry means, by name and position.

use rustc_hash::FxHashMap;

use super::{Entry, words::telling_word};
use crate::city::{Category, Place, fold};

/// Words that begin with this many of the same letters are looked up together.
const STEM: usize = 4;
/// A word in this many names is no help in finding one.
const COMMON: usize = 500;
/// Names that are no more alike than this to the entry's cannot be told apart.
const TOO_CLOSE: f64 = 0.08;

pub struct Matcher<'a> {
    places: &'a [Place],
    /// Each place's names, as folded words.
    names: Vec<Vec<Vec<String>>>,
    by_stem: FxHashMap<String, Vec<usize>>,
    by_item: FxHashMap<&'a str, usize>,
}

/// A word such as "marché" or "mercado" becomes the name of its kind, so that languages agree.
fn words(name: &str) -> Vec<String> {
    let common = |word: &str| telling_word(word).map_or(word, |kind| kind.name()).to_owned();
    fold(name).split_whitespace().map(common).collect()
}

fn stem(word: &str) -> &str {
    word.char_indices().nth(STEM).map_or(word, |(end, _)| &word[..end])
}

fn are_one_word(a: &str, b: &str) -> bool {
    let spelled_alike =
        || a != stem(a) && b != stem(b) && strsim::normalized_damerau_levenshtein(a, b) >= 0.7;
    a == b || stem(a) == stem(b) && !a.ends_with(|c: char| c.is_ascii_digit()) && spelled_alike()
}

impl<'a> Matcher<'a> {
    pub fn new(places: &'a [Place]) -> Matcher<'a> {
        let names: Vec<Vec<_>> =
            places.iter().map(|place| place.all_names().map(words).collect()).collect();
        let mut by_stem: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, names) in names.iter().enumerate() {
            for word in names.iter().flatten() {
                let holders = by_stem.entry(stem(word).to_owned()).or_default();
                if holders.last() != Some(&index) {
                    holders.push(index);
                }
            }
        }
        let items = places
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, place)| Some((place.wikidata.as_deref()?, index)));
        Matcher { places, names, by_stem, by_item: items.collect() }
    }

    /// Every place that fits about as well as the best: none, the one, or several to choose from.
    pub fn find(&self, entry: &Entry) -> Vec<usize> {
        if let Some(&index) = entry.wikidata.as_deref().and_then(|item| self.by_item.get(item)) {
            return vec![index];
        }
        let name = words(&entry.name);
        let mut holders: Vec<&[usize]> =
            name.iter().map(|word| self.holders(word)).filter(|all| !all.is_empty()).collect();
        holders.sort_by_key(|all| all.len());
        holders.truncate(if holders.get(1).is_some_and(|all| all.len() < COMMON) { 2 } else { 1 });
        let mut candidates = holders.concat();
        candidates.sort_unstable();
        candidates.dedup();
        let fits: Vec<(usize, f64)> = candidates
            .into_iter()
            .filter_map(|index| Some((index, self.fit(entry, &name, index)?)))
            .collect();
        let best = fits.iter().map(|fit| fit.1).fold(0.0, f64::max);
        let margin = if entry.at.is_some() { 0.0 } else { TOO_CLOSE };
        fits.into_iter().filter(|fit| fit.1 >= best - margin).map(|fit| fit.0).collect()
    }

    fn holders(&self, word: &str) -> &[usize] {
        self.by_stem.get(stem(word)).map_or(&[], Vec::as_slice)
    }

    /// The nearer a place, the less alike its name need be. Of namesakes, the famous one is meant.
    fn fit(&self, entry: &Entry, name: &[String], index: usize) -> Option<f64> {
        let place = &self.places[index];
        if entry.at.is_some_and(|at| (at.lat - place.at.lat).abs() > 0.01) {
            return None;
        }
        let is_food = place.category() == Category::Food;
        let metres = entry.at.map(|at| at.metres_to(place.at));
        let needed = match metres {
            None => 0.72,
            Some(..80.0) if !is_food => 0.55,
            Some(..250.0) => 0.72,
            Some(..800.0) if !is_food => 0.95,
            Some(_) => return None,
        };
        let disagrees = entry
            .kind
            .or(entry.likely_kind)
            .is_some_and(|kind| (kind.category() == Category::Food) != is_food);
        let likeness =
            self.names[index].iter().map(|other| self.likeness(name, other)).fold(0.0, f64::max);
        (likeness >= if disagrees { 0.99 } else { needed })
            .then(|| likeness + f64::from(place.fame) / 200.0 - metres.unwrap_or(0.0) / 1000.0)
    }

    /// From 0 to 1: the share of both names that they have in common, rare words counting most.
    fn likeness(&self, a: &[String], b: &[String]) -> f64 {
        let weight = |word: &String| {
            let rarity =
                libm::log(1.0 + self.places.len() as f64 / self.holders(word).len().max(1) as f64);
            if word.len() < 4 && !word.ends_with(|c: char| c.is_ascii_digit()) {
                rarity / 3.0
            } else {
                rarity
            }
        };
        let shared = |ours: &[String], theirs: &[String]| -> f64 {
            ours.iter()
                .filter(|word| theirs.iter().any(|other| are_one_word(word, other)))
                .map(weight)
                .sum()
        };
        (shared(a, b) + shared(b, a))
            / a.iter().chain(b).map(weight).sum::<f64>().max(f64::MIN_POSITIVE)
    }
}
