//! Simulated sheets, to try the operator on and to serve as templates.

use crate::{city::Category, export::csv_of, units::Random};

/// Simulated tourists have one of this many tastes, give or take a star in each category.
const TASTES: usize = 7;
const WITH_THE_LAST: f32 = 0.3;
const NO_STAIRS: f32 = 0.03;

pub fn simulated_tourists(count: usize, seed: u64) -> String {
    let mut random = Random::new(seed);
    let tastes: Vec<Vec<i32>> = (0..TASTES).map(|_| any_stars(&mut random)).collect();
    let (mut party, mut taste) = (0, 0);
    let row = |number: usize| {
        if number == 1 || !random.chance(WITH_THE_LAST) {
            (party, taste) = (party + 1, random.below(TASTES));
        }
        let access = if random.chance(NO_STAIRS) { "no stairs" } else { "" };
        let stars = tastes[taste].iter().map(|stars| (stars + random.between(-1, 1)).clamp(0, 5));
        let first = [format!("Tourist {number}"), format!("Party {party}"), access.to_owned()];
        first.into_iter().chain(stars.map(|stars| stars.to_string())).collect()
    };
    sheet(&["name", "party", "access"], (1..=count).map(row))
}

pub fn simulated_guides(count: usize, seed: u64) -> String {
    let mut random = Random::new(!seed);
    let row = |number: usize| {
        let stars = any_stars(&mut random).into_iter().map(|stars| stars.to_string());
        [format!("Guide {number}")].into_iter().chain(stars).collect()
    };
    sheet(&["name"], (1..=count).map(row))
}

fn any_stars(random: &mut Random) -> Vec<i32> {
    Category::ALL.iter().map(|_| random.between(0, 5)).collect()
}

fn sheet(first: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings =
        first.iter().copied().chain(Category::ALL.iter().map(|category| category.name()));
    csv_of([headings.map(str::to_owned).collect()].into_iter().chain(rows))
}
