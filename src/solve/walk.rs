//! Builds a tour one choice at a time, as an ant or a tree search does.
//!
//! What the problem demands is placed first, wherever it fits best. Then the walk goes along each
//! route in turn, and chooses between a new stop and the next of those already placed.

use super::{
    draft::{Draft, Insertion},
    model::Slot,
    schedule::{Kind, Schedule},
    trace::Candidate,
};
use crate::{problem::Time, units::Random};

#[derive(Clone)]
pub struct Walk<S> {
    pub draft: Draft<S>,
    /// Where the walk stands, or `None` while it places what is demanded.
    here: Option<Slot>,
    /// What the last `look` found.
    pub choices: Vec<Choice>,
    weights: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub after: u16,
    pub place: u16,
    /// Whether it meets a demand, and leaves the walk where it is.
    pub is_demand: bool,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub stride: Stride,
    worth: i64,
    time: Time,
}

impl Choice {
    fn new(after: Slot, place: Slot, worth: i64, time: Time) -> Self {
        let stride = Stride { after: after as u16, place: place as u16, is_demand: false };
        Self { stride, worth: worth.max(1), time: time.max(1) }
    }

    /// Worth per unit of time.
    pub fn appeal(&self) -> f32 {
        self.worth as f32 / self.time as f32
    }

    pub fn candidate(&self) -> Candidate {
        let Stride { place, is_demand, .. } = self.stride;
        Candidate {
            place: place.into(),
            worth: self.worth,
            delay: self.time,
            is_required: is_demand,
        }
    }
}

impl<S: Schedule> Walk<S> {
    pub fn new(draft: Draft<S>) -> Self {
        Self { draft, here: None, choices: Vec::new(), weights: Vec::new() }
    }

    pub fn restart(&mut self) {
        self.draft.clear();
        self.here = None;
    }

    /// Lists the choices, and says whether there are any.
    pub fn look(&mut self) -> bool {
        self.choices.clear();
        if self.here.is_none() && self.draft.tally.shortfall > 0 {
            self.list_demands();
        }
        let mut here = self.here.unwrap_or(self.draft.model.days[0].anchor);
        while self.choices.is_empty() {
            self.list_stops(here);
            let (link, days) = (self.draft.links[here], &self.draft.model.days);
            here = match days.get(link.route + 1) {
                _ if link.next != days[link.route].tail => link.next,
                Some(day) => day.anchor,
                None => break,
            };
        }
        !self.choices.is_empty()
    }

    pub fn take(&mut self, Stride { after, place, is_demand }: Stride) {
        if !self.draft.visits(place.into()) {
            self.draft.insert(place.into(), after.into());
        }
        self.here = (!is_demand).then_some(place.into());
    }

    /// Draws a choice with odds of its `bias` times its appeal to the power of `greed`.
    pub fn draw(
        &mut self,
        greed: usize,
        bias: impl Fn(Stride) -> f32,
        random: &mut Random,
    ) -> usize {
        let top = self.choices.iter().map(Choice::appeal).fold(0.0, f32::max);
        let weight = |choice: &Choice| bias(choice.stride) * power(choice.appeal() / top, greed);
        self.weights.clear();
        self.weights.extend(self.choices.iter().map(weight));
        let mut left = random.unit() * self.weights.iter().sum::<f32>();
        let spent = |weight: &f32| {
            left -= weight;
            left < 0.0
        };
        self.weights.iter().position(spent).unwrap_or(0)
    }

    /// The probabilities of the last `draw`.
    pub fn chances(&self) -> impl Iterator<Item = f32> + '_ {
        let total: f32 = self.weights.iter().sum();
        self.weights.iter().map(move |weight| weight / total)
    }

    fn list_demands(&mut self) {
        let draft = &self.draft;
        let mut pressing = 1;
        for (place, route) in draft.free().flat_map(|p| draft.routes().map(move |r| (p, r))) {
            if draft.tally.gain(&draft.model, place, route).is_some_and(|g| g.relief >= pressing)
                && let Some(visit) = draft.cheapest(place, route, |fit| fit.detour)
            {
                if std::mem::replace(&mut pressing, visit.gain.relief) < visit.gain.relief {
                    self.choices.clear();
                }
                let time = visit.fit.detour + draft.model.service[place];
                let mut choice = Choice::new(visit.after, place, visit.gain.worth, time);
                choice.stride.is_demand = true;
                self.choices.push(choice);
            }
        }
    }

    fn list_stops(&mut self, here: Slot) {
        let (draft, link) = (&self.draft, self.draft.links[here]);
        let (model, day) = (&*draft.model, &draft.model.days[link.route]);
        let reach = |place: Slot| match model.time(here, place) {
            leg if S::KIND == Kind::Plain => leg,
            leg => day.begin(place, link.leave + leg) - link.leave,
        };
        let visits = draft.free().filter_map(|place| draft.price(place, here));
        let choice = |Insertion { place, gain, .. }| {
            Choice::new(here, place, gain.worth, reach(place) + model.service[place])
        };
        self.choices.extend(visits.filter(|visit| draft.welcomes(visit)).map(choice));
        // A stop already placed competes as if it were the best of the others, standing there.
        if link.next != day.tail
            && let Some(best) = self.choices.iter().max_by(|a, b| a.appeal().total_cmp(&b.appeal()))
        {
            let time = reach(link.next) + model.service[usize::from(best.stride.place)];
            self.choices.push(Choice::new(here, link.next, best.worth, time));
        }
    }
}

/// By repeated products, which round alike on every machine.
pub fn power(base: f32, exponent: usize) -> f32 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
