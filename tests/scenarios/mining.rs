//! Visit data in all its forms becomes trips, and a city keeps only figures of them.

use std::{fs, io::Read, process::Command};

use flaneur::{
    city::{Basemap, City, CityFile, Kind, Part, Town, VisitFigures},
    export::{photo_table, visit_tables},
    import::{
        NamedFile, PackOptions, Supplement,
        visits::{self, read_history, read_photo_positions, read_tracks, read_visits},
    },
    mining::{
        Discovery, Evidence, History, MineOptions, Mined, When, simulate, trigram_similarity,
    },
    units::{AgeBand, LatLon, PartyKind},
};

/// Blocks 0, 5 and 10 along a street at 45 N, in a zone an hour ahead of UTC in winter.
const PLACES: &str = "poiID;poiName;lat;long;theme
1;Leaning_Tower;45.0;10.0;Landmark
2;St_Mary%27s_Church;45.0;10.00636;Worship
3;Town_Museum;45.0;10.01272;Museum
";

fn try_mine(
    files: &[(&str, &[u8])],
    city: Option<&City>,
    options: &MineOptions,
) -> Result<Mined, String> {
    let mut evidence = Evidence::default();
    for (name, bytes) in files {
        read_visits(&mut evidence, name, bytes).map_err(|error| error.to_string())?;
    }
    evidence.mine(city, options, &mut |_| ()).map_err(|error| error.to_string())
}

fn mine(rows: &str) -> Mined {
    let files = [("places", PLACES.as_bytes()), ("rows", rows.as_bytes())];
    try_mine(&files, None, &MineOptions::default()).unwrap()
}

/// Such as "ann: 1 10:00+30 2 11:00+0", with the minutes after each plus.
fn trips(history: &History) -> Vec<String> {
    let trips = history.outings.iter().map(|outing| {
        let calls = outing.calls.iter().map(|call| {
            let clock = call.clock().map_or("?".into(), |at| at.format("%H:%M").to_string());
            format!(" {} {clock}+{}", history.pois[call.poi as usize].id, call.seconds() / 60)
        });
        format!("{}:{}", history.visitors[outing.visitor as usize], calls.collect::<String>())
    });
    trips.collect()
}

const PHOTOS: &str = "user,dateTaken,dateUpload,lat,lon,tags
ann,2026-03-02 11:00,,45.0008,10.00636,
ann,2026-03-02 10:00,,45.0,10.0001,
ann,2026-03-02 10:30,,45.0,10.0,
ann,2026-03-02 10:45,,45.001,10.00636,
ann,2026-03-02 19:00,,45.005,10.0,italy townmuseum
ann,2026-03-03 03:01,,45.0,10.0,
ann,2000-01-01 00:00,,45.0,10.0,
ann,2026-03-09 10:00,2026-03-04,45.0,10.0,
ann,0000-00-00 00:00:00,,45.0,10.0,
ann,2026-03-02 12:00,,-45.0,10.0,
ann,2026-03-02 12:05,,0,0,
local,2026-01-02 10:00,,45.0,10.0,
local,2026-01-24 10:00,,45.0,10.0,
";

#[test]
fn photos_become_trips_and_every_row_is_accounted_for() {
    let Mined { history, report: r, .. } = mine(PHOTOS);
    // 89 m from the church is a match and 111 m is not. Eight hours part no trip; a minute more does.
    assert_eq!(trips(&history), ["ann: 1 10:00+30 2 11:00+0 3 19:00+0", "ann: 1 03:01+0"]);
    assert_eq!((r.rows, r.used, r.matched_by_tags, r.unmatched), (13, 5, 1, 1));
    assert_eq!(
        (r.bad_clocks, r.far_off, r.no_position, r.residents, r.resident_rows),
        (3, 1, 1, 1, 2)
    );
    assert_eq!(r.set_aside().iter().map(|kind| kind.1).sum::<usize>() + r.used, r.rows);
    assert_eq!(history.pois[1].name, "St Mary's Church");
    // "tower" has 3 of the 10 runs of three letters in "leaningtower", which is not over 0.3.
    assert_eq!(trigram_similarity("tower", "Leaning Tower"), 0.3);
}

