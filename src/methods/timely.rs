//! The systems that mind queues, crowds, luck and the way itself.

use super::{Method, Shaping, interest};
use crate::{
    city::{Crowds, Evidence, Marks, Queues},
    plan::{PlanError, PleasantWays, Uncertainty},
    travel::Charm,
};

/// Where the traveller has not said otherwise.
const QUIET: f64 = 0.3;
const LEAST_CHANCE: f64 = 0.9;
const QUICKEST_PATHS: u32 = 5000;

pub const METHODS: &[Method] = &[
    Method {
        name: "persq",
        section: "3.3",
        summary: "Popularity and interest against queues by the hour, by Monte Carlo tree search",
        recipe: persq,
        adviser: Some(interest::persq),
    },
    Method {
        name: "persct",
        section: "3.3",
        summary: "Popularity, the interests of like visitors and crowds by the hour, by ants",
        recipe: persct,
        adviser: Some(interest::persct),
    },
    Method {
        name: "uncertain",
        section: "3.3",
        summary: "Interest in features of places, held to a least chance of finishing on time",
        recipe: uncertain,
        adviser: Some(interest::uncertain),
    },
    Method {
        name: "happy-route",
        section: "3.4",
        summary: "Each walk is the most beautiful, quiet or happy of the k shortest paths",
        recipe: happy_route,
        adviser: None,
    },
    Method {
        name: "scenic-route",
        section: "3.4",
        summary: "Each walk follows the streets that are most photographed",
        recipe: |trip| marked_route(trip, Charm::Scenic, Evidence::Photos),
        adviser: None,
    },
    Method {
        name: "safe-route",
        section: "3.4",
        summary: "Each walk trades length against the risk from past incidents",
        recipe: |trip| marked_route(trip, Charm::Safe, Evidence::Incidents),
        adviser: None,
    },
];

fn persq(trip: &mut Shaping) -> Result<(), PlanError> {
    if !trip.city().parts.has::<Queues>() {
        trip.note("This city has no table of queues, so none is planned for.");
    }
    trip.follow(interest::persq)
}

fn persct(trip: &mut Shaping) -> Result<(), PlanError> {
    if trip.request.quiet == 0.0 {
        trip.request.quiet = QUIET;
    }
    if !trip.city().parts.has::<Crowds>() {
        trip.note("This city has no counts of people, so fame stands in for them.");
    }
    trip.follow(interest::persct)
}

fn uncertain(trip: &mut Shaping) -> Result<(), PlanError> {
    let uncertainty = trip.request.uncertainty.get_or_insert_with(Uncertainty::default);
    uncertainty.least_chance.get_or_insert(LEAST_CHANCE);
    trip.follow(interest::uncertain)
}

fn happy_route(trip: &mut Shaping) -> Result<(), PlanError> {
    let asked = trip.request.ways.map(|ways| ways.prefer);
    let charm = asked.filter(|charm| matches!(charm, Charm::Beautiful | Charm::Quiet));
    prefer(trip, charm.unwrap_or(Charm::Happy)).among.get_or_insert(QUICKEST_PATHS);
    note_lack(trip, Evidence::Happiness)
}

fn marked_route(trip: &mut Shaping, charm: Charm, evidence: Evidence) -> Result<(), PlanError> {
    prefer(trip, charm);
    note_lack(trip, evidence)
}

fn prefer<'a>(trip: &'a mut Shaping, charm: Charm) -> &'a mut PleasantWays {
    let ways = trip.request.ways.get_or_insert(PleasantWays::preferring(charm));
    ways.prefer = charm;
    ways
}

fn note_lack(trip: &mut Shaping, evidence: Evidence) -> Result<(), PlanError> {
    let city = trip.city();
    if city.streets.is_empty() {
        trip.note("This city has no streets, so there are no ways to choose among.");
    } else if city.parts.get::<Marks>()?.is_none_or(|marks| marks.of(evidence).len() == 0) {
        trip.note(match evidence {
            Evidence::Photos => {
                "This city has no photo spots, so its views, water and parks stand in."
            }
            Evidence::Incidents => {
                "This city has no incidents, so the lighting on its map stands in."
            }
            _ => {
                "This city has no street ratings, so its parks, water, sights and traffic stand in."
            }
        });
    }
    Ok(())
}
