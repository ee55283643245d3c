//! Each member's own best trip, which their satisfaction is a share of.

use serde::{Deserialize, Serialize};

use super::{Aim, Companion, Party};
use crate::{
    plan::{
        PlanError, Request, Trip,
        brief::Brief,
        model::{Model, Pool},
        offer::{Offer, Role},
        settle::Next,
        sketch::Sketch,
    },
    solve::{Limit, Settings, Solver, solve},
    taste::{Interests, Topic},
    units::Score,
};

/// The effort of the search for one member's own trip, and more for each day.
const EFFORT: (u64, u64) = (150, 150);
const MUST_SEE_STARS: f32 = 5.0;

/// The trip that one member would choose on the party's days, at its pace and on its paths.
/// It is saved with the party's trip, so that small edits need not plan it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Yardstick {
    /// A checksum of the tastes and the dates that it was measured for.
    pub key: u32,
    pub score: i64,
    /// The ids of its places.
    pub places: Vec<String>,
}

impl Sketch {
    /// Leaves one yardstick a member. Only new wishes, tastes or dates call for new ones.
    pub(in crate::plan) fn measure_party(&mut self, next: Next) -> Result<(), PlanError> {
        let mut known = std::mem::take(&mut self.trip.yardsticks);
        self.trip.request.group.iter().try_for_each(Party::validate)?;
        if self.shaped().request.group.is_none() {
            return Ok(());
        }
        if next == Next::Afresh {
            known.clear();
        }
        let common = self.for_everyone().into_owned();
        for member in common.request.group.iter().flat_map(|party| &party.members) {
            let Companion { interests, ratings, must_see, never, .. } = member.clone();
            let name = "alone".to_owned();
            let alone =
                Companion { name, interests, ratings, must_see, never, ..Default::default() };
            let key = key_of(&alone, &common.request);
            let yardstick = match known.iter().find(|old| old.key == key) {
                Some(old) => old.clone(),
                None => self.alone(alone, &common).measure(key, &common.request)?,
            };
            known.push(yardstick.clone());
            self.trip.yardsticks.push(yardstick);
        }
        Ok(())
    }

    /// The same trip before it began, with no other member's wishes.
    fn alone(&self, member: Companion, common: &Trip) -> Sketch {
        let (mut sketch, days) = (self.clone(), common.request.days.len());
        sketch.trip = self.shaped().into_owned();
        let Trip { request, progress, yardsticks, .. } = &mut sketch.trip;
        request.method = None;
        if !heeds_appeal(request) {
            request.appeal.clear();
        }
        (request.access, request.pace) = (common.request.access, common.request.pace);
        request.interests = Interests::default();
        request.group =
            Some(Party { objective: Aim::Sum, members: vec![member], ..Party::default() });
        (*progress, *yardsticks) = (None, Vec::new());
        (sketch.done, sketch.layout) = (vec![Vec::new(); days], vec![Vec::new(); days]);
        sketch
    }

    fn measure(&self, key: u32, common: &Request) -> Result<Yardstick, PlanError> {
        // Under the party's caps on variety: with tighter ones, the party's trip could beat this.
        let mut brief = self.brief()?;
        let alone = std::mem::replace(&mut brief.request.group, common.group.clone());
        let mut model = Model::new(brief, &self.layout, Pool::Shortlist);
        model.brief.request.group = alone;
        let mut problem = model.problem.clone();
        let scores = model.scores_by_member();
        // With one member any yardstick will do that no single visit exceeds.
        let highest = scores[0].iter().max().map_or(0, |&score| score.into());
        model.aim(&mut problem, &scores, &[highest], Next::Afresh);
        let limit = Limit::Effort(EFFORT.0 + EFFORT.1 * problem.routes.len() as u64);
        let tour =
            solve(&problem, &Settings { solver: Solver::Lns, seed: 1, limit, start: None })?.tour;
        let enjoyed = || tour.visits().filter(|&node| scores[0][node] > 0);
        Ok(Yardstick {
            key,
            score: enjoyed().map(|node| i64::from(scores[0][node])).sum(),
            places: enjoyed().map(|n| model.brief.id(model.offers[n].place).to_owned()).collect(),
        })
    }

    /// The places that a shortlist needs in order to serve every member.
    pub(in crate::plan) fn favourites(&self, brief: &Brief) -> Vec<usize> {
        let Some(party) = brief.request.group.as_ref().filter(|party| party.agreed.is_empty())
        else {
            return Vec::new();
        };
        let rated = party.members.iter().flat_map(|member| &member.ratings);
        let liked = rated.filter(|(_, stars)| **stars > Interests::NEUTRAL).map(|(id, _)| id);
        let own = self.trip.yardsticks.iter().flat_map(|yardstick| &yardstick.places);
        let places = own.chain(liked.take(200)).filter_map(|id| brief.places.find(id));
        places
            .filter(|place| !brief.never.contains(place) && !brief.wants.contains_key(place))
            .collect()
    }
}

impl Model {
    /// By member and node. Done stops count. Meals and rests do not, nor does a place that the
    /// member would never choose.
    pub(super) fn scores_by_member(&self) -> Vec<Vec<Score>> {
        let members = self.brief.request.group.iter().flat_map(|party| &party.members);
        members.map(|member| self.scores_for(member)).collect()
    }

    fn scores_for(&self, member: &Companion) -> Vec<Score> {
        let brief = &self.brief;
        let rated = member.ratings.iter().map(|(id, &stars)| (id, stars));
        let rated = rated.chain(member.must_see.iter().map(|id| (id, MUST_SEE_STARS)));
        let mut ratings = vec![None; brief.places.count()];
        for (id, stars) in rated {
            brief.places.find(id).into_iter().for_each(|place| ratings[place] = Some(stars));
        }
        let mut taste = brief.taste.clone();
        let score = |offer: &Offer| {
            let place = &brief.places[offer.place];
            let stars = ratings[offer.place].unwrap_or(member.interests.stars(place.kind));
            taste.interests.0.insert(Topic::Kind(place.kind), stars);
            let plain = match offer.role {
                _ if !brief.attracts(offer.place, stars) => 0,
                Role::Inside | Role::Booked(_) => taste.score(place),
                Role::Outside => taste.outside_score(place),
                Role::Passing => taste.passing_score(place),
                Role::Pause(_) => 0,
            };
            if heeds_appeal(&brief.request) { brief.appealing(offer.place, plain) } else { plain }
        };
        let mut scores: Vec<Score> = self.offers.iter().map(score).collect();
        scores.resize(self.problem.nodes.len(), 0);
        scores
    }
}

/// With agreed interests, an appeal is a part of what was agreed, and not of anyone's own taste.
fn heeds_appeal(request: &Request) -> bool {
    request.group.as_ref().is_some_and(|party| party.agreed.is_empty())
}

fn key_of(member: &Companion, request: &Request) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(serde_json::to_string(member).unwrap_or_default().as_bytes());
    request.days.iter().for_each(|day| crc.update(day.date.to_string().as_bytes()));
    let has_appeal = heeds_appeal(request) && !request.appeal.is_empty();
    crc.update(&[request.prefer_indoors.into(), has_appeal.into()]);
    crc.sum()
}
