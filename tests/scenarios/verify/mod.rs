//! Checks a trip against its request and its city, with none of the planner's own reckoning.

mod conditions;
mod legs;

use std::collections::BTreeSet;

use flaneur::{
    city::{Certainty, City, Wheelchair},
    plan::{DayPlan, Leg, NoteKind, Stop, Trip, Visit},
    travel::{Access, Router},
};

const HALF_A_CENT: f64 = 0.005;

/// The router is the city's, and is kept by the caller since it is slow to make.
pub fn verify(city: &City, router: &mut Router, trip: &Trip) {
    let trip = &with_members_needs(trip);
    legs::verify(city, router, trip);
    conditions::verify_queues(city, trip);
    conditions::verify_chances(city, trip);
    verify_doors(city, trip);
    verify_wanted(trip);
    verify_counts(trip);
    let visits = trip.itinerary.stops().filter(|stop| stop.rest.is_none() && !stop.booked);
    assert_eq!(visits.clone().count(), visits.map(|stop| &stop.id).collect::<BTreeSet<_>>().len());
    assert!(trip.itinerary.stops().all(|stop| !stop.why.is_empty()));
}

fn legs_of(day: &DayPlan) -> impl Iterator<Item = &Leg> {
    day.stops.iter().map(|stop| &stop.leg).chain([&day.way_back])
}

/// A party goes at its slowest pace, takes ways that all can take, and heeds every veto.
fn with_members_needs(trip: &Trip) -> Trip {
    let mut whole = trip.clone();
    let (request, Some(party)) = (&mut whole.request, &trip.request.group) else { return whole };
    assert_eq!(trip.itinerary.members.len(), party.members.len());
    let paces = party.members.iter().map(|member| member.pace.unwrap_or(trip.profile.pace));
    request.pace = request.pace.or(paces.min_by_key(|pace| pace.metres_per_hour()));
    for need in [Access::NoStairs, Access::Wheelchair] {
        let is_needed = party.members.iter().any(|member| member.access == need);
        if is_needed && request.access != Some(Access::Wheelchair) {
            request.access = Some(need);
        }
    }
    request.must_see.extend(party.members.iter().flat_map(|member| member.must_see.clone()));
    request.never.retain(|id| !request.must_see.contains(id));
    request.never.extend(party.members.iter().flat_map(|member| member.never.clone()));
    request.must_see.retain(|id| !request.never.contains(id));
    request.pins.retain(|pin| !request.never.contains(&pin.place));
    request.bookings.retain(|booking| !request.never.contains(&booking.place));
    whole
}

fn verify_doors(city: &City, trip: &Trip) {
    let (request, mut hours) = (&trip.request, city.hours());
    for day in &trip.itinerary.days {
        for stop in day.stops.iter().filter(|stop| !stop.done) {
            let pause = stop.meal.map(|meal| request.meals.get(usize::from(meal)));
            let pause = pause.or(stop.rest.map(|rest| request.rests.get(usize::from(rest))));
            assert!(pause != Some(None) || request.method.is_some(), "only a method adds pauses");
            if let Some(pause) = pause.flatten() {
                assert!(
                    (pause.from..=pause.until).contains(&stop.begin),
                    "{} is mistimed",
                    stop.name
                );
            }
            let is_own = request.places.iter().any(|own| own.id == stop.id);
            let Some(place) =
                city.place(&stop.id).filter(|_| stop.visit == Visit::Inside && !is_own)
            else {
                continue;
            };
            let opening = hours.on(place, day.date.0);
            let booking =
                request.bookings.iter().find(|b| b.place == stop.id && b.date == day.date);
            let is_trusted = booking
                .is_some_and(|b| b.despite_hours || opening.certainty != Certainty::Confirmed);
            assert!(
                is_trusted || opening.admits(stop.begin.0, stop.leave.0),
                "{} is closed",
                stop.name
            );
            let is_flagged = stop.notes.iter().any(|note| note.kind == NoteKind::HoursNotConfirmed);
            assert_eq!(is_flagged, opening.certainty.is_unconfirmed());
            let is_barred = request.access == Some(Access::Wheelchair)
                && place.wheelchair == Some(Wheelchair::No);
            assert!(stop.booked || !is_barred);
        }
    }
}

