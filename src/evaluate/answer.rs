//! A method's advice becomes a route, where there are places but no streets.

use crate::{
    methods::{Advice, Extent, MOST_STOPS, Query, walk_seconds},
    mining::Past,
    problem::{Matrix, NEVER, Node, NodeSet, Order, Problem, Route, Scope, Time, Travel},
    solve::{Limit, Settings, SolveError, Solver, solve},
    taste::models::{self, scaled},
    units::DAY,
};

/// The score of the best place.
const BEST_SCORE: f64 = 10_000.0;
/// A query has a tenth of the places of a day's plan, and gets this part of its effort.
const EFFORT_DIVISOR: u64 = 8;
/// The nodes before the first place: the start and the end.
const ENDS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// From the start to the end, both included.
    pub route: Vec<usize>,
    /// For each stop between them, its seconds.
    pub stays: Vec<f64>,
}

/// Where stops are counted, a route that its method leaves short is made up by the best scores.
pub fn answer(past: Past, query: &Query, advice: Advice) -> Result<Answer, SolveError> {
    let stays = advice.stays.clone().unwrap_or_else(|| models::mean_stays(past));
    let mut stops = match &advice.route {
        Some(route) => route.clone(),
        None => solved(past, query, &advice, &stays)?,
    };
    if matches!(query.extent, Extent::Stops(count) if stops.len() < count) {
        let mut places = query.ranked(past, &advice.scores);
        places.extend((0..stays.len()).filter(|&poi| past.through(poi).next().is_none()));
        places.retain(|poi| !query.ends().contains(poi));
        query.fill(past, &stays, &mut stops, &places, |stops, poi| query.slip_in(past, stops, poi));
    }
    Ok(Answer {
        stays: stops.iter().map(|&poi| stays[poi]).collect(),
        route: [&[query.start], &stops[..], &[query.end]].concat(),
    })
}

fn solved(
    past: Past,
    query: &Query,
    advice: &Advice,
    stays: &[f64],
) -> Result<Vec<usize>, SolveError> {
    let mut places = [query.ends().to_vec(), query.shortlist(past, &advice.scores)].concat();
    for quota in advice.quotas.iter().filter(|quota| quota.least > 0) {
        let ranked = query.ranked(past, &advice.scores).into_iter();
        let best = ranked.into_iter().find(|&poi| past.category(poi) == quota.category);
        places.extend(best.filter(|poi| !places.contains(poi)));
    }
    let problem = problem(past, query, advice, stays, &places);
    // The proofs of `auto` would take most of the time, and change next to nothing.
    let solver = if advice.solver == Solver::Auto { Solver::Lns } else { advice.solver };
    let limit = Limit::Effort(solver.usual_effort(&problem) / EFFORT_DIVISOR);
    let outcome = solve(&problem, &Settings { solver, seed: query.seed, limit, start: None })?;
    Ok(outcome.tour.visits().map(|node| places[node]).collect())
}

fn problem(past: Past, query: &Query, advice: &Advice, stays: &[f64], places: &[usize]) -> Problem {
    let seconds = |seconds: f64| seconds.clamp(0.0, DAY.into()).ceil() as Time;
    let travel = Matrix::from_fn(places.len(), |from, to| {
        let (from, to) = (places[from], places[to]);
        let known = advice.transits.get(&(from, to)).copied().filter(|_| from != to);
        seconds(known.unwrap_or_else(|| walk_seconds(past, from, to)))
    });
    let (most, until) = match query.extent {
        Extent::Stops(count) => {
            let legs = (0..places.len()).flat_map(|a| (0..places.len()).map(move |b| (a, b)));
            let longest = legs.map(|(from, to)| travel.get(from, to)).max().unwrap_or(0);
            (count, (longest + 1).saturating_mul(count as Time + 1))
        }
        Extent::Seconds(budget) => {
            (MOST_STOPS, budget - seconds(stays[query.start]) - seconds(stays[query.end]))
        }
    };
    let is_timed = matches!(query.extent, Extent::Seconds(_));
    let scores = scaled(places[ENDS..].iter().map(|&poi| advice.scores[poi]).collect());
    let stops = places[ENDS..].iter().zip(scores).map(|(&poi, score)| Node {
        score: (score * BEST_SCORE).ceil() as i32,
        service: if is_timed { seconds(stays[poi]) } else { 0 },
        windows: None,
    });
    let nodes = std::iter::repeat_n(Node::default(), ENDS).chain(stops).collect();
    let route = Route { end: Some(1), until: until.clamp(0, NEVER / 2), ..Route::default() };
    let mut problem = Problem::new(nodes, Travel::Table(travel), vec![route]);

    let of = |category: usize| -> Vec<usize> {
        (ENDS..places.len()).filter(|&node| past.category(places[node]) == category).collect()
    };
    problem.sets.push(NodeSet::at_most((ENDS..places.len()).collect(), most as u32, Scope::Tour));
    problem.sets.extend(advice.quotas.iter().map(|quota| NodeSet {
        least: quota.least.into(),
        most: quota.most.map(u32::from),
        ..NodeSet::required(of(quota.category), 1)
    }));
    for (index, &earlier) in advice.order.iter().enumerate() {
        let order = |&later: &usize| Order { before: of(earlier), after: of(later), route: None };
        problem.orders.extend(advice.order[index + 1..].iter().map(order));
    }
    problem
}
