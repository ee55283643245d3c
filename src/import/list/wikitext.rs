//! The listings in a Wikivoyage article, such as `{{see | name=… | lat=… | long=… }}`.

use std::{borrow::Cow, sync::LazyLock};

use regex_lite::Regex;

use super::row::{Field, Row, Rows};

pub fn is_listing_type(word: &str) -> bool {
    matches!(
        word,
        "see"
            | "do"
            | "buy"
            | "eat"
            | "drink"
            | "sleep"
            | "go"
            | "listing"
            | "marker"
            | "vcard"
            | "other"
            | "vicinity"
            | "diplomatic-representation"
    )
}

/// Adds the listings, and says whether there were any.
pub fn read(text: &str, rows: &mut Rows) -> bool {
    let before = rows.entries.len();
    for parts in templates(text).filter(|parts| is_listing_type(&parts[0].trim().to_lowercase())) {
        let mut row = Row::default();
        for (key, value) in parts.iter().filter_map(|part| part.split_once('=')) {
            rows.field(key.trim()).inspect(|&field| row.set(field, &plain(value)));
        }
        row.set(Field::Type, parts[0]);
        rows.add(format!("listing {}", rows.entries.len() + 1), &row);
    }
    rows.entries.len() > before
}

/// Each outermost template, cut at its own bars.
fn templates(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += text[at..].find("{{")? + 2;
        let (mut parts, mut start, mut depth) = (Vec::new(), at, 0usize);
        loop {
            match text.as_bytes().get(at..at + 2)? {
                b"}}" if depth == 0 => {
                    parts.push(&text[start..at]);
                    return Some(parts);
                }
                b"{{" | b"[[" => (depth, at) = (depth + 1, at + 1),
                b"}}" | b"]]" => (depth, at) = (depth.saturating_sub(1), at + 1),
                [b'|', _] if depth == 0 => {
                    parts.push(&text[std::mem::replace(&mut start, at + 1)..at])
                }
                _ => {}
            }
            at += 1;
        }
    })
}

/// A text on one line, without wiki templates, links, emphasis or the line breaks of HTML.
pub fn plain(text: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?s)\{\{.*?\}\}|<!--.*?-->|'{2,}|\[\[(?:[^|\]]*\|)?([^\]]*)\]\]|\[https?://\S+ ([^\]]*)\]";
        Regex::new(pattern).expect("a valid pattern")
    });
    let is_marked = ["{{", "[[", "''", "<!--", "[http"].iter().any(|mark| text.contains(mark));
    let text = if is_marked { MARKUP.replace_all(text, "$1$2") } else { Cow::Borrowed(text) };
    text.replace("<br>", " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
