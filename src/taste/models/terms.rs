//! The vector space model: places and interests as weighted words, compared by their cosine.

use std::collections::BTreeMap;

use crate::city::fold;

/// What a rejected place takes from the interests, where a liked one adds 1 (Rocchio's rule).
const REJECTION: f64 = 0.5;

/// By place, its words and their tf-idf weights, as a vector of length 1.
pub struct Terms(Vec<BTreeMap<String, f64>>);

impl Terms {
    pub fn new(texts: impl Iterator<Item = String>) -> Terms {
        let count_words = |text: String| {
            let mut counts = BTreeMap::<String, f64>::new();
            for word in fold(&text).split_whitespace().filter(|word| word.chars().count() > 2) {
                *counts.entry(word.to_owned()).or_default() += 1.0;
            }
            counts
        };
        let mut places: Vec<_> = texts.map(count_words).collect();
        let mut holders = BTreeMap::<String, f64>::new();
        for word in places.iter().flat_map(BTreeMap::keys) {
            *holders.entry(word.clone()).or_default() += 1.0;
        }
        let all = places.len() as f64;
        for words in &mut places {
            words.iter_mut().for_each(|(word, tf)| *tf *= libm::log(1.0 + all / holders[word]));
            let length = words.values().map(|weight| weight * weight).sum::<f64>().sqrt();
            words.values_mut().for_each(|weight| *weight /= length);
        }
        Terms(places)
    }

    /// By place, from -1 to 1: its cosine with the liked places' words, less the rejected ones'.
    pub fn likeness(&self, liked: &[usize], rejected: &[usize]) -> Vec<f64> {
        let mut wanted = BTreeMap::<&str, f64>::new();
        for (places, say) in [(liked, 1.0), (rejected, -REJECTION)] {
            for (word, weight) in places.iter().flat_map(|&poi| &self.0[poi]) {
                *wanted.entry(word).or_default() += say * weight / places.len() as f64;
            }
        }
        let length = wanted.values().map(|weight| weight * weight).sum::<f64>().sqrt().max(1e-9);
        let product = |(word, weight): (&String, &f64)| Some(wanted.get(word.as_str())? * weight);
        self.0.iter().map(|words| words.iter().filter_map(product).sum::<f64>() / length).collect()
    }
}
