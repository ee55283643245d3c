//! A trip in a link's fragment: a version, a dot, and gzipped JSON in URL-safe Base64.
//! Gzip's own CRC-32 tells a link that was cut off or mistyped.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::stored::{StoredError, damaged, json, parse};
use crate::plan::{SharedTrip, Trip};

const VERSION: u32 = 2;
const WHAT: &str = "link";
/// Every browser takes an address of this length.
pub const MAX_LINK_LENGTH: usize = 60_000;
const MAX_UNPACKED_BYTES: usize = 2 << 20;

pub fn write_link(trip: &Trip) -> Result<String, StoredError> {
    pack(WHAT, VERSION, &json(&SharedTrip::of(trip)))
}

pub fn read_link(link: &str) -> Result<SharedTrip, StoredError> {
    parse(WHAT, &unpack(WHAT, VERSION, link)?)
}

pub(super) fn pack(what: &'static str, version: u32, json: &str) -> Result<String, StoredError> {
    within(what, json.len(), MAX_UNPACKED_BYTES)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(json.as_bytes()).and_then(|()| packer.finish());
    let link =
        format!("{version}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed.map_err(damaged(what))?));
    within(what, link.len(), MAX_LINK_LENGTH).map(|()| link)
}

/// The JSON in a link of a version up to `newest`.
pub(super) fn unpack(what: &'static str, newest: u32, link: &str) -> Result<String, StoredError> {
    within(what, link.len(), MAX_LINK_LENGTH)?;
    let (version, payload) = link.trim().split_once('.').ok_or(StoredError::Foreign(what))?;
    match version.parse() {
        Ok(version) if version > newest => return Err(StoredError::Newer { what, version }),
        Ok(1..) => {}
        _ => return Err(StoredError::Foreign(what)),
    }
    let cut = || damaged(what)("part of it is missing or changed");
    let packed = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| cut())?;
    let mut json = Vec::new();
    let mut unpacker = GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES as u64 + 1);
    unpacker.read_to_end(&mut json).map_err(|_| cut())?;
    within(what, json.len(), MAX_UNPACKED_BYTES)?;
    String::from_utf8(json).map_err(|_| cut())
}

fn within(what: &'static str, size: usize, limit: usize) -> Result<(), StoredError> {
    if size > limit { Err(StoredError::TooLarge { what, limit }) } else { Ok(()) }
}