#[test]
fn a_table_saved_another_way_gives_the_same_trips() {
    let other = "\u{feff}My photos\r\n\r\nLATITUDE;Longitude;Date;Time;Owner;Photo ID\r\n\
                 45,0;10,0001;02.03.2026;10:00;ann;1\r\n;;;;;\r\n45,0;10,0;02.03.2026;10:30;ann;2\r\n";
    assert_eq!(trips(&mine(other).history), ["ann: 1 10:00+30"]);
    let serial = "user,place,time\n7.0,1.0,46083.375\n7,1,46083.4375\n";
    assert_eq!(trips(&mine(serial).history), ["7: 1 09:00+90"]);
}

#[test]
fn a_late_return_does_not_lengthen_a_visit() {
    let rows = "user,place,time\na,1,2026-03-02 09:00\na,2,2026-03-02 09:05\na,1,2026-03-02 09:20\n\
                a,3,2026-03-02 11:00\na,1,2026-03-02 17:00\na,1,2026-03-02 17:10\na,9,2026-03-02 18:00";
    let mined = mine(rows);
    assert_eq!(trips(&mined.history), ["a: 1 09:00+20 2 09:05+0 3 11:00+0"]);
    assert_eq!(mined.report.unknown_places, 1);
}

#[test]
fn given_trips_stay_whole_and_in_order_whatever_their_clocks() {
    let traj = "userID,trajID,poiID,startTime,endTime,#photo,trajLen,poiDuration
u,7,3,1772445600,1772445600,1,3,0
u,7,2,1772445600,1772446200,2,3,600
u,7,1,1772442000,1772442000,1,3,0
u,8,1,6,6,1,1,0
";
    let far = format!("{PLACES}4;Misplaced;35.6;139.7;Park\n");
    let mined = read_history(far.as_bytes(), traj.as_bytes(), &MineOptions::default()).unwrap();
    assert_eq!(trips(&mined.history), ["u: 1 10:00+0 3 11:00+0 2 11:00+10", "u: 1 ?+0"]);
    assert_eq!(
        (mined.report.bad_clocks_kept, &mined.report.far_places[..]),
        (1, &["4".to_owned()][..])
    );
    let sorted =
        |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&visit_tables(&mined)[1]), sorted(traj));

    let options = MineOptions {
        clock_zone: Some("australia/melbourne".into()),
        recut: true,
        ..Default::default()
    };
    let shifted = read_history(far.as_bytes(), traj.as_bytes(), &options).unwrap();
    assert_eq!(trips(&shifted.history), ["u: 1 20:00+0 3 21:00+0 2 21:00+10"]);
}

#[test]
fn the_other_public_forms_are_read() {
    let by_photo = "\"id\";\"nsid\";\"takenUnix\";\"poiID\";\"seqID\"\n\
                    1;\"n\";1772442000;1;4\n2;\"n\";1772445600;2;4\n3;\"n\";1772452800;1;4\n";
    assert_eq!(trips(&mine(by_photo).history), ["n: 1 10:00+180 2 11:00+0"]);
    let trip_builder = "5\t2;3;1772442000;1772442600\t1;1;1772445600;1772445600\n";
    assert_eq!(trips(&mine(trip_builder).history), ["5: 2 10:00+10 1 11:00+0"]);

    let check_ins = "userId,venueId,venueCategory,latitude,longitude,utcTimestamp\n\
                     470,4b,Bar,45.0,10.0,Mon Mar 02 18:00:09 +0000 2026\n";
    let people = "user,age,party,place,rating\n470,30-44,Family,4b,4\n";
    let files = [("a", check_ins.as_bytes()), ("b", people.as_bytes())];
    let history = try_mine(&files, None, &MineOptions::default()).unwrap().history;
    assert_eq!(
        (trips(&history), history.pois[0].label()),
        (vec!["470: 4b 19:00+0".into()], "Bar 4b".into())
    );
    let about = history.about(0);
    assert_eq!((about.age, about.party), (Some(AgeBand::From30), Some(PartyKind::Family)));
    assert_eq!(history.ratings[0].stars, 4.0);
    let files = [("a", check_ins.as_bytes()), ("b", b"id,name,lat,lon\n4b,The Anchor,45.01,10.0")];
    let pois = try_mine(&files, None, &MineOptions::default()).unwrap().history.pois;
    assert_eq!(pois.iter().map(|poi| poi.label()).collect::<Vec<_>>(), ["The Anchor"]);
}

