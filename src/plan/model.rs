//! A brief as an orienteering problem, with the meaning of each node and rule.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    PlanError,
    brief::Brief,
    offer::{Offer, Role},
    pauses::IDEAL,
    rules::{Meaning, Purse},
    shortlist::Ranking,
    sketch::{Entry, Layout},
    tables::{Tables, set_conditions, tables},
};
use crate::{
    problem::{NEVER, Node, Problem, Review, Route, Tour, Travel},
    units::{Arrange, LatLon, Score},
};

/// The shortlist has this many places, and more for each day.
const SHORTLIST: (usize, usize) = (55, 30);
const LONGEST_SHORTLIST: usize = 600;

/// Which places a model holds besides those of the layout and those that are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pool<'a> {
    /// These alone, each as it could best be visited.
    Only(&'a [usize]),
    /// Enough to meet every wish.
    Demanded,
    /// Also the best of the rest.
    Shortlist,
}

/// Node `n` is offer `n`; the ends of the days come after them.
pub(super) struct Model {
    pub brief: Brief,
    pub offers: Vec<Offer>,
    pub problem: Problem,
    /// By set of the problem.
    pub meanings: Vec<Meaning>,
    /// By budget of the problem.
    pub purses: Vec<Purse>,
    /// See [`Ranking::unit`].
    pub unit: Score,
    /// The most attractive places that no wish asks for, best first.
    pub leading: Vec<usize>,
    /// The layout that the model was made from.
    pub standing: Tour,
    /// By node.
    pub positions: Vec<LatLon>,
}

impl Model {
    pub fn new(brief: Brief, layout: &Layout, pool: Pool) -> Model {
        let mut offers = Offers::new(&brief);
        // A day that is over keeps its way back, but has no more claim on the sights along it.
        let given: Vec<Vec<usize>> = (layout.iter().zip(&brief.frames))
            .map(|(day, frame)| {
                let ahead = day.iter().filter(|entry| entry.is_stop() || !frame.is_over());
                ahead.filter_map(|entry| offers.admit(entry)).collect()
            })
            .collect();
        let mut ranking = Ranking::new(&brief, &offers.visited);
        let unit = ranking.unit();
        let leading = ranking.attractive().take(20 * brief.frames.len() + 10).collect();
        offers.gather(&mut ranking, pool);
        let mut offers = offers.list;
        for offer in offers.iter_mut().filter(|offer| matches!(offer.role, Role::Pause(_))) {
            offer.node.score =
                (i64::from(offer.node.score) * i64::from(unit) / i64::from(5 * IDEAL)) as Score;
        }

        let (positions, routes) = lay_out(&brief, &offers);
        let standing = standing(&routes, given);
        let Tables { seconds, spending, conditions } =
            tables(&brief, &positions, &routes, &standing);
        let mut nodes: Vec<Node> = offers.iter().map(|offer| offer.node.clone()).collect();
        nodes.resize(positions.len(), Node::default());
        let mut problem = Problem::new(nodes, Travel::Table(seconds), routes);
        set_conditions(&mut problem, conditions);
        make_passable(&mut problem);
        let (meanings, purses) = (Vec::new(), Vec::new());
        let mut model =
            Model { brief, offers, problem, meanings, purses, unit, leading, standing, positions };
        model.add_rules(spending);
        model
    }

    pub fn review(&self, tour: &Tour) -> Result<Review, PlanError> {
        self.problem.review(tour).map_err(|_| PlanError::Mismatched)
    }

    pub fn nodes_where(&self, keep: impl Fn(&Offer) -> bool) -> Vec<usize> {
        (0..self.offers.len()).filter(|&node| keep(&self.offers[node])).collect()
    }
}

/// The offers gathered so far, each once.
struct Offers<'a> {
    brief: &'a Brief,
    list: Vec<Offer>,
    /// The nodes of a place in a role: several where it could take several steps.
    nodes: BTreeMap<(usize, Role), std::ops::Range<usize>>,
    /// Places that are done.
    visited: BTreeSet<usize>,
}

