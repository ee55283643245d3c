use flaneur::{
    city::{City, CityFile, CityFileError},
    travel::{Router, Walker},
    units::Random,
};

use crate::pack::{at, town};

/// Written by the first release. Every later one must open it.
const VERSION_1: &[u8] = include_bytes!("../samples/town-v1.flaneur");

fn with_body(body: &[u8]) -> Vec<u8> {
    let mut sum = flate2::Crc::new();
    sum.update(body);
    [&VERSION_1[..12], &(body.len() as u32).to_le_bytes(), &sum.sum().to_le_bytes(), body].concat()
}

#[test]
fn a_version_1_file_opens_whole() {
    let file = CityFile::open(VERSION_1).unwrap();
    let city = file.city().unwrap();
    assert_eq!(
        (city.meta.name.as_str(), city.places.len(), city.spots.len()),
        ("Vila Imaginária", 10, 5)
    );
    assert_eq!(city.place("way/2").unwrap().price_cents, Some(450));
    assert_eq!(
        Router::new(&city, Walker::default()).walk(at(0.0, 200.0), at(0.0, 400.0)).unwrap().steps,
        120
    );
    assert_eq!(file.basemap().unwrap().layers.len(), 7);
}

#[test]
fn the_built_in_cities_open() {
    for name in ["monaco", "helsinki"] {
        let bytes = std::fs::read(format!("www/public/cities/{name}.flaneur")).unwrap();
        let file = CityFile::open(&bytes).unwrap();
        assert!(file.meta().unwrap().credit.contains("OpenStreetMap"));
        assert!(
            file.city().unwrap().places.len() > 200 && file.basemap().unwrap().layers.len() > 10
        );
    }
}

#[test]
fn a_city_reads_back_as_it_was_written() {
    let packed = town();
    assert_eq!(City::from_bytes(&packed.to_bytes()).unwrap(), packed.city);
}

#[test]
fn an_unknown_section_is_skipped_and_survives_a_rewrite() {
    let section = b"next\x03\x03abc";
    let longer = with_body(&[&[VERSION_1[20] + 1], &VERSION_1[21..], section].concat());
    let mut city = City::from_bytes(&longer).unwrap();
    city.places.truncate(1);
    let rewritten = CityFile::open(&longer).unwrap().rewrite(&city);
    assert_eq!(City::from_bytes(&rewritten).unwrap(), city);
    assert!(rewritten.ends_with(section));
}

#[test]
fn cut_foreign_newer_and_damaged_files_say_so() {
    let error = |bytes: &[u8]| City::from_bytes(bytes).unwrap_err();
    assert_eq!(error(b"name,lat,lon"), CityFileError::Foreign);
    assert!(
        (8..VERSION_1.len()).all(|length| error(&VERSION_1[..length]) == CityFileError::CutOff)
    );
    assert_eq!(error(&[&VERSION_1[..8], &[2], &VERSION_1[9..]].concat()), CityFileError::Newer(2));
    let flipped = [&VERSION_1[..99], &[!VERSION_1[99]], &VERSION_1[100..]].concat();
    assert_eq!(error(&flipped), CityFileError::Damaged("wrong checksum"));
}

#[test]
fn damage_under_a_right_checksum_never_panics() {
    let mut random = Random::new(1);
    let refused = (0..600).filter(|_| {
        let mut body = VERSION_1[20..].to_vec();
        let from_the_end = 1 + random.below(body.len() / 4);
        body[VERSION_1.len() - 20 - from_the_end] = random.bits() as u8;
        let bytes = with_body(&body);
        let read = CityFile::open(&bytes).and_then(|file| Ok((file.city()?, file.basemap()?)));
        read.inspect(|(city, basemap)| {
            Router::new(city, Walker::default()).table(&[at(0.0, 0.0), at(400.0, 200.0)]);
            basemap
                .layers
                .iter()
                .flat_map(|layer| layer.shapes())
                .for_each(|shape| _ = shape.bounds());
        })
        .is_err()
    });
    assert!(refused.count() > 100);
}
