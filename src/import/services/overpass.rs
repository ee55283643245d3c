//! The Overpass query for a city. Its reply goes to [`crate::import::pack`], with the same box.

use super::ServiceError;
use crate::{city::Bounds, import::osm::TRANSIT, units::LatLon};

const LARGEST_SQUARE_KM: f64 = 150.0;
/// Houses are most of a reply and only decorate the map, so a larger box goes without them.
const LARGEST_WITH_HOUSES: f64 = 30.0;

const WAYS_AND_NODES: &str = "way[route=ferry];way[railway];node[place];node[entrance];node[barrier];\
    node[highway=elevator];node[railway=station];node[railway=halt];\
    node[railway=tram_stop];node[public_transport];";

/// What may be a node, a way or a relation.
const FILTERS: [&str; 14] = [
    "[highway][highway!~\"^(crossing|street_lamp|traffic_signals)$\"]",
    "[waterway]",
    "[tourism]",
    "[historic]",
    "[heritage]",
    "[wikidata][building]",
    "[wikipedia][!place]",
    "[amenity][name]",
    "[leisure]",
    "[place=square]",
    "[building~\"^(cathedral|basilica|church|chapel|mosque|synagogue|temple|castle)$\"]",
    "[natural~\"^(coastline|water|wood|scrub|heath|grassland|beach|sand|peak|hill|volcano)$\"]",
    "[landuse~\"^(forest|grass|cemetery|meadow|recreation_ground|village_green|allotments|reservoir|basin)$\"]",
    "[man_made~\"^(bridge|pier|breakwater|groyne|quay|tower|campanile|lighthouse|windmill)$\"]",
];
/// Every member of a relation is fetched, and those of a route or border may span a continent.
const LOCAL_RELATION: &str = "rel[type~\"^(multipolygon|site|bridge|building)$\"][!boundary][natural!~\"^(bay|strait|peninsula|mountain_range)$\"]";

/// The text to send as the form field `data` of a POST.
pub fn overpass_query(bounds: Bounds) -> Result<String, ServiceError> {
    let Bounds { west, south, east, north } =
        Some(bounds).filter(|bounds| bounds.is_valid()).ok_or(ServiceError::BadBox)?;
    let middle = bounds.centre();
    let width = LatLon { lon: west, ..middle }.metres_to(middle) * 2.0;
    let square_km = width * LatLon { lat: south, ..middle }.metres_to(middle) * 2.0 / 1e6;
    if square_km > LARGEST_SQUARE_KM {
        return Err(ServiceError::BoxTooLarge(square_km, LARGEST_SQUARE_KM));
    }
    let houses = (square_km <= LARGEST_WITH_HOUSES).then_some(&"[building]");
    let filters =
        FILTERS.iter().chain(houses).map(|filter| format!("nw{filter};rel.local{filter};\n"));
    let wanted: String = filters.collect();
    let settings =
        format!("[out:json][timeout:180][bbox:{south:.5},{west:.5},{north:.5},{east:.5}];");
    Ok(format!(
        "{settings}\n{LOCAL_RELATION}->.local;\n({wanted}{WAYS_AND_NODES});\nout body qt;>;out skel qt;\n\
         rel[type=route][route~\"^({TRANSIT})$\"];out body qt;"
    ))
}
