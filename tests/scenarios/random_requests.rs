//! Seeded random requests that mix all the wishes, against slow and obvious checks.
//! `FLANEUR_ROUNDS=20` makes twenty times as many.

use flaneur::{
    city::{Kind, Surface, Town, Wheelchair},
    plan::Planner,
    problem::{Problem, Tour},
    taste::Profile,
    units::Random,
};
use serde_json::json;

use crate::{
    dice::{Dice, KINDS},
    trips::*,
};

const SIZE: u32 = 8;
const HOURS: [&str; 4] = ["Tu-Su 10:00-17:00", "09:00-12:00,14:00-18:00", "11:00-15:00", "24/7"];

fn rounds(usual: u64) -> u64 {
    usual * std::env::var("FLANEUR_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

/// For a town with this many sights, then two places to eat.
fn dice(seed: u64, sights: usize) -> Dice {
    Dice {
        random: Random::new(seed),
        ids: (1..=sights + 2).map(|number| format!("node/{number}")).collect(),
        spots: (0..SIZE * SIZE).map(|spot| Town::corner(spot / SIZE, spot % SIZE)).collect(),
        eve: SUNDAY.parse().unwrap(),
    }
}

fn town(dice: &mut Dice) -> Town {
    let mut town = Town::grid(SIZE, SIZE);
    town.join((3, 3), (3, 4), Surface::Steps);
    for number in 0..dice.ids.len() {
        let kind = if number + 2 < dice.ids.len() { dice.pick(&KINDS) } else { Kind::Restaurant };
        let [column, row] = [(); 2].map(|()| dice.random.below(SIZE as usize) as u32);
        let place = town.place(&format!("<{number}>"), kind, column, row);
        place.fame = dice.random.between(5, 90) as u8;
        place.opening_hours = dice.random.chance(0.6).then(|| dice.pick(&HOURS).to_owned());
        place.price_cents = dice.random.chance(0.4).then(|| dice.pick(&[250, 800, 1500]));
        place.wheelchair = dice.random.chance(0.1).then_some(Wheelchair::No);
    }
    town
}

/// Tries every tour in which each visit meets some demand. No other visit can help, as no detour
/// is a short cut here.
fn can_meet_all(problem: &Problem, tour: &mut Tour, day: usize) -> bool {
    let review = problem.review(tour).unwrap();
    let is_lost = |unmet: &flaneur::problem::Unmet| unmet.route.is_some_and(|route| route < day);
    if review.unmet.is_empty() || !review.violations.is_empty() || review.unmet.iter().any(is_lost)
    {
        return review.unmet.is_empty() && review.violations.is_empty();
    }
    let open = review.unmet.iter().filter(|unmet| unmet.route.is_none_or(|route| route == day));
    let mut helpful: Vec<usize> =
        open.flat_map(|unmet| problem.sets[unmet.set].nodes.clone()).collect();
    helpful.sort_unstable();
    helpful.dedup();
    helpful.retain(|&node| tour.visits().all(|visited| visited != node));
    let extends = helpful.into_iter().any(|node| {
        tour.routes[day].push(node);
        let works = can_meet_all(problem, tour, day);
        tour.routes[day].pop();
        works
    });
    extends || (day + 1 < problem.routes.len() && can_meet_all(problem, tour, day + 1))
}

#[test]
fn the_default_agrees_with_brute_force_on_feasibility() {
    let (mut verdicts, mut wrong) = ([0, 0], Vec::new());
    for seed in 0..rounds(120) {
        let mut dice = dice(seed, 6);
        let (planner, request) = (Planner::new(town(&mut dice).city()), dice.request(2, 0.45));
        let prepared = planner.prepare(&request, &Profile::default()).unwrap();
        let (problem, tours) =
            (&prepared.searches().problem, prepared.searches().run_all().unwrap());
        let plan = planner.finish(&prepared, &tours).unwrap().itinerary;
        let is_met = plan.left_out.is_empty()
            && plan.all_notes().all(|note| note.kind != flaneur::plan::NoteKind::Unmet);
        let is_hopeless = problem.sets.iter().any(|set| set.nodes.len() < set.least as usize);
        if is_met != (!is_hopeless && can_meet_all(problem, &mut Tour::bare(problem), 0)) {
            wrong.push(seed);
        }
        verdicts[usize::from(is_met)] += 1;
    }
    assert!(wrong.is_empty(), "seeds {wrong:?}");
    assert!(verdicts.iter().all(|&count| count >= 30), "{verdicts:?}");
}

#[test]
fn every_remedy_for_a_random_request_does_what_it_says() {
    for seed in 0..rounds(16) {
        println!("seed {seed}");
        let mut dice = dice(seed, 22);
        let tourist = Tourist::new(&town(&mut dice), json!(dice.request(3, 0.5)));
        for left_out in &tourist.plan().left_out {
            for remedy in &left_out.remedies {
                let plan = tourist.after(&remedy.edit).itinerary;
                assert!(
                    !plan.is_broken() && plan.stops().any(|stop| stop.id == left_out.id),
                    "{}",
                    remedy.text
                );
            }
        }
    }
}
