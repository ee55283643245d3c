//! The choice of mode for one leg, through one day.
//!
//! The solver takes whatever arrives first. So the choice is made here, by what each way is worth
//! with its waits, changes and fares, and the solver is given only the ways that were chosen.

use std::rc::Rc;

use super::{
    Mode,
    brief::Brief,
    crossing::{Crossing, Drive, Way},
    mobility::OVERTIME,
    tables::whole_minutes,
};
use crate::{
    problem::{Curve, NEVER, Time},
    travel::Departure,
    units::{HOUR, LatLon, MINUTE, Seconds},
};

/// Modes are compared for travellers who turn up this far apart.
const SAMPLING: Seconds = 7 * MINUTE;
/// A drive takes as long as at the slower end of its quarter of an hour.
const QUARTER: Seconds = 15 * MINUTE;

#[derive(Default)]
pub(super) struct Ways {
    /// Each can be begun at any time from its `depart` until the next. The first is from 0.
    steady: Vec<Way>,
    /// Each leaves at its `depart` only. In order.
    rides: Vec<Way>,
    /// For a plan that has missed the last ride, and from then on: a walk that it should not take.
    stranded: Option<Way>,
}

impl Ways {
    pub fn only(way: Way) -> Ways {
        Ways { steady: vec![Way { depart: 0, ..way }], ..Ways::default() }
    }

    pub fn is_only(&self, way: Way) -> bool {
        self.rides.is_empty() && self.steady == [way]
    }

    /// The most cents and metres of any of them.
    pub fn dearest(&self) -> [i32; 2] {
        let all = self.steady.iter().chain(&self.rides);
        all.fold([0, 0], |most, way| [most[0].max(way.cents), most[1].max(way.metres)])
    }

    /// The one that arrives first, as on the [`Ways::curve`]. Of equals, the one with no ride.
    pub fn taken(&self, leave: Time) -> Way {
        let steady = || self.steady.iter().chain(&self.stranded).copied();
        let now = steady().rfind(|way| way.depart <= leave).map(|way| Way { depart: leave, ..way });
        let later = steady().filter(|way| way.depart > leave);
        let all = now
            .into_iter()
            .chain(later)
            .chain(self.rides.iter().copied().filter(|ride| ride.depart >= leave));
        all.min_by_key(|way| way.arrive()).unwrap_or(Way::NONE)
    }

    pub fn curve(&self) -> Curve {
        let mut steps: Vec<(Time, Time)> =
            Vec::with_capacity(2 * self.rides.len() + self.steady.len());
        let (mut steady, mut now) = (self.steady.iter().chain(&self.stranded).peekable(), NEVER);
        for ride in &self.rides {
            while let Some(way) = steady.next_if(|way| way.depart <= ride.depart) {
                now = way.seconds;
                steps.extend((way.depart < ride.depart).then_some((way.depart, now)));
            }
            steps.extend([(ride.depart, ride.seconds.min(now)), (ride.depart + 1, now)]);
        }
        steps.extend(steady.map(|way| (way.depart, way.seconds)));
        Curve(steps.into())
    }

    fn take_from(&mut self, depart: Time, way: Way) {
        let last = self.steady.last();
        if last.is_none_or(|&last| last != Way { depart: last.depart, ..way }) {
            self.steady.push(Way { depart: if last.is_some() { depart } else { 0 }, ..way });
        }
    }
}

