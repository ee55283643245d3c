//! What routing derives from a city's streets, once for all walkers.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use rstar::{
    PointDistance, RTree,
    primitives::{GeomWithData, Line, Rectangle},
};

use super::{cost::Cost, hierarchy::Hierarchy};
use crate::city::{Plane, Point, Streets, Surface, Traits};

/// A position on an edge.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub edge: usize,
    /// Of the edge's length, from its `from` end.
    pub share: f64,
    /// The number of the edge's points that come before it.
    pub passed: usize,
    pub at: Point,
    /// From the position that was snapped.
    pub metres_off: f64,
}

/// An edge with the direction in which it is walked: 0 forward, 1 back.
pub type Stride = (usize, usize);

pub struct Network {
    pub streets: Arc<Streets>,
    /// The length of each edge.
    pub metres: Vec<f64>,
    pub hierarchy: Hierarchy,
    plane: Plane,
    /// The box of each edge that one can step onto.
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, u32>>,
    /// Every junction with each edge that leaves it, as twice the edge plus the direction.
    exits: Vec<(u32, u32)>,
}

impl Network {
    pub fn new(streets: Arc<Streets>) -> Network {
        let (plane, metres) = (streets.plane(), streets.metres());
        let sealed = Traits::TUNNEL | Traits::FORWARD_ONLY | Traits::BACKWARD_ONLY;
        let open = streets.edges().iter().enumerate().filter(|&(index, edge)| {
            !matches!(edge.surface, Surface::Ferry | Surface::Lift | Surface::Escalator)
                && !edge.traits.intersects(sealed)
                && metres[index] > 0.0
        });
        let boxes = open.map(|(index, _)| {
            let points = streets.line(index).map(|point| plane.project(point));
            let (low, high) = points.fold(([f64::MAX; 2], [f64::MIN; 2]), |(low, high), [x, y]| {
                ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)])
            });
            GeomWithData::new(Rectangle::from_corners(low, high), index as u32)
        });
        let boxes = RTree::bulk_load(boxes.collect());
        let mut exits: Vec<(u32, u32)> =
            streets.edges().iter().flat_map(|edge| [edge.from, edge.to]).zip(0..).collect();
        exits.sort_unstable();
        Network { hierarchy: Hierarchy::new(&streets), streets, metres, plane, boxes, exits }
    }

    /// The nearest point of an edge, where `handicap` adds metres to an edge or rules it out.
    /// The search goes no further than `limit` metres.
    pub fn nearest(
        &self,
        at: Point,
        limit: f64,
        handicap: impl Fn(usize) -> Option<f64>,
    ) -> Option<Foothold> {
        let position = self.plane.project(at);
        let mut best: Option<(f64, Foothold)> = None;
        for (found, squared) in self.boxes.nearest_neighbor_iter_with_distance_2(position) {
            if squared.sqrt() > best.map_or(limit, |(metres, _)| metres.min(limit)) {
                break;
            }
            let Some(extra) = handicap(found.data as usize) else { continue };
            let foothold = self.project(position, found.data as usize);
            let metres = foothold.metres_off + extra;
            if foothold.metres_off <= limit
                && best.is_none_or(|(least, other)| (metres, foothold.edge) < (least, other.edge))
            {
                best = Some((metres, foothold));
            }
        }
        best.map(|(_, foothold)| foothold)
    }

    fn project(&self, position: [f64; 2], edge: usize) -> Foothold {
        let points = self.streets.line(edge).map(|point| self.plane.project(point));
        let mut best = Foothold {
            edge,
            share: 0.0,
            passed: 1,
            at: Point::default(),
            metres_off: f64::INFINITY,
        };
        let mut behind = 0.0;
        for (passed, (a, b)) in
            (1..).zip(points.clone().zip(points.skip(1))).filter(|(_, (a, b))| a != b)
        {
            let foot = Line::new(a, b).nearest_point(&position);
            let metres_off = foot.distance_2(&position).sqrt();
            if metres_off < best.metres_off {
                let share = ((behind + a.distance_2(&foot).sqrt()) / self.metres[edge]).min(1.0);
                best = Foothold { edge, share, passed, at: self.plane.unproject(foot), metres_off };
            }
            behind += a.distance_2(&b).sqrt();
        }
        best
    }

    /// The cheapest way from one of two junctions to one of two others, each with a cost of its
    /// own. Gives the whole cost, which start and which goal it uses, and the edges between them.
    pub fn search(
        &self,
        costs: &[[Cost; 2]],
        starts: [(u32, Cost); 2],
        goals: [(u32, Cost); 2],
    ) -> Option<Way> {
        let mut arrived_by = vec![UNSEEN; self.streets.junctions().len()];
        let mut queue: BinaryHeap<_> =
            (0..2).map(|end| Reverse((starts[end].1, starts[end].0, START + end as u32))).collect();
        let mut best: Option<(Cost, usize)> = None;
        while let Some(Reverse((cost, junction, exit))) = queue.pop() {
            if best.is_some_and(|(least, _)| cost >= least) {
                break;
            }
            if arrived_by[junction as usize] != UNSEEN {
                continue;
            }
            arrived_by[junction as usize] = exit;
            let finishes = (0..2)
                .filter(|&end| goals[end].0 == junction)
                .map(|end| (cost + goals[end].1, end));
            best = best.into_iter().chain(finishes).min();
            for exit in self.exits_of(junction) {
                let (next, step) = (self.start_of(exit ^ 1), costs.as_flattened()[exit as usize]);
                if step.is_possible() && arrived_by[next as usize] == UNSEEN {
                    queue.push(Reverse((cost + step, next, exit)));
                }
            }
        }
        let (cost, goal) = best?;
        let (mut strides, mut exit) = (Vec::new(), arrived_by[goals[goal].0 as usize]);
        while exit < START {
            strides.push((exit as usize / 2, exit as usize % 2));
            exit = arrived_by[self.start_of(exit) as usize];
        }
        strides.reverse();
        Some(Way { cost, start: (exit - START) as usize, goal, strides })
    }

    /// Each as twice its edge plus its direction.
    pub fn exits_of(&self, junction: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.exits.partition_point(|&(from, _)| from < junction);
        self.exits[first..].iter().take_while(move |exit| exit.0 == junction).map(|exit| exit.1)
    }

    pub fn start_of(&self, exit: u32) -> u32 {
        let edge = self.streets.edges()[exit as usize / 2];
        [edge.from, edge.to][exit as usize % 2]
    }
}

const UNSEEN: u32 = u32::MAX;
/// This and the next number stand for the two starts.
const START: u32 = u32::MAX - 2;

pub struct Way {
    pub cost: Cost,
    pub start: usize,
    pub goal: usize,
    pub strides: Vec<Stride>,
}
