//! The route relations of a map, as lines with guessed times.

use rustc_hash::FxHashMap;

use super::{course::Courses, gtfs::colour};
use crate::{
    city::{Calendar, Call, Feed, Halt, MappedLines, Pattern, Point, Run, Vehicle},
    import::{
        osm::{Element, Route},
        outline::Ground,
        streets::duration,
    },
    units::{HOUR, LatLon, MINUTE, Seconds},
};

/// The hours in which a line is taken to run.
const HOURS: [Seconds; 2] = [7 * HOUR, 21 * HOUR];
const STANDING_SECONDS: Seconds = 25;
/// Members this near to each other are the stop position and the platform of one halt.
const SAME_HALT_METRES: f64 = 45.0;
/// Stops that zigzag are not in order, as in the older way of mapping a line.
const SHARP_TURNS: f64 = 0.3;
const MOST_LINES: usize = 2000;

/// A line's vehicle, its speed between halts in km/h, and its usual headway in minutes.
fn kind(route: &str) -> Option<(Vehicle, f64, Seconds)> {
    Some(match route {
        "bus" | "trolleybus" => (Vehicle::Bus, 20.0, 20),
        "tram" => (Vehicle::Tram, 20.0, 12),
        "light_rail" => (Vehicle::Tram, 30.0, 12),
        "subway" | "monorail" => (Vehicle::Metro, 40.0, 8),
        "train" => (Vehicle::Train, 50.0, 40),
        "funicular" => (Vehicle::Funicular, 8.0, 12),
        _ => return None,
    })
}

/// Few night buses are tagged as such. Most networks number them N1, N2 and so on.
fn runs_only_by_night(route: &Route) -> bool {
    let number = route.tag("ref").strip_prefix('N').map(str::trim_start);
    let is_numbered = number.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    route.tag("by_night") == "only"
        || route.tag("service") == "night"
        || (is_numbered && route.tag("route") == "bus" && route.tag("by_night").is_empty())
}

pub fn build(ground: Ground) -> Option<MappedLines> {
    let extract = ground.extract;
    extract.routes().first()?;
    let is_halt = |node: &Element| {
        node.is_node()
            && (node.has("public_transport")
                || node.tag("highway") == "bus_stop"
                || node.has("railway"))
    };
    let mapped = extract.elements().filter(is_halt);
    let mut builder = Builder {
        ground,
        mapped: mapped.filter_map(|node| Some((extract.nodes(node).next()?, node))).collect(),
        numbers: FxHashMap::default(),
        courses: Courses::new(ground.plane),
        feed: Feed::default(),
    };
    extract.routes().iter().for_each(|route| _ = builder.add(route));
    let Builder { feed, courses, .. } = builder;
    let days = [0, i32::MAX];
    let calendars = vec![Calendar { weekdays: 0x7f, days, exceptions: Vec::new() }];
    let links = courses.into_links();
    let feed =
        Feed { name: "OpenStreetMap".to_owned(), estimated: true, days, calendars, links, ..feed };
    (!feed.patterns.is_empty()).then_some(MappedLines(feed))
}

struct Builder<'a> {
    ground: Ground<'a>,
    /// By node.
    mapped: FxHashMap<u32, Element<'a>>,
    numbers: FxHashMap<u32, u32>,
    courses: Courses,
    feed: Feed,
}

