//! A problem laid out for fast search.

use super::{
    SolveError,
    schedule::{Curves, Kind},
    tally::Rules,
};
use crate::problem::{NEVER, Objective, Plane, Problem, Time, Travel};

/// A node of the problem under its own number, or, after those, one route's start or end.
pub type Slot = usize;

/// Up to this many nodes, reading a table is quicker than taking a square root.
const TABLE_PAYS: usize = 700;
/// Tables grow with the square of the nodes: at this size they take 200 MB.
const TABLE_LIMIT: usize = 5000;

pub struct Model {
    pub problem: Problem,
    pub kind: Kind,
    /// The slots that a search may add and remove.
    pub places: Vec<Slot>,
    /// By slot: whether it is one of `places`.
    pub movable: Vec<bool>,
    /// By slot: its node, or `None` for an open end.
    pub node: Vec<Option<usize>>,
    /// By slot. Where they vary by the hour: the highest score, and the shortest visit.
    pub score: Vec<i32>,
    pub service: Vec<Time>,
    pub days: Vec<Day>,
    pub rules: Option<Rules>,
    pub curves: Vec<Curves>,
    /// Travel times, a row per origin; the shortest, where they vary. Empty if `plane` is used.
    table: Vec<Time>,
    pub plane: Option<Plane>,
}

/// One route's ends and hours, and when each place is open on it.
pub struct Day {
    pub head: Slot,
    pub tail: Slot,
    /// The last slot of the fixed beginning, or else `head`. Visits are added only after it.
    pub anchor: Slot,
    pub from: Time,
    pub until: Time,
    /// By slot: the first and last moment to begin a visit; `latest` is -1 if there is none.
    pub earliest: Vec<Time>,
    pub latest: Vec<Time>,
    /// By slot: the sorted, separate windows, where there are several.
    split: Vec<Box<[(Time, Time)]>>,
}

impl Model {
    pub fn new(problem: &Problem) -> Result<Self, SolveError> {
        let (kind, nodes) = (Kind::of(problem), problem.nodes.len());
        if kind != Kind::Plain && nodes > TABLE_LIMIT {
            return Err(SolveError::TooLarge { nodes, limit: TABLE_LIMIT });
        }
        let ends = problem.routes.iter().flat_map(|route| [Some(route.start), route.end]);
        let node: Vec<_> = (0..nodes).map(Some).chain(ends).collect();
        let slots = node.len();
        let mut movable = vec![false; slots];
        problem.places().for_each(|place| movable[place] = true);
        (problem.routes.iter())
            .flat_map(|route| &route.beginning)
            .for_each(|&fixed| movable[fixed] = false);
        let by_slot = |value: fn(&crate::problem::Node) -> i32| {
            let mut values: Vec<_> = problem.nodes.iter().map(value).collect();
            values.resize(slots, 0);
            values
        };
        let mut model = Self {
            problem: problem.clone(),
            kind,
            places: (0..slots).filter(|&slot| movable[slot]).collect(),
            movable,
            score: by_slot(|node| node.score),
            service: by_slot(|node| node.service),
            days: (0..problem.routes.len()).map(|route| Day::new(problem, route, kind)).collect(),
            rules: Rules::new(problem),
            curves: problem.conditions.iter().map(|day| Curves::new(day, nodes)).collect(),
            node,
            table: Vec::new(),
            plane: None,
        };
        model.lay_out_travel();
        Ok(model)
    }

    fn lay_out_travel(&mut self) {
        let (slots, travel) = (self.slots(), &self.problem.travel);
        if let (Kind::Plain, Travel::Plane(plane)) = (self.kind, travel)
            && slots > TABLE_PAYS
        {
            let points = self.node.iter().flatten().map(|&node| plane.points[node]).collect();
            self.plane = Some(Plane { points, metric: plane.metric });
            return;
        }
        self.table.reserve_exact(slots * slots);
        for from in &self.node {
            let time = |to: &Option<usize>| from.zip(*to).map_or(0, |(a, b)| travel.between(a, b));
            self.table.extend(self.node.iter().map(time));
        }
        if self.kind == Kind::TimeOfDay {
            self.assume_best_conditions();
        }
    }

    /// Makes the fixed values optimistic, so that a check on them never refuses a valid visit.
    fn assume_best_conditions(&mut self) {
        let slots = self.slots();
        for curves in &self.curves {
            for (cell, time) in self.table.iter_mut().enumerate() {
                let ends = self.node[cell / slots].zip(self.node[cell % slots]);
                if let Some(leg) = ends.and_then(|(from, to)| curves.leg(from, to)) {
                    *time = leg.least().min(*time);
                }
            }
            for node in 0..self.problem.nodes.len() {
                if let Some(service) = &curves.service[node] {
                    self.service[node] = self.service[node].min(service.least());
                }
                if let Some(score) = &curves.score[node] {
                    self.score[node] =
                        self.score[node].max(self.problem.nodes[node].score + score.most());
                }
            }
        }
    }

    #[inline]
    pub fn slots(&self) -> usize {
        self.node.len()
    }

    #[inline(always)]
    pub fn time(&self, from: Slot, to: Slot) -> Time {
        match self.table.get(from * self.slots() + to) {
            Some(&time) => time,
            None => self.plane.as_ref().map_or(NEVER, |plane| plane.between(from, to)),
        }
    }

    pub fn objective(&self) -> &Objective {
        &self.problem.objective
    }
}

impl Day {
    fn new(problem: &Problem, index: usize, kind: Kind) -> Self {
        let (route, nodes) = (&problem.routes[index], problem.nodes.len());
        let head = nodes + 2 * index;
        let slots = if kind == Kind::Plain { 0 } else { nodes + 2 * problem.routes.len() };
        let mut day = Self {
            head,
            tail: head + 1,
            anchor: route.beginning.last().copied().unwrap_or(head),
            from: route.from,
            until: route.until,
            earliest: vec![0; slots],
            latest: vec![-1; slots],
            split: Vec::new(),
        };
        for (slot, node) in problem.nodes.iter().enumerate().take(slots) {
            let windows = merged(node.windows_on(index).collect());
            if let (Some(first), Some(last)) = (windows.first(), windows.last()) {
                (day.earliest[slot], day.latest[slot]) = (first.0, last.1);
            }
            if windows.len() > 1 {
                day.split.resize(slot, Box::default());
                day.split.push(windows.into());
            }
        }
        day
    }

    #[inline]
    pub fn hours(&self) -> Time {
        self.until - self.from
    }

    /// When a visit begins after an arrival at `arrive`. Later than `latest` if it cannot.
    #[inline]
    pub fn begin(&self, slot: Slot, arrive: Time) -> Time {
        let open = self.split.get(slot).and_then(|all| all.iter().find(|w| arrive <= w.1));
        arrive.max(open.map_or(self.earliest[slot], |window| window.0))
    }

    /// The last moment to begin a visit that must begin by `deadline`, if there is any such.
    #[inline]
    pub fn last_begin(&self, slot: Slot, deadline: Time) -> Time {
        let open = self.split.get(slot).and_then(|all| all.iter().rfind(|w| w.0 <= deadline));
        deadline.min(open.map_or(self.latest[slot], |window| window.1))
    }
}

fn merged(mut windows: Vec<(Time, Time)>) -> Vec<(Time, Time)> {
    windows.sort_unstable();
    windows.dedup_by(|next, kept| {
        let overlaps = next.0 <= kept.1;
        if overlaps {
            kept.1 = kept.1.max(next.1);
        }
        overlaps
    });
    windows
}
