//! `flaneur operate`: sheets of tourists and guides in; groups, tours and a sheet for each out.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use flaneur::{
    group::{self, Handout, Operation, Roster, Sizes},
    plan::{Planner, Request, words::distance},
};

use crate::city;

#[derive(clap::Args)]
pub struct Args {
    /// A .flaneur file or an OpenStreetMap extract
    city: PathBuf,
    /// A JSON file with the days and the wishes that every tour shares
    request: PathBuf,
    /// A CSV or xlsx file of names and interests
    #[arg(long, value_name = "FILE")]
    tourists: PathBuf,
    /// A CSV or xlsx file of names and expertise
    #[arg(long, value_name = "FILE")]
    guides: Option<PathBuf>,
    /// The fewest people in a group
    #[arg(long, value_name = "N", default_value_t = Sizes::default().least)]
    least: usize,
    /// The most people in a group
    #[arg(long, value_name = "N", default_value_t = Sizes::default().most)]
    most: usize,
    /// The number of groups [default: the fewest that hold everyone]
    #[arg(long, value_name = "N")]
    groups: Option<usize>,
    /// A folder to write a CSV sheet for each group to
    #[arg(long, short, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let named = |path: &PathBuf| path.display().to_string();
    let request = Request::from_json(&String::from_utf8_lossy(&city::read(&args.request)?));
    let request = request.with_context(|| named(&args.request))?;
    let planner = Planner::new(city::load(&args.city)?);
    let tourists = Roster::of_tourists(&city::read(&args.tourists)?, planner.city());
    let tourists = tourists.with_context(|| named(&args.tourists))?;
    let guides = match &args.guides {
        Some(path) => Roster::of_guides(&city::read(path)?).with_context(|| named(path))?,
        None => Roster::default(),
    };
    let (sizes, bar) =
        (Sizes { least: args.least, most: args.most, groups: args.groups }, city::progress_bar()?);
    let mut tell = |share: f64| bar.set_position((share * 100.0) as u64);
    let operation = group::operate(&planner, &request, (&tourists, &guides), sizes, &mut tell);
    bar.finish_and_clear();
    let operation = operation?;
    if let Some(folder) = &args.output {
        for Handout { file, text } in group::handouts(&operation) {
            let written =
                fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(file), text));
            written.with_context(|| format!("cannot write to {}", folder.display()))?;
        }
    }
    let output = if args.json { serde_json::to_string(&operation)? } else { summary(&operation) };
    Ok(writeln!(io::stdout(), "{output}")?)
}

fn summary(operation: &Operation) -> String {
    let groups = operation.groups.iter().map(|group| {
        let (tour, people) = (&group.trip.itinerary, group.tourists.len());
        let guide = group.guide.as_ref().map_or("no guide".to_owned(), |guide| {
            format!("led by {guide} (expertise {})", group.expertise)
        });
        let (stops, walk) = (tour.stops().count(), distance(tour.metres));
        format!("{}: {people} in all, {stops} stops, {walk}, {guide}", group.name)
    });
    let lines = groups.chain(operation.remarks.iter().cloned());
    lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
}
