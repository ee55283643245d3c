//! `flaneur mine`: photos, check-ins and tracks become trips, a report and a city's figures.

use std::{
    fs,
    io::{Write, stdout},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use flaneur::{
    city::{Basemap, City, CityFile},
    export::{photo_table, visit_tables},
    import::{PackOptions, visits},
    mining::{Discovery, Evidence, MOST_SIMULATED, MineOptions, Mined, Overview, simulate},
    units::LocalDate,
};

use crate::city;

/// Of folders within folders.
const DEEPEST: usize = 16;
/// Of places and of sequences, in the report.
const LISTED: usize = 10;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("data").required(true).args(["files", "simulate"]))]
pub struct Args {
    /// Tables of places, photos, check-ins or trips; photo files; GPX, PLT or CSV tracks; folders
    /// or zips of them
    files: Vec<PathBuf>,
    /// Instead of files, the photos of this many simulated visitors to the city
    #[arg(long, value_name = "VISITORS", requires = "city")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_SIMULATED as i64))]
    simulate: Option<u32>,
    /// Of the simulation
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Its places serve where the files list none
    #[arg(long)]
    city: Option<PathBuf>,
    /// Write the city with the figures of the visits; without --city, a city of the data's places
    #[arg(short, long, value_name = "CITY")]
    output: Option<PathBuf>,
    /// Add to that city the well-visited places that it lacks
    #[arg(long, requires = "output")]
    add_places: bool,
    /// Write poi.csv and traj.csv, which `evaluate` reads, into this folder
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Settings {
    /// The zone in which Unix times show the visitors' clocks [default: the data's own]
    #[arg(long, value_name = "ZONE")]
    clock_zone: Option<String>,
    /// Discover places among the photos that match none
    #[arg(long, value_name = "METHOD")]
    discover: Option<Discovery>,
    /// Metres: of a match to a place, of a cluster and of a stay
    #[arg(long, default_value_t = MineOptions::default().radius)]
    radius: f64,
    /// A pause this long begins a new trip
    #[arg(long, default_value_t = MineOptions::default().gap_hours)]
    gap_hours: f64,
    /// Whoever is seen over more days than this is a resident; 0 keeps everyone
    #[arg(long, default_value_t = MineOptions::default().resident_days)]
    resident_days: u16,
    /// The shortest stay in a track
    #[arg(long, default_value_t = MineOptions::default().stay_minutes)]
    stay_minutes: f64,
    /// The fewest distinct visitors behind a discovered place or a stored figure
    #[arg(long, default_value_t = MineOptions::default().least_visitors)]
    least_visitors: u16,
    /// Judge and cut anew the rows that a table has already put into trips
    #[arg(long)]
    recut: bool,
}

impl From<Settings> for MineOptions {
    fn from(given: Settings) -> MineOptions {
        let now = SystemTime::UNIX_EPOCH.elapsed().ok();
        let now = now.and_then(|since| chrono::DateTime::from_timestamp(since.as_secs() as i64, 0));
        MineOptions {
            radius: given.radius,
            gap_hours: given.gap_hours,
            resident_days: given.resident_days,
            stay_minutes: given.stay_minutes,
            clock_zone: given.clock_zone,
            discover: given.discover,
            least_visitors: given.least_visitors,
            recut: given.recut,
            today: now.map(|now| LocalDate(now.date_naive())),
        }
    }
}

#[derive(serde::Serialize)]
struct Output {
    #[serde(flatten)]
    overview: Overview,
    /// Remarks on the city that was written.
    stored: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let options = MineOptions::from(args.settings);
    options.validate()?;
    let file = args.city.as_deref().map(city_file).transpose()?;
    let city = file.as_deref().map(City::from_bytes).transpose()?;
    let evidence = match args.simulate.zip(city.as_ref()) {
        Some((count, city)) => {
            Evidence::simulated(&simulate(city, count as usize, args.seed), args.seed)
        }
        None => read(&args.files)?,
    };
    let photos = args.simulate.and(args.tables.as_ref()).map(|_| photo_table(&evidence));
    let mined = evidence.mine(city.as_ref(), &options, &mut |_| ())?;

