//! `flaneur solve`: a benchmark instance in, its best tour out.

use std::path::PathBuf;

use anyhow::{Context, Result};
use flaneur::{
    import::instance::{InstanceOptions, solve_instance},
    solve::Solver,
};

#[derive(clap::Args)]
pub struct Args {
    instance: PathBuf,
    /// The number of routes [default: the file's own, else 1]
    #[arg(long, value_name = "M")]
    routes: Option<usize>,
    /// The solver to use
    #[arg(long, value_name = "NAME", default_value_t)]
    solver: Solver,
    /// Stop after this long [default: 1]
    #[arg(long, value_name = "T", conflicts_with = "effort")]
    seconds: Option<f64>,
    /// Stop after this many iterations: the same tour on every machine
    #[arg(long, value_name = "N")]
    effort: Option<u64>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let Args { instance, routes, solver, seconds, effort, seed, json } = args;
    let name = || instance.display().to_string();
    let bytes = std::fs::read(&instance).with_context(name)?;
    let options = InstanceOptions { routes, solver: Some(solver), seconds, effort, seed };
    let solution = solve_instance(&String::from_utf8_lossy(&bytes), &options).with_context(name)?;
    if json {
        println!("{}", serde_json::to_string(&solution)?);
        return Ok(());
    }
    match (solution.optimal, solution.bound) {
        (true, _) => println!("Score {}, proven optimal", solution.score),
        (false, Some(bound)) => println!("Score {}, of at most {bound}", solution.score),
        (false, None) => println!("Score {}", solution.score),
    }
    for (route, number) in solution.routes.iter().zip(1..) {
        let visits: Vec<_> = route.iter().map(usize::to_string).collect();
        println!("Route {number}: {}", visits.join(" "));
    }
    Ok(())
}
