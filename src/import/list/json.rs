//! GeoJSON, Google Takeout in both layouts, Overpass replies, and plain arrays of records.

use serde_json::Value;

use super::{
    ListError, damaged,
    markup::add_shape,
    row::{Field, Row, Rows},
};

/// A pasted list may begin with a bracket too: `[ ] Louvre`.
pub fn recognises(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next(), marks.next()),
        (Some('{'), ..) | (Some('['), Some('{' | '"'), _) | (Some('['), Some(']'), None)
    )
}

pub fn read(text: &str, rows: &mut Rows) -> Result<(), ListError> {
    let document: Value = serde_json::from_str(text).map_err(damaged)?;
    if let Some(remark) = document["remark"].as_str().filter(|remark| remark.contains("error")) {
        return Err(ListError::Overpass(remark.to_owned()));
    }
    let lists = ["features", "elements", "places"].map(|key| &document[key]);
    let records = match lists.into_iter().chain([&document]).find_map(Value::as_array) {
        Some(records) => &records[..],
        None if document["type"] == "Feature" => std::slice::from_ref(&document),
        None => return Err(ListError::Foreign),
    };
    let is_osm = document["elements"].is_array();
    for (number, record) in
        (1..).zip(records).filter(|(_, record)| !is_osm || record["tags"].is_object())
    {
        add(format!("entry {number}"), record, is_osm, rows);
    }
    Ok(())
}

fn add(source: String, record: &Value, is_osm: bool, rows: &mut Rows) {
    let (mut row, geometry) = (Row::default(), &record["geometry"]);
    let mut corners = Vec::new();
    gather_corners(&geometry["coordinates"], &mut corners);
    if let (Some([lon, lat, ..]), true) =
        (geometry["coordinates"].as_array().map(Vec::as_slice), geometry["type"] == "Point")
    {
        row.set(Field::Lat, &text(lat));
        row.set(Field::Lon, &text(lon));
    }
    if is_osm {
        row.set(Field::Id, &format!("{}/{}", text(&record["type"]), record["id"]));
        [&record["tags"], record, &record["center"]]
            .into_iter()
            .for_each(|part| fill(&mut row, part, 0, rows));
        let sides = |lon: &str, lat: &str| {
            Some([record["bounds"][lon].as_f64()?, record["bounds"][lat].as_f64()?])
        };
        corners.extend(sides("minlon", "minlat").into_iter().chain(sides("maxlon", "maxlat")));
    } else if record.get("properties").is_some() || geometry.is_object() {
        fill(&mut row, &record["properties"], 2, rows);
        row.set(Field::Id, record["id"].as_str().unwrap_or_default());
    } else {
        row.set(Field::Name, record.as_str().unwrap_or_default());
        fill(&mut row, record, 1, rows);
    }
    let is_line = geometry["type"].as_str().is_some_and(|kind| kind.ends_with("LineString"));
    add_shape(source, &mut row, corners.into_iter(), is_line, rows);
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// Takes an object's own keys first, then those of the objects in it.
fn fill(row: &mut Row, object: &Value, depth: u8, rows: &mut Rows) {
    let pairs = || object.as_object().into_iter().flatten();
    for (key, value) in pairs() {
        // In map data these two are kinds, not names.
        if let Some(field) =
            rows.field(key).filter(|_| key != "attraction" && (key != "place" || depth > 0))
        {
            row.set(field, &text(value));
        }
    }
    for (_, inner) in pairs().filter(|_| depth > 0) {
        fill(row, inner, depth - 1, rows);
    }
}

fn gather_corners(nested: &Value, corners: &mut Vec<[f64; 2]>) {
    match nested[0].as_f64().zip(nested[1].as_f64()) {
        Some(corner) => corners.push(corner.into()),
        None => {
            nested.as_array().into_iter().flatten().for_each(|inner| gather_corners(inner, corners))
        }
    }
}
