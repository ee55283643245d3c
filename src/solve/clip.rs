//! Bolzoni and others' CLIP: cluster the places, make a path over the clusters, and choose the
//! places within them by a multi-dimensional knapsack. An iteration is one merge of clusters, and
//! after those one path, which extends the best path so far that has not been extended.

use std::collections::BTreeSet;

use super::{
    Search,
    draft::{Draft, Insertion},
    linkage::Linkage,
    model::{Model, Slot},
    moves::Incumbent,
    schedule::Schedule,
    tally::Tally,
    trace::{Event, Trace},
    tuning::{Parameter, Tuning},
};
use crate::problem::{Rating, Time, Tour};

pub const PARAMETERS: &[Parameter] = &[CLUSTERS, PATHS];
const CLUSTERS: Parameter = Parameter {
    name: "clusters",
    label: "Clusters",
    explanation: "Fewer clusters make fewer paths to try, but hide more of the travel within them.",
    least: 1,
    most: 40,
    usual: 12,
};
const PATHS: Parameter = Parameter {
    name: "paths",
    label: "Paths",
    explanation: "How many paths over the clusters are tried for each route.",
    least: 1,
    most: 5000,
    usual: 300,
};

/// The knapsack's branch and bound gives up after this many nodes, with the best that it has.
const KNAPSACK_NODES: usize = 1000;

#[derive(Clone)]
pub struct Clip<S> {
    /// Holds the routes before `route`.
    draft: Draft<S>,
    linkage: Linkage,
    best: Incumbent,
    route: usize,
    leader: Incumbent,
    /// Paths to try, each with the rating of the path that it extends.
    queue: Vec<(Rating, Vec<usize>)>,
    /// The sets of clusters that have been queued for this route.
    seen: BTreeSet<u64>,
    tried: usize,
    clusters: usize,
    paths: usize,
}

impl<S: Schedule> Search for Clip<S> {
    fn observe(&mut self, trace: &mut Trace) {
        if self.linkage.clusters.len() > self.clusters {
            let gap = self.linkage.merge().map_or(0, |(_, gap)| gap as Time);
            return trace.note(&self.draft, || Event::Clustered { clusters: self.all(), gap });
        }
        if self.tried == 0 {
            self.extend(&[], self.draft.rating());
        }
        if let Some(next) = (0..self.queue.len()).max_by_key(|&index| self.queue[index].0) {
            let (_, path) = self.queue.swap_remove(next);
            let rating = self.try_path(&path, trace);
            self.extend(&path, rating);
        }
        self.tried += 1;
        if self.queue.is_empty() || self.tried == self.paths {
            self.draft.load(&self.leader.tour);
            self.seen.clear();
            (self.route, self.tried, self.queue) = (self.route + 1, 0, Vec::new());
        }
    }

    fn bytes(&self) -> usize {
        2 * self.linkage.clusters.len().pow(2) + 100 * self.queue.len()
    }

    fn best(&self) -> Tour {
        self.best.tour.clone()
    }

    fn is_done(&self) -> bool {
        self.route == self.draft.totals.len()
    }
}

impl<S: Schedule> Clip<S> {
    pub fn new(mut draft: Draft<S>, tuning: &Tuning) -> Self {
        let best = Incumbent::of(&draft);
        draft.clear();
        Self {
            linkage: Linkage::new(&draft.model),
            best,
            route: 0,
            leader: Incumbent::of(&draft),
            queue: Vec::new(),
            seen: BTreeSet::new(),
            tried: 0,
            clusters: tuning.get(&CLUSTERS),
            paths: tuning.get(&PATHS),
            draft,
        }
    }

    fn try_path(&mut self, path: &[usize], trace: &mut Trace) -> Rating {
        let (spare, mut draft) = (self.spare(path), self.draft.clone());
        trace.note(&draft, || Event::Routed { clusters: self.all(), path: path.to_vec(), spare });
        let items: Vec<_> = path.iter().flat_map(|&cluster| self.items(cluster)).collect();
        let (worth, packed) = pack(&draft.model, &draft.tally, self.route, items.clone(), spare);
        trace.note(&draft, || Event::Packed { places: packed.clone(), of: items.len(), worth });
        // Real travel decides: what was packed goes in first, and then what else still fits.
        let (first, rest): (Vec<_>, Vec<_>) =
            items.iter().map(|item| item.place).partition(|place| packed.contains(place));
        for places in [first, rest] {
            while let Some(visit) = self.most_appealing(&draft, &places) {
                draft.insert(visit.place, visit.after);
            }
            draft.shorten(&mut Trace::off());
        }
        self.leader.consider(&draft);
        self.best.judge(&draft, trace);
        draft.rating()
    }

    fn most_appealing(&self, draft: &Draft<S>, places: &[Slot]) -> Option<Insertion> {
        let free = places.iter().filter(|&&place| !draft.visits(place));
        let visits = free.filter_map(|&place| draft.cheapest(place, self.route, |fit| fit.delay));
        visits
            .filter(|visit| draft.welcomes(visit))
            .max_by(|a, b| a.gain.relief.cmp(&b.gain.relief).then(a.ratio().total_cmp(&b.ratio())))
    }

