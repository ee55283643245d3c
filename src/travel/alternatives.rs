//! The quickest paths in order, after Eppstein: each is the tree of quickest ways to the goal,
//! left by a few sidetracks.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    cost::Cost,
    network::{Network, Way},
};

const NONE: u32 = u32::MAX;

/// A stretch's cost, and its seconds weighted by charm.
#[derive(Clone, Copy)]
struct Tally(Cost, f64);

/// A path up to where it last leaves the tree.
struct Branch {
    /// An index among the branches, or [`NONE`] for one of the two starts.
    parent: u32,
    /// The sidetrack, or which start it is.
    exit: u32,
    junction: u32,
    so_far: Tally,
}

pub struct Alternatives<'a> {
    network: &'a Network,
    costs: &'a [[Cost; 2]],
    charms: &'a [f32],
    /// The edges that the ends lie on. To cross one would be to turn back.
    own_edges: [usize; 2],
    limit: Cost,
    /// By junction: the next exit towards the goal, and the rest of the way.
    tree: Vec<(u32, Tally)>,
    branches: Vec<Branch>,
    queue: BinaryHeap<Reverse<(Cost, u32, u32)>>,
}

impl<'a> Alternatives<'a> {
    /// No path costs more than `limit`.
    pub fn new(
        network: &'a Network,
        (costs, charms): (&'a [[Cost; 2]], &'a [f32]),
        [starts, goals]: [[(u32, Cost); 2]; 2],
        own_edges: [usize; 2],
        limit: Cost,
    ) -> Alternatives<'a> {
        let tree = vec![(NONE, Tally(Cost::NEVER, 0.0)); network.streets.junctions().len()];
        let (branches, queue) = (Vec::new(), BinaryHeap::new());
        let mut paths =
            Alternatives { network, costs, charms, own_edges, limit, tree, branches, queue };
        paths.grow_tree(goals);
        for (exit, (junction, cost)) in (0..).zip(starts) {
            paths.offer(Branch {
                parent: NONE,
                exit,
                junction,
                so_far: paths.on(own_edges[0], cost),
            });
        }
        paths
    }

    /// Of the first `count`, the one of highest mean charm that passes no junction twice.
    pub fn most_charming(mut self, count: u32, goals: [u32; 2]) -> Option<Way> {
        let mut best: Option<(f64, Way)> = None;
        for _ in 0..count {
            let Some(Reverse((cost, index, _))) = self.queue.pop() else { break };
            let Branch { junction, so_far, .. } = self.branches[index as usize];
            let mean =
                (so_far.1 + self.tree[junction as usize].1.1) / cost.exact_seconds().max(1.0);
            if best.as_ref().is_none_or(|(most, _)| mean > *most) {
                best = self.way(index, cost, goals).map(|way| (mean, way)).or(best);
            }
            self.sprout(index);
        }
        best.map(|(_, way)| way)
    }

    fn after(&self, Tally(cost, charm): Tally, exit: u32) -> Tally {
        let step = self.on(exit as usize / 2, self.costs.as_flattened()[exit as usize]);
        Tally(cost + step.0, charm + step.1)
    }

    fn on(&self, edge: usize, cost: Cost) -> Tally {
        Tally(cost, cost.exact_seconds() * f64::from(self.charms[edge]))
    }

    fn exits_of(&self, junction: u32) -> impl Iterator<Item = u32> + use<'a> {
        let own_edges = self.own_edges;
        self.network
            .exits_of(junction)
            .filter(move |&exit| !own_edges.contains(&(exit as usize / 2)))
    }

    fn grow_tree(&mut self, goals: [(u32, Cost); 2]) {
        self.queue.extend(goals.map(|(junction, cost)| Reverse((cost, junction, NONE))));
        while let Some(Reverse((cost, junction, exit))) = self.queue.pop() {
            if cost > self.limit || self.tree[junction as usize].1.0.is_possible() {
                continue;
            }
            let rest = match exit {
                NONE => self.on(self.own_edges[1], cost),
                _ => self.after(self.tree[self.network.start_of(exit ^ 1) as usize].1, exit),
            };
            self.tree[junction as usize] = (exit, rest);
            for entry in self.exits_of(junction).map(|exit| exit ^ 1) {
                self.queue.push(Reverse((
                    self.after(rest, entry).0,
                    self.network.start_of(entry),
                    entry,
                )));
            }
        }
    }

    fn offer(&mut self, branch: Branch) {
        let cost = branch.so_far.0 + self.tree[branch.junction as usize].1.0;
        if cost <= self.limit {
            self.queue.push(Reverse((cost, self.branches.len() as u32, 0)));
            self.branches.push(branch);
        }
    }

    /// Offers every further sidetrack of a path, but for those that turn straight back.
    fn sprout(&mut self, parent: u32) {
        let Branch { mut junction, mut so_far, exit, parent: before } =
            self.branches[parent as usize];
        let mut came_by = if before == NONE { NONE } else { exit };
        loop {
            let onward = self.tree[junction as usize].0;
            for exit in self.exits_of(junction) {
                let next = self.network.start_of(exit ^ 1);
                if exit != onward && exit ^ 1 != came_by {
                    self.offer(Branch {
                        parent,
                        exit,
                        junction: next,
                        so_far: self.after(so_far, exit),
                    });
                }
            }
            if onward == NONE || onward ^ 1 == came_by {
                return;
            }
            (junction, so_far, came_by) =
                (self.network.start_of(onward ^ 1), self.after(so_far, onward), onward);
        }
    }

    /// None for a path with a loop.
    fn way(&self, last: u32, cost: Cost, goals: [u32; 2]) -> Option<Way> {
        let ancestors = std::iter::successors(self.branches.get(last as usize), |branch| {
            self.branches.get(branch.parent as usize)
        });
        let mut ahead: Vec<&Branch> = ancestors.collect();
        let start = ahead.pop()?;
        let (mut passed, mut strides) = (vec![start.junction], Vec::new());
        loop {
            let here = *passed.last()?;
            let sidetrack = ahead.pop_if(|branch| self.network.start_of(branch.exit) == here);
            let exit = sidetrack.map_or(self.tree[here as usize].0, |branch| branch.exit);
            if exit == NONE {
                let goal = usize::from(goals[0] != here);
                return Some(Way { cost, start: start.exit as usize, goal, strides });
            }
            let next =
                Some(self.network.start_of(exit ^ 1)).filter(|next| !passed.contains(next))?;
            passed.push(next);
            strides.push((exit as usize / 2, exit as usize % 2));
        }
    }
}
