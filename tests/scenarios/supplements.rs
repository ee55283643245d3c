//! Tables of further data, as people save them.

use flaneur::{
    city::{Basemap, City, CityFile, Crowds, Evidence, Marks, Queues, Town},
    import::{NamedFile, Supplement, sheet},
};

use crate::{conditions::with, pleasant_ways::along, trips::*};

fn add(kind: Supplement, tables: &[&str]) -> (City, Result<Vec<String>, String>) {
    let files: Vec<_> =
        tables.iter().map(|t| NamedFile { name: "t.csv", bytes: t.as_bytes() }).collect();
    let mut city = old_town().city();
    let outcome = kind.add(&mut city, &files).map_err(|error| error.to_string());
    (city, outcome)
}

#[test]
fn every_spelling_of_a_table_gives_the_same_queues() {
    let clean = "place,weekday,hour,minutes\nCastle,Thursday,14,12.5\nCastle,Friday,9,40\n";
    let expected = with(old_town().city(), Supplement::Queues, clean);
    for table in [
        "\u{feff}Waits in May\r\n\r\nPLACE;Day;Time;Wait\r\n;;;\r\ncastle;th;2:00 pm;12,5\r\nCASTLE;FRI;09h00;40\r\n",
        "id\tdate\thour\tseconds\nnode/3\t13/05/2027\t14.0\t750\nnode/3\t7/5/27\t9\t2400\nTotal\t\t\t3150",
        "Attraction,Date,Wait Time\nCastle,5/7/2027 9:15,40\nCastle,5/13/2027 14:59,12.5\n",
        "name|date|minutes\nCastle|6.5.2027 14:00|12,5\nCastle|Fri, 7 May 2027 09:00|40\nCastle|2027-05-07T10:00|NA",
    ] {
        assert_eq!(
            with(old_town().city(), Supplement::Queues, table).parts,
            expected.parts,
            "{table}"
        );
    }
    let queues: Queues = expected.parts.get().unwrap().unwrap();
    let week = queues.0.of(expected.place(CASTLE).unwrap()).unwrap();
    assert_eq!(
        [9, 14, 20].map(|hour| week.at(chrono::Weekday::Mon, hour * 3600 + 1800)),
        [40.0, 13.0, 13.0]
    );
    assert_eq!(
        City::from_bytes(&CityFile::write(&expected, &Basemap::default())).unwrap(),
        expected
    );
}

#[test]
fn a_broken_table_is_refused_by_file_and_line_and_changes_nothing() {
    let good = "place,hour,minutes\nZoo,10,5\n";
    for (table, fault) in [
        (
            "place,hour,minutes\n\nCastle,9,5\nCastle,10,soon\n",
            "line 4: \"soon\" under \"minutes\" is not a number",
        ),
        ("place,hour,minutes\nCastle,9,5,5\n", "line 2: it has more cells than the header"),
        (
            "place,date,minutes\nCastle,3/4/2027 10:00,5\n",
            "line 2: \"3/4/2027 10:00\" could have the day or the month first",
        ),
        ("place,day,hour,minutes\nCastle,1,10,5\n", "line 2: \"1\" under \"weekday\" is not a day"),
        ("place,date,minutes\nCastle,2027-05-11,5\n", "line 2: \"hour\" is empty"),
        ("place,minutes\nCastle,5\n", "the table has no column called \"hour\""),
        ("place,hour,minutes\n", "the table has no rows"),
        ("%PDF-1.7", "this is not a table"),
    ] {
        let (city, outcome) = add(Supplement::Queues, &[good, table]);
        assert!(
            outcome.as_ref().unwrap_err().starts_with(&format!("t.csv: {fault}")),
            "{outcome:?}"
        );
        assert_eq!(city, old_town().city());
    }
}

#[test]
fn absurd_waits_and_unknown_places_are_counted() {
    let (_, remarks) =
        add(Supplement::Queues, &["place,hour,minutes\nZoo,9,5\nZoo,9,45231\nMoon Base,9,5"]);
    let expected = [
        "Places with queues: 1.",
        "No place was found for \"Moon Base\".",
        "Waits left out as negative or over 6 hours: 1.",
    ];
    assert_eq!(remarks.unwrap(), expected);
}

#[test]
fn a_place_takes_the_counts_of_its_nearest_sensor() {
    let [a, b] = [Town::corner(3, 9), Town::corner(4, 9)];
    let sensors =
        format!("Sensor ID,Latitude,Longitude\n1,{},{}\n2,{},{}\n", a.lat, a.lon, b.lat, b.lon);
    let counts = "Date,Hour,SensorID,Count\n01-Mar-2027,9,1,\"1,500\"\n01-Mar-2027,9,2,6000\n";
    let (city, _) = add(Supplement::Crowds, &[counts, &sensors]);
    let crowds: Crowds = city.parts.get().unwrap().unwrap();
    assert_eq!(
        crowds.0.of(city.place(CASTLE).unwrap()).unwrap().at(chrono::Weekday::Mon, 0),
        250.0
    );
    assert!(crowds.0.of(city.place(ZOO).unwrap()).is_none());
    assert!(add(Supplement::Crowds, &[counts]).1.unwrap_err().contains("sensors' lat and lon"));
}

#[test]
fn one_photographers_trail_never_enters_a_city() {
    let trail = along(5, "user", &["solo", "solo", "solo"]);
    assert!(add(Supplement::Photos, &[&trail]).1.unwrap_err().contains("3 photographers"));
    let (city, _) = add(Supplement::Photos, &[&trail, &along(2, "user", &["a", "b", "c"])]);
    let marks: Marks = city.parts.get().unwrap().unwrap();
    let row = flaneur::city::Point::from(Town::corner(0, 2)).lat;
    assert!(
        marks.of(Evidence::Photos).all(|(at, count)| (at.lat - row).abs() < 2000 && count == 3.0)
    );
}

#[test]
fn moments_keep_their_clock_and_their_offset() {
    let read =
        |text| sheet::stamp(text, || None).map(|stamp| (stamp.shown.to_string(), stamp.offset));
    let noon = |offset| Some(("2027-05-11 12:30:00".to_owned(), offset));
    assert_eq!(read("2027:05:11 12:30:00"), noon(None));
    assert_eq!(read("May 11, 2027 12:30 PM"), noon(None));
    assert_eq!(read("2027-05-11T12:30:00.250-03:30"), noon(Some(-12_600)));
    assert_eq!(read("1810038600000"), noon(Some(0)));
    assert!(
        ["", "noon", "2027-02-30", "2027-05-11 12:3", "1e300"]
            .into_iter()
            .all(|text| read(text).is_none())
    );
}
