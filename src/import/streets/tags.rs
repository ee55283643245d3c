//! What a way's or node's tags mean to someone on foot.

use crate::{
    city::{Edge, Surface, Traits},
    import::osm::Element,
};

const STEPS_PER_METRE: f64 = 2.2;
/// Of a slope mapped only as `up` or `down`, in percent.
const UNMEASURED_INCLINE: f64 = 6.0;
const FERRY_METRES_PER_SECOND: f64 = 4.5;
/// The wait for a lift and its ride.
pub const LIFT_SECONDS: u16 = 50;

fn forbids(access: &str) -> bool {
    matches!(access, "no" | "private" | "military" | "permit" | "delivery" | "use_sidepath")
}

fn allows(access: &str) -> bool {
    matches!(access, "yes" | "designated" | "permissive" | "official" | "destination")
}

fn is_closed_to_walkers(element: Element) -> bool {
    forbids(element.get("foot").unwrap_or_else(|| element.tag("access")))
}

/// What a way is to a walker, or nothing if it cannot be walked.
pub fn surface(way: Element) -> Option<Surface> {
    let invited = || {
        allows(way.tag("foot")) || matches!(way.tag("sidewalk"), "both" | "left" | "right" | "yes")
    };
    let surface = match way.tag("highway") {
        "footway" | "pedestrian" | "path" | "platform" | "corridor" | "track" => Surface::Footway,
        "cycleway" | "bridleway" => Surface::Footway,
        "steps" if way.has("conveying") => Surface::Escalator,
        "steps" => Surface::Steps,
        "elevator" => Surface::Lift,
        "service" if matches!(way.tag("service"), "drive-through" | "slipway") => return None,
        "residential" | "living_street" | "service" | "unclassified" | "road" => Surface::Street,
        "tertiary" | "tertiary_link" => Surface::Street,
        "motorway" | "motorway_link" | "busway" if invited() => Surface::Road,
        "secondary" | "secondary_link" | "primary" | "primary_link" | "trunk" | "trunk_link" => {
            Surface::Road
        }
        "" if way.tag("route") == "ferry" => Surface::Ferry,
        "" if way.tag("man_made") == "pier" => Surface::Footway,
        _ => return None,
    };
    let for_cars = surface == Surface::Road && (way.has("motorroad") || way.tag("tunnel") == "yes");
    let alpine =
        way.has("sac_scale") && !matches!(way.tag("sac_scale"), "hiking" | "mountain_hiking");
    (!is_closed_to_walkers(way) && !alpine && (!for_cars || invited())).then_some(surface)
}

/// A way as one edge, to be shared out among the stretches between its junctions.
pub fn edge(way: Element, surface: Surface, metres: f64) -> Edge {
    let amount = match surface {
        Surface::Steps => {
            way.tag("step_count").parse().unwrap_or((metres * STEPS_PER_METRE).min(300.0))
        }
        Surface::Lift => f64::from(LIFT_SECONDS) + metres,
        Surface::Ferry => duration(way.tag("duration")).unwrap_or(metres / FERRY_METRES_PER_SECOND),
        _ => 0.0,
    };
    let incline = incline(way.tag("incline")).unwrap_or(0.0) as i8;
    Edge {
        from: 0,
        to: 0,
        surface,
        traits: traits(way, surface),
        incline,
        amount: amount.ceil() as u16,
    }
}

fn traits(way: Element, surface: Surface) -> Traits {
    let mut traits = Traits::empty();
    let one_way_on_foot = surface == Surface::Steps;
    for (key, value) in way.tags() {
        traits |= match (key, value) {
            ("wheelchair", "no") => Traits::NO_WHEELCHAIR,
            (_, "no") => continue,
            ("tunnel", "building_passage") | ("covered" | "indoor", _) => Traits::COVERED,
            ("tunnel", _) | ("location", "underground") => Traits::TUNNEL | Traits::COVERED,
            ("bridge", _) => Traits::BRIDGE,
            ("lit", _) => Traits::LIT,
            ("ramp:wheelchair", "yes") => Traits::RAMP,
            ("surface", "ground" | "dirt" | "earth" | "grass" | "sand" | "mud" | "rock") => {
                Traits::ROUGH
            }
            ("surface", "gravel" | "unpaved" | "pebblestone") | ("sac_scale", _) => Traits::ROUGH,
            ("smoothness", "very_bad" | "horrible" | "very_horrible" | "impassable") => {
                Traits::ROUGH
            }
            ("oneway:foot", "yes") | ("conveying", "forward") => Traits::FORWARD_ONLY,
            ("oneway:foot", "-1") | ("conveying", "backward") => Traits::BACKWARD_ONLY,
            ("oneway", "yes") if one_way_on_foot => Traits::FORWARD_ONLY,
            _ => continue,
        };
    }
    traits
}

/// In percent.
fn incline(value: &str) -> Option<f64> {
    match value {
        "up" => Some(UNMEASURED_INCLINE),
        "down" => Some(-UNMEASURED_INCLINE),
        _ => match value.strip_suffix('°') {
            Some(degrees) => {
                Some(100.0 * libm::tan(degrees.trim().parse::<f64>().ok()?.to_radians()))
            }
            None => value.trim_end_matches('%').trim().replace(',', ".").parse().ok(),
        },
    }
}

/// Seconds, from `mm`, `hh:mm` or `hh:mm:ss`.
pub fn duration(value: &str) -> Option<f64> {
    let parts: Option<Vec<u16>> = value.split(':').map(|part| part.parse().ok()).collect();
    let seconds =
        |h: u16, m: u16, s: u16| f64::from(h) * 3600.0 + f64::from(m) * 60.0 + f64::from(s);
    match parts?[..] {
        [minutes] => Some(seconds(0, minutes, 0)),
        [hours, minutes] => Some(seconds(hours, minutes, 0)),
        [hours, minutes, rest] => Some(seconds(hours, minutes, rest)),
        _ => None,
    }
}

/// What a node does to the ways that pass through it.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Locked,
    /// Passable on foot only.
    Stile,
    Lift,
}

pub fn obstacle(node: Element) -> Option<Obstacle> {
    if node.tag("highway") == "elevator" {
        return Some(if is_closed_to_walkers(node) { Obstacle::Locked } else { Obstacle::Lift });
    }
    match node.get("barrier")? {
        _ if forbids(node.tag("foot")) => Some(Obstacle::Locked),
        // These stop cars, whatever their access tag says.
        "bollard" | "lift_gate" | "block" | "swing_gate" | "chain" | "cycle_barrier" => None,
        "stile" | "turnstile" | "kissing_gate" | "full-height_turnstile" => Some(Obstacle::Stile),
        _ if allows(node.tag("foot")) => None,
        "wall" | "fence" => Some(Obstacle::Locked),
        _ if is_closed_to_walkers(node) || node.has("locked") => Some(Obstacle::Locked),
        _ => (node.tag("wheelchair") == "no").then_some(Obstacle::Stile),
    }
}
