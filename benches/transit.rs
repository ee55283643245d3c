//! Earliest arrivals on the Porto Alegre feeds, beside a plain time-expanded search:
//! `FLANEUR_DATA=folder cargo bench --bench transit`

#[path = "../tests/scenarios/time_expanded.rs"]
mod time_expanded;

use std::{env, fs, path::PathBuf, time::Instant};

use anyhow::{Context, ensure};
use chrono::NaiveDate;
use flaneur::{
    city::Timetable,
    import::{PackOptions, add_timetable, pack},
    travel::{Period, Rider, Router, Transit, Walker},
    units::{LatLon, MINUTE, Random},
};
use time_expanded::TimeExpanded;

/// Two days that both feeds cover. The buses of the sample set out on weekdays from 12:00 to 15:00.
const DATES: [&str; 2] = ["2019-05-14", "2019-07-12"];
/// In minutes after midnight.
const STARTS: [i32; 5] = [690, 735, 780, 825, 870];
const QUERIES: usize = 100;

fn main() -> anyhow::Result<()> {
    let Some(folder) = env::var_os("FLANEUR_DATA").map(|data| PathBuf::from(data).join("cities"))
    else {
        println!("Set FLANEUR_DATA to check the Porto Alegre timetables.");
        return Ok(());
    };
    let read = |name: &str| fs::read(folder.join(name)).with_context(|| name.to_owned());
    let mut city = pack(&read("porto-alegre.osm.pbf")?, &PackOptions::default(), &mut |_| ())?.city;
    let feeds = [read("porto-alegre-bus.gtfs.zip")?, read("porto-alegre-rail.gtfs.zip")?];
    for feed in &feeds {
        add_timetable(&mut city, feed)?;
    }
    let Timetable(stored) = city.parts.get()?.context("a timetable")?;
    let halts: Vec<LatLon> =
        stored.iter().flat_map(|feed| &feed.halts).map(|halt| halt.at()).collect();
    let (router, mut random) = (Router::new(&city, Walker::default()), Random::new(1));
    let mut transit = Transit::new(stored.into(), &city.meta.zone, &router, Rider::default());
    let somewhere = |random: &mut Random| {
        let halt = halts[random.below(halts.len())];
        let [north, east] = [(); 2].map(|()| f64::from(random.between(-300, 300)) / 1e5);
        LatLon::from(flaneur::city::Point::from(LatLon {
            lat: halt.lat + north,
            lon: halt.lon + east,
        }))
    };
    let (mut asked, mut reached, mut wrong, mut seconds) = (0, 0, 0, [0.0; 2]);
    for date in DATES {
        let date: NaiveDate = date.parse()?;
        let mut plain = TimeExpanded::new(&city, &feeds, date);
        let origin = city.meta.zone.utc(date, 0).and_utc().timestamp();
        for from in STARTS.map(|minutes| minutes * MINUTE) {
            let period = Period { date, origin, from, until: from + 135 * MINUTE };
            let pairs: Vec<[LatLon; 2]> =
                (0..QUERIES).map(|_| [(); 2].map(|()| somewhere(&mut random))).collect();
            let clock = Instant::now();
            let profiles = transit.departures(&router, period, &pairs);
            seconds[0] += clock.elapsed().as_secs_f64();
            for (&pair, profile) in pairs.iter().zip(profiles) {
                let (ready, clock) = (from + random.between(0, 30) * MINUTE, Instant::now());
                let expected = plain.earliest(pair, ready, period.until);
                seconds[1] += clock.elapsed().as_secs_f64();
                let found =
                    profile.iter().find(|next| next.depart >= ready).map(|next| next.arrive);
                wrong += usize::from(found.filter(|&time| time <= period.until) != expected);
                (asked, reached) = (asked + 1, reached + usize::from(expected.is_some()));
            }
        }
    }
    println!("{asked} queries, {reached} with a journey, {wrong} that differ by a second or more");
    println!(
        "{:.2} s for every departure of each period; {:.2} s for the plain search of one",
        seconds[0], seconds[1]
    );
    ensure!(wrong == 0, "the arrivals differ");
    Ok(())
}
