use std::io::{Cursor, Write};

use flaneur::{
    city::Kind,
    import::{Entry, ListError, PlaceList},
};

fn read(text: &str) -> PlaceList {
    PlaceList::read(text.as_bytes()).unwrap()
}

fn brief(list: &PlaceList) -> String {
    let brief = |entry: &Entry| {
        entry
            .at
            .map_or(entry.label(), |at| format!("{} {:.4} {:.4}", entry.label(), at.lat, at.lon))
    };
    list.entries.iter().map(brief).collect::<Vec<_>>().join("; ")
}

/// The one entry of a table with one more column.
fn cell(heading: &str, value: &str) -> (Entry, usize) {
    let mut list = read(&format!("name\t{heading}\nX\t{value}"));
    (list.entries.remove(0), list.remarks.len())
}

fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    zip.write_all(contents).unwrap();
    zip.finish().unwrap().into_inner()
}

const BOTH: &str = "Old Mill 38.7012 -9.1985; Lookout";
const KML: &str = "<kml><Document><name>Trip</name><Placemark><name><![CDATA[Old Mill]]></name><Point><coordinates>
    -9.1985,38.7012,0 </coordinates></Point></Placemark><Placemark><name>Lookout</name></Placemark>
    <Placemark><name>Track</name><LineString><coordinates>1,2 3,4</coordinates></LineString></Placemark></Document></kml>";

#[test]
fn every_format_gives_the_same_places() {
    let texts = [
        "name,lat,lon\nOld Mill,38.7012,-9.1985\nLookout,,",
        "\u{feff}Our trip\r\n\r\n Name ;Latitude;LNG\r\nOld Mill;38,7012;-9,1985\r\n;;\r\nLookout;0;0\r\n",
        "Sehenswürdigkeit\tLon\tLat\nOld Mill\t-9.1985\t38.7012\nLookout",
        "WKT,name\n\"POINT (-9.1985 38.7012)\",Old Mill\n,Lookout",
        "Title,Note,URL\nOld Mill,,\"https://www.google.com/maps/place/x/@1.5,2.5,17z/data=!3d38.7012!4d-9.1985\"\nLookout,,",
        "```md\n| Name | Lat | Lon |\n|---|:--|--|\n| Old Mill | 38.7012 | -9.1985 |\n| Lookout | | |\n| Total | | |\n```",
        "1. Old Mill, 38.7012, -9.1985\n\n- Lookout",
        KML,
        "<gpx><metadata><name>Trip</name></metadata><wpt lat='38°42′4.3″N' lon='9° 11.91&apos; W'><name>Old Mill (Vila, see)</name></wpt><wpt><name>Lookout</name></wpt></gpx>",
        r#"{"features": [{"geometry": {"type": "Point", "coordinates": [-9.1985, 38.7012]}, "properties": {"Title": "Old Mill", "Location": {"Business Name": "Mill Ltd"}}},
            {"geometry": {"type": "Point", "coordinates": [0, 0]}, "properties": {"location": {"name": "Lookout"}}}]}"#,
        r#"{"features": [{"geometry": {"type": "Polygon", "coordinates": [[[-9.1984, 38.7011], [-9.1986, 38.7013]]]}, "properties": {"name": "Old Mill"}},
            {"geometry": null, "properties": {"google_maps_url": "http://maps.google.com/?q=Lookout"}}]}"#,
        "{{pagebanner|x}}\n* {{see\n| name=[[Mills|Old Mill]] | lat=38.7012 | long=-9.1985 | content={{a|b}} }}\n* {{listing|type=do|name='''Lookout'''|lat=}}",
    ];
    for text in texts {
        assert_eq!(brief(&read(text)), BOTH, "{text}");
    }
    assert_eq!(brief(&PlaceList::read(&zipped("doc.kml", KML.as_bytes())).unwrap()), BOTH);
    let workbook = PlaceList::read(include_bytes!("../samples/list.xlsx")).unwrap();
    assert_eq!((brief(&workbook).as_str(), workbook.entries[0].minutes), (BOTH, Some(90)));
}

#[test]
fn pasted_names_stay_whole() {
    assert_eq!(
        brief(&read("Pier 39\nTower, The\nStudio 54, 2\nPlace")),
        "Pier 39; Tower, The; Studio 54, 2; Place"
    );
}