/// A JPEG with no picture in it.
pub fn photo_file(at: LatLon, taken: &str) -> Vec<u8> {
    use exif::{Field, In, Tag, Value};
    let text = |text: &str| Value::Ascii(vec![text.into()]);
    let angle = |degrees: f64| {
        let milliseconds = (degrees.abs() * 3.6e6).round() as u32;
        let parts = [(milliseconds / 3_600_000, 1), (0, 1), (milliseconds % 3_600_000, 1000)];
        Value::Rational(parts.map(Into::into).into())
    };
    let fields = [
        (Tag::DateTimeOriginal, text(taken)),
        (Tag::GPSLatitude, angle(at.lat)),
        (Tag::GPSLatitudeRef, text(if at.lat < 0.0 { "S" } else { "N" })),
        (Tag::GPSLongitude, angle(at.lon)),
        (Tag::GPSLongitudeRef, text(if at.lon < 0.0 { "W" } else { "E" })),
    ];
    let fields = fields.map(|(tag, value)| Field { tag, ifd_num: In::PRIMARY, value });
    let (mut writer, mut tiff) =
        (exif::experimental::Writer::new(), std::io::Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut tiff, false).unwrap();
    let length = (tiff.get_ref().len() as u16 + 8).to_be_bytes();
    [b"\xff\xd8\xff\xe1", &length[..], b"Exif\0\0", tiff.get_ref(), b"\xff\xd9"].concat()
}

#[test]
fn photo_files_and_tracks_belong_to_their_folders() {
    let tower = Town::corner(0, 0);
    let [first, last] =
        ["10:00", "10:25"].map(|at| photo_file(tower, &format!("2026:03:02 {at}:00")));
    let gpx = r#"<?xml version="1.0"?><gpx><wpt lat="1" lon="1"/><trk><trkseg>
        <trkpt lat="45.0" lon="10.00636"><time>2026-03-02T10:00:00Z</time></trkpt>
        <trkpt lat="45.0001" lon="10.00636"><time>2026-03-02T10:15:00Z</time></trkpt>
        <trkpt lat="45.0" lon="10.01"><time>2026-03-02T10:19:00Z</time></trkpt></trkseg></trk></gpx>"#;
    let plt = "Geolife trajectory\r\nWGS 84\r\nAltitude is in Feet\r\nReserved 3\r\n0,2\r\n0\r\n\
               45.0,10.01272,0,1,1.0,2026-03-02,13:00:00\r\n45.0,10.01272,0,1,1.0,2026-03-02,13:40:00\r\n";
    let files = [
        ("places.csv", PLACES.as_bytes()),
        ("ann/1.jpg", &first),
        ("ann/2.jpg", &last),
        ("ann/cut.jpg", &last[..30]),
        ("ann/walk.gpx", gpx.as_bytes()),
        ("007/Trajectory/a.plt", plt.as_bytes()),
    ];
    let mined = try_mine(&files, None, &MineOptions::default()).unwrap();
    assert_eq!(trips(&mined.history), ["ann: 1 10:00+25 2 11:00+15", "007: 3 14:00+40"]);
    assert_eq!((mined.report.fixes, mined.report.stays, mined.report.bad_clocks), (5, 2, 1));

    let south_west = LatLon { lat: -30.03, lon: -51.23 };
    let (positions, _) = read_photo_positions(&photo_file(south_west, "")).unwrap();
    assert!(positions[0].metres_to(south_west) < 0.1);
    let taxis = read_tracks(b"taxi_id,time,lat,lon\n1,9,45,10\n2,5,45,11\n1,7,45,12\n").unwrap();
    let times = |taxi: usize| taxis[taxi].fixes.iter().flat_map(|fix| fix.time).collect::<Vec<_>>();
    assert_eq!((times(0), times(1)), (vec![When::Utc(7), When::Utc(9)], vec![When::Utc(5)]));
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let cases = [
        ("", "no rows"),
        ("a,b\n1,2\n", "this is not visit data"),
        ("user,time,lat,lon\na,2026-03-02,north,10\n", "rows.csv: line 2: \"north\" under \"lat\""),
        ("user,time,lat,lon\na,02/03/2026,45,10\n", "day or the month first"),
        ("user,time,place\na,2026-03-02,7\n", "give their table of places"),
        ("<gpx><trk>", "cut off"),
        ("id,lat,lon\n1,45,10\n1,46,10\n", "another place already has the id"),
        (PLACES, "hold no photos"),
    ];
    for (text, cause) in cases {
        let error = try_mine(&[("rows.csv", text.as_bytes())], None, &MineOptions::default());
        assert!(error.as_ref().is_err_and(|error| error.contains(cause)), "{text}: {error:?}");
    }
    let with = |options| try_mine(&[("", PHOTOS.as_bytes())], None, &options).unwrap_err();
    assert!(with(MineOptions { least_visitors: 1, ..Default::default() }).contains("from 3"));
    assert!(
        with(MineOptions { clock_zone: Some("Mars".into()), ..Default::default() })
            .contains("zone")
    );
}

