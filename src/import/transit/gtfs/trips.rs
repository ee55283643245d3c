//! trips.txt, frequencies.txt and shapes.txt: trips that are alike become the runs of one pattern.

use rustc_hash::FxHashMap;

use super::{
    GtfsError,
    fares::Fares,
    files::{Files, Keyed, choice, name, time, wheelchair, whole},
    routes::Route,
    stops::Stops,
    times::{StopTime, StopTimes},
};
use crate::{
    city::{Calendar, Call, Feed, Link, Pattern, Plane, Point, Run},
    import::{
        sheet::Column::{Needed, Optional},
        transit::course::Courses,
    },
    units::{DAY, Seconds},
};

/// That frequencies.txt may stand for.
const MOST_REPEATS: usize = 1_000_000;

pub struct Trip {
    route: u32,
    calendar: u32,
    headsign: String,
    shape: Option<u32>,
    wheelchair: Option<bool>,
    /// In place of its own times: the first departures, headways and durations of its runs.
    repeats: Vec<[Seconds; 3]>,
}

pub struct Trips {
    pub all: Keyed<Trip>,
    /// For each shape, the patterns that follow it.
    shapes: Keyed<Vec<usize>>,
}

pub fn read(
    files: &Files,
    routes: &Keyed<Route>,
    calendars: &Keyed<Calendar>,
) -> Result<Trips, GtfsError> {
    let columns = [
        Needed(&["trip_id"]),
        Needed(&["route_id"]),
        Needed(&["service_id"]),
        Optional(&["trip_headsign"]),
        Optional(&["shape_id"]),
        Optional(&["wheelchair_accessible"]),
    ];
    let mut trips = Trips { all: Keyed::new("an id in trips.txt"), shapes: Keyed::new("a shape") };
    files.each("trips", &columns, |row| {
        let trip = Trip {
            route: routes.find(row, 1)?,
            calendar: calendars.find(row, 2)?,
            headsign: name(row, 3),
            shape: (!row.text(4).is_empty()).then(|| trips.shapes.entry(row.text(4), Vec::new)),
            wheelchair: wheelchair(row, 5)?,
            repeats: Vec::new(),
        };
        trips.all.add(row, 0, trip).map(drop)
    })?;
    trips.read_frequencies(files).map(|()| trips)
}

impl Trips {
    fn read_frequencies(&mut self, files: &Files) -> Result<(), GtfsError> {
        let columns = [
            Needed(&["trip_id"]),
            Needed(&["start_time"]),
            Needed(&["end_time"]),
            Needed(&["headway_secs"]),
            Optional(&["exact_times"]),
        ];
        let mut total = 0;
        files.any("frequencies", &columns, |row| {
            let (trip, start, end) = (self.all.find(row, 0)?, time(row, 1)?, time(row, 2)?);
            let headway = Some(whole(row, 3)?).filter(|seconds| (1..=DAY as u32).contains(seconds));
            let headway = headway.ok_or_else(|| row.refuse(3, "from 1 second to a day"))?;
            if end < start {
                return Err("the end_time is before the start_time".to_owned());
            }
            let starts = (start..end.max(start + 1)).step_by(headway as usize);
            total += starts.len();
            if total > MOST_REPEATS {
                return Err(format!("the file stands for more than {MOST_REPEATS} trips"));
            }
            let repeats = &mut self.all.items[trip as usize].repeats;
            if choice(row, 4, 1)? == 1 {
                repeats.extend(starts.map(|start| [start, 0, 0]));
            } else {
                repeats.push([
                    start,
                    headway as Seconds,
                    (starts.len() as u32 - 1).saturating_mul(headway) as Seconds,
                ]);
            }
            Ok(())
        })
    }

