//! The systems for a party that stays together.

use super::{Method, Shaping};
use crate::{
    city::{Category, Place},
    group::{Compromise, consensus, decision_table, taxonomy},
    plan::{Aim, Companion, Party, PlanError, Searches, SubGroup, Trip, words::listed},
    solve::Solver,
    taste::{Interests, Taste, Topic},
    travel::Access,
};

pub const METHODS: &[Method] = &[
    Method {
        name: "grouptourrec",
        section: "4",
        summary: "Groups by k-means, a tour for each by interest and popularity, and the best guides",
        recipe: super::tour_groups::group_tour_rec,
        adviser: None,
    },
    Method {
        name: "tourgroup",
        section: "4",
        summary: "A party's sum, least or fair satisfaction, by greedy, ants and neighbourhood search",
        recipe: tour_group,
        adviser: None,
    },
    Method {
        name: "e-tourism",
        section: "4",
        summary: "Preferences over a taxonomy, refined by ratings and joined by aggregation or intersection",
        recipe: e_tourism,
        adviser: None,
    },
    Method {
        name: "intrigue",
        section: "4",
        summary: "Weighted sub-groups, with what each one gains explained",
        recipe: intrigue,
        adviser: None,
    },
    Method {
        name: "decision-forum",
        section: "4",
        summary: "The compromise on everyone's ratings that the most members accept",
        recipe: decision_forum,
        adviser: None,
    },
    Method {
        name: "group-top-k",
        section: "4",
        summary: "The places on which a party agrees the most, by relevance and disagreement",
        recipe: top_k,
        adviser: None,
    },
];

/// The places that a list needs for each day.
const TOP_A_DAY: usize = 20;
/// Members who like the same so many categories best would make a group.
const TOP_CATEGORIES: usize = 2;
/// A sub-group with a need of access counts this many times its size.
const CONSIDERATION: f64 = 2.0;
const GAINS_NAMED: usize = 3;
/// How many places a method scores by itself.
const CANDIDATES: usize = 300;

impl Shaping<'_> {
    fn as_trip(&self) -> Trip {
        Trip { request: self.request.clone(), profile: self.profile.clone(), ..Trip::default() }
    }

    /// With each member's interests in full.
    pub(super) fn party(&mut self) -> Party {
        self.as_trip().party().unwrap_or_else(|| {
            self.note("The request has no group, so you are a party of one.");
            let alone = Companion {
                name: "You".to_owned(),
                interests: self.interests(),
                ..Companion::default()
            };
            Party { members: vec![alone], ..Party::default() }
        })
    }

    /// Plans for these interests. A party's satisfaction is still measured by its members' own.
    pub(super) fn settle_on(&mut self, interests: Interests) {
        match &mut self.request.group {
            Some(party) => party.agreed = interests,
            None => self.request.interests = interests,
        }
    }

    /// Plans by a method's own scores, from 0 to 1, which take in the stars already. `liked` says
    /// which categories may be visited at all.
    pub(super) fn settle_on_scores(
        &mut self,
        scores: &[(&Place, f64)],
        liked: impl Fn(Topic) -> bool,
    ) {
        let stars = |topic| (topic, if liked(topic) { Interests::NEUTRAL } else { 0.0 });
        self.settle_on(Interests(topics().map(stars).collect()));
        self.score(&scores.iter().map(|(place, score)| (place.id.as_str(), *score)).collect());
    }
}

pub(super) fn topics() -> impl Iterator<Item = Topic> {
    Category::ALL.iter().map(|&category| Topic::Category(category))
}

/// A member's stars for a place, as a share of five.
pub(super) fn liking(member: &Companion, place: &Place) -> f64 {
    let rating = member.ratings.get(&place.id).copied();
    f64::from(rating.unwrap_or(member.interests.stars(place.kind))) / 5.0
}

