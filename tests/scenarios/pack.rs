use flaneur::{
    city::{Bounds, Kind, LayerKind, Plane, Search, Wheelchair},
    import::{PackError, PackOptions, Packed, pack},
    travel::{Access, Router, Walker},
    units::LatLon,
};

pub const TOWN: &str = include_str!("../samples/town.osm");
const TOWN_PBF: &[u8] = include_bytes!("../samples/town.osm.pbf");

pub fn town() -> Packed {
    with(TOWN.as_bytes(), PackOptions::default()).unwrap()
}

fn with(bytes: &[u8], options: PackOptions) -> Result<Packed, PackError> {
    pack(bytes, &options, &mut |_| {})
}

fn failure(bytes: &[u8]) -> PackError {
    with(bytes, PackOptions::default()).err().unwrap()
}

/// Metres east and north of the town's corner.
pub fn at(east: f64, north: f64) -> LatLon {
    Plane::at(LatLon { lat: 38.7, lon: -9.2 }.into()).unproject([east, north]).into()
}

#[test]
fn sights_are_kept_and_plaques_hotels_animals_and_private_gardens_are_not() {
    let city = town().city;
    let mut names: Vec<&str> = city.places.iter().map(|place| place.name.as_str()).collect();
    assert_eq!(names[0], "Sé das Marés");
    names.sort();
    let expected = "A Onda, High Altar, Little Zoo, Museu do Sal, O Polvo, Parque Verde, Praça Grande, Statue of a Poet, Sé das Marés, Viewpoint near Parque Verde";
    assert_eq!(names.join(", "), expected);
    assert!(city.place("node/5").unwrap().fame < 15, "a statue has not its subject's fame");
}

#[test]
fn a_sight_mapped_twice_is_one_place_under_both_ids() {
    let city = town().city;
    let cathedral = city.place("node/2").unwrap();
    assert_eq!((cathedral.id.as_str(), cathedral.kind), ("way/1", Kind::Cathedral));
    assert!(cathedral.door().metres_to(at(260.0, 330.0)) < 0.1);
    assert_eq!(city.place("node/3").unwrap().within.as_deref(), Some("way/1"));
    assert_eq!(city.place("way/2").unwrap().id, "node/4", "a museum and its building");
}

#[test]
fn details_come_from_the_tags() {
    let city = town().city;
    let museum = city.place("node/4").unwrap();
    assert_eq!((museum.price_cents, museum.wheelchair), (Some(450), Some(Wheelchair::Yes)));
    assert_eq!(museum.name_in("en"), "Salt Museum");
    assert_eq!(museum.website.as_deref(), Some("https://sal.example/"));
    assert_eq!(city.place("node/8").unwrap().website, None, "a script is no web address");
}

#[test]
fn name_zone_and_country_follow_from_the_data_unless_given() {
    let meta = town().city.meta;
    assert_eq!((meta.name.as_str(), meta.zone.name.as_str()), ("Vila Imaginária", "Europe/Lisbon"));
    assert_eq!((meta.country.as_deref(), meta.data_date), (Some("PT"), "2024-03-01".parse().ok()));
    let given = |zone: &str, country: &str| {
        let (timezone, country) = (Some(zone.to_owned()), Some(country.to_owned()));
        with(TOWN_PBF, PackOptions { timezone, country, ..PackOptions::default() })
            .map(|packed| packed.city.meta)
    };
    let india = given("asia/calcutta", "in").unwrap();
    assert_eq!(
        (india.zone.offset_at(1_800_000_000), india.country.as_deref()),
        (19_800, Some("IN"))
    );
    assert_eq!(given("Mars/Olympus", "PT"), Err(PackError::UnknownZone("Mars/Olympus".into())));
    assert_eq!(given("UTC", "Portugal"), Err(PackError::UnknownCountry("PORTUGAL".into())));
}

#[test]
fn search_ignores_accents_and_knows_translations_hotels_and_streets() {
    let city = town().city;
    let search = Search::new(&city.places, &city.spots);
    let cases = [
        ("SE DAS mares", "Sé das Marés"),
        ("museum salt", "Museu do Sal"),
        ("gaiv", "Hotel Gaivota"),
        ("rua alta", "Rua Alta"),
    ];
    for (query, name) in cases {
        assert_eq!(search.find(query, 1)[0].name, name);
    }
    assert_eq!(search.find("rua do mar", 9).len(), 1, "a street in two parts is found once");
    assert_eq!(search.find(" ,", 9), []);
}

#[test]
fn walks_cross_squares_and_keep_out_of_private_ways_and_locked_gates() {
    let mut router = Router::new(&town().city, Walker::default());
    let mut metres = |from, to| router.walk(from, to).unwrap().metres;
    assert!((282..286).contains(&metres(at(200.0, 0.0), at(400.0, 200.0))));
    assert!((398..403).contains(&metres(at(0.0, 0.0), at(200.0, 200.0))));
    assert!((398..403).contains(&metres(at(600.0, 0.0), at(600.0, 200.0))));
}

#[test]
fn stairs_are_slower_up_and_a_pram_goes_round_by_the_lift() {
    let (foot, top) = (at(0.0, 200.0), at(0.0, 400.0));
    let mut router = Router::new(&town().city, Walker::default());
    let (up, down) = (router.walk(foot, top).unwrap(), router.walk(top, foot).unwrap());
    assert_eq!((up.steps, down.steps), (120, 120));
    assert!(up.seconds > down.seconds + 60);
    router.set_walker(Walker { access: Access::NoStairs, ..Walker::default() });
    let round = router.walk(foot, top).unwrap();
    assert_eq!((round.steps, round.lift, round.metres / 100), (0, true, 10));
}

