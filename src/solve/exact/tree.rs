//! Depth-first branch and bound over partial tours, which grow at their ends, route by route.
//! The draft rules on what is valid; the bound and the memo only say what is not worth trying.

use super::{
    bound::{Bound, Partial},
    graph::{Graph, Set, members},
    memo::{Label, Memo, State},
    worth,
};
use crate::{
    problem::{Metric, Plane, Time, Travel},
    solve::{
        draft::Draft,
        moves::Incumbent,
        schedule::{Kind, Schedule},
        trace::Fate,
    },
};

#[derive(Clone)]
pub struct Tree<S> {
    pub draft: Draft<S>,
    pub partial: Partial,
    stack: Vec<Frame>,
    /// The untried branches of every frame, each frame's best last.
    branches: Vec<Branch>,
    memo: Option<Memo>,
}

#[derive(Clone, Copy)]
struct Frame {
    route: usize,
    at: usize,
    /// The group's shares less the price of travel, up to here.
    earned: f64,
    first_branch: usize,
}

/// The next place, or the graph's size to end the route.
#[derive(Clone, Copy)]
pub struct Branch {
    pub to: usize,
    pub bound: f64,
    clock: Time,
}

/// What the search works with. A bound under `cutoff` cannot beat the incumbent.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    pub graph: &'a Graph,
    pub bound: &'a Bound,
    pub cutoff: f64,
}

impl<S: Schedule> Tree<S> {
    pub fn new(graph: &Graph, bare: Draft<S>) -> Self {
        let (model, mut earned) = (&*graph.model, 0.0);
        let mut busy = vec![0.0; graph.lanes.len()];
        for (route, day) in model.days.iter().enumerate() {
            for slot in bare.onward(day.head).skip(1) {
                let leg = model.time(bare.links[slot].prev, slot);
                earned += worth::group_share(model, slot) - graph.toll * f64::from(leg);
                busy[route] += f64::from(model.problem.nodes[slot].service);
            }
        }
        let (at, clock, on_route) = (graph.size, graph.lanes[0].depart, vec![0; busy.len()]);
        Self {
            partial: Partial { route: 0, at, clock, visited: 0, on_route, busy },
            stack: vec![Frame { route: 0, at, earned, first_branch: 0 }],
            branches: Vec::new(),
            memo: Self::memo(graph),
            draft: bare,
        }
    }

    fn memo(graph: &Graph) -> Option<Memo> {
        let problem = &graph.model.problem;
        let is_unrounded =
            matches!(problem.travel, Travel::Plane(Plane { metric: Metric::Unrounded { .. }, .. }));
        let margin = match S::KIND {
            // Each leg has been rounded down by less than 1.
            Kind::Plain if is_unrounded => Some(problem.nodes.len() as Time + 1),
            // With waits, an earlier clock does not mean a shorter way.
            _ if is_unrounded => return None,
            // An earlier visit may score less, or queue for longer.
            Kind::TimeOfDay => None,
            _ => Some(0),
        };
        // A label has room for one amount that depends on the order of the visits.
        let on_legs = problem.budgets.iter().filter(|budget| budget.legs.is_some()).count();
        (on_legs == 0 || (on_legs == 1 && problem.routes.len() == 1)).then(|| Memo::new(margin))
    }

    pub fn bytes(&self) -> usize {
        self.memo.as_ref().map_or(0, Memo::bytes)
    }

    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    /// The scores and shares of the partial tour, less the price of its travel.
    pub fn earned(&self) -> f64 {
        let scores: i64 = self.draft.totals.iter().map(|totals| totals.score).sum();
        scores as f64 + self.stack.last().map_or(0.0, |frame| frame.earned)
    }

    /// The branches of the partial tour that are still to be tried.
    pub fn open(&self) -> &[Branch] {
        &self.branches[self.stack.last().map_or(0, |frame| frame.first_branch)..]
    }

    /// Backs up to the best untried branch and takes it. Returns its bound, if there is any left.
    pub fn next(&mut self, graph: &Graph, cutoff: f64) -> Option<f64> {
        while !self.is_exhausted() {
            match self.open().last().copied() {
                Some(branch) if branch.bound >= cutoff => {
                    self.branches.pop();
                    if self.take(graph, branch) {
                        return Some(branch.bound);
                    }
                }
                _ => self.back_up(graph),
            }
        }
        None
    }

    /// Offers the partial tour as a whole one, and lists the branches worth trying from it.
    pub fn examine(
        &mut self,
        guide: Guide,
        best: &mut Incumbent,
        mut prune: impl FnMut(Branch),
    ) -> Fate {
        let Guide { graph, bound, cutoff, .. } = guide;
        let Partial { route, at, clock, visited, .. } = self.partial;
        if self.draft.tally.is_beyond_saving(&graph.model, &self.draft.links, route) {
            return Fate::OverBudget;
        }
        if at < graph.size && self.is_dominated(graph) {
            return Fate::Dominated;
        }
        best.consider(&self.draft);
        let reach = graph.reach(route, at, clock) & !visited;
        let base = self.earned() + bound.besides_walk(graph, &self.partial, reach);
        let first = self.branches.len();
        let ends = (route + 1 < graph.lanes.len()).then_some(graph.size);
        for to in members(reach).chain(ends) {
            let Some(branch) = self.branch(guide, base, to) else { continue };
            if branch.bound < cutoff {
                prune(branch);
            } else if to == graph.size || self.may_follow(graph, to) {
                self.branches.push(branch);
            }
        }
        self.branches[first..].sort_by(|a, b| a.bound.total_cmp(&b.bound));
        if self.branches.len() > first { Fate::Opened } else { Fate::Hopeless }
    }