/// The best-known sights, and any place that a member has rated.
pub(super) fn candidates<'a>(places: &'a [Place], members: &[Companion]) -> Vec<&'a Place> {
    let sights = places.iter().filter(|place| place.category() != Category::Food);
    let worth: Vec<f64> =
        sights.clone().map(|place| Taste::default().score(place).into()).collect();
    let (sights, best): (Vec<&Place>, _) = (sights.collect(), consensus::top(&worth, CANDIDATES));
    let is_rated =
        |place: &&Place| members.iter().any(|member| member.ratings.contains_key(&place.id));
    let unrated = best.into_iter().map(|index| sights[index]).filter(|place| !is_rated(place));
    places.iter().filter(is_rated).chain(unrated).collect()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The survey's two solvers and ours on one problem. The best one plans, and of equals the simplest.
fn tour_group(trip: &mut Shaping) -> Result<(), PlanError> {
    let party = trip.party();
    trip.request.group.iter_mut().for_each(|party| party.agreed.0.clear());
    let request = crate::plan::Request {
        group: Some(Party { agreed: Interests::default(), ..party.clone() }),
        ..trip.request.clone()
    };
    let prepared = trip.planner.prepare(&request, trip.profile)?;
    let (mut told, mut best) = (Vec::new(), f64::MIN);
    for solver in [Solver::Greedy, Solver::Aco, Solver::Lns] {
        let usual = prepared.searches();
        let count = if solver == Solver::Greedy { 1 } else { usual.count };
        let searches = Searches {
            solver,
            count,
            effort: if solver == Solver::Lns {
                usual.effort
            } else {
                solver.usual_effort(&usual.problem)
            },
            ..usual.clone()
        };
        let members = trip.planner.finish(&prepared, &searches.run_all()?)?.itinerary.members;
        let value = party.value(&members);
        told.push(format!("{} by {solver}", percent(value)));
        if value > best {
            (best, trip.solver) = (value, solver);
        }
    }
    let objective = format!("{:?}", party.objective).to_lowercase();
    trip.note(format!(
        "As first planned, the objective \"{objective}\" reached {}.",
        listed(told, "and")
    ));
    Ok(())
}

/// `sum` asks for aggregation and the other objectives for intersection, if that can fill the days.
fn e_tourism(trip: &mut Shaping) -> Result<(), PlanError> {
    let (party, city) = (trip.party(), trip.city());
    let members: Vec<Interests> =
        party.members.iter().map(|one| taxonomy::refined(one, city)).collect();
    let shared = taxonomy::intersected(&members, &party.weights());
    let sights = candidates(&city.places, &[]);
    let count = sights.iter().filter(|place| shared.stars(place.kind) > 0.0).count();
    let has_sights = count >= TOP_A_DAY * trip.request.days.len();
    if party.objective != Aim::Sum && has_sights {
        trip.note("Preferences are joined by intersection: only what nobody dislikes is planned.");
        trip.settle_on(shared);
    } else {
        let why =
            if party.objective == Aim::Sum { "" } else { ", as the members share too little" };
        trip.note(format!("Preferences are joined by aggregation{why}."));
        trip.settle_on(taxonomy::aggregated(&members, &party.weights()));
    }
    Ok(())
}

