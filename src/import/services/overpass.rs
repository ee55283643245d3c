//! The Overpass query for a city. Its reply goes to [`crate::import::pack`], with the same box.

use super::ServiceError;
use crate::{city::Bounds, units::LatLon};

const LARGEST_SQUARE_KM: f64 = 150.0;
/// Houses are most of a reply and only decorate the map, so a larger box goes without them.
const LARGEST_WITH_HOUSES: f64 = 30.0;

const WANTED: &str = r#"way[highway];way[route=ferry];way[railway];way[waterway];
nwr[tourism];nwr[historic];nwr[heritage];nwr[wikidata][building];nwr[wikipedia][building];
nwr[amenity][name];nwr[leisure];nwr[place][!boundary];nwr[building~"^(cathedral|basilica|church|chapel|mosque|synagogue|temple|castle)$"];
nwr[natural~"^(coastline|water|wood|scrub|heath|grassland|beach|sand|peak|hill|volcano)$"];
nwr[landuse~"^(forest|grass|cemetery|meadow|recreation_ground|village_green|allotments|reservoir|basin)$"];
nwr[man_made~"^(bridge|pier|breakwater|groyne|quay|tower|campanile|lighthouse|windmill)$"];
rel[highway][type=multipolygon];rel[waterway=riverbank];rel[type=bridge];rel[type=site][wikipedia];
node[entrance];node[barrier];node[highway=elevator];node[railway~"^(station|halt)$"];"#;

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
    let houses = if square_km > LARGEST_WITH_HOUSES { "" } else { "way[building];rel[building];" };
    let settings =
        format!("[out:json][timeout:180][bbox:{south:.5},{west:.5},{north:.5},{east:.5}];");
    Ok(format!("{settings}\n({WANTED}{houses});\nout body qt;>;out skel qt;"))
}
