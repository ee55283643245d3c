//! Time windows. Each visit knows when it ends and how late it could be reached, which makes the
//! check of an insertion take constant time.

use super::{Fit, Kind, Schedule};
use crate::{
    problem::NEVER,
    solve::{
        draft::{Link, Totals},
        model::{Day, Model, Slot},
    },
};

#[derive(Clone)]
pub struct Windows;

impl Schedule for Windows {
    const KIND: Kind = Kind::Windows;

    #[inline(always)]
    fn fit(model: &Model, links: &[Link], _: &Totals, place: Slot, after: Slot) -> Option<Fit> {
        let link = &links[after];
        let day = &model.days[link.route];
        let (there, onward) = (model.time(after, place), model.time(place, link.next));
        let begin = day.begin(place, link.leave + there);
        let arrive = begin + model.service[place] + onward;
        (begin <= day.latest[place] && arrive <= links[link.next].latest).then(|| Fit {
            detour: there + onward - link.leg,
            delay: arrive - link.leave - link.leg,
            score: model.score[place].into(),
        })
    }

    fn retime(model: &Model, links: &mut [Link], totals: &mut Totals, route: usize) {
        let day = &model.days[route];
        totals.late = false;
        let mut here = links[day.head];
        while here.next != day.tail {
            let begin = day.begin(here.next, here.leave + here.leg);
            totals.late |= begin > day.latest[here.next];
            links[here.next].leave = NEVER.min(begin + model.service[here.next]);
            here = links[here.next];
        }
        totals.late |= here.leave + here.leg > day.until;
        pull_deadlines(model, day, links, links[day.tail].prev, |_| false);
    }

    fn retime_around(model: &Model, links: &mut [Link], totals: &mut Totals, place: Slot) {
        let day = &model.days[links[place].route];
        let mut here = links[links[place].prev];
        while here.next != day.tail {
            let leave = day.begin(here.next, here.leave + here.leg) + model.service[here.next];
            if std::mem::replace(&mut links[here.next].leave, leave) == leave && here.next != place
            {
                break;
            }
            here = links[here.next];
        }
        pull_deadlines(model, day, links, place, |slot| slot != place);
        totals.late &= totals.visits > 1;
    }
}

/// Works out the latest arrivals backwards from `last`, until one that `may_stop` is unchanged.
#[inline]
pub fn pull_deadlines(
    model: &Model,
    day: &Day,
    links: &mut [Link],
    last: Slot,
    may_stop: impl Fn(Slot) -> bool,
) {
    let (mut slot, mut deadline) = (last, links[links[last].next].latest);
    while slot != day.head {
        let link = &mut links[slot];
        deadline = day.last_begin(slot, deadline - link.leg - model.service[slot]).max(-1);
        if std::mem::replace(&mut link.latest, deadline) == deadline && may_stop(slot) {
            break;
        }
        slot = link.prev;
    }
}
