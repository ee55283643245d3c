use std::{fs, process::Command};

use flaneur::{
    city::{City, Kind},
    import::{Applied, Listed, PackOptions, PlaceList},
    travel::{Router, Walker},
};

use crate::pack::town;

fn applied(text: &str) -> (City, Applied) {
    let mut city = town().city;
    let applied = PlaceList::read(text.as_bytes()).unwrap().apply(&mut city);
    (city, applied)
}

#[test]
fn a_known_id_corrects_and_a_new_id_adds() {
    let (city, report) = applied(
        "id;name;lat;lon;category;opening_hours;minutes;price;fame
         way/2;;;;;Mo-Fr 09:00-12:00;25;2,50
         way/1;The Cathedral;;;worship
         node/5;;;;;;;;0
         mine;Museu do Sal;38,7020;-9,1951;park",
    );
    let museum = city.place("node/4").unwrap();
    assert_eq!(
        (museum.name.as_str(), museum.opening_hours.as_deref()),
        ("Museu do Sal", Some("Mo-Fr 09:00-12:00"))
    );
    assert_eq!((museum.minutes, museum.minutes_given, museum.price_cents), (25, true, Some(250)));
    assert_eq!(city.meta.old_hours(museum, "2030-01-01".parse().unwrap()), None);
    let cathedral = city.place("way/1").unwrap();
    assert_eq!((cathedral.name.as_str(), cathedral.kind), ("The Cathedral", Kind::Cathedral));
    assert_eq!((city.place("node/5"), city.place("mine").unwrap().kind), (None, Kind::Park));
    assert_eq!((report.ids(), report.remarks.len()), (vec!["node/4", "way/1", "mine"], 0));
}

#[test]
fn names_match_in_any_language_and_the_rest_are_left_for_pinning() {
    let (_, report) = applied(
        "salt museum\nCathedrale des Marees\nPraca Grande, 38.7009, -9.1965\nMuseum of Pepper",
    );
    assert_eq!(report.ids(), ["node/4", "way/1", "way/5"]);
    assert_eq!(report.outcomes[3], Listed::Unplaced { candidates: vec![] });
}

#[test]
fn two_places_at_one_address_are_kept_and_a_second_import_doubles_nothing() {
    let text = "name,lat,lon,category\nRed Room,38.7,-9.199\nBlue Room,38.7,-9.199\nInn,38.7,-9.199,hotel\nBlue Room,38.7,-9.199";
    let (mut city, report) = applied(text);
    assert_eq!((report.ids().len(), city.places.len()), (2, 12));
    let once = city.clone();
    assert_eq!(PlaceList::read(text.as_bytes()).unwrap().apply(&mut city).ids(), report.ids());
    assert_eq!(city, once);
}

#[test]
fn the_publishers_check_names_each_bad_row() {
    let (city, report) = applied(
        "id,name,lat,lon,opening_hours\na,Swapped,-9.199,38.7\nnode/4,,,,when sunny\nb,Chapel,38.7054,-9.199\nc,Abroad,48.8,2.3\nway/99",
    );
    let remarks: Vec<String> = report.remarks.iter().map(ToString::to_string).collect();
    for (row, cause) in [
        (2, "swapped"),
        (3, "hours"),
        (4, "no footpath"),
        (5, "outside the city"),
        (6, "no place has this id"),
    ] {
        assert!(
            remarks
                .iter()
                .any(|text| text.starts_with(&format!("row {row} ")) && text.contains(cause)),
            "{remarks:?}"
        );
    }
    assert_eq!((city.place("a").unwrap().at.lat, city.place("c")), (38.7, None));
    assert_eq!(
        city.place("node/4").unwrap().opening_hours.as_deref(),
        Some("Tu-Su 10:00-18:00; PH off")
    );
}

#[test]
fn a_list_alone_is_a_city_of_estimates() {
    let list =
        PlaceList::read(b"name,lat,lon\nCoaster,48.870,2.78\nWheel,48.879,2.78\nHome,52.5,13.4")
            .unwrap();
    let (city, report) = list.to_city(&PackOptions::default()).unwrap();
    assert_eq!(
        (city.meta.zone.name.as_str(), city.places.len(), report.remarks.len()),
        ("Europe/Paris", 2, 1)
    );
    let walk =
        Router::new(&city, Walker::default()).walk(city.places[0].at, city.places[1].at).unwrap();
    assert_eq!((walk.estimated, walk.metres / 10), (true, 130));
}

#[test]
fn the_commands_pack_a_list_and_print_it() {
    let folder = tempfile::tempdir().unwrap();
    let [list, output] =
        ["list.csv", "town.flaneur"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&list, "id,name,lat,lon,category\nmill,Old Mill,38.7,-9.199,museum\n,Lookout")
        .unwrap();
    let run =
        |args: &[&str]| Command::new(env!("CARGO_BIN_EXE_flaneur")).args(args).output().unwrap();

    let printed: serde_json::Value =
        serde_json::from_slice(&run(&["places", &list, "--json"]).stdout).unwrap();
    assert_eq!(
        [
            &printed["places"][0]["id"],
            &printed["places"][0]["category"],
            &printed["unplaced"][0]["name"]
        ],
        ["mill", "museum", "Lookout"]
    );

    let pack = ["pack", "tests/samples/town.osm.pbf", "--places", &list, "-o", &output, "--strict"];
    assert_eq!((run(&pack).status.code(), fs::exists(&output).unwrap()), (Some(1), false));
    assert!(String::from_utf8_lossy(&run(&pack[..6]).stderr).contains("row 3 (Lookout)"));
    assert!(City::from_bytes(&fs::read(&output).unwrap()).unwrap().place("mill").is_some());
    assert_eq!(
        run(&[&pack[..5], &[&list]].concat()).status.code(),
        Some(1),
        "an input is not overwritten"
    );
    assert_eq!(run(&pack[..2]).status.code(), Some(2));
}
