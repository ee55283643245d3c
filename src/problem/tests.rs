//! The checker against cases worked out by hand.

use super::*;

/// A hotel and three places along a street, 10 apart. Each takes 5; they score 10, 20 and 30.
fn street() -> Problem {
    let nodes = [0, 10, 20, 30].map(|score| Node { score, service: 5, windows: None });
    let travel = Travel::Table(Matrix::from_fn(4, |a, b| 10 * a.abs_diff(b) as i32));
    let day = Route { end: Some(0), from: 100, until: 175, ..Route::default() };
    Problem::new(nodes.into(), travel, vec![day; 2])
}

fn tour(first: &[usize], second: &[usize]) -> Tour {
    Tour { routes: vec![first.into(), second.into()] }
}

fn worth(problem: &Problem, tour: &Tour) -> i64 {
    problem.check(tour).unwrap().worth
}

#[test]
fn a_route_may_end_on_the_last_moment_and_no_later() {
    let mut problem = street();
    let all = tour(&[1, 2, 3], &[]);
    assert_eq!(problem.check(&all), Ok(Rating { shortfall: 0, worth: 60, travel: 60 }));
    problem.routes[0].until = 174;
    assert_eq!(problem.check(&all), Err(Violation::Late { route: 0, by: 1 }));
    problem.routes[0].end = None;
    assert_eq!(problem.check(&all).unwrap().travel, 30);
}

#[test]
fn a_visit_waits_for_the_next_window_of_its_own_route() {
    let mut problem = street();
    let window = |route, earliest, latest| Window { route, earliest, latest };
    problem.nodes[1].windows = Some(vec![window(None, 0, 109), window(Some(0), 130, 140)]);
    let visit = problem.review(&tour(&[1], &[])).unwrap().timelines[0].visits[0];
    assert_eq!((visit.arrive, visit.begin, visit.leave), (110, 130, 135));
    let closed = Violation::Closed { route: 1, node: 1, arrive: 110 };
    assert_eq!(problem.check(&tour(&[], &[1])), Err(closed));
}

#[test]
fn sets_count_by_scope() {
    let mut problem = street();
    let set = NodeSet { nodes: vec![1, 2, 3], bonuses: vec![0, -4], ..NodeSet::default() };
    problem.sets = vec![NodeSet { least: 1, priority: 7, scope: Scope::EachRoute, ..set }];
    let crowded = problem.check(&tour(&[1, 2, 3], &[])).unwrap();
    assert_eq!((crowded.shortfall, crowded.worth), (7, 52));
    assert!(problem.check(&tour(&[1], &[2])).unwrap() > crowded);
    problem.sets = vec![NodeSet::at_most(vec![1, 2], 1, Scope::Tour)];
    let too_many = Violation::TooMany { set: 0, route: None, count: 2 };
    assert_eq!(problem.check(&tour(&[1], &[2])), Err(too_many));
}

#[test]
fn a_review_lists_all_that_a_tour_breaks() {
    let mut problem = street();
    let legs = Some(Matrix::from_fn(4, |a, b| i32::from(a != b)));
    problem.budgets =
        vec![Budget { limits: vec![(Scope::Tour, 9)], visits: vec![0, 4, 4, 0], legs }];
    problem.orders = vec![Order { before: vec![1], after: vec![2], route: None }];
    problem.routes[0].beginning = vec![1];
    let broken = [
        Violation::Beginning { route: 0 },
        Violation::OverBudget { budget: 0, route: None, by: 2 },
        Violation::OutOfOrder { order: 0, route: 0, early: 2, late: 1 },
    ];
    assert_eq!(problem.review(&tour(&[2, 1], &[])).unwrap().violations, broken);
    assert_eq!(problem.review(&tour(&[1], &[1])), Err(Violation::Repeated { node: 1 }));
    assert_eq!(problem.review(&tour(&[0], &[])), Err(Violation::NotAPlace { node: 0 }));
}

#[test]
fn a_traveller_waits_for_a_quicker_departure() {
    let mut problem = street();
    let mut conditions = Conditions::default();
    conditions.legs.insert((0, 3), Curve([(0, 30), (108, 4), (109, 30)].into()));
    conditions.service.insert(3, Curve([(0, 5), (112, 25)].into()));
    conditions.score.insert(3, Curve([(0, 0), (110, -19)].into()));
    problem.conditions = vec![conditions];
    problem.routes[0].conditions = Some(0);
    let visit = problem.review(&tour(&[3], &[])).unwrap().timelines[0].visits[0];
    assert_eq!(visit, Visit { node: 3, arrive: 112, begin: 112, leave: 137, score: 11 });
    assert_eq!(worth(&problem, &tour(&[], &[3])), 30);
}

#[test]
fn the_objective_prices_travel_idle_days_and_unhappy_members() {
    let (mut problem, both) = (street(), tour(&[1, 2], &[]));
    problem.objective = Objective { travel_price: 100, ..Objective::default() };
    assert_eq!(worth(&problem, &both), 30 - 4);
    // Idle for 65 and 75 of 75: 225 * (65/75)^2 = 169, and 225.
    problem.objective = Objective { evenness: 225, ..Objective::default() };
    assert_eq!(worth(&problem, &both), 30 - 169 - 225);
    // The members total 10 and 30: a mean of 20 and a deviation of 10.
    let members = [[0, 4, 6, 9], [0, 30, 0, 9]].map(|scores| Member { scores: scores.into() });
    for (combine, total) in
        [(Combine::Sum, 40), (Combine::Min, 10), (Combine::Fair { percent: 50 }, 15)]
    {
        let group = Some(Group { members: members.to_vec(), combine });
        problem.objective = Objective { group, ..Objective::default() };
        assert_eq!(worth(&problem, &both), 30 + total);
    }
}

#[test]
fn a_malformed_or_impossible_problem_is_refused() {
    let mut problem = street();
    problem.sets = vec![NodeSet::required(vec![4], 1)];
    assert!(matches!(problem.validate(), Err(ProblemError::Malformed(_))));
    let mut problem = street();
    problem.routes[0].beginning = vec![3, 1, 2];
    assert!(matches!(problem.validate(), Err(ProblemError::Impossible(Violation::Late { .. }))));
}
