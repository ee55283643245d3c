//! Gives each reader mutations of its seeds, and keeps the first input for each way of failing.

use std::{
    collections::BTreeSet,
    fs,
    time::{Duration, Instant},
};

use flaneur::units::Random;

use crate::{
    guard::{self, Fault},
    mutate::mutated,
    readers::{self, Reader},
    wrappers::crc,
};

/// Each file is named after its reader, then a dot.
const FOUND: &str = "tests/faults/found";
/// Inputs that are read without an error become seeds, up to this many, so that changes add up.
const POOL: usize = 200;
const LARGEST_SEED: usize = 30_000;

#[derive(Clone, Copy)]
pub enum Length {
    Inputs(usize),
    /// Also saves what fails.
    Time(Duration),
}

pub fn replay() -> usize {
    let readers = readers::all();
    let fails = |file: &fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        let reader = readers.iter().find(|reader| name.split('.').next() == Some(reader.name));
        let (reader, input) = (reader.expect(&name), fs::read(file.path()).unwrap());
        let tell = move |fault: &Fault| println!("{name}: {}", fault.message);
        guard::watch(|| (reader.read)(&input), tell.clone()).inspect_err(tell).is_err()
    };
    fs::read_dir(FOUND).into_iter().flatten().map(Result::unwrap).filter(fails).count()
}

/// The readers whose names begin with `only`. `FLANEUR_SEED` gives other mutations.
pub fn run(length: Length, only: &str) -> usize {
    let seed = std::env::var("FLANEUR_SEED").map_or(0, |seed| seed.parse().unwrap());
    let chosen = readers::all().into_iter().filter(|reader| reader.name.starts_with(only));
    chosen.map(|reader| fuzz(&reader, length, Random::new(seed))).sum()
}

fn fuzz(reader: &Reader, length: Length, mut random: Random) -> usize {
    let Reader { name, seeds, read } = reader;
    for (index, seed) in seeds.iter().enumerate() {
        assert!(read(seed).is_some(), "{name} refuses its seed {index}");
    }
    let (mut pool, mut places) = (Vec::new(), BTreeSet::new());
    let (began, mut tried, mut accepted) = (Instant::now(), 0, 0);
    while match length {
        Length::Inputs(count) => tried < count,
        Length::Time(time) => began.elapsed() < time,
    } {
        let from = if pool.is_empty() || random.chance(0.5) { seeds } else { &pool };
        let input = mutated(&from[random.below(from.len())], &mut random);
        let (name, copy) = (*name, input.clone());
        let keep = move |fault: &Fault| {
            let path = format!("{FOUND}/{name}.{:08x}", crc(&copy));
            println!("{path}: {}", fault.message);
            if matches!(length, Length::Time(_)) {
                fs::write(path, &copy).unwrap();
            }
        };
        tried += 1;
        match guard::watch(|| read(&input), keep.clone()) {
            Ok(Some(())) => {
                accepted += 1;
                pool.extend((input.len() <= LARGEST_SEED).then_some(input));
                if pool.len() > POOL {
                    pool.swap_remove(random.below(POOL));
                }
            }
            Err(fault) if places.insert(fault.place.clone()) => keep(&fault),
            _ => {}
        }
    }
    println!("{name:12} {tried:8} inputs, {accepted:7} accepted, {} faults", places.len());
    places.len()
}