    #[inline]
    fn branch(&self, guide: Guide, base: f64, to: usize) -> Option<Branch> {
        let (Guide { graph, bound, .. }, network) = (guide, &guide.bound.network);
        let Partial { route, at, clock, visited, .. } = self.partial;
        let (walks, lane) = (&bound.walks[route], &graph.lanes[route]);
        if to == graph.size {
            let bound = base - graph.toll * f64::from(graph.leg(route, at, to));
            return Some(Branch { to, bound, clock: graph.lanes[route + 1].depart });
        }
        let (slot, arrive) = (graph.slot(to), clock + graph.leg(route, at, to));
        let day = &graph.model.days[route];
        let begin = if S::KIND == Kind::Plain { arrive } else { day.begin(slot, arrive) };
        let leave = (begin <= lane.last_begin[to]).then_some(begin + graph.model.service[slot])?;
        let tick = network.clocks[route].at(leave - lane.depart);
        let onward = walks.earns[at * (graph.size + 1) + to]
            + walks.value(tick, to, network.memory(to, visited));
        let bound = base + onward + bound.time_left(graph, route, clock + (begin - arrive));
        Some(Branch { to, bound, clock: leave })
    }

    /// Whether the sets and orders allow a visit to `place` next.
    fn may_follow(&self, graph: &Graph, place: usize) -> bool {
        let (model, slot, route) = (&*graph.model, graph.slot(place), self.partial.route);
        self.draft.tally.gain(model, slot, route).is_some()
            && (model.rules.as_ref())
                .is_none_or(|rules| rules.room(model, &self.draft.links, slot, route).1 == i64::MAX)
    }

    fn is_dominated(&mut self, graph: &Graph) -> bool {
        let Some(memo) = &mut self.memo else { return false };
        let Partial { route, at, clock, visited, ref on_route, .. } = self.partial;
        let rating = self.draft.rating();
        let toll = rating.travel * i64::from(graph.model.objective().travel_price);
        let (Ok(shortfall), Ok(spent)) =
            (rating.shortfall.try_into(), self.draft.tally.spent().try_into())
        else {
            return false;
        };
        let on_route: Set = if graph.model.rules.is_some() { on_route[route] } else { 0 };
        let state = State { visited, on_route, shortfall, route: route as u16, at: at as u16 };
        let spent = if graph.lanes.len() == 1 { spent } else { 0 };
        let label = Label { state, clock, spent, worth: 1000 * rating.worth - toll % 1000 };
        let is_dominated = memo.knows_better(&label);
        // Where times vary, only the draft knows whether the windows so far were met.
        if !is_dominated && (S::KIND != Kind::TimeOfDay || !self.draft.totals[route].late) {
            memo.store(label);
        }
        is_dominated
    }

    /// Refuses to end a route that is not valid as it stands.
    fn take(&mut self, graph: &Graph, Branch { to, mut clock, .. }: Branch) -> bool {
        let Frame { mut route, at, mut earned, .. } = self.stack[self.stack.len() - 1];
        earned -= graph.toll * f64::from(graph.leg(route, at, to));
        if to == graph.size {
            self.draft.retime(route);
            let totals = &self.draft.totals[route];
            if (totals.late && totals.visits > 0) || !self.draft.fits_unrounded() {
                return false;
            }
            route += 1;
        } else {
            let slot = graph.slot(to);
            self.draft.link(slot, self.draft.last(route));
            self.draft.retime(route);
            self.mark(graph, route, to, 1.0);
            earned += worth::group_share(&graph.model, slot);
            match S::KIND {
                // Keeping clears the draft's notes for an undo, which would grow without end.
                Kind::Plain => self.draft.keep(),
                _ => clock = self.draft.links[slot].leave,
            }
        }
        self.stack.push(Frame { route, at: to, earned, first_branch: self.branches.len() });
        (self.partial.route, self.partial.at, self.partial.clock) = (route, to, clock);
        true
    }

    /// A route is retimed when it next grows or ends, or here if it is bare again.
    fn back_up(&mut self, graph: &Graph) {
        let Some(Frame { route, at, first_branch, .. }) = self.stack.pop() else { return };
        self.branches.truncate(first_branch);
        if at < graph.size {
            self.draft.unlink(graph.slot(at));
            self.mark(graph, route, at, -1.0);
            if self.partial.on_route[route] == 0 {
                self.draft.retime(route);
            }
        }
    }

    fn mark(&mut self, graph: &Graph, route: usize, place: usize, sign: f64) {
        self.partial.visited ^= 1 << place;
        self.partial.on_route[route] ^= 1 << place;
        let stay = graph.model.problem.nodes[graph.slot(place)].service;
        self.partial.busy[route] += sign * f64::from(stay);
    }
}
