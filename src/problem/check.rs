//! The slow, obvious checker. It shares no arithmetic with the search.

use super::{Combine, Curve, Metric, NEVER, Problem, Rating, Time, Tour, Travel};

/// A tour timed as given, with all that it breaks.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub timelines: Vec<Timeline>,
    pub violations: Vec<Violation>,
    pub unmet: Vec<Unmet>,
    pub rating: Rating,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub visits: Vec<Visit>,
    /// When the route reaches its end.
    pub finish: Time,
    pub travel: i64,
}

/// A visit that has missed its windows begins on arrival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub node: usize,
    pub arrive: Time,
    pub begin: Time,
    pub leave: Time,
    pub score: i32,
}

/// A set with fewer visits than its least count. `route` is `None` for a count over the tour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unmet {
    pub set: usize,
    pub route: Option<usize>,
    pub missing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Violation {
    #[error("the tour has {found} routes, and the problem has {wanted}")]
    RouteCount { found: usize, wanted: usize },
    #[error("node {node} is not a place to visit")]
    NotAPlace { node: usize },
    #[error("node {node} is visited twice")]
    Repeated { node: usize },
    #[error("route {route} does not keep its fixed beginning")]
    Beginning { route: usize },
    #[error("route {route} reaches node {node} at {arrive}, with no window left")]
    Closed { route: usize, node: usize, arrive: Time },
    #[error("route {route} ends {by} too late")]
    Late { route: usize, by: Time },
    #[error("set {set} has {count} visits, more than it allows")]
    TooMany { set: usize, route: Option<usize>, count: u32 },
    #[error("budget {budget} is exceeded by {by}")]
    OverBudget { budget: usize, route: Option<usize>, by: i64 },
    #[error("route {route} visits node {early} ahead of node {late}, against order {order}")]
    OutOfOrder { order: usize, route: usize, early: usize, late: usize },
}

impl Problem {
    /// The rating of a valid tour, or the first rule that it breaks.
    pub fn check(&self, tour: &Tour) -> Result<Rating, Violation> {
        let review = self.review(tour)?;
        review.violations.first().map_or(Ok(review.rating), |&violation| Err(violation))
    }

    /// Fails only for a tour that cannot be timed at all: wrong routes or unknown nodes.
    pub fn review(&self, tour: &Tour) -> Result<Review, Violation> {
        self.check_shape(tour)?;
        let mut violations = Vec::new();
        let timelines: Vec<Timeline> = (tour.routes.iter().enumerate())
            .map(|(route, nodes)| self.time_route(route, nodes, &mut violations))
            .collect();
        self.check_budgets(tour, &mut violations);
        self.check_orders(tour, &mut violations);
        let (unmet, bonuses) = self.count_sets(tour, &mut violations);

        let shortfall = |unmet: &Unmet| {
            i64::from(unmet.missing) * i64::from(self.sets[unmet.set].priority.max(1))
        };
        let travel: i64 = timelines.iter().map(|timeline| timeline.travel).sum();
        let visits = timelines.iter().flat_map(|timeline| &timeline.visits);
        let worth = visits.map(|visit| i64::from(visit.score)).sum::<i64>()
            + bonuses
            + self.group_total(tour)
            - self.unevenness(tour)
            - travel * i64::from(self.objective.travel_price) / 1000;
        let rating = Rating { shortfall: unmet.iter().map(shortfall).sum(), worth, travel };
        Ok(Review { timelines, violations, unmet, rating })
    }

    /// Whether a route keeps to the true limit where times are rounded-down lengths.
    pub fn fits_unrounded(&self, route: usize, nodes: &[usize]) -> bool {
        let Travel::Plane(plane) = &self.travel else { return true };
        let Metric::Unrounded { limit, .. } = plane.metric else { return true };
        let length: f64 = self.legs(route, nodes).map(|(a, b)| plane.squared(a, b).sqrt()).sum();
        nodes.is_empty() || length <= limit + Metric::TOLERANCE
    }

    fn check_shape(&self, tour: &Tour) -> Result<(), Violation> {
        let (found, wanted) = (tour.routes.len(), self.routes.len());
        if found != wanted {
            return Err(Violation::RouteCount { found, wanted });
        }
        let mut seen = vec![false; self.nodes.len()];
        for node in tour.visits() {
            if node >= self.nodes.len() || self.is_terminal(node) {
                return Err(Violation::NotAPlace { node });
            }
            if std::mem::replace(&mut seen[node], true) {
                return Err(Violation::Repeated { node });
            }
        }
        Ok(())
    }

    fn time_route(&self, route: usize, nodes: &[usize], broken: &mut Vec<Violation>) -> Timeline {
        let day = &self.routes[route];
        if !nodes.starts_with(&day.beginning) {
            broken.push(Violation::Beginning { route });
        }
        let conditions = self.conditions_on(route);
        let (mut here, mut clock, mut travel) = (day.start, day.from, 0);
        let mut visits = Vec::new();
        for &node in nodes {
            let arrive = self.arrival(route, here, node, clock);
            travel += i64::from(arrive - clock);
            let place = &self.nodes[node];
            let usable = place.windows_on(route).filter(|&(_, latest)| arrive <= latest);
            let begin = usable.map(|(earliest, _)| earliest.max(arrive)).min();
            if begin.is_none() {
                broken.push(Violation::Closed { route, node, arrive });
            }
            let begin = begin.unwrap_or(arrive);
            let at_begin = |curve: &Curve| value_at(curve, begin);
            let change = conditions.and_then(|c| c.score.get(&node)).map_or(0, at_begin);
            let leave = NEVER.min(begin + self.service(route, node, begin));
            visits.push(Visit { node, arrive, begin, leave, score: place.score + change });
            (here, clock) = (node, leave);
        }
        let finish = day.end.map_or(clock, |end| self.arrival(route, here, end, clock));
        travel += i64::from(finish - clock);
        if !nodes.is_empty() && (finish > day.until || !self.fits_unrounded(route, nodes)) {
            broken.push(Violation::Late { route, by: (finish - day.until).max(1) });
        }
        Timeline { visits, finish, travel }
    }