impl Crossing<'_> {
    pub fn on(&self, day: usize, departures: &[Departure]) -> Ways {
        if !self.varies() {
            return Ways::only(self.usual());
        }
        let (mobility, frame, walk) =
            (&self.brief.mobility, &self.brief.frames[day], self.allowed_walk());
        let (rides, mut ways) = (self.rides(departures), Ways::default());
        let (first, end) = (frame.from.min(frame.now), frame.until.max(frame.now) + OVERTIME);
        let is_one_choice = mobility.is_budgeted() || self.drives.is_empty();
        let has_rides_left = rides.last().is_some_and(|ride| ride.depart >= frame.now);
        let mut start = first;
        while start < end {
            let stop = if is_one_choice { end } else { end.min(start - start % HOUR + HOUR) };
            let last = if is_one_choice { frame.until.max(first + 1) } else { stop };
            let (drive, rival) = self.best_without_timetable(day, start, last);
            // Where nothing is spent from a budget, a ride may be taken whenever it beats the walk.
            let is_beside_walk = drive.is_none() && !mobility.is_budgeted();
            if has_rides_left
                && (is_beside_walk || self.mean_by_transit(&rides, start, last) < rival)
            {
                ways.rides.extend(
                    rides.iter().filter(|ride| (start.max(frame.now)..stop).contains(&ride.depart)),
                );
                ways.take_from(
                    start,
                    walk.filter(|_| !mobility.counts_metres).unwrap_or(Way::NONE),
                );
            } else if let Some(drive) = drive {
                for quarter in (start..stop).step_by(QUARTER as usize) {
                    let [early, late] = [0, QUARTER - MINUTE]
                        .map(|after| self.setting_out(drive, day, quarter + after));
                    ways.take_from(
                        quarter,
                        if late.seconds > early.seconds { late } else { early },
                    );
                }
            } else {
                ways.take_from(start, self.walk.unwrap_or(Way::NONE));
            }
            start = stop;
        }
        if let Some(steady) = ways.steady.last().filter(|way| way.seconds == NEVER) {
            let last = ways.rides.last().map_or(0, |ride| ride.depart).max(steady.depart);
            ways.stranded =
                self.walk.map(|walk| Way { depart: frame.until.max(last + MINUTE), ..walk });
        }
        ways
    }

    /// Those that are allowed and beat the walk. A later one is never given an earlier arrival, as
    /// the solver would then wait for it although its changes make it the worse.
    fn rides(&self, departures: &[Departure]) -> Vec<Way> {
        let (mut rides, mut latest) = (Vec::new(), 0);
        let to_beat = self.allowed_walk().map_or(f64::INFINITY, |walk| self.cost(walk));
        for &Departure { depart, arrive, rides: boardings, metres, cents } in departures {
            let seconds = whole_minutes(arrive).max(latest) - depart;
            let ride = Way {
                mode: Mode::Transit,
                depart,
                seconds,
                boardings,
                cents,
                metres: metres.into(),
            };
            if self.allows(ride) && self.cost(ride) < to_beat {
                latest = ride.arrive();
                rides.push(ride);
            }
        }
        rides
    }

    /// The drive, or none for the walk, and its cost: at the worse of the span's start and middle.
    fn best_without_timetable(&self, day: usize, start: Time, end: Time) -> (Option<&Drive>, f64) {
        let mut best = (None, self.allowed_walk().map_or(f64::INFINITY, |walk| self.cost(walk)));
        for drive in &self.drives {
            let [early, middle] = [start, start.midpoint(end)]
                .map(|time| self.cost(self.setting_out(drive, day, time)));
            best = if early.max(middle) < best.1 { (Some(drive), early.max(middle)) } else { best };
        }
        best
    }

    /// With the waits, for those who turn up while rides still run. One who can walk instead does
    /// so if it is better, but a budget has counted the fare by then.
    fn mean_by_transit(&self, rides: &[Way], start: Time, end: Time) -> f64 {
        let walk = self.allowed_walk().filter(|_| !self.brief.mobility.counts_metres);
        let (mut sum, mut count) = (0.0, 0.0);
        for time in (start..end).step_by(SAMPLING as usize) {
            let Some(&ride) = rides.get(rides.partition_point(|ride| ride.depart < time)) else {
                break;
            };
            let on_foot = walk.map_or(f64::INFINITY, |walk| self.cost(walk) + self.fare_toll(ride));
            (sum, count) =
                (sum + on_foot.min(f64::from(ride.depart - time) + self.cost(ride)), count + 1.0);
        }
        if count > 0.0 { sum / count } else { f64::INFINITY }
    }
}

impl Brief {
    /// By pair. Each is empty on a day without public transport.
    pub fn departures(&self, day: usize, pairs: &[[LatLon; 2]]) -> Vec<Rc<[Departure]>> {
        let Some(period) = self.mobility.periods[day].filter(|_| !pairs.is_empty()) else {
            return vec![Rc::default(); pairs.len()];
        };
        let rider = self.mobility.rider;
        self.atlas.with_transit(self.walker, rider, |transit, router| {
            transit.departures(router, period, pairs)
        })
    }

    fn ways(&self, day: usize, ends: [LatLon; 2]) -> Ways {
        let crossing = Crossing::between(self, ends);
        let asked = if crossing.varies() { self.departures(day, &[ends]).pop() } else { None };
        crossing.on(day, &asked.unwrap_or_default())
    }

    /// The way that one takes who is ready to leave at a time. Its `depart` may be later.
    pub fn way(&self, day: usize, ends: [LatLon; 2], leave: Time) -> Way {
        self.ways(day, ends).taken(leave)
    }

    /// The least time that a leg takes on a day, leaving waits aside. `None` if it cannot be made.
    pub fn quickest(&self, day: usize, ends: [LatLon; 2]) -> Option<Time> {
        let ways = self.ways(day, ends);
        ways.steady
            .iter()
            .chain(&ways.rides)
            .map(|way| way.seconds)
            .min()
            .filter(|&time| time < NEVER)
    }

    /// From each door to the nearest of `ends`, by any vehicle, with a usual wait. An end is ridden
    /// to by the timetables of its own days.
    pub fn riding_seconds(&self, doors: &[LatLon], ends: &[LatLon]) -> Vec<Option<Seconds>> {
        let pairs: Vec<[LatLon; 2]> =
            doors.iter().flat_map(|&door| ends.iter().map(move |&end| [door, end])).collect();
        let crossings: Vec<Crossing> =
            pairs.iter().map(|&ends| Crossing::new(self, ends, None)).collect();
        let mut seconds: Vec<Time> =
            crossings.iter().map(|crossing| crossing.usual().seconds).collect();
        for (day, frame) in self.days_left() {
            let own = [Some(&frame.here), frame.end.as_ref()].map(|end| end.map(|end| end.at()));
            let cells = (0..pairs.len()).filter(|&cell| own.contains(&Some(pairs[cell][1])));
            let asked: Vec<[LatLon; 2]> = cells.clone().map(|cell| pairs[cell]).collect();
            for (cell, departures) in cells.zip(self.departures(day, &asked)) {
                let rides = crossings[cell].rides(&departures).into_iter();
                seconds[cell] =
                    rides.map(|ride| ride.seconds + SAMPLING).fold(seconds[cell], Time::min);
            }
        }
        let nearest = |ends: &[Time]| ends.iter().copied().min().filter(|&time| time < NEVER);
        seconds.chunks(ends.len().max(1)).map(nearest).collect()
    }
}
