//! The vehicles of a period as hops from halt to halt, in the order of their departures.

use std::ops::Range;

use super::{
    Period,
    label::{Label, Scale},
    network::{Network, Service},
};
use crate::{
    city::Run,
    travel::{Access, Router},
    units::{MINUTE, Metres, Seconds},
};

pub const NONE: u32 = u32::MAX;
/// A line without a schedule is tried twice in each headway, but no more often than this.
const SHORTEST_STEP: Seconds = 3 * MINUTE;
/// A sweep over this many takes 256 MB. Vehicles beyond it are left out.
const MOST_HOPS: usize = 2_000_000;

/// One vehicle on one way along its pattern.
pub struct Passage {
    pub feed: usize,
    pub pattern: usize,
    pub run: Run,
}

#[derive(Clone)]
pub struct Hop {
    pub depart: Seconds,
    pub arrive: Seconds,
    pub from: u32,
    pub to: u32,
    pub passage: u32,
    /// The one that it leaves, among its pattern's.
    pub call: u32,
    /// What getting on adds. 0 where one cannot.
    pub boarding: Label,
    pub alights: bool,
    /// The next hop of the same vehicle, and the next that can be boarded at `from`.
    pub onward: u32,
    pub later: u32,
    /// Among the day's.
    pub changes: Range<u32>,
}

pub struct Day {
    pub hours: [Seconds; 2],
    pub services: Vec<Service>,
    pub scale: Scale,
    pub passages: Vec<Passage>,
    pub hops: Vec<Hop>,
    /// The first hop that can be caught at a halt nearby, and what the walk there adds.
    changes: Vec<(u32, Label)>,
    /// By halt, the times and indices of the hops that can be boarded.
    pub boardings: Vec<Vec<(Seconds, u32)>>,
}

impl Day {
    pub fn new(
        network: &mut Network,
        router: &Router,
        period: Period,
        services: Vec<Service>,
    ) -> Day {
        let mut day = Day {
            hours: [period.from, period.until],
            services: Vec::new(),
            scale: Scale::new(period, network.rider, network.coin),
            passages: Vec::new(),
            hops: Vec::new(),
            changes: Vec::new(),
            boardings: vec![Vec::new(); network.usable.len()],
        };
        services.iter().for_each(|service| day.add_service(network, service));
        day.services = services;
        let ranks = day.put_in_order();
        day.link(network, router, &ranks);
        day.changes.shrink_to_fit();
        day
    }

