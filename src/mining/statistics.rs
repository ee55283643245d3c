//! Trips become figures that say nothing of any one visitor.

use std::{cmp::Reverse, collections::BTreeMap};

use chrono::{Datelike, Timelike};

use super::{Call, History};
use crate::{
    city::{MoveFigures, PlaceFigures, VisitFigures},
    units::{HOUR, MINUTE},
};

/// A longer visit, or way between two, holds a night or a return.
const LONGEST: i64 = 6 * HOUR as i64;

impl History {
    /// `ids` has, for each place of the history, the id to file it under; places may share one. A
    /// figure with fewer than `least` distinct visitors behind it is left out.
    pub fn figures(&self, ids: &[Option<&str>], least: u16) -> VisitFigures {
        let mut stays: BTreeMap<&str, Vec<(u32, &Call)>> = BTreeMap::new();
        let mut moves: BTreeMap<(&str, &str), Vec<(u32, i64)>> = BTreeMap::new();
        for outing in &self.outings {
            let id = |call: &Call| ids[call.poi as usize];
            for (id, call) in outing.calls.iter().filter_map(|call| Some((id(call)?, call))) {
                stays.entry(id).or_default().push((outing.visitor, call));
            }
            for (from, to) in outing.calls.iter().zip(outing.calls.iter().skip(1)) {
                if let Some(ends) = id(from).zip(id(to)).filter(|(from, to)| from != to) {
                    moves.entry(ends).or_default().push((outing.visitor, to.arrive - from.leave));
                }
            }
        }
        let crowd = Crowd(least.max(1).into());
        let mut figures = VisitFigures { simulated: self.simulated, least, ..Default::default() };
        let mut by_month = [const { Vec::new() }; 12];
        for (id, calls) in &stays {
            let visitors = crowd.count(calls.iter().map(|call| call.0).collect());
            if visitors > 0 {
                let months = cells(calls, |at| at.month0());
                by_month.iter_mut().zip(&months).for_each(|(all, own)| all.push(own.clone()));
                let lengths = calls.iter().map(|(visitor, call)| (*visitor, call.seconds()));
                figures.places.push(PlaceFigures {
                    id: (*id).to_owned(),
                    visitors,
                    minutes: crowd.quartiles(lengths.collect()),
                    hours: cells(calls, |at| at.hour()).map(|cell| crowd.count(cell)),
                    months: months.map(|cell| crowd.count(cell)),
                });
            }
        }
        figures.months = by_month.map(|places| match crowd.count(places.concat()) {
            0 => 0,
            _ => places.into_iter().map(|cell| Crowd(1).count(cell)).sum(),
        });
        figures.places.sort_by_key(|place| Reverse(place.visitors));
        let index: BTreeMap<&str, u32> = figures.places.iter().map(|p| &*p.id).zip(0..).collect();
        let moves = moves.into_iter().filter_map(|((from, to), made)| {
            let visitors = crowd.count(made.iter().map(|one| one.0).collect());
            let (from, to) = (*index.get(from)?, *index.get(to)?);
            let minutes = crowd.quartiles(made).map(|[median, _]| median);
            (visitors > 0).then_some(MoveFigures { from, to, visitors, minutes })
        });
        figures.moves = moves.collect();
        figures.moves.sort_by_key(|step| Reverse(step.visitors));
        figures
    }
}

/// The visitors whose arrival falls in each cell. One with a bad clock is in none.
fn cells<const N: usize>(
    calls: &[(u32, &Call)],
    cell: impl Fn(chrono::NaiveDateTime) -> u32,
) -> [Vec<u32>; N] {
    let mut cells = [const { Vec::new() }; N];
    for (visitor, at) in calls.iter().filter_map(|(visitor, call)| Some((*visitor, call.clock()?)))
    {
        cells[cell(at) as usize].push(visitor);
    }
    cells
}

/// The fewest distinct visitors that a figure may be about.
struct Crowd(usize);

impl Crowd {
    fn count(&self, mut visitors: Vec<u32>) -> u32 {
        visitors.sort_unstable();
        visitors.dedup();
        if visitors.len() < self.0 { 0 } else { visitors.len() as u32 }
    }

    /// The median and the 75th percentile in minutes, by nearest rank. A visitor has one say, their
    /// own median. A single photo has no length, and so no say.
    fn quartiles(&self, mut seconds: Vec<(u32, i64)>) -> Option<[u16; 2]> {
        seconds.retain(|(_, seconds)| (1..=LONGEST).contains(seconds));
        seconds.sort_unstable();
        let own = seconds.chunk_by(|a, b| a.0 == b.0).map(|own| own[(own.len() - 1) / 2].1);
        let mut says: Vec<i64> = own.collect();
        says.sort_unstable();
        let minutes = |quarters: usize| {
            let seconds = says[(says.len() * quarters).div_ceil(4) - 1];
            ((seconds + i64::from(MINUTE / 2)) / i64::from(MINUTE)) as u16
        };
        (says.len() >= self.0).then(|| [2, 3].map(minutes))
    }
}
