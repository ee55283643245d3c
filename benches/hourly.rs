//! How near the usual search comes to the best day where times and scores vary by the hour.
//!
//! `cargo bench --bench hourly`, on simulated towns with queues, crowds and rain. Small days are
//! compared with the proven optimum, and large ones with a search fifty times as long.
//! With `FLANEUR_PROBLEMS=folder` the problems are saved there, for tuning the solvers.

use std::{env, fs, path::Path, time::Instant};

use anyhow::{Result, ensure};
use flaneur::{
    city::{City, Town},
    import::{NamedFile, Supplement},
    plan::{Planner, Request, Searches},
    problem::Tour,
    solve::{Limit, Settings, Solver, solve},
    taste::Profile,
    units::Random,
};
use serde_json::json;

fn main() -> Result<()> {
    report("10 places, against the optimum", 10, 40, (Solver::Exact, 50_000_000))?;
    report("200 places, against a long search", 200, 8, (Solver::Lns, 240_000))
}

fn report(title: &str, places: usize, seeds: u64, (solver, effort): (Solver, u64)) -> Result<()> {
    let (mut gaps, mut seconds) = (Vec::new(), 0.0);
    for seed in 0..seeds {
        let searches = searches(places, seed)?;
        if let Ok(folder) = env::var("FLANEUR_PROBLEMS") {
            let path = Path::new(&folder).join(format!("hourly-{places}-{seed}.postcard"));
            fs::write(path, postcard::to_vec(&searches.problem)?)?;
        }
        // Worth is counted from that of a day with no stop, which the objective puts below zero.
        let problem = &searches.problem;
        let gain = |tour: &Tour| -> Result<f64> {
            Ok((problem.check(tour)?.worth - problem.check(&Tour::bare(problem))?.worth) as f64)
        };
        let began = Instant::now();
        let tours = searches.run_all()?;
        seconds += began.elapsed().as_secs_f64();
        let found = tours.iter().map(gain).try_fold(0.0, |best, gain| gain.map(|g| g.max(best)))?;
        let settings = Settings { solver, seed, limit: Limit::Effort(effort), start: None };
        let best = solve(problem, &settings)?;
        ensure!(best.optimal || solver != Solver::Exact, "seed {seed} was not proved");
        gaps.push(100.0 * (1.0 - found / gain(&best.tour)?.max(1.0)));
    }
    let (mean, worst) =
        (gaps.iter().sum::<f64>() / seeds as f64, gaps.iter().copied().fold(0.0, f64::max));
    let each = 1000.0 * seconds / seeds as f64;
    println!("{title}: mean gap {mean:.3}%, worst {worst:.3}%, {each:.0} ms a day, {seeds} days");
    Ok(())
}

fn searches(places: usize, seed: u64) -> Result<Searches> {
    let mut planner = Planner::new(town(places, seed)?);
    planner.set_solver(Solver::Lns);
    let (date, until) = ("2027-05-11", if places < 50 { "15:00" } else { "18:00" });
    let request = json!({
        "days": [{ "date": date, "from": "09:00", "until": until }],
        "rain": [{ "date": date, "from": format!("{}:00", 10 + seed % 3), "until": "13:30" }],
        "quiet": 0.25 * (seed % 3) as f64,
    });
    let request = Request::from_json(&request.to_string())?;
    Ok(planner.prepare(&request, &Profile::default())?.searches().clone())
}

/// Every other place has a queue, and each has a crowd, that peaks at an hour of its own.
fn town(places: usize, seed: u64) -> Result<City> {
    let (mut city, mut random) = (Town::random(15, places, seed).city(), Random::new(seed));
    for (kind, column, step) in
        [(Supplement::Queues, "minutes", 2), (Supplement::Crowds, "count", 1)]
    {
        let mut table = format!("id,hour,{column}\n");
        for place in city.places.iter().step_by(step) {
            let (peak, height) = (random.between(10, 16), random.between(10, 60));
            let row =
                |hour: i32| format!("{},{hour},{}\n", place.id, height / (1 + (hour - peak).abs()));
            table.extend((8..20).map(row));
        }
        kind.add(&mut city, &[NamedFile { name: "simulated", bytes: table.as_bytes() }])?;
    }
    Ok(city)
}
