//! KML placemarks and GPX waypoints.

use super::{
    ListError,
    row::{Field, Row, Rows},
};
use crate::{
    city::Bounds,
    import::{
        values::decimal,
        xml::{Step, walk},
    },
    units::LatLon,
};

#[derive(Default)]
struct Placemark {
    row: Row,
    is_line: bool,
    in_point: bool,
    /// The field that the open `Data` element gives.
    data: Option<Field>,
    outline: String,
}

pub fn read_kml(text: &str, rows: &mut Rows) -> Result<(), ListError> {
    let (mut open, mut count) = (None::<Placemark>, 0);
    Ok(walk(text, |step| match (step, &mut open) {
        (Step::Open("Placemark", _), _) => open = Some(Placemark::default()),
        (Step::Close("Placemark", _), _) => {
            count += 1;
            open.take().unwrap_or_default().add(format!("placemark {count}"), rows);
        }
        (Step::Open("LineString" | "Track", _), Some(mark)) => mark.is_line = true,
        (Step::Open("Point", _), Some(mark)) => mark.in_point = true,
        (Step::Open("Data" | "SimpleData", attributes), Some(mark)) => {
            mark.data = attributes.get("name").and_then(|key| rows.field(&key));
        }
        (Step::Close("value" | "SimpleData", value), Some(mark)) => {
            mark.data.take().inspect(|&field| mark.row.set(field, value));
        }
        (Step::Close("name", name), Some(mark)) => mark.row.set(Field::Name, name),
        (Step::Close("address", address), Some(mark)) => mark.row.set(Field::OtherName, address),
        (Step::Close("description", text), Some(mark)) => mark.row.set(Field::Description, text),
        (Step::Close("coordinates", text), Some(mark)) if mark.in_point => {
            match text.split(',').collect::<Vec<_>>()[..] {
                [lon, lat] | [lon, lat, _] => {
                    mark.row.set(Field::Lat, lat);
                    mark.row.set(Field::Lon, lon);
                }
                _ => mark.row.set(Field::Lat, &format!("longitude first: {text}")),
            }
            mark.in_point = false;
        }
        (Step::Close("coordinates", text), Some(mark)) if mark.outline.is_empty() => {
            text.clone_into(&mut mark.outline)
        }
        _ => {}
    })?)
}

impl Placemark {
    fn add(mut self, source: String, rows: &mut Rows) {
        let corners = self.outline.split_whitespace().filter_map(|corner| {
            let mut numbers = corner.split(',').map(decimal);
            Some([numbers.next()??, numbers.next()??])
        });
        add_shape(source, &mut self.row, corners, self.is_line, rows);
    }
}

/// Adds a record whose shape has these corners, each longitude first. An area counts as its
/// middle; a track is no place.
pub fn add_shape(
    source: String,
    row: &mut Row,
    corners: impl Iterator<Item = [f64; 2]>,
    is_line: bool,
    rows: &mut Rows,
) {
    if row.get(Field::Lat).is_none() {
        if is_line {
            return rows.remark(source, row, "it is a line, not a place, and was left out");
        }
        let corners = corners.map(|[lon, lat]| LatLon { lat, lon });
        if let Some(middle) = Bounds::around(corners).map(|bounds| bounds.centre()) {
            row.set(Field::Lat, &middle.lat.to_string());
            row.set(Field::Lon, &middle.lon.to_string());
        }
    }
    rows.add(source, row);
}

/// Waypoints, and the points of a route that have names.
pub fn read_gpx(text: &str, rows: &mut Rows) -> Result<(), ListError> {
    let (mut open, mut in_link, mut count) = (None::<Row>, false, 0);
    Ok(walk(text, |step| match (step, &mut open) {
        (Step::Open("wpt" | "rtept", attributes), _) => {
            let row = open.insert(Row::default());
            row.set(Field::Lat, &attributes.get("lat").unwrap_or_default());
            row.set(Field::Lon, &attributes.get("lon").unwrap_or_default());
        }
        (Step::Close(point @ ("wpt" | "rtept"), _), _) => {
            if let Some(row) =
                open.take().filter(|row| point == "wpt" || row.get(Field::Name).is_some())
            {
                count += 1;
                rows.add(format!("waypoint {count}"), &row);
            }
        }
        (Step::Open("link", attributes), Some(row)) => {
            in_link = true;
            row.set(Field::Website, &attributes.get("href").unwrap_or_default());
        }
        (Step::Close("link", _), _) => in_link = false,
        (Step::Close(key @ ("name" | "desc" | "type" | "sym"), value), Some(row)) if !in_link => {
            rows.field(key).inspect(|&field| row.set(field, value));
        }
        _ => {}
    })?)
}
