//! A run of elements in flat arrays, so that reading a city takes few allocations.

use std::{fmt, ops::Range};

use rustc_hash::FxHashMap;

use super::{MISSING, Nodes, Route};
use crate::city::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ElementType {
    #[default]
    Node,
    Way,
    Relation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ElementId {
    pub kind: ElementType,
    pub number: i64,
}

impl fmt::Display for ElementId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", ["node", "way", "relation"][self.kind as usize], self.number)
    }
}

/// Whether any rule looks at a key. Addresses and notes are most of a city's tags.
pub fn is_useful_key(key: &str) -> bool {
    const NOISE: [&str; 12] = [
        "addr:",
        "source",
        "roof:",
        "note",
        "created_by",
        "tiger:",
        "maxspeed",
        "lanes",
        "turn:",
        "parking:",
        "cycleway",
        "building:",
    ];
    key == "addr:city" || !NOISE.iter().any(|prefix| key.starts_with(prefix))
}

/// Whether a relation of this type describes a thing on the ground, as a route does not.
pub fn is_useful_relation(kind: &str) -> bool {
    matches!(kind, "multipolygon" | "site" | "bridge" | "building")
}

struct Record {
    id: ElementId,
    tags: Range<u32>,
    parts: Range<u32>,
}

/// A key from `start`, then its value from `middle` to `end`, in a block's text.
struct Tag {
    start: u32,
    middle: u32,
    end: u32,
}

#[derive(Default)]
pub struct Block {
    pub routes: Vec<Route>,
    nodes: Vec<(i64, Point)>,
    records: Vec<Record>,
    text: String,
    tags: Vec<Tag>,
    /// The ids of a node itself, of a way's nodes, and of a relation's ways.
    part_ids: Vec<i64>,
    /// The same as indices, once resolved.
    parts: Vec<u32>,
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl Block {
    /// A node off the globe is treated as missing.
    pub fn add_node(&mut self, id: i64, at: Point) {
        if at.lat.unsigned_abs() <= 900_000_000 && at.lon.unsigned_abs() <= 1_800_000_000 {
            self.nodes.push((id, at));
        }
    }

    pub fn add_element<'a>(
        &mut self,
        id: ElementId,
        tags: impl Iterator<Item = (&'a str, &'a str)>,
        parts: impl Iterator<Item = i64>,
    ) {
        let (first_tag, first_part) = (self.tags.len() as u32, self.part_ids.len() as u32);
        for (key, value) in tags {
            let start = self.text.len() as u32;
            self.text.extend([key, value]);
            self.tags.push(Tag {
                start,
                middle: start + key.len() as u32,
                end: self.text.len() as u32,
            });
        }
        let tags = first_tag..self.tags.len() as u32;
        // Only a way is of use without tags: a relation may be made of it.
        if id.kind == ElementType::Way || !tags.is_empty() {
            self.part_ids.extend(parts);
            self.records.push(Record { id, tags, parts: first_part..self.part_ids.len() as u32 });
        }
    }

    pub fn take_nodes(&mut self) -> Vec<(i64, Point)> {
        std::mem::take(&mut self.nodes)
    }

    /// The elements that `keep` accepts, given their type and the ids of their parts.
    pub fn keeping(&self, keep: impl Fn(ElementType, &[i64]) -> bool) -> Block {
        let mut kept = Block::default();
        for element in self.elements() {
            let ids = slice(&self.part_ids, &element.record.parts);
            if keep(element.id().kind, ids) {
                kept.add_element(element.id(), element.tags(), ids.iter().copied());
            }
        }
        kept
    }

    pub fn way_ids(&self) -> impl Iterator<Item = (u32, i64)> {
        let ways =
            (0..).zip(&self.records).filter(|(_, record)| record.id.kind == ElementType::Way);
        ways.map(|(index, record)| (index, record.id.number))
    }

    pub fn resolve(&mut self, nodes: &Nodes, ways: &FxHashMap<i64, u32>) {
        let ids = std::mem::take(&mut self.part_ids);
        self.parts.reserve_exact(ids.len());
        let mut last = 0;
        for record in &self.records {
            let index = |id: &i64| match record.id.kind {
                ElementType::Relation => ways.get(id).copied(),
                _ => nodes.find(*id, &mut last),
            };
            let indices = slice(&ids, &record.parts).iter().map(index);
            self.parts.extend(indices.map(|index| index.unwrap_or(MISSING)));
        }
    }

    pub fn element(&self, record: u32) -> Element<'_> {
        Element { block: self, record: &self.records[record as usize] }
    }

    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.records.iter().map(|record| Element { block: self, record })
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    block: &'a Block,
    record: &'a Record,
}

impl<'a> Element<'a> {
    pub fn id(self) -> ElementId {
        self.record.id
    }

    pub fn is_node(self) -> bool {
        self.id().kind == ElementType::Node
    }

    pub fn is_way(self) -> bool {
        self.id().kind == ElementType::Way
    }

    pub fn is_closed_way(self) -> bool {
        self.is_way() && self.parts().len() > 3 && self.parts().first() == self.parts().last()
    }

    pub(super) fn is_tagged(self) -> bool {
        !self.record.tags.is_empty()
    }

    pub(super) fn parts(self) -> &'a [u32] {
        slice(&self.block.parts, &self.record.parts)
    }

    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let text = |from: u32, to: u32| &self.block.text[from as usize..to as usize];
        let tags = slice(&self.block.tags, &self.record.tags).iter();
        tags.map(move |tag| (text(tag.start, tag.middle), text(tag.middle, tag.end)))
    }

    #[inline]
    pub fn get(self, key: &str) -> Option<&'a str> {
        let text = self.block.text.as_bytes();
        let tag = slice(&self.block.tags, &self.record.tags).iter().find(|tag| {
            (tag.middle - tag.start) as usize == key.len()
                && &text[tag.start as usize..][..key.len()] == key.as_bytes()
        })?;
        Some(&self.block.text[tag.middle as usize..tag.end as usize])
    }

    /// The value, or nothing but an empty text.
    #[inline]
    pub fn tag(self, key: &str) -> &'a str {
        self.get(key).unwrap_or_default()
    }

    /// Whether the key is there, with any value but `no`.
    #[inline]
    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "no")
    }

    /// The name to show, if it has one in any language.
    pub fn name(self) -> Option<&'a str> {
        let name =
            self.get("name").or_else(|| self.get("name:en")).or_else(|| self.get("int_name"));
        name.map(str::trim).filter(|name| !name.is_empty())
    }

    /// Pairs of language code and name.
    pub fn translations(self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.tags().filter_map(|(key, name)| {
            let code = key.strip_prefix("name:")?;
            let language = code.split(['-', '_']).next()?;
            let is_language = (2..=3).contains(&language.len()) && !code.contains(':');
            (is_language && language.bytes().all(|b| b.is_ascii_lowercase()))
                .then_some((code, name))
        })
    }
}
