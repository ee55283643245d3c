//! Each leg can be made in its time, on foot or by the rides that it names.

use chrono::Datelike;
use flaneur::{
    city::{Call, City, Feed, Halt, Pattern, Run, Timetable, Vehicle},
    plan::{Leg, Mode, Request, Ride, Trip, Waypoint},
    travel::{Access, Router, Walker},
    units::{Clock, DAY, HOUR, LatLon, LocalDate, MINUTE, Seconds},
};

/// Even in the rain, with no wish for pleasant ways.
const DRY_DETOUR: f64 = 0.3;

struct Day<'a> {
    city: &'a City,
    request: &'a Request,
    date: LocalDate,
    router: &'a mut Router,
}

pub fn verify(city: &City, router: &mut Router, trip: &Trip) {
    let request = &trip.request;
    let walker = Walker {
        metres_per_hour: request.pace.unwrap_or(trip.profile.pace).metres_per_hour(),
        access: request.access.unwrap_or(trip.profile.access),
        ferries: request.modes.iter().any(|mode| matches!(mode, Mode::Ferry | Mode::Transit)),
    };
    if router.walker() != walker {
        router.set_walker(walker);
    }
    for (asked, plan) in request.days.iter().zip(&trip.itinerary.days) {
        let progress = trip.progress.as_ref().filter(|progress| progress.date >= plan.date);
        if progress.is_some_and(|progress| progress.date > plan.date) {
            continue;
        }
        let mut day = Day { city, request, date: plan.date, router };
        let mut here = progress.map_or((plan.start.at(), asked.from), |p| (p.at.at(), p.now));
        for stop in plan.stops.iter().filter(|stop| !stop.done) {
            let door = city.place(&stop.id).map_or(stop.at(), |place| place.door());
            day.verify_leg(&stop.leg, here, (door, stop.arrive));
            assert_eq!(
                day.lasts(stop.arrive, stop.begin, stop.wait_minutes),
                MINUTE * stop.wait_minutes
            );
            assert_eq!(day.lasts(stop.begin, stop.leave, stop.minutes), MINUTE * stop.minutes);
            assert!(stop.leave <= asked.last_minute(), "{} is left too late", stop.name);
            here = (door, stop.leave);
        }
        let end = plan.end.as_ref().map_or(here.0, Waypoint::at);
        day.verify_leg(&plan.way_back, here, (end, plan.finish));
        assert!(plan.finish <= asked.last_minute().max(here.1), "the day ends too late");
    }
}

