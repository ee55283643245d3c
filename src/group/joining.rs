//! An invitation goes out as a link, and a companion's wishes come back as a link or a file.

use serde::{Deserialize, Serialize};

use super::GroupError;
use crate::{
    export::{Sealed, StoredError},
    plan::{Companion, Party, Trip},
    taste::Profile,
};

const INVITATION: Sealed = Sealed { what: "invitation", version: 1 };
const COMPANION: Sealed = Sealed { what: "companion's reply", version: 1 };
/// With more, the QR code of an invitation is too fine to scan from a phone's screen.
const MOST_PLACES: usize = 12;
const PASSED_OVER: usize = 4;

/// All that a companion's phone needs: it opens no city.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    /// The trip's name.
    pub trip: String,
    /// Places to rate, insist on or veto.
    pub places: Vec<InvitedPlace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InvitedPlace {
    pub id: String,
    pub name: String,
}

impl Invitation {
    /// The longest stops of the plan as it stands, and the best sights that it passes over.
    pub fn to(trip: &Trip) -> Invitation {
        let sights = trip.itinerary.stops().filter(|stop| stop.meal.or(stop.rest).is_none());
        let mut sights: Vec<_> = sights.filter(|stop| !stop.done && stop.key == stop.id).collect();
        sights.sort_by_key(|stop| std::cmp::Reverse(stop.minutes));
        let others = trip.itinerary.passed_over.iter().take(PASSED_OVER);
        let planned = sights.iter().take(MOST_PLACES - others.len()).map(|s| (&s.id, &s.name));
        let places = planned.chain(others.map(|sight| (&sight.id, &sight.name)));
        Invitation {
            trip: if trip.name.is_empty() { &trip.city } else { &trip.name }.clone(),
            places: places
                .map(|(id, name)| InvitedPlace { id: id.clone(), name: name.clone() })
                .collect(),
        }
    }

    /// What follows `#invitation=` in a link.
    pub fn write(&self) -> Result<String, StoredError> {
        INVITATION.write_link(self)
    }

    pub fn read(link: &str) -> Result<Invitation, StoredError> {
        let mut invitation: Invitation = INVITATION.read_link(link)?;
        invitation.places.truncate(MOST_PLACES);
        Ok(invitation)
    }
}

/// What follows `#companion=` in a link.
pub fn write_companion_link(companion: &Companion) -> Result<String, GroupError> {
    companion.validate()?;
    Ok(COMPANION.write_link(companion)?)
}

pub fn write_companion_file(companion: &Companion) -> Result<String, GroupError> {
    companion.validate()?;
    Ok(COMPANION.write_file(companion))
}

/// Takes a link, its fragment or the text of a file. What only the organiser may set is dropped.
pub fn read_companion(text: &str) -> Result<Companion, StoredError> {
    let sent: Companion = COMPANION.read(text)?;
    sent.validate().map_err(|cause| COMPANION.damaged(cause))?;
    let (subgroup, accepts) = Default::default();
    Ok(Companion { organiser: false, weight: None, subgroup, accepts, ..sent })
}

pub fn companion_from(profile: &Profile) -> Companion {
    Companion {
        name: profile.name.clone(),
        interests: profile.interests.clone(),
        pace: Some(profile.pace),
        access: profile.access,
        never: profile.never.clone(),
        ..Companion::default()
    }
}

/// The trip's party with one more member, or with a namesake's wishes renewed. A new party begins
/// with the organiser. Whatever was agreed was agreed without these wishes, and lapses.
pub fn join(trip: &Trip, mut companion: Companion) -> Result<Party, GroupError> {
    let mut party = trip.request.group.clone().unwrap_or_else(|| {
        let name = Some(trip.profile.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Me");
        let organiser =
            Companion { name: name.to_owned(), organiser: true, ..Companion::default() };
        Party { members: vec![organiser], ..Party::default() }
    });
    companion.name = companion.name.trim().to_owned();
    if party.members.iter().any(|member| member.organiser && member.name == companion.name) {
        companion.name += " (companion)";
    }
    match party.members.iter_mut().find(|member| member.name == companion.name) {
        Some(old) => {
            *old = Companion { weight: old.weight, subgroup: old.subgroup.clone(), ..companion }
        }
        None => party.members.push(companion),
    }
    party.agreed.0.clear();
    party.validate()?;
    Ok(party)
}
