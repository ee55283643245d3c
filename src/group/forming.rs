//! k-means with bounds on the size of a group, and with parties that are never split.
//!
//! Lloyd's iteration knows no bounds. So groups are seeded by k-means++ and filled within the
//! bounds; then parties move and change places for as long as that lowers the sum of squares.

use serde::Deserialize;

use super::GroupError;
use crate::units::Random;

const MOST_PASSES: usize = 30;
/// Fresh starts are made while they compare no more pairs than this in a pass, all together.
const PAIRS: usize = 1_000_000;
const MOST_STARTS: usize = 8;
const LEAST_GAIN: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Sizes {
    /// People in a group.
    pub least: usize,
    pub most: usize,
    /// If not given, the fewest that hold everyone.
    pub groups: Option<usize>,
}

impl Default for Sizes {
    fn default() -> Sizes {
        Sizes { least: 1, most: 25, groups: None }
    }
}

/// People who stay together, or a group of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    pub people: usize,
    /// Of their points.
    pub sum: Vec<f64>,
}

/// Where each bundle goes when groups are first filled, from the most alike to the most tightly.
#[derive(Clone, Copy)]
enum Filling {
    Nearest,
    Emptiest,
    Fullest,
}

#[derive(Clone)]
struct Split<'a> {
    bundles: &'a [Bundle],
    sizes: Sizes,
    groups: Vec<Bundle>,
    /// By bundle.
    homes: Vec<usize>,
}

/// The indices of each group's bundles. Groups are in the order of their first bundles.
pub fn form_groups(
    bundles: &[Bundle],
    sizes: Sizes,
    seed: u64,
) -> Result<Vec<Vec<usize>>, GroupError> {
    let Sizes { least, most, groups } = sizes;
    let people: usize = bundles.iter().map(|bundle| bundle.people).sum();
    if least == 0 || least > most {
        let fault = format!("groups cannot have from {least} to {most} people");
        return Err(GroupError::Sizes(fault));
    }
    let (fewest, greatest) = (people.div_ceil(most).max(1), (people / least).min(bundles.len()));
    let counts = (fewest..=greatest).filter(|&count| groups.is_none_or(|only| only == count));
    let best = |count: usize| {
        let mut random = Random::new(seed);
        let starts = (PAIRS / bundles.len().pow(2)).clamp(1, MOST_STARTS);
        let splits = (0..starts).map_while(|_| Split::seeded(bundles, sizes, count, &mut random));
        splits.map(Split::improved).max_by(|a, b| a.cohesion().total_cmp(&b.cohesion()))
    };
    let split = counts.filter_map(best).next().ok_or_else(|| {
        let count = groups.map_or(String::new(), |count| format!("{count} "));
        let whole = if people > bundles.len() { " with their parties kept together" } else { "" };
        GroupError::Sizes(format!(
            "{people} tourists do not go into {count}groups of {least} to {most}{whole}"
        ))
    })?;
    let mut members = vec![Vec::new(); split.groups.len()];
    split.homes.iter().enumerate().for_each(|(bundle, &home)| members[home].push(bundle));
    members.sort();
    Ok(members)
}

impl Bundle {
    /// The squared distance between the two means.
    fn apart(&self, other: &Bundle) -> f64 {
        let gaps = self.sum.iter().zip(&other.sum);
        let gaps = gaps.map(|(a, b)| a / self.people as f64 - b / other.people as f64);
        gaps.map(|gap| gap * gap).sum()
    }

    /// The sum of squares about the groups' means is a constant less the sum of this over them.
    fn cohesion_with(&self, joining: &Bundle, leaving: &Bundle) -> f64 {
        let sums = self.sum.iter().zip(&joining.sum).zip(&leaving.sum);
        let squares: f64 = sums.map(|((sum, more), less)| sum + more - less).map(|x| x * x).sum();
        squares / (self.people + joining.people - leaving.people) as f64
    }

    fn exchange(&mut self, joining: &Bundle, leaving: &Bundle) {
        self.people = self.people + joining.people - leaving.people;
        let changes = joining.sum.iter().zip(&leaving.sum);
        self.sum.iter_mut().zip(changes).for_each(|(sum, (more, less))| *sum += more - less);
    }

    fn nobody(&self) -> Bundle {
        Bundle { people: 0, sum: vec![0.0; self.sum.len()] }
    }
}