fn verify_wanted(trip: &Trip) {
    let (request, plan) = (&trip.request, &trip.itinerary);
    let is_left_out =
        |id: &str| plan.left_out.iter().any(|out| out.id == id && !out.reason.is_empty());
    let visits = |id: &str| {
        let stops =
            plan.days.iter().flat_map(|day| day.stops.iter().map(move |stop| (day.date, stop)));
        stops.filter(|(_, stop)| stop.id == id && stop.rest.is_none()).collect::<Vec<_>>()
    };
    let is_booked = |id: &str| request.bookings.iter().any(|booking| booking.place == id);
    for id in request.must_see.iter().filter(|id| !is_booked(id)) {
        assert_ne!(
            visits(id).iter().any(|(_, stop)| stop.visit == Visit::Inside),
            is_left_out(id),
            "{id}"
        );
    }
    for pin in request.pins.iter().filter(|pin| !is_booked(&pin.place)) {
        assert!(visits(&pin.place).iter().all(|(date, stop)| stop.done || *date == pin.date));
        assert!(!visits(&pin.place).is_empty() || is_left_out(&pin.place));
    }
    for booking in &request.bookings {
        let on_the_day = visits(&booking.place).into_iter().find(|(date, _)| *date == booking.date);
        assert!(on_the_day.map_or(is_left_out(&booking.place), |(_, stop)| stop.done
            || stop.begin == booking.at));
    }
    assert!(request.never.iter().flat_map(|id| visits(id)).all(|(_, stop)| stop.done));
}

fn verify_counts(trip: &Trip) {
    let (request, plan) = (&trip.request, &trip.itinerary);
    let is_met = plan.all_notes().all(|note| note.kind != NoteKind::Unmet);
    let ahead =
        || plan.days.iter().filter(|day| trip.progress.as_ref().is_none_or(|p| day.date > p.date));
    for limit in &request.limits {
        let is_counted = |stop: &&Stop| {
            limit.category.covers(stop.kind) && stop.rest.is_none() && stop.meal.is_none()
        };
        let daily = ahead().map(|day| day.stops.iter().filter(is_counted).count() as u16);
        let counts: Vec<u16> = if limit.per_day { daily.collect() } else { vec![daily.sum()] };
        assert!(counts.iter().all(|&count| limit.most.is_none_or(|most| count <= most)));
        assert!(
            !is_met || trip.progress.is_some() || counts.iter().all(|&count| count >= limit.least)
        );
    }
    let budget = request.budget;
    let fares = |day: &DayPlan| legs_of(day).map(Leg::fares).sum::<f64>() - HALF_A_CENT;
    let money = |day: &DayPlan| day.stops.iter().filter_map(|s| s.price).sum::<f64>() + fares(day);
    assert!(budget.money.is_none_or(|most| ahead().map(money).sum::<f64>() <= most));
    assert!(
        budget.metres.is_none_or(|most| ahead().map(|day| day.metres).sum::<i32>() <= most as i32)
    );
    for day in ahead() {
        assert_eq!(
            day.metres,
            day.stops.iter().map(|stop| stop.leg.metres).sum::<i32>() + day.way_back.metres
        );
        assert!((money(day) - day.money).abs() < 2.0 * HALF_A_CENT);
        assert!(request.travel.fares_per_day.is_none_or(|most| fares(day) <= most));
        // The way straight from a day's start to its end is always allowed, with a note.
        let is_too_long = |leg: &&Leg| {
            leg.passes.iter().all(|sight| !sight.via)
                && leg.notes.iter().all(|note| !note.text.contains("that you allowed"))
                && request.travel.most_walk_metres.is_some_and(|most| leg.metres > most as i32)
        };
        assert_eq!(legs_of(day).find(is_too_long), None);
        assert!(budget.money_per_day.is_none_or(|most| money(day) <= most));
        assert!(budget.metres_per_day.is_none_or(|most| day.metres <= most as i32));
    }
}
