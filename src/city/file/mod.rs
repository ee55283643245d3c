//! The city file: a header, then tagged sections that are compressed and read one by one.
//!
//! A reader skips the tags it does not know, so a release can add sections without a new version.

pub(super) mod geometry;
mod parts;

use std::{
    io::{Read, Write},
    sync::Arc,
};

use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
pub use parts::{Part, Parts};
#[cfg(feature = "import")]
use rayon::join;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Basemap, City, Meta, Place, Spot, Streets};

const MAGIC: &[u8; 8] = b"FLANEUR\0";
const VERSION: u32 = 1;
/// The magic, then the version, the length of the rest and its CRC-32, each a little-endian u32.
const HEADER: usize = 20;
const LARGEST_SECTION: u32 = 256 << 20;
/// Quick: the columns of differences have few repeats for a harder search to find.
const LEVEL: u32 = 3;

type Tag = [u8; 4];
const META: Tag = *b"meta";
const PLACES: Tag = *b"plac";
const SPOTS: Tag = *b"spot";
const STREETS: Tag = *b"walk";
const BASEMAP: Tag = *b"base";
/// Every other section is a [`Part`].
const FIXED: [Tag; 4] = [META, PLACES, SPOTS, STREETS];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CityFileError {
    #[error("this is not a Flaneur city file")]
    Foreign,
    #[error("the city file is of version {0}, which needs a newer Flaneur")]
    Newer(u32),
    #[error("the city file is cut off: download or copy it again")]
    CutOff,
    #[error("the city file is damaged ({0}): download or pack it again")]
    Damaged(&'static str),
}

use CityFileError::Damaged;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Section<'a> {
    tag: Tag,
    unpacked: u32,
    deflated: &'a [u8],
}

/// A checked file, of which nothing is decoded until it is asked for.
pub struct CityFile<'a> {
    sections: Vec<Section<'a>>,
}

