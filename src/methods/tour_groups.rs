//! GroupTourRec on a request's party. `flaneur operate` does the same three steps from sheets.

use super::{
    Shaping,
    parties::{candidates, liking, topics},
};
use crate::{
    city::Place,
    group::{Bundle, Sizes, assign_guides, expertise, form_groups},
    plan::{Companion, Party, PlanError, Request, words::listed},
    taste::Topic,
};

/// The weight of interest against popularity: η of the survey's equation 10.
const INTEREST: f64 = 0.5;
/// Without guides to count, there is a group for every so many members.
const USUAL_SIZE: usize = 4;
const STOPS_NAMED: usize = 3;

/// The itinerary is that of the first member's group. Notes tell of every group.
pub fn group_tour_rec(trip: &mut Shaping) -> Result<(), PlanError> {
    let Party { members, guides, .. } = trip.party();
    let count = if guides.is_empty() {
        members.len().div_ceil(USUAL_SIZE)
    } else {
        guides.len().min(members.len())
    };
    let point = |member: &Companion| Bundle {
        people: 1,
        sum: topics().map(|topic| member.interests.in_topic(topic).into()).collect(),
    };
    let sizes = Sizes { least: 1, most: members.len(), groups: Some(count) };
    let groups =
        form_groups(&members.iter().map(point).collect::<Vec<_>>(), sizes, trip.request.seed)
            .map_err(|cause| PlanError::Method(cause.to_string()))?;
    let groups: Vec<Vec<Companion>> = groups
        .iter()
        .map(|group| group.iter().map(|&index| members[index].clone()).collect())
        .collect();

    let (common, mut tours) = (trip.request.clone(), Vec::new());
    for group in groups.iter().rev() {
        shape_for(trip, &common, group);
        tours.insert(0, trip.planner.plan(&trip.request, trip.profile)?.itinerary);
    }
    let row = |tour| guides.iter().map(|guide| expertise(&guide.interests, tour)).collect();
    let leaders = assign_guides(&tours.iter().map(row).collect::<Vec<_>>());
    if guides.is_empty() {
        trip.note("The group lists no guides, so none are assigned.");
    }
    for (index, ((group, tour), leader)) in groups.iter().zip(&tours).zip(leaders).enumerate() {
        let names = listed(group.iter().map(|member| &member.name), "and");
        let guide =
            leader.map_or(String::new(), |guide| format!(", led by {}", guides[guide].name));
        let stops = listed(tour.stops().take(STOPS_NAMED).map(|stop| &stop.name), "and");
        let tour = if index == 0 {
            "this tour".to_owned()
        } else {
            format!("a tour that begins with {stops}")
        };
        trip.note(format!("Group {} is {names}{guide}, on {tour}.", index + 1));
    }
    Ok(())
}

fn shape_for(trip: &mut Shaping, common: &Request, group: &[Companion]) {
    trip.request = common.clone();
    if let Some(party) = &mut trip.request.group {
        party.members.retain(|member| group.iter().any(|chosen| chosen.name == member.name));
        party.subgroups.clear();
    }
    let places = candidates(&trip.city().places, group);
    let most_famous = places.iter().map(|place| place.fame).max().unwrap_or(0).max(1);
    let score = |place: &Place| {
        let interest =
            group.iter().map(|member| liking(member, place)).sum::<f64>() / group.len() as f64;
        INTEREST * interest + (1.0 - INTEREST) * f64::from(place.fame) / f64::from(most_famous)
    };
    let scores: Vec<(&Place, f64)> = places.iter().map(|&place| (place, score(place))).collect();
    let is_liked = |topic: Topic| group.iter().any(|member| member.interests.in_topic(topic) > 0.0);
    trip.settle_on_scores(&scores, is_liked);
}