    /// Nearly all of its memory.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.hops[..]) + size_of_val(&self.changes[..])
    }

    pub fn changes(&self, hop: &Hop) -> &[(u32, Label)] {
        &self.changes[hop.changes.start as usize..hop.changes.end as usize]
    }

    /// The first hop that can be boarded at a halt from this time on.
    pub fn first_boarding(&self, halt: u32, ready: Seconds, not_before: u32) -> Option<u32> {
        let boardings = &self.boardings[halt as usize];
        let first = boardings.partition_point(|&boarding| boarding < (ready, not_before));
        boardings.get(first).map(|&(_, hop)| hop)
    }

    fn add_service(&mut self, network: &Network, service: &Service) {
        let (feed, [from, until]) = (&network.feeds[service.feed], self.hours);
        let needs_ramp = network.walker.access == Access::Wheelchair;
        for (index, pattern) in feed.patterns.iter().enumerate() {
            for &run in &pattern.runs {
                if !service.running[run.calendar as usize]
                    || (needs_ramp && run.wheelchair == Some(false))
                {
                    continue;
                }
                // A feed's headway is the longest wait. Half of a guessed one is the mean.
                let wait = if feed.estimated { run.headway / 2 } else { run.headway };
                let length: Seconds =
                    pattern.timings[run.timing as usize].as_flattened().iter().sum();
                let (first, step) =
                    (service.offset + run.start, SHORTEST_STEP.max(run.headway / 2));
                for start in (first..=until.min(first + run.lasting)).step_by(step as usize) {
                    if start + length >= from && self.hops.len() < MOST_HOPS {
                        let passage = Passage { feed: service.feed, pattern: index, run };
                        self.add_passage(network, passage, start, wait);
                    }
                }
            }
        }
    }

    fn add_passage(&mut self, network: &Network, passage: Passage, start: Seconds, wait: Seconds) {
        let pattern = &network.feeds[passage.feed].patterns[passage.pattern];
        let fares = &network.fares[passage.feed][passage.pattern];
        let (timing, mut clock) = (&pattern.timings[passage.run.timing as usize], start);
        for (call, (ends, times)) in pattern.calls.windows(2).zip(timing.windows(2)).enumerate() {
            let depart = clock + times[0][1];
            clock = depart + times[1][0];
            let [from, to] = [0, 1].map(|end| network.first_halt[passage.feed] + ends[end].halt);
            let boards = ends[0].boards && network.usable[from as usize];
            if depart >= self.hours[0] && clock + wait <= self.hours[1] {
                self.hops.push(Hop {
                    depart,
                    arrive: clock + wait,
                    from,
                    to,
                    passage: self.passages.len() as u32,
                    call: call as u32,
                    boarding: if boards { self.scale.boarding(fares[call]) } else { 0 },
                    alights: ends[1].alights && network.usable[to as usize],
                    onward: NONE,
                    later: NONE,
                    changes: 0..0,
                });
            }
        }
        self.passages.push(passage);
    }

    /// Gives the new index of each hop, in the old order: that of the passages.
    fn put_in_order(&mut self) -> Vec<u32> {
        let time = |hop: &Hop| (hop.depart - self.hours[0]) as u32;
        let mut order: Vec<(u32, u32)> = self.hops.iter().map(time).zip(0..).collect();
        order.sort_unstable();
        self.hops = order.iter().map(|&(_, old)| self.hops[old as usize].clone()).collect();
        let mut ranks = vec![0; order.len()];
        for (rank, (_, old)) in (0..).zip(order) {
            ranks[old as usize] = rank;
            let Hop { from, depart, boarding, .. } = self.hops[rank as usize];
            if boarding > 0 {
                let boardings = &mut self.boardings[from as usize];
                if let Some(&(_, earlier)) = boardings.last() {
                    self.hops[earlier as usize].later = rank;
                }
                boardings.push((depart, rank));
            }
        }
        ranks
    }

    /// Follows each vehicle backwards. A change is left out if staying aboard for longer leads to
    /// the same halt in time for the same hop, with no more walking.
    fn link(&mut self, network: &mut Network, router: &Router, ranks: &[u32]) {
        // By halt, the best change so far: its passage, the time it is ready, its hop, its metres.
        let mut best: Vec<(u32, Seconds, u32, Metres)> =
            vec![(NONE, 0, 0, 0); self.boardings.len()];
        let mut next = (NONE, NONE);
        for &rank in ranks.iter().rev() {
            let Hop { passage, to, arrive, alights, .. } = self.hops[rank as usize];
            let first = self.changes.len() as u32;
            for change in network.changes(router, to).iter().filter(|_| alights) {
                let (known, ready) = (&mut best[change.halt as usize], arrive + change.seconds);
                let is_no_shorter = known.0 == passage && known.3 <= change.metres;
                if is_no_shorter && known.1 <= ready {
                    continue;
                }
                let Some(hop) = self.first_boarding(change.halt, ready, rank + 1) else { continue };
                if !(is_no_shorter && known.2 <= hop) {
                    self.changes.push((hop, self.scale.walk(change.metres)));
                }
                if known.0 != passage || (hop, change.metres) <= (known.2, known.3) {
                    *known = (passage, ready, hop, change.metres);
                }
            }
            let hop = &mut self.hops[rank as usize];
            hop.changes = first..self.changes.len() as u32;
            hop.onward = if next.0 == passage { next.1 } else { NONE };
            next = (passage, rank);
        }
    }
}
