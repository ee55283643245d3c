//! A party as one traveller: everyone's hard needs, and a blend of their interests.

use std::borrow::Cow;

use super::Party;
use crate::{
    city::Category,
    plan::{Trip, sketch::Sketch},
    taste::{Interests, Topic},
};

impl Sketch {
    /// The first module has no methods.
    pub(super) fn shaped(&self) -> Cow<'_, Trip> {
        #[cfg(feature = "import")]
        return self.trip.as_shaped();
        #[cfg(not(feature = "import"))]
        Cow::Borrowed(&self.trip)
    }

    /// The trip that a brief is made from. A veto overrules any wish for its place.
    pub(in crate::plan) fn for_everyone(&self) -> Cow<'_, Trip> {
        let shaped = self.shaped();
        let Some(party) = shaped.party() else { return shaped };
        let mut trip = shaped.into_owned();
        let (request, members) = (&mut trip.request, &party.members);
        let needs = members.iter().map(|member| member.access);
        let access = needs.chain([request.access.unwrap_or(trip.profile.access)]);
        request.access = access.max_by_key(|&access| access as u8);
        let paces = members.iter().map(|member| member.pace.unwrap_or(trip.profile.pace));
        request.pace = request.pace.or(paces.min_by_key(|pace| pace.metres_per_hour()));
        request.interests = party.blend();

        for id in members.iter().flat_map(|member| &member.must_see) {
            request.never.retain(|other| other != id);
            if !request.must_see.contains(id) {
                request.must_see.push(id.clone());
            }
        }
        for id in members.iter().flat_map(|member| &member.never) {
            let is_it = self.same_as(id);
            request.must_see.retain(|wanted| !is_it(wanted));
            request.pins.retain(|pin| !is_it(&pin.place));
            request.bookings.retain(|booking| !is_it(&booking.place));
            trip.profile.never.push(id.clone());
        }
        request.group = Some(party);
        Cow::Owned(trip)
    }
}

impl Party {
    /// What the party has agreed on, and else the cubic mean of its stars: a place's score grows
    /// about with the cube of them. Every category is given, so that no profile shows through.
    fn blend(&self) -> Interests {
        let weights = self.weights();
        let categories = Category::ALL.iter().map(|&category| Topic::Category(category));
        let given = self.members.iter().flat_map(|member| member.interests.0.keys().copied());
        let mut blend = Interests::default();
        for topic in categories.chain(given) {
            let cubes = self.members.iter().zip(&weights).map(|(member, weight)| {
                let stars = f64::from(member.interests.in_topic(topic));
                weight * stars * stars * stars
            });
            let tenths = (libm::pow(cubes.sum(), 1.0 / 3.0) * 10.0).round();
            blend.0.insert(topic, tenths as f32 / 10.0);
        }
        blend.overruled_by(&self.agreed)
    }
}

impl Interests {
    pub fn in_topic(&self, topic: Topic) -> f32 {
        match topic {
            Topic::Kind(kind) => self.stars(kind),
            Topic::Category(_) => self.0.get(&topic).copied().unwrap_or(Self::NEUTRAL),
        }
    }
}
