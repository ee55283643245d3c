//! What is known for and against each runner.

use libm::logf as ln;

use super::{
    Ask,
    counts::Counts,
    field::{Field, Ground, normalise},
};

pub const COUNT: usize = 29;
pub type Features = [f32; COUNT];

/// The weights before a city has taught anything, in the order of [`features`].
pub const PRIOR: Features = {
    let mut weights = [0.0; COUNT];
    let given = [0.5, 0.25, 0.25, -0.25, -0.25, 0.25, 0.25, 0.25];
    weights.split_at_mut(given.len()).0.copy_from_slice(&given);
    weights
};

/// A visitor's own shares start as this many visits, spread like everyone's.
const PSEUDO_VISITS: f32 = 10.0;
/// Of a larger history, only an even sample of this many routes is searched for near ends.
const MOST_NEARBY: usize = 5000;
const TINY: f32 = 1e-6;

/// By slot of the field, what the outings and visitors of its two ends did.
struct Trails {
    /// Outings that had it between the ends.
    between: Vec<f32>,
    /// The same, weighed by how like this one they were in length and direction.
    alike: Vec<f32>,
    /// The traveller's own outings with it and an end.
    own: Vec<f32>,
    /// Its share of the visits by visitors like the traveller.
    neighbours: Vec<f32>,
    /// Its visitors who have also been at an end.
    shared: Vec<f32>,
}

impl Trails {
    fn new(counts: &Counts, field: &Field, ask: &Ask) -> Trails {
        let zeros = || vec![0.0; field.places.len()];
        let [mut between, mut alike, mut own, mut neighbours, mut shared] =
            [(); 5].map(|()| zeros());
        for (_, route) in counts.through[ask.start].iter().map(|&index| &counts.routes[index]) {
            let position = |end: usize| route.iter().position(|&poi| poi == end);
            let (Some(start), Some(end)) = (position(ask.start), position(ask.end)) else {
                continue;
            };
            let inner = route.get(start.min(end) + 1..start.max(end)).unwrap_or_default();
            let direction = if start < end { 1.0 } else { 0.5 };
            let unlike = (1 + inner.len().abs_diff(ask.stops)) * inner.len().max(1);
            field.add(&mut between, inner, 1.0);
            field.add(&mut alike, inner, direction / unlike as f32);
        }
        for &index in counts.through[ask.start].iter().chain(&counts.through[ask.end]) {
            let (visitor, route) = &counts.routes[index];
            if Some(*visitor) == ask.visitor {
                field.add(&mut own, route, 1.0);
            }
        }

        let mut is_known = vec![false; counts.visits.len()];
        let seen = ask.visitor.into_iter().flat_map(|visitor| counts.places_of(visitor));
        seen.map(|(poi, _)| poi).chain([ask.start, ask.end]).for_each(|poi| is_known[poi] = true);
        let mut others = [&counts.guests[ask.start][..], &counts.guests[ask.end]].concat();
        others.sort_unstable();
        others.dedup();
        for other in others.into_iter().filter(|&other| Some(other) != ask.visitor) {
            let (mut places, mut common, mut ends) = (1.0_f32, 0.0, 0.0);
            for (poi, _) in counts.places_of(other) {
                places += 1.0;
                common += f32::from(is_known[poi]);
                ends += f32::from(poi == ask.start || poi == ask.end);
            }
            // One who was at an end only on an outing that is left out has no say.
            let likeness = f32::min(ends, 1.0) * common / places.sqrt();
            for slot in counts.places_of(other).filter_map(|(poi, _)| field.slots[poi]) {
                neighbours[slot] += likeness * likeness * likeness;
                shared[slot] += ends;
            }
        }
        normalise(&mut neighbours);
        Trails { between, alike, own, neighbours, shared }
    }
}

