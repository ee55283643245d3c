//! Two-sided tests, and 95% confidence intervals.

use serde::Serialize;
use statrs::{
    distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT},
    function::factorial::ln_binomial,
    statistics::Statistics,
};

pub const ALPHA: f64 = 0.05;
/// A standard error below this is rounding.
const NO_SPREAD: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EffectSize {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub p: f64,
}

/// The mean against zero, by Student's t. Where all values are equal, `p` is the sign test's.
pub fn one_sample(values: &[f64]) -> Option<EffectSize> {
    let count = (values.len() > 1).then_some(values.len() as f64)?;
    let error = (values.variance() / count).sqrt();
    by_t(values.mean(), error, count - 1.0, split_p(0, values.len()))
}

/// The second mean less the first, by Welch's t. Where neither sample varies, `p` is the chance
/// of so clean a split.
pub fn welch(first: &[f64], second: &[f64]) -> Option<EffectSize> {
    if first.len().min(second.len()) < 2 {
        return None;
    }
    let [a, b] = [first, second].map(|sample| sample.variance() / sample.len() as f64);
    let freedom =
        (a + b) * (a + b) / (a * a / (first.len() - 1) as f64 + b * b / (second.len() - 1) as f64);
    let ways = ln_binomial((first.len() + second.len()) as u64, first.len() as u64);
    by_t(second.mean() - first.mean(), (a + b).sqrt(), freedom, 2.0 * libm::exp(-ways))
}

fn by_t(value: f64, error: f64, freedom: f64, p_without_spread: f64) -> Option<EffectSize> {
    if error < NO_SPREAD {
        let p = if value.abs() < NO_SPREAD { 1.0 } else { p_without_spread };
        return Some(EffectSize { value, low: value, high: value, p });
    }
    let t = StudentsT::new(0.0, 1.0, freedom).ok()?;
    let reach = t.inverse_cdf(1.0 - ALPHA / 2.0) * error;
    Some(EffectSize {
        value,
        low: value - reach,
        high: value + reach,
        p: 2.0 * t.sf(value.abs() / error),
    })
}

/// The chance of a split at least this uneven from a fair coin: the exact binomial test.
pub fn split_p(one: usize, other: usize) -> f64 {
    let tail = Binomial::new(0.5, (one + other) as u64).map(|coin| coin.cdf(one.min(other) as u64));
    tail.map_or(1.0, |tail| (2.0 * tail).min(1.0))
}

/// Holm's adjustment: the chance of any false finding among all of these stays under [`ALPHA`].
pub fn holm(p: &[f64]) -> Vec<f64> {
    let stepped = |own: f64| own * p.iter().filter(|&&other| other >= own).count() as f64;
    let adjusted = |&own: &f64| {
        p.iter().filter(|&&other| other <= own).map(|&other| stepped(other)).fold(0.0, f64::max)
    };
    p.iter().map(|own| adjusted(own).min(1.0)).collect()
}
