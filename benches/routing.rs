//! Times loading a city and routing in it: `cargo bench --bench routing -- CITY...`

use std::{env, fs, hint::black_box, time::Instant};

use flaneur::{
    city::{CityFile, Town},
    travel::{Access, Router, Walker},
    units::LatLon,
};

const POSITIONS: usize = 400;

/// Prints the least of five runs, and gives the result of the last.
fn timed<T>(what: &str, mut work: impl FnMut() -> T) -> T {
    let mut least = f64::MAX;
    let results = (0..5).map(|_| {
        let start = Instant::now();
        let result = black_box(work());
        least = least.min(start.elapsed().as_secs_f64() * 1000.0);
        result
    });
    let result = results.reduce(|_, last| last).expect("five runs");
    println!("  {least:8.1} ms  {what}");
    result
}

fn measure(name: &str, bytes: &[u8]) -> anyhow::Result<()> {
    println!("{name}");
    let file = CityFile::open(bytes)?;
    timed("read the basemap", || file.basemap())?;
    let city = timed("read the places and streets", || file.city())?;
    let junctions = city.streets.junctions().len();
    let mut router =
        timed(&format!("prepare {junctions} junctions"), || Router::new(&city, Walker::default()));
    let doors: Vec<LatLon> = city.places.iter().take(POSITIONS).map(|place| place.door()).collect();
    timed(&format!("change the walker twice, then a table of {}", doors.len()), || {
        router.set_walker(Walker { access: Access::NoStairs, ..Walker::default() });
        router.set_walker(Walker::default());
        router.table(&doors)
    });
    timed("the same table again", || router.table(&doors));
    timed("20 walks", || {
        doors.iter().take(20).map(|&door| router.walk(city.meta.centre, door)).collect::<Vec<_>>()
    });
    for access in [Access::Any, Access::NoStairs, Access::Wheelchair] {
        router.set_walker(Walker { access, ..Walker::default() });
        let reached = router.seconds_from(city.meta.centre, &doors).iter().flatten().count();
        println!("  {reached:8} places reached from the centre with access {access:?}");
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    for path in env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        measure(&path, &fs::read(&path)?)?;
    }
    // A full grid has no narrow places to cut, which makes it the hardest kind of network.
    let grid = Town::random(300, POSITIONS, 1).city();
    measure("a simulated grid of 30 by 30 km", &CityFile::write(&grid, &Default::default()))
}
