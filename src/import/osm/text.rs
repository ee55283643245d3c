//! What .osm and Overpass JSON have in common: an element that may carry its own geometry.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::Deserialize;

use super::{
    Block, ElementId, ElementType, Extract, Route,
    block::{is_useful_key, is_useful_relation},
};
use crate::{
    city::Point,
    import::{self, PackError},
    units::LatLon,
};

/// Ids from here down are made up, for geometry that comes without any.
const UNNAMED: i64 = -(1 << 40);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(alias = "ref")]
    pub id: i64,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
    pub center: Option<LatLon>,
    pub nodes: Vec<i64>,
    /// With a gap for each node outside the box that was asked for.
    pub geometry: Vec<Option<LatLon>>,
    pub members: Vec<Written>,
    pub tags: BTreeMap<String, String>,
}

pub fn read(bytes: &[u8], extract: &mut Extract) -> Result<(), PackError> {
    let text = import::decode(bytes);
    let mut block = Block::default();
    if text.trim_start().starts_with('{') {
        super::json::read(&text, &mut block, extract)?;
    } else {
        match import::xml::root(&text).as_deref() {
            Some("osm") => super::xml::read(&text, &mut block, extract)?,
            Some("html") => return Err(PackError::WebPage),
            _ => return Err(PackError::Foreign),
        }
    }
    extract.add(block)
}

/// Overpass reports a query that ran out of time or memory in a reply that is otherwise sound.
pub fn check_remark(remark: &str) -> Result<(), PackError> {
    if remark.contains("error") {
        Err(PackError::Overpass(remark.trim().to_owned()))
    } else {
        Ok(())
    }
}

/// The date at the start of a time such as `2021-08-01T23:59:58Z`.
pub fn date(timestamp: &str) -> Option<NaiveDate> {
    timestamp.get(..10)?.parse().ok()
}

impl Written {
    pub fn add_to(&self, block: &mut Block) {
        let tags = self.tags.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let tags = tags.filter(|(key, _)| is_useful_key(key));
        let id = |kind| ElementId { kind, number: self.id };
        match self.kind.as_str() {
            "node" => {
                if let Some((lat, lon)) = self.lat.zip(self.lon) {
                    block.add_node(self.id, LatLon { lat, lon }.into());
                    block.add_element(id(ElementType::Node), tags, [self.id].into_iter());
                }
            }
            "way" => {
                let nodes = self.add_nodes(block);
                block.add_element(id(ElementType::Way), tags, nodes.into_iter());
            }
            "relation" if self.tags.get("type").is_some_and(|kind| is_useful_relation(kind)) => {
                let ways = self.add_ways(block);
                block.add_element(id(ElementType::Relation), tags, ways.into_iter());
            }
            "relation" => {
                let members = self.members.iter().filter(|member| member.kind != "relation");
                let members = members.map(|member| (member.id, member.kind == "node"));
                block.routes.extend(Route::new(&tags.collect::<Vec<_>>(), members));
            }
            _ => {}
        }
    }

    /// The ids of a way's nodes, after adding any whose position it carries.
    fn add_nodes(&self, block: &mut Block) -> Vec<i64> {
        if self.geometry.is_empty() && self.center.is_none() {
            return self.nodes.clone();
        }
        let centre = [self.center];
        let positions = if self.geometry.is_empty() { &centre[..] } else { &self.geometry };
        let named = self.nodes.len() == self.geometry.len() && !self.nodes.is_empty();
        let node = |(index, at): (usize, &Option<LatLon>)| {
            let Some(at) = at.filter(|at| at.is_on_earth()).map(Point::from) else {
                return i64::MIN;
            };
            // One position makes one id, so that ways which share an end still join.
            let packed = (i64::from(at.lat) + 900_000_000) << 32 | i64::from(at.lon as u32);
            let id = if named { self.nodes[index] } else { UNNAMED - packed };
            block.add_node(id, at);
            id
        };
        positions.iter().enumerate().map(node).collect()
    }

    /// The ids of a relation's ways, after adding any whose geometry it carries.
    fn add_ways(&self, block: &mut Block) -> Vec<i64> {
        let mut add = |number: i64, way: &Written| {
            let nodes = way.add_nodes(block).into_iter();
            block.add_element(ElementId { kind: ElementType::Way, number }, [].into_iter(), nodes);
            number
        };
        if self.center.is_some() {
            return vec![add(UNNAMED.wrapping_sub(self.id), self)];
        }
        let ways = self.members.iter().filter(|member| member.kind == "way");
        ways.map(|way| if way.geometry.is_empty() { way.id } else { add(way.id, way) }).collect()
    }
}
