//! What pleasant ways gain and cost on real streets.
//!
//! `FLANEUR_DATA=folder cargo bench --bench ways`, where `folder/cities` holds the extracts of Porto
//! and Aachen. Walks join seeded pairs of famous places, within a detour of 25%.

use std::{env, fs, path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use flaneur::{
    city::City,
    import::{NamedFile, PackOptions, Packed, Supplement, pack},
    travel::{Charm, Liking, Router, Walker},
    units::{LatLon, Random},
};

const WALKS: usize = 100;

fn main() -> Result<()> {
    let data = PathBuf::from(env::var("FLANEUR_DATA").context("set FLANEUR_DATA")?);
    println!("| City | Ways | Walks changed | Their score | Their detour | Scoring | A walk |");
    for name in ["porto", "aachen"] {
        let extract = fs::read(data.join(format!("cities/{name}.osm.pbf")))?;
        let Packed { mut city, basemap } = pack(&extract, &PackOptions::default(), &mut |_| {})?;
        city.parts.set(&basemap);
        for charm in [Charm::Beautiful, Charm::Quiet] {
            report(&city, &format!("{charm:?}"), charm, None)?;
        }
        report(&city, "Happy, of 5,000 paths", Charm::Happy, Some(5000))?;
        for (kind, charm) in
            [(Supplement::Photos, Charm::Scenic), (Supplement::Incidents, Charm::Safe)]
        {
            let table = hot_spots(&city);
            kind.add(&mut city, &[NamedFile { name: "simulated", bytes: table.as_bytes() }])?;
            report(&city, &format!("{charm:?}, simulated {kind:?}"), charm, None)?;
        }
    }
    Ok(())
}

/// Fifty records within about 30 m of each of a hundred places.
fn hot_spots(city: &City) -> String {
    let (mut random, mut table) = (Random::new(1), "lat,lon\n".to_owned());
    for _ in 0..100 {
        let at = city.places[random.below(city.places.len())].at;
        for _ in 0..50 {
            let [lat, lon] =
                [at.lat, at.lon].map(|degrees| degrees + f64::from(random.unit() - 0.5) * 6e-4);
            table += &format!("{lat},{lon}\n");
        }
    }
    table
}

fn report(city: &City, title: &str, charm: Charm, among: Option<u32>) -> Result<()> {
    let (mut router, mut random) = (Router::new(city, Walker::default()), Random::new(1));
    let began = Instant::now();
    let scores = charm.of_streets(city)?;
    let scoring = began.elapsed().as_secs_f64() * 1000.0;
    let mut door = || city.places[random.below(city.places.len().min(60))].door();
    let pairs = std::iter::repeat_with(|| [door(), door()]);
    let is_a_walk = |[a, b]: &[LatLon; 2]| (300.0..1500.0).contains(&a.metres_to(*b));
    let (mut changed, mut sums, began) = (0.0, [0.0; 3], Instant::now());
    for [from, to] in pairs.filter(is_a_walk).take(WALKS) {
        let liking = Liking { charm, scores: &scores, detour: 0.25, among };
        let Some(found) = router.pleasant_walk(from, to, liking) else { continue };
        let detour =
            f64::from(found.walk.seconds) / f64::from(router.walk(from, to)?.seconds) - 1.0;
        assert!(detour <= 0.255);
        changed += 1.0;
        sums = [sums[0] + found.quickest_charm, sums[1] + found.charm, sums[2] + 100.0 * detour];
    }
    let [before, after, detour] = sums.map(|sum| sum / changed);
    let each = began.elapsed().as_secs_f64() * 1000.0 / WALKS as f64;
    let name = &city.meta.name;
    println!(
        "| {name} | {title} | {changed} of {WALKS} | {before:.2} to {after:.2} | {detour:.0}% | {scoring:.0} ms | {each:.1} ms |"
    );
    Ok(())
}
