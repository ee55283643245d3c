//! Earliest arrivals by a plain search of the time-expanded graph, straight from a feed's text.
//! It shares nothing with the reader or the sweep but the street router. The benchmark uses it too.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    io::Cursor,
};

use chrono::{Datelike, NaiveDate};
use flaneur::{
    city::{City, Point},
    travel::{BOARDING_SECONDS, LONGEST_APPROACH, LONGEST_CHANGE, Router, Walker},
    units::{DAY, LatLon, Seconds},
};

type Row = BTreeMap<String, String>;

fn table(feed: &[u8], name: &str) -> Vec<Row> {
    let mut archive = zip::ZipArchive::new(Cursor::new(feed)).unwrap();
    let Ok(file) = archive.by_name(&format!("{name}.txt")) else { return Vec::new() };
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(file);
    reader.deserialize().map(Result::unwrap).collect()
}

fn seconds(time: &str) -> Option<Seconds> {
    time.split(':').try_fold(0, |sum, part| Some(60 * sum + part.parse::<Seconds>().ok()?))
}

fn runs(calendar: &[Row], exceptions: &[Row], service: &str, date: NaiveDate) -> bool {
    let text = date.format("%Y%m%d").to_string();
    let names = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let weekday = names[date.weekday().num_days_from_monday() as usize];
    match exceptions.iter().find(|row| row["service_id"] == service && row["date"] == text) {
        Some(row) => row["exception_type"] == "1",
        None => calendar.iter().any(|row| {
            row["service_id"] == service
                && row[weekday] == "1"
                && row["start_date"] <= text
                && text <= row["end_date"]
        }),
    }
}

/// A vehicle at a stop. The next event is its next stop, unless this one is `last`.
struct Event {
    stop: usize,
    arrive: Seconds,
    depart: Seconds,
    boards: bool,
    alights: bool,
    last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    /// At a stop, for the departure at this position among the stop's.
    Waiting(usize, usize),
    Arriving(usize),
}

pub struct TimeExpanded {
    router: Router,
    /// `None` outside the city.
    stops: Vec<Option<LatLon>>,
    events: Vec<Event>,
    /// By stop: times and events, in order.
    departures: Vec<Vec<(Seconds, usize)>>,
    /// By stop: the others, with the time from an arrival to a departure.
    changes: Vec<BTreeMap<usize, Seconds>>,
}

impl TimeExpanded {
    /// For a date on which the clocks do not change.
    pub fn new(city: &City, feeds: &[Vec<u8>], date: NaiveDate) -> TimeExpanded {
        let router = Router::new(city, Walker::default());
        let (stops, events, departures, changes) = Default::default();
        let mut graph = TimeExpanded { router, stops, events, departures, changes };
        let rules: Vec<_> = feeds.iter().flat_map(|feed| graph.add(city, feed, date)).collect();
        graph.departures = vec![Vec::new(); graph.stops.len()];
        for (index, event) in graph.events.iter().enumerate().filter(|(_, e)| e.boards && !e.last) {
            graph.departures[event.stop].push((event.depart, index));
        }
        graph.departures.iter_mut().for_each(|all| all.sort_unstable());
        for at in graph.stops.clone() {
            let walks = at.map(|at| graph.walks(at, true, LONGEST_CHANGE)).unwrap_or_default();
            let mut changes: BTreeMap<_, _> =
                walks.into_iter().map(|(to, time)| (to, time + BOARDING_SECONDS)).collect();
            changes.insert(graph.changes.len(), BOARDING_SECONDS);
            graph.changes.push(changes);
        }
        for (from, to, time) in rules {
            graph.changes[from].remove(&to);
            graph.changes[from].extend(time.map(|time| (to, time)));
        }
        graph
    }

