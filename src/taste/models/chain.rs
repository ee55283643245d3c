//! Where people go next, and how that depends on who they are.

use std::collections::BTreeMap;

use super::{shares, visits};
use crate::mining::{About, Past};

/// A first-order Markov chain: the survey's equation 8.
pub struct Chain {
    moves: BTreeMap<(usize, usize), f64>,
    departures: Vec<f64>,
    /// By place, its share of all visits.
    pub usual: Vec<f64>,
}

impl Chain {
    pub fn new(past: Past) -> Chain {
        let (mut moves, mut departures) = (BTreeMap::new(), vec![0.0; past.pois().len()]);
        for pair in past.outings().flat_map(|outing| outing.calls.windows(2)) {
            *moves.entry((pair[0].poi as usize, pair[1].poi as usize)).or_default() += 1.0;
            departures[pair[0].poi as usize] += 1.0;
        }
        Chain { moves, departures, usual: shares(visits(past)) }
    }

    /// One more move from each place is shared out by popularity, so that no step is impossible.
    pub fn chance(&self, from: usize, to: usize) -> f64 {
        let made = self.moves.get(&(from, to)).copied().unwrap_or_default();
        (made + self.usual[to]) / (self.departures[from] + 1.0)
    }
}

/// By place, the naive Bayes likelihood of a traveller's age band and kind of party among its
/// visits, over that among all visits. It is 1 where they have said nothing, or nobody else has.
pub fn kinship(past: Past, traveller: About) -> Vec<f64> {
    /// A place starts with this many visits by a usual mix of people.
    const PSEUDO_VISITS: f64 = 4.0;
    let lift = |is_alike: &dyn Fn(About) -> Option<bool>| {
        let mut counts = vec![[0.0; 2]; past.pois().len()];
        for outing in past.outings() {
            let Some(is_alike) = is_alike(past.about(Some(outing.visitor))) else { continue };
            for call in &outing.calls {
                counts[call.poi as usize][usize::from(is_alike)] += 1.0;
            }
        }
        let [unlike, alike] = [0, 1].map(|side| counts.iter().map(|c| c[side]).sum::<f64>());
        let usual = (alike + 1.0) / (alike + unlike + 2.0);
        let share = |[unlike, alike]: [f64; 2]| {
            (alike + PSEUDO_VISITS * usual) / (alike + unlike + PSEUDO_VISITS)
        };
        counts.into_iter().map(|counts| share(counts) / usual).collect::<Vec<f64>>()
    };
    let by_age = lift(&|other| Some(other.age? == traveller.age?));
    let by_party = lift(&|other| Some(other.party? == traveller.party?));
    by_age.iter().zip(by_party).map(|(age, party)| age * party).collect()
}
