//! Prices and links, as maps and lists write them.

use unicode_normalization::UnicodeNormalization;
use url::Url;

use crate::city::Wheelchair;

/// A number with a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    let plain = || text.trim().nfkc().collect::<String>().replace(',', ".").replace('−', "-");
    text.parse().or_else(|_| plain().parse()).ok().filter(|number: &f64| number.is_finite())
}

/// The hundredths in the first amount of a text such as `12,50 €` or `¥1,500 for adults`.
pub fn price_in_prose(text: &str) -> Option<u32> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let rest = &text[start..];
    let part_of_amount = |&(at, c): &(usize, char)| {
        let digits = || rest[at + c.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        c.is_ascii_digit()
            || matches!(c, '.' | ',') && digits() > 0
            || matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’') && digits() == 3
    };
    let amount: String = rest.char_indices().take_while(part_of_amount).map(|(_, c)| c).collect();
    if rest[amount.len()..].starts_with(':') {
        return None;
    }
    // No currency has three decimals on a ticket, so a mark before three digits groups thousands.
    let (whole, decimals) =
        amount.rsplit_once(['.', ',']).filter(|(_, last)| last.len() != 3).unwrap_or((&amount, ""));
    let whole: String = whole.chars().filter(char::is_ascii_digit).collect();
    let cents = decimal(&format!("{whole}.{decimals}0"))? * 100.0;
    (cents <= f64::from(i32::MAX)).then(|| cents.round() as u32)
}

/// An address that is safe to link to. Mappers often leave out the scheme.
pub fn web_address(text: &str) -> Option<String> {
    let text = text.split(';').next()?.trim();
    let url =
        if text.contains(':') { Url::parse(text) } else { Url::parse(&format!("https://{text}")) }
            .ok()?;
    (matches!(url.scheme(), "http" | "https") && url.host_str()?.contains('.')).then(|| url.into())
}

pub fn is_wikidata_item(text: &str) -> bool {
    text.strip_prefix('Q').is_some_and(|number| {
        number.bytes().all(|b| b.is_ascii_digit()) && (1..12).contains(&number.len())
    })
}

pub fn wheelchair(text: &str) -> Option<Wheelchair> {
    match text.to_lowercase().as_str() {
        "yes" | "true" | "designated" => Some(Wheelchair::Yes),
        "limited" => Some(Wheelchair::Limited),
        "no" | "false" => Some(Wheelchair::No),
        _ => None,
    }
}
