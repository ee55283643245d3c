//! The visits of a city, counted for the ranker.

use crate::mining::Past;

/// A place `n` stops after another follows it with a weight of this over `n`. Whole numbers make
/// taking an outing out the exact reverse of putting it in.
const NEXT: i32 = 840;

pub struct Counts {
    /// The outings of two places or more, with their visitors. One that is taken out is empty.
    pub routes: Vec<(u32, Vec<usize>)>,
    /// By place, indices into `routes`.
    pub through: Vec<Vec<usize>>,
    /// By visitor, their places with the number of outings to each, which may be 0.
    pub seen: Vec<Vec<(usize, i32)>>,
    /// By place, whoever has it in `seen`.
    pub guests: Vec<Vec<u32>>,
    /// By place: distinct visitors, outings, and outings that went elsewhere too.
    pub visitors: Vec<i32>,
    pub visits: Vec<i32>,
    pub company: Vec<i32>,
    /// By place, those that followed it, with weights.
    follows: Vec<Vec<(usize, i32)>>,
}

/// The count of `key`, and whether it is new.
fn entry(list: &mut Vec<(usize, i32)>, key: usize) -> (&mut i32, bool) {
    let found = list.binary_search_by_key(&key, |entry| entry.0);
    let at = found.unwrap_or_else(|at| {
        list.insert(at, (key, 0));
        at
    });
    (&mut list[at].1, found.is_err())
}

impl Counts {
    pub fn new(past: Past) -> Counts {
        let places = past.pois().len();
        let mut counts = Counts {
            routes: Vec::new(),
            through: vec![Vec::new(); places],
            seen: vec![Vec::new(); past.visitor_count()],
            guests: vec![Vec::new(); places],
            visitors: vec![0; places],
            visits: vec![0; places],
            company: vec![0; places],
            follows: vec![Vec::new(); places],
        };
        for outing in past.outings() {
            let route = outing.route();
            counts.add(outing.visitor, &route, 1);
            if route.len() > 1 {
                route.iter().for_each(|&poi| counts.through[poi].push(counts.routes.len()));
                counts.routes.push((outing.visitor, route));
            }
        }
        counts
    }

    /// Shows the counts as they would be without one of `routes`.
    pub fn without<T>(&mut self, index: usize, look: impl FnOnce(&Counts) -> T) -> T {
        let (visitor, route) = (self.routes[index].0, std::mem::take(&mut self.routes[index].1));
        self.add(visitor, &route, -1);
        let result = look(self);
        self.add(visitor, &route, 1);
        self.routes[index].1 = route;
        result
    }

    /// The places that came after one, each with a weight of 1 for every time that it came next.
    pub fn after(&self, poi: usize) -> impl Iterator<Item = (usize, f32)> {
        self.follows[poi].iter().map(|&(to, weight)| (to, weight as f32 / NEXT as f32))
    }

    pub fn places_of(&self, visitor: u32) -> impl Iterator<Item = (usize, i32)> + Clone {
        self.seen[visitor as usize].iter().copied().filter(|&(_, times)| times > 0)
    }

    /// The distinct visitors who had both places in one outing.
    pub fn companions(&self, one: usize, other: usize) -> usize {
        let routes = self.through[one].iter().map(|&index| &self.routes[index]);
        let with_both = routes.filter(|(_, route)| route.contains(&other));
        with_both.map(|(visitor, _)| visitor).collect::<std::collections::BTreeSet<_>>().len()
    }

    fn add(&mut self, visitor: u32, route: &[usize], sign: i32) {
        for (index, &poi) in route.iter().enumerate() {
            let (times, is_new) = entry(&mut self.seen[visitor as usize], poi);
            self.visitors[poi] += i32::from(*times + sign > 0) - i32::from(*times > 0);
            *times += sign;
            self.guests[poi].extend(is_new.then_some(visitor));
            self.visits[poi] += sign;
            self.company[poi] += sign * i32::from(route.len() > 1);
            for (&later, gap) in route[index + 1..].iter().zip(1..=8) {
                *entry(&mut self.follows[poi], later).0 += sign * NEXT / gap;
            }
        }
    }
}