/// Sights 400 m apart, so that no photo can be taken for another's.
pub fn spread_town() -> Town {
    let mut town = Town::grid(13, 13);
    let kinds = [Kind::Museum, Kind::Park, Kind::Church, Kind::Viewpoint];
    for (index, kind) in (0..16).zip(kinds.into_iter().cycle()) {
        town.place(&format!("Sight {index}"), kind, index % 4 * 4, index / 4 * 4).fame =
            80 - 2 * index as u8;
    }
    town
}

#[test]
fn the_trips_of_simulated_visitors_are_recovered_from_their_photos() {
    let city = spread_town().city();
    let truth = simulate(&city, 300, 1);
    assert!(
        truth.simulated && truth == simulate(&city, 300, 1) && truth != simulate(&city, 300, 2)
    );
    let evidence = Evidence::simulated(&truth, 1);
    let mined = evidence.clone().mine(None, &MineOptions::default(), &mut |_| ()).unwrap();
    let report = &mined.report;
    assert!(
        report.simulated && report.residents > 0 && report.far_off > 0 && report.bad_clocks > 0
    );
    // A photo taken on the way may still fall at a sight that is passed.
    let found = mined.history.sequences();
    let is_within =
        |real: &Vec<usize>, mined: &Vec<usize>| real.iter().all(|poi| mined.contains(poi));
    let recovered = truth.outings.iter().zip(truth.sequences()).filter(|(real, places)| {
        let mut own = mined.history.outings.iter().zip(&found);
        own.any(|(outing, mined)| outing.visitor == real.visitor && is_within(places, mined))
    });
    assert!(recovered.count() * 100 > truth.outings.len() * 92);

    let table = photo_table(&evidence);
    for method in [Discovery::MeanShift, Discovery::PDbscan] {
        let options = MineOptions {
            discover: Some(method),
            radius: 20.0,
            least_visitors: 20,
            ..Default::default()
        };
        let pois = try_mine(&[("", table.as_bytes())], None, &options).unwrap().history.pois;
        assert_eq!(pois.len(), city.places.len(), "{method:?}");
        assert!(
            city.places
                .iter()
                .all(|place| pois.iter().any(|poi| poi.at.metres_to(place.at) < 15.0))
        );
    }
}

#[test]
fn figures_are_of_distinct_visitors_and_small_cells_are_hidden() {
    let mut rows = "user,place,time,leave\n".to_owned();
    let mut visit = |who: &str, place: u8, day: &str, from: &str, until: &str| {
        rows += &format!("{who},{place},2026-{day} {from},2026-{day} {until}\n");
    };
    for (who, until) in [("a", "10:10"), ("b", "10:20"), ("c", "10:30"), ("d", "10:40")] {
        visit(who, 1, "03-02", "10:00", until);
        visit(who, 2, "03-02", "11:00", "11:00");
    }
    visit("e", 1, "07-02", "15:00", "15:50");
    for day in ["03-03", "03-04", "03-05"] {
        visit("a", 3, day, "09:00", "09:30");
    }
    let figures = mine(&rows).history.figures(&[Some("tower"), Some("church"), Some("museum")], 3);
    let [tower, church] = &figures.places[..] else { panic!("one visitor thrice is one visitor") };
    // Of 10, 20, 30, 40 and 50 minutes. The ways to the church take 50, 40, 30 and 20.
    assert_eq!((tower.visitors, tower.minutes, church.minutes), (5, Some([30, 40]), None));
    assert_eq!((tower.hours[10], tower.hours[15], tower.months[2], tower.months[6]), (4, 0, 4, 0));
    assert_eq!((figures.months[2], figures.months[6]), (8, 0));
    let [step] = figures.moves[..] else { panic!("there is one move") };
    assert_eq!((step.from, step.to, step.visitors, step.minutes), (0, 1, 4, Some(30)));
}

/// The file's own bytes, and whatever any stretch of them inflates to.
fn all_contents(file: &[u8]) -> String {
    let mut all = file.to_vec();
    for start in 0..file.len() {
        let _ =
            flate2::read::DeflateDecoder::new(&file[start..]).take(1 << 20).read_to_end(&mut all);
    }
    String::from_utf8_lossy(&all).into_owned()
}

