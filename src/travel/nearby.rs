//! Short walks between a position and every halt around it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Router,
    cost::Cost,
    paths::{Anchor, Paths},
};
use crate::units::{LatLon, Metres, Seconds};

/// A degree of latitude is at least this long.
const METRES_PER_DEGREE: f64 = 110_000.0;

/// Its seconds and metres equal those of the [`super::Walk`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footpath {
    pub halt: u32,
    pub seconds: Seconds,
    pub metres: Metres,
}

/// Good for as long as the router keeps its walker.
pub struct Nearby {
    pub positions: Vec<LatLon>,
    anchors: Vec<Option<Anchor>>,
    /// By junction, the halts on its edges, with the costs from the junction and to it.
    beside: Vec<Vec<(u32, [Cost; 2])>>,
    /// By junction and then by halt. Between searches, all are [`Cost::NEVER`].
    reached: Vec<Cost>,
}

impl Nearby {
    pub fn new(router: &Router, positions: Vec<LatLon>) -> Nearby {
        let (mut anchors, mut beside) = (Vec::new(), Vec::new());
        if let Some(paths) = router.paths() {
            anchors.extend(positions.iter().map(|&at| paths.step_on(at).ok()));
            beside.resize(paths.network.streets.junctions().len(), Vec::new());
            for (halt, anchor) in (0..).zip(&anchors) {
                for (junction, [outward, inward]) in anchor.iter().flat_map(|a| paths.ends(a)) {
                    beside[junction as usize].push((halt, [inward, outward]));
                }
            }
        }
        let reached = vec![Cost::NEVER; beside.len() + positions.len()];
        Nearby { positions, anchors, beside, reached }
    }

    /// The walks that take no longer than `metres` on the level: from `at` in direction 0, else
    /// to it.
    pub fn around(
        &mut self,
        router: &Router,
        at: LatLon,
        direction: usize,
        metres: Metres,
    ) -> Vec<Footpath> {
        let longest = router.walker().on_the_level(metres.into()).seconds();
        let found = match router.paths().map(|paths| (paths, paths.step_on(at))) {
            Some((paths, Ok(anchor))) => self.search(paths, &anchor, direction, longest),
            Some(_) => Vec::new(),
            None => {
                let degrees = f64::from(metres) / METRES_PER_DEGREE;
                let halts = (0..).zip(&self.positions);
                let about = halts.filter(|(_, halt)| (halt.lat - at.lat).abs() <= degrees);
                about.map(|(halt, &there)| (halt, router.as_the_crow_flies(at, there))).collect()
            }
        };
        let footpaths = found.into_iter().map(|(halt, cost)| {
            let cost = if self.positions[halt as usize] == at { Cost::ZERO } else { cost };
            Footpath { halt, seconds: cost.seconds(), metres: cost.metres() }
        });
        footpaths.filter(|footpath| footpath.seconds <= longest).collect()
    }

    fn search(
        &mut self,
        paths: &Paths,
        anchor: &Anchor,
        direction: usize,
        longest: Seconds,
    ) -> Vec<(u32, Cost)> {
        let (junctions, mut touched) = (self.beside.len() as u32, Vec::new());
        let mut improves = |reached: &mut [Cost], index: u32, cost: Cost| {
            let known = &mut reached[index as usize];
            let is_better = cost < *known && cost.seconds() <= longest;
            if is_better {
                touched.extend((*known == Cost::NEVER).then_some(index));
                *known = cost;
            }
            is_better
        };
        let (ends, mut queue) = (paths.ends(anchor), BinaryHeap::new());
        for &(halt, _) in &self.beside[ends[0].0 as usize] {
            let Some(other) = &self.anchors[halt as usize] else { continue };
            let along = [paths.along(anchor, other), paths.along(other, anchor)][direction];
            improves(&mut self.reached, junctions + halt, along);
        }
        for (junction, costs) in ends {
            if improves(&mut self.reached, junction, costs[direction]) {
                queue.push(Reverse((costs[direction], junction, 0u32)));
            }
        }
        while let Some(Reverse((cost, junction, _))) = queue.pop() {
            if cost > self.reached[junction as usize] {
                continue;
            }
            for &(halt, costs) in &self.beside[junction as usize] {
                improves(&mut self.reached, junctions + halt, cost + costs[direction]);
            }
            for exit in paths.network.exits_of(junction) {
                let next = paths.network.start_of(exit ^ 1);
                let onward = cost + paths.costs.as_flattened()[exit as usize ^ direction];
                if improves(&mut self.reached, next, onward) {
                    queue.push(Reverse((onward, next, exit)));
                }
            }
        }
        let found = touched.into_iter().filter_map(|index| {
            let cost = std::mem::replace(&mut self.reached[index as usize], Cost::NEVER);
            Some((index.checked_sub(junctions)?, cost))
        });
        found.collect()
    }
}
