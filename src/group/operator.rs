//! An operator's day: tourists into groups, a tour for each group, and a guide for each tour.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Bundle, GroupError, Person, Roster, Sizes, assign_guides, expertise, form_groups};
use crate::{
    city::Category,
    plan::{Planner, Request, Trip, words::listed},
    taste::{Interests, Profile, Topic},
    travel::Access,
};

/// In forming groups, a step from any path to no stairs, or from there to a wheelchair, counts as
/// this many stars: one member's need binds the whole group.
const ACCESS_STARS: f64 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    pub groups: Vec<TourGroup>,
    /// The guides who lead no group.
    pub spare_guides: Vec<String>,
    /// The sum of the groups' own, which no other assignment of these guides to these tours beats.
    pub expertise: f64,
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TourGroup {
    pub name: String,
    pub tourists: Vec<String>,
    pub guide: Option<String>,
    /// The guide's stars, added up over the tour's sights.
    pub expertise: f64,
    /// The categories that the group likes best, of those above neutral.
    pub likes: Vec<Category>,
    /// Its request has the group's mean interests and all of its members' needs.
    pub trip: Trip,
}

/// Every tour is planned for `request`. `progress` is told the share of the tours that are done.
pub fn operate(
    planner: &Planner,
    request: &Request,
    (tourists, guides): (&Roster, &Roster),
    sizes: Sizes,
    progress: &mut dyn FnMut(f64),
) -> Result<Operation, GroupError> {
    if request.group.is_some() {
        return Err(GroupError::HasParty);
    }
    request.validate()?;
    let parties = parties(&tourists.people, sizes.most)?;
    let bundles: Vec<Bundle> = parties.iter().map(|party| bundle(party)).collect();
    let formed = form_groups(&bundles, sizes, request.seed)?.into_iter();
    let mut formed: Vec<Vec<&Person>> = formed
        .map(|group| group.iter().flat_map(|&party| parties[party].clone()).collect())
        .collect();
    // The router is set up anew for each kind of access, so groups with the same one go together.
    formed.sort_by_key(|people| strictest(people, request) as u8);

    let mut remarks = [tourists.remarks.clone(), guides.remarks.clone()].concat();
    let mut groups = Vec::new();
    for people in &formed {
        let name = format!("Group {}", groups.len() + 1);
        let (wishes, clashes) = wishes(people, request);
        let trip = Trip { name: name.clone(), ..planner.plan(&wishes, &Profile::default())? };
        for (id, clash) in clashes {
            let place = planner.place(&trip, &id).map_or(id, |place| place.name);
            remarks.push(format!("{name} leaves out {place}. {clash}"));
        }
        let lost = trip.itinerary.left_out.iter();
        remarks.extend(lost.map(|out| format!("{name} leaves out {}. {}", out.name, out.cause)));
        let tourists = people.iter().map(|person| person.name.clone()).collect();
        let likes = likes(&wishes.interests);
        groups.push(TourGroup { name, tourists, guide: None, expertise: 0.0, likes, trip });
        progress(groups.len() as f64 / formed.len() as f64);
    }
    Ok(staffed(groups, &guides.people, remarks))
}

fn staffed(mut groups: Vec<TourGroup>, guides: &[Person], mut remarks: Vec<String>) -> Operation {
    let row = |group: &TourGroup| -> Vec<i64> {
        guides.iter().map(|guide| expertise(&guide.stars, &group.trip.itinerary)).collect()
    };
    let worth: Vec<Vec<i64>> = groups.iter().map(row).collect();
    let (leaders, mut total) = (assign_guides(&worth), 0);
    for ((group, worth), &leader) in groups.iter_mut().zip(&worth).zip(&leaders) {
        let Some(leader) = leader else { continue };
        group.guide = Some(guides[leader].name.clone());
        group.expertise = worth[leader] as f64 / 100.0;
        total += worth[leader];
    }
    if groups.len() > guides.len() && !guides.is_empty() {
        let unled = groups.iter().filter(|group| group.guide.is_none()).map(|group| &group.name);
        remarks.push(format!("No guide is left for {}.", listed(unled, "and")));
    }
    let spare = (0..guides.len()).filter(|&guide| !leaders.contains(&Some(guide)));
    let spare_guides = spare.map(|guide| guides[guide].name.clone()).collect();
    Operation { groups, spare_guides, expertise: total as f64 / 100.0, remarks }
}

