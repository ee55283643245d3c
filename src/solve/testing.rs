//! Seeded small problems that mix every mechanism, and their optima by brute force.

use crate::{problem::*, units::Random};

/// A valid problem with `places` places. A third are plain, a sixth vary by the hour, and the
/// travel times of some break the triangle inequality by up to `skew`.
pub fn problem(seed: u64, places: usize, skew: i32) -> Problem {
    let random = &mut Random::new(seed);
    loop {
        let mut problem = plain(random, places, skew);
        if !seed.is_multiple_of(3) {
            add_windows(random, &mut problem, skew);
            add_rules(random, &mut problem);
            add_objective(random, &mut problem);
        }
        if seed % 6 == 5 {
            add_conditions(random, &mut problem);
        }
        if problem.validate().is_ok() {
            return problem;
        }
    }
}

/// The best rating of any tour, by trying them all.
pub fn brute_force(problem: &Problem) -> Rating {
    fn extend(problem: &Problem, tour: &mut Tour, first_route: usize) -> Option<Rating> {
        let review = problem.review(tour).unwrap();
        // A missed window stays missed, whatever follows.
        if review.violations.iter().any(|fault| matches!(fault, Violation::Closed { .. })) {
            return None;
        }
        let mut best = review.violations.is_empty().then_some(review.rating);
        let free: Vec<_> = problem.places().filter(|&p| tour.visits().all(|v| v != p)).collect();
        for route in first_route..problem.routes.len() {
            let leaves = review.timelines[route].visits.last().map_or(0, |visit| visit.leave);
            for &place in free.iter().filter(|_| leaves <= problem.routes[route].until) {
                tour.routes[route].push(place);
                best = best.max(extend(problem, tour, route));
                tour.routes[route].pop();
            }
        }
        best
    }
    extend(problem, &mut Tour::bare(problem), 0).unwrap()
}

/// Nodes 0 and 1 are the ends.
fn plain(random: &mut Random, places: usize, skew: i32) -> Problem {
    let size = places + 2;
    let points: Vec<_> =
        (0..size).map(|_| (random.between(0, 40), random.between(0, 40))).collect();
    let noise = Matrix::from_fn(size, |_, _| random.between(0, skew));
    let travel = Matrix::from_fn(size, |a, b| {
        let blocks = (points[a].0 - points[b].0).abs() + (points[a].1 - points[b].1).abs();
        blocks + if a == b { 0 } else { noise.get(a.min(b), a.max(b)) }
    });
    let node =
        |_| Node { score: random.between(1, 60), service: random.between(0, 25), windows: None };
    let nodes = (0..size).map(node).collect();
    let routes = (0..random.between(1, 3))
        .map(|index| {
            let from = random.between(0, 20);
            let until = from + random.between(60, 100 + 10 * places as i32);
            let end = if index == 0 { 1 } else { random.below(2) };
            Route { end: Some(end), from, until, ..Route::default() }
        })
        .collect();
    Problem::new(nodes, Travel::Table(travel), routes)
}

fn add_windows(random: &mut Random, problem: &mut Problem, skew: i32) {
    let (size, routes) = (problem.nodes.len(), problem.routes.len());
    // A climb towards higher nodes makes times differ by direction and keeps the triangles.
    let time = |a: usize, b: usize| {
        problem.travel.between(a, b) + b.saturating_sub(a) as i32 + random.between(0, skew)
    };
    problem.travel = Travel::Table(Matrix::from_fn(size, time));
    for node in &mut problem.nodes[2..] {
        let count = random.below(4);
        let window = |_| {
            let earliest = random.between(0, 130);
            let route = random.chance(0.3).then(|| random.below(routes));
            Window { route, earliest, latest: earliest + random.between(0, 60) }
        };
        node.windows = (count > 0).then(|| (0..count).map(window).collect());
    }
    let route = &mut problem.routes[routes - 1];
    if routes > 1 && random.chance(0.4) {
        route.end = None;
    }
    if random.chance(0.2) {
        route.beginning = vec![2];
    }
}

fn add_rules(random: &mut Random, problem: &mut Problem) {
    let (size, routes) = (problem.nodes.len(), problem.routes.len());
    let scope = |random: &mut Random| {
        [Scope::Tour, Scope::EachRoute, Scope::Route(random.below(routes))][random.below(3)]
    };
    let some = |random: &mut Random, most: usize| {
        let mut nodes: Vec<_> = (2..size).collect();
        random.shuffle(&mut nodes);
        nodes.truncate(1 + random.below(most));
        nodes
    };
    for _ in 0..random.below(4) {
        problem.sets.push(NodeSet {
            nodes: some(random, 4),
            scope: scope(random),
            least: random.below(2) as u32,
            priority: 1 + random.below(3) as u32,
            most: random.chance(0.5).then(|| 1 + random.below(2) as u32),
            bonuses: (0..random.below(3)).map(|_| random.between(-25, 15)).collect(),
        });
    }
    if random.chance(0.3) {
        let visits = (0..size).map(|_| random.between(0, 10)).collect();
        let limits = vec![(scope(random), random.between(5, 25))];
        problem.budgets.push(Budget { limits, visits, legs: None });
    }
    if random.chance(0.3) {
        let legs = Some(Matrix::from_fn(size, |a, b| problem.travel.between(a, b)));
        let limits = vec![(scope(random), random.between(60, 160))];
        problem.budgets.push(Budget { limits, visits: Vec::new(), legs });
    }
    for _ in 0..random.below(3) {
        let mut before = some(random, 5);
        let after = before.split_off(before.len() / 2);
        let route = random.chance(0.3).then(|| random.below(routes));
        problem.orders.push(Order { before, after, route });
    }
}

fn add_objective(random: &mut Random, problem: &mut Problem) {
    problem.objective.travel_price = random.between(-200, 300).max(0);
    problem.objective.evenness = random.between(-100, 100).max(0);
    if random.chance(0.25) {
        let combine = [Combine::Sum, Combine::Min, Combine::Fair { percent: 50 }][random.below(3)];
        let member =
            |_| Member { scores: problem.nodes.iter().map(|_| random.between(0, 40)).collect() };
        problem.objective.group = Some(Group { members: (0..3).map(member).collect(), combine });
    }
}

fn add_conditions(random: &mut Random, problem: &mut Problem) {
    let mut conditions = Conditions::default();
    let curve = |random: &mut Random, usual: i32| {
        let step = |index| (index * 40 + random.between(0, 30), usual + random.between(0, 20));
        Curve((0..4).map(step).collect())
    };
    for a in 0..problem.nodes.len() {
        conditions.service.insert(a, curve(random, problem.nodes[a].service / 2));
        conditions.score.insert(a, curve(random, -10));
        for b in (0..problem.nodes.len()).filter(|b| (a + b) % 3 != 0) {
            conditions.legs.insert((a, b), curve(random, problem.travel.between(a, b) * 3 / 4));
        }
    }
    problem.conditions.push(conditions);
    problem.routes[0].conditions = Some(0);
}
