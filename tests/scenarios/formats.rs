//! Every stored sample opens whole, and every format refuses a newer version.
//!
//! A sample is never written again: a new version gets a new file.

use std::{fs, io::Read};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flaneur::{
    city::{
        Basemap, City, CityFile, Crowds, Habits, MappedLines, Marks, Part, Queues, Reviews, Roads,
        Timetable, Traffic, VisitFigures,
    },
    classroom::{self, Alteration, Setup, Source},
    evaluate::study::{AnswerFile, FileFate, KeptStudy, Study},
    export,
    group::{self, Invitation},
    import::PlaceList,
    plan::Planner,
};
use flate2::read::{DeflateDecoder, GzDecoder};
use serde::Serialize;
use serde_json::{Value, json};

use crate::trips::{keys, verify};

type Reader = fn(&str) -> Result<Value, String>;

fn given(read: Result<impl Serialize, impl ToString>) -> Result<Value, String> {
    read.map(|value| json!(value)).map_err(|error| error.to_string())
}

const TEXT_FORMATS: [(&str, Reader); 9] = [
    ("profile-1.json profile-2.json", |text| given(export::read_profile(text))),
    ("trip-1.json trip-2.json", |text| given(export::read_trip(text))),
    ("backup-1.json backup-2.json", |text| given(export::read_backup(text))),
    ("link-1.txt link-2.txt", |text| given(export::read_link(text))),
    ("list-v1.json", |text| given(PlaceList::from_json(text))),
    ("invitation-1.txt", |text| given(Invitation::read(text))),
    ("companion-1.json companion-1.txt", |text| given(group::read_companion(text))),
    ("study-1.json", |text| given(KeptStudy::read(text))),
    ("study-link-1.txt", |text| given(Study::from_link(text))),
];

fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("tests/samples/{name}")).expect(name)
}

fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

/// Without the product's readers.
fn contents(text: &str) -> Value {
    let stored = serde_json::from_str(text).unwrap_or_else(|_| {
        let packed = BASE64_URL_SAFE_NO_PAD.decode(text.trim().split_once('.').unwrap().1).unwrap();
        serde_json::from_slice::<Value>(&all(GzDecoder::new(&packed[..]))).unwrap()
    });
    stored.get("data").or(stored.get(1)).unwrap_or(&stored).clone()
}

/// What was read may have more fields than what was stored, but lacks and changes none.
fn assert_whole(stored: &Value, read: &Value, path: &str) {
    match (stored, read) {
        (Value::Object(fields), _) => {
            fields
                .iter()
                .for_each(|(key, v)| assert_whole(v, &read[key], &format!("{path}.{key}")));
        }
        (Value::Array(stored), Value::Array(read)) if stored.len() == read.len() => {
            stored.iter().zip(read).for_each(|(stored, read)| assert_whole(stored, read, path));
        }
        (Value::Number(stored), Value::Number(read)) => {
            let [stored, read] = [stored, read].map(|number| number.as_f64().unwrap());
            assert!(stored == read || f64::from(stored as f32) == read, "{path}: {read}");
        }
        _ => assert_eq!(stored, read, "{path}"),
    }
}

fn newer(text: &str) -> String {
    match serde_json::from_str::<Value>(text) {
        Ok(mut file) => {
            file["version"] = json!(file["version"].as_u64().unwrap() + 1);
            file.to_string()
        }
        Err(_) => format!("{}{}", text[..1].parse::<u32>().unwrap() + 1, &text[1..]),
    }
}

#[test]
fn every_text_sample_opens_field_for_field() {
    for (names, read) in TEXT_FORMATS {
        for name in names.split(' ') {
            assert_whole(&contents(&text(name)), &read(&text(name)).expect(name), name);
        }
    }
}

/// So raising a version without adding its sample fails here.
#[test]
fn the_version_after_the_last_sample_is_refused_as_newer() {
    for (names, read) in TEXT_FORMATS {
        let name = names.rsplit(' ').next().unwrap();
        let refusal = read(&newer(&text(name))).expect_err(name);
        assert!(refusal.contains("newer Flaneur"), "{name}: {refusal}");
    }
    let answers = AnswerFile { name: String::new(), text: newer(&text("answers-1.json")) };
    let report = KeptStudy::read(&text("study-1.json")).unwrap().report(&[answers]).unwrap();
    assert!(matches!(&report.fates[0], FileFate::Refused { text } if text.contains("newer")));
}

fn again<P: Part>(city: &City, tag: [u8; 4]) -> Option<Vec<u8>> {
    (tag == P::TAG).then(|| city.parts.get::<P>().unwrap().unwrap().write())
}

#[test]
fn every_section_of_every_sample_city_is_read_without_loss() {
    let parts = [
        again::<Basemap>,
        again::<Crowds>,
        again::<Habits>,
        again::<MappedLines>,
        again::<Marks>,
        again::<Queues>,
        again::<Reviews>,
        again::<Roads>,
        again::<Timetable>,
        again::<Traffic>,
        again::<VisitFigures>,
    ];
    let sections = |file: &[u8]| -> Vec<([u8; 4], Vec<u8>)> {
        let packed: Vec<([u8; 4], u32, &[u8])> = postcard::from_bytes(&file[20..]).unwrap();
        packed.iter().map(|&(tag, _, bytes)| (tag, all(DeflateDecoder::new(bytes)))).collect()
    };
    let mut tags = std::collections::BTreeSet::new();
    for name in ["town", "wheels", "simulated-visits", "every-part"] {
        let file = bytes(&format!("{name}-v1.flaneur"));
        let city = City::from_bytes(&file).unwrap();
        let rewritten = sections(&CityFile::write(&city, &Basemap::default()));
        for (tag, stored) in sections(&file) {
            let fixed = || rewritten.iter().find(|section| section.0 == tag).unwrap().1.clone();
            let read = parts.iter().find_map(|again| again(&city, tag)).unwrap_or_else(fixed);
            let path = format!("{name} {}", tag.escape_ascii());
            match serde_json::from_slice(&stored) {
                Ok(stored) => assert_whole(&stored, &serde_json::from_slice(&read).unwrap(), &path),
                Err(_) => assert!(read == stored, "{path}"),
            }
            tags.insert(tag);
        }
    }
    assert_eq!(tags.len(), 4 + parts.len());
}

#[test]
fn the_second_trip_and_its_link_open_in_their_city() {
    let planner = Planner::new(City::from_bytes(&bytes("every-part-v1.flaneur")).unwrap());
    let trip = export::read_trip(&text("trip-2.json")).unwrap();
    verify(planner.city(), &trip);
    let opened = planner.open(&export::read_link(&text("link-2.txt")).unwrap()).unwrap();
    assert_eq!((&opened.request, keys(&opened, 1)), (&trip.request, keys(&trip, 1)));
}

#[test]
fn a_class_code_opens_whole() {
    let setup = Setup {
        source: Source::Random { places: 12, seed: 7, windows: true },
        changes: vec![Alteration::Move { place: 2, x: 30, y: 40 }],
        budget: 120,
        days: 2,
        seed: 5,
        iterations: 9,
        ..Setup::default()
    };
    assert_eq!(classroom::read_code(&text("class-code-1.txt")), Ok(setup));
}