#[test]
fn no_id_and_no_trail_enters_a_city_file() {
    let mined_as = |prefix: &str, loner: &str| {
        let mut rows = "user,trip,place,time\n".to_owned();
        for (who, place) in (0..6).flat_map(|who| [(who, 1), (who, 2)]) {
            rows +=
                &format!("{prefix}{who},{prefix}trip{who},{place},2026-03-02 1{place}:0{who}\n");
        }
        mine(&(rows + loner))
    };
    let city_of = |mined: &Mined| {
        let mut city = visits::city_of_visits(mined, 5, &PackOptions::default()).unwrap();
        visits::store_visits(&mut city, mined, 5, true).unwrap();
        CityFile::write(&city, &Basemap::default())
    };
    let file = city_of(&mined_as("secret", ""));
    let contents = all_contents(&file);
    assert!(contents.contains("Leaning Tower") && !contents.contains("secret"));
    // Neither other ids nor one more person's visit to a lonely place changes a byte.
    assert_eq!(city_of(&mined_as("other", "loner,x,3,2026-08-01 23:00\n")), file);
}

#[test]
fn figures_follow_their_places_into_a_city_and_its_next_edition() {
    let mut town = Town::grid(12, 2);
    town.place("Torre", Kind::Tower, 0, 0);
    town.place("Bench", Kind::Art, 5, 0).fame = 90;
    town.place("St Mary's Church", Kind::Church, 6, 1);
    let rows =
        (0..18).map(|row| format!("{},{},2026-03-02 1{}:00\n", row / 3, row % 3 + 1, row % 3));
    let (city, mined) =
        (town.city(), mine(&format!("user,place,time\n{}", rows.collect::<String>())));
    let matched = visits::match_places(&mined.history, &city);
    let names: Vec<_> =
        matched.iter().map(|found| found.map(|at| &*city.places[at].name)).collect();
    assert_eq!(names, [Some("Torre"), Some("St Mary's Church"), None]);

    let (mut stored, mut next) = (city.clone(), city.clone());
    visits::store_visits(&mut stored, &mined, 5, true).unwrap();
    assert_eq!(
        stored.places.last().map(|new| (&*new.name, new.kind)),
        Some(("Town Museum", Kind::Museum))
    );
    let bytes = visits::figures_file(&city, &mined, 5, true).unwrap();
    Supplement::Visits.add(&mut next, &[NamedFile { name: "figures", bytes: &bytes }]).unwrap();
    assert_eq!(next, stored);
    assert!(visits::store_visits(&mut next, &mined, 7, true).is_err() && next == stored);

    let mut figures: VisitFigures = stored.parts.get().unwrap().unwrap();
    figures.moves[0].to = 99;
    assert_eq!(VisitFigures::read(&figures.write()), None);
}

#[test]
fn the_command_writes_tables_a_city_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("town.flaneur"), CityFile::write(&spread_town().city(), &Basemap::default()))
        .unwrap();
    let run = |words: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
        command.current_dir(folder.path()).arg("mine").args(words.split(' ')).output().unwrap()
    };
    let json =
        |words: &str| serde_json::from_slice::<serde_json::Value>(&run(words).stdout).unwrap();
    let first = json("--simulate 200 --city town.flaneur --tables out -o with.flaneur --json");
    assert_eq!(first["report"]["simulated"], true);
    let figures = City::from_bytes(&fs::read(path("with.flaneur")).unwrap()).unwrap().parts.get();
    assert!(figures.unwrap().is_some_and(|figures: VisitFigures| figures.simulated));

    let again = json("out/poi.csv out/traj.csv --clock-zone Etc/GMT-1 -o Mined.flaneur --json");
    assert_eq!(again["report"]["simulated"], true);
    assert_eq!(again["report"]["visits"], first["report"]["visits"]);
    assert_eq!(again["report"]["byHour"], first["report"]["byHour"]);
    let made = City::from_bytes(&fs::read(path("Mined.flaneur")).unwrap()).unwrap();
    assert_eq!((&*made.meta.name, made.places.len(), made.streets.is_empty()), ("Mined", 16, true));
    let failure = run("out/traj.csv --json");
    assert_eq!((failure.status.code(), failure.stdout.len()), (Some(1), 0));
}
