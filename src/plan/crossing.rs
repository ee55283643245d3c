//! The ways of getting from one position to another that need no timetable.

use std::rc::Rc;

use super::{Mode, brief::Brief, tables::whole_minutes};
use crate::{
    city::{Point, Vehicle},
    problem::{NEVER, Time},
    travel::Kerb,
    units::{HOUR, LatLon, MINUTE, Metres, Seconds},
};

/// No vehicle is looked for where the walk is shorter than this.
const SHORT_WALK: Seconds = 5 * MINUTE;
/// Traffic is read at these shares of the straight line.
const SAMPLES: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

/// One way of making a leg, for one who sets out at `depart`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Way {
    pub mode: Mode,
    pub depart: Time,
    /// From door to door, in whole minutes.
    pub seconds: Time,
    pub boardings: u8,
    pub cents: i32,
    /// On foot.
    pub metres: Metres,
}

impl Way {
    pub const NONE: Way =
        Way { mode: Mode::Walk, depart: 0, seconds: NEVER, boardings: 0, cents: 0, metres: 0 };

    pub fn arrive(self) -> Time {
        self.depart + self.seconds
    }
}

/// A way by road, from kerb to kerb.
pub(super) struct Drive {
    pub vehicle: Vehicle,
    pub kerbs: [Rc<Kerb>; 2],
    pub metres: Metres,
    /// Both are for a clear road.
    pub seconds: Seconds,
    pub way: Way,
}

impl Drive {
    /// From the door until the wheels turn: to fetch a bicycle, to wait for a taxi, to reach a car.
    pub fn before(&self) -> Seconds {
        self.kerbs[0].walks[0].0 + MINUTE * if self.vehicle == Vehicle::Taxi { 5 } else { 1 }
    }

    /// From the kerb to the door, with the parking.
    fn after(&self) -> Seconds {
        let minutes = match self.vehicle {
            Vehicle::Car => 7,
            Vehicle::Bicycle => 1,
            _ => 0,
        };
        self.kerbs[1].walks[1].0 + MINUTE * minutes
    }
}

pub(super) struct Crossing<'a> {
    pub brief: &'a Brief,
    pub ends: [LatLon; 2],
    /// Whether or not it is within the limit on walking.
    pub walk: Option<Way>,
    pub drives: Vec<Drive>,
    is_vital: bool,
    most_cents: i32,
}

