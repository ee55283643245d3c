//! Each slot's nearest places, worked out when first needed so that a short run starts at once.

use std::cell::OnceCell;

use rstar::{RTree, primitives::GeomWithData};

use crate::{
    problem::{Time, Travel},
    solve::{
        model::{Model, Slot},
        schedule::Kind,
    },
};

const NEIGHBOURS: usize = 48;

pub struct Neighbours {
    /// The places worth trying.
    pub places: Vec<Slot>,
    /// Those, and the routes' ends if routes are joined up through these lists.
    listed: Vec<Slot>,
    /// `listed` by position, where there are too many to scan.
    tree: Option<RTree<GeomWithData<[f64; 2], u32>>>,
    lists: Vec<OnceCell<Box<[Neighbour]>>>,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub slot: Slot,
    pub time: Time,
}

impl Neighbours {
    pub fn new(model: &Model) -> Self {
        let mut places = model.places.clone();
        let mut ends = Vec::new();
        if model.kind == Kind::Plain {
            ends.extend(model.days.iter().flat_map(|day| [day.head, day.tail]));
            // Only in the plane is a place that is out of reach alone also out of reach in company.
            if let Travel::Plane(_) = model.problem.travel {
                places.retain(|&place| {
                    model.days.iter().any(|day| {
                        let travel = model.time(day.head, place) + model.time(place, day.tail);
                        travel + model.service[place] <= day.hours() + 2
                    })
                });
            }
        }
        let listed = [places.clone(), ends].concat();
        let tree = model.plane.as_ref().map(|plane| {
            let entry = |&slot: &Slot| GeomWithData::new(plane.points[slot], slot as u32);
            RTree::bulk_load(listed.iter().map(entry).collect())
        });
        Self { places, listed, tree, lists: vec![OnceCell::new(); model.slots()] }
    }

    /// Nearest first, without `slot` itself.
    #[inline]
    pub fn of(&self, model: &Model, slot: Slot) -> &[Neighbour] {
        self.lists[slot].get_or_init(|| self.nearest(model, slot))
    }

    #[cold]
    fn nearest(&self, model: &Model, slot: Slot) -> Box<[Neighbour]> {
        let key = |other: Slot| {
            (other != slot).then(|| (model.time(slot, other) as u64) << 32 | other as u64)
        };
        let mut keys: Vec<u64> = match self.tree.as_ref().zip(model.plane.as_ref()) {
            Some((tree, plane)) => {
                let near = tree.nearest_neighbor_iter(plane.points[slot]);
                near.filter_map(|entry| key(entry.data as Slot)).take(NEIGHBOURS).collect()
            }
            None => self.listed.iter().copied().filter_map(key).collect(),
        };
        if keys.len() > NEIGHBOURS {
            keys.select_nth_unstable(NEIGHBOURS);
            keys.truncate(NEIGHBOURS);
        }
        keys.sort_unstable();
        let unpack = |&key: &u64| Neighbour { slot: key as u32 as Slot, time: (key >> 32) as Time };
        keys.iter().map(unpack).collect()
    }
}
