//! The layer in which a way or relation is drawn.

use crate::{
    city::LayerKind::{self, *},
    import::{
        osm::Element,
        outline::{can_be_area, is_plaza},
    },
};

pub fn layer(element: Element) -> Option<LayerKind> {
    let area = can_be_area(element);
    let kind = element.tags().find_map(|(key, value)| {
        area.then(|| area_layer(element, key, value)).flatten().or_else(|| line_layer(key, value))
    })?;
    let underground = matches!(element.tag("tunnel"), "yes" | "culvert" | "flooded")
        || element.tag("location") == "underground"
        || element.has("indoor")
        || kind.is_area()
            && element.tag("layer").starts_with('-')
            && !matches!(kind, Water | Park | Wood);
    // Pavements and crossings would double every street. They are walked, but not drawn.
    let clutter = kind == Path && matches!(element.tag("footway"), "sidewalk" | "crossing")
        || kind == Service && matches!(element.tag("service"), "driveway" | "parking_aisle");
    (!underground && !clutter && (kind.is_area() || element.is_way())).then_some(kind)
}

fn area_layer(element: Element, key: &str, value: &str) -> Option<LayerKind> {
    Some(match (key, value) {
        (_, "no") => return None,
        ("building", _) => Building,
        ("natural", "water") | ("waterway", "riverbank" | "dock") => Water,
        ("landuse", "reservoir" | "basin") => Water,
        ("natural", "wood" | "scrub" | "heath") | ("landuse", "forest") => Wood,
        ("leisure", "park" | "garden" | "common" | "golf_course" | "pitch") => Park,
        ("landuse", "grass" | "cemetery" | "recreation_ground" | "village_green") => Park,
        ("landuse", "meadow" | "allotments") | ("natural", "grassland") | ("tourism", "zoo") => {
            Park
        }
        ("natural", "beach" | "sand") => Beach,
        ("man_made", "pier" | "breakwater" | "bridge" | "quay") => Plaza,
        ("highway", _) if is_plaza(element) => Plaza,
        _ => return None,
    })
}

fn line_layer(key: &str, value: &str) -> Option<LayerKind> {
    Some(match (key, value.strip_suffix("_link").unwrap_or(value)) {
        ("highway", "motorway" | "trunk") => Motorway,
        ("highway", "primary") => Primary,
        ("highway", "secondary" | "tertiary") => Secondary,
        ("highway", "residential" | "unclassified" | "living_street" | "road") => Minor,
        ("highway", "pedestrian") => Pedestrian,
        ("highway", "service" | "busway") => Service,
        ("highway", "steps") => Steps,
        ("highway", "footway" | "path" | "track" | "cycleway" | "bridleway") => Path,
        ("railway", "rail" | "light_rail" | "narrow_gauge" | "funicular" | "subway") => Rail,
        ("waterway", "river" | "canal" | "stream") => River,
        ("man_made", "pier" | "breakwater" | "groyne") => Pier,
        ("route", "ferry") => Ferry,
        _ => return None,
    })
}
