//! Small changes that keep the shape of JSON, of text and of binary data, so that they get past
//! the parsers and reach what lies behind them.

use flaneur::{export::checksum, units::Random};
use serde_json::Value;

use crate::wrappers;

const NUMBERS: &str = "0 1 -1 2 3 7 24 60 89.9999 90 -90 180 -180 0.5 1e-300 255 256 999 1440 \
    65535 65536 1000000 20000000 2147483647 -2147483648 4294967295 4294967296 1e12 \
    9223372036854775807 -9223372036854775808 18446744073709551615 3e38 1e308 -1e308";
const WORDS: &str = "| |NaN|inf|-|é|İ|𝄞|\u{0}|\u{feff}|\"|<|&#0;|%|{{|]]|00:00|23:59|24:00|47:59|\
    99:99|167:59:59|999999:00:00|0000-01-01|0001-01-01|1900-01-01|2027-03-28|2199-12-31|9999-12-31|\
    +262142-12-31|-262143-01-01|00010101|99991231|9999-12-31T23:59:59-23:59|node/1|node/2|24/7|\
    Mo-Su 22:00-26:00|sunset-sunrise|week 53 easter -999 days|Dec 31 +99999999 days|PH off|\
    Pacific/Apia|museum|transit";

pub fn mutated(input: &[u8], random: &mut Random) -> Vec<u8> {
    if random.chance(0.04) {
        return binary(input, random);
    }
    let wrapped = [wrappers::city, wrappers::archive, wrappers::link];
    if let Some(output) = wrapped.iter().find_map(|change| change(input, random)) {
        return output;
    }
    match (serde_json::from_slice(input), str::from_utf8(input)) {
        (Ok(value), _) if random.chance(0.95) => json(value, random).into(),
        (_, Ok(words)) if !words.contains('\0') => text(words, random).into(),
        _ => binary(input, random),
    }
}

fn one_of<'a>(items: impl Iterator<Item = &'a str>, random: &mut Random) -> &'a str {
    let items: Vec<&str> = items.collect();
    items.get(random.below(items.len())).unwrap_or(&"")
}

fn json(mut value: Value, random: &mut Random) -> String {
    let mut paths = Vec::new();
    list(&value, String::new(), &mut paths);
    // By its last name first, or else long lists of positions would take every change.
    let name = |path: &str| path.replace(|c: char| c.is_ascii_digit(), "");
    let mut names: Vec<String> = paths.iter().map(|path| name(path)).collect();
    names.sort_unstable();
    names.dedup();
    for _ in 0..=random.below(2) {
        let chosen = one_of(names.iter().map(String::as_str), random);
        let path = one_of(paths.iter().map(String::as_str).filter(|p| name(p) == chosen), random);
        let other = value.pointer(one_of(paths.iter().map(String::as_str), random)).cloned();
        if let Some(part) = value.pointer_mut(path) {
            change(part, other.unwrap_or_default(), random);
        }
    }
    if value.get("checksum").is_some() {
        let data: String = value["data"].to_string().split_ascii_whitespace().collect();
        value["checksum"] = checksum(&data).into();
    }
    value.to_string()
}

fn list(value: &Value, path: String, paths: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list(item, format!("{path}/{index}"), paths);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        list(item, format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), paths);
    }
    paths.push(path);
}

fn change(part: &mut Value, other: Value, random: &mut Random) {
    let is_alike = std::mem::discriminant(part) == std::mem::discriminant(&other);
    match part {
        _ if random.chance(if is_alike { 0.3 } else { 0.02 }) => *part = other,
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) | Value::Null => {
            *part = one_of(NUMBERS.split(' '), random).parse().unwrap();
        }
        Value::String(words) if random.chance(0.5) => {
            *words = one_of(WORDS.split('|'), random).to_owned();
        }
        Value::String(words) => {
            *words = String::from_utf8_lossy(&mutated(words.as_bytes(), random)).into_owned();
        }
        Value::Array(items) => reorder(items, random),
        Value::Object(fields) => {
            let key = fields.keys().nth(random.below(fields.len())).cloned().unwrap_or_default();
            fields.remove(&key);
        }
    }
}

fn reorder<T: Clone>(items: &mut Vec<T>, random: &mut Random) {
    let [a, b] = [(); 2].map(|()| random.below(items.len()));
    match random.below(8) {
        _ if items.is_empty() => {}
        0 => items.clear(),
        1 => items.truncate(a),
        2 | 3 => drop(items.remove(a)),
        4 | 5 => items.swap(a, b),
        6 => items.insert(a, items[b].clone()),
        _ => drop(items.splice(a..a, vec![items[b].clone(); 20])),
    }
}

fn text(text: &str, random: &mut Random) -> String {
    if random.chance(0.2) {
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        reorder(&mut lines, random);
        return lines.concat();
    }
    // Whole cells, or the numbers within dates and times.
    let inner = if random.chance(0.5) { ".:-/_" } else { "" };
    let is_gap = |c: char| !c.is_alphanumeric() && !inner.contains(c);
    let mut pieces: Vec<String> = text.split_inclusive(is_gap).map(str::to_owned).collect();
    for _ in 0..=random.below(3) {
        let mut index = random.below(pieces.len());
        if random.chance(0.6) {
            let is_number = |&at: &usize| pieces[at].contains(|c: char| c.is_ascii_digit());
            index = (index..pieces.len()).find(is_number).unwrap_or(index);
        }
        let word = match random.below(5) {
            0 => one_of(WORDS.split('|'), random),
            1 | 2 => one_of(text.split(is_gap), random),
            _ => one_of(NUMBERS.split(' '), random),
        };
        if let Some(piece) = pieces.get_mut(index) {
            let end = piece.trim_end_matches(is_gap).len();
            piece.replace_range(if random.chance(0.9) { 0 } else { end }..end, word);
        }
    }
    pieces.concat()
}

/// Most changes put one of Postcard's variable-length numbers in the place of another.
fn binary(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut numbers: Vec<Vec<u8>> =
        bytes.split_inclusive(|&byte| byte < 0x80).map(<[u8]>::to_vec).collect();
    if numbers.is_empty() || random.chance(0.1) {
        reorder(&mut numbers, random);
        return numbers.concat();
    }
    for _ in 0..=random.below(2) {
        let [index, other] = [(); 2].map(|()| random.below(numbers.len()));
        let bits = [1, 7, 8, 16, 16, 20, 28, 31, 32, 32, 64][random.below(11)];
        let large = (u64::MAX >> (64 - bits)).saturating_sub(random.below(2) as u64);
        numbers[index] = match random.below(6) {
            0 => numbers[other].clone(),
            1 => vec![random.below(4) as u8],
            2 => numbers[index].iter().map(|byte| byte ^ 1 << random.below(7)).collect(),
            _ => postcard::to_vec(&large).unwrap(),
        };
    }
    numbers.concat()
}
