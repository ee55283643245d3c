//! Which elements a visitor goes to, and what kind of place each is.

use crate::{
    city::{
        Kind::{self, *},
        fold,
    },
    import::{osm::Element, outline::is_plaza},
};

/// Whether an element's tags could make it a place. Most houses and streets fail at once.
pub fn is_worth_a_look(element: Element) -> bool {
    element.tags().any(|(key, _)| matches!(key, "name" | "name:en" | "int_name" | "tourism"))
}

pub fn is_attraction(element: Element) -> bool {
    element.tag("tourism") == "attraction"
}

pub fn is_documented(element: Element) -> bool {
    element.has("wikidata") || element.has("wikipedia")
}

pub fn is_protected(element: Element) -> bool {
    element.has("heritage") || element.has("heritage:operator") || element.has("listed_status")
}

pub fn is_basilica(element: Element) -> bool {
    let is_called = || {
        fold(element.tag("name"))
            .split(' ')
            .any(|word| word.starts_with("basili") || word.starts_with("bazyli"))
    };
    element.tag("building") == "basilica" || element.has("basilica") || is_called()
}

pub fn is_lodging(element: Element) -> bool {
    matches!(element.tag("tourism"), "hotel" | "hostel" | "guest_house" | "motel" | "apartment")
}

pub fn is_private(element: Element) -> bool {
    matches!(element.tag("access"), "private" | "no" | "military") && !element.has("foot")
}

pub fn kind(element: Element) -> Option<Kind> {
    if is_excluded(element) {
        return None;
    }
    let notable = is_attraction(element) || is_documented(element) || is_protected(element);
    let kind = worship(element)
        .or_else(|| tourism(element))
        .or_else(|| amenity(element, notable))
        .or_else(|| historic(element))
        .or_else(|| open_air(element, notable))
        .or_else(|| notable.then(|| structure(element)).flatten())?;
    match kind {
        _ if !is_private(element) => Some(kind),
        // A famous private building can still be seen from the street.
        Castle | Palace | Tower | Building | Landmark if notable => Some(Building),
        _ => None,
    }
}

fn is_excluded(element: Element) -> bool {
    element.tags().any(|(key, value)| match key {
        "attraction" => value == "animal" || value == "kiddie_ride",
        "tourism" => value == "information" || is_lodging(element),
        "memorial" | "memorial:type" => matches!(value, "stolperstein" | "plaque" | "blue_plaque"),
        "disused" | "abandoned" => value == "yes" && !element.has("historic"),
        "opening_hours" => matches!(value, "closed" | "off") && !is_documented(element),
        "information" => !element.has("building"),
        "historic" => value == "wreck" && element.tag("tourism") != "museum",
        "sport" => value == "scuba_diving",
        "name" => {
            !value.contains(char::is_alphabetic)
                && !element.has("amenity")
                && !is_documented(element)
        }
        "boundary" => value == "administrative",
        "highway" => value == "bus_stop",
        "aerialway" | "building:part" => !element.has("building") && !is_attraction(element),
        _ => false,
    })
}

fn worship(element: Element) -> Option<Kind> {
    let building = element.tag("building");
    let monastic =
        [building, element.tag("historic"), element.tag("amenity")].contains(&"monastery");
    let sacred = matches!(
        building,
        "cathedral" | "basilica" | "church" | "chapel" | "mosque" | "synagogue" | "temple"
    );
    let has_other_use = element.has("amenity") || element.tag("tourism") == "museum";
    if element.tag("amenity") != "place_of_worship" && (has_other_use || !sacred) && !monastic {
        return None;
    }
    let name = element.tag("name").to_lowercase();
    let is_called = |words: &[&str]| name.split([' ', '-']).any(|word| words.contains(&word));
    Some(match (building, element.tag("religion")) {
        _ if matches!(element.tag("historic"), "wayside_shrine" | "wayside_cross") => Memorial,
        ("cathedral", _) => Cathedral,
        _ if monastic => Monastery,
        ("mosque", _) | (_, "muslim") => Mosque,
        ("synagogue", _) | (_, "jewish") => Synagogue,
        ("temple" | "shrine", _) | (_, "buddhist" | "hindu" | "shinto" | "taoist" | "sikh") => {
            Temple
        }
        ("chapel" | "wayside_chapel", _) => Chapel,
        _ if is_called(CATHEDRAL_WORDS) && !is_called(CHAPEL_WORDS) => Cathedral,
        _ if is_called(CHAPEL_WORDS) => Chapel,
        ("church" | "basilica", _) | (_, "christian") => Church,
        _ => Worship,
    })
}