impl<'a> CityFile<'a> {
    /// Whether the bytes begin as a city file does.
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn open(bytes: &'a [u8]) -> Result<CityFile<'a>, CityFileError> {
        if !CityFile::recognises(bytes) {
            return Err(CityFileError::Foreign);
        }
        let (header, body) = bytes.split_at_checked(HEADER).ok_or(CityFileError::CutOff)?;
        let (words, _) = header[MAGIC.len()..].as_chunks();
        let [version, length, checksum] = [0, 1, 2].map(|word| u32::from_le_bytes(words[word]));
        if version > VERSION {
            return Err(CityFileError::Newer(version));
        }
        if body.len() < length as usize {
            return Err(CityFileError::CutOff);
        }
        if crc(body) != checksum {
            return Err(Damaged("wrong checksum"));
        }
        Ok(CityFile { sections: postcard::from_bytes(body).map_err(|_| Damaged("contents"))? })
    }

    pub fn city(&self) -> Result<City, CityFileError> {
        Ok(City {
            meta: self.meta()?,
            places: self.places()?,
            spots: self.spots()?,
            streets: Arc::new(self.streets()?),
            parts: self.parts(),
        })
    }

    pub fn parts(&self) -> Parts {
        let parts = self.sections.iter().filter(|section| !FIXED.contains(&section.tag));
        let own = |&Section { tag, unpacked, deflated }: &Section| Deflated {
            tag,
            unpacked,
            bytes: deflated.into(),
        };
        Parts(parts.map(own).collect())
    }

    pub fn meta(&self) -> Result<Meta, CityFileError> {
        let sound = |meta: &Meta| {
            let offsets = meta.zone.changes.iter().map(|change| change.1).chain([meta.zone.offset]);
            let holidays = meta.holidays.public.iter().chain(&meta.holidays.regional);
            meta.bounds.is_valid()
                && meta.centre.is_on_earth()
                && offsets.map(i32::unsigned_abs).all(|offset| offset < 86_400)
                && holidays.map(chrono::Datelike::year).all(|year| (1900..2200).contains(&year))
        };
        self.json(META).filter(sound).ok_or(Damaged("description"))
    }

    pub fn places(&self) -> Result<Vec<Place>, CityFileError> {
        let sound = |place: &Place| {
            let mut links = place.website.iter().chain(&place.description_source);
            place.at.is_on_earth()
                && place.door().is_on_earth()
                && place.fame <= 100
                && place.wikipedia.as_deref().is_none_or(|text| Place::article(text).is_some())
                && links.all(|link| link.starts_with("http://") || link.starts_with("https://"))
        };
        let places: Option<Vec<Place>> = self.json(PLACES);
        places.filter(|places| places.iter().all(sound)).ok_or(Damaged("places"))
    }

    pub fn spots(&self) -> Result<Vec<Spot>, CityFileError> {
        let spots: Option<Vec<Spot>> = self.json(SPOTS);
        spots.filter(|all| all.iter().all(|spot| spot.at.is_on_earth())).ok_or(Damaged("spots"))
    }

    pub fn streets(&self) -> Result<Streets, CityFileError> {
        self.unpack(STREETS).and_then(|raw| geometry::read_streets(&raw)).ok_or(Damaged("streets"))
    }

    pub fn basemap(&self) -> Result<Basemap, CityFileError> {
        self.unpack(BASEMAP).and_then(|raw| Basemap::read(&raw)).ok_or(Damaged(Basemap::NAME))
    }

    pub fn write(city: &City, basemap: &Basemap) -> Vec<u8> {
        let (map, (streets, text)) = join(
            || Deflated::new(BASEMAP, &basemap.write()),
            || {
                join(
                    || Deflated::new(STREETS, &geometry::write_streets(&city.streets, 1)),
                    || text_sections(city),
                )
            },
        );
        let sections: Vec<Deflated> = text.into_iter().chain([streets, map]).collect();
        CityFile { sections: Vec::new() }.replacing(&sections, &city.parts)
    }

    /// This file with the description, places, spots and parts of `city`. Its map stays as it is.
    pub fn rewrite(&self, city: &City) -> Vec<u8> {
        self.replacing(&text_sections(city), &city.parts)
    }

    fn replacing(&self, sections: &[Deflated], parts: &Parts) -> Vec<u8> {
        let kept =
            self.sections.iter().filter(|old| FIXED.contains(&old.tag) || old.tag == BASEMAP);
        let parts = parts.0.iter().filter(|part| part.tag != BASEMAP).map(Deflated::section);
        let mut all: Vec<Section> = sections.iter().map(Deflated::section).collect();
        all.extend(kept.filter(|old| sections.iter().all(|new| new.tag != old.tag)));
        all.extend(parts);
        let body = binary(&all);
        let words = [VERSION, body.len() as u32, crc(&body)].map(u32::to_le_bytes);
        [MAGIC, words.as_flattened(), &body].concat()
    }

    fn json<T: DeserializeOwned>(&self, tag: Tag) -> Option<T> {
        serde_json::from_str(str::from_utf8(&self.unpack(tag)?).ok()?).ok()
    }

    fn unpack(&self, tag: Tag) -> Option<Vec<u8>> {
        self.sections.iter().find(|section| section.tag == tag)?.unpack()
    }
}

/// The planner reads it only to tell pleasant streets.
impl Part for Basemap {
    const TAG: Tag = BASEMAP;
    const NAME: &'static str = "basemap";

    fn read(bytes: &[u8]) -> Option<Basemap> {
        geometry::read_basemap(bytes)
    }

    fn write(&self) -> Vec<u8> {
        geometry::write_basemap(self)
    }
}

impl Section<'_> {
    fn unpack(self) -> Option<Vec<u8>> {
        // Deflate cannot shrink anything more than 1,032 times.
        let possible = self.deflated.len().saturating_mul(1032).min(LARGEST_SECTION as usize);
        let length = Some(self.unpacked as usize).filter(|&length| length <= possible)?;
        let mut raw = vec![0; length];
        DeflateDecoder::new(self.deflated).read_exact(&mut raw).ok()?;
        Some(raw)
    }
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

#[derive(Clone, Debug, PartialEq)]
struct Deflated {
    tag: Tag,
    unpacked: u32,
    bytes: Arc<[u8]>,
}

impl Deflated {
    fn new(tag: Tag, raw: &[u8]) -> Deflated {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
        let bytes = encoder.write_all(raw).and_then(|()| encoder.finish());
        Deflated {
            tag,
            unpacked: raw.len() as u32,
            bytes: bytes.expect("writing to memory succeeds").into(),
        }
    }

    fn section(&self) -> Section<'_> {
        Section { tag: self.tag, unpacked: self.unpacked, deflated: &self.bytes }
    }
}

fn text_sections(city: &City) -> [Deflated; 3] {
    [(META, json(&city.meta)), (PLACES, json(&city.places)), (SPOTS, json(&city.spots))]
        .map(|(tag, raw)| Deflated::new(tag, &raw))
}

/// The page's first module has no thread pool.
#[cfg(not(feature = "import"))]
fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
    (a(), b())
}

fn json(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    serde_json::to_vec(value).expect("a city has no maps with keys other than text")
}

pub(super) fn binary(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every sequence has a known length")
}
