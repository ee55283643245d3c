//! The fast search against the plain checker and brute force.

use std::rc::Rc;

use super::{
    draft::Draft,
    model::Model,
    schedule::{Kind, Plain, Schedule, TimeOfDay, Windows},
    testing::{brute_force, problem},
    *,
};
use crate::{problem::Problem, units::Random};

fn run(problem: &Problem, solver: Solver, seed: u64, effort: u64) -> Outcome {
    solve(problem, &Settings { solver, seed, limit: Limit::Effort(effort), start: None }).unwrap()
}

/// Adds, removes and undoes at random, and compares every answer with the checker's.
fn wander<S: Schedule>(model: Model, seed: u64) {
    let (problem, mut random) = (model.problem.clone(), Random::new(seed));
    let mut draft = Draft::<S>::new(Rc::new(model));
    for _ in 0..150 {
        let place = draft.model.places[random.below(draft.model.places.len())];
        let kept = draft.tour();
        if draft.visits(place) {
            let route = draft.links[place].route;
            draft.unlink(place);
            draft.retime(route);
        } else {
            let route = random.below(problem.routes.len());
            let gaps: Vec<_> = draft.gaps(route).collect();
            let gap = random.below(gaps.len());
            let mut tour = kept.clone();
            tour.routes[route].insert(problem.routes[route].beginning.len() + gap, place);
            let (priced, checked) = (draft.price(place, gaps[gap]), problem.check(&tour));
            assert_eq!(priced.is_some(), checked.is_ok(), "seed {seed}: {tour:?} {checked:?}");
            let (Some(visit), Ok(after)) = (priced, checked) else { continue };
            let before = draft.rating();
            assert_eq!(visit.gain.relief, before.shortfall - after.shortfall, "seed {seed}");
            assert!((visit.gain.worth - (after.worth - before.worth)).abs() <= 1, "seed {seed}");
            draft.insert(place, gaps[gap]);
        }
        let checked = problem.check(&draft.tour()).ok();
        assert_eq!(draft.is_valid().then(|| draft.rating()), checked, "seed {seed}");
        if checked.is_none() || random.chance(0.2) {
            draft.undo();
            assert_eq!(draft.tour(), kept);
        } else {
            draft.keep();
        }
    }
}

#[test]
fn the_draft_agrees_with_the_checker() {
    for seed in 0..600 {
        let model = Model::new(&problem(seed, 10, (seed % 5) as i32 * 8)).unwrap();
        match model.kind {
            Kind::Plain => wander::<Plain>(model, seed),
            Kind::Windows => wander::<Windows>(model, seed),
            Kind::TimeOfDay => wander::<TimeOfDay>(model, seed),
        }
    }
}

#[test]
fn every_solver_makes_valid_tours_and_repeats_them_by_seed() {
    for seed in 0..60 {
        let problem = problem(seed, 16, (seed % 5) as i32 * 8);
        for &solver in Solver::ALL {
            let settings = Settings { solver, seed, limit: Limit::Effort(300), start: None };
            match solve(&problem, &settings) {
                Err(SolveError::Unsupported { .. }) => {}
                outcome => assert_eq!(outcome.unwrap(), run(&problem, solver, seed, 300)),
            }
        }
    }
}

#[test]
fn lns_finds_the_optima_of_small_problems() {
    let mut missed = Vec::new();
    for seed in 0..150 {
        let problem = problem(seed, 6, 0);
        let (found, best) = (run(&problem, Solver::Lns, seed, 2000).rating, brute_force(&problem));
        assert_eq!(found.shortfall, best.shortfall, "seed {seed}");
        if found.worth != best.worth {
            missed.push(seed);
        }
    }
    assert!(missed.len() <= 3, "{missed:?}");
}

#[test]
fn a_warm_start_is_never_made_worse() {
    for seed in 0..30 {
        let problem = problem(seed, 25, 0);
        let first = run(&problem, Solver::Lns, seed, 1500);
        let start = Some(first.tour.clone());
        let settings = Settings { solver: Solver::Lns, seed: 0, limit: Limit::Effort(20), start };
        assert!(solve(&problem, &settings).unwrap().rating >= first.rating, "seed {seed}");
    }
}

#[test]
fn the_textbook_solvers_meet_the_demands_and_mostly_the_optima_of_small_problems() {
    let solvers = [Solver::Ils, Solver::Grasp, Solver::Mcts, Solver::Aco];
    let mut missed = [0; 4];
    for seed in 0..100 {
        let problem = problem(seed, 6, 0);
        let best = brute_force(&problem);
        for (solver, missed) in solvers.into_iter().zip(&mut missed) {
            let found = run(&problem, solver, seed, 400).rating;
            assert_eq!(found.shortfall, best.shortfall, "{solver}, seed {seed}");
            *missed += i32::from(found.worth != best.worth);
        }
    }
    assert!(missed.iter().all(|&missed| missed <= 10), "{missed:?}");
}
