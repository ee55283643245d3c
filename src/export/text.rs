//! An itinerary to read.

use super::{plain, remarks, rides::steps, title};
use crate::{
    plan::{
        DayPlan, LeftOut, Leg, Mode, Note, Trip, Waypoint,
        words::{distance, listed, money},
    },
    units::Clock,
};

const INDENT: &str = "             ";

pub fn write(trip: &Trip) -> String {
    let itinerary = &trip.itinerary;
    let mut lines = vec![title(trip).to_owned()];
    for day in &itinerary.days {
        lines.push(String::new());
        lines.extend(day_lines(day));
    }
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([String::new(), heading.to_owned()].into_iter().chain(body));
        }
    };
    section("Notes", itinerary.notes.iter().map(|note| note.text.clone()).collect());
    let members = itinerary.members.iter().map(|member| {
        format!(
            "{}: {}% of their own best trip",
            member.name,
            (100.0 * member.satisfaction).round() as u8
        )
    });
    section("The party", members.collect());
    let conflict =
        itinerary.conflict.iter().map(|remedy| format!("{}, and the rest holds.", remedy.text));
    section("Left out", itinerary.left_out.iter().map(left_out_line).chain(conflict).collect());
    section(
        "Also worth seeing",
        itinerary.passed_over.iter().map(|s| format!("{} ({})", s.name, s.id)).collect(),
    );
    let map = itinerary.map_date.map_or(String::new(), |date| format!(" Map data of {date}."));
    lines.extend([
        String::new(),
        format!("Times are local ({}).{map} {}", itinerary.time_zone, itinerary.credit),
    ]);
    lines.iter().map(|line| plain(line) + "\n").collect()
}

pub fn left_out_line(left_out: &LeftOut) -> String {
    plain(&format!("{}: {}", left_out.name, left_out.reason))
}

fn day_lines(day: &DayPlan) -> Vec<String> {
    let stops = if day.stops.len() == 1 {
        "1 stop".to_owned()
    } else {
        format!("{} stops", day.stops.len())
    };
    let entries = if day.money > 0.0 {
        let has_fares = day
            .stops
            .iter()
            .map(|stop| &stop.leg)
            .chain([&day.way_back])
            .any(|leg| leg.fares() > 0.0);
        let fares = if has_fares { " and fares" } else { "" };
        format!(", listed entry prices{fares} {} (local currency)", money(day.money))
    } else {
        String::new()
    };
    let heading = format!(
        "{} {}: {stops}, {} on foot{entries}",
        day.date.in_words(),
        day.date.0.format("%Y"),
        distance(day.metres)
    );
    let mut lines = vec![heading, end_line(day.depart, "Start", Some(&day.start))];
    for (stop, number) in day.stops.iter().zip(1..) {
        lines.extend(leg_lines(&stop.leg));
        if stop.wait_minutes > 0 {
            lines.push(format!("{INDENT}Wait {} min.", stop.wait_minutes));
        }
        lines.push(format!(
            "{}-{}  {number}. {} ({})",
            stop.begin,
            stop.leave,
            stop.name,
            stop.kind.label().to_lowercase()
        ));
        lines.push(format!("{INDENT}{}", remarks(stop)));
    }
    lines.extend(leg_lines(&day.way_back));
    lines.push(end_line(day.finish, "Finish", day.end.as_ref()));
    lines.extend(day.notes.iter().map(|note| format!("{INDENT}{}", note.text)));
    lines
}

fn end_line(clock: Clock, verb: &str, at: Option<&Waypoint>) -> String {
    let name =
        |at: &Waypoint| at.name.clone().unwrap_or_else(|| format!("{:.5}, {:.5}", at.lat, at.lon));
    format!("{clock}        {verb}{}", at.map_or(String::new(), |at| format!(" at {}", name(at))))
}

fn leg_lines(leg: &Leg) -> impl Iterator<Item = String> {
    let verb = if leg.mode == Mode::Walk { "Walk" } else { "Travel" };
    let names = leg.passes.iter().map(|sight| &sight.name);
    let past = if leg.passes.is_empty() {
        String::new()
    } else {
        format!(", past {}", listed(names, "and"))
    };
    let notes: String = leg.notes.iter().map(|Note { text, .. }| format!(" {text}")).collect();
    let on_foot = if leg.rides.is_empty() { "" } else { " on foot" };
    let whole = format!(
        "{INDENT}{verb} {} min, {}{on_foot}{past}.{notes}",
        leg.minutes,
        distance(leg.metres)
    );
    let steps = steps(leg).into_iter().map(|step| format!("{INDENT}  {step}"));
    (leg.minutes > 0).then_some(whole).into_iter().chain(steps)
}
