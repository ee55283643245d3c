//! What differs between two plans, in words.

use serde::Serialize;

use super::{DayPlan, Stop, Trip};
use crate::units::Arrange;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Change {
    pub kind: ChangeKind,
    /// The place that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ChangeKind {
    Dropped,
    Added,
    /// To another day, or between inside and outside.
    Moved,
    Reordered,
    Retimed,
}

/// Drops first. Days are compared by their place in the trip, so new dates alone move nothing.
pub fn changes(old: &Trip, new: &Trip) -> Vec<Change> {
    let (old, new) = (&old.itinerary.days, &new.itinerary.days);
    let on = |day: usize| {
        if new.len() > 1 { format!(" on {}", new[day].date.in_words()) } else { String::new() }
    };
    let about = |kind, stop: &Stop, text| Change { kind, id: Some(stop.id.clone()), text };
    let mut changes = Vec::new();
    for (_, stop) in stops(old).filter(|&(day, stop)| counterpart(new, day, stop).is_none()) {
        changes.push(about(ChangeKind::Dropped, stop, format!("Dropped {}.", stop.name)));
    }
    for (day, stop) in stops(new) {
        let when = format!("{}{}", stop.begin, on(day));
        changes.extend(match counterpart(old, day, stop) {
            None => Some(about(ChangeKind::Added, stop, format!("Added {} at {when}.", stop.name))),
            Some((was, _)) if was != day => {
                Some(about(ChangeKind::Moved, stop, format!("Moved {} to {when}.", stop.name)))
            }
            Some((_, was)) if was.visit != stop.visit => {
                let how = if stop.visit == super::Visit::Inside {
                    "entered"
                } else {
                    "seen from outside"
                };
                Some(about(ChangeKind::Moved, stop, format!("{} is now {how}.", stop.name)))
            }
            Some(_) => None,
        });
    }
    for (day, (was, is)) in old.iter().zip(new).enumerate() {
        if !shared(was, is).eq(shared(is, was)) {
            changes.push(Change {
                kind: ChangeKind::Reordered,
                id: None,
                text: format!("The order changed{}.", on(day)),
            });
        }
        if was.finish != is.finish {
            let text = format!("You finish at {} instead of {}{}.", is.finish, was.finish, on(day));
            changes.push(Change { kind: ChangeKind::Retimed, id: None, text });
        }
    }
    changes.arrange(|change| f64::from(change.kind as u8));
    // A run of sentences about one day names it once.
    let mut named = None;
    for change in changes.iter_mut() {
        let day = (0..new.len()).find(|&day| change.text.ends_with(&format!("{}.", on(day))));
        if let Some(day) = day.filter(|_| day == named && change.kind != ChangeKind::Moved) {
            change.text = format!("{}.", &change.text[..change.text.len() - on(day).len() - 1]);
        }
        named = day;
    }
    changes
}

fn stops(days: &[DayPlan]) -> impl Iterator<Item = (usize, &Stop)> {
    days.iter().enumerate().flat_map(|(day, plan)| plan.stops.iter().map(move |stop| (day, stop)))
}

/// The same stop in another plan. A rest is the same wherever it is taken that day.
fn counterpart<'a>(days: &'a [DayPlan], day: usize, stop: &Stop) -> Option<(usize, &'a Stop)> {
    stops(days).find(|&(on, other)| match stop.rest {
        Some(_) => on == day && other.rest == stop.rest,
        None => other.key == stop.key,
    })
}

/// The keys of `day` that `other` has too, in order.
fn shared<'a>(day: &'a DayPlan, other: &'a DayPlan) -> impl Iterator<Item = &'a String> {
    day.stops
        .iter()
        .map(|stop| &stop.key)
        .filter(|&key| other.stops.iter().any(|stop| stop.key == *key))
}
