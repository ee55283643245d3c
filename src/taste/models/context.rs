//! How visits depend on the time of day, the day of the week and the season.

use chrono::{Datelike, NaiveDateTime, Timelike};

use super::shares;
use crate::{
    mining::{Call, Past},
    units::{HOUR, Seconds},
};

/// The six equal periods from 08:00 to midnight, by their bounds.
pub const PERIODS: [Seconds; 7] = {
    let (mut bounds, mut index) = ([0; 7], 0);
    while index < bounds.len() {
        bounds[index] = 8 * HOUR + index as Seconds * 16 * HOUR / 6;
        index += 1;
    }
    bounds
};

/// A place or a traveller starts with this many visits, spread like everyone's.
const PSEUDO_VISITS: f64 = 5.0;

/// From 0 to 5. The hours of sleep count as the first.
pub fn period_of(clock: NaiveDateTime) -> usize {
    PERIODS[1..6].partition_point(|&bound| bound <= clock.num_seconds_from_midnight() as Seconds)
}

/// From 0 for December to February.
pub fn season_of(clock: NaiveDateTime) -> u32 {
    clock.month() % 12 / 3
}

/// By place, how much likelier its visits are to share the context of `now` than visits at large.
pub fn context_lift<T: PartialEq>(
    past: Past,
    now: NaiveDateTime,
    context: impl Fn(NaiveDateTime) -> T,
) -> Vec<f64> {
    let (mut alike, mut all) = (vec![0.0; past.pois().len()], vec![0.0; past.pois().len()]);
    let present = context(now);
    for (poi, clock) in past.calls().filter_map(|call| Some((call.poi as usize, call.clock()?))) {
        alike[poi] += f64::from(context(clock) == present);
        all[poi] += 1.0;
    }
    let usual = alike.iter().sum::<f64>() / all.iter().sum::<f64>().max(1.0);
    let lift = |(alike, all): (&f64, f64)| match usual {
        0.0 => 1.0,
        _ => (alike / usual + PSEUDO_VISITS) / (all + PSEUDO_VISITS),
    };
    alike.iter().zip(all).map(lift).collect()
}

/// By period and category, the share of a visitor's visits, steadied by everyone's.
pub fn period_interests(past: Past, visitor: Option<u32>) -> [Vec<f64>; 6] {
    let count = |calls: &mut dyn Iterator<Item = &Call>, start: f64| {
        let mut counts = [(); 6].map(|()| vec![start; past.categories().len()]);
        for (call, clock) in calls.filter_map(|call| Some((call, call.clock()?))) {
            counts[period_of(clock)][past.category(call.poi as usize)] += 1.0;
        }
        counts
    };
    let everyone = count(&mut past.calls(), 1.0).map(shares);
    let own = count(&mut past.calls_of(visitor), 0.0);
    std::array::from_fn(|period| {
        let both = own[period].iter().zip(&everyone[period]);
        shares(both.map(|(own, usual)| own + PSEUDO_VISITS * usual).collect())
    })
}
