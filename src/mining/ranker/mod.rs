//! Flaneur's own model: the chance that a place is a stop of an outing, given its ends, its length
//! and its visitor. One softmax ranker weighs the evidence that the survey's systems use singly.

mod counts;
mod features;
mod field;
mod fit;
mod habits;

use std::rc::Rc;

use self::{
    counts::Counts,
    features::{Features, features},
    field::{Field, Ground},
};
use crate::mining::Past;

/// An outing to fill.
#[derive(Clone, Copy, Debug)]
pub struct Ask {
    pub visitor: Option<u32>,
    pub start: usize,
    pub end: usize,
    /// How many places lie between the two.
    pub stops: usize,
}

struct Fitted {
    ground: Ground,
    weights: Features,
}

pub struct Ranker {
    fitted: Rc<Fitted>,
    counts: Counts,
}

/// The answer to an [`Ask`].
pub struct Ranking {
    /// By place of the history, its share of the stops. They add up to 1.
    pub shares: Vec<f64>,
    field: Field,
}

impl Ranker {
    pub fn new(past: Past) -> Ranker {
        let fitted = past.fitted(|past| {
            let ground = Ground::new(past);
            Fitted { weights: fit::fit(&mut Counts::new(past), &ground), ground }
        });
        Ranker { fitted, counts: Counts::new(past) }
    }

    pub fn rank(&self, ask: &Ask) -> Ranking {
        let Fitted { ground, weights } = &*self.fitted;
        let field = Field::new(&self.counts, ground, ask);
        let chances = fit::softmax(&features(&self.counts, ground, &field, ask), weights);
        let mut shares = vec![0.0; field.slots.len()];
        for (&poi, chance) in field.places[Field::FIRST_RUNNER..].iter().zip(chances) {
            shares[poi] = f64::from(chance).max(f64::MIN_POSITIVE);
        }
        Ranking { shares, field }
    }
}

impl Ranking {
    /// Puts a place with a share among `stops`, where the moves to and from it are likeliest.
    pub fn insert(&self, stops: &mut Vec<usize>, poi: usize) {
        let slot = |poi: usize| self.field.slots[poi].unwrap_or_default();
        let chance = |from, to| f64::from(self.field.moves.chance(from, to)) + 1e-9;
        let gain = |&at: &usize| {
            let before = at.checked_sub(1).map_or(Field::START, |at| slot(stops[at]));
            let after = stops.get(at).map_or(Field::END, |&next| slot(next));
            chance(before, slot(poi)) * chance(slot(poi), after) / chance(before, after)
        };
        let best = (0..=stops.len()).max_by(|a, b| gain(a).total_cmp(&gain(b)));
        stops.insert(best.unwrap_or_default(), poi);
    }
}
