use std::rc::Rc;

use super::*;
use crate::{
    problem::{Problem, Tour},
    solve::{Limit, Outcome, Settings, Solver, solve, trace::Trace},
};

fn stage(setup: &Setup) -> Rc<Stage> {
    Stage::new(setup, None).unwrap().into()
}

fn lesson(index: u32) -> Problem {
    stage(&Setup { source: Source::Lesson(index), ..Setup::default() }).problem.clone()
}

fn run(problem: &Problem, solver: Solver) -> Outcome {
    let outcome = solve(
        problem,
        &Settings { solver, limit: Limit::Effort(1_000_000), ..Settings::default() },
    )
    .unwrap();
    assert_eq!(outcome.optimal, solver == Solver::Exact);
    outcome
}

/// Every solver, on a plain problem and on two days with windows.
fn setups() -> impl Iterator<Item = Setup> {
    methods().into_iter().flat_map(|Method { solver, .. }| {
        [false, true].map(|windows| Setup {
            source: Source::Random { places: 14, seed: 5, windows },
            days: 1 + u32::from(windows),
            solver,
            iterations: 60,
            ..Setup::default()
        })
    })
}

#[test]
fn greedy_takes_the_bait() {
    let worth = |solver| run(&lesson(0), solver).rating.worth;
    assert_eq!((worth(Solver::Greedy), worth(Solver::Exact)), (60, 122));
}

#[test]
fn a_window_forces_a_detour() {
    let (bound, mut free) = (lesson(1), lesson(1));
    free.nodes.iter_mut().for_each(|node| node.windows = None);
    let [bound, free] = [bound, free].map(|problem| run(&problem, Solver::Exact).rating);
    assert_eq!([bound.worth, free.worth, bound.travel, free.travel], [106, 118, 218, 187]);
}

#[test]
fn two_days_are_not_one_day_twice() {
    let (both, mut one) = (run(&lesson(2), Solver::Exact), lesson(2));
    one.routes.truncate(1);
    let first = run(&one, Solver::Exact);
    first.tour.visits().for_each(|place| one.nodes[place].score = 0);
    let second = run(&one, Solver::Exact);
    assert_eq!([first, second, both].map(|outcome| outcome.rating.worth), [80, 24, 128]);
}

#[test]
fn a_traced_run_and_an_untraced_one_give_the_same_tours() {
    for setup in setups() {
        let begin =
            || setup.settings().begin_tuned(&stage(&setup).problem, &setup.tuning()).unwrap();
        let (mut traced, mut plain, mut trace) = (begin(), begin(), Trace::on());
        for _ in 0..300 {
            if plain.is_done() {
                break;
            }
            traced.observe(&mut trace);
            plain.step();
            assert_eq!(traced.best(), plain.best(), "{}", setup.solver);
        }
        assert!(!trace.into_moments().is_empty(), "{}", setup.solver);
    }
}

#[test]
fn stepping_back_retraces_every_frame_and_the_end_is_the_plain_result() {
    for setup in setups() {
        let stage = stage(&setup);
        let mut player = Player::new(stage.clone(), &setup).unwrap();
        player.measure(|| true);
        // The tree search ends by itself only now and then, which a first run finds out.
        player.seek(u32::MAX, || true);
        player.seek(0, || true);
        let mut frames = vec![player.frame()];
        while !frames[frames.len() - 1].is_end {
            player.forward();
            frames.push(player.frame());
        }
        if setup.solver != Solver::Exact {
            let plain = solve(&stage.problem, &setup.settings()).unwrap();
            assert_eq!(player.frame().routes, stage.lines(&plain.tour), "{}", setup.solver);
        }
        let lines = Method::of(setup.solver).lines.len();
        for frame in frames.iter().rev() {
            assert_eq!(&player.frame(), frame, "{}", setup.solver);
            assert!(frame.sentence.ends_with('.') && frame.line.is_none_or(|line| line < lines));
            player.back();
        }
        player.seek(u32::MAX, || true);
        assert_eq!(player.frame(), frames[frames.len() - 1], "{}", setup.solver);
    }
}

#[test]
fn snapshots_stay_within_their_memory() {
    let source = Source::Random { places: 100, seed: 1, windows: false };
    let setup = Setup { source, solver: Solver::Exact, ..Setup::default() };
    let mut player = Player::new(stage(&setup), &setup).unwrap();
    (1..12).for_each(|jump| player.seek(200 * jump, || true));
    assert!((10 << 20..=48 << 20).contains(&player.bytes()), "{}", player.bytes());
}

