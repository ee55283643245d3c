//! The position and time in a photo's EXIF data. The picture itself is never decoded.

use std::io::Cursor;

use exif::{Exif, In, Reader, Tag, Value};

use super::columns::of_stamp;
use crate::{
    import::sheet,
    mining::{Evidence, Sighting, When},
    units::LatLon,
};

/// JPEG, TIFF and the raw formats built on it, PNG, WebP, and HEIF or AVIF.
pub fn recognises(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 5] = [b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"\x89PNG", b"RIFF"];
    starts.iter().any(|start| bytes.starts_with(start)) || bytes.get(4..8) == Some(b"ftyp")
}

/// A photo that says nothing is still counted.
pub fn add(evidence: &mut Evidence, owner: &str, bytes: &[u8]) {
    let ((at, time), visitor) = (read(bytes), evidence.visitors.number(owner));
    let at = at.map(Into::into);
    evidence.sightings.push(Sighting { visitor, time, at, photos: 1, ..Sighting::default() });
}

pub fn read(bytes: &[u8]) -> (Option<LatLon>, Option<When>) {
    let read = Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    let exif = read.or_else(|error| error.distill_partial_result(drop));
    exif.map_or((None, None), |exif| (position(&exif), time(&exif)))
}

fn text(exif: &Exif, tag: Tag) -> Option<&str> {
    let Value::Ascii(texts) = &exif.get_field(tag, In::PRIMARY)?.value else { return None };
    str::from_utf8(texts.first()?).ok()
}

/// Degrees or hours, from their minutes and seconds.
fn sexagesimal(exif: &Exif, tag: Tag) -> Option<f64> {
    let Value::Rational(parts) = &exif.get_field(tag, In::PRIMARY)?.value else { return None };
    let sum: f64 =
        parts.iter().zip([1.0, 60.0, 3600.0]).map(|(part, per)| part.to_f64() / per).sum();
    sum.is_finite().then_some(sum)
}

fn position(exif: &Exif) -> Option<LatLon> {
    let angle = |size: Tag, side: Tag| {
        let sign = if matches!(text(exif, side), Some("S" | "W")) { -1.0 } else { 1.0 };
        Some(sign * sexagesimal(exif, size)?)
    };
    let lat = angle(Tag::GPSLatitude, Tag::GPSLatitudeRef)?;
    let lon = angle(Tag::GPSLongitude, Tag::GPSLongitudeRef)?;
    Some(LatLon { lat, lon }).filter(|at| at.is_on_earth() && (lat, lon) != (0.0, 0.0))
}

/// The satellites' time is preferred to that of a clock which names no zone: it may be home's.
fn time(exif: &Exif) -> Option<When> {
    let stamp = |text: &str| sheet::stamp(text, || None).map(of_stamp);
    let shown = text(exif, Tag::DateTimeOriginal).or_else(|| text(exif, Tag::DateTime));
    let zoned = shown.zip(text(exif, Tag::OffsetTimeOriginal));
    let zoned = zoned.and_then(|(shown, offset)| stamp(&format!("{shown}{offset}")));
    let satellites = || {
        let hours = sexagesimal(exif, Tag::GPSTimeStamp).filter(|hours| *hours < 25.0)?;
        let midnight = stamp(text(exif, Tag::GPSDateStamp)?)?.seconds();
        Some(When::Utc(midnight + (hours * 3600.0).round() as i64))
    };
    zoned.or_else(satellites).or_else(|| stamp(shown?))
}