/// Many are mapped as plain churches, so the name has to tell.
const CATHEDRAL_WORDS: &[&str] = &[
    "cathedral",
    "cathédrale",
    "catedral",
    "cattedrale",
    "kathedrale",
    "kathedraal",
    "katedra",
    "katedrála",
    "katidral",
    "duomo",
    "dom",
    "sé",
    "minster",
    "münster",
    "собор",
];
const CHAPEL_WORDS: &[&str] = &[
    "chapel",
    "chapelle",
    "capela",
    "capilla",
    "cappella",
    "kapelle",
    "kapel",
    "kappella",
    "часовня",
];

fn tourism(element: Element) -> Option<Kind> {
    Some(match element.tag("tourism") {
        "museum" => match historic(element) {
            Some(kind @ (Castle | Palace)) => kind,
            _ => Museum,
        },
        "gallery" => Gallery,
        "artwork" if element.tag("amenity") == "fountain" => Fountain,
        "artwork" => Art,
        "viewpoint" if element.tag("man_made") == "tower" => Tower,
        "viewpoint" if !element.has("leisure") && !element.has("historic") => Viewpoint,
        "zoo" => Zoo,
        "aquarium" => Aquarium,
        "theme_park" => ThemePark,
        _ => return None,
    })
}

fn amenity(element: Element, notable: bool) -> Option<Kind> {
    Some(match element.tag("amenity") {
        "restaurant" | "food_court" => Restaurant,
        "cafe" => Cafe,
        "fast_food" | "ice_cream" => Snack,
        "bar" | "pub" | "biergarten" => Bar,
        "marketplace" => Market,
        "fountain" => Fountain,
        "planetarium" => Museum,
        "theatre" | "concert_hall" if notable || element.has("building") => Theatre,
        "casino" if is_attraction(element) || element.has("wikipedia") => Casino,
        "public_bath" if notable => Baths,
        "grave_yard" if notable => Cemetery,
        _ => return None,
    })
}

fn historic(element: Element) -> Option<Kind> {
    // One with no sign of a ticket office is looked at, not entered.
    let admits =
        element.has("fee") || element.has("opening_hours") || element.tag("tourism") == "museum";
    let stately = matches!(element.tag("castle_type"), "palace" | "stately" | "manor")
        || element.tag("building") == "palace";
    Some(match element.get("historic").filter(|&value| value != "no")? {
        "castle" | "fort" | "fortress" | "citadel" | "palace"
            if !admits && !is_attraction(element) =>
        {
            Historic
        }
        "manor" if !admits => Historic,
        "castle" if stately => Palace,
        "castle" | "fort" | "fortress" | "citadel" => Castle,
        "palace" | "manor" => Palace,
        "ruins" | "archaeological_site" if admits || !element.has("end_date") => Ruins,
        "city_gate" | "citywalls" | "city_walls" | "gate" => Gate,
        "church" => Church,
        _ if element.has("bridge") || element.tag("man_made") == "bridge" => Bridge,
        "monument" if !element.has("building") => Monument,
        "memorial" | "wayside_cross" | "wayside_shrine" | "boundary_stone" | "milestone" => {
            Memorial
        }
        "cannon" | "tomb" | "stone" | "anchor" if !is_attraction(element) => Memorial,
        _ if element.has("leisure") || element.has("highway") || element.has("place") => {
            return None;
        }
        _ if element.has("railway") && !element.has("building") => return None,
        _ if element.has("building") => return structure(element).or(Some(Building)),
        _ => Historic,
    })
}