    /// The length of a visit that begins at `begin`.
    pub fn service(&self, route: usize, node: usize, begin: Time) -> Time {
        let curve = self.conditions_on(route).and_then(|c| c.service.get(&node));
        curve.map_or(self.nodes[node].service, |curve| value_at(curve, begin))
    }

    /// The soonest that a leg can end, waiting for a later departure if that is quicker.
    pub fn arrival(&self, route: usize, from: usize, to: usize, leave: Time) -> Time {
        let Some(curve) = self.conditions_on(route).and_then(|c| c.legs.get(&(from, to))) else {
            return leave + self.travel.between(from, to);
        };
        let later = curve.0.iter().filter(|&&(time, _)| time > leave);
        later.map(|&(time, takes)| time + takes).fold(leave + value_at(curve, leave), Time::min)
    }

    fn legs(&self, route: usize, nodes: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let day = &self.routes[route];
        let from = [day.start].into_iter().chain(nodes.iter().copied());
        from.zip(nodes.iter().copied().chain(day.end))
    }

    fn check_budgets(&self, tour: &Tour, broken: &mut Vec<Violation>) {
        for (index, budget) in self.budgets.iter().enumerate() {
            let spent_on = |(route, nodes): (usize, &Vec<usize>)| -> i64 {
                let visits = nodes.iter().filter_map(|&node| budget.visits.get(node).copied());
                let leg = |(a, b)| budget.legs.as_ref().map(|legs| legs.get(a, b));
                visits.chain(self.legs(route, nodes).filter_map(leg)).map(i64::from).sum()
            };
            for &(scope, limit) in &budget.limits {
                for route in scope.counts(self.routes.len()) {
                    let by = within(tour, route).map(spent_on).sum::<i64>() - i64::from(limit);
                    if by > 0 {
                        broken.push(Violation::OverBudget { budget: index, route, by });
                    }
                }
            }
        }
    }

    fn check_orders(&self, tour: &Tour, broken: &mut Vec<Violation>) {
        for (order, rule) in self.orders.iter().enumerate() {
            for (route, nodes) in within(tour, rule.route) {
                let first_after = nodes.iter().position(|node| rule.after.contains(node));
                let last_before = nodes.iter().rposition(|node| rule.before.contains(node));
                if let (Some(first), Some(last)) = (first_after, last_before)
                    && first < last
                {
                    let (early, late) = (nodes[first], nodes[last]);
                    broken.push(Violation::OutOfOrder { order, route, early, late });
                }
            }
        }
    }

    /// The unmet least counts, and the sum of all bonuses.
    fn count_sets(&self, tour: &Tour, broken: &mut Vec<Violation>) -> (Vec<Unmet>, i64) {
        let (mut unmet, mut bonuses) = (Vec::new(), 0);
        for (set, rule) in self.sets.iter().enumerate() {
            for route in rule.scope.counts(self.routes.len()) {
                let visits = within(tour, route).flat_map(|(_, nodes)| nodes);
                let count = visits.filter(|node| rule.nodes.contains(node)).count() as u32;
                bonuses += (0..count as usize).map(|k| i64::from(rule.bonus(k))).sum::<i64>();
                if count < rule.least {
                    unmet.push(Unmet { set, route, missing: rule.least - count });
                }
                if rule.most.is_some_and(|most| count > most) {
                    broken.push(Violation::TooMany { set, route, count });
                }
            }
        }
        (unmet, bonuses)
    }

    fn unevenness(&self, tour: &Tour) -> i64 {
        let loss = |(day, nodes): (&super::Route, &Vec<usize>)| {
            let hours = i128::from((day.until - day.from).max(1));
            let busy: i128 = nodes.iter().map(|&node| i128::from(self.nodes[node].service)).sum();
            let idle = (hours - busy).max(0);
            (i128::from(self.objective.evenness) * idle * idle / (hours * hours)) as i64
        };
        self.routes.iter().zip(&tour.routes).map(loss).sum()
    }

    fn group_total(&self, tour: &Tour) -> i64 {
        let Some(group) = &self.objective.group else { return 0 };
        let totals: Vec<i128> = (group.members.iter())
            .map(|member| tour.visits().map(|node| i128::from(member.scores[node])).sum())
            .collect();
        let (sum, size) = (totals.iter().sum::<i128>(), totals.len() as i128);
        let total = match group.combine {
            Combine::Sum => sum,
            Combine::Min => totals.iter().copied().min().unwrap_or(0),
            Combine::Fair { percent } => {
                let squares: i128 = totals.iter().map(|total| (size * total - sum).pow(2)).sum();
                let deviation = (squares / size.pow(3)).isqrt();
                sum.div_euclid(size) - deviation * i128::from(percent) / 100
            }
        };
        total as i64
    }
}

/// The routes that a count covers, with their indices.
fn within(tour: &Tour, only: Option<usize>) -> impl Iterator<Item = (usize, &Vec<usize>)> {
    tour.routes.iter().enumerate().filter(move |&(route, _)| only.is_none_or(|only| only == route))
}

fn value_at(curve: &Curve, time: Time) -> i32 {
    curve.0.iter().rfind(|&&(from, _)| from <= time).unwrap_or(&curve.0[0]).1
}
