//! The wishes that span several visits, as the problem's sets, budgets and orders.

use std::collections::BTreeMap;

use super::{
    brief::Break,
    model::Model,
    offer::{Offer, Role},
    places::cents,
    tables::Spending,
};
use crate::{
    city::Category,
    problem::{Budget, Matrix, NodeSet, Order, Scope, Tour, Violation},
};

/// Where wishes conflict, the higher number holds.
const BOOKING: u32 = 10_000;
const WANTED: u32 = 200;
const CATEGORY: u32 = 8;
const MEAL: u32 = 4;
const REST: u32 = 1;

/// What a set of the problem stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// A must-see, a pin or one booking.
    Wanted {
        place: usize,
        role: Role,
    },
    Pause(Break),
    /// By index into the request's limits.
    Limit(usize),
    Step(usize),
    /// One place is visited in one way.
    Once,
    /// Diminishing returns.
    Variety,
    /// A bearable number of stops in a day.
    Stops,
}

impl Meaning {
    pub fn wanted(offer: &Offer) -> Meaning {
        Meaning::Wanted { place: offer.place, role: offer.role }
    }

    /// A must-see restaurant is also had by a meal in it.
    pub fn is_met_by(self, offer: &Offer) -> bool {
        let Meaning::Wanted { place, role } = self else { return false };
        place == offer.place
            && (role == offer.role || (role == Role::Inside && offer.role.enters()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purse {
    Money,
    Metres,
    Fares,
    /// What legs walk beyond the most for one, of which none is allowed.
    Excess,
}

impl Model {
    pub fn add_rules(&mut self, Spending { cents, metres, excess }: Spending) {
        self.add_wanted();
        self.add_single_visits();
        self.add_pauses();
        self.add_limits();
        self.add_sequence();
        self.add_fares(cents.as_ref());
        self.add_money(cents);
        metres.into_iter().for_each(|metres| self.add_metres(metres));
        if excess.is_some() {
            self.add_budget(Purse::Excess, [None, Some(0)], Vec::new(), excess);
        }
        self.add_variety();
        self.add_hourly();
        self.forgive_the_past();
    }

    pub fn add_set(&mut self, meaning: Meaning, set: NodeSet) {
        self.meanings.push(meaning);
        self.problem.sets.push(set);
    }

    fn days_left(&self) -> Vec<usize> {
        self.brief.days_left().map(|(day, _)| day).collect()
    }

    /// A wish that no offer can meet still has its set, empty, so that it shows as unmet.
    fn add_wanted(&mut self) {
        let places: Vec<usize> = self.brief.wants.keys().copied().collect();
        for offer in
            places.iter().flat_map(|&place| self.brief.wanted_offers(place)).collect::<Vec<_>>()
        {
            let meaning = Meaning::wanted(&offer);
            let priority = if matches!(offer.role, Role::Booked(_)) { BOOKING } else { WANTED };
            let nodes = self.nodes_where(|other| meaning.is_met_by(other));
            self.add_set(meaning, NodeSet::required(nodes, priority));
        }
    }

    fn add_single_visits(&mut self) {
        let mut ways: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (node, offer) in self.offers.iter().enumerate() {
            // Each booking is a visit of its own, and a rest is none.
            let booking = matches!(offer.role, Role::Booked(_)).then_some(offer.role);
            if !offer.role.is_rest() && offer.done.is_none() {
                ways.entry((offer.place, booking)).or_default().push(node);
            }
        }
        for nodes in ways.into_values().filter(|nodes| nodes.len() > 1) {
            self.add_set(Meaning::Once, NodeSet::at_most(nodes, 1, Scope::Tour));
        }
    }

    fn add_pauses(&mut self) {
        for (pause, day) in self
            .brief
            .breaks()
            .flat_map(|p| (0..self.brief.frames.len()).map(move |d| (p, d)))
            .collect::<Vec<_>>()
        {
            let frame = &self.brief.frames[day];
            if frame.is_over() || !self.brief.is_due(pause, frame) {
                continue;
            }
            let is_pause =
                |o: &Offer| o.role == Role::Pause(pause) || self.is_booked_meal(o, pause);
            let priority = if matches!(pause, Break::Meal(_)) { MEAL } else { REST };
            let least = NodeSet::required(self.nodes_where(is_pause), priority);
            // Two bookings within one window are the traveller's own affair.
            let booked = least.nodes.iter().map(|&node| &self.offers[node]);
            let booked =
                booked.filter(|o| o.role == Role::Booked(frame.date) && o.step.unwrap_or(0) == 0);
            let most = Some(booked.count().max(1) as u32);
            self.add_set(
                Meaning::Pause(pause),
                NodeSet { scope: Scope::Route(day), most, ..least },
            );
        }
    }

    /// A table booked within a meal's window is that meal.
    pub fn is_booked_meal(&self, offer: &Offer, pause: Break) -> bool {
        let (Role::Booked(date), Break::Meal(_)) = (offer.role, pause) else { return false };
        let meal = self.brief.pause(pause);
        let booking = self.brief.booking(offer.place, date);
        self.brief.places[offer.place].category() == Category::Food
            && booking.is_some_and(|booking| (meal.from..=meal.until).contains(&booking.at))
    }

    /// A look from outside counts towards a most, but only going in towards a least.
    fn add_limits(&mut self) {
        for (index, limit) in self.brief.request.limits.clone().into_iter().enumerate() {
            let covered = |o: &Offer| limit.category.covers(self.brief.places[o.place].kind);
            let seen =
                self.nodes_where(|o| covered(o) && (o.role.is_sight() || o.role == Role::Outside));
            let entered = self.nodes_where(|offer| covered(offer) && offer.role.enters());
            let days = self.days_left().into_iter().map(Scope::Route);
            for scope in if limit.per_day { days.collect() } else { vec![Scope::Tour] } {
                if let Some(most) = limit.most {
                    self.add_set(
                        Meaning::Limit(index),
                        NodeSet::at_most(seen.clone(), most.into(), scope),
                    );
                }
                if limit.least > 0 {
                    let set = NodeSet::required(entered.clone(), CATEGORY);
                    self.add_set(
                        Meaning::Limit(index),
                        NodeSet { least: limit.least.into(), scope, ..set },
                    );
                }
            }
        }
    }

    fn add_sequence(&mut self) {
        let Some(sequence) = self.brief.request.sequence.clone() else { return };
        let steps = 0..sequence.steps.len();
        let taking = |step: usize| self.nodes_where(|offer| offer.step == Some(step as u8));
        let nodes: Vec<Vec<usize>> = steps.clone().map(taking).collect();
        let mut days = self.days_left();
        days.retain(|&day| sequence.holds_on(self.brief.frames[day].date));
        for (day, (index, step)) in days
            .iter()
            .flat_map(|&day| sequence.steps.iter().enumerate().map(move |step| (day, step)))
        {
            let set = NodeSet {
                scope: Scope::Route(day),
                least: u32::from(!step.optional),
                most: sequence.only.then_some(1),
                ..NodeSet::required(nodes[index].clone(), CATEGORY)
            };
            self.add_set(Meaning::Step(index), set);
        }
        // What is done cannot be put in order any more.
        let ahead =
            |step: usize| nodes[step].iter().copied().filter(|&n| self.offers[n].done.is_none());
        let route = sequence.date.and(days.first().copied());
        for later in steps.clone().filter(|_| !days.is_empty()) {
            let earlier = steps.clone().filter(|&earlier| sequence.orders(earlier, later));
            let order = Order {
                before: earlier.flat_map(ahead).collect(),
                after: ahead(later).collect(),
                route,
            };
            if !order.before.is_empty() {
                self.problem.orders.push(order);
            }
        }
    }

    fn add_money(&mut self, fares: Option<Matrix>) {
        let budget = self.brief.request.budget;
        let price = |offer: &Offer| match offer.done {
            Some((day, position)) => {
                let stop = &self.brief.done[day][position];
                let paid = cents(stop.price.unwrap_or(0.0) + stop.leg.fares());
                paid.saturating_add(self.way_back(day, position)[1]).max(0)
            }
            None if offer.role.enters() => self.brief.price(offer.place).cents().unwrap_or(0),
            None => 0,
        };
        let visits = self.offers.iter().map(price).collect();
        self.add_budget(
            Purse::Money,
            [budget.money, budget.money_per_day].map(|m| m.map(cents)),
            visits,
            fares,
        );
    }

    fn add_fares(&mut self, legs: Option<&Matrix>) {
        let Some(most) = self.brief.request.travel.fares_per_day else { return };
        let paid = |(day, position): (usize, usize)| {
            cents(self.brief.done[day][position].leg.fares()).max(0)
        };
        let visits = self.offers.iter().map(|offer| offer.done.map_or(0, paid)).collect();
        self.add_budget(Purse::Fares, [None, Some(cents(most))], visits, legs.cloned());
    }

    fn add_metres(&mut self, legs: Matrix) {
        let budget = self.brief.request.budget;
        let walked = |offer: &Offer| {
            let Some((day, position)) = offer.done else { return 0 };
            let [back, _] = self.way_back(day, position);
            self.brief.done[day][position].leg.metres.saturating_add(back).max(0)
        };
        let fitted = |metres: u32| i32::try_from(metres).unwrap_or(i32::MAX);
        let limits = [budget.metres, budget.metres_per_day].map(|metres| metres.map(fitted));
        self.add_budget(
            Purse::Metres,
            limits,
            self.offers.iter().map(walked).collect(),
            Some(legs),
        );
    }

    /// The first stop of a day that is over also answers for the metres and cents of its way back.
    fn way_back(&self, day: usize, position: usize) -> [i32; 2] {
        let frame = &self.brief.frames[day];
        let back = self.brief.ways_back.get(&frame.date);
        back.copied().filter(|_| frame.is_over() && position == 0).unwrap_or_default()
    }

    fn add_budget(
        &mut self,
        purse: Purse,
        [trip, daily]: [Option<i32>; 2],
        mut visits: Vec<i32>,
        legs: Option<Matrix>,
    ) {
        let days = self.days_left().into_iter().filter_map(|day| Some((Scope::Route(day), daily?)));
        let limits: Vec<(Scope, i32)> = days.chain(trip.map(|trip| (Scope::Tour, trip))).collect();
        if !limits.is_empty() {
            visits.resize(self.problem.nodes.len(), 0);
            self.purses.push(purse);
            self.problem.budgets.push(Budget { limits, visits, legs });
        }
    }

    /// Widens each limit that the done stops, or the bare walks from start to end, already pass.
    fn forgive_the_past(&mut self) {
        let Ok(review) = self.problem.review(&Tour::bare(&self.problem)) else { return };
        for violation in review.violations {
            match violation {
                Violation::TooMany { set, count, .. } => self.problem.sets[set].most = Some(count),
                Violation::OverBudget { budget, route, by } => {
                    let scope = route.map_or(Scope::Tour, Scope::Route);
                    let limits = self.problem.budgets[budget].limits.iter_mut();
                    for (_, limit) in limits.filter(|(counted, _)| *counted == scope) {
                        *limit = i32::try_from(i64::from(*limit) + by).unwrap_or(i32::MAX);
                    }
                }
                _ => {}
            }
        }
    }
}
