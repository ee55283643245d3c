//! A GTFS Schedule feed becomes part of a city's timetable.

mod calendars;
mod fares;
mod files;
mod routes;
mod stops;
mod times;
mod trips;

use files::Files;
pub(super) use routes::colour;

use crate::{
    city::{City, CityFileError, Feed, Timetable},
    import::sheet::SheetError,
};

const MOST_FEEDS: usize = 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GtfsError {
    #[error("this is not a GTFS feed: give a zip file with stops.txt and stop_times.txt in it")]
    Foreign,
    #[error("the zip file holds more than one feed: add them one by one")]
    Several,
    #[error("the feed unpacks to more than {} MB: cut it to the city first", files::LARGEST >> 20)]
    TooLarge,
    #[error("the zip file is damaged: {0}")]
    Damaged(String),
    #[error("the feed has no {0}.txt")]
    Lacks(&'static str),
    #[error("{file}.txt: {cause}")]
    In { file: &'static str, cause: SheetError },
    #[error("no trip of the feed calls at two stops in {0}: is it the feed of another city?")]
    Elsewhere(String),
    #[error("no trip of the feed runs on any day")]
    NoService,
    #[error("a trip of the feed runs for more than a week")]
    TooLate,
    #[error("the city has {MOST_FEEDS} feeds already, which is the limit")]
    TooMany,
    #[error(transparent)]
    City(#[from] CityFileError),
}

/// Adds a zipped feed, in place of any with the same agencies and a line in common. Gives remarks
/// for the user.
pub fn add_timetable(city: &mut City, bytes: &[u8]) -> Result<Vec<String>, GtfsError> {
    let Timetable(mut feeds) = city.parts.get()?.unwrap_or_default();
    let mut remarks = Vec::new();
    let feed = read(city, &Files::open(bytes)?, &mut remarks)?;
    let ([first, last], before) = (feed.dates(), feeds.len());
    let has_line = |line: &String| feed.patterns.iter().any(|pattern| pattern.line == *line);
    feeds.retain(|old| old.name != feed.name || !old.patterns.iter().any(|p| has_line(&p.line)));
    if feeds.len() >= MOST_FEEDS {
        return Err(GtfsError::TooMany);
    }
    if !feed.is_sound() {
        return Err(GtfsError::TooLate);
    }
    let lines: std::collections::BTreeSet<_> = feed.patterns.iter().map(|p| &p.line).collect();
    let replaces = if feeds.len() < before { " It replaces the one added before." } else { "" };
    let summary = format!(
        "The timetable of {} runs from {first} to {last}. Lines in the city: {}; stops: {}.{replaces}",
        feed.name,
        lines.len(),
        feed.halts.len()
    );
    remarks.insert(0, summary);
    feeds.push(feed);
    city.parts.set(&Timetable(feeds));
    Ok(remarks)
}

fn read(city: &City, files: &Files, remarks: &mut Vec<String>) -> Result<Feed, GtfsError> {
    let agencies = routes::agencies(files)?;
    let routes = routes::read(files, &agencies)?;
    let mut stops = stops::read(files, city.meta.bounds)?;
    let calendars = calendars::read(files)?;
    let mut trips = trips::read(files, &routes, &calendars)?;
    let rows = times::read(files, &trips, &stops)?;
    let fares = fares::read(files, &agencies, &routes, &stops)?;
    let mut feed = trips.patterns(rows, &routes, &mut stops, &fares);
    if feed.patterns.is_empty() {
        return Err(GtfsError::Elsewhere(city.meta.name.clone()));
    }
    feed.links = trips.links(files, &feed)?;
    feed.interchanges = stops.interchanges(files, remarks)?;
    feed.calendars = calendars.items;
    feed.days = calendars::span(&feed).ok_or(GtfsError::NoService)?;
    feed.name = agencies.name();
    feed.zone = agencies.items.into_iter().next().map(|agency| agency.zone);
    feed.zone.take_if(|zone| zone.name == city.meta.zone.name);
    if let Some(zone) = &feed.zone {
        let own = &city.meta.zone.name;
        remarks.push(format!("Its times are those of {}, and are converted to {own}.", zone.name));
    }
    if feed.patterns.iter().all(|pattern| pattern.fares.is_empty()) {
        remarks.push("It has no fares in fare_attributes.txt, so budgets assume one.".to_owned());
    }
    Ok(feed)
}
