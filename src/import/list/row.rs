//! One record of any format, as text under the fields that Flaneur knows.

use rustc_hash::FxHashMap;

use super::{Entry, MOST_ENTRIES, Remark, entry};
use crate::city::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Id,
    Name,
    /// A name to fall back on.
    OtherName,
    Lat,
    Lon,
    /// Both coordinates.
    Position,
    /// A link to a map, or other text that may happen to hold a position.
    Link,
    Category,
    /// A looser category, which never corrects a place.
    Type,
    Hours,
    Minutes,
    Price,
    Fame,
    Wheelchair,
    Wikidata,
    Website,
    Description,
}

impl Field {
    /// The field that a column heading or a key stands for. A unit in brackets is ignored.
    pub fn named(heading: &str) -> Option<Field> {
        let bare = heading.split(['(', '[']).next().filter(|bare| bare.len() < 40)?;
        Some(match fold(bare).replace(' ', "").as_str() {
            "id" | "osmid" | "placeid" | "poiid" => Field::Id,
            "name" | "names" | "title" | "placename" | "poiname" | "nom" | "nome" | "nombre"
            | "naam" | "nimi" => Field::Name,
            "titel" | "titre" | "titulo" | "titolo" | "nazwa" | "название" => Field::Name,
            "place" | "places" | "businessname" | "label" | "alt" | "sight" | "attraction" => {
                Field::OtherName
            }
            "lat" | "latitude" | "y" | "breite" | "breitengrad" | "latitud" | "latitudine" => {
                Field::Lat
            }
            "lon" | "lng" | "long" | "longitude" | "x" | "lange" | "langengrad" | "longitud"
            | "longitudine" => Field::Lon,
            "coordinates" | "coordinate" | "coords" | "position" | "latlon" | "latlng"
            | "latlong" => Field::Position,
            "latitudelongitude" | "gps" | "wkt" | "geometry" | "koordinaten" | "coordonnees"
            | "coordenadas" => Field::Position,
            "location" | "googlemapsurl" | "googlemaps" | "map" | "maplink" | "link" => Field::Link,
            "category" | "kind" | "kategorie" | "categorie" | "categoria" => Field::Category,
            "type" | "sym" | "theme" | "tourism" | "amenity" => Field::Type,
            "openinghours" | "hours" | "openingtimes" | "offnungszeiten" | "horaires"
            | "horario" => Field::Hours,
            "minutes" | "duration" | "visitminutes" | "rideduration" | "minuten" | "minutos" => {
                Field::Minutes
            }
            "price" | "cost" | "charge" | "preis" | "prix" | "precio" | "preco" => Field::Price,
            "fame" => Field::Fame,
            "wheelchair" => Field::Wheelchair,
            "wikidata" => Field::Wikidata,
            "website" | "url" => Field::Website,
            "description" | "desc" | "content" | "note" | "notes" => Field::Description,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Row {
    cells: [String; Field::Description as usize + 1],
}

impl Row {
    /// The first value given for a field stands.
    pub fn set(&mut self, field: Field, value: &str) {
        let cell = &mut self.cells[field as usize];
        if cell.is_empty() {
            let value = value.trim();
            let is_blank = ["–", "n/a", "#n/a", "na", "null", "nan"]
                .iter()
                .any(|blank| value.eq_ignore_ascii_case(blank));
            let is_rule = value.bytes().all(|mark| mark == b'-' || mark == b':');
            cell.push_str(if is_blank || is_rule { "" } else { value });
        }
    }

    pub fn get(&self, field: Field) -> Option<&str> {
        Some(self.cells[field as usize].as_str()).filter(|cell| !cell.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// What has been read so far.
#[derive(Default)]
pub struct Rows {
    pub entries: Vec<Entry>,
    pub remarks: Vec<Remark>,
    /// Each text of hours with its rule, if it has one. Lists repeat them, and parsing is slow.
    rules: FxHashMap<String, Option<String>>,
    fields: FxHashMap<String, Option<Field>>,
}

impl Rows {
    pub fn is_full(&self) -> bool {
        self.entries.len().max(self.remarks.len() / 8) > MOST_ENTRIES
    }

    /// [`Field::named`], remembered.
    pub fn field(&mut self, key: &str) -> Option<Field> {
        if let Some(&known) = self.fields.get(key) {
            return known;
        }
        *self.fields.entry(key.to_owned()).or_insert(Field::named(key))
    }

    /// `source` names the record to its author, as in "row 7".
    pub fn add(&mut self, source: String, row: &Row) {
        if row.is_empty() || self.is_full() {
            return;
        }
        let rule = row.get(Field::Hours).and_then(|text| {
            self.rules.entry(text.to_owned()).or_insert_with(|| super::hours::rule(text)).clone()
        });
        let (entry, complaints) = entry::interpret(source, row, rule);
        self.remarks.extend(complaints.iter().map(|message| entry.remark(message)));
        if entry.label().is_empty() {
            self.remarks.push(entry.remark("it has no name, id or position, and was left out"));
        } else {
            self.entries.push(entry);
        }
    }

    pub fn remark(&mut self, source: String, row: &Row, message: &str) {
        let name = row.get(Field::Name).unwrap_or_default().to_owned();
        self.remarks.push(Remark { source, name, message: message.to_owned() });
    }
}
