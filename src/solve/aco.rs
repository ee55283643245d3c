//! Ant colony optimisation, as in PersCT, with the limits of Stützle and Hoos's MAX-MIN ants.
//! One iteration is one ant's tour.

use super::{
    Search,
    draft::Draft,
    model::Slot,
    moves::{Incumbent, TIDY},
    schedule::{Kind, Schedule},
    trace::{Event, Odds, Trace},
    tuning::{Parameter, Tuning},
    walk::{Choice, Stride, Walk, power},
};
use crate::{problem::Tour, units::Random};

pub const PARAMETERS: &[Parameter] = &[ANTS, TRUST, GREED, EVAPORATION, TIDY];
const ANTS: Parameter = Parameter {
    name: "ants",
    label: "Ants",
    explanation: "How many ants walk before the best of them lays pheromone.",
    least: 1,
    most: 50,
    usual: 8,
};
const TRUST: Parameter = Parameter {
    name: "alpha",
    label: "Trust in pheromone (α)",
    explanation: "The power of the pheromone in an ant's odds. At 0 the colony learns nothing.",
    least: 0,
    most: 4,
    usual: 1,
};
const GREED: Parameter = Parameter {
    name: "beta",
    label: "Greed (β)",
    explanation: "The power of score per unit of time in an ant's odds. At 0 ants are blind to it.",
    least: 0,
    most: 8,
    usual: 3,
};
const EVAPORATION: Parameter = Parameter {
    name: "evaporation",
    label: "Evaporation (%)",
    explanation: "The share of pheromone lost each round. More forgets faster and settles sooner.",
    least: 1,
    most: 90,
    usual: 15,
};

/// Pheromone stays between this and 1, so that no leg is ever ruled out.
const FAINTEST: f32 = 0.01;
const FRESH: f32 = 0.2;
/// Rounds without a better tour, after which the trails are wiped.
const PATIENCE: usize = 30;

#[derive(Clone)]
pub struct Aco<S> {
    walk: Walk<S>,
    random: Random,
    /// Pheromone, a row per origin.
    trails: Vec<f32>,
    /// The ants that have walked in this round, and the best of their tours.
    walked: usize,
    leader: Option<Incumbent>,
    /// The best since the trails were wiped, and the rounds since it was found.
    record: Option<Incumbent>,
    stale: usize,
    best: Incumbent,
    ants: usize,
    trust: usize,
    greed: usize,
    evaporation: f32,
    tidies: bool,
}

impl<S: Schedule> Search for Aco<S> {
    fn observe(&mut self, trace: &mut Trace) {
        self.note_trails(trace);
        self.walk.restart();
        while self.walk.look() {
            self.stride(trace);
        }
        if self.tidies {
            self.walk.draft.tidy(trace);
        }
        self.best.judge(&self.walk.draft, trace);
        keep_better(&mut self.leader, &self.walk.draft);
        self.walked += 1;
        if self.walked == self.ants {
            self.end_round(trace);
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.trails[..])
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }
}

impl<S: Schedule> Aco<S> {
    pub fn new(draft: Draft<S>, seed: u64, tuning: &Tuning) -> Self {
        Self {
            random: Random::new(seed),
            trails: vec![FRESH; draft.model.slots().pow(2)],
            walked: 0,
            leader: None,
            record: None,
            stale: 0,
            best: Incumbent::of(&draft),
            ants: tuning.get(&ANTS),
            trust: tuning.get(&TRUST),
            greed: tuning.get(&GREED),
            evaporation: tuning.share(&EVAPORATION),
            tidies: tuning.get(&TIDY) == 1,
            walk: Walk::new(draft),
        }
    }

    /// Draws the next stop with odds of pheromone^α × (score / time)^β.
    fn stride(&mut self, trace: &mut Trace) {
        let slots = self.walk.draft.model.slots();
        let trail = |Stride { after, place, is_demand }| {
            if is_demand {
                FRESH
            } else {
                self.trails[usize::from(after) * slots + usize::from(place)]
            }
        };
        let bias = |stride| power(trail(stride), self.trust);
        let chosen = self.walk.draw(self.greed, bias, &mut self.random);
        let stride = self.walk.choices[chosen].stride;
        self.walk.take(stride);
        trace.note(&self.walk.draft, || {
            let odds = |(choice, chance): (&Choice, f32)| Odds {
                visit: choice.candidate(),
                trail: trail(choice.stride),
                chance,
            };
            let odds = self.walk.choices.iter().zip(self.walk.chances()).map(odds).collect();
            let from = self.walk.draft.node(stride.after.into());
            Event::Walked { ant: self.walked + 1, from, odds, chosen }
        });
    }

    fn end_round(&mut self, trace: &mut Trace) {
        self.walked = 0;
        let Some(leader) = self.leader.take() else { return };
        self.walk.draft.load(&leader.tour);
        if self.tidies {
            self.walk.draft.descend(&mut Trace::off());
            self.best.consider(&self.walk.draft);
        }
        self.evaporate(trace);
        self.deposit(trace);
        let is_record = keep_better(&mut self.record, &self.walk.draft);
        self.stale = if is_record { 0 } else { self.stale + 1 };
        if self.stale == PATIENCE {
            self.trails.fill(FRESH);
            self.record = None;
            self.note_trails(trace);
            trace.note(&self.walk.draft, || Event::Restarted);
        }
    }

    fn evaporate(&mut self, trace: &mut Trace) {
        for trail in &mut self.trails {
            *trail = (*trail * (1.0 - self.evaporation)).max(FAINTEST);
        }
        self.note_trails(trace);
        let bare = || Tour::bare(&self.walk.draft.model.problem);
        trace.note_on(bare, || Event::Evaporated { share: self.evaporation });
    }

    /// Lays as much as evaporates from a full trail, along the draft.
    fn deposit(&mut self, trace: &mut Trace) {
        let (draft, amount) = (&self.walk.draft, self.evaporation);
        let mut lay = |from: Slot, to: Slot| {
            let trail = &mut self.trails[from * draft.model.slots() + to];
            *trail = (*trail + amount).min(1.0);
        };
        for from in draft.routes().flat_map(|route| draft.gaps(route)) {
            lay(from, draft.links[from].next);
            if S::KIND == Kind::Plain {
                lay(draft.links[from].next, from);
            }
        }
        self.note_trails(trace);
        trace.note(draft, || Event::Deposited { worth: draft.rating().worth, amount });
    }

    /// Shows the legs that stand out from the background.
    fn note_trails(&self, trace: &mut Trace) {
        let (draft, slots) = (&self.walk.draft, self.walk.draft.model.slots());
        trace.note(draft, || {
            let background = self.trails.iter().copied().fold(1.0, f32::min);
            let strong = self.trails.iter().enumerate().filter(|(_, t)| **t > background + 0.02);
            let leg = |(cell, &trail): (usize, &f32)| {
                Some((draft.model.node[cell / slots]?, draft.model.node[cell % slots]?, trail))
            };
            Event::Trails(strong.filter_map(leg).collect())
        });
    }
}

fn keep_better<S: Schedule>(kept: &mut Option<Incumbent>, draft: &Draft<S>) -> bool {
    let is_better = kept.as_ref().is_none_or(|kept| draft.rating() > kept.rating);
    if is_better {
        *kept = Some(Incumbent::of(draft));
    }
    is_better
}
