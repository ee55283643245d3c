//! Journeys on public transport: every good departure of a day, between many positions at once.
//!
//! A day's vehicles are cut into hops from halt to halt ([`day`]). One backward pass over the hops
//! finds the best way on from each of them to 32 destinations at a time ([`sweep`]): the profile
//! form of the connection scan (Dibbelt, Pajor, Strasser and Wagner, 2018), with a lane for each
//! destination. An origin's departures are then read off the hops around it.

mod day;
mod label;
mod network;
mod sweep;

use std::{collections::BTreeMap, rc::Rc};

use chrono::NaiveDate;
use day::Day;
use network::Network;
use sweep::{LANES, Lanes, Sweep};

use super::{Router, Walker};
use crate::{
    city::{Feed, Halt, Pattern, Point, Run, Zone},
    units::{LatLon, Metres, Seconds},
};

/// A traveller is at the halt this long before the vehicle leaves.
pub const BOARDING_SECONDS: Seconds = 60;
/// The longest walks, as on the level: to or from a halt, and between two.
pub const LONGEST_APPROACH: Metres = 1000;
pub const LONGEST_CHANGE: Metres = 400;
const MOST_DAYS: usize = 10;
/// Of the profiles that are kept, at 16 bytes each.
const MOST_DEPARTURES_KEPT: usize = 4_000_000;
/// Old sweeps are dropped to keep days and sweeps within this.
const MOST_BYTES_KEPT: usize = 110 << 20;

/// What a traveller minds, besides the time of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rider {
    /// Each vehicle boarded counts as arriving this much later.
    pub boarding_toll: Seconds,
    /// And so does each 100 m on foot.
    pub walking_toll: Seconds,
    /// Shortens the walks to, from and between halts.
    pub most_metres: Option<Metres>,
    /// In cents, for a ride whose fare is not known.
    pub usual_fare: i32,
}

/// A stretch of time, in seconds from an origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    /// Only the feeds that cover it are used.
    pub date: NaiveDate,
    /// The Unix time of second 0.
    pub origin: i64,
    pub from: Seconds,
    pub until: Seconds,
}

/// The best journey for all who are ready after the departure before it, from door to door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Departure {
    /// On a whole minute.
    pub depart: Seconds,
    /// Exact in a period of up to two hours, and never on another minute.
    pub arrive: Seconds,
    pub rides: u8,
    /// On foot, and in fares. Neither is less than the journey's own.
    pub metres: u16,
    pub cents: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub stages: Vec<Stage>,
    /// From the last halt.
    pub walk: (Seconds, Metres),
}

/// A walk to a halt, and a ride from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub walk: (Seconds, Metres),
    pub feed: usize,
    pub pattern: usize,
    pub run: Run,
    /// Of boarding and of leaving, among the pattern's.
    pub calls: [usize; 2],
    /// Without a schedule: when to be at the halt, and the arrival after the wait allowed for.
    pub depart: Seconds,
    pub arrive: Seconds,
}

impl Stage {
    pub fn pattern<'a>(&self, feeds: &'a [Feed]) -> &'a Pattern {
        &feeds[self.feed].patterns[self.pattern]
    }

    pub fn halts<'a>(&self, feeds: &'a [Feed]) -> [&'a Halt; 2] {
        let calls = &self.pattern(feeds).calls;
        self.calls.map(|call| &feeds[self.feed].halts[calls[call].halt as usize])
    }
}

/// For one rider, on a router that keeps its walker. It remembers what it has worked out.
pub struct Transit {
    network: Network,
    /// Periods in which the same vehicles run share a day.
    periods: Vec<(Period, usize)>,
    days: Vec<Day>,
    /// With the index of its day. The oldest is first.
    sweeps: Vec<(usize, Sweep)>,
    /// By day, destination and origin.
    profiles: BTreeMap<(usize, Point, Point), Rc<[Departure]>>,
    /// A profile's key and node count as four.
    departures_kept: usize,
}

impl Transit {
    pub fn new(feeds: Rc<[Feed]>, zone: &Zone, router: &Router, rider: Rider) -> Transit {
        let (periods, days, sweeps, profiles) = Default::default();
        Transit {
            network: Network::new(feeds, zone, router, rider),
            periods,
            days,
            sweeps,
            profiles,
            departures_kept: 0,
        }
    }

    pub fn is_for(&self, walker: Walker, rider: Rider) -> bool {
        (self.network.walker, self.network.rider) == (walker, rider)
    }