    let mut stored = Vec::new();
    if let Some(path) = &args.output {
        let file = file.map_or_else(|| new_city(&mined, &options, path), Ok)?;
        let (old, least) = (CityFile::open(&file)?, options.least_visitors);
        let mut city = old.city()?;
        stored = visits::store_visits(&mut city, &mined, least, args.add_places)?;
        write(path, old.rewrite(&city))?;
    }
    if let Some(folder) = &args.tables {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let tables = visit_tables(&mined).into_iter().chain(photos);
        for (name, text) in ["poi.csv", "traj.csv", "simulated-photos.csv"].into_iter().zip(tables)
        {
            write(&folder.join(name), text)?;
        }
    }
    let output = Output { overview: mined.overview(), stored };
    let text = if args.json { serde_json::to_string(&output)? } else { output.to_text() };
    Ok(writeln!(stdout(), "{text}")?)
}

/// Files and folders of visit data.
pub fn read(paths: &[PathBuf]) -> Result<Evidence> {
    let mut evidence = Evidence::default();
    paths.iter().try_for_each(|path| read_into(&mut evidence, path, 0))?;
    Ok(evidence)
}

fn read_into(evidence: &mut Evidence, path: &Path, depth: usize) -> Result<()> {
    let (name, cannot) = (path.to_string_lossy(), || format!("cannot read {}", path.display()));
    let facts = fs::metadata(path).with_context(cannot)?;
    if !facts.is_dir() {
        visits::check_size(&name, facts.len() as usize)?;
        return Ok(visits::read_visits(evidence, &name, &city::read(path)?)?);
    }
    ensure!(depth < DEEPEST, "{name}: folders are nested more than {DEEPEST} deep");
    let entries = fs::read_dir(path).with_context(cannot)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<PathBuf>>>()?;
    paths.retain(|path| !visits::is_beside_data(&path.to_string_lossy()));
    paths.sort();
    paths.iter().try_for_each(|path| read_into(evidence, path, depth + 1))
}

fn city_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = city::read(path)?;
    if CityFile::recognises(&bytes) {
        return Ok(bytes);
    }
    let packed = city::pack(&bytes, &PackOptions::default());
    Ok(packed.with_context(|| path.display().to_string())?.to_bytes())
}

/// It is named after its file.
fn new_city(mined: &Mined, options: &MineOptions, path: &Path) -> Result<Vec<u8>> {
    let name = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
    let named = PackOptions { name, ..PackOptions::default() };
    let city = visits::city_of_visits(mined, options.least_visitors, &named)?;
    Ok(CityFile::write(&city, &Basemap::default()))
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

impl Output {
    fn to_text(&self) -> String {
        let Overview { report, places, sequences, .. } = &self.overview;
        let visited = places.iter().take(LISTED).map(|place| {
            let minutes = place.minutes.map(|minutes| format!(", {minutes} min"));
            format!("{:8}  {}{}", place.visitors, place.name, minutes.unwrap_or_default())
        });
        let made = sequences.iter().take(LISTED).map(|sequence| {
            let names: Vec<&str> = sequence.places.iter().map(|&at| &*places[at].name).collect();
            format!("{:8}  {}", sequence.trips, names.join(" > "))
        });
        let heading = |text: &str, any: bool| any.then(|| [String::new(), text.to_owned()]);
        let lines = (report.lines().into_iter().chain(self.stored.clone()))
            .chain(
                heading("Visitors  Place, median stay", !places.is_empty()).into_iter().flatten(),
            )
            .chain(visited)
            .chain(heading("   Trips  Sequence", !sequences.is_empty()).into_iter().flatten())
            .chain(made);
        lines.map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
    }
}