impl<'a> Crossing<'a> {
    /// `walk` is the seconds and the metres on foot.
    pub fn new(
        brief: &'a Brief,
        ends: [LatLon; 2],
        walk: Option<(Seconds, Metres)>,
    ) -> Crossing<'a> {
        let mobility = &brief.mobility;
        let walk = walk.map(|(seconds, metres)| Way {
            seconds: whole_minutes(seconds),
            metres,
            ..Way::NONE
        });
        let is_vital = ends.iter().all(|end| mobility.vital.0.contains(end));
        let mut crossing =
            Crossing { brief, ends, walk, drives: Vec::new(), is_vital, most_cents: i32::MAX };
        if let Some(most) = mobility.most_cents {
            // With money for one ride only, it is the ride out.
            let is_home = |at| {
                brief.frames.iter().any(|day| day.end.as_ref().is_some_and(|end| end.at() == at))
            };
            let is_start = |at| brief.frames.iter().any(|day| day.start.at() == at);
            let is_way_home =
                is_home(ends[1]) && !is_start(ends[0]) && crossing.allowed_walk().is_some();
            crossing.most_cents = if is_way_home { most / 2 } else { most };
        }
        if !crossing.is_a_stroll() {
            let drives = mobility
                .vehicles
                .iter()
                .filter_map(|&(mode, vehicle)| crossing.drive(mode, vehicle));
            crossing.drives = drives.filter(|drive| crossing.allows(drive.way)).collect();
        }
        crossing
    }

    pub fn between(brief: &'a Brief, [from, to]: [LatLon; 2]) -> Crossing<'a> {
        let walks = brief.atlas.router(brief.walker).table(&[from, to]);
        let walk =
            if from == to { Some((0, 0)) } else { walks.seconds(0, 1).zip(walks.metres(0, 1)) };
        Crossing::new(brief, [from, to], walk)
    }

    pub fn allowed_walk(&self) -> Option<Way> {
        self.walk.filter(|&walk| self.allows(walk))
    }

    pub fn allows(&self, way: Way) -> bool {
        way.cents <= self.most_cents && self.brief.mobility.may_walk(way.metres)
    }

    pub fn is_a_stroll(&self) -> bool {
        self.allowed_walk().is_some_and(|walk| walk.seconds <= SHORT_WALK)
    }

    /// The seconds that a way is worth: its own, and the tolls for boarding, money and walking.
    pub fn cost(&self, way: Way) -> f64 {
        let mobility = &self.brief.mobility;
        f64::from(way.seconds + i32::from(way.boardings) * mobility.rider.boarding_toll)
            + self.fare_toll(way)
            + f64::from(way.metres) * mobility.metre_toll
    }

    /// No thrift is needed on the legs that must be made, if the budget can pay for them all.
    pub fn fare_toll(&self, way: Way) -> f64 {
        let mobility = &self.brief.mobility;
        let is_covered = self.is_vital && way.cents <= mobility.vital.1;
        f64::from(way.cents) * mobility.cent_tolls[usize::from(!is_covered)]
    }

    /// The best on clear roads. A walk that is too long is still better than nothing.
    pub fn usual(&self) -> Way {
        let ways = self.allowed_walk().into_iter().chain(self.drives.iter().map(|drive| drive.way));
        let best = ways.min_by(|&a, &b| self.cost(a).total_cmp(&self.cost(b)));
        best.or(self.walk).unwrap_or(Way::NONE)
    }

    /// Whether the best way may depend on the day and the hour.
    pub fn varies(&self) -> bool {
        let mobility = &self.brief.mobility;
        (mobility.has_transit() && !self.is_a_stroll())
            || (mobility.traffic.is_some() && matches!(self.usual().mode, Mode::Taxi | Mode::Car))
    }

    /// A drive in the traffic of its time.
    pub fn setting_out(&self, drive: &Drive, day: usize, depart: Time) -> Way {
        let seconds =
            drive.before() + self.driving(drive, day, depart + drive.before()) + drive.after();
        Way { depart, seconds: whole_minutes(seconds), ..drive.way }
    }

    /// Each hour takes its share of the way at its own speed. Traffic never beats a clear road.
    pub fn driving(&self, drive: &Drive, day: usize, start: Time) -> Seconds {
        let mobility = &self.brief.mobility;
        let Some(traffic) = mobility.traffic.as_ref().filter(|_| drive.vehicle != Vehicle::Bicycle)
        else {
            return drive.seconds;
        };
        let ([from, to], clear) = (self.ends, f64::from(drive.seconds));
        let speeds = SAMPLES.map(|share| {
            let between = |from: f64, to: f64| from + share * (to - from);
            traffic.around(Point::from(LatLon {
                lat: between(from.lat, to.lat),
                lon: between(from.lon, to.lon),
            }))
        });
        let at_one = if traffic.relative { 100.0 * clear } else { 3.6 * f64::from(drive.metres) };
        let (mut clock, mut left) = (start, 1.0);
        loop {
            let hour = mobility.hour_of_week(day, clock);
            let takes = speeds.iter().map(|speed| {
                speed(hour).map_or(clear, |speed| clear.max(at_one / f64::from(speed)))
            });
            let (whole, room) = (takes.sum::<f64>() / SAMPLES.len() as f64, HOUR - clock % HOUR);
            if left * whole <= f64::from(room) {
                return clock - start + (left * whole).round() as Seconds;
            }
            (clock, left) = (clock + room, left - f64::from(room) / whole);
        }
    }

    fn drive(&self, mode: Mode, vehicle: Vehicle) -> Option<Drive> {
        let (brief, mobility) = (self.brief, &self.brief.mobility);
        let (mut roads, mut router) =
            (mobility.roads.as_ref()?.borrow_mut(), brief.atlas.router(brief.walker));
        let [from, to] = self.ends.map(|at| roads.kerb(&mut router, vehicle, at));
        let kerbs = [from?, to?];
        let (seconds, metres) = roads.drive(vehicle, &kerbs[0], &kerbs[1])?;
        let (base, per_metre) = match mode {
            Mode::Taxi => mobility.taxi,
            Mode::Car => mobility.car,
            _ => (0.0, 0.0),
        };
        let cents = (base + per_metre * f64::from(metres)).round() as i32;
        let way = Way {
            mode,
            boardings: 1,
            cents,
            metres: kerbs[0].walks[0].1 + kerbs[1].walks[1].1,
            ..Way::NONE
        };
        let mut drive = Drive { vehicle, kerbs, metres, seconds, way };
        drive.way.seconds = whole_minutes(drive.before() + seconds + drive.after());
        Some(drive)
    }
}
