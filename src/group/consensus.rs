//! Top-k lists for a group, and groups formed round top-k lists. Relevance runs from 0 to 1, and
//! tables of it have a row for each member and a column for each item.

use std::collections::BTreeMap;

/// The part of a consensus that is relevance. The rest is agreement.
const RELEVANCE: f64 = 0.8;

/// By item: its mean relevance, with members weighed by `influence`, which adds up to 1, and how
/// little they disagree on it. Disagreement is the mean difference between two members.
pub fn consensus(relevance: &[Vec<f64>], influence: &[f64]) -> Vec<f64> {
    let item = |item: usize| {
        let views = || relevance.iter().map(|member| member[item]).zip(influence).enumerate();
        let mean: f64 = views().map(|(_, (view, weight))| view * weight).sum();
        let pairs = views()
            .flat_map(|(index, one)| views().take(index).map(move |(_, other)| (one, other)));
        let (apart, weight) = pairs.fold((0.0, 0.0), |(apart, total), ((a, of_a), (b, of_b))| {
            (apart + of_a * of_b * f64::abs(a - b), total + of_a * of_b)
        });
        let disagreement = if weight > 0.0 { apart / weight } else { 0.0 };
        RELEVANCE * mean + (1.0 - RELEVANCE) * (1.0 - disagreement)
    };
    (0..relevance.first().map_or(0, Vec::len)).map(item).collect()
}

/// The indices of the `k` highest, the highest first; of equals, the earlier.
pub fn top(values: &[f64], k: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order.truncate(k);
    order
}

/// At most `count` groups of members. Those with the same top `k` items go together, the lots that
/// are best served by their own list become groups, and everyone else is the last group.
pub fn form_by_top(relevance: &[Vec<f64>], k: usize, count: usize) -> Vec<Vec<usize>> {
    let mut alike: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for (member, views) in relevance.iter().enumerate() {
        let mut list = top(views, k);
        list.sort_unstable();
        alike.entry(list).or_default().push(member);
    }
    let served = |(list, members): (&Vec<usize>, &Vec<usize>)| {
        members
            .iter()
            .flat_map(|&member| list.iter().map(move |&item| relevance[member][item]))
            .sum()
    };
    let best = top(&alike.iter().map(served).collect::<Vec<f64>>(), count.saturating_sub(1));
    let lots: Vec<Vec<usize>> = alike.into_values().collect();
    let mut groups: Vec<Vec<usize>> = best.into_iter().map(|lot| lots[lot].clone()).collect();
    let rest: Vec<usize> =
        (0..relevance.len()).filter(|m| !groups.iter().flatten().any(|taken| taken == m)).collect();
    groups.extend((!rest.is_empty()).then_some(rest));
    groups
}
