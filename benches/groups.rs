//! A party's three objectives: against brute force on small simulated towns, and against the
//! survey's greedy and ant colony on a real city. Run `cargo bench --bench groups -- [CITY [SEEDS]]`;
//! without CITY it is Porto, if `FLANEUR_DATA` is set.

use std::{env, fs, path::PathBuf, time::Instant};

use anyhow::Result;
use flaneur::{
    city::{Category, City, CityFile, Town},
    import::{PackOptions, pack},
    plan::{Aim, Companion, Day, Party, Planner, Request, Trip},
    problem::{MAX_SCORE, Problem, Tour},
    solve::Solver,
    taste::{Interests, Profile, Topic},
    units::{Clock, HOUR, LocalDate, Random},
};

const AIMS: [Aim; 3] = [Aim::Sum, Aim::Min, Aim::Fair];
const SMALL_CASES: u64 = 40;

/// Simulated members, each with any number of stars for each category.
fn request(objective: Aim, people: usize, days: i64, seed: u64) -> Result<Request> {
    let mut random = Random::new(seed);
    let member = |number: usize| {
        let stars = Category::ALL.iter().map(|&c| (Topic::Category(c), random.below(6) as f32));
        Companion {
            name: number.to_string(),
            interests: Interests(stars.collect()),
            ..Companion::default()
        }
    };
    let first: LocalDate = "2027-05-11".parse()?;
    Ok(Request {
        days: (0..days).map(|day| Day::usual(first.plus_days(day))).collect(),
        group: Some(Party {
            objective,
            members: (0..people).map(member).collect(),
            ..Party::default()
        }),
        ..Request::default()
    })
}

/// From the satisfactions that the traveller is shown.
fn value(trip: &Trip) -> f64 {
    trip.request.group.as_ref().map_or(0.0, |party| party.value(&trip.itinerary.members))
}

/// One valid order for each choice of places that has any, found by trying every order.
fn every_choice(
    problem: &Problem,
    tour: &mut Tour,
    found: &mut std::collections::BTreeMap<u64, Tour>,
) {
    found.entry(tour.visits().map(|node| 1 << node).sum()).or_insert_with(|| tour.clone());
    for place in problem.places() {
        if !tour.routes[0].contains(&place) {
            tour.routes[0].push(place);
            // A tour that passes a cap on variety is valid, but worth less than nothing.
            if problem.check(tour).is_ok_and(|rating| rating.worth > -i64::from(MAX_SCORE) / 2) {
                every_choice(problem, tour, found);
            }
            tour.routes[0].pop();
        }
    }
}

fn against_brute_force() -> Result<()> {
    println!("| Objective | Small cases | Mean gap | Worst |\n|---|---|---|---|");
    for objective in AIMS {
        let mut gaps = Vec::new();
        for seed in 0..SMALL_CASES {
            let planner = Planner::new(Town::random(14, 10, seed).city());
            let mut request = request(objective, 2 + seed as usize % 5, 1, seed)?;
            (request.days[0].from, request.days[0].until) = (Clock(11 * HOUR), Clock(14 * HOUR));
            let prepared = planner.prepare(&request, &Profile::default())?;
            let (problem, mut choices) = (&prepared.searches().problem, Default::default());
            every_choice(problem, &mut Tour::bare(problem), &mut choices);
            let mut best = 0.0;
            for tour in choices.into_values() {
                best = value(&planner.finish(&prepared, &[tour])?).max(best);
            }
            let found = value(&planner.plan(&request, &Profile::default())?);
            gaps.push(if best > 0.0 { 100.0 * (best - found) / best } else { 0.0 });
        }
        let (mean, worst) = (
            gaps.iter().sum::<f64>() / gaps.len() as f64,
            gaps.iter().copied().fold(0.0, f64::max),
        );
        println!("| {objective:?} | {SMALL_CASES} | {mean:.3}% | {worst:.3}% |");
    }
    Ok(())
}

fn against_the_survey(city: City, seeds: u64) -> Result<()> {
    println!("\n| Party | Objective | Flaneur | Greedy | ACO | Least lead | Preparing | In all |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut planner = Planner::new(city);
    for ((people, days), objective) in
        [(4, 1), (8, 3)].into_iter().flat_map(|size| AIMS.map(|aim| (size, aim)))
    {
        let (mut means, mut lead, mut times) = ([0.0; 3], f64::MAX, [0.0; 2]);
        for seed in 0..seeds {
            let (request, mut values) = (request(objective, people, days, seed)?, Vec::new());
            for solver in [Solver::Auto, Solver::Greedy, Solver::Aco] {
                planner.set_solver(solver);
                let began = Instant::now();
                let prepared = planner.prepare(&request, &Profile::default())?;
                let preparing = began.elapsed();
                values.push(value(&planner.finish(&prepared, &prepared.searches().run_all()?)?));
                if solver == Solver::Auto {
                    times[0] += preparing.as_secs_f64() * 1000.0 / seeds as f64;
                    times[1] += began.elapsed().as_secs_f64() * 1000.0 / seeds as f64;
                }
            }
            means.iter_mut().zip(&values).for_each(|(mean, value)| *mean += value / seeds as f64);
            lead = lead.min(values[0] - values[1].max(values[2]));
        }
        let ([ours, greedy, aco], [preparing, all]) = (means, times);
        println!(
            "| {people} people, {days} d | {objective:?} | {ours:.4} | {greedy:.4} | {aco:.4} | {lead:+.4} | {preparing:.0} ms | {all:.0} ms |"
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut args = env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let porto =
        env::var_os("FLANEUR_DATA").map(|data| PathBuf::from(data).join("cities/porto.osm.pbf"));
    against_brute_force()?;
    let Some(path) = args.next().map(PathBuf::from).or(porto) else { return Ok(()) };
    let bytes = fs::read(path)?;
    let city = match CityFile::recognises(&bytes) {
        true => City::from_bytes(&bytes)?,
        false => pack(&bytes, &PackOptions::default(), &mut |_| {})?.city,
    };
    against_the_survey(city, args.next().map_or(Ok(5), |seeds| seeds.parse())?)
}