/// By slot of the field, the outings that had it as a stop, weighed by how near their ends were to
/// this one's and how like it in length. It speaks where few people had the very same ends.
fn nearby(counts: &Counts, ground: &Ground, field: &Field, ask: &Ask) -> Vec<f32> {
    let closeness = |start: usize, end: usize| {
        let apart = ground.apart(start, ask.start) + ground.apart(end, ask.end);
        let spread = 1.0 + 4.0 * apart * apart;
        1.0 / (spread * spread)
    };
    let mut sums = vec![0.0; field.places.len()];
    for (_, route) in counts.routes.iter().step_by(counts.routes.len() / MOST_NEARBY + 1) {
        let [first, inner @ .., last] = &route[..] else { continue };
        if !inner.is_empty() {
            let stops = inner.len() as f32;
            let unlike = stops * (1.0 + ln(stops / ask.stops.max(1) as f32).abs());
            let weight = (closeness(*first, *last) + 0.7 * closeness(*last, *first)) / unlike;
            field.add(&mut sums, inner, weight);
        }
    }
    sums
}

/// A row for each runner of the field.
pub fn features(counts: &Counts, ground: &Ground, field: &Field, ask: &Ask) -> Vec<Features> {
    let (trails, nearby) = (Trails::new(counts, field, ask), nearby(counts, ground, field, ask));
    let (by_moves, by_gravity) = (field.moves.bridge(ask.stops), field.gravity.bridge(ask.stops));
    let width = ground.categories.iter().max().map_or(0, |last| last + 1);
    let mut shares: Vec<f32> = counts.visitors.iter().map(|&count| count as f32 + 1.0).collect();
    normalise(&mut shares);
    let mut own_visits = vec![0.0; shares.len()];
    let (mut own_category, mut category_share) = (vec![0.0; width], vec![0.0; width]);
    for (poi, times) in ask.visitor.into_iter().flat_map(|visitor| counts.places_of(visitor)) {
        own_visits[poi] = times as f32;
        own_category[ground.categories[poi]] += times as f32;
    }
    ground.categories.iter().zip(&shares).for_each(|(&c, share)| category_share[c] += share);
    let all_own: f32 = own_category.iter().sum();
    let (length, direct) = (ln(ask.stops.max(1) as f32), ground.apart(ask.start, ask.end));
    let span = ln(direct + 0.4);

    let row = |(slot, &poi): (usize, &usize)| {
        let (from, to) = (ground.apart(ask.start, poi), ground.apart(poi, ask.end));
        let extra = (from + to - direct).max(0.0);
        let (detour, near) = (ln(extra + 0.2), ln(from.min(to) + 0.2));
        let (bridge, company) = (ln(by_moves[slot] + TINY), ln(counts.company[poi] as f32 + 0.5));
        let step = field.moves.chance(Field::START, slot).max(field.moves.chance(Field::END, slot));
        let visitors = ln(counts.visitors[poi] as f32 + 1.0);
        let (been, category) = (f32::from(own_visits[poi] > 0.0), ground.categories[poi]);
        [
            bridge,
            ln(step + TINY),
            ln(1.0 + trails.between[slot]),
            detour,
            near,
            ln(trails.neighbours[slot] + 0.001),
            ln(1.0 + own_visits[poi] / (PSEUDO_VISITS * shares[poi])),
            ln(1.0 + trails.own[slot]),
            visitors,
            ln(counts.visits[poi] as f32 + 1.0) - visitors,
            company,
            ln(by_gravity[slot] + TINY),
            ln(trails.alike[slot] + 2.0 * by_moves[slot] + TINY),
            ln(1.0 + trails.shared[slot]),
            ln(from.max(to) + 0.2),
            extra.min(8.0) / 4.0,
            ln(field.density[slot]),
            f32::from([ask.start, ask.end].iter().any(|&end| ground.categories[end] == category)),
            been,
            been / (1.0 + all_own / 5.0),
            ln(1.0 + 2.0 * own_category[category] / (PSEUDO_VISITS * category_share[category])),
            visitors * ln(1.0 + all_own) / 3.0,
            bridge * length,
            company * length,
            detour * length,
            near * length,
            been * length,
            detour * span,
            ln(nearby[slot] + 0.5 * by_moves[slot] + 0.001),
        ]
    };
    field.places.iter().enumerate().skip(Field::FIRST_RUNNER).map(row).collect()
}
