//! The .osm.pbf format. Its blocks are decoded on every core, a batch at a time.

use std::io::Cursor;

use chrono::DateTime;
use osmpbf::{Blob, BlobDecode, BlobReader, HeaderBlock, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;

use super::{
    Block, ElementId, ElementType, Extract, Route,
    block::{is_useful_key, is_useful_relation},
};
use crate::{
    city::{Bounds, Point},
    import::PackError,
};

const BLOBS_PER_BATCH: usize = 64;

/// A file starts with the length of a header whose first field is its name.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.get(6..15) == Some(b"OSMHeader")
}

enum Decoded {
    Header(Box<HeaderBlock>),
    /// With the time of its newest edit, in Unix milliseconds.
    Data(Block, i64),
}

pub fn read(
    bytes: &[u8],
    extract: &mut Extract,
    progress: &mut dyn FnMut(f32),
) -> Result<(), PackError> {
    check_whole(bytes)?;
    let (mut rest, mut newest) = (bytes, 0);
    while !rest.is_empty() {
        let blobs = BlobReader::new(&mut rest).take(BLOBS_PER_BATCH);
        let blobs = blobs.collect::<Result<Vec<Blob>, _>>().map_err(damaged)?;
        let decoded: Vec<_> = blobs.par_iter().with_max_len(1).map(decode).collect();
        for decoded in decoded {
            match decoded? {
                Decoded::Header(header) => read_header(&header, extract)?,
                Decoded::Data(block, edited) => {
                    newest = newest.max(edited);
                    extract.add(block)?;
                }
            }
        }
        progress(1.0 - rest.len() as f32 / bytes.len() as f32);
    }
    extract.date = extract.date.or_else(|| date(newest / 1000));
    Ok(())
}

/// The blobs' declared lengths must add up to the file's, which the decoder does not check.
fn check_whole(bytes: &[u8]) -> Result<(), PackError> {
    let mut reader = BlobReader::new_seekable(Cursor::new(bytes)).map_err(damaged)?;
    let mut end = 0;
    while let Some(Ok(_)) = reader.next_header_skip_blob() {
        let next = reader.seek_raw(std::io::SeekFrom::Current(0)).map_err(damaged)?;
        if next <= end {
            break;
        }
        end = next;
    }
    if end == bytes.len() as u64 { Ok(()) } else { Err(PackError::CutOff) }
}

fn damaged(error: osmpbf::Error) -> PackError {
    PackError::Damaged(error.to_string())
}

/// Tools that strip dates leave 0 or 1.
fn date(unix: i64) -> Option<chrono::NaiveDate> {
    DateTime::from_timestamp(unix, 0).filter(|_| unix > 1_000_000_000).map(|time| time.date_naive())
}

fn read_header(header: &HeaderBlock, extract: &mut Extract) -> Result<(), PackError> {
    let known = |feature: &&String| matches!(feature.as_str(), "OsmSchema-V0.6" | "DenseNodes");
    if let Some(feature) = header.required_features().iter().find(|feature| !known(feature)) {
        return Err(PackError::Unsupported(feature.clone()));
    }
    extract.date = header.osmosis_replication_timestamp().and_then(date);
    extract.declared = header.bbox().map(|sides| Bounds {
        west: sides.left,
        south: sides.bottom,
        east: sides.right,
        north: sides.top,
    });
    Ok(())
}

fn decode(blob: &Blob) -> Result<Decoded, PackError> {
    Ok(match blob.decode().map_err(damaged)? {
        BlobDecode::OsmHeader(header) => Decoded::Header(header),
        BlobDecode::OsmData(primitives) => decode_primitives(&primitives),
        BlobDecode::Unknown(_) => Decoded::Data(Block::default(), 0),
    })
}

fn decode_primitives(primitives: &PrimitiveBlock) -> Decoded {
    let strings = primitives.raw_stringtable().iter();
    let strings: Vec<&str> =
        strings.map(|bytes| str::from_utf8(bytes).unwrap_or_default()).collect();
    let useful: Vec<bool> = strings.iter().map(|text| is_useful_key(text)).collect();
    let tag = |(key, value): (u32, u32)| {
        let (key, value) = (key as usize, strings.get(value as usize)?);
        useful.get(key)?.then(|| (strings[key], *value))
    };
    let (mut block, mut newest) = (Block::default(), 0);
    let id = |kind, number| ElementId { kind, number };
    for group in primitives.groups() {
        for node in group.dense_nodes() {
            block.add_node(node.id, Point { lat: node.decimicro_lat(), lon: node.decimicro_lon() });
            let tags = node.raw_tags().filter_map(|(key, value)| tag((key as u32, value as u32)));
            block.add_element(id(ElementType::Node, node.id), tags, [node.id].into_iter());
        }
        for node in group.nodes() {
            block.add_node(
                node.id(),
                Point { lat: node.decimicro_lat(), lon: node.decimicro_lon() },
            );
            let tags = node.raw_tags().filter_map(tag);
            block.add_element(id(ElementType::Node, node.id()), tags, [node.id()].into_iter());
        }
        for way in group.ways() {
            newest = newest.max(way.info().milli_timestamp().unwrap_or(0));
            let tags = way.raw_tags().filter_map(tag);
            block.add_element(id(ElementType::Way, way.id()), tags, way.refs());
        }
        for relation in group.relations() {
            let tags = || relation.raw_tags().filter_map(tag);
            if tags().any(|(key, kind)| key == "type" && is_useful_relation(kind)) {
                let ways =
                    relation.members().filter(|member| member.member_type == RelMemberType::Way);
                let ways = ways.map(|member| member.member_id);
                block.add_element(id(ElementType::Relation, relation.id()), tags(), ways);
            } else {
                let members =
                    relation.members().filter(|m| m.member_type != RelMemberType::Relation);
                let members = members.map(|m| (m.member_id, m.member_type == RelMemberType::Node));
                block.routes.extend(Route::new(&tags().collect::<Vec<_>>(), members));
            }
        }
    }
    Decoded::Data(block, newest)
}
