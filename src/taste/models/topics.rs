//! Probabilistic latent semantic analysis: visitors are mixtures of topics, and topics of places.

use super::shares;
use crate::{mining::Past, units::Random};

const TOPICS: usize = 6;
/// Of expectation and maximisation.
const ROUNDS: usize = 30;
/// Added to the expected visits of each place in a topic, and of each topic in a visitor.
const SMOOTHING: f64 = 0.05;

/// By topic and place, P(place | topic).
pub struct Topics(pub Vec<Vec<f64>>);

impl Topics {
    pub fn fit(past: Past) -> Topics {
        let places = |visitor| past.calls_of(Some(visitor)).map(|call| call.poi as usize).collect();
        let mut visitors: Vec<Vec<usize>> = (0..past.visitor_count() as u32).map(places).collect();
        visitors.retain(|places| !places.is_empty());
        let mut random = Random::new(0);
        let mut draw =
            |_| shares(past.pois().iter().map(|_| 1.0 + f64::from(random.unit())).collect());
        let mut topics = Topics((0..TOPICS).map(&mut draw).collect());
        let mut mixtures = vec![vec![1.0; TOPICS]; visitors.len()];
        for _ in 0..ROUNDS {
            let mut expected = vec![vec![SMOOTHING; past.pois().len()]; TOPICS];
            for (places, mixture) in visitors.iter().zip(&mut mixtures) {
                let note = |topic: usize, poi: usize, share| expected[topic][poi] += share;
                *mixture = topics.refine(mixture, places, note);
            }
            topics = Topics(expected.into_iter().map(shares).collect());
        }
        topics
    }

    /// By place, P(place | history): the survey's equation 7.
    pub fn interest(&self, history: &[usize]) -> Vec<f64> {
        let mut mixture = vec![1.0; self.0.len()];
        (0..ROUNDS).for_each(|_| mixture = self.refine(&mixture, history, |_, _, _| ()));
        let chance =
            |poi: usize| self.0.iter().zip(&mixture).map(|(t, share)| share * t[poi]).sum();
        (0..self.0.first().map_or(0, Vec::len)).map(chance).collect()
    }

    /// Shares each visit among the topics, tells `note`, and returns the mixture that follows.
    fn refine(
        &self,
        mixture: &[f64],
        places: &[usize],
        mut note: impl FnMut(usize, usize, f64),
    ) -> Vec<f64> {
        let mut sums = vec![SMOOTHING; mixture.len()];
        for &poi in places {
            let joint = |topic: usize| mixture[topic] * self.0[topic][poi];
            let all = (0..mixture.len()).map(joint).sum::<f64>().max(f64::MIN_POSITIVE);
            for (topic, sum) in sums.iter_mut().enumerate() {
                *sum += joint(topic) / all;
                note(topic, poi, joint(topic) / all);
            }
        }
        shares(sums)
    }
}