#[test]
fn changes_move_add_rescore_and_remove_places() {
    let changes = vec![
        Alteration::Remove { place: 1 },
        Alteration::Add { x: 5, y: 5 },
        Alteration::Move { place: 12, x: 900, y: 900 },
        Alteration::Move { place: 12, x: 340, y: 420 },
        Alteration::Rescore { place: 12, score: 77 },
    ];
    let setup = Setup { changes, budget: 50, ..Setup::default() };
    assert!(
        Stage::new(&setup, None).err().unwrap().to_string().contains("y must be from 0 to 620")
    );
    let stage = stage(&setup.condensed());
    assert_eq!(stage.board.pins[12].description, "M: 77 points, a visit of 5 min");
    assert_eq!((stage.problem.travel.between(0, 12), stage.board.budget.as_str()), (10, "85 min"));
}

#[test]
fn a_tour_by_hand_is_told_what_it_breaks() {
    let (stage, mut hand) = (stage(&Setup::default()), HandTour::default());
    hand.toggle(&stage, 1, 0);
    // 13 minutes each way, and 5 for the visit.
    assert_eq!(
        hand.frame(&stage, None).sentence,
        "Your tour has 12 points and takes 31 of 170 min."
    );
    [10, 3, 11].into_iter().for_each(|place| hand.toggle(&stage, place, 0));
    assert!(hand.frame(&stage, None).sentence.contains("too late"));
    [1, 3].into_iter().for_each(|place| hand.toggle(&stage, place, 0));
    assert_eq!(stage.problem.check(&Tour { routes: hand.0 }).unwrap().worth, 58);
}

#[test]
fn codes_are_short_forgiving_and_checked() {
    let code = write_code(&Setup::default()).unwrap();
    let typed = format!(
        " https://x.test/#classroom={} ",
        code.to_lowercase().replace('0', "o").replace('-', " ")
    );
    assert_eq!((code.len(), read_code(&typed)), (24, Ok(Setup::default())));
    for at in (0..code.len()).filter(|&at| &code[at..=at] != "-") {
        let slip = format!(
            "{}{}{}",
            &code[..at],
            if &code[at..=at] == "8" { "G" } else { "8" },
            &code[at + 1..]
        );
        assert_eq!(
            [&slip, &code[..at]].map(read_code),
            [const { Err(ClassroomError::Damaged) }; 2]
        );
    }
    let wild = Setup { solver: Solver::Aco, values: vec![99], ..Setup::default() };
    let refusal = read_code(&write_code(&wild).unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "the setting \"ants\" must be from 1 to 50, not 99");
}

#[test]
fn a_code_of_version_1_still_opens() {
    let setup = Setup {
        source: Source::Random { places: 20, seed: 7, windows: true },
        changes: vec![Alteration::Add { x: 10, y: 20 }, Alteration::Rescore { place: 2, score: 9 }],
        budget: 120,
        days: 2,
        solver: Solver::Aco,
        values: vec![5],
        seed: 3,
        iterations: 50,
    };
    assert_eq!(read_code("040H-81R1-0800-M502-084Q-G0G7-042G-6CKP-BR"), Ok(setup));
}

#[test]
fn a_file_travels_in_its_code() {
    let text = format!("20 1\n0 0 0\n9 0 0\n{}", "4 3 10\n".repeat(50));
    let setup = Setup { source: Source::File(text), budget: 60, ..Setup::default() };
    assert_eq!(read_code(&write_code(&setup).unwrap()).as_ref(), Ok(&setup));
    assert_eq!(stage(&setup).board.budget, "12 units");
}

#[test]
fn a_race_on_equal_effort_gives_each_solver_its_plain_result() {
    let setup = Setup {
        source: Source::Random { places: 40, seed: 2, windows: false },
        ..Setup::default()
    };
    let solvers = vec![Solver::Greedy, Solver::Lns, Solver::Mcts];
    let rules = RaceRules { solvers: solvers.clone(), seeds: 3, limit: 100, is_timed: false };
    let mut race = Race::new(stage(&setup), setup.clone(), rules).unwrap();
    let standings = race.advance(|| true).unwrap();
    for (runner, solver) in standings.runners.iter().zip(solvers) {
        let plain = |seed| {
            solve(
                &stage(&setup).problem,
                &Settings { solver, seed, limit: Limit::Effort(100), start: None },
            )
        };
        assert_eq!(runner.scores, [1, 2, 3].map(|seed| plain(seed).unwrap().rating.worth));
        assert!(runner.curve.is_sorted());
    }
    assert_eq!(race.csv().lines().count(), 10);
    assert!(
        race.csv().starts_with("solver,seed,score,iterations,milliseconds,tour,score after 1 ")
    );
}
