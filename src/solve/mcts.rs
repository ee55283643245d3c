//! Monte Carlo tree search, as in PersQ. A node of the tree is the beginning of a tour, and one
//! iteration is selection, expansion, simulation and back-propagation.

use super::{
    Search,
    draft::Draft,
    moves::{Incumbent, TIDY},
    schedule::Schedule,
    trace::{Event, Trace, Twig, Uct},
    tuning::{Parameter, Tuning},
    walk::{Stride, Walk},
};
use crate::{problem::Tour, units::Random};

pub const PARAMETERS: &[Parameter] = &[EXPLORATION, BREADTH, GREED, TIDY];
const EXPLORATION: Parameter = Parameter {
    name: "exploration",
    label: "Exploration (c × 100)",
    explanation: "The weight of the bonus for rarely tried branches. At 0 only the mean counts.",
    least: 0,
    most: 200,
    usual: 15,
};
const BREADTH: Parameter = Parameter {
    name: "breadth",
    label: "Branches",
    explanation: "How many of the most appealing next stops each node of the tree may try.",
    least: 2,
    most: 30,
    usual: 8,
};
const GREED: Parameter = Parameter {
    name: "greed",
    label: "Greed of simulations",
    explanation: "The power of score per unit of time in a simulation's odds. At 0 it is blind.",
    least: 0,
    most: 8,
    usual: 4,
};

/// The tree stops growing here, at 7 MB, and simulations go on from its leaves.
const MOST_NODES: usize = 1 << 18;
/// The root is no node's child or sibling, so its number also means "none".
const ROOT: u32 = 0;

#[derive(Clone)]
pub struct Mcts<S> {
    walk: Walk<S>,
    random: Random,
    tree: Vec<Node>,
    /// The nodes of this iteration, from the root.
    path: Vec<u32>,
    best: Incumbent,
    /// The worth of the tour that visits nothing, from which rewards are counted.
    floor: i64,
    exploration: f32,
    breadth: usize,
    greed: usize,
    tidies: bool,
}

#[derive(Clone, Copy, Default)]
struct Node {
    stride: Stride,
    child: u32,
    sibling: u32,
    visits: u32,
    /// In points.
    mean: f32,
    /// Whether it has all the children that it will get.
    is_expanded: bool,
    /// Whether every tour below it has been built.
    is_spent: bool,
}

impl<S: Schedule> Search for Mcts<S> {
    fn observe(&mut self, trace: &mut Trace) {
        self.walk.restart();
        self.path = vec![ROOT];
        while self.tip().is_expanded {
            self.select(trace);
        }
        self.expand(trace);
        let reward = self.simulate(trace);
        self.propagate(reward, trace);
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.tree[..])
    }

    fn is_done(&self) -> bool {
        self.node(ROOT).is_spent
    }
}

impl<S: Schedule> Mcts<S> {
    pub fn new(mut draft: Draft<S>, seed: u64, tuning: &Tuning) -> Self {
        let best = Incumbent::of(&draft);
        draft.clear();
        Self {
            random: Random::new(seed),
            tree: vec![Node::default()],
            path: Vec::new(),
            best,
            floor: draft.rating().worth,
            exploration: tuning.share(&EXPLORATION),
            breadth: tuning.get(&BREADTH),
            greed: tuning.get(&GREED),
            tidies: tuning.get(&TIDY) == 1,
            walk: Walk::new(draft),
        }
    }

    /// Goes down to the child with the greatest mean + c × √(ln N / n).
    fn select(&mut self, trace: &mut Trace) {
        let parent = *self.tip();
        let log = libm::logf(parent.visits as f32);
        let terms = |id: u32| {
            let Node { stride, visits, mean, .. } = *self.node(id);
            let bonus = self.exploration * (log / visits as f32).sqrt();
            Uct { place: stride.place.into(), visits, mean: mean / self.scale(), bonus }
        };
        let open = || self.children(&parent).filter(|&id| !self.node(id).is_spent);
        let rated = open().map(|id| (id, terms(id))).map(|(id, uct)| (id, uct.mean + uct.bonus));
        let (child, _) = rated.max_by(|a, b| a.1.total_cmp(&b.1)).expect("it is not spent");
        let shown = trace
            .is_on()
            .then(|| (open().map(terms).collect(), open().position(|id| id == child).unwrap_or(0)));
        self.descend(child);
        if let Some((rivals, chosen)) = shown {
            trace.note(&self.walk.draft, || Event::Selected { rivals, chosen, tree: self.twigs() });
        }
    }