impl<'a> Offers<'a> {
    fn new(brief: &'a Brief) -> Offers<'a> {
        let list: Vec<Offer> = brief.done_offers().collect();
        let seen = list.iter().filter(|offer| !offer.role.is_rest());
        let visited = seen.map(|offer| offer.place).collect();
        Offers { brief, list, nodes: BTreeMap::new(), visited }
    }

    fn add(&mut self, offer: Offer) -> std::ops::Range<usize> {
        let (brief, list) = (self.brief, &mut self.list);
        let added = self.nodes.entry((offer.place, offer.role)).or_insert_with(|| {
            let first = list.len();
            list.extend(brief.in_steps(offer));
            first..list.len()
        });
        added.clone()
    }

    fn extend(&mut self, offers: impl IntoIterator<Item = Offer>) {
        for offer in offers {
            self.add(offer);
        }
    }

    /// The node of an entry, unless the wishes no longer allow for it.
    fn admit(&mut self, entry: &Entry) -> Option<usize> {
        let place = self.brief.places.find(&entry.place)?;
        let role = self.brief.present_role(place, entry.role)?;
        let mut nodes = self.add(self.brief.offer(place, role));
        let first = nodes.start;
        Some(nodes.find(|&node| self.list[node].step == entry.step).unwrap_or(first))
    }

    fn gather(&mut self, ranking: &mut Ranking, pool: Pool) {
        let brief = self.brief;
        let wanted = brief.wants.keys().flat_map(|&place| brief.wanted_offers(place));
        let open: Vec<Offer> = wanted.filter(|o| !self.is_had(o) && brief.is_possible(o)).collect();
        self.extend(open);
        if let Pool::Only(places) = pool {
            return self.extend(places.iter().filter_map(|&place| brief.best_offer(place)));
        }
        let demanded = ranking.demanded();
        if pool == Pool::Shortlist {
            let size = LONGEST_SHORTLIST.min(SHORTLIST.0 + SHORTLIST.1 * brief.days_left().count());
            let shortlist = ranking.shortlist(size);
            let counts = |&place: &usize| brief.request.coverage && brief.shows_from_street(place);
            let passing = ranking.attractive().filter(counts).take(size / 2);
            let passing = passing.map(|place| brief.offer(place, Role::Passing));
            self.extend(shortlist.into_iter().chain(passing));
            let favourites = brief.favourites.iter().filter(|place| !self.visited.contains(place));
            self.extend(
                favourites.filter_map(|&place| brief.best_offer(place)).collect::<Vec<_>>(),
            );
        }
        self.extend(demanded);
        let sights =
            self.list.iter().filter(|o| o.done.is_none() && !matches!(o.role, Role::Pause(_)));
        let mut sights: Vec<usize> = sights.map(|offer| offer.place).collect();
        sights.dedup();
        sights.arrange(|place| f64::from(!brief.wants.contains_key(place)));
        for pause in brief.breaks() {
            self.extend(brief.pause_offers(pause, &sights, &self.visited));
        }
    }

    /// Whether a stop that is done already answers a wanted offer.
    fn is_had(&self, offer: &Offer) -> bool {
        let mut done = self.list.iter().take_while(|other| other.done.is_some());
        done.any(|done| done.place == offer.place && Meaning::wanted(offer).is_met_by(done))
    }
}

impl Brief {
    /// What becomes of a stop's role under the present wishes, or `None` if it has to go.
    fn present_role(&self, place: usize, role: Role) -> Option<Role> {
        let want = self.wants.get(&place);
        let role = match role {
            Role::Booked(date) if self.booking(place, date).is_none() => Role::Inside,
            Role::Pause(pause) if !self.breaks().any(|known| known == pause) => return None,
            _ => role,
        };
        let holds = match role {
            _ if role.is_rest() => true,
            _ if self.never.contains(&place) => false,
            Role::Booked(_) => true,
            Role::Passing => self.request.coverage && want.is_none(),
            Role::Outside => want.is_none_or(|want| want.is_outside()),
            _ => want.is_none_or(|want| want.bookings.is_empty() && !want.is_outside()),
        };
        holds.then_some(role)
    }
}

/// The position of each node, and the routes between the last of them.
fn lay_out(brief: &Brief, offers: &[Offer]) -> (Vec<LatLon>, Vec<Route>) {
    let position = |offer: &Offer| match offer.done {
        Some((day, _)) => brief.frames[day].here.at(),
        None => brief.places[offer.place].door(),
    };
    let mut positions: Vec<LatLon> = offers.iter().map(position).collect();
    let mut terminal = |at: LatLon| {
        let known = (offers.len()..positions.len()).find(|&node| positions[node] == at);
        known.unwrap_or_else(|| {
            positions.push(at);
            positions.len() - 1
        })
    };
    let routes = brief.frames.iter().enumerate().map(|(day, frame)| {
        let is_done = |&node: &usize| offers[node].done.is_some_and(|(on, _)| on == day);
        Route {
            start: terminal(frame.here.at()),
            end: frame.end.as_ref().filter(|_| !frame.is_over()).map(|end| terminal(end.at())),
            from: frame.now,
            until: if frame.is_over() { frame.now } else { frame.until.max(frame.now) },
            beginning: (0..offers.len()).filter(is_done).collect(),
            conditions: None,
        }
    });
    let routes = routes.collect();
    (positions, routes)
}

/// A day that is already too late for its end still leads there.
fn make_passable(problem: &mut Problem) {
    for day in 0..problem.routes.len() {
        let Route { start, end, from, until, .. } = problem.routes[day];
        let direct = end.map_or(from, |end| problem.arrival(day, start, end, from));
        problem.routes[day].until = until.max(direct).min(NEVER - 1);
    }
}

fn standing(routes: &[Route], given: Vec<Vec<usize>>) -> Tour {
    let mut seen = BTreeSet::new();
    let days = routes.iter().zip(given).map(|(route, nodes)| {
        route.beginning.iter().copied().chain(nodes).filter(|&node| seen.insert(node)).collect()
    });
    Tour { routes: days.collect() }
}
