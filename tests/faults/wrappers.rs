//! Opens what checksums and compression wrap, changes it, and wraps it soundly again.

use std::io::{Cursor, Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flaneur::units::Random;
use flate2::{Compression, Crc, read};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::mutate::mutated;

const CITY_HEADER: usize = 20;

pub fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn all(mut reader: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// One section is changed or left out.
pub fn city(file: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let body = file.get(CITY_HEADER..).filter(|_| file.starts_with(b"FLANEUR\0"))?;
    let mut sections: Vec<([u8; 4], u32, Vec<u8>)> = postcard::from_bytes(body).ok()?;
    let index = random.below(sections.len());
    let (_, length, deflated) = sections.get_mut(index)?;
    let raw = mutated(&all(read::DeflateDecoder::new(&deflated[..]))?, random);
    *length = raw.len() as u32;
    *deflated = all(read::DeflateEncoder::new(&raw[..], Compression::fast()))?;
    if random.chance(0.03) {
        sections.remove(index);
    }
    let body = postcard::to_vec(&sections).ok()?;
    let words = [body.len() as u32, crc(&body)].map(u32::to_le_bytes);
    Some([&file[..12], words.as_flattened(), &body].concat())
}

pub fn link(link: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let (version, payload) = str::from_utf8(link).ok()?.trim().split_once('.')?;
    let json = all(read::GzDecoder::new(&BASE64_URL_SAFE_NO_PAD.decode(payload).ok()?[..]))?;
    let packed = all(read::GzEncoder::new(&mutated(&json, random)[..], Compression::fast()))?;
    Some(format!("{version}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed)).into())
}

/// One file is changed or left out.
pub fn archive(bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes.starts_with(b"PK").then_some(bytes)?)).ok()?;
    let file = |index| {
        let file = archive.by_index(index).ok()?;
        Some((String::from_utf8_lossy(file.name_raw()).into_owned(), all(file)?))
    };
    let mut files: Vec<(String, Vec<u8>)> = (0..).map_while(file).collect();
    let index = random.below(files.len());
    files[index].1 = mutated(&files.get(index)?.1, random);
    if random.chance(0.03) {
        files.remove(index);
    }
    zipped(&files)
}

pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, contents) in files {
        zip.start_file(name.as_ref(), options).ok()?;
        zip.write_all(contents.as_ref()).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}
