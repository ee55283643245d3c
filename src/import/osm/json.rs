//! Overpass JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Block, Extract,
    text::{Written, check_remark, date},
};
use crate::import::PackError;

#[derive(Deserialize)]
struct Reply<'a> {
    #[serde(default)]
    osm3s: Server,
    /// Parsed one by one, so that they are never all in memory as trees.
    #[serde(borrow)]
    elements: Option<Vec<&'a RawValue>>,
    #[serde(default)]
    remark: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Server {
    timestamp_osm_base: String,
}

pub fn read(text: &str, block: &mut Block, extract: &mut Extract) -> Result<(), PackError> {
    let broken = |error: serde_json::Error| {
        if error.is_eof() { PackError::CutOff } else { PackError::Damaged(error.to_string()) }
    };
    let reply: Reply = serde_json::from_str(text).map_err(broken)?;
    check_remark(&reply.remark)?;
    extract.date = date(&reply.osm3s.timestamp_osm_base);
    for element in reply.elements.ok_or(PackError::Foreign)? {
        serde_json::from_str::<Written>(element.get()).map_err(broken)?.add_to(block);
    }
    Ok(())
}