/// A member of no sub-group is one alone. A sub-group without a weight of its own gets one from its
/// size and its needs.
fn intrigue(trip: &mut Shaping) -> Result<(), PlanError> {
    let mut party = trip.party();
    for member in party.members.iter_mut().filter(|member| member.subgroup.is_empty()) {
        member.subgroup.clone_from(&member.name);
    }
    for Companion { subgroup: name, .. } in &party.members {
        let fellows = party.members.iter().filter(|other| other.subgroup == *name);
        let size: f64 = fellows.clone().map(|one| one.weight.unwrap_or(1.0)).sum();
        let care =
            if fellows.clone().any(|one| one.access != Access::Any) { CONSIDERATION } else { 1.0 };
        if party.subgroups.iter().all(|listed| listed.name != *name) {
            party.subgroups.push(SubGroup { name: name.clone(), weight: (size * care).min(100.0) });
        }
    }
    (party.objective, party.agreed) = (Aim::Sum, Interests::default());
    trip.request.group = Some(party.clone());
    let plan = trip.planner.plan(&trip.request, trip.profile)?.itinerary;
    let total: f64 = party.subgroups.iter().map(|subgroup| subgroup.weight).sum();
    for SubGroup { name, weight } in &party.subgroups {
        let members =
            party.members.iter().zip(&plan.members).filter(|(one, _)| one.subgroup == *name);
        let fares = members.map(|(_, fare)| fare);
        let mean =
            fares.clone().map(|fare| fare.satisfaction).sum::<f64>() / fares.clone().count() as f64;
        let mut gains: Vec<_> = plan
            .stops()
            .filter(|stop| fares.clone().any(|fare| fare.stops.contains(&stop.key)))
            .collect();
        // What is there for the fewest says the most about them.
        gains.sort_by_key(|stop| {
            plan.members.iter().filter(|fare| fare.stops.contains(&stop.key)).count()
        });
        let named = listed(gains.iter().take(GAINS_NAMED).map(|stop| &stop.name), "and");
        let named = if named.is_empty() { named } else { format!(", above all {named}") };
        trip.note(format!(
            "{name}, with {} of the say, as first planned: {} of their own best trip{named}.",
            percent(weight / total),
            percent(mean)
        ));
    }
    Ok(())
}

/// Of proposals that are accepted equally, the later in the table: the strategy-proof one first.
fn decision_forum(trip: &mut Shaping) -> Result<(), PlanError> {
    let (party, mut forum) = (trip.party(), trip.as_trip());
    forum.request.group = Some(party.clone());
    let table = decision_table(&forum).map_err(|cause| PlanError::Method(cause.to_string()))?;
    let chosen = table.proposals.into_iter().max_by_key(|proposal| proposal.accepted_by.len());
    let Some(chosen) = chosen else { return Ok(()) };
    let rule = match chosen.rule {
        Compromise::Average => "the average",
        Compromise::Median => "the median",
        Compromise::Random => "random choice",
        Compromise::StrategyProof => "the strategy-proof rule",
    };
    let stars = chosen.interests.0.iter().map(|(topic, stars)| format!("{topic} {stars}"));
    trip.note(format!(
        "The proposal by {rule}, which {} of {} have accepted: {}.",
        chosen.accepted_by.len(),
        party.members.len(),
        listed(stars, "and")
    ));
    trip.settle_on(chosen.interests);
    Ok(())
}

/// A place's relevance to a member is their liking for it times its fame.
fn top_k(trip: &mut Shaping) -> Result<(), PlanError> {
    let party = trip.party();
    let mut places = candidates(&trip.city().places, &party.members);
    places.retain(|place| party.members.iter().any(|member| liking(member, place) > 0.0));
    let views = |member: &Companion| -> Vec<f64> {
        places.iter().map(|place| liking(member, place) * f64::from(place.fame) / 100.0).collect()
    };
    let relevance: Vec<Vec<f64>> = party.members.iter().map(views).collect();
    let scores = consensus::consensus(&relevance, &party.weights());
    let best = consensus::top(&scores, TOP_A_DAY * trip.request.days.len());
    let list: Vec<(&Place, f64)> =
        best.into_iter().map(|item| (places[item], scores[item])).collect();
    trip.settle_on_scores(&list, |topic| list.iter().any(|(place, _)| topic.covers(place.kind)));
    if !list.is_empty() {
        let first = listed(list.iter().take(GAINS_NAMED).map(|(place, _)| &place.name), "and");
        trip.note(format!("The party's top {} places begin with {first}.", list.len()));
    }

    let stars = |member: &Companion| {
        topics().map(|topic| f64::from(member.interests.in_topic(topic)) / 5.0).collect()
    };
    let tastes: Vec<Vec<f64>> = party.members.iter().map(stars).collect();
    if let [some, others] = &consensus::form_by_top(&tastes, TOP_CATEGORIES, 2)[..] {
        let [some, others] = [some, others]
            .map(|group| listed(group.iter().map(|&m| &party.members[m].name), "and"));
        trip.note(format!("If the party split in two: {some} one way, and {others} the other."));
    }
    Ok(())
}
