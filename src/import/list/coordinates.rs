//! Positions in all the ways that people write them.

use std::sync::LazyLock;

use regex_lite::Regex;
use url::Url;

use super::row::{Field, Row};
use crate::{import::values::decimal, units::LatLon};

pub const SWAPPED: &str =
    "its latitude and longitude are swapped, and were read the other way round";
const DEGREE_MARKS: &[char] = &['°', 'º', '˚', ':'];
const LONGEST_PAIR: usize = 100;

pub fn swapped(at: LatLon) -> LatLon {
    LatLon { lat: at.lon, lon: at.lat }
}

/// A row's position. Exports write 0, 0 for none.
pub fn position(row: &Row, complaints: &mut Vec<String>) -> Option<LatLon> {
    let is_somewhere = |at: &LatLon| at.lat != 0.0 || at.lon != 0.0;
    let cells = [Field::Lat, Field::Lon, Field::Position].map(|field| row.get(field));
    let read = match cells {
        [Some(lat), Some(lon), _] => {
            angle(lat).zip(angle(lon)).and_then(|(lat, lon)| together(lat, lon))
        }
        [_, _, Some(both)] => pair(both).or_else(|| in_link(both)),
        [Some(alone), ..] | [_, Some(alone), _] => pair(alone).filter(|_| angle(alone).is_none()),
        [None, None, None] => Some(LatLon { lat: 0.0, lon: 0.0 }),
    };
    let written = || cells.into_iter().flatten().collect::<Vec<_>>().join(", ");
    match read {
        Some(at) if at.is_on_earth() && is_somewhere(&at) => return Some(at),
        Some(at) if at.is_on_earth() => {}
        Some(at) if swapped(at).is_on_earth() => {
            complaints.push(SWAPPED.to_owned());
            return Some(swapped(at));
        }
        Some(_) => complaints.push(format!("\"{}\" is not on the globe", written())),
        None => {
            complaints.push(format!("\"{}\" cannot be read as latitude and longitude", written()))
        }
    }
    let links = [Field::Link, Field::Website].into_iter().filter_map(|field| row.get(field));
    links
        .filter_map(|text| in_link(text).or_else(|| pair(text)))
        .find(|at| at.is_on_earth() && is_somewhere(at))
}

#[derive(Clone, Copy)]
struct Angle {
    degrees: f64,
    /// Known if a letter gives the hemisphere.
    is_latitude: Option<bool>,
}

fn angle(text: &str) -> Option<Angle> {
    if let Some(degrees) = decimal(text) {
        return Some(Angle { degrees, is_latitude: None });
    }
    // A spreadsheet may show the apostrophe that marks a cell as text.
    let text = text.trim().trim_start_matches('\'');
    let is_letter = |c: char| "NSEWnsew".contains(c);
    let letter =
        text.chars().next().into_iter().chain(text.chars().next_back()).find(|&c| is_letter(c));
    let letter = letter.map(|letter| letter.to_ascii_uppercase());
    let signed =
        text.strip_prefix(is_letter).or(text.strip_suffix(is_letter)).unwrap_or(text).trim();
    let unsigned = signed.strip_prefix(['+', '-', '−', '–']).unwrap_or(signed);
    let minus = signed != unsigned && !signed.starts_with('+');
    let size = sexagesimal(unsigned.trim_start())?;
    let is_marked = letter.is_some() || text.contains(DEGREE_MARKS) || decimal(unsigned).is_some();
    (is_marked && !(minus && matches!(letter, Some('N' | 'E')))).then_some(Angle {
        degrees: if minus || matches!(letter, Some('S' | 'W')) { -size } else { size },
        is_latitude: letter.map(|letter| letter == 'N' || letter == 'S'),
    })
}

/// Degrees, then perhaps minutes and seconds, each with its mark or none. Only the last part may
/// have decimals.
fn sexagesimal(mut text: &str) -> Option<f64> {
    let marks: [&[char]; 3] =
        [DEGREE_MARKS, &['\'', '′', '’', '´', ':'], &['"', '″', '”', '\'', '′', '’', '´']];
    let mut degrees = 0.0;
    for (marks, per_degree) in marks.into_iter().zip([1.0, 60.0, 3600.0]) {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        let number = &text[..text.len() - rest.len()];
        let part = decimal(number).filter(|&part| per_degree == 1.0 || part < 60.0)?;
        degrees += part / per_degree;
        text = rest.trim_start().trim_start_matches(marks).trim_start();
        if text.is_empty() || number.contains(['.', ',']) {
            break;
        }
    }
    text.is_empty().then_some(degrees)
}

/// Latitude comes first unless the letters say otherwise.
fn together(first: Angle, second: Angle) -> Option<LatLon> {
    let at = LatLon { lat: first.degrees, lon: second.degrees };
    match (first.is_latitude, second.is_latitude) {
        (Some(a), Some(b)) if a == b => None,
        (None, None) => Some(at),
        (Some(false), _) | (_, Some(true)) => Some(swapped(at)).filter(|at| at.is_on_earth()),
        _ => Some(at).filter(|at| at.is_on_earth()),
    }
}

/// Both coordinates in one text, if there is just one way to part them.
pub fn pair(text: &str) -> Option<LatLon> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST_PAIR)?;
    let bare = |text: &'_ str| {
        text.trim_matches(|c: char| c.is_whitespace() || "()[]".contains(c)).to_owned()
    };
    if let Some(point) = text.to_ascii_uppercase().strip_prefix("POINT") {
        let numbers = bare(point.trim_start().trim_start_matches('Z'));
        let mut numbers = numbers.split_whitespace().map(decimal);
        return Some(LatLon { lon: numbers.next()??, lat: numbers.next()?? });
    }
    let text = bare(text);
    let is_gap = |c: char| c.is_whitespace() || ",;/|".contains(c);
    let cuts = text.char_indices().filter(|&(_, c)| is_gap(c) || "NSns".contains(c));
    let mut readings = cuts.filter_map(|(at, c)| {
        let (first, second) = text.split_at(at + c.len_utf8());
        together(angle(first.trim_matches(is_gap))?, angle(second.trim_matches(is_gap))?)
    });
    let reading = readings.next()?;
    readings.all(|other| other == reading).then_some(reading)
}

/// The position in a link to a map. In Google's, `!3d` is the pin and `@` only the view.
fn in_link(link: &str) -> Option<LatLon> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let number = r"(-?\d+\.\d+)";
        [
            format!("!3d{number}!4d{number}"),
            format!("mlat={number}&mlon={number}"),
            format!(r"(?:[?&](?:q|ll|query)=|/search/|/place/|/@|geo:|#map=\d+/){number}(?:,|%2C|/)(?:\+|%20)?{number}"),
        ]
        .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
    });
    let is_map = ["map", "geo:", "osm"].iter().any(|hint| link.contains(hint));
    let (_, [lat, lon]) =
        PATTERNS.iter().filter(|_| is_map).find_map(|pattern| pattern.captures(link))?.extract();
    Some(LatLon { lat: decimal(lat)?, lon: decimal(lon)? })
}

/// What a link to a map searches for, unless that is a position.
pub fn name_in_link(link: &str) -> Option<String> {
    let url = Url::parse(link).ok()?;
    let in_path = url.path().split("/maps/place/").nth(1).and_then(|rest| rest.split('/').next());
    let in_path = in_path
        .and_then(|name| url::form_urlencoded::parse(name.as_bytes()).next().map(|(name, _)| name));
    let name =
        in_path.or_else(|| url.query_pairs().find(|(key, _)| key == "q").map(|(_, name)| name))?;
    pair(&name).is_none().then(|| name.into_owned())
}