impl<'a> Split<'a> {
    fn seeded(
        bundles: &'a [Bundle],
        sizes: Sizes,
        count: usize,
        random: &mut Random,
    ) -> Option<Self> {
        let mut centres = vec![&bundles[random.below(bundles.len())]];
        let mut nearest = vec![f64::MAX; bundles.len()];
        while let Some(last) = centres.last().filter(|_| centres.len() < count) {
            for (nearest, bundle) in nearest.iter_mut().zip(bundles) {
                *nearest = nearest.min(bundle.apart(last) * bundle.people as f64);
            }
            let mut left = f64::from(random.unit()) * nearest.iter().sum::<f64>();
            let drawn = nearest.iter().position(|distance| {
                left -= distance;
                left < 0.0
            });
            centres.push(&bundles[drawn.unwrap_or(0)]);
        }
        let mut fillings = [Filling::Nearest, Filling::Emptiest, Filling::Fullest].into_iter();
        fillings.find_map(|filling| Split::filled(bundles, sizes, &centres, filling))
    }

    /// The largest parties go first, and the last people to the groups that still need them.
    fn filled(
        bundles: &'a [Bundle],
        sizes: Sizes,
        centres: &[&Bundle],
        filling: Filling,
    ) -> Option<Self> {
        let nobody = bundles[0].nobody();
        let (mut groups, mut homes) = (vec![nobody.clone(); centres.len()], vec![0; bundles.len()]);
        let mut order: Vec<usize> = (0..bundles.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(bundles[index].people));
        let mut waiting: usize = bundles.iter().map(|bundle| bundle.people).sum();
        let lack = |group: &Bundle| sizes.least.saturating_sub(group.people);
        for index in order {
            let (bundle, lacking) = (&bundles[index], groups.iter().map(lack).sum::<usize>());
            waiting -= bundle.people;
            let cost = |home: usize| match filling {
                Filling::Nearest => bundle.apart(centres[home]),
                Filling::Emptiest => groups[home].people as f64,
                Filling::Fullest => -(groups[home].people as f64),
            };
            let open = (0..groups.len()).filter(|&home| {
                groups[home].people + bundle.people <= sizes.most
                    && lacking - lack(&groups[home]).min(bundle.people) <= waiting
            });
            homes[index] = open.min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
            groups[homes[index]].exchange(bundle, &nobody);
        }
        Some(Split { bundles, sizes, groups, homes })
    }

    fn cohesion(&self) -> f64 {
        let nobody = self.bundles[0].nobody();
        self.groups.iter().map(|group| group.cohesion_with(&nobody, &nobody)).sum()
    }

    fn improved(mut self) -> Self {
        let (bundles, nobody) = (self.bundles, self.bundles[0].nobody());
        let standing = |group: &Bundle| group.cohesion_with(&nobody, &nobody);
        let mut cohesions: Vec<f64> = self.groups.iter().map(standing).collect();
        for _ in 0..MOST_PASSES {
            let before = self.homes.clone();
            for (one, bundle) in bundles.iter().enumerate() {
                for to in 0..self.groups.len() {
                    if self.trade([self.homes[one], to], [bundle, &nobody], &mut cohesions) {
                        self.homes[one] = to;
                    }
                }
                for (other, partner) in bundles.iter().enumerate().take(one) {
                    let homes = [self.homes[one], self.homes[other]];
                    if self.trade(homes, [bundle, partner], &mut cohesions) {
                        self.homes.swap(one, other);
                    }
                }
            }
            if self.homes == before {
                break;
            }
        }
        self
    }

    /// Has two groups give each other a bundle, if the bounds allow it and it is for the better.
    fn trade(
        &mut self,
        [a, b]: [usize; 2],
        [of_a, of_b]: [&Bundle; 2],
        cohesions: &mut [f64],
    ) -> bool {
        let fits = |group: usize, joining: &Bundle, leaving: &Bundle| {
            let people = self.groups[group].people + joining.people - leaving.people;
            (self.sizes.least..=self.sizes.most).contains(&people)
        };
        if a == b || !fits(a, of_b, of_a) || !fits(b, of_a, of_b) {
            return false;
        }
        let new =
            (self.groups[a].cohesion_with(of_b, of_a), self.groups[b].cohesion_with(of_a, of_b));
        let is_better = new.0 + new.1 > cohesions[a] + cohesions[b] + LEAST_GAIN;
        if is_better {
            (cohesions[a], cohesions[b]) = new;
            self.groups[a].exchange(of_b, of_a);
            self.groups[b].exchange(of_a, of_b);
        }
        is_better
    }
}
