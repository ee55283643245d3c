//! An itinerary as a scene.

use serde::Deserialize;
use tsify::Tsify;

use super::scene::{Line, Pin, Scene};
use crate::plan::{DayPlan, Itinerary, Leg, Ride, Waypoint};
use crate::units::LatLon;

/// The style sheet has this many colours for days.
const DAY_COLOURS: usize = 6;

/// A line with a longer name is called by its vehicle.
const LONGEST_BADGE: usize = 6;

/// What a panel points out on the map.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Marks {
    /// The place whose card is open.
    selected: Option<Mark>,
    /// Places on offer.
    options: Vec<Mark>,
    /// A centre and a radius in metres.
    ring: Option<(LatLon, f64)>,
    here: Option<LatLon>,
}

#[derive(Deserialize, Tsify)]
pub struct Mark {
    id: String,
    name: String,
    lat: f64,
    lon: f64,
}

impl Mark {
    fn pin(&self, class: &str) -> Pin {
        let at = LatLon { lat: self.lat, lon: self.lon };
        Pin { id: Some(self.id.clone()), ..Pin::dot(at, &self.name, class) }
    }
}

/// One day in full, over the faint routes of the others.
pub fn scene(itinerary: &Itinerary, shown: usize, marks: &Marks) -> Scene {
    let mut scene = Scene { ring: marks.ring, ..Scene::default() };
    for (index, day) in itinerary.days.iter().enumerate().filter(|(index, _)| *index != shown) {
        let path = legs(day).flat_map(|(leg, _)| positions(leg)).collect();
        scene.lines.push(Line { path, class: format!("{} other", colour(index)) });
    }
    scene.pins.extend(marks.options.iter().map(|option| option.pin("option")));
    let selected = marks.selected.as_ref();
    if let Some(day) = itinerary.days.get(shown) {
        add_day(&mut scene, day, &colour(shown), selected.map(|mark| mark.id.as_str()));
    }
    let is_stop =
        |mark: &&Mark| scene.pins.iter().any(|p| p.spreads && p.id == Some(mark.id.clone()));
    let lone = selected.filter(|mark| !is_stop(mark)).map(|mark| mark.pin("chosen"));
    scene.pins.extend(lone);
    scene.pins.extend(marks.here.map(|at| Pin::dot(at, "You are here", "here")));
    scene
}

pub fn day_alone(day: &DayPlan) -> Scene {
    let mut scene = Scene::default();
    add_day(&mut scene, day, "", None);
    scene
}

/// Every position that a day goes through.
pub fn extent(day: &DayPlan) -> impl Iterator<Item = LatLon> {
    let walked = legs(day).flat_map(|(leg, _)| positions(leg));
    walked.chain(day.stops.iter().map(|stop| stop.at())).chain([day.start.at()])
}

fn add_day(scene: &mut Scene, day: &DayPlan, colour: &str, selected: Option<&str>) {
    let flag = |class, is_set| if is_set { class } else { "" };
    for (leg, done) in legs(day) {
        let class = format!("{colour} {}", flag("done", done));
        scene.lines.push(Line { path: positions(leg).collect(), class });
        leg.rides.iter().filter(|_| !done).for_each(|ride| add_ride(scene, leg, ride, colour));
    }
    for stop in &day.stops {
        // From the door, where the walk ends, to the middle of the place.
        let path = positions(&stop.leg).last().into_iter().chain([stop.at()]).collect();
        scene.lines.push(Line { path, class: format!("{colour} door") });
    }
    let terminus = |point: &Waypoint, role: &str| {
        let title = point.name.as_ref().map_or(role.to_owned(), |name| format!("{role}: {name}"));
        Pin { spreads: true, ..Pin::dot(point.at(), &title, &role.to_lowercase()) }
    };
    scene.pins.push(terminus(&day.start, "Start"));
    let elsewhere = day.end.as_ref().filter(|end| end.at() != day.start.at());
    scene.pins.extend(elsewhere.map(|end| terminus(end, "End")));
    for (stop, number) in day.stops.iter().zip(1..) {
        let (done, chosen) =
            (flag("done", stop.done), flag("selected", selected == Some(&stop.id)));
        scene.pins.push(Pin {
            at: stop.at(),
            label: format!("{number}"),
            title: stop.name.clone(),
            class: format!("numbered {colour} {done} {chosen}"),
            id: Some(stop.id.clone()),
            spreads: true,
        });
    }
}

/// A broad line with a core, between two halts, and the name of the line half way.
fn add_ride(scene: &mut Scene, leg: &Leg, ride: &Ride, colour: &str) {
    let path: Vec<LatLon> =
        leg.path_of(ride).iter().map(|&[lat, lon]| LatLon { lat, lon }).collect();
    let [from, .., to] = path[..] else { return };
    let title = format!("{} {}", ride.vehicle.label(), ride.line);
    for (at, name) in [(from, &ride.from), (to, &ride.to)] {
        scene.pins.push(Pin::dot(
            at,
            if name.is_empty() { &title } else { name },
            &format!("halt {colour}"),
        ));
    }
    let is_short = (1..=LONGEST_BADGE).contains(&ride.line.chars().count());
    let label = if is_short { &ride.line } else { ride.vehicle.label() }.to_owned();
    let [a, b] = [(path.len() - 1) / 2, path.len() / 2].map(|index| path[index]);
    let middle = LatLon { lat: a.lat.midpoint(b.lat), lon: a.lon.midpoint(b.lon) };
    scene.pins.push(Pin { label, ..Pin::dot(middle, &title, &format!("line {colour}")) });
    let core = if ride.estimated { "core estimated" } else { "core" };
    scene.lines.extend(
        ["ride", core].map(|class| Line { path: path.clone(), class: format!("{colour} {class}") }),
    );
}

/// Each leg, and whether it has been walked.
fn legs(day: &DayPlan) -> impl Iterator<Item = (&Leg, bool)> {
    day.stops.iter().map(|stop| (&stop.leg, stop.done)).chain([(&day.way_back, false)])
}

fn positions(leg: &Leg) -> impl Iterator<Item = LatLon> {
    leg.path.iter().map(|&[lat, lon]| LatLon { lat, lon })
}

fn colour(day: usize) -> String {
    format!("day-{}", day % DAY_COLOURS)
}
