//! A customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).
//!
//! Junctions are removed one by one, and the neighbours of each are joined by shortcuts. That
//! shape is the same for every walker; only the costs are filled in anew. Each junction's later
//! neighbours all lie on its path to the root of the elimination tree, so a search is one pass up
//! that path, and a table entry is the best meeting point on the shared part of two paths.

use std::ops::Range;

use super::cost::Cost;
use crate::city::Streets;

/// Junctions go by their rank here: the order in which they were removed.
pub struct Hierarchy {
    rank: Vec<u32>,
    /// Junction `j` has the arcs `first[j]..first[j + 1]`.
    first: Vec<u32>,
    /// The later end of each arc, ascending for each junction, so that the first is its parent.
    head: Vec<u32>,
    /// Steps below the root.
    depth: Vec<u32>,
}

/// For each arc, the cost up it and the cost down it.
pub struct Shortcuts(Vec<[Cost; 2]>);

/// The costs between one position and each junction on its path, from the root down.
#[derive(Default)]
pub struct Label {
    path: Vec<u32>,
    outward: Vec<Cost>,
    inward: Vec<Cost>,
}

impl Hierarchy {
    pub fn new(streets: &Streets) -> Hierarchy {
        let rank = ranks(streets);
        let mut later: Vec<Vec<u32>> = vec![Vec::new(); rank.len()];
        for edge in streets.edges().iter().filter(|edge| edge.from != edge.to) {
            let (a, b) = (rank[edge.from as usize], rank[edge.to as usize]);
            later[a.min(b) as usize].push(a.max(b));
        }
        let (mut first, mut head) = (vec![0], Vec::new());
        for junction in 0..rank.len() {
            let mut neighbours = std::mem::take(&mut later[junction]);
            neighbours.sort();
            neighbours.dedup();
            if let Some((&parent, others)) = neighbours.split_first() {
                later[parent as usize].extend(others);
            }
            head.extend(neighbours);
            first.push(head.len() as u32);
        }
        let mut hierarchy = Hierarchy { depth: vec![0; rank.len()], rank, first, head };
        for junction in (0..hierarchy.rank.len()).rev() {
            let parent = hierarchy.parent(junction as u32);
            hierarchy.depth[junction] =
                parent.map_or(0, |parent| hierarchy.depth[parent as usize] + 1);
        }
        hierarchy
    }

    fn arcs(&self, junction: u32) -> Range<usize> {
        self.first[junction as usize] as usize..self.first[junction as usize + 1] as usize
    }

    fn parent(&self, junction: u32) -> Option<u32> {
        self.head[self.arcs(junction)].first().copied()
    }

    /// `costs` are each edge's, forward and back.
    pub fn shortcuts(&self, streets: &Streets, costs: &[[Cost; 2]]) -> Shortcuts {
        let mut arcs = vec![[Cost::NEVER; 2]; self.head.len()];
        for (edge, &[forward, back]) in streets.edges().iter().zip(costs) {
            let (from, to) = (self.rank[edge.from as usize], self.rank[edge.to as usize]);
            let own = self.arcs(from.min(to));
            if let Ok(place) = self.head[own.clone()].binary_search(&from.max(to)) {
                lower(
                    &mut arcs[own.start + place],
                    if from < to { [forward, back] } else { [back, forward] },
                );
            }
        }
        for junction in 0..self.rank.len() as u32 {
            self.bypass(junction, &mut arcs);
        }
        Shortcuts(arcs)
    }

    /// Offers the way through a junction to the arc between each two of its later neighbours.
    fn bypass(&self, junction: u32, arcs: &mut [[Cost; 2]]) {
        let own = self.arcs(junction);
        let (done, later) = arcs.split_at_mut(own.end);
        for near in own.clone() {
            let [to_near, from_near] = done[near];
            let mut arc = self.arcs(self.head[near]).start;
            for (&far, &[to_far, from_far]) in
                self.head[near + 1..own.end].iter().zip(&done[near + 1..])
            {
                while self.head[arc] != far {
                    arc += 1;
                }
                lower(&mut later[arc - own.end], [from_near + to_far, from_far + to_near]);
                arc += 1;
            }
        }
    }

    /// For a position on an edge, given each end with the costs to it and from it.
    pub fn label(&self, shortcuts: &Shortcuts, ends: [(u32, [Cost; 2]); 2]) -> Label {
        let ends = ends.map(|(junction, costs)| (self.rank[junction as usize], costs));
        let lowest = ends[0].0.min(ends[1].0);
        let mut path: Vec<u32> =
            std::iter::successors(Some(lowest), |&below| self.parent(below)).collect();
        path.reverse();
        let mut costs = vec![[Cost::NEVER; 2]; path.len()];
        for (junction, start) in ends {
            lower(&mut costs[self.depth[junction as usize] as usize], start);
        }
        for (depth, &junction) in path.iter().enumerate().rev() {
            let ([outward, inward], arcs) = (costs[depth], self.arcs(junction));
            for (&head, &[up, down]) in self.head[arcs.clone()].iter().zip(&shortcuts.0[arcs]) {
                lower(
                    &mut costs[self.depth[head as usize] as usize],
                    [outward + up, inward + down],
                );
            }
        }
        let (outward, inward) =
            costs.into_iter().map(|[outward, inward]| (outward, inward)).unzip();
        Label { path, outward, inward }
    }
}

#[inline]
fn lower(known: &mut [Cost; 2], offered: [Cost; 2]) {
    *known = [known[0].min(offered[0]), known[1].min(offered[1])];
}

/// An order of removal that makes few shortcuts: approximate minimum degree.
fn ranks(streets: &Streets) -> Vec<u32> {
    let count = streets.junctions().len();
    let mut pairs: Vec<[u32; 2]> =
        streets.edges().iter().map(|edge| [edge.from, edge.to]).collect();
    // `amd` ignores the diagonal, but asserts that there are at least as many entries as rows.
    pairs.extend((0..count as u32).map(|junction| [junction; 2]));
    pairs.sort_unstable();
    pairs.dedup();
    let mut starts = vec![0u32; count + 1];
    pairs.iter().for_each(|&[from, _]| starts[from as usize + 1] += 1);
    (0..count).for_each(|junction| starts[junction + 1] += starts[junction]);
    let neighbours: Vec<u32> = pairs.iter().map(|&[_, to]| to).collect();
    let ordered = amd::order(count as u32, &starts, &neighbours, &amd::Control::default());
    let (_, ranks, _) = ordered.expect("every edge ends at a junction");
    ranks
}

impl Label {
    /// The least costs to another position and back from it, by way of junctions.
    pub fn costs(&self, other: &Label) -> [Cost; 2] {
        // Two paths that have parted never meet again.
        let (mut shared, mut parted) = (0, self.path.len().min(other.path.len()));
        while shared < parted {
            let middle = shared.midpoint(parted);
            if self.path[middle] == other.path[middle] {
                shared = middle + 1
            } else {
                parted = middle
            }
        }
        let there = self.outward[..shared].iter().zip(&other.inward[..shared]);
        let back = other.outward[..shared].iter().zip(&self.inward[..shared]);
        there.zip(back).fold([Cost::NEVER; 2], |[there, back], ((&a, &b), (&c, &d))| {
            [there.min(a + b), back.min(c + d)]
        })
    }
}
