//! `flaneur evaluate`: methods scored against real trips, each left out in turn.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    rc::Rc,
};

use anyhow::{Context, Result, ensure};
use flaneur::evaluate::{Protocol, QueryKind};

#[derive(clap::Args)]
#[command(mut_arg("trips", |trips| trips.required(true)))]
pub struct Args {
    #[command(flatten)]
    history: crate::history::Args,
    /// Names from `flaneur methods`, with commas between, or all [default: flaneur]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    method: Vec<String>,
    /// What a method is told of a trip, besides its visitor, ends and time of starting
    #[arg(long, value_name = "BY", default_value = "length")]
    query: QueryKind,
    /// Ask for this many trips at most, drawn by lot
    #[arg(long, value_name = "TRIPS", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Write the one method's route for each trip, as lines of JSON
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write every metric of every method as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let sample = args.sample.map(|trips| trips as usize);
    let protocol = Protocol { methods: args.method, query: args.query, sample, seed: args.seed };
    let is_single = protocol.advisers()?.len() == 1;
    ensure!(is_single || args.predictions.is_none(), "--predictions takes one method at a time");
    let mined = args.history.read(None)?.context("give --trips")?;
    mined.report.remarks().iter().for_each(|remark| eprintln!("{remark}"));
    let bar = crate::city::progress_bar()?;
    let mut tell = |share: f32| bar.set_position((share * 100.0) as u64);
    let comparison = protocol.compare(Rc::new(mined.history), &mut tell);
    bar.finish_and_clear();
    let comparison = comparison?;

    let predictions =
        args.predictions.map(|to| (to, comparison.predictions(&comparison.results[0])));
    for (path, text) in predictions.into_iter().chain(args.csv.map(|to| (to, comparison.to_csv())))
    {
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let output =
        if args.json { serde_json::to_string(&comparison)? + "\n" } else { comparison.to_text() };
    Ok(io::stdout().write_all(output.as_bytes())?)
}
