//! Which city suits a traveller best.

use serde::{Deserialize, Serialize};

use super::{Interests, Taste};
use crate::city::Place;

/// A short stay takes in about this many sights, so more of the minor ones add nothing.
const SIGHTS_OF_A_STAY: usize = 25;
const SIGHTS_NAMED: usize = 3;
const FOREIGN_LANGUAGE: f64 = 0.75;
const VISA_NEEDED: f64 = 0.4;

/// What a catalogue may say of a city. Whatever it leaves out counts neither for nor against.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct CityFacts {
    /// Codes such as `pt`, of the languages that a visitor gets by in.
    pub languages: Option<Vec<String>>,
    /// One visitor's day, in euros.
    pub daily_cost: Option<f64>,
    /// Codes such as `CA`, of the countries whose passports need no visa.
    pub visa_free: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Traveller {
    pub interests: Interests,
    pub languages: Vec<String>,
    /// In euros.
    pub daily_budget: Option<f64>,
    pub passport: Option<String>,
}

pub struct Destination {
    pub places: Vec<Place>,
    pub facts: CityFacts,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ranked {
    /// Its position among the destinations given.
    pub index: usize,
    /// Its worth as a share of the best city's.
    pub share: f64,
    /// What the traveller would like most there.
    pub sights: Vec<String>,
    /// What else counted, for or against.
    pub reasons: Vec<String>,
}

/// The best first.
pub fn rank(destinations: &[Destination], traveller: &Traveller) -> Vec<Ranked> {
    let taste = Taste { interests: traveller.interests.clone(), ..Taste::default() };
    let tongue = traveller.languages.first().map_or("?", String::as_str);
    let judge = |(index, Destination { places, facts }): (usize, &Destination)| {
        let mut sights: Vec<_> = places.iter().map(|place| (taste.score(place), place)).collect();
        sights.retain(|(score, _)| *score > 0);
        sights.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        let worth: f64 = sights.iter().take(SIGHTS_OF_A_STAY).map(|sight| sight.0 as f64).sum();
        let found = [language(facts, traveller), cost(facts, traveller), visa(facts, traveller)];
        let (factors, reasons): (Vec<f64>, _) = found.into_iter().flatten().unzip();
        let sights = sights
            .iter()
            .take(SIGHTS_NAMED)
            .map(|sight| sight.1.name_in(tongue).to_owned())
            .collect();
        Ranked { index, share: worth * factors.iter().product::<f64>(), sights, reasons }
    };
    let mut ranking: Vec<Ranked> = destinations.iter().enumerate().map(judge).collect();
    ranking.sort_by(|a, b| b.share.total_cmp(&a.share));
    let best = ranking.first().map_or(1.0, |best| best.share.max(f64::MIN_POSITIVE));
    ranking.iter_mut().for_each(|city| city.share /= best);
    ranking
}

fn includes(codes: &[String], code: &str) -> bool {
    codes.iter().any(|known| known.trim().eq_ignore_ascii_case(code.trim()))
}

fn language(facts: &CityFacts, traveller: &Traveller) -> Option<(f64, String)> {
    let spoken = facts.languages.as_ref().filter(|_| !traveller.languages.is_empty())?;
    Some(match traveller.languages.iter().any(|code| includes(spoken, code)) {
        true => (1.0, "you speak the language".to_owned()),
        false => (FOREIGN_LANGUAGE, "another language".to_owned()),
    })
}

/// A city at twice the budget is worth a quarter.
fn cost(facts: &CityFacts, traveller: &Traveller) -> Option<(f64, String)> {
    let cost = facts.daily_cost.filter(|cost| *cost > 0.0)?;
    let afforded = traveller.daily_budget.map_or(1.0, |budget| (budget / cost).clamp(0.01, 1.0));
    let verdict = if afforded < 1.0 { ", over your budget" } else { "" };
    Some((afforded * afforded, format!("about €{cost:.0} a day{verdict}")))
}

fn visa(facts: &CityFacts, traveller: &Traveller) -> Option<(f64, String)> {
    Some(match includes(facts.visa_free.as_ref()?, traveller.passport.as_ref()?) {
        true => (1.0, "listed as visa-free".to_owned()),
        false => (VISA_NEEDED, "you may need a visa".to_owned()),
    })
}
