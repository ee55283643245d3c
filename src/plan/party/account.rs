//! What a plan holds for each member, and which of their wishes clash.

use serde::{Deserialize, Serialize};

use super::{Aim, Companion, Party, aim::FAIR_PERCENT};
use crate::{
    plan::{Edit, LeftOut, Remedy, Trip, model::Model, offer::Role, sketch::Sketch, words::listed},
    problem::Tour,
};

/// A stop is for those who get at least this much of what it gives the one whom it serves best.
const SERVED: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Satisfaction {
    pub name: String,
    /// Their score as a share of their own best trip's, from 0 to 1.
    pub satisfaction: f64,
    /// The keys of the stops that are there for them.
    pub stops: Vec<String>,
}

impl Party {
    /// The value of the objective, given how each member fares.
    pub fn value(&self, members: &[Satisfaction]) -> f64 {
        let (shares, count) =
            (members.iter().map(|member| member.satisfaction), members.len() as f64);
        let weighted =
            shares.clone().zip(self.weights()).map(|(share, weight)| share * weight).sum();
        let mean = shares.clone().sum::<f64>() / count;
        let variance =
            shares.clone().map(|share| (share - mean) * (share - mean)).sum::<f64>() / count;
        match self.objective {
            Aim::Sum => weighted,
            Aim::Min => shares.fold(1.0, f64::min),
            Aim::Fair => weighted - variance.sqrt() * f64::from(FAIR_PERCENT) / 100.0,
        }
    }
}

impl Model {
    /// Fills in the members' satisfactions, and says of each stop who it is for.
    pub(in crate::plan) fn account_to_party(&self, trip: &mut Trip, tour: &Tour) {
        let Some(Party { members, .. }) = &self.brief.request.group else { return };
        let scores = self.scores_by_member();
        let share = |member: usize, node: usize| {
            f64::from(scores[member][node]) / trip.yardsticks[member].score.max(1) as f64
        };
        let satisfied = members.iter().enumerate().map(|(index, member)| {
            let total: f64 = tour.visits().map(|node| share(index, node)).sum();
            let total = if trip.yardsticks[index].score > 0 { total.min(1.0) } else { 1.0 };
            let satisfaction = (total * 1e4).round() / 1e4;
            Satisfaction { name: member.name.clone(), satisfaction, stops: Vec::new() }
        });
        let mut satisfied: Vec<Satisfaction> = satisfied.collect();

        let stops = trip.itinerary.days.iter_mut().flat_map(|day| &mut day.stops);
        for stop in stops.filter(|stop| stop.rest.is_none()) {
            let place = self.brief.places.find(&stop.id);
            let is_it = |id: &String| self.brief.places.find(id) == place;
            let is_stop = |&node: &usize| {
                Some(self.offers[node].place) == place
                    && !matches!(self.offers[node].role, Role::Pause(_))
            };
            let Some(node) = tour.visits().find(is_stop) else { continue };
            let most = (0..members.len()).map(|member| share(member, node)).fold(0.0, f64::max);
            let mut served = Vec::new();
            for (index, member) in members.iter().enumerate() {
                let gain = share(index, node);
                if (gain > 0.0 && gain >= SERVED * most) || member.must_see.iter().any(is_it) {
                    satisfied[index].stops.push(stop.key.clone());
                    served.push(&member.name);
                }
            }
            let insisting = names(members, |member| member.must_see.iter().any(is_it));
            match served.len() {
                _ if stop.done => {}
                _ if !insisting.is_empty() && !stop.booked => {
                    stop.why = format!("A must-see for {insisting}.");
                }
                0 => {}
                count if count == members.len() => stop.why += " For everyone.",
                _ => stop.why += &format!(" For {}.", listed(served, "and")),
            }
        }
        trip.itinerary.members = satisfied;
    }
}

impl Sketch {
    /// Lists the wishes that a veto overrules or that the map has lost, and names whose they are.
    pub(in crate::plan) fn account_for_members(&self, model: &Model, left_out: &mut Vec<LeftOut>) {
        let Some(Party { members, .. }) = &self.trip.request.group else { return };
        for out in left_out.iter_mut() {
            let is_it = self.same_as(&out.id);
            let insisting = names(members, |member| member.must_see.iter().any(&is_it));
            if !insisting.is_empty() {
                for text in [&mut out.reason, &mut out.cause] {
                    *text = format!("It is a must-see for {insisting}. {text}");
                }
            }
        }
        let theirs = members.iter().flat_map(|member| &member.must_see);
        for id in self.trip.request.wanted().chain(theirs) {
            let is_it = self.same_as(id);
            if !left_out.iter().any(|out| is_it(&out.id)) {
                left_out.extend(self.vetoed(model, id));
            }
        }
    }

    /// Why a place cannot be had, if that is a member's doing.
    pub(in crate::plan) fn vetoed(&self, model: &Model, id: &str) -> Option<LeftOut> {
        let (request, is_it) = (&self.trip.request, self.same_as(id));
        let members = &request.group.as_ref()?.members;
        let against = names(members, |member| member.never.iter().any(&is_it));
        let insisting = names(members, |member| member.must_see.iter().any(&is_it));
        let place = model.brief.places.find(id);
        let name = place.map_or(id, |place| model.brief.name(place)).to_owned();
        let reason = match (against.is_empty(), insisting.is_empty()) {
            (true, _) if place.is_some() => return None,
            (true, _) => format!("It is a must-see for {insisting}, but is not on this map."),
            (false, true) => format!("It is vetoed by {against}."),
            (false, false) => format!("It is a must-see for {insisting}, but vetoed by {against}."),
        };
        let mut remedies = Vec::new();
        if !against.is_empty() {
            let mut request = Box::new(request.clone());
            let members = request.group.iter_mut().flat_map(|party| &mut party.members);
            members.for_each(|member| member.never.retain(|id| !is_it(id)));
            let text = format!("Lift the veto of {against}");
            remedies.push(Remedy { text, edit: Edit::Adjust { request } });
        }
        if !insisting.is_empty() || request.wanted().any(&is_it) {
            let edit = Edit::Release { place: id.to_owned() };
            remedies.push(Remedy { text: format!("Give up {name}"), edit });
        }
        Some(LeftOut { id: id.to_owned(), name, cause: reason.clone(), reason, remedies })
    }
}

fn names(members: &[Companion], keep: impl Fn(&Companion) -> bool) -> String {
    listed(members.iter().filter(|member| keep(member)).map(|member| &member.name), "and")
}
