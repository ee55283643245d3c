//! A budget of time and nothing else: a route is as good backwards as forwards.

use super::{Fit, Kind, Schedule};
use crate::solve::{
    draft::{Link, Totals},
    model::{Model, Slot},
};

#[derive(Clone)]
pub struct Plain;

impl Schedule for Plain {
    const KIND: Kind = Kind::Plain;

    #[inline]
    fn fit(
        model: &Model,
        links: &[Link],
        totals: &Totals,
        place: Slot,
        after: Slot,
    ) -> Option<Fit> {
        let link = &links[after];
        let detour = model.time(place, after) + model.time(place, link.next) - link.leg;
        let delay = detour + model.service[place];
        let fits = totals.length() + i64::from(delay) <= i64::from(model.days[link.route].hours());
        fits.then(|| Fit { detour, delay, score: model.score[place].into() })
    }

    #[inline]
    fn retime(model: &Model, _: &mut [Link], totals: &mut Totals, route: usize) {
        totals.late = totals.length() > i64::from(model.days[route].hours());
    }
}
