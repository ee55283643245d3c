//! The .osm format, as the OpenStreetMap site, Overpass and editors write it.

use super::{
    Block, Extract,
    text::{Written, check_remark, date},
};
use crate::{
    city::Bounds,
    import::{
        PackError,
        xml::{Attributes, Step, walk},
    },
    units::LatLon,
};

pub fn read(text: &str, block: &mut Block, extract: &mut Extract) -> Result<(), PackError> {
    let (mut element, mut remarks) = (None::<Written>, String::new());
    walk(text, |step| match (step, &mut element) {
        (Step::Open(kind @ ("node" | "way" | "relation"), attributes), _) => {
            let edited = attributes.get("timestamp").filter(|_| kind == "way");
            extract.date = extract.date.max(edited.and_then(|time| date(&time)));
            element = begin(kind, attributes);
        }
        (Step::Open(name, attributes), Some(element)) => add_part(element, name, attributes),
        (Step::Open("bounds", attributes), None) => {
            let earlier = extract.declared.into_iter().chain(bounds(attributes));
            extract.declared = Bounds::around(earlier.flat_map(Bounds::corners));
        }
        (Step::Open("meta", attributes), None) => {
            extract.date = attributes.get("osm_base").and_then(|time| date(&time));
        }
        (Step::Close("node" | "way" | "relation", _), _) => {
            element.take().inspect(|whole| whole.add_to(block));
        }
        (Step::Close("remark", remark), _) => remarks.push_str(remark),
        _ => {}
    })?;
    check_remark(&remarks)
}

/// Nothing for an element that an editor has deleted.
fn begin(kind: &str, attributes: Attributes) -> Option<Written> {
    let is = |name, value| attributes.get(name).is_some_and(|found| found == value);
    (!is("action", "delete") && !is("visible", "false")).then_some(Written {
        kind: kind.to_owned(),
        id: attributes.parsed("id")?,
        lat: attributes.parsed("lat"),
        lon: attributes.parsed("lon"),
        ..Written::default()
    })
}

fn add_part(element: &mut Written, name: &str, attributes: Attributes) {
    let text = |name| attributes.get(name).unwrap_or_default().into_owned();
    let position =
        || Some(LatLon { lat: attributes.parsed("lat")?, lon: attributes.parsed("lon")? });
    match name {
        "tag" => drop(element.tags.insert(text("k"), text("v"))),
        "center" => element.center = position(),
        "member" => {
            let id = attributes.parsed("ref").unwrap_or_default();
            element.members.push(Written { kind: text("type"), id, ..Written::default() });
        }
        "nd" => match element.members.last_mut() {
            Some(member) => member.geometry.push(position()),
            None => {
                let (before, at) = (element.nodes.len(), position());
                element.nodes.extend(attributes.parsed::<i64>("ref"));
                if at.is_some() || !element.geometry.is_empty() {
                    element.geometry.resize(before.max(element.geometry.len()), None);
                    element.geometry.push(at);
                }
            }
        },
        _ => {}
    }
}

fn bounds(attributes: Attributes) -> Option<Bounds> {
    Some(Bounds {
        west: attributes.parsed("minlon")?,
        south: attributes.parsed("minlat")?,
        east: attributes.parsed("maxlon")?,
        north: attributes.parsed("maxlat")?,
    })
}
