//! Dynamic programming over place, time and position in a sequence of categories. Each state keeps
//! the best route that ends in it, and one iteration extends the earliest state to every place.
//!
//! A state does not record which places were seen, so the result is good but not proved.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    rc::Rc,
};

use super::{
    Search,
    draft::{Draft, Insertion},
    model::Slot,
    moves::Incumbent,
    schedule::{Kind, Schedule},
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::problem::{Time, Tour};

pub const PARAMETERS: &[Parameter] = &[TICKS];
const TICKS: Parameter = Parameter {
    name: "ticks",
    label: "Time slots",
    explanation: "Routes that end at one place in one slot compete. More slots keep more of them.",
    least: 4,
    most: 400,
    usual: 100,
};

#[derive(Clone)]
pub struct Dp<S> {
    draft: Draft<S>,
    best: Incumbent,
    /// The route being built, the tour of those before it, and the best tour with it.
    route: usize,
    base: Tour,
    leader: Incumbent,
    /// The states still to be extended.
    table: BTreeMap<State, Label>,
    /// By slot: how many orders put it behind something.
    stages: Rc<[usize]>,
    ticks: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    tick: usize,
    place: Slot,
    /// How far the sequence has come, and how much of what is demanded is still missing.
    stage: usize,
    shortfall: i64,
}

/// A route, as the visits before its state's place. Those are shared between its extensions.
#[derive(Clone, Default)]
struct Label {
    before: Option<Rc<[Slot]>>,
    worth: i64,
    clock: Time,
}

impl<S: Schedule> Search for Dp<S> {
    fn observe(&mut self, trace: &mut Trace) {
        let Some((state, label)) = self.table.pop_first() else { return };
        let visits = self.load(state, &label);
        let (mut kept, mut beaten, best) = (Vec::new(), Vec::new(), self.best.rating);
        for visit in self.extensions() {
            let is_kept = self.relax(state, label.clock, &visits, visit);
            if trace.is_on() {
                if is_kept { &mut kept } else { &mut beaten }.push(visit.place);
            }
        }
        let (clock, stage) = (label.clock, state.stage);
        trace.note(&self.draft, || Event::Extended {
            clock,
            stage,
            best: best.worth,
            kept,
            beaten,
        });
        self.leader.consider(&self.draft);
        if self.best.consider(&self.draft) {
            trace.note(&self.draft, || Event::Judged { rating: self.best.rating, best });
        }
        if self.table.is_empty() {
            self.begin_route(self.route + 1);
        }
    }

    fn bytes(&self) -> usize {
        2 * self.table.len() * size_of::<(State, Label)>()
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }

    fn is_done(&self) -> bool {
        self.table.is_empty()
    }
}

impl<S: Schedule> Dp<S> {
    pub fn new(mut draft: Draft<S>, tuning: &Tuning) -> Self {
        let best = Incumbent::of(&draft);
        draft.clear();
        let mut stages = vec![0; draft.model.slots()];
        draft.model.problem.orders.iter().flat_map(|o| &o.after).for_each(|&at| stages[at] += 1);
        let mut search = Self {
            best,
            route: 0,
            base: Tour::default(),
            leader: Incumbent::of(&draft),
            table: BTreeMap::new(),
            stages: stages.into(),
            ticks: tuning.get(&TICKS),
            draft,
        };
        search.begin_route(0);
        search
    }

    fn begin_route(&mut self, route: usize) {
        let Some(day) = self.draft.model.days.get(route) else { return };
        let (anchor, from) = (day.anchor, day.from);
        (self.route, self.base) = (route, self.leader.tour.clone());
        self.draft.load(&self.base);
        let clock = self.draft.links[anchor].leave.max(from);
        self.table.insert(State::default(), Label { clock, ..Label::default() });
    }

    /// Puts a state's route into the draft, and returns the visits that it adds to the base.
    fn load(&mut self, state: State, label: &Label) -> Rc<[Slot]> {
        let visits = label.before.iter().flat_map(|before| before.iter().chain([&state.place]));
        let (visits, mut tour): (Rc<[Slot]>, _) = (visits.copied().collect(), self.base.clone());
        tour.routes[self.route].extend(visits.iter());
        self.draft.load(&tour);
        visits
    }

    fn extensions(&self) -> Vec<Insertion> {
        let (draft, last) = (&self.draft, self.draft.last(self.route));
        let visits = draft.free().filter_map(|place| draft.price(place, last));
        visits.filter(|visit| draft.welcomes(visit)).collect()
    }

    /// Enters the longer route in the table, unless its state has a better one.
    fn relax(&mut self, from: State, clock: Time, before: &Rc<[Slot]>, visit: Insertion) -> bool {
        let (model, rating, place) = (&*self.draft.model, self.draft.rating(), visit.place);
        let (day, arrive) = (&model.days[self.route], clock + model.time(visit.after, place));
        let begin = if S::KIND == Kind::Plain { arrive } else { day.begin(place, arrive) };
        let clock = begin + model.service[place];
        let tick = i64::from(clock - day.from) * self.ticks as i64 / i64::from(day.hours().max(1));
        let state = State {
            tick: (tick as usize).max(from.tick + 1),
            place,
            stage: from.stage.max(self.stages[place]),
            shortfall: rating.shortfall - visit.gain.relief,
        };
        let label =
            Label { before: Some(before.clone()), worth: rating.worth + visit.gain.worth, clock };
        match self.table.entry(state) {
            Entry::Occupied(old) if (old.get().worth, clock) >= (label.worth, old.get().clock) => {
                false
            }
            entry => {
                *entry.or_default() = label;
                true
            }
        }
    }
}
