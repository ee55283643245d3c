//! One sort for every kind of item. The library's is compiled anew for each key, and each copy adds
//! some 3 kB to a first visit.

pub trait Arrange<T> {
    /// Least key first, and equal ones as they were. Each key is worked out once.
    fn arrange(&mut self, key: impl FnMut(&T) -> f64);
}

impl<T> Arrange<T> for [T] {
    fn arrange(&mut self, key: impl FnMut(&T) -> f64) {
        let swaps = swaps(self.iter().map(key).collect());
        swaps.into_iter().enumerate().for_each(|(index, other)| self.swap(index, other));
    }
}

/// For each position in turn, the one to swap it with.
#[inline(never)]
fn swaps(keys: Vec<f64>) -> Vec<usize> {
    let mut order: Vec<(f64, usize)> = keys.into_iter().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut swaps = Vec::with_capacity(order.len());
    for (_, mut source) in order {
        // An item that stood at an earlier position has since been swapped away from it.
        while let Some(&moved) = swaps.get(source) {
            source = moved;
        }
        swaps.push(source);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Random;

    #[test]
    fn it_equals_the_stable_sort() {
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let mut items: Vec<(i32, u64)> =
                (0..seed).map(|at| (random.between(-9, 9), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.arrange(|item| item.0.into());
            assert_eq!(items, expected);
        }
    }
}
