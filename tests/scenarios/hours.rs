use chrono::NaiveDate;
use flaneur::{
    city::{Certainty, City, Kind, Opening, Place},
    units::{Clock, HOUR, MINUTE},
};

use crate::pack::town;

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn opening(city: &City, kind: Kind, rule: Option<&str>, day: &str) -> Opening {
    let place = Place {
        opening_hours: rule.map(str::to_owned),
        ..Place::new("x", "X", city.meta.centre, kind)
    };
    city.hours().on(&place, date(day))
}

/// The periods that begin on the day itself.
fn shown(opening: &Opening) -> String {
    let today = opening.periods.iter().filter(|period| period.open < 24 * HOUR);
    today
        .map(|period| format!("{}-{}", Clock(period.open), Clock(period.close)))
        .collect::<Vec<_>>()
        .join(",")
}

#[test]
fn closing_at_26_is_closing_at_2_under_yesterdays_rule() {
    let city = town().city;
    for rule in ["Fr 18:00-26:00", "Fr 18:00-02:00"] {
        assert_eq!(shown(&opening(&city, Kind::Bar, Some(rule), "2027-05-14")), "18:00-26:00");
        assert_eq!(shown(&opening(&city, Kind::Bar, Some(rule), "2027-05-15")), "00:00-02:00");
    }
}

#[test]
fn sundays_and_the_countrys_holidays_are_closed() {
    let city = town().city;
    let closed =
        |day| opening(&city, Kind::Museum, Some("10:00-18:00; Su,PH off"), day).is_closed_all_day();
    assert_eq!(["2027-06-09", "2027-06-10", "2027-06-13"].map(closed), [false, true, true]);
}

#[test]
fn daylight_follows_the_place_the_date_and_summer_time() {
    let city = town().city;
    for (day, sunrise, sunset) in
        [("2027-06-21", "06:12", "21:05"), ("2027-12-21", "07:51", "17:18")]
    {
        let period = opening(&city, Kind::Park, Some("sunrise-sunset"), day).periods[0];
        let off = |seconds: i32, time: &str| (seconds - time.parse::<Clock>().unwrap().0).abs();
        assert!(
            off(period.open, sunrise).max(off(period.close, sunset)) <= 3 * MINUTE,
            "{period:?}"
        );
    }
}

#[test]
fn a_park_can_be_visited_at_noon_under_the_midnight_sun_and_near_the_arctic() {
    let mut city = town().city;
    for lat in [64.1, 66.0, 69.6] {
        city.meta.centre.lat = lat;
        assert!(
            opening(&city, Kind::Park, None, "2027-06-21").admits(11 * HOUR, 20 * HOUR),
            "{lat}"
        );
    }
}

#[test]
fn a_visit_must_fit_in_one_period() {
    let open = opening(&town().city, Kind::Museum, Some("09:00-12:00,14:00-18:00"), "2027-05-11");
    assert!(open.admits(11 * HOUR, 12 * HOUR));
    assert!(!open.admits(12 * HOUR - MINUTE, 13 * HOUR) && !open.admits(11 * HOUR, 15 * HOUR));
}

#[test]
fn missing_doubtful_and_unreadable_hours_are_never_confirmed() {
    let city = town().city;
    let cases = [
        (None, Certainty::Assumed),
        (Some("\"by appointment\""), Certainty::Assumed),
        (Some("08:00-20:00 unknown"), Certainty::Assumed),
        (Some("whenever we like"), Certainty::Unreadable),
        (Some(""), Certainty::Unreadable),
    ];
    for (rule, certainty) in cases {
        let open = opening(&city, Kind::Museum, rule, "2027-05-11");
        assert_eq!((shown(&open).as_str(), open.certainty), ("10:00-17:00", certainty), "{rule:?}");
    }
    let remarked =
        opening(&city, Kind::Museum, Some("08:00-09:00 \"ring the bell\""), "2027-05-11");
    assert_eq!(
        (shown(&remarked).as_str(), remarked.certainty),
        ("08:00-09:00", Certainty::Assumed)
    );
    assert_eq!(opening(&city, Kind::Square, None, "2027-05-11").certainty, Certainty::OpenAir);
    assert!(!opening(&city, Kind::Square, Some("ask Bob"), "2027-05-11").admits(0, HOUR));
}

#[test]
fn a_day_with_a_clock_change_is_shorter_or_longer() {
    let zone = town().city.meta.zone;
    let (spring, autumn) = (date("2027-03-28"), date("2027-10-31"));
    assert_eq!([spring, autumn].map(|day| zone.elapsed(day, 0, 24 * HOUR) / HOUR), [23, 25]);
    assert_eq!(zone.utc(spring, 9 * HOUR).to_string(), "2027-03-28 08:00:00");
    assert_eq!(
        zone.utc(autumn, HOUR + 30 * MINUTE).to_string(),
        "2027-10-31 00:30:00",
        "the first of the two"
    );
    assert_eq!(zone.clock_after(spring, 0, 2 * HOUR), 3 * HOUR);
}

#[test]
fn hours_over_two_years_old_come_with_their_date() {
    let city = town().city;
    let old = |id, day| city.meta.old_hours(city.place(id).unwrap(), date(day));
    assert_eq!(
        [old("node/4", "2026-02-01"), old("node/4", "2026-04-01")],
        [None, Some(date("2024-03-01"))]
    );
    assert_eq!(old("way/1", "2030-01-01"), None, "it has no hours of its own");
}
