//! Frequent sequences, by PrefixSpan.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

/// Items that come in this order, with or without others between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub items: Vec<usize>,
    /// The number of sequences that hold it.
    pub support: usize,
}

/// For each sequence that holds a prefix: its index, and where its rest begins.
type Projection = Vec<(u32, u32)>;

/// The `most` patterns of two to `longest` items with the highest support, which is at least
/// `least`. Ties come in the order of their items.
///
/// No pattern has more support than its prefix, so growing the best prefix first finds them in
/// order, and the work is bounded by `most` however low `least` is.
pub fn prefix_span(
    sequences: &[Vec<usize>],
    least: usize,
    longest: usize,
    most: usize,
) -> Vec<Pattern> {
    let whole: Projection = (0..sequences.len() as u32).map(|sequence| (sequence, 0)).collect();
    let mut open = BinaryHeap::from([(sequences.len(), Reverse(Vec::new()), whole)]);
    let mut found = Vec::new();
    while let Some((support, Reverse(items), projection)) =
        open.pop().filter(|_| found.len() < most)
    {
        if items.len() < longest {
            let grown = project(sequences, &projection).into_iter();
            open.extend(
                grown.filter(|(_, rest)| rest.len() >= least).map(|(item, rest)| {
                    (rest.len(), Reverse([&items[..], &[item]].concat()), rest)
                }),
            );
        }
        if items.len() > 1 {
            found.push(Pattern { items, support });
        }
    }
    found
}

/// By the next item, what follows its first occurrence in each sequence.
fn project(sequences: &[Vec<usize>], projection: &Projection) -> BTreeMap<usize, Projection> {
    let mut by_item: BTreeMap<usize, Projection> = BTreeMap::new();
    for &(sequence, start) in projection {
        for (after, &item) in (start + 1..).zip(&sequences[sequence as usize][start as usize..]) {
            let rest = by_item.entry(item).or_default();
            if rest.last().is_none_or(|last| last.0 != sequence) {
                rest.push((sequence, after));
            }
        }
    }
    by_item
}
