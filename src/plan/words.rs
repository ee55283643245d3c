//! Quantities and lists in English.

use crate::units::{MINUTE, Metres, Seconds};

/// "A", "A and B", "A, B and C".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 minute", "25 minutes", "2 h 05".
pub fn duration(seconds: Seconds) -> String {
    match seconds / MINUTE {
        1 => "1 minute".to_owned(),
        minutes @ ..120 => format!("{minutes} minutes"),
        minutes if minutes % 60 == 0 => format!("{} hours", minutes / 60),
        minutes => format!("{} h {:02}", minutes / 60, minutes % 60),
    }
}

/// "350 m", "1.2 km".
pub fn distance(metres: Metres) -> String {
    match metres {
        ..995 => format!("{} m", (metres.max(0) + 9) / 10 * 10),
        _ => format!("{:.1} km", f64::from(metres) / 1000.0),
    }
}

/// "12", "12.50".
pub fn money(amount: f64) -> String {
    let text = format!("{amount:.2}");
    text.strip_suffix(".00").unwrap_or(&text).to_owned()
}

pub fn uncapitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