fn open_air(element: Element, notable: bool) -> Option<Kind> {
    if element.tag("place") == "square"
        || is_plaza(element) && element.tag("highway") == "pedestrian"
    {
        return Some(if element.has("bridge") { Bridge } else { Square });
    }
    element.tags().find_map(|tag| {
        Some(match tag {
            ("leisure", "park") => Park,
            ("leisure", "garden") if element.tag("garden:type") == "residential" => return None,
            ("leisure", "garden")
                if element.has("fee") || element.tag("garden:type") == "botanical" =>
            {
                Garden
            }
            ("leisure", "garden") if notable => Garden,
            ("leisure", "garden") => Park,
            ("leisure", "nature_reserve") | ("waterway", "waterfall") => Nature,
            ("leisure", "water_park") if notable => Baths,
            ("leisure", "marina") | ("harbour", "yes") if notable => Harbour,
            ("natural", "beach") | ("leisure", "beach_resort") => Beach,
            ("natural", "peak" | "hill" | "volcano") if notable => Viewpoint,
            (
                "natural",
                "cave_entrance" | "arch" | "rock" | "cliff" | "bay" | "water" | "spring",
            ) if is_attraction(element) => Nature,
            ("landuse", "cemetery") if notable => Cemetery,
            ("man_made", "bridge") | ("type", "bridge") if notable => Bridge,
            ("highway", _) if is_attraction(element) && element.has("bridge") => Bridge,
            ("highway", "pedestrian") if notable && element.has("bridge") => Bridge,
            ("highway", "pedestrian" | "steps") if notable => Street,
            ("highway" | "place", _) if is_attraction(element) => Street,
            _ => return None,
        })
    })
}

/// The kind of something notable that no tag of the usual ones describes.
fn structure(element: Element) -> Option<Kind> {
    let attraction = is_attraction(element);
    let towering =
        matches!(element.tag("man_made"), "tower" | "campanile" | "lighthouse" | "windmill");
    let is_site = element.tag("type") == "site" || element.tag("type") == "building";
    let visited = element.has("fee") || element.has("opening_hours");
    Some(match element.tag("building") {
        _ if towering && (visited || element.tag("tower:type") == "observation") => Tower,
        _ if towering => Building,
        _ if element.has("shop") && attraction => Shop,
        _ if element.has("attraction") && attraction => Entertainment,
        "castle" => Castle,
        "museum" => Museum,
        _ if attraction && visited => Landmark,
        "" if attraction && element.is_way() && !element.is_closed_way() => Street,
        "" if attraction => Landmark,
        _ if attraction => Building,
        "" if is_civic(element) || is_protected(element) && !element.has("highway") => Building,
        "" if is_site
            && !element.has("amenity")
            && !element.has("landuse")
            && element.has("wikipedia") =>
        {
            Building
        }
        "" | "no" => return None,
        _ if is_everyday(element) && !is_protected(element) => return None,
        _ => Building,
    })
}

/// A building of the sort that a town is proud of.
pub fn is_civic(element: Element) -> bool {
    matches!(element.tag("amenity"), "townhall" | "library" | "arts_centre" | "parliament")
        || matches!(element.tag("building"), "train_station" | "palace" | "government")
        || matches!(element.tag("government"), "parliament" | "legislative" | "presidency")
}

/// Flats, offices, schools and the like have articles without being sights.
pub fn is_everyday(element: Element) -> bool {
    element.tags().any(|tag| {
        matches!(
            tag,
            ("building", "apartments" | "residential" | "house" | "dormitory" | "hotel" | "kiosk")
                | ("building", "office" | "commercial" | "industrial" | "hospital" | "school")
                | ("amenity", "hospital" | "school" | "prison" | "clinic" | "embassy" | "bank")
                | (
                    "amenity",
                    "fire_station" | "police" | "cinema" | "college" | "parking" | "pharmacy"
                )
                | ("shop", "mall" | "supermarket" | "kiosk")
                | ("leisure", "sports_centre" | "sports_hall")
                | ("office" | "aeroway" | "military" | "power", _)
        )
    })
}
