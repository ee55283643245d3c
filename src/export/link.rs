//! A trip in a link's fragment: a version, a dot, and gzipped JSON in URL-safe Base64.
//! Gzip's own CRC-32 tells a link that was cut off or mistyped.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::stored::{StoredError, damaged, json, parse};
use crate::plan::{SharedTrip, Trip};

const VERSION: u32 = 1;
const WHAT: &str = "link";
/// Every browser takes an address of this length.
pub const MAX_LINK_LENGTH: usize = 60_000;
const MAX_UNPACKED_BYTES: usize = 2 << 20;

pub fn write_link(trip: &Trip) -> Result<String, StoredError> {
    let json = json(&SharedTrip::of(trip));
    within(json.len(), MAX_UNPACKED_BYTES)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(json.as_bytes()).and_then(|()| packer.finish());
    let link =
        format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed.map_err(damaged(WHAT))?));
    within(link.len(), MAX_LINK_LENGTH).map(|()| link)
}

pub fn read_link(link: &str) -> Result<SharedTrip, StoredError> {
    within(link.len(), MAX_LINK_LENGTH)?;
    let (version, payload) = link.trim().split_once('.').ok_or(StoredError::Foreign(WHAT))?;
    match version.parse() {
        Ok(1..=VERSION) => {}
        Ok(version @ 1..) => return Err(StoredError::Newer { what: WHAT, version }),
        _ => return Err(StoredError::Foreign(WHAT)),
    }
    let cut = || damaged(WHAT)("part of it is missing or changed");
    let packed = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| cut())?;
    let mut json = Vec::new();
    let mut unpacker = GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES as u64 + 1);
    unpacker.read_to_end(&mut json).map_err(|_| cut())?;
    within(json.len(), MAX_UNPACKED_BYTES)?;
    parse(WHAT, str::from_utf8(&json).map_err(|_| cut())?)
}

fn within(size: usize, limit: usize) -> Result<(), StoredError> {
    if size > limit { Err(StoredError::TooLarge { what: WHAT, limit }) } else { Ok(()) }
}