    /// Gives the feed's rules for changes.
    fn add(
        &mut self,
        city: &City,
        feed: &[u8],
        date: NaiveDate,
    ) -> Vec<(usize, usize, Option<Seconds>)> {
        let mut stops = BTreeMap::new();
        for row in table(feed, "stops") {
            let at = LatLon {
                lat: row["stop_lat"].parse().unwrap(),
                lon: row["stop_lon"].parse().unwrap(),
            };
            stops.insert(row["stop_id"].clone(), (self.stops.len(), at));
            self.stops.push(
                city.meta.bounds.widened(1000.0).contains(at).then(|| Point::from(at).into()),
            );
        }
        let mut trips: BTreeMap<String, Vec<Row>> = BTreeMap::new();
        table(feed, "stop_times")
            .into_iter()
            .for_each(|row| trips.entry(row["trip_id"].clone()).or_default().push(row));
        let (calendar, exceptions) = (table(feed, "calendar"), table(feed, "calendar_dates"));
        for trip in table(feed, "trips") {
            let Some(rows) = trips.get_mut(&trip["trip_id"]) else { continue };
            rows.sort_by_key(|row| row["stop_sequence"].parse::<u32>().unwrap());
            let mut along = vec![0.0];
            for pair in rows.windows(2) {
                let [from, to] = [0, 1].map(|end| stops[&pair[end]["stop_id"]].1);
                along.push(along[along.len() - 1] + from.metres_to(to).max(1.0));
            }
            let time = |index: usize, column: &str| {
                seconds(&rows[index][column]).unwrap_or_else(|| {
                    let rows = &*rows;
                    let timed = |column: &'static str| {
                        move |other: usize| Some((other, seconds(&rows[other][column])?))
                    };
                    let (first, leaves) =
                        (0..index).rev().find_map(timed("departure_time")).unwrap();
                    let (last, arrives) =
                        (index..rows.len()).find_map(timed("arrival_time")).unwrap();
                    let share = (along[index] - along[first]) / (along[last] - along[first]);
                    leaves + (share * f64::from(arrives - leaves)).round() as Seconds
                })
            };
            let days =
                [(date.pred_opt().unwrap(), -DAY), (date, 0), (date.succ_opt().unwrap(), DAY)];
            for (_, shift) in days
                .into_iter()
                .filter(|(day, _)| runs(&calendar, &exceptions, &trip["service_id"], *day))
            {
                self.events.extend(rows.iter().enumerate().map(|(index, row)| {
                    let stop = stops[&row["stop_id"]].0;
                    let serves = |column| {
                        self.stops[stop].is_some() && row.get(column).is_none_or(|kind| kind != "1")
                    };
                    Event {
                        stop,
                        arrive: shift + time(index, "arrival_time"),
                        depart: shift + time(index, "departure_time"),
                        boards: serves("pickup_type"),
                        alights: serves("drop_off_type"),
                        last: index + 1 == rows.len(),
                    }
                }));
            }
        }
        let rule = |row: Row| {
            let time =
                (row["transfer_type"] == "2").then(|| row["min_transfer_time"].parse().unwrap());
            (stops[&row["from_stop_id"]].0, stops[&row["to_stop_id"]].0, time)
        };
        table(feed, "transfers").into_iter().map(rule).collect()
    }

    /// To each stop if `outward`, else from it.
    fn walks(&mut self, at: LatLon, outward: bool, metres: i32) -> BTreeMap<usize, Seconds> {
        let longest = metres * 3600 / i32::from(Walker::default().metres_per_hour);
        let is_near = |stop: &LatLon| {
            (stop.lat - at.lat).abs() < 0.01 && stop.metres_to(at) <= 1.05 * f64::from(metres)
        };
        let near = self
            .stops
            .iter()
            .enumerate()
            .filter_map(|(index, stop)| Some((index, stop.filter(is_near)?)));
        let walks = near.filter_map(|(index, stop)| {
            let [from, to] = if outward { [at, stop] } else { [stop, at] };
            Some((index, self.router.seconds_from(from, &[to])[0].filter(|&time| time <= longest)?))
        });
        walks.collect()
    }

    /// With at least one ride, and by `until`.
    pub fn earliest(
        &mut self,
        [from, to]: [LatLon; 2],
        ready: Seconds,
        until: Seconds,
    ) -> Option<Seconds> {
        let (entries, exits) =
            (self.walks(from, true, LONGEST_APPROACH), self.walks(to, false, LONGEST_APPROACH));
        let waiting = |stop: usize, position: usize| {
            Some(Reverse((self.departures[stop].get(position)?.0, Node::Waiting(stop, position))))
        };
        let reach = |stop: usize, time: Seconds| {
            waiting(stop, self.departures[stop].partition_point(|&(leaves, _)| leaves < time))
        };
        let arriving = |event: usize| Reverse((self.events[event].arrive, Node::Arriving(event)));
        let mut queue: BinaryHeap<_> = entries
            .iter()
            .filter_map(|(&stop, walk)| reach(stop, ready + walk + BOARDING_SECONDS))
            .collect();
        let (mut seen, mut best) = (vec![[false; 2]; self.events.len()], until + 1);
        while let Some(Reverse((time, node))) = queue.pop().filter(|next| next.0.0 < best) {
            match node {
                Node::Waiting(stop, position) => {
                    let (_, event) = self.departures[stop][position];
                    if !std::mem::replace(&mut seen[event][0], true) {
                        queue.extend(
                            waiting(stop, position + 1).into_iter().chain([arriving(event + 1)]),
                        );
                    }
                }
                Node::Arriving(index) if !std::mem::replace(&mut seen[index][1], true) => {
                    let event = &self.events[index];
                    queue.extend((!event.last).then(|| arriving(index + 1)));
                    if event.alights {
                        best = exits.get(&event.stop).map_or(best, |walk| best.min(time + walk));
                        queue.extend(
                            self.changes[event.stop]
                                .iter()
                                .filter_map(|(&stop, change)| reach(stop, time + change)),
                        );
                    }
                }
                Node::Arriving(_) => {}
            }
        }
        (best <= until).then_some(best)
    }
}