/// In the order of the sheet. Someone who names no party is one alone.
fn parties(tourists: &[Person], most: usize) -> Result<Vec<Vec<&Person>>, GroupError> {
    let (mut parties, mut known) = (Vec::<Vec<&Person>>::new(), BTreeMap::new());
    for tourist in tourists {
        let index = match tourist.party.as_str() {
            "" => parties.len(),
            name => *known.entry(name).or_insert(parties.len()),
        };
        parties.resize(parties.len().max(index + 1), Vec::new());
        parties[index].push(tourist);
    }
    match parties.iter().find(|party| party.len() > most.max(1)) {
        Some(party) => Err(GroupError::Sizes(format!(
            "the party of {} has {} people, and a group may have {most}",
            party[0].name,
            party.len()
        ))),
        None => Ok(parties),
    }
}

fn topics() -> impl Iterator<Item = Topic> {
    Category::ALL.iter().map(|&category| Topic::Category(category))
}

/// A point is a tourist's stars in each category, and then their access.
fn bundle(people: &[&Person]) -> Bundle {
    let stars = |topic| people.iter().map(|person| f64::from(person.stars.in_topic(topic))).sum();
    let access = people.iter().map(|person| ACCESS_STARS * f64::from(person.access as u8)).sum();
    Bundle { people: people.len(), sum: topics().map(stars).chain([access]).collect() }
}

fn strictest(people: &[&Person], request: &Request) -> Access {
    let needs = people.iter().map(|person| person.access).chain(request.access);
    needs.max_by_key(|&access| access as u8).unwrap_or_default()
}

/// A group's request, and by id the wanted places that are ruled out, with who is for and against.
fn wishes(people: &[&Person], common: &Request) -> (Request, Vec<(String, String)>) {
    let mean = |(topic, sum): (Topic, f64)| (topic, (sum / people.len() as f64) as f32);
    let interests = Interests(topics().zip(bundle(people).sum).map(mean).collect());
    let mut request = Request {
        interests: interests.overruled_by(&common.interests),
        access: Some(strictest(people, common)),
        ..common.clone()
    };
    for person in people {
        request.must_see.extend_from_slice(&person.must_see);
        request.never.extend_from_slice(&person.never);
    }
    let mut clashing: Vec<String> =
        request.wanted().filter(|id| request.never.contains(id)).cloned().collect();
    for ids in [&mut clashing, &mut request.must_see] {
        ids.sort();
        ids.dedup();
    }
    request.must_see.retain(|id| !clashing.contains(id));
    request.pins.retain(|pin| !clashing.contains(&pin.place));
    request.bookings.retain(|booking| !clashing.contains(&booking.place));
    let clash = |id: String| {
        let who = |list: fn(&Person) -> &Vec<String>| {
            let named = people.iter().filter(|person| list(person).contains(&id));
            let names = listed(named.map(|person| &person.name), "and");
            if names.is_empty() { "the operator".to_owned() } else { names }
        };
        let (asking, against) = (who(|person| &person.must_see), who(|person| &person.never));
        (id, format!("It is a must-see for {asking}, but vetoed by {against}."))
    };
    (request, clashing.into_iter().map(clash).collect())
}

fn likes(interests: &Interests) -> Vec<Category> {
    let stars = |category: &Category| interests.in_topic(Topic::Category(*category));
    let mut liked: Vec<Category> = Category::ALL.to_vec();
    liked.sort_by(|a, b| stars(b).total_cmp(&stars(a)));
    liked.into_iter().filter(|category| stars(category) > Interests::NEUTRAL).take(3).collect()
}
