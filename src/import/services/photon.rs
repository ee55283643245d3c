//! Finding a city by name, through Photon.

use serde::Serialize;
use serde_json::Value;

use super::{ServiceError, Services, address};
use crate::{city::Bounds, units::LatLon};

/// From the middle to each side of the box that is offered.
const REACH_METRES: f64 = 2500.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Locality {
    pub name: String,
    /// Such as "Bavaria, Germany".
    pub region: String,
    /// What a visitor on foot can cover around its middle.
    pub bounds: Bounds,
}

/// The address to GET.
pub fn photon_request(services: &Services, name: &str) -> Result<String, ServiceError> {
    let mut url = address(&services.photon)?;
    url.query_pairs_mut().extend_pairs([("q", name.trim()), ("limit", "8"), ("osm_tag", "place")]);
    Ok(url.into())
}

pub fn read_photon(reply: &[u8]) -> Result<Vec<Locality>, ServiceError> {
    let reply: Value =
        serde_json::from_slice(reply).map_err(|_| ServiceError::Unreadable("Photon"))?;
    match (reply["features"].as_array(), reply["message"].as_str()) {
        (Some(features), _) => Ok(features.iter().filter_map(locality).collect()),
        (None, Some(message)) => Err(ServiceError::Refused("Photon", message.to_owned())),
        (None, None) => Err(ServiceError::Unreadable("Photon")),
    }
}

fn locality(feature: &Value) -> Option<Locality> {
    let (position, properties) = (&feature["geometry"]["coordinates"], &feature["properties"]);
    let at = Some(LatLon { lon: position[0].as_f64()?, lat: position[1].as_f64()? })
        .filter(|at| at.is_on_earth())?;
    let region: Vec<&str> =
        ["city", "state", "country"].iter().filter_map(|key| properties[key].as_str()).collect();
    Some(Locality {
        name: properties["name"].as_str()?.to_owned(),
        region: region.join(", "),
        bounds: Bounds::around([at])?.widened(REACH_METRES),
    })
}