impl Builder<'_> {
    fn add(&mut self, route: &Route) -> Option<()> {
        let (vehicle, kmh, usual_minutes) = kind(route.tag("route"))?;
        let line =
            ["ref", "name"].map(|key| route.tag(key)).into_iter().find(|text| !text.is_empty())?;
        let is_special = runs_only_by_night(route)
            || ["long_distance", "high_speed", "school", "tourism"].contains(&route.tag("service"))
            || !["", "yes", "regular"].contains(&route.tag("bus"));
        let nodes = self.stops(route);
        if is_special
            || nodes.len() < 2
            || self.zigzags(&nodes)
            || self.feed.patterns.len() == MOST_LINES
        {
            return None;
        }
        let call = |&node: &u32| Call {
            halt: self.halt(node),
            boards: true,
            alights: true,
            exact: false,
            headsign: String::new(),
        };
        let calls: Vec<Call> = nodes.iter().map(call).collect();
        if self.feed.patterns.iter().any(|known| known.line == line && known.calls == calls) {
            return None;
        }
        self.courses.add(&self.feed.halts, &calls, &self.course(route));
        let hops = calls.windows(2).map(|pair| {
            let metres = self.courses.metres(&self.feed.halts, [pair[0].halt, pair[1].halt]);
            [((metres * 3.6 / kmh).ceil() as Seconds).min(HOUR), STANDING_SECONDS]
        });
        let timing: Vec<[Seconds; 2]> = [[0, 0]].into_iter().chain(hops).collect();
        let interval = duration(route.tag("interval")).map(|seconds| seconds as Seconds);
        let headway = interval
            .filter(|seconds| (MINUTE..=4 * HOUR).contains(seconds))
            .unwrap_or(usual_minutes * MINUTE);
        let (start, lasting) = (HOURS[0], HOURS[1] - HOURS[0]);
        let run = Run {
            calendar: 0,
            start,
            timing: 0,
            headway,
            lasting,
            wheelchair: wheelchair(route.tag("wheelchair")),
        };
        self.feed.patterns.push(Pattern {
            line: line.to_owned(),
            headsign: route.tag("to").to_owned(),
            vehicle,
            colour: colour(route.tag("colour")),
            calls,
            timings: vec![timing],
            runs: vec![run],
            fares: Vec::new(),
        });
        Some(())
    }

    /// One node for each of its halts in the city: the platform, where there is one.
    fn stops(&self, route: &Route) -> Vec<u32> {
        let (extract, plane) = (self.ground.extract, self.ground.plane);
        let members = route.nodes.iter().filter_map(|&id| extract.node(id));
        let mut nodes: Vec<u32> = members
            .filter(|&node| self.ground.bounds.contains(LatLon::from(extract.point(node))))
            .take(150)
            .collect();
        nodes.dedup_by(|next, kept| {
            let is_same =
                plane.metres(extract.point(*next), extract.point(*kept)) <= SAME_HALT_METRES;
            if is_same
                && self
                    .mapped
                    .get(next)
                    .is_some_and(|node| node.tag("public_transport") != "stop_position")
            {
                *kept = *next;
            }
            is_same
        });
        nodes
    }

    fn zigzags(&self, nodes: &[u32]) -> bool {
        let doubles_back = |three: &&[u32]| {
            let [a, b, c] = [0, 1, 2].map(|index| self.ground.coord(three[index]));
            let (first, second) = (b - a, c - b);
            let lengths = (first.x * first.x + first.y * first.y)
                * (second.x * second.x + second.y * second.y);
            first.x * second.x + first.y * second.y < -0.8 * lengths.sqrt()
        };
        let turns = nodes.windows(3).filter(doubles_back).count();
        turns > 2 && turns as f64 > SHARP_TURNS * nodes.len() as f64
    }

    fn halt(&mut self, node: u32) -> u32 {
        *self.numbers.entry(node).or_insert_with(|| {
            let (Point { lat, lon }, mapped) =
                (self.ground.extract.point(node), self.mapped.get(&node));
            self.feed.halts.push(Halt {
                name: mapped.and_then(|node| node.name()).unwrap_or_default().to_owned(),
                position: [lat, lon],
                fare_zone: 0,
                wheelchair: mapped.and_then(|node| wheelchair(node.tag("wheelchair"))),
            });
            self.feed.halts.len() as u32 - 1
        })
    }

    /// Its ways one after another, each turned to follow on. A roundabout is crossed straight.
    fn course(&self, route: &Route) -> Vec<Point> {
        let extract = self.ground.extract;
        let is_travelled = |way: &Element| {
            !way.is_closed_way()
                && ["public_transport", "highway", "railway"]
                    .iter()
                    .all(|key| way.tag(key) != "platform")
        };
        let ways = route.ways.iter().filter_map(|&id| extract.way(id)).filter(is_travelled);
        let runs: Vec<&[u32]> = ways.flat_map(|way| extract.runs(way)).collect();
        let apart = |a: u32, b: u32| self.ground.plane.metres(extract.point(a), extract.point(b));
        let mut nodes: Vec<u32> = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            let [first, last] = [run[0], run[run.len() - 1]];
            let is_backward = match (runs.get(index + 1), nodes.last()) {
                (_, Some(&end)) if end == first || end == last => end != first,
                (Some(next), _) if next.contains(&first) || next.contains(&last) => {
                    !next.contains(&last)
                }
                (_, end) => end.is_some_and(|&end| apart(end, last) < apart(end, first)),
            };
            let start = nodes.len();
            nodes.extend(*run);
            if is_backward {
                nodes[start..].reverse();
            }
        }
        nodes.into_iter().map(|node| extract.point(node)).collect()
    }
}

fn wheelchair(value: &str) -> Option<bool> {
    ["no", "yes"].iter().position(|&known| known == value).map(|index| index == 1)
}
