//! The halts of all feeds under one numbering, and the walks to and between them.

use std::{collections::BTreeMap, rc::Rc};

use chrono::{Datelike, TimeDelta};

use super::{BOARDING_SECONDS, LONGEST_APPROACH, LONGEST_CHANGE, Period, Rider, label::MOST_COINS};
use crate::{
    city::{Feed, Pattern, Point, Zone},
    travel::{
        Access, Router, Walker,
        nearby::{Footpath, Nearby},
    },
    units::{DAY, HOUR, Metres, Seconds},
};

/// Of a change that a feed describes, in a straight line.
const LONGEST_INTERCHANGE: Metres = 500;
const MOST_REMEMBERED: usize = 4000;

/// The calendars of a feed that run on one of its service days.
#[derive(PartialEq)]
pub struct Service {
    pub feed: usize,
    /// What turns the feed's times into the period's.
    pub offset: Seconds,
    pub running: Vec<bool>,
}

pub struct Network {
    pub feeds: Rc<[Feed]>,
    pub walker: Walker,
    pub rider: Rider,
    /// By feed, the number of its first halt.
    pub first_halt: Vec<u32>,
    /// By halt: whether this traveller can get on and off there.
    pub usable: Vec<bool>,
    /// By feed, pattern and call: the most cents that a ride from there can cost.
    pub fares: Vec<Vec<Vec<i32>>>,
    /// Fares are rounded up to a multiple of this many cents.
    pub coin: i32,
    zone: Zone,
    nearby: Nearby,
    /// By halt, once asked for.
    changes: Vec<Option<Rc<[Footpath]>>>,
    /// By halt: the feed's word on changing to another.
    interchanges: Vec<Vec<(u32, Option<Seconds>)>>,
    approaches: BTreeMap<(usize, Point), Rc<[Footpath]>>,
}

impl Network {
    pub fn new(feeds: Rc<[Feed]>, zone: &Zone, router: &Router, rider: Rider) -> Network {
        let (walker, halts) = (router.walker(), feeds.iter().flat_map(|feed| &feed.halts));
        let (mut first_halt, mut interchanges) = (Vec::new(), Vec::new());
        for feed in feeds.iter() {
            let first = interchanges.len() as u32;
            first_halt.push(first);
            interchanges.resize(interchanges.len() + feed.halts.len(), Vec::new());
            for change in &feed.interchanges {
                let [from, to] = change.ends.map(|halt| first + halt);
                interchanges[from as usize].push((to, change.seconds));
            }
        }
        let dearest = |feed: &Feed| -> Vec<Vec<i32>> {
            feed.patterns.iter().map(|p| dearest_fares(feed, p, rider.usual_fare)).collect()
        };
        let fares: Vec<_> = feeds.iter().map(dearest).collect();
        let is_step_free = walker.access != Access::Any;
        Network {
            usable: halts.clone().map(|h| !is_step_free || h.wheelchair != Some(false)).collect(),
            nearby: Nearby::new(router, halts.map(|halt| halt.at()).collect()),
            coin: coin(fares.iter().flatten().flatten().copied()),
            changes: vec![None; interchanges.len()],
            zone: zone.clone(),
            approaches: BTreeMap::new(),
            feeds,
            walker,
            rider,
            first_halt,
            fares,
            interchanges,
        }
    }

    /// The service days that reach into a period, such as the one before with its night buses.
    pub fn services(&self, period: Period) -> Vec<Service> {
        let mut services = Vec::new();
        for (index, feed) in self.feeds.iter().enumerate().filter(|(_, f)| f.covers(period.date)) {
            let latest = feed.patterns.iter().map(latest_time).max().unwrap_or(0);
            for shift in -latest / DAY - 2..=3 {
                let date = period.date + TimeDelta::days(shift.into());
                let noon = feed.zone.as_ref().unwrap_or(&self.zone).utc(date, 12 * HOUR);
                let offset = (noon.and_utc().timestamp() - period.origin) as Seconds - 12 * HOUR;
                if offset < period.until && offset + latest >= period.from {
                    let running = feed.calendars.iter().map(|c| c.runs_on(date.num_days_from_ce()));
                    services.push(Service { feed: index, offset, running: running.collect() });
                }
            }
        }
        services
    }