    /// Queues each path that adds one cluster, where that costs least travel, and still has time.
    fn extend(&mut self, path: &[usize], rating: Rating) {
        for cluster in (0..self.linkage.clusters.len()).filter(|cluster| !path.contains(cluster)) {
            if !self.seen.insert(path.iter().fold(1 << cluster, |set, other| set | 1 << other)) {
                continue;
            }
            let with = |at: usize| [&path[..at], &[cluster], &path[at..]].concat();
            let longer = (0..=path.len()).map(with).map(|path| (self.spare(&path), path)).max();
            // Of paths that rate alike, the one with fewer clusters is extended first.
            let rating = Rating { travel: path.len() as i64, ..rating };
            self.queue.extend(longer.filter(|path| path.0 >= 0).map(|path| (rating, path.1)));
        }
    }

    /// The time left for visits, if travel within a cluster were free.
    fn spare(&self, path: &[usize]) -> Time {
        let (model, day) = (&*self.draft.model, &self.draft.model.days[self.route]);
        let mut ends = vec![(day.anchor, i64::from(self.draft.links[day.anchor].leave))];
        let stages = path.iter().map(|&cluster| self.places(cluster).collect());
        for stage in stages.chain([vec![day.tail]]) {
            let arrival = |to: Slot| {
                ends.iter().map(|&(from, clock)| clock + i64::from(model.time(from, to))).min()
            };
            let soonest = stage.iter().filter_map(|&to| arrival(to)).min().unwrap_or(0);
            ends = stage.into_iter().map(|slot| (slot, soonest)).collect();
        }
        (i64::from(day.until) - ends[0].1).max(-1) as Time
    }

    /// The free places of a cluster, each weighing its visit and the hop from its nearest fellow.
    fn items(&self, cluster: usize) -> impl Iterator<Item = Item> + '_ {
        let model = &*self.draft.model;
        self.places(cluster).filter(|&place| !self.draft.visits(place)).map(move |place| {
            let hops = self.places(cluster).filter(|&p| p != place).map(|p| model.time(p, place));
            Item { place, time: model.service[place] + hops.min().unwrap_or(0) }
        })
    }

    fn places(&self, cluster: usize) -> impl Iterator<Item = Slot> + '_ {
        self.linkage.clusters[cluster].iter().map(|&index| self.draft.model.places[index])
    }

    fn all(&self) -> Vec<Vec<Slot>> {
        (0..self.linkage.clusters.len()).map(|cluster| self.places(cluster).collect()).collect()
    }
}

#[derive(Clone, Copy)]
struct Item {
    place: Slot,
    time: Time,
}

/// Its dimensions are time, the most count of each set, and each further budget.
struct Knapsack<'a> {
    model: &'a Model,
    route: usize,
    tally: Tally,
    packed: Vec<Slot>,
    /// The demands met and the worth.
    best: ((i64, i64), Vec<Slot>),
    nodes: usize,
}

/// The worth of the best choice found, and its places.
fn pack(
    model: &Model,
    tally: &Tally,
    route: usize,
    mut items: Vec<Item>,
    spare: Time,
) -> (i64, Vec<Slot>) {
    let relief = |item: &Item| tally.gain(model, item.place, route).map_or(0, |gain| gain.relief);
    let ratio = |item: &Item| model.score[item.place] as f32 / item.time.max(1) as f32;
    items.sort_by(|a, b| relief(b).cmp(&relief(a)).then(ratio(b).total_cmp(&ratio(a))));
    let (tally, best) = (tally.clone(), Default::default());
    let mut sack = Knapsack { model, route, tally, packed: Vec::new(), best, nodes: 0 };
    sack.branch(&items, spare, (0, 0));
    (sack.best.0.1, sack.best.1)
}

impl Knapsack<'_> {
    fn branch(&mut self, items: &[Item], spare: Time, value: (i64, i64)) {
        self.nodes += 1;
        if value > self.best.0 {
            self.best = (value, self.packed.clone());
        }
        let mut hope: i64 = items.iter().map(|item| self.score(item).max(0)).sum();
        for (index, item) in items.iter().enumerate() {
            if self.nodes > KNAPSACK_NODES
                || (self.tally.shortfall == 0 && (value.0, value.1 + hope) < self.best.0)
            {
                return;
            }
            hope -= self.score(item).max(0);
            let (model, route, alone) = (self.model, self.route, [item.place; 3]);
            let fits = item.time <= spare && self.tally.affords(model, route, alone);
            let Some(gain) = self.tally.gain(model, item.place, route).filter(|_| fits) else {
                continue;
            };
            self.tally.count(model, route, alone, 1);
            self.packed.push(item.place);
            let with = (value.0 + gain.relief, value.1 + gain.worth + self.score(item));
            self.branch(&items[index + 1..], spare - item.time, with);
            self.packed.pop();
            self.tally.count(model, route, alone, -1);
        }
    }

    fn score(&self, item: &Item) -> i64 {
        self.model.score[item.place].into()
    }
}
