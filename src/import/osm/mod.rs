//! OpenStreetMap data in memory, whichever format it came in.

mod block;
mod json;
mod nodes;
mod pbf;
mod route;
mod text;
mod xml;

use chrono::NaiveDate;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use block::Block;
pub use block::{Element, ElementId, ElementType};
use nodes::Nodes;
pub use route::{Route, TRANSIT};

use super::PackError;
use crate::city::{Bounds, Point};

pub const LARGEST_PBF: usize = 1 << 30;
pub const LARGEST_TEXT: usize = 400 << 20;
pub const MOST_NODES: usize = 12_000_000;
/// Data this far outside a box is kept, so that streets and shapes reach its edge.
const CUT_MARGIN_METRES: f64 = 400.0;
/// In place of the index of a node or way that the file does not hold.
const MISSING: u32 = u32::MAX;

/// Needs only the file's first bytes, so that it can refuse a file before it is read.
pub fn check_extract_size(start: &[u8], length: usize) -> Result<(), PackError> {
    let limit = if pbf::recognises(start) { LARGEST_PBF } else { LARGEST_TEXT };
    if length > limit { Err(PackError::TooLarge { megabytes: limit >> 20 }) } else { Ok(()) }
}

#[derive(Default)]
pub struct Extract {
    /// The box that the file declares.
    pub declared: Option<Bounds>,
    pub date: Option<NaiveDate>,
    nodes: Nodes,
    blocks: Vec<Block>,
    /// Each way's block and record, by its index.
    ways: Vec<(u32, u32)>,

    way_index: FxHashMap<i64, u32>,
    cut: Option<Bounds>,
    routes: Vec<Route>,
}

impl Extract {
    /// Reads .osm.pbf, .osm or Overpass JSON. `progress` is told the share read so far.
    pub fn read(
        bytes: &[u8],
        cut: Option<Bounds>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Extract, PackError> {
        let cut = cut.map(|bounds| bounds.widened(CUT_MARGIN_METRES));
        let mut extract = Extract { cut, ..Extract::default() };
        check_extract_size(bytes, bytes.len())?;
        if pbf::recognises(bytes) {
            pbf::read(bytes, &mut extract, progress)?;
        } else {
            text::read(bytes, &mut extract)?;
        }
        extract.nodes.sort();
        let (nodes, ways) = (&extract.nodes, &extract.way_index);
        extract.blocks.par_iter_mut().for_each(|block| block.resolve(nodes, ways));

        Ok(extract)
    }

    /// When cutting, a block's nodes must come no later than the ways that use them.
    fn add(&mut self, mut block: Block) -> Result<(), PackError> {
        self.routes.append(&mut block.routes);
        let nodes = block.take_nodes();
        if self.cut.is_some() && !nodes.is_empty() && !self.ways.is_empty() {
            return Err(PackError::Unsorted);
        }
        for (id, at) in nodes {
            if self.cut.is_none_or(|cut| cut.contains(at.into())) {
                self.nodes.push(id, at);
            }
        }
        if self.points().len() > MOST_NODES {
            return Err(PackError::TooManyNodes);
        }
        if self.cut.is_some() {
            self.nodes.sort();
            let known = |&id: &i64| self.nodes.find(id, &mut 0).is_some();
            block =
                block.keeping(|kind, ids| kind == ElementType::Relation || ids.iter().any(known));
        }
        for (record, id) in block.way_ids() {
            self.way_index.entry(id).or_insert_with(|| {
                self.ways.push((self.blocks.len() as u32, record));
                self.ways.len() as u32 - 1
            });
        }
        self.blocks.push(block);
        Ok(())
    }

    /// Every node, way and relation that has tags, in the order of the file.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        self.blocks.iter().flat_map(Block::elements).filter(|element| element.is_tagged())
    }

    /// A node's or way's nodes as indices into `points`, split wherever one is missing.
    pub fn runs<'a>(&'a self, element: Element<'a>) -> impl Iterator<Item = &'a [u32]> + use<'a> {
        let nodes = if element.id().kind == ElementType::Relation { &[] } else { element.parts() };
        nodes.split(|&node| node == MISSING).filter(|run| !run.is_empty())
    }

    /// The element itself, or for a relation those of its ways that the file holds.
    pub fn members<'a>(
        &'a self,
        element: Element<'a>,
    ) -> impl Iterator<Item = Element<'a>> + use<'a> {
        let is_relation = element.id().kind == ElementType::Relation;
        let ways = if is_relation { element.parts() } else { &[] };
        let ways = ways.iter().filter_map(|&way| self.ways.get(way as usize));
        let ways = ways.map(|&(block, record)| self.blocks[block as usize].element(record));
        (!is_relation).then_some(element).into_iter().chain(ways)
    }

    /// Every node of an element that the file holds.
    pub fn nodes<'a>(&'a self, element: Element<'a>) -> impl Iterator<Item = u32> + use<'a> {
        self.members(element).flat_map(|member| self.runs(member)).flatten().copied()
    }

    /// The lines of public transport.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The index of the node with this id, if the file holds it.
    pub fn node(&self, id: i64) -> Option<u32> {
        self.nodes.find(id, &mut 0)
    }

    pub fn way(&self, id: i64) -> Option<Element<'_>> {
        let (block, record) = self.ways[*self.way_index.get(&id)? as usize];
        Some(self.blocks[block as usize].element(record))
    }

    /// The position of every node, by its index.
    pub fn points(&self) -> &[Point] {
        &self.nodes.points
    }

    pub fn point(&self, node: u32) -> Point {
        self.nodes.points[node as usize]
    }
}