    /// The halts and the patterns of the trips that call at two stops in the city.
    pub fn patterns(
        &mut self,
        times: StopTimes,
        routes: &Keyed<Route>,
        stops: &mut Stops,
        fares: &Fares,
    ) -> Feed {
        let mut feed = Feed::default();
        let (mut patterns, mut timings) = (FxHashMap::default(), FxHashMap::default());
        for whole in times.rows.chunk_by(|a, b| a.trip == b.trip) {
            let inside: Vec<&StopTime> =
                whole.iter().filter(|row| stops.is_in_city(row.stop)).collect();
            let [first, _, ..] = inside[..] else { continue };
            let (trip, last) = (&self.all[first.trip], &whole[whole.len() - 1]);
            let headsign =
                if trip.headsign.is_empty() { &stops.all[last.stop].name } else { &trip.headsign }
                    .clone();
            let call = |row: &&StopTime| Call {
                halt: stops.halt(row.stop, &mut feed.halts),
                boards: row.boards,
                alights: row.alights,
                exact: row.exact,
                headsign: Some(&times.headsigns[row.headsign])
                    .filter(|&own| *own != headsign)
                    .cloned()
                    .unwrap_or_default(),
            };
            let calls: Vec<Call> = inside.iter().map(call).collect();
            let index = *patterns.entry((trip.route, headsign, calls)).or_insert_with_key(
                |(_, headsign, calls)| {
                    let Route { line, vehicle, colour, .. } = &routes[trip.route];
                    let zones = whole
                        .iter()
                        .map(|row| (stops.all[row.stop].fare_zone, stops.is_in_city(row.stop)));
                    trip.shape.into_iter().for_each(|shape| {
                        self.shapes.items[shape as usize].push(feed.patterns.len())
                    });
                    feed.patterns.push(Pattern {
                        line: line.clone(),
                        headsign: headsign.clone(),
                        vehicle: *vehicle,
                        colour: *colour,
                        calls: calls.clone(),
                        fares: fares.along(trip.route, zones.collect()),
                        ..Pattern::default()
                    });
                    feed.patterns.len() - 1
                },
            );
            let pattern = &mut feed.patterns[index];
            let timing =
                *timings.entry((index, timing(&inside))).or_insert_with_key(|(_, timing)| {
                    pattern.timings.push(timing.clone());
                    pattern.timings.len() as u32 - 1
                });
            let [[_, sets_out], [arrives, _]] =
                [&whole[0], first].map(|row| row.times.unwrap_or_default());
            let once = trip.repeats.is_empty().then_some([sets_out, 0, 0]);
            pattern.runs.extend(trip.repeats.iter().copied().chain(once).map(
                |[start, headway, lasting]| Run {
                    calendar: trip.calendar,
                    start: start + arrives - sets_out,
                    timing,
                    headway,
                    lasting,
                    wheelchair: trip.wheelchair,
                },
            ));
        }
        for pattern in &mut feed.patterns {
            pattern.runs.sort_unstable();
            pattern.runs.dedup();
        }
        feed
    }

    pub fn links(&self, files: &Files, feed: &Feed) -> Result<Vec<Link>, GtfsError> {
        let columns = [
            Needed(&["shape_id"]),
            Needed(&["shape_pt_lat"]),
            Needed(&["shape_pt_lon"]),
            Needed(&["shape_pt_sequence"]),
        ];
        let mut shapes: Vec<Vec<(u32, Point)>> = vec![Vec::new(); self.shapes.items.len()];
        files.any("shapes", &columns, |row| {
            if let Some(shape) =
                self.shapes.index(row.text(0)).filter(|&s| !self.shapes[s].is_empty())
            {
                shapes[shape as usize].push((whole(row, 3)?, row.position(1, 2)?.into()));
            }
            Ok(())
        })?;
        let mut courses = Courses::new(Plane::at(feed.halts[0].point()));
        for (mut shape, patterns) in shapes.into_iter().zip(&self.shapes.items) {
            shape.sort_unstable();
            let course: Vec<Point> = shape.into_iter().map(|(_, point)| point).collect();
            patterns
                .iter()
                .for_each(|&index| courses.add(&feed.halts, &feed.patterns[index].calls, &course));
        }
        Ok(courses.into_links())
    }
}

fn timing(rows: &[&StopTime]) -> Vec<[Seconds; 2]> {
    let times = rows.iter().filter_map(|row| row.times);
    let steps = times.scan(None, |left: &mut Option<Seconds>, [arrival, departure]| {
        Some([arrival - left.replace(departure).unwrap_or(arrival), departure - arrival])
    });
    steps.collect()
}
