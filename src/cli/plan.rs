//! `flaneur plan`: a city and a request in, an itinerary out.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    rc::Rc,
    thread,
};

use anyhow::{Context, Result, anyhow, ensure};
use flaneur::{
    export::{self, Format},
    methods::{self, Method, Sources},
    plan::{Request, Searches},
    problem::Tour,
    solve::Solver,
    taste::Profile,
};

#[derive(clap::Args)]
pub struct Args {
    /// A .flaneur file or an OpenStreetMap extract
    city: PathBuf,
    /// A JSON file, or - for standard input
    request: PathBuf,
    /// The solver to use
    #[arg(long, value_name = "NAME", default_value_t)]
    solver: Solver,
    /// One of those that `flaneur methods` lists
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    #[command(flatten)]
    history: crate::history::Args,
    /// The id of the visitor in the trips whose tastes the method plans for
    #[arg(long, value_name = "ID", requires = "trips")]
    user: Option<String>,
    /// A saved profile, which speaks where the request is silent
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Instead of the plan, say why this place is left out and what would bring it in
    #[arg(long, value_name = "ID", conflicts_with = "format")]
    why_not: Option<String>,
    /// One of text, gpx, geojson, ics and csv
    #[arg(long, value_name = "NAME", default_value = "text", conflicts_with = "json")]
    format: Format,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut request = read(&args.request, |text| Ok(Request::from_json(text)?))?;
    request.method = args.method.or(request.method);
    request.method.as_deref().map(Method::named).transpose()?;
    let profile = match &args.profile {
        Some(path) => read(path, |text| Ok(export::read_profile(text)?))?,
        None => Profile::default(),
    };
    let mut planner = methods::planner(crate::city::load(&args.city)?);
    if let Some(mined) = args.history.read(Some(planner.city()))? {
        ensure!(
            request.method.is_some(),
            "only a method learns from --trips: add --method flaneur"
        );
        let sources = Sources::new(planner.city(), &mined.history, args.user.as_deref())?;
        planner.set_shaper(Rc::new(sources));
    }
    planner.set_solver(args.solver);
    let prepared = planner.prepare(&request, &profile)?;
    let trip = planner.finish(&prepared, &search(prepared.searches())?)?;
    let output = match (&args.why_not, args.json) {
        (Some(id), true) => serde_json::to_string(&planner.why_not(&trip, id)?)? + "\n",
        (Some(id), false) => export::left_out_line(&planner.why_not(&trip, id)?) + "\n",
        (None, true) => serde_json::to_string(&trip.itinerary)? + "\n",
        (None, false) => args.format.write(&trip),
    };
    Ok(io::stdout().write_all(output.as_bytes())?)
}

fn read<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = if path == "-" { io::read_to_string(io::stdin()) } else { fs::read_to_string(path) };
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    parse(&text).with_context(|| path.display().to_string())
}

fn search(searches: &Searches) -> Result<Vec<Tour>> {
    thread::scope(|scope| {
        let running: Vec<_> =
            (0..searches.count).map(|i| scope.spawn(move || searches.run(i))).collect();
        running
            .into_iter()
            .map(|search| Ok(search.join().map_err(|_| anyhow!("a search failed"))??))
            .collect()
    })
}
