//! Shortens plain routes by 2-opt and 3-opt exchanges, Or-opt among them, on neighbour lists.
//!
//! An exchange is a chain: drop the leg from `t1` to `t2`, join `t2` to a near `t3`, drop a leg
//! from there to `t4`, and so on, as long as the legs dropped outweigh the legs joined.

use super::Lns;
use crate::solve::{draft::Draft, model::Slot, schedule::Schedule};

/// How many neighbours each joint of a chain may try.
const BREADTH: usize = 16;
const DEEP_BREADTH: usize = 5;

/// Replaces the legs `a-b` and `c-d`, which run the same way, with `a-c` and `b-d`.
type Flip = [Slot; 4];

/// One route, read forwards or backwards.
struct Reading<'a, S> {
    draft: &'a Draft<S>,
    route: usize,
    forward: bool,
}

impl<S: Schedule> Lns<S> {
    /// Works through the queue, and through the ends of the legs that it changes.
    pub(super) fn untangle(&mut self, deep: bool) {
        while let Some(slot) = self.tangled.pop() {
            if !self.draft.visits(slot) {
                continue;
            }
            let exchange = self.exchange_at(slot, true, deep);
            let Some(flips) = exchange.or_else(|| self.exchange_at(slot, false, deep)) else {
                continue;
            };
            for flip in flips {
                self.flip(flip);
                for end in flip {
                    if !self.tangled.iter().rev().take(12).any(|&queued| queued == end) {
                        self.tangled.push(end);
                    }
                }
            }
        }
    }

    fn flip(&mut self, [a, b, c, d]: Flip) {
        let links = &self.draft.links;
        let [a, b, c, d] = if links[a].next == b { [a, b, c, d] } else { [b, a, d, c] };
        let (first, last) = if links[a].rank < links[c].rank { (b, c) } else { (d, a) };
        self.draft.reverse(first, last);
    }

    /// The flips of the first exchange found that drops a leg of `t2` and shortens its route.
    #[inline]
    fn exchange_at(&self, t2: Slot, forward: bool, deep: bool) -> Option<Vec<Flip>> {
        let model = &*self.draft.model;
        let route = Reading { draft: &self.draft, route: self.draft.links[t2].route, forward };
        let joints = |from: Slot, gain: i32, breadth: usize| {
            (self.neighbours.of(model, from).iter().take(breadth))
                .take_while(move |near| near.time < gain)
                .filter(|near| self.draft.links[near.slot].route == route.route)
                .map(move |near| (near.slot, gain - near.time))
        };
        let (t1, dropped) = route.back(t2)?;
        for (t3, gain) in joints(t2, dropped, BREADTH) {
            if let Some((t4, dropped)) = route.back(t3).filter(|&(t4, _)| t4 != t2) {
                let gain = gain + dropped;
                if gain > model.time(t4, t1) {
                    return Some(vec![[t1, t2, t4, t3]]);
                }
                for (t5, gain) in joints(t4, gain, if deep { DEEP_BREADTH } else { 0 }) {
                    let leg =
                        if route.is_between(t2, t5, t4) { route.on(t5) } else { route.back(t5) };
                    if let Some((t6, dropped)) = leg
                        && t5 != t3
                        && t5 != t1
                        && t6 != t4
                        && gain + dropped > model.time(t6, t1)
                    {
                        return Some(vec![[t1, t2, t4, t3], [t1, t4, t6, t5]]);
                    }
                }
            }
            let Some((t4, dropped)) = route.on(t3).filter(|_| deep) else { continue };
            let inside = |&(t5, _): &(Slot, i32)| route.is_between(t2, t5, t3);
            for (t5, gain) in joints(t4, gain + dropped, DEEP_BREADTH).filter(inside) {
                let closes = |&(t6, dropped): &(Slot, i32)| gain + dropped > model.time(t6, t1);
                if let Some((t6, _)) = route.on(t5).filter(|_| t5 != t3).filter(closes) {
                    return Some(vec![[t1, t2, t3, t4], [t1, t3, t6, t5], [t3, t5, t2, t4]]);
                }
                if let Some((t6, _)) = route.back(t5).filter(|_| t5 != t2).filter(closes) {
                    return Some(vec![[t1, t2, t6, t5], [t2, t5, t3, t4]]);
                }
            }
        }
        None
    }
}

impl<S: Schedule> Reading<'_, S> {
    /// The following slot and the leg to it.
    #[inline]
    fn on(&self, slot: Slot) -> Option<(Slot, i32)> {
        self.step(slot, self.forward)
    }

    #[inline]
    fn back(&self, slot: Slot) -> Option<(Slot, i32)> {
        self.step(slot, !self.forward)
    }

    /// `None` between the tail and the head, which is no leg.
    #[inline]
    fn step(&self, slot: Slot, forward: bool) -> Option<(Slot, i32)> {
        let (links, day) = (&self.draft.links, &self.draft.model.days[self.route]);
        let link = &links[slot];
        if forward {
            (slot != day.tail).then_some((link.next, link.leg))
        } else {
            (slot != day.head).then(|| (link.prev, links[link.prev].leg))
        }
    }

    /// Whether `slot` is met on the way round the ring from `from` to `to`, both included.
    #[inline]
    fn is_between(&self, from: Slot, slot: Slot, to: Slot) -> bool {
        let (from, to) = if self.forward { (from, to) } else { (to, from) };
        let ahead = |of: Slot| (self.draft.links[of].rank - self.draft.links[from].rank) as u64;
        ahead(slot) <= ahead(to)
    }
}
