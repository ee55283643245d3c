//! Times the planner on real cities, and compares its default effort with a long search.
//!
//! `FLANEUR_DATA=folder cargo bench --bench trips [-- LONG_SECONDS]`, where `folder/cities` holds
//! the extracts of Porto, Malta and Aachen. All runs on one thread; each time is the least of five.
//! With `FLANEUR_PROBLEMS=folder` the problems are saved there, for tuning the solvers.

use std::{env, fs, hint::black_box, path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use flaneur::{
    city::{Category, City, fold},
    import::{PackOptions, pack},
    plan::{Booking, Day, Edit, Pause, Planner, Request, Searches, Trip},
    solve::{Limit, Settings, solve},
    taste::{Interests, Profile, Topic},
    units::{Clock, HOUR, LocalDate},
};

const REPEATS: usize = 5;
const SEEDS: u64 = 5;

fn main() -> Result<()> {
    let data = PathBuf::from(env::var("FLANEUR_DATA").context("set FLANEUR_DATA")?);
    let long_seconds = env::args().find_map(|word| word.parse().ok()).unwrap_or(60.0);
    let load = |name: &str| -> Result<City> {
        let path = data.join(format!("cities/{name}.osm.pbf"));
        let extract = fs::read(&path).with_context(|| path.display().to_string())?;
        Ok(pack(&extract, &PackOptions::default(), &mut |_| {})?.city)
    };
    let (porto, malta) = (load("porto")?, load("malta")?);
    let profile = Profile::default();
    let (day, wishes, week) = (days(1)?, three_days(&porto)?, days(7)?);

    time("Porto: city to first plan", || Ok(Planner::new(porto.clone()).plan(&day, &profile)?))?;
    let planner = Planner::new(porto.clone());
    let interests = Interests([(Topic::Category(Category::Park), 5.0)].into());
    let changed = Request { interests, ..day.clone() };
    planner.plan(&day, &profile)?;
    time("Porto: a changed interest", || Ok(planner.plan(&changed, &profile)?))?;
    time("  of which before the search", || Ok(planner.prepare(&changed, &profile)?))?;
    let trip = time("Porto: three days with wishes", || Ok(planner.plan(&wishes, &profile)?))?;
    time_edits(&planner, &trip)?;

    time("Valletta: seven days", || Ok(Planner::new(malta.clone()).plan(&week, &profile)?))?;
    time("  of which before the search", || {
        Ok(Planner::new(malta.clone()).prepare(&week, &profile)?)
    })?;
    let valletta = Planner::new(malta);
    time_edits(&valletta, &valletta.plan(&week, &profile)?)?;
    time("Valletta: 21 days", || Ok(valletta.plan(&days(21)?, &profile)?))?;

    gap("Porto, one day", &planner, &day, long_seconds / 10.0)?;
    gap("Porto, three days with wishes", &planner, &wishes, long_seconds / 3.0)?;
    gap("Aachen, two days", &Planner::new(load("aachen")?), &days(2)?, long_seconds / 6.0)?;
    gap("Valletta, seven days", &valletta, &week, long_seconds)
}

fn days(count: i64) -> Result<Request> {
    let tuesday: LocalDate = "2027-05-11".parse()?;
    Ok(Request {
        days: (0..count).map(|n| Day::usual(tuesday.plus_days(n))).collect(),
        ..Request::default()
    })
}

/// With four must-sees of middling fame, lunches, and a booking at the most famous museum.
fn three_days(city: &City) -> Result<Request> {
    let request = days(3)?;
    let museum = city.places.iter().find(|place| place.category() == Category::Museum);
    let place = museum.context("the city has no museum")?.id.clone();
    let (date, at) = (request.days[1].date, Clock(15 * HOUR));
    let lunch = Pause {
        name: None,
        from: Clock(12 * HOUR),
        until: Clock(14 * HOUR),
        minutes: None,
        except: Vec::new(),
    };
    Ok(Request {
        must_see: city
            .places
            .iter()
            .skip(20)
            .step_by(10)
            .take(4)
            .map(|place| place.id.clone())
            .collect(),
        bookings: vec![Booking { place, date, at, minutes: None, despite_hours: false }],
        meals: vec![lunch],
        ..request
    })
}

fn time_edits(planner: &Planner, trip: &Trip) -> Result<()> {
    let stop = trip.itinerary.days[0].stops.get(2).context("the day is nearly empty")?.key.clone();
    let place = trip.itinerary.passed_over.first().context("nothing is passed over")?.id.clone();
    let edits = [
        ("remove", Edit::Remove { stop: stop.clone() }),
        ("move", Edit::Move { stop: stop.clone(), day: 1, position: None }),
        ("add", Edit::Add { place, day: None, position: None, outside: false }),
        (
            "plan from here",
            Edit::Replan { day: 0, now: Clock(12 * HOUR), at: None, prefer_indoors: Some(true) },
        ),
    ];
    for (name, edit) in edits {
        time(&format!("  {name}"), || Ok(planner.apply(trip, &edit)?))?;
    }
    for sight in trip.itinerary.passed_over.iter().take(3) {
        time(&format!("  why not {}", sight.name), || Ok(planner.why_not(trip, &sight.id)?))?;
    }
    time("  suggestions", || Ok(planner.suggest(trip, 0, 10)?))?;
    time("  within 500 m", || Ok(planner.near(trip, &stop, 500.0)?)).map(drop)
}

fn time<T>(name: &str, work: impl Fn() -> Result<T>) -> Result<T> {
    let mut least = f64::MAX;
    for _ in 0..REPEATS {
        let started = Instant::now();
        black_box(work()?);
        least = least.min(started.elapsed().as_secs_f64());
    }
    println!("{:8.1} ms  {name}", least * 1000.0);
    work()
}

/// How far the default falls short of one long search, over several seeds.
fn gap(name: &str, planner: &Planner, request: &Request, seconds: f64) -> Result<()> {
    let prepared = planner.prepare(request, &Profile::default())?;
    let problem = &prepared.searches().problem;
    if let Some(folder) = env::var_os("FLANEUR_PROBLEMS") {
        let file = format!("{}.postcard", fold(name).replace(' ', "-"));
        fs::write(
            PathBuf::from(folder).join(file),
            postcard::to_vec(problem).ok().context("cannot encode the problem")?,
        )?;
    }
    let long = solve(problem, &Settings { limit: Limit::Seconds(seconds), ..Settings::default() })?;
    println!("{name}, {} nodes, against a search of {seconds:.0} s:", problem.nodes.len());
    for quarters in [1, 4, 16] {
        let (started, mut gaps) = (Instant::now(), Vec::new());
        for seed in 0..SEEDS {
            let usual = prepared.searches();
            let searches = Searches { seed, effort: usual.effort * quarters / 4, ..usual.clone() };
            let trip = planner.finish(&prepared, &searches.run_all()?)?;
            gaps.push(100.0 - 100.0 * trip.itinerary.score as f64 / long.rating.worth as f64);
        }
        let milliseconds = started.elapsed().as_secs_f64() * 1000.0 / SEEDS as f64;
        let mean = gaps.iter().sum::<f64>() / SEEDS as f64;
        let worst = gaps.into_iter().fold(f64::MIN, f64::max);
        let times = quarters as f64 / 4.0;
        println!(
            "{milliseconds:8.1} ms  at {times} times the effort: mean gap {mean:.2}%, worst {worst:.2}%"
        );
    }
    Ok(())
}
