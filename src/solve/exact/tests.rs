//! Proofs and bounds against brute force.

use crate::{
    problem::*,
    solve::{
        testing::{brute_force, problem},
        *,
    },
    units::Random,
};

/// Steps to the end with no help from `lns`, and checks the bound all along.
fn assert_proves(problem: &Problem, case: u64) {
    let best = brute_force(problem);
    let tuning = Tuning([("head-start".to_owned(), 0)].into());
    let settings = Settings { solver: Solver::Exact, ..Settings::default() };
    let mut search = settings.begin_tuned(problem, &tuning).unwrap();
    for step in 0.. {
        let is_done = search.is_done();
        if is_done || step < 30 || step % 50 == 0 {
            let found = problem.check(&search.best()).unwrap();
            match search.proof() {
                Proof::Bound(bound) => assert!(!is_done && bound >= best.worth, "case {case}"),
                proof => {
                    let proved = (proof, found.shortfall, found.worth);
                    assert_eq!(proved, (Proof::Optimal, best.shortfall, best.worth), "case {case}");
                }
            }
        }
        if is_done {
            return;
        }
        search.step();
    }
}

#[test]
fn proofs_and_bounds_agree_with_brute_force_for_every_mechanism() {
    for seed in 0..400 {
        assert_proves(&problem(seed, 3 + seed as usize % 4, (seed % 5) as i32 * 12), seed);
    }
}

#[test]
fn one_longer_route_agrees_with_brute_force() {
    let problems = (1000..1500).map(|seed| (seed, problem(seed, 8, (seed % 5) as i32 * 12)));
    for (seed, problem) in problems.filter(|(_, problem)| problem.routes.len() == 1).take(80) {
        assert_proves(&problem, seed);
    }
}

#[test]
fn coarsely_rounded_lengths_neither_lose_nor_fake_an_optimum() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let point = |_| [random.between(0, 6).into(), random.between(0, 6).into()];
        let points = (0..8).map(point).collect();
        let (scale, limit) = (2.0, f64::from(random.between(9, 16)));
        let node = |_| Node { score: 5 * random.between(-1, 6), ..Node::default() };
        let route = Route { end: Some(1), until: (scale * limit) as Time, ..Route::default() };
        let plane = Plane { points, metric: Metric::Unrounded { scale, limit } };
        let routes = vec![route; 1 + seed as usize % 2];
        assert_proves(
            &Problem::new((0..8).map(node).collect(), Travel::Plane(plane), routes),
            seed,
        );
    }
}

#[test]
fn a_problem_with_no_places_is_proved_at_once() {
    let route = Route { end: Some(0), until: 10, ..Route::default() };
    let travel = Travel::Table(Matrix::from_fn(1, |_, _| 0));
    assert_proves(&Problem::new(vec![Node::default()], travel, vec![route]), 0);
}

#[test]
fn a_problem_too_large_to_prove_still_gets_a_bound() {
    let problem = problem(3, 150, 0);
    let settings =
        Settings { solver: Solver::Exact, limit: Limit::Effort(300), ..Settings::default() };
    let outcome = solve(&problem, &settings).unwrap();
    let all: i64 = problem.places().map(|place| i64::from(problem.nodes[place].score)).sum();
    assert!((outcome.rating.worth..all).contains(&outcome.bound.unwrap()), "{outcome:?}");
}

#[test]
fn auto_proves_small_problems_at_its_usual_effort_and_is_never_worse_than_lns() {
    for seed in 0..40 {
        let problem = problem(seed, if seed < 30 { 8 } else { 30 }, (seed % 5) as i32 * 8);
        let limit = Limit::Effort(Solver::Auto.usual_effort(&problem));
        let run = |solver| solve(&problem, &Settings { solver, seed, limit, start: None }).unwrap();
        let (auto, lns) = (run(Solver::Auto), run(Solver::Lns));
        assert!(auto.rating >= lns.rating && (auto.optimal || seed >= 30), "seed {seed}");
    }
}
