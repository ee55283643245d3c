//! What one record of a list says about a place.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::{
    Remark, coordinates,
    row::{Field, Row},
    wikitext, words,
};
use crate::{
    city::{Kind, Point, Wheelchair, fold},
    import::values,
    units::LatLon,
};

const LONGEST_NAME: usize = 200;

/// Saved lists hold it as JSON, so every field has a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    /// Where it stands in its file, such as "row 7".
    pub source: String,
    pub id: Option<String>,
    /// Empty if the record has none.
    pub name: String,
    pub at: Option<LatLon>,
    /// As stated, so it corrects a place.
    pub kind: Option<Kind>,
    /// From its name or a loose type, so it serves only for a new place.
    pub likely_kind: Option<Kind>,
    /// A hotel: somewhere to start from, not to visit.
    pub lodging: bool,
    /// A readable rule, or else the text as it was written.
    pub opening_hours: Option<String>,
    pub minutes: Option<u16>,
    pub price_cents: Option<u32>,
    /// 0 removes the place.
    pub fame: Option<u8>,
    pub wheelchair: Option<Wheelchair>,
    pub wikidata: Option<String>,
    pub website: Option<String>,
    pub description: Option<String>,
}

impl Entry {
    /// Its name, or failing that its id or its position.
    pub fn label(&self) -> String {
        let position = || self.at.map(|at| format!("{:.5}, {:.5}", at.lat, at.lon));
        let name = Some(&self.name).filter(|name| !name.is_empty());
        name.or(self.id.as_ref())
            .or(self.wikidata.as_ref())
            .cloned()
            .or_else(position)
            .unwrap_or_default()
    }

    /// The id of the place that it adds. The same record always gives the same one.
    pub fn place_id(&self) -> String {
        self.id.clone().unwrap_or_else(|| {
            let at = self.at.map(Point::from).unwrap_or_default();
            let mut sum = flate2::Crc::new();
            sum.update(format!("{} {} {}", fold(&self.name), at.lat / 10, at.lon / 10).as_bytes());
            let words: String = fold(&self.name).replace(' ', "-").chars().take(24).collect();
            format!("list/{words}-{:08x}", sum.sum())
        })
    }

    pub fn place_kind(&self) -> Kind {
        self.kind.or(self.likely_kind).unwrap_or(Kind::Landmark)
    }

    pub(super) fn remark(&self, message: &str) -> Remark {
        Remark { source: self.source.clone(), name: self.label(), message: message.to_owned() }
    }
}

/// The entry, and what is wrong with the row. `rule` is what its hours were read as.
pub fn interpret(source: String, row: &Row, rule: Option<String>) -> (Entry, Vec<String>) {
    let mut cells = Cells { row, complaints: Vec::new() };
    let (name, listed_as) = name(row);
    let loose = row.get(Field::Type).or(listed_as.as_deref());
    let lodging = row.get(Field::Category).or(loose).is_some_and(words::is_lodging);
    let category = |text: &str| if lodging { Some(None) } else { words::kind(text).map(Some) };
    let rule = cells.read(Field::Hours, |_| rule, "as hours: write them like Tu-Su 10:00-18:00");
    let entry = Entry {
        source,
        id: row.get(Field::Id).map(id),
        at: coordinates::position(row, &mut cells.complaints),
        kind: cells
            .read(Field::Category, category, "as a category, such as museum or park")
            .flatten(),
        likely_kind: loose.and_then(words::kind).or_else(|| words::kind_in_name(&name)),
        lodging,
        opening_hours: rule.or(row.get(Field::Hours).map(str::to_owned)),
        minutes: cells.read(Field::Minutes, minutes, "as minutes from 1 to 1440"),
        price_cents: cells.read(Field::Price, price, "as a price"),
        fame: cells.read(Field::Fame, fame, "as fame from 0 to 100"),
        wheelchair: cells.read(
            Field::Wheelchair,
            values::wheelchair,
            "as wheelchair access: yes, limited or no",
        ),
        wikidata: row
            .get(Field::Wikidata)
            .filter(|item| values::is_wikidata_item(item))
            .map(str::to_owned),
        website: row.get(Field::Website).and_then(values::web_address),
        description: row
            .get(Field::Description)
            .map(wikitext::plain)
            .filter(|text| !text.is_empty()),
        name,
    };
    (entry, cells.complaints)
}

struct Cells<'a> {
    row: &'a Row,
    complaints: Vec<String>,
}

impl Cells<'_> {
    fn read<T>(
        &mut self,
        field: Field,
        read: impl FnOnce(&str) -> Option<T>,
        wanted: &str,
    ) -> Option<T> {
        let text = self.row.get(field)?;
        let value = read(text);
        if value.is_none() {
            self.complaints.push(format!("\"{text}\" cannot be read {wanted}"));
        }
        value
    }
}

/// The name, and the type that Wikivoyage's exports put after it: "Louvre (Paris, see)".
fn name(row: &Row) -> (String, Option<String>) {
    let written = [Field::Name, Field::OtherName].into_iter().filter_map(|field| row.get(field));
    let linked =
        || row.get(Field::Link).or(row.get(Field::Website)).and_then(coordinates::name_in_link);
    let name = written
        .map(wikitext::plain)
        .find(|name| !name.is_empty())
        .or_else(linked)
        .unwrap_or_default();
    let split =
        name.strip_suffix(')').and_then(|rest| rest.rsplit_once(", ")).and_then(|(rest, kind)| {
            Some((rest.rsplit_once(" (").filter(|_| wikitext::is_listing_type(kind))?.0, kind))
        });
    let bare = split.map_or(name.as_str(), |(bare, _)| bare);
    (bare.chars().take(LONGEST_NAME).collect(), split.map(|(_, kind)| kind.to_owned()))
}

/// An OpenStreetMap id may be given in any case, or as the element's address.
fn id(text: &str) -> String {
    let lower = text.to_lowercase();
    let short = lower.rsplit("openstreetmap.org/").next().unwrap_or_default();
    if is_map_id(short) { short } else { text }.to_owned()
}

pub fn is_map_id(id: &str) -> bool {
    id.split_once('/').is_some_and(|(kind, number)| {
        matches!(kind, "node" | "way" | "relation") && number.parse::<i64>().is_ok()
    })
}

fn minutes(text: &str) -> Option<u16> {
    static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)^(?:([\d.,]+)\s*(?:hours?|hrs?|h|:))?\s*(?:([\d.,]+)(?::00)?\s*(?:minutes?|mins?|m)?\.?)?$";
        Regex::new(pattern).expect("a valid pattern")
    });
    let minutes = values::decimal(text).or_else(|| {
        let parts = LENGTH.captures(text)?;
        let part =
            |index| parts.get(index).map_or(Some(0.0), |part| values::decimal(part.as_str()));
        Some(part(1)? * 60.0 + part(2)?)
    })?;
    (1.0..=1440.0).contains(&minutes).then(|| minutes.round() as u16)
}

fn price(text: &str) -> Option<u32> {
    let free = ["free", "gratis", "gratuit", "frei", "kostenlos"]
        .iter()
        .any(|word| text.to_lowercase().starts_with(word));
    if free {
        Some(0)
    } else {
        values::price_in_prose(text).filter(|_| !text.starts_with(['-', '−']))
    }
}

fn fame(text: &str) -> Option<u8> {
    values::decimal(text).filter(|fame| (0.0..=100.0).contains(fame)).map(|fame| fame.ceil() as u8)
}