#[test]
fn the_sea_lies_off_the_coast_and_a_park_keeps_its_hole() {
    let layers = town().basemap.layers;
    let only = |kind| layers.iter().find(|layer| layer.kind == kind).unwrap().shape(0);
    assert!(only(LayerKind::Sea).bounds().unwrap().north < 38.7);
    let parks = layers.iter().find(|layer| layer.kind == LayerKind::Park).unwrap();
    assert_eq!(
        parks.shapes().find(|park| park.name == Some("Parque Verde")).unwrap().rings().count(),
        2
    );
    assert!(
        layers.iter().flat_map(|layer| layer.shapes()).any(|shape| shape.name == Some("Rua Alta"))
    );
}

#[test]
fn pbf_and_xml_give_the_same_file() {
    assert!(with(TOWN_PBF, PackOptions::default()).unwrap().to_bytes() == town().to_bytes());
}

#[test]
fn overpass_json_is_read_with_nodes_apart_or_with_geometry() {
    let reply = br#"{"osm3s": {"timestamp_osm_base": "2026-05-01T10:00:00Z"}, "elements": [
        {"type": "way", "id": 1, "nodes": [1, 2], "tags": {"highway": "footway"}},
        {"type": "way", "id": 2, "nodes": [2, 3], "tags": {"highway": "footway"},
         "geometry": [{"lat": 38.7, "lon": -9.199}, {"lat": 38.701, "lon": -9.199}]},
        {"type": "way", "id": 3, "center": {"lat": 38.701, "lon": -9.1991}, "tags": {"tourism": "museum", "name": "M"}},
        {"type": "node", "id": 1, "lat": 38.7, "lon": -9.2}, {"type": "node", "id": 2, "lat": 38.7, "lon": -9.199}]}"#;
    let city = with(reply, PackOptions::default()).unwrap().city;
    assert_eq!(city.meta.data_date, "2026-05-01".parse().ok());
    let walk =
        Router::new(&city, Walker::default()).walk(at(0.0, 0.0), city.place("way/3").unwrap().at);
    assert_eq!(walk.unwrap().metres / 10, 20);
}

#[test]
fn a_box_cuts_the_city() {
    let cut = |bounds| with(TOWN_PBF, PackOptions { bounds, ..PackOptions::default() });
    let city = cut(Bounds::around([at(380.0, 150.0), at(460.0, 260.0)])).unwrap().city;
    assert!(city.place("node/4").is_some() && city.place("way/1").is_none());
    assert_eq!(
        cut(Bounds::around([at(9000.0, 0.0), at(9900.0, 900.0)])).err(),
        Some(PackError::NothingInBox)
    );
    assert_eq!(
        cut(Some(Bounds { west: 1.0, south: 1.0, east: 0.0, north: 2.0 })).err(),
        Some(PackError::BadBox)
    );
    let continent = cut(Some(Bounds { west: -10.0, south: 35.0, east: 20.0, north: 60.0 }));
    assert!(matches!(continent.err(), Some(PackError::TooWide(_))));
}

#[test]
fn foreign_and_failed_input_is_named() {
    assert_eq!(failure(b""), PackError::Foreign);
    assert_eq!(failure(b"\x89PNG\r\n\x1a\n and so on"), PackError::Foreign);
    assert_eq!(failure(b"<!DOCTYPE html><html><p>Too many requests"), PackError::WebPage);
    assert_eq!(failure(br#"{"elements": []}"#), PackError::NoStreets);
    assert_eq!(failure(br#"{"elements": [{"type": "no"#), PackError::CutOff);
    let timed_out = PackError::Overpass("runtime error: timed out".into());
    assert_eq!(failure(br#"{"elements": [], "remark": "runtime error: timed out"}"#), timed_out);
    assert_eq!(
        failure(
            TOWN.replace("</osm>", "<remark>runtime error: timed out</remark></osm>").as_bytes()
        ),
        timed_out
    );
    assert!(failure(TOWN.replace("</osm>", "").as_bytes()).to_string().contains("cut off"));
}

#[test]
fn a_pbf_cut_off_within_a_block_is_refused() {
    let accepted = (0..TOWN_PBF.len())
        .filter(|&length| with(&TOWN_PBF[..length], PackOptions::default()).is_ok());
    assert_eq!(accepted.count(), 1, "only the cut between ways and relations leaves a sound file");
    assert_eq!(failure(&TOWN_PBF[..TOWN_PBF.len() - 1]), PackError::CutOff);
}

#[test]
fn a_map_with_lines_missing_packs_or_fails_but_never_panics() {
    let mut random = flaneur::units::Random::new(1);
    let packed = (0..40).filter(|_| {
        let lines = TOWN.lines().filter(|line| !line.starts_with("  <") || random.chance(0.8));
        let packed = with(lines.collect::<String>().as_bytes(), PackOptions::default());
        packed.is_ok_and(|packed| {
            flaneur::city::City::from_bytes(&packed.to_bytes()).unwrap() == packed.city
        })
    });
    assert!(packed.count() > 30);
}
