//! Opening hours as guidebooks write them, turned into OpenStreetMap's rules.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::city::check_hours;

const DAYS: [(&str, &str); 7] = [
    ("Mo", "monday"),
    ("Tu", "tuesday"),
    ("We", "wednesday"),
    ("Th", "thursday"),
    ("Fr", "friday"),
    ("Sa", "saturday"),
    ("Su", "sunday"),
];

/// A rule for a text such as `Tu–Su 10AM–6PM`, or nothing if any part of it is in doubt.
pub fn rule(text: &str) -> Option<String> {
    if check_hours(text).is_ok() {
        return Some(text.to_owned());
    }
    static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        let time = r"(\d{1,2})(?:[:.h](\d\d))?(?::00)?\s*(am|pm|h)?";
        [
            r"\s*(?:[-–—～〜]| to )\s*".to_owned(),
            format!("{time}-{time}"),
            r"closed(?: on)? ([a-z, -]+)".to_owned(),
            "[a-z]+".to_owned(),
            "(?:(?:Mo|Tu|We|Th|Fr|Sa|Su)[ ,]+)+(?:Mo|Tu|We|Th|Fr|Sa|Su|PH)".to_owned(),
        ]
        .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
    });
    let [dash, span, closed, word, days] = &*PATTERNS;
    let text =
        text.to_lowercase().replace(char::is_whitespace, " ").replace("24 hours", "00:00-24:00");
    let text = text
        .replace("noon", "12:00pm")
        .replace("midnight", "12:00am")
        .replace("the next day", "")
        .replace("next day", "");
    let text = text.replace(',', ", ");
    let text = dash.replace_all(&text, "-");
    let text = span.replace_all(&text, |found: &Captures| times(found).unwrap_or("?".to_owned()));
    let text = closed.replace_all(&text, "; $1 off");
    let text =
        word.replace_all(&text, |found: &Captures| day(&found[0]).unwrap_or(&found[0]).to_owned());
    let text = days.replace_all(&text, |run: &Captures| {
        run[0].replace(',', " ").split_whitespace().collect::<Vec<_>>().join(",")
    });
    let parts = text
        .split(';')
        .map(|part| part.trim_matches([' ', ',', '.']))
        .filter(|part| !part.is_empty());
    let rule = parts
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("; ");
    (rule.contains(':') && check_hours(&rule).is_ok()).then_some(rule)
}

fn day(word: &str) -> Option<&'static str> {
    match word {
        "daily" | "open" => Some(""),
        "weekdays" => Some("Mo-Fr"),
        "weekends" => Some("Sa,Su"),
        "ph" => Some("PH"),
        _ => {
            let stem = if word.len() > 4 { word.trim_end_matches('s') } else { word };
            let mut days = DAYS.iter().filter(|(_, name)| name.starts_with(stem));
            days.next().filter(|_| days.next().is_none()).map(|(code, _)| *code)
        }
    }
}

/// `9-5` could run to the afternoon or through the night, so it is not read.
fn times(found: &Captures) -> Option<String> {
    let part = |index| found.get(index).map(|part| part.as_str());
    let clock = |first: usize, half: Option<&str>| {
        let hour: u8 = part(first)?.parse().ok()?;
        let hour = match half {
            Some("am") if hour <= 12 => hour % 12,
            Some("pm") if hour <= 12 => hour % 12 + 12,
            _ => hour,
        };
        Some((hour, part(first + 1).unwrap_or("00")))
    };
    let close = clock(4, part(6))?;
    // In `2-6PM` both are in the afternoon, and in `10-6PM` only the second.
    let shared = clock(1, part(6)).filter(|open| part(3).is_none() && *open < close);
    let open = shared.or(clock(1, part(3)))?;
    let is_doubtful = close <= open && open.0 <= 12 && part(6).is_none() && part(4)?.len() == 1;
    (!is_doubtful).then(|| format!("{:02}:{}-{:02}:{}", open.0, open.1, close.0, close.1))
}
