//! A place's queue or crowd through one day, for its card.

use serde::Serialize;

use super::{Planner, words::duration};
use crate::{
    city::Place,
    units::{Clock, HOUR, LocalDate, MINUTE, Seconds},
};

/// The hours that are shown of a place that never closes.
const WAKING: std::ops::Range<Seconds> = 6..24;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DayCurve {
    /// "Queue" or "Crowds".
    pub title: &'static str,
    /// The best and the worst hour, in a sentence.
    pub summary: String,
    pub first_hour: i32,
    /// For each hour from the first, as a share of the highest.
    pub levels: Vec<f32>,
}

impl Planner {
    /// Over the hours in which the place is open. Empty where the city has no figures for it.
    pub fn day_curves(&self, place: &Place, date: LocalDate) -> Vec<DayCurve> {
        let (atlas, opening) = (&self.atlas, self.atlas.opening_of(place, date));
        let is_open =
            |hour: &Seconds| opening.admits(hour * HOUR + HOUR / 2, hour * HOUR + HOUR / 2);
        let (Some(first), Some(last)) =
            (WAKING.clone().find(is_open), WAKING.clone().rfind(is_open))
        else {
            return Vec::new();
        };
        let curve = |title, at: &dyn Fn(Seconds) -> Option<f64>, tell: Tell| {
            let value = |hour| Some(at(hour * HOUR + HOUR / 2)? * f64::from(is_open(&hour)));
            let values: Vec<f64> = (first..=last).map(value).collect::<Option<_>>()?;
            let open = (first..).zip(&values).filter(|(hour, _)| is_open(hour));
            let open = open.map(|(hour, &value)| (Clock(hour * HOUR), value));
            let least = open.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
            let most = open.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let levels = values.iter().map(|value| (value / most.1.max(1e-9)) as f32).collect();
            Some(DayCurve { title, summary: tell(least, most), first_hour: first, levels })
        };
        let people = |clock| atlas.bustle(place, date, clock).map(|bustle| bustle * bustle);
        let queue = curve("Queue", &|clock| atlas.queue(place, date, clock), tell_queue);
        queue.into_iter().chain(curve("Crowds", &people, tell_crowds)).collect()
    }
}

type Tell = fn((Clock, f64), (Clock, f64)) -> String;

fn tell_queue(least: (Clock, f64), most: (Clock, f64)) -> String {
    let [short, long] = [least.1, most.1].map(|wait| duration(wait.round() as Seconds * MINUTE));
    format!("Usually {short} at {}, and {long} at {}.", least.0, most.0)
}

fn tell_crowds(least: (Clock, f64), most: (Clock, f64)) -> String {
    format!("Usually quietest at {}, and busiest at {}.", least.0, most.0)
}