    /// Gives the tip a child for the most appealing stop that it has not tried.
    fn expand(&mut self, trace: &mut Trace) {
        if self.tree.len() == MOST_NODES {
            return;
        }
        let (tried, id) = (self.children(self.tip()).count(), self.tree.len() as u32);
        self.walk.look();
        self.walk.choices.sort_by(|a, b| b.appeal().total_cmp(&a.appeal()));
        let stride = self.walk.choices.get(tried).map(|choice| choice.stride);
        let tip = &mut self.tree[self.path[self.path.len() - 1] as usize];
        tip.is_expanded = tried + 1 >= self.walk.choices.len().min(self.breadth);
        if let Some(stride) = stride {
            let sibling = std::mem::replace(&mut tip.child, id);
            self.tree.push(Node { stride, sibling, ..Node::default() });
            self.descend(id);
        }
        let place = stride.map(|stride| stride.place.into());
        trace.note(&self.walk.draft, || Event::Expanded { place, tree: self.twigs() });
    }

    /// Finishes the tour at random. A tour that misses more demands than the best earns less.
    fn simulate(&mut self, trace: &mut Trace) -> f32 {
        let mut added = 0;
        while self.walk.look() {
            let chosen = self.walk.draw(self.greed, |_| 1.0, &mut self.random);
            self.walk.take(self.walk.choices[chosen].stride);
            added += 1;
        }
        trace.note(&self.walk.draft, || Event::Simulated { added, tree: self.twigs() });
        let draft = &mut self.walk.draft;
        if self.tidies {
            draft.tidy(trace);
            if (draft.rating().worth - self.floor) * 100
                >= (self.best.rating.worth - self.floor) * 98
            {
                draft.descend(trace);
            }
        }
        self.best.consider(draft);
        let missed = (draft.rating().shortfall - self.best.rating.shortfall).max(0);
        (draft.rating().worth - self.floor) as f32 / (1 + missed) as f32
    }

    fn propagate(&mut self, reward: f32, trace: &mut Trace) {
        for &id in self.path.iter().rev() {
            let node = self.node(id);
            let is_spent = node.is_expanded && self.children(node).all(|c| self.node(c).is_spent);
            let node = &mut self.tree[id as usize];
            node.visits = node.visits.saturating_add(1);
            node.mean += (reward - node.mean) / node.visits as f32;
            node.is_spent = is_spent;
        }
        let reward = reward / self.scale();
        trace.note(&self.walk.draft, || Event::Propagated { reward, tree: self.twigs() });
    }

    fn descend(&mut self, child: u32) {
        self.walk.take(self.node(child).stride);
        self.path.push(child);
    }

    /// The reward of the best tour, which counts as 1.
    fn scale(&self) -> f32 {
        (self.best.rating.worth - self.floor).max(1) as f32
    }

    fn node(&self, id: u32) -> &Node {
        &self.tree[id as usize]
    }

    fn tip(&self) -> &Node {
        self.node(self.path[self.path.len() - 1])
    }

    fn children(&self, parent: &Node) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(parent.child), |&id| Some(self.node(id).sibling))
            .take_while(|&id| id != ROOT)
    }

    fn twigs(&self) -> Vec<Twig> {
        let twig = |depth: usize, id: u32| {
            let Node { stride, visits, mean, .. } = *self.node(id);
            let is_on_path = self.path.get(depth) == Some(&id);
            Twig {
                depth,
                place: stride.place.into(),
                visits,
                mean: mean / self.scale(),
                is_on_path,
            }
        };
        let below = self.path.iter().enumerate().flat_map(|(depth, &parent)| {
            self.children(self.node(parent)).map(move |id| twig(depth + 1, id))
        });
        [twig(0, ROOT)].into_iter().chain(below).collect()
    }
}
