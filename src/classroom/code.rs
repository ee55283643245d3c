//! A setup as a code that can be typed, and that a link carries: a version, the setup in Postcard
//! and a checksum, in Crockford's Base32, which forgives case and look-alike letters.

use std::io::{Read, Write};

use data_encoding::{Encoding, Specification};
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};

use super::{ClassroomError, Setup, within};

const VERSION: u8 = 1;
/// Set in the first byte if the setup is deflated, which pays only for files and many changes.
const DEFLATED: u8 = 0x80;
const MOST_LETTERS: u32 = 200_000;
const MOST_BYTES: u32 = 4 << 20;

pub fn write_code(setup: &Setup) -> Result<String, ClassroomError> {
    let plain = postcard::to_vec(setup).map_err(|_| ClassroomError::Damaged)?;
    within("the size of a shared problem, in bytes,", plain.len() as u64, 0, MOST_BYTES)?;
    let mut packer = DeflateEncoder::new(vec![VERSION | DEFLATED], Compression::default());
    let packed = packer.write_all(&plain).and_then(|()| packer.finish()).ok();
    let plain = [&[VERSION], &plain[..]].concat();
    let mut bytes = packed.filter(|packed| 2 * packed.len() < plain.len()).unwrap_or(plain);
    bytes.extend(checksum(&bytes));
    let letters: Vec<char> = base32().encode(&bytes).chars().collect();
    let code = letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-");
    within("the length of a code", code.len() as u64, 0, MOST_LETTERS).map(|()| code)
}

/// Takes a code, or a whole link that ends in one.
pub fn read_code(text: &str) -> Result<Setup, ClassroomError> {
    let code = text.rsplit('=').next().unwrap_or(text);
    within("the length of a code", code.len() as u64, 0, MOST_LETTERS)?;
    let bytes = base32().decode(code.as_bytes()).map_err(|_| ClassroomError::Damaged)?;
    let body = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum);
    let (&first, payload) =
        body.and_then(|(body, _)| body.split_first()).ok_or(ClassroomError::Damaged)?;
    if first & !DEFLATED > VERSION {
        return Err(ClassroomError::Newer);
    }
    let mut plain = payload.to_vec();
    if first & DEFLATED != 0 {
        plain.clear();
        let mut unpacker = DeflateDecoder::new(payload).take(MOST_BYTES.into());
        unpacker.read_to_end(&mut plain).map_err(|_| ClassroomError::Damaged)?;
    }
    let setup: Setup = postcard::from_bytes(&plain).map_err(|_| ClassroomError::Damaged)?;
    setup.check().map(|()| setup)
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    let mut crc = Crc::new();
    crc.update(bytes);
    (crc.sum() as u16).to_le_bytes()
}

fn base32() -> Encoding {
    let mut alphabet = Specification::new();
    alphabet.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet.translate.from.push_str("abcdefghjkmnpqrstvwxyzOoIiLl");
    alphabet.translate.to.push_str("ABCDEFGHJKMNPQRSTVWXYZ001111");
    alphabet.ignore.push_str("- \t\r\n");
    alphabet.encoding().expect("the alphabet has 32 distinct letters")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_version_is_refused_as_such() {
        let bytes = [&[VERSION + 1, 7][..], &checksum(&[VERSION + 1, 7])].concat();
        assert_eq!(read_code(&base32().encode(&bytes)), Err(ClassroomError::Newer));
    }
}