impl Day<'_> {
    fn elapsed(&self, from: Clock, until: Clock) -> Seconds {
        self.city.meta.zone.elapsed(self.date.0, from.0, until.0)
    }

    /// When the clocks go back they show an hour twice. Of the readings, the nearest to `minutes`.
    fn lasts(&self, from: Clock, until: Clock, minutes: i32) -> Seconds {
        let readings = |clock: Clock| {
            let zone = &self.city.meta.zone;
            let is_repeated = zone.clock_after(self.date.0, clock.0, HOUR) == clock.0;
            [0, if is_repeated { HOUR } else { 0 }]
        };
        let shifts = readings(from).into_iter().flat_map(|a| readings(until).map(|b| b - a));
        let times = shifts.map(|shift| self.elapsed(from, until) + shift);
        times.min_by_key(|time| (time - MINUTE * minutes).abs()).unwrap()
    }

    fn verify_leg(&mut self, leg: &Leg, (from, leave): (LatLon, Clock), to: (LatLon, Clock)) {
        let (to, time) = (to.0, self.lasts(leave, to.1, leg.minutes));
        let is_direct = leg.passes.iter().all(|sight| !sight.via);
        if !leg.rides.is_empty() {
            return self.verify_rides(leg, leave, time);
        }
        let quickest = if from == to { 0 } else { self.router.walk(from, to).unwrap().seconds };
        assert!(time >= quickest, "no time to walk to {to:?} from {leave}");
        assert!(leg.mode == Mode::Transit || time >= self.on_foot(leg.metres), "a way is too long");
        if is_direct && self.request.modes.iter().all(|&mode| mode == Mode::Walk) {
            let detour = self.request.ways.map_or(0.0, |ways| ways.detour()).max(DRY_DETOUR);
            let longest = (f64::from(quickest) * (1.0 + detour)) as Seconds + MINUTE;
            assert!(MINUTE * leg.minutes <= longest, "the way to {to:?} strays too far");
        }
    }

    /// At the least: a slope down is quicker than the level.
    fn on_foot(&self, metres: i32) -> Seconds {
        metres * HOUR / i32::from(self.router.walker().metres_per_hour) * 4 / 5
    }

    /// A ride's own times are rounded outwards, by under a minute each.
    fn verify_rides(&self, leg: &Leg, leave: Clock, time: Seconds) {
        let mut spent = 0;
        for ride in &leg.rides {
            let mode = match ride.vehicle {
                Vehicle::Bicycle => Mode::Bicycle,
                Vehicle::Taxi => Mode::Taxi,
                Vehicle::Car => Mode::Car,
                _ => Mode::Transit,
            };
            let is_free_to = self.request.method.is_some() || self.request.modes.contains(&mode);
            assert!(is_free_to, "{mode:?} was not asked for");
            assert!(mode != Mode::Bicycle || self.router.walker().access == Access::Any);
            let ready = spent + self.on_foot(ride.walk_before);
            assert!(ready < self.elapsed(leave, ride.depart) + MINUTE, "{ride:?} is missed");
            assert!(ride.depart <= ride.arrive && !leg.path_of(ride).is_empty(), "{ride:?}");
            assert!(ride.estimated || self.is_in_timetable(ride), "{ride:?} does not run");
            spent = self.elapsed(leave, ride.arrive) - MINUTE + self.on_foot(ride.walk_after);
        }
        assert!(spent <= time, "the leg from {leave} ends before its rides");
        let walked = leg.rides.iter().map(|ride| ride.walk_before + ride.walk_after);
        assert_eq!(walked.sum::<i32>(), leg.metres);
    }

    fn is_in_timetable(&self, ride: &Ride) -> bool {
        let Timetable(feeds) = self.city.parts.get().unwrap().unwrap();
        feeds.iter().any(|feed| {
            let mut lines = feed.patterns.iter().filter(|pattern| pattern.line == ride.line);
            lines.any(|line| line.runs.iter().any(|run| self.is_run(ride, feed, line, run)))
        })
    }

    fn is_run(&self, ride: &Ride, feed: &Feed, pattern: &Pattern, run: &Run) -> bool {
        let mut clock = run.start;
        let calls = pattern.calls.iter().zip(&pattern.timings[run.timing as usize]);
        let calls = calls.map(|(call, [driving, standing])| {
            clock += driving + standing;
            (call, &feed.halts[call.halt as usize], clock - standing, clock)
        });
        let calls: Vec<_> = calls.collect();
        let zone = feed.zone.as_ref().unwrap_or(&self.city.meta.zone);
        let needs_access = self.router.walker().access == Access::Wheelchair;
        let is_ride = |(on, off): (&Timed, &Timed)| {
            let (&(boarding, from, _, leaves), &(leaving, to, arrives, _)) = (on, off);
            let is_barred = [from.wheelchair, run.wheelchair, to.wheelchair].contains(&Some(false));
            let is_on = |date: LocalDate| {
                // A service day is counted from twelve hours before its noon.
                let since = |clock: Clock| {
                    let moment = self.city.meta.zone.utc(self.date.0, clock.0);
                    (moment - zone.utc(date.0, DAY / 2)).num_seconds() as Seconds + DAY / 2
                };
                let (depart, arrive) = (since(ride.depart), since(ride.arrive));
                feed.calendars[run.calendar as usize].runs_on(date.0.num_days_from_ce())
                    && match run.headway {
                        0 => [leaves - depart, arrive - arrives]
                            .iter()
                            .all(|d| (0..MINUTE).contains(d)),
                        _ => depart <= leaves + run.lasting && arrive - depart >= arrives - leaves,
                    }
            };
            (boarding.boards && leaving.alights && !(needs_access && is_barred))
                && (&from.name, &to.name) == (&ride.from, &ride.to)
                && (-2..=1).map(|days| self.date.plus_days(days)).any(is_on)
        };
        calls.iter().zip(calls.iter().skip(ride.stops as usize)).any(is_ride)
    }
}

/// A call, its halt, and the arrival and the departure there.
type Timed<'a> = (&'a Call, &'a Halt, Seconds, Seconds);