#[test]
fn coordinates_are_read_in_every_spelling() {
    let spellings = [
        "48°51'30\"N 2°17'40\"E",
        "48°51'30\"N2°17'40\"E",
        "48° 51′ 30″ N, 2° 17′ 40″ E",
        "48°51.5' N, 2.2944°",
        "N 48°51.5' E 2°17.667'",
        "2°17'40''E 48°51'30''N",
        "48,8583 2,2944",
        "48,8583; 2,2944",
        "(48.8583,2.2944)",
        "48,8583, 2,2944",
        "geo:48.8583,2.2944",
        "48.8583N 2.2944e",
        "48 51 30 N 2 17 40 E",
    ];
    for text in spellings {
        let at = cell("coordinates", text).0.at.expect(text);
        assert!((at.lat - 48.8583).abs() + (at.lon - 2.2944).abs() < 2e-4, "{text}: {at:?}");
    }
    assert_eq!(brief(&read("name\tlat\tlon\nX\t0°30' S\t−0°15'")), "X -0.5000 -0.2500");
    for text in
        ["48°61'N 2°E", "48N 2N", "-48°N 2°E", "48.8583", "488583 22944", "95 N 2 E", "here"]
    {
        let (entry, remarks) = cell("coordinates", text);
        assert_eq!((entry.at, remarks), (None, 1), "{text}");
    }
}

#[test]
fn hours_minutes_prices_and_categories_are_read_as_people_write_them() {
    let hours = [
        ("Daily 10:00–18:00", "10:00-18:00"),
        ("Tu–Su 10AM–6PM", "Tu-Su 10:00-18:00"),
        ("M W F 2-6pm", "Mo,We,Fr 14:00-18:00"),
        ("9.30 to 17.00, closed on Mondays", "09:30-17:00; Mo off"),
    ];
    for (text, rule) in hours {
        assert_eq!(
            cell("hours", text),
            (Entry { opening_hours: Some(rule.into()), ..cell("hours", "").0 }, 0)
        );
    }
    assert_eq!(["9-5", "T 10:00-12:00", "ask Bob"].map(|text| cell("hours", text).1), [1; 3]);
    assert_eq!(
        ["90", "90,0", "90 min", "1:30", "1h30", "1.5 h", "01:30:00"].map(|text| cell(
            "minutes", text
        )
        .0
        .minutes),
        [Some(90); 7]
    );
    assert_eq!(["0", "-5", "long"].map(|text| cell("minutes", text).1), [1; 3]);
    let prices = ["12.5", "12,50 €", "¥1,500", "1.234,50", "Free", "-3"]
        .map(|text| cell("price", text).0.price_cents);
    assert_eq!(prices, [Some(1250), Some(1250), Some(150_000), Some(123_450), Some(0), None]);
    let kinds =
        ["MUSEUM", "Churches", "theme park", "thing"].map(|text| cell("category", text).0.kind);
    assert_eq!(kinds, [Some(Kind::Museum), Some(Kind::Church), Some(Kind::ThemePark), None]);
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let list = read(
        "name,lat,lon,category\r\nA,38.70,-9.19\r\n\r\nB,38,71,-9,19\r\nC,-9.18,38.72\r\nD,38.73,-9.17\r\nE,38.7,-9.1\r\n,,,park",
    );
    assert_eq!(
        brief(&list),
        "A 38.7000 -9.1900; B; C 38.7200 -9.1800; D 38.7300 -9.1700; E 38.7000 -9.1000"
    );
    let mut named: Vec<&str> = list.remarks.iter().map(|remark| remark.source.as_str()).collect();
    named.sort();
    assert_eq!(named, ["row 4", "row 5", "row 8"]);
}

#[test]
fn what_is_no_list_or_too_large_is_refused() {
    let error = |bytes: &[u8]| PlaceList::read(bytes).unwrap_err();
    assert_eq!(error(b" \n"), ListError::Empty);
    assert_eq!(error(b"\xff\xd8\xff\xe0\0\x10JFIF"), ListError::Foreign);
    assert_eq!(error(b"name\nCaf\xe9"), ListError::Encoding(2));
    assert!(matches!(error(&KML.as_bytes()[..150]), ListError::Xml(_)));
    assert!(
        error(format!("<kml>{}", "<Folder>".repeat(500)).as_bytes()).to_string().contains("nested")
    );
    assert!(matches!(error("{\"a\":".repeat(5000).as_bytes()), ListError::Damaged(_)));
    assert_eq!(error("x\n".repeat(100_001).as_bytes()), ListError::TooLong);
    assert_eq!(error(&zipped("doc.kml", &vec![b' '; 65 << 20])), ListError::TooLarge);
}

#[test]
fn a_saved_list_of_version_1_opens_and_a_newer_one_is_refused() {
    let saved = include_str!("../samples/list-v1.json");
    let list = PlaceList::from_json(saved).unwrap();
    assert_eq!((brief(&list).as_str(), list.entries[0].minutes), (BOTH, Some(90)));
    assert_eq!(PlaceList::from_json(&list.to_json()).unwrap(), list);
    assert_eq!(PlaceList::from_json(r#"{"version": 2, "entries": 5}"#), Err(ListError::Newer(2)));
}