    /// For each origin and destination, the departures in order. Asking for many at once is quicker.
    pub fn departures(
        &mut self,
        router: &Router,
        period: Period,
        pairs: &[[LatLon; 2]],
    ) -> Vec<Rc<[Departure]>> {
        if self.departures_kept > MOST_DEPARTURES_KEPT {
            (self.profiles, self.departures_kept) = Default::default();
        }
        let day = self.day(router, period);
        let key = |&[from, to]: &[LatLon; 2]| (day, Point::from(to), Point::from(from));
        let mut missing = pairs.to_vec();
        loop {
            missing.retain(|pair| !self.profiles.contains_key(&key(pair)));
            let Some(&[_, first]) = missing.first() else { break };
            let sweep = self.sweep(router, day, first, missing.iter().map(|pair| pair[1]));
            let sweep = &self.sweeps[sweep].1;
            let mut lanes: BTreeMap<Point, Vec<usize>> = BTreeMap::new();
            for &[from, to] in &missing {
                lanes.entry(from.into()).or_default().extend(sweep.lane(to));
            }
            for (from, lanes) in lanes.into_iter().filter(|(_, lanes)| !lanes.is_empty()) {
                let approaches = self.network.approaches(router, from, 0);
                let profiles = sweep.departures(&self.days[day], &approaches, &lanes);
                for (lane, profile) in lanes.into_iter().zip(profiles) {
                    self.departures_kept += profile.len() + 4;
                    self.profiles.insert((day, sweep.targets[lane], from), profile);
                }
            }
        }
        pairs.iter().map(|pair| self.profiles[&key(pair)].clone()).collect()
    }

    /// The best journey for one who is ready at `depart`. `others` will be asked for next.
    pub fn journey(
        &mut self,
        router: &Router,
        period: Period,
        [from, to]: [LatLon; 2],
        depart: Seconds,
        others: &[LatLon],
    ) -> Option<Journey> {
        let day = self.day(router, period);
        let sweep = self.sweep(router, day, to, others.iter().copied());
        let (sweep, network) = (&self.sweeps[sweep].1, &mut self.network);
        let approaches = network.approaches(router, from.into(), 0);
        let exits = network.approaches(router, to.into(), 1);
        sweep.journey(&self.days[day], network, sweep.lane(to)?, [&approaches, &exits], depart)
    }

    fn day(&mut self, router: &Router, period: Period) -> usize {
        if let Some(&(_, day)) = self.periods.iter().find(|(known, _)| *known == period) {
            return day;
        }
        let services = self.network.services(period);
        let is_same =
            |day: &Day| day.hours == [period.from, period.until] && day.services == services;
        let day = self.days.iter().position(is_same).unwrap_or_else(|| {
            if self.days.len() == MOST_DAYS {
                (self.periods, self.days, self.sweeps, self.profiles) = Default::default();
                self.departures_kept = 0;
            }
            self.days.push(Day::new(&mut self.network, router, period, services));
            self.days.len() - 1
        });
        self.periods.push((period, day));
        day
    }

    /// The index of a sweep to `target`. The spare lanes of a new one go to `others`.
    fn sweep(
        &mut self,
        router: &Router,
        day: usize,
        target: LatLon,
        others: impl Iterator<Item = LatLon>,
    ) -> usize {
        let find = |at: LatLon| {
            self.sweeps.iter().position(|(of, sweep)| *of == day && sweep.lane(at).is_some())
        };
        if let Some(known) = find(target) {
            return known;
        }
        let mut targets = vec![Point::from(target)];
        for other in others {
            if targets.len() < LANES && !targets.contains(&other.into()) && find(other).is_none() {
                targets.push(other.into());
            }
        }
        let bytes = |day: usize| self.days[day].hops.len() * size_of::<Lanes>();
        let sweeps = self.sweeps.iter().map(|&(day, _)| bytes(day));
        let mut kept = bytes(day) + sweeps.chain(self.days.iter().map(Day::bytes)).sum::<usize>();
        while kept > MOST_BYTES_KEPT && !self.sweeps.is_empty() {
            kept -= bytes(self.sweeps.remove(0).0);
        }
        let exits: Vec<_> =
            targets.iter().map(|&to| self.network.approaches(router, to, 1)).collect();
        self.sweeps.push((day, Sweep::new(&self.days[day], targets, &exits)));
        self.sweeps.len() - 1
    }
}