    /// The walks from a position to halts in direction 0, else from halts to it.
    pub fn approaches(&mut self, router: &Router, at: Point, direction: usize) -> Rc<[Footpath]> {
        if self.approaches.len() >= MOST_REMEMBERED {
            self.approaches.clear();
        }
        let metres = LONGEST_APPROACH.min(self.rider.most_metres.unwrap_or(Metres::MAX));
        let search = || self.nearby.around(router, at.into(), direction, metres).into();
        self.approaches.entry((direction, at)).or_insert_with(search).clone()
    }

    /// The ways on from a halt, each with all the time needed between an arrival and a departure.
    pub fn changes(&mut self, router: &Router, halt: u32) -> Rc<[Footpath]> {
        if let Some(known) = &self.changes[halt as usize] {
            return known.clone();
        }
        let at = self.nearby.positions[halt as usize];
        let metres = LONGEST_CHANGE.min(self.rider.most_metres.unwrap_or(Metres::MAX) / 2);
        let mut changes = self.nearby.around(router, at, 0, metres);
        changes.retain(|change| change.halt != halt);
        changes.push(Footpath { halt, seconds: 0, metres: 0 });
        changes.iter_mut().for_each(|change| change.seconds += BOARDING_SECONDS);
        for &(to, seconds) in &self.interchanges[halt as usize] {
            let walk = changes.iter().position(|change| change.halt == to);
            let walk = walk.map(|index| changes.swap_remove(index));
            let straight = at.metres_to(self.nearby.positions[to as usize]).ceil() as Metres;
            // The feed's time is that of a traveller who can take the stairs.
            changes.extend(match (seconds, walk) {
                (Some(seconds), Some(walk)) if self.walker.access != Access::Any => {
                    Some(Footpath { seconds: seconds.max(walk.seconds - BOARDING_SECONDS), ..walk })
                }
                (Some(seconds), Some(walk)) => Some(Footpath { seconds, ..walk }),
                (Some(seconds), None) if self.walker.access == Access::Any => (straight
                    <= LONGEST_INTERCHANGE)
                    .then_some(Footpath { halt: to, seconds, metres: straight }),
                _ => None,
            });
        }
        self.changes[halt as usize].insert(changes.into()).clone()
    }

    /// Of a change that [`Network::changes`] has given.
    pub fn change(&self, from: u32, to: u32) -> Option<Footpath> {
        self.changes[from as usize].as_ref()?.iter().find(|change| change.halt == to).copied()
    }
}

/// No vehicle of the pattern arrives later.
fn latest_time(pattern: &Pattern) -> Seconds {
    let longest = pattern.timings.iter().map(|timing| timing.as_flattened().iter().sum::<i32>());
    let last = pattern.runs.iter().map(|run| run.start + run.lasting);
    longest.max().unwrap_or(0) + last.max().unwrap_or(0)
}

fn dearest_fares(feed: &Feed, pattern: &Pattern, usual: i32) -> Vec<i32> {
    let (mut fares, mut zones_ahead) = (vec![0; pattern.calls.len()], Vec::new());
    for (call, dearest) in pattern.calls.iter().zip(&mut fares).rev() {
        let zone = feed.halts[call.halt as usize].fare_zone;
        let onward = zones_ahead.iter().map(|&to| pattern.fare(zone, to).unwrap_or(usual));
        *dearest = onward.max().unwrap_or(0);
        if call.alights && !zones_ahead.contains(&zone) {
            zones_ahead.push(zone);
        }
    }
    fares
}

/// The greatest common divisor of the fares, unless that makes too many coins of the dearest.
fn coin(fares: impl Iterator<Item = i32>) -> i32 {
    let (mut divisor, mut dearest) = (0, 1);
    for mut fare in fares {
        dearest = dearest.max(fare);
        while fare > 0 {
            (divisor, fare) = (fare, divisor % fare);
        }
    }
    divisor.max((dearest + MOST_COINS - 1) / MOST_COINS)
}
