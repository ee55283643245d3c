//! Popularity and interest that are counted directly.

use std::collections::BTreeMap;

use crate::{
    mining::{Call, Past},
    units::DAY,
};

/// The half-life of a visit's say in [`time_interest`], in days.
const HALF_LIFE: f64 = 365.0;

/// As shares of the greatest.
pub fn scaled(mut values: Vec<f64>) -> Vec<f64> {
    let most = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter_mut().for_each(|value| *value /= most);
    values
}

/// By place, its distinct visitors.
pub fn popularity(past: Past) -> Vec<f64> {
    let mut last_seen_at = vec![usize::MAX; past.visitor_count()];
    let mut count = |poi: usize| {
        let seen = |visitor: u32| std::mem::replace(&mut last_seen_at[visitor as usize], poi);
        past.through(poi).map(|outing| outing.visitor).map(seen).filter(|&at| at != poi).count()
    };
    (0..past.pois().len()).map(|poi| count(poi) as f64).collect()
}

/// By place, the outings that called there.
pub fn visits(past: Past) -> Vec<f64> {
    (0..past.pois().len()).map(|poi| past.through(poi).count() as f64).collect()
}

/// By place, in seconds. 0 where nobody went.
pub fn mean_stays(past: Past) -> Vec<f64> {
    let mut sums = vec![(0.0, 0.0_f64); past.pois().len()];
    for call in past.calls() {
        let (seconds, count) = &mut sums[call.poi as usize];
        (*seconds, *count) = (*seconds + call.seconds() as f64, *count + 1.0);
    }
    sums.into_iter().map(|(seconds, count)| seconds / count.max(1.0)).collect()
}

/// By nearest rank. 0 if there are no values.
pub fn percentile(mut values: Vec<i64>, percent: usize) -> i64 {
    let rank = (values.len() * percent).div_ceil(100).max(1);
    if values.is_empty() { 0 } else { *values.select_nth_unstable(rank - 1).1 }
}

/// By place, the seconds that `percent` of its visits kept within.
pub fn stays_within(past: Past, percent: usize) -> Vec<f64> {
    let mut stays = vec![Vec::new(); past.pois().len()];
    past.calls().for_each(|call| stays[call.poi as usize].push(call.seconds()));
    stays.into_iter().map(|seconds| percentile(seconds, percent) as f64).collect()
}

/// For each move from a place straight to another, the seconds that it took each time.
pub fn transits(past: Past) -> BTreeMap<(usize, usize), Vec<i64>> {
    let mut transits: BTreeMap<_, Vec<i64>> = BTreeMap::new();
    for pair in past.outings().flat_map(|outing| outing.calls.windows(2)) {
        let ends = (pair[0].poi as usize, pair[1].poi as usize);
        transits.entry(ends).or_default().push(pair[1].arrive - pair[0].leave);
    }
    transits
}

fn by_category(past: Past, visitor: Option<u32>, worth: impl Fn(&Call) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; past.categories().len()];
    for call in past.calls_of(visitor) {
        sums[past.category(call.poi as usize)] += worth(call);
    }
    sums
}

/// By category, how often a visitor went.
pub fn category_visits(past: Past, visitor: Option<u32>) -> Vec<f64> {
    by_category(past, visitor, |_| 1.0)
}

/// By category, a visitor's photos, as PersQ measures interest. A visit counts as at least one.
pub fn photo_interest(past: Past, visitor: Option<u32>) -> Vec<f64> {
    by_category(past, visitor, |call| call.photos.max(1).into())
}

/// By category, the sum of a visitor's stays as multiples of the `usual` ones (the survey's
/// equation 6), and the sum of their weights. Their latest visit weighs 1, and older ones less.
pub fn time_interest(past: Past, visitor: Option<u32>, usual: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let latest = past.calls_of(visitor).map(|call| call.arrive).max().unwrap_or_default();
    let weight = |call: &Call| {
        let days = (latest - call.arrive) as f64 / f64::from(DAY);
        if usual[call.poi as usize] > 0.0 { libm::exp2(-days / HALF_LIFE) } else { 0.0 }
    };
    let multiple = |call: &Call| call.seconds() as f64 / usual[call.poi as usize].max(1.0);
    let interest = by_category(past, visitor, |call| weight(call) * multiple(call));
    (interest, by_category(past, visitor, weight))
}

/// As shares of their sum.
pub fn shares(mut values: Vec<f64>) -> Vec<f64> {
    let sum = values.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value /= sum);
    values
}
