//! The walking network: junctions, and the stretches of street between them.

use petgraph::unionfind::UnionFind;

use super::{Plane, Point};

/// A part of the network that is joined to nothing else is a fragment, unless it has this many
/// metres of street or a fifth as many as the largest part.
const LONGEST_FRAGMENT: f64 = 8000.0;

/// What a stretch of street is. City files store the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Shared with slow traffic.
    Street = 0,
    /// Beside fast or heavy traffic.
    Road = 1,
    Footway = 2,
    /// A line across an open square.
    Square = 3,
    Steps = 4,
    Escalator = 5,
    Lift = 6,
    Ferry = 7,
}

impl Surface {
    pub(super) const ALL: [Surface; 8] = [
        Surface::Street,
        Surface::Road,
        Surface::Footway,
        Surface::Square,
        Surface::Steps,
        Surface::Escalator,
        Surface::Lift,
        Surface::Ferry,
    ];
}

bitflags::bitflags! {
    /// City files store the bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        const TUNNEL = 1;
        const BRIDGE = 1 << 1;
        const COVERED = 1 << 2;
        const LIT = 1 << 3;
        /// Unpaved.
        const ROUGH = 1 << 4;
        /// Mapped as impassable by wheelchair, or barred by a stile or turnstile.
        const NO_WHEELCHAIR = 1 << 5;
        /// Steps with a ramp for wheels.
        const RAMP = 1 << 6;
        /// May be walked only from `from` to `to`.
        const FORWARD_ONLY = 1 << 7;
        const BACKWARD_ONLY = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub surface: Surface,
    pub traits: Traits,
    /// The rise from `from` to `to` in percent; 0 where level or not mapped.
    pub incline: i8,
    /// The number of steps on stairs, or the seconds that a lift or ferry takes.
    pub amount: u16,
}

impl Edge {
    pub fn new(from: u32, to: u32, surface: Surface) -> Edge {
        Edge { from, to, surface, traits: Traits::empty(), incline: 0, amount: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Streets {
    pub(super) junctions: Vec<Point>,
    pub(super) edges: Vec<Edge>,
    /// The points between the ends of every edge, one edge after another.
    pub(super) bends: Vec<Point>,
    /// Where each edge's bends end.
    pub(super) bend_ends: Vec<u32>,
}

impl Streets {
    pub fn add_junction(&mut self, at: Point) -> u32 {
        self.junctions.push(at);
        self.junctions.len() as u32 - 1
    }

    /// Both ends must be junctions already.
    pub fn add_edge(&mut self, edge: Edge, bends: &[Point]) {
        assert!((edge.from.max(edge.to) as usize) < self.junctions.len());
        self.edges.push(edge);
        self.bends.extend_from_slice(bends);
        self.bend_ends.push(self.bends.len() as u32);
    }

    pub fn junctions(&self) -> &[Point] {
        &self.junctions
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    pub fn bends(&self, edge: usize) -> &[Point] {
        let start = edge.checked_sub(1).map_or(0, |before| self.bend_ends[before]);
        &self.bends[start as usize..self.bend_ends[edge] as usize]
    }

    /// Every point of an edge, ends included.
    pub fn line(&self, edge: usize) -> impl DoubleEndedIterator<Item = Point> + Clone + '_ {
        let Edge { from, to, .. } = self.edges[edge];
        let end = |junction: u32| std::iter::once(self.junctions[junction as usize]);
        end(from).chain(self.bends(edge).iter().copied()).chain(end(to))
    }

    /// The projection in which lengths are measured.
    pub fn plane(&self) -> Plane {
        Plane::at(self.junctions.get(self.junctions.len() / 2).copied().unwrap_or_default())
    }

    /// The length of each edge.
    pub fn metres(&self) -> Vec<f64> {
        let plane = self.plane();
        let length = |edge: usize| {
            let line = self.line(edge);
            line.clone().zip(line.skip(1)).map(|(a, b)| plane.metres(a, b)).sum()
        };
        (0..self.edges.len()).map(length).collect()
    }

    /// For each edge that is usable and in no fragment, the metres of street that it is joined to.
    pub fn reach(&self, metres: &[f64], usable: impl Fn(&Edge) -> bool) -> Vec<Option<f64>> {
        let mut parts = UnionFind::<u32>::new(self.junctions.len());
        for edge in self.edges.iter().filter(|edge| usable(edge)) {
            parts.union(edge.from, edge.to);
        }
        let part = parts.into_labeling();
        let part_of = |edge: &Edge| usable(edge).then(|| part[edge.from as usize] as usize);
        let mut totals = vec![0.0; part.len()];
        for (edge, metres) in self.edges.iter().zip(metres) {
            if let Some(part) = part_of(edge).filter(|_| edge.surface != Surface::Ferry) {
                totals[part] += metres;
            }
        }
        let least = LONGEST_FRAGMENT.min(totals.iter().copied().fold(0.0, f64::max) / 5.0);
        let reach = |edge| Some(totals[part_of(edge)?]).filter(|&total| total >= least);
        self.edges.iter().map(reach).collect()
    }

    pub fn without_fragments(&self) -> Streets {
        let mut kept = Streets::default();
        let mut renumbered = vec![None; self.junctions.len()];
        for (index, reach) in self.reach(&self.metres(), |_| true).into_iter().enumerate() {
            if reach.is_some() {
                let edge = self.edges[index];
                let [from, to] = [edge.from, edge.to].map(|old| old as usize).map(|old| {
                    *renumbered[old].get_or_insert_with(|| kept.add_junction(self.junctions[old]))
                });
                kept.add_edge(Edge { from, to, ..edge }, self.bends(index));
            }
        }
        kept
    }
}
