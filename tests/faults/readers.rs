//! Each reader with its seeds. What a reader accepts is then used as the page would use it.

use std::fs;

use flaneur::{
    city::{City, CityFile, Search, check_hours},
    classroom::{self, Alteration, Setup, Source, Stage},
    evaluate::study::{AnswerFile, KeptStudy, Study},
    export::{self, Backup, Format},
    group::{self, Invitation, Roster},
    import::{
        PackOptions, PlaceList, Supplement,
        instance::{InstanceOptions, solve_instance, solve_problem},
        pack, read_photon,
        visits::{read_visits, store_visits},
    },
    methods,
    mining::{Evidence, MineOptions},
    plan::{Edit, Forecast, Moment, Planner, Request, Trip},
    taste::{Profile, learn_from_friend, learn_from_travels},
    units::LatLon,
};
use serde_json::{Value, json};

use crate::{finish_quickly, invented, wrappers};

/// Gives `None` for an input that is refused.
type Read = Box<dyn Fn(&[u8]) -> Option<()>>;

pub struct Reader {
    pub name: &'static str,
    pub seeds: Vec<Vec<u8>>,
    pub read: Read,
}

const INSTANCES: [&str; 5] = [
    "n 4\nm 2\ntmax 10.0\n0 0 0\n3 4 7\n3 -4 5\n6 0 0\n",
    "10\t1\n0 0 0\n6 0 0\n3 4 7\n3 -4 5\n",
    "4 1 2 1\n0 0\n0 0 0 0 0 0 0 0 40\n1 1 1 5 8 1 1 1 0 2\n2 10 0 5 9 1 1 1 0 10\n",
    "NAME : a\nTYPE : OP\nDIMENSION: 3\nCOST_LIMIT : 10\nEDGE_WEIGHT_TYPE : GEO\nNODE_COORD_SECTION
1 0 0\n2 5.4 0\n3 0 5.5\nNODE_SCORE_SECTION\n1 2\n2 3\n3 40\nDEPOT_SECTION\n1\n-1\nEOF\n",
    "NAME : b\nTYPE : OP\nDIMENSION: 3\nCOST_LIMIT : 10\nEDGE_WEIGHT_TYPE : EXPLICIT
EDGE_WEIGHT_FORMAT : UPPER_ROW\nEDGE_WEIGHT_SECTION\n3 4\n2\nNODE_SCORE_SECTION\n1 2\n2 3\n3 4\nDEPOT_SECTION\n1\n-1\nEOF\n",
];

const LISTS: [&str; 7] = [
    "name;lat;lon;category;opening hours;minutes;price;website
Place 1;45,0;10,0;museum;Tue-Sun 10am-5pm;90;€4,50;example.org\nMill;45°0'10\"N;10°0'20\"E;;;1 h;free;\n",
    "Title,Note,URL\nMill,Old,\"https://www.google.com/maps/place/Mill/@45.001,10.002,17z\"\n",
    "Place 2\nPlace 3\n",
    "<kml><Placemark><name>Mill</name><description><![CDATA[<b>Old</b>]]></description>
<Point><coordinates>10.002,45.001,0</coordinates></Point></Placemark></kml>",
    "<gpx><wpt lat='45.001' lon='10.002'><name>Mill</name><type>see</type></wpt></gpx>",
    r#"{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":"Mill",
"opening_hours":"24/7","minutes":20},"geometry":{"type":"Point","coordinates":[10.002,45.001]}}]}"#,
    "==See==\n* {{see | name=[[Mill|The mill]] | lat=45.001 | long=10.002 | hours=09:00-17:00 | price=€3}}",
];

const TRACKS: [&str; 3] = [
    "<gpx><trk><trkseg>\n<trkpt lat='45.0' lon='10.0'><time>2027-05-11T09:00:00Z</time></trkpt>
<trkpt lat='45.0' lon='10.0001'><time>2027-05-11T09:09:00Z</time></trkpt>
<trkpt lat='45.0' lon='10.0076'><time>2027-05-11T09:11:00Z</time></trkpt>
<trkpt lat='45.0' lon='10.0077'><time>2027-05-11T09:30:00Z</time></trkpt>\n</trkseg></trk></gpx>",
    "Geolife trajectory\nWGS 84\nAltitude is in Feet\nReserved 3\n0,2,255,My Track,0,0,2,8421376\n0
45.0,10.0,0,9,46518.3,2027-05-11,09:00:00\n45.0,10.0001,0,9,46518.4,2027-05-11,09:09:00\n",
    "vehicle,lat,lon,time\n1,45.0,10.0,2027-05-11 09:00:00\n1,45.0,10.0001,2027-05-11 09:09:00
1,45.0,10.005,2027-05-11 09:10:00\n1,45.0,10.01,2027-05-11 09:11:00\n",
];

const POIS: &str =
    "poiID,poiName,poiCat,poiLat,poiLon\n1,Place 1,Museum,45,10\n2,Mill,Park,45,10.0076\n";
const TRIPS: [&str; 2] = [
    "userID,trajID,poiID,startTime,endTime,#photo,rating,age,party
a,1,1,1810026000,1810027000,3,4,34,family\na,1,2,1810029000,1810029900,1,,,
b,2,1,1810036000,1810037000,3,2,,\nc,3,1,1810046000,1810047000,3,,,\nc,3,2,1810049000,1810049000,1,,,\n",
    "user,venueID,venueCategory,latitude,longitude,utcTimestamp
a,1,Park,45,10,Tue May 11 09:00:09 +0000 2027\na,2,Bar,45,10.0076,Tue May 11 11:00:09 +0000 2027\n",
];

fn samples(names: &str) -> Vec<Vec<u8>> {
    names.split(' ').map(|name| fs::read(format!("tests/samples/{name}")).expect(name)).collect()
}

fn texts<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Vec<Vec<u8>> {
    texts.into_iter().map(|text| text.as_ref().into()).collect()
}

fn text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok()
}

/// A morning that draws on every part of a city.
fn outing() -> Value {
    json!({
        "days": [{ "date": "2027-05-11", "from": "09:00", "until": "12:30" }],
        "modes": ["walk", "transit", "taxi", "ferry"], "ways": { "prefer": "beautiful" },
        "quiet": 0.2, "daylight": true, "travel": { "boardingMinutes": 1, "moneyPerHour": 20 },
    })
}

fn every_wish() -> Request {
    let mut request = outing();
    let LatLon { lat, lon } = invented::corner(15);
    let wishes = json!({
        "days": [request["days"][0], { "date": "2027-05-13", "from": "10:00", "until": "13:00",
            "start": { "lat": lat, "lon": lon, "name": "Inn" }, "openEnd": true }],
        "interests": { "museum": 4 }, "pace": "brisk", "access": "noStairs", "coverage": true,
        "rain": [{ "date": "2027-05-11", "from": "10:00", "until": "11:00" }],
        "ways": { "prefer": "scenic", "detour": 0.3, "among": 5 },
        "mustSee": ["node/2", "node/1"], "never": ["node/9"],
        "pins": [{ "place": "node/3", "date": "2027-05-13" }],
        "bookings": [{ "place": "node/4", "date": "2027-05-11", "at": "09:40", "minutes": 20 }],
        "minutes": { "node/2": 25 }, "appeal": { "node/8": 2 },
        "periods": [{ "from": "11:00", "until": "12:00", "interests": { "park": 5 } }],
        "places": [{ "id": "own", "name": "Mill", "lat": lat, "lon": lon, "category": "park",
            "openingHours": "Mo-Fr 09:00-17:00", "minutes": 15, "price": 2 }],
        "meals": [{ "from": "11:30", "until": "12:30", "minutes": 20, "except": ["2027-05-11"] }],
        "rests": [{ "from": "10:00", "until": "12:00", "minutes": 5 }],
        "limits": [{ "category": "viewpoint", "least": 1, "most": 2, "perDay": false }],
        "sequence": { "steps": [{ "anyOf": ["worship"] }, { "anyOf": ["historic"], "after": [0] }],
            "date": "2027-05-11" },
        "budget": { "money": 90, "moneyPerDay": 60, "metres": 9000, "metresPerDay": 6000,
            "unknownPrice": 3 },
        "travel": { "mostWalkMetres": 1500, "boardingMinutes": 1, "moneyPerHour": 20, "fare": 2,
            "taxiBase": 3, "taxiPerKm": 1, "carPerKm": 0.2 },
        "seed": 1,
    });
    request.as_object_mut().unwrap().extend(wishes.as_object().unwrap().clone());
    serde_json::from_value(request).unwrap()
}

fn party_outing() -> Request {
    let mut request = outing();
    request["uncertainty"] = json!({ "travel": 0.2, "visits": 0.2 });
    request["group"] = json!({ "subgroups": [{ "name": "s", "weight": 2 }], "members": [
        { "name": "A", "organiser": true, "weight": 2, "cares": { "park": 3 } },
        { "name": "B", "subgroup": "s", "mustSee": ["node/3"], "ratings": { "node/2": 5 } },
    ] });
    serde_json::from_value(request).unwrap()
}

fn plan(planner: &Planner, request: &Request, profile: &Profile) -> Option<Trip> {
    finish_quickly(planner, &planner.prepare(request, profile).ok()?).ok().inspect(show)
}

fn show(trip: &Trip) {
    Format::ALL.iter().for_each(|format| drop(format.write(trip)));
    for (index, day) in trip.itinerary.days.iter().enumerate() {
        trip.today(Moment { date: day.date, clock: day.depart });
        (0..=day.stops.len()).for_each(|position| drop(export::directions(trip, index, position)));
    }
    let _ = (export::write_link(trip), Invitation::to(trip));
}

/// A city that opens may still refuse a plan, so it counts as accepted either way.
fn plan_in(city: City) -> Option<()> {
    let planner = Planner::new(city);
    let request: Request = serde_json::from_value(outing()).unwrap();
    plan(&planner, &request, &Profile::default());
    for place in planner.city().places.iter().take(3) {
        planner.day_curves(place, request.days[0].date);
        planner.reputation(place, request.days[0].date);
    }
    Some(())
}

fn go_on_with(planner: &Planner, trip: &Trip) -> Option<()> {
    show(trip);
    planner.recheck(trip);
    // Which of them is tried hangs on the input, so that a saved input does the same again.
    let stop = trip.itinerary.stops().find(|stop| !stop.done).map(|stop| &stop.key);
    let edits = [
        json!({ "type": "retime" }),
        json!({ "type": "fill" }),
        json!({ "type": "another" }),
        json!({ "type": "done", "stop": stop, "now": "11:00" }),
        json!({ "type": "late", "day": 0, "minutes": 20 }),
        json!({ "type": "tired", "day": 0, "now": "11:00" }),
        json!({ "type": "dates", "first": "2027-05-12", "days": 2 }),
    ];
    let lot = wrappers::crc(export::write_trip(trip).as_bytes()) as usize % edits.len();
    let edit: Edit = serde_json::from_value(edits[lot].clone()).unwrap_or(Edit::Retime);
    let prepared = planner.prepare_edit(trip, &edit);
    if let Ok(next) = prepared.and_then(|prepared| finish_quickly(planner, &prepared)) {
        show(&next);
        let _ = (flaneur::plan::changes(trip, &next), next.lessons_since(trip));
    }
    Some(())
}

fn mine(city: &City, bytes: &[u8]) -> Option<()> {
    let mut evidence = Evidence::default();
    read_visits(&mut evidence, "file", bytes).ok()?;
    let _ = learn_from_travels(&evidence, std::slice::from_ref(city));
    let options = MineOptions { least_visitors: 3, ..MineOptions::default() };
    let _ = evidence.clone().mine(None, &options, &mut |_| ());
    if let Ok(mined) = evidence.mine(Some(city), &options, &mut |_| ()) {
        let _ = (mined.overview(), mined.report.lines(), export::visit_tables(&mined));
        let _ = store_visits(&mut city.clone(), &mined, 3, true);
    }
    Some(())
}

pub fn all() -> Vec<Reader> {
    let (bare, full) = (invented::town(), invented::town_with_everything());
    let planner: &Planner = Box::leak(Box::new(methods::planner(full.city.clone())));
    let town: &City = Box::leak(Box::new(bare.city.clone()));
    let request: &Request = Box::leak(Box::new(serde_json::from_value(outing()).unwrap()));
    let learned = export::read_profile(text(&samples("profile-2.json")[0]).unwrap()).unwrap();
    let shaped = Request { method: Some("perstour".to_owned()), ..request.clone() };
    let requests = [every_wish(), party_outing(), shaped];
    let mut trips = requests.each_ref().map(|request| plan(planner, request, &learned).unwrap());
    let stop = trips[0].itinerary.days[0].stops[0].key.clone();
    trips[0] = planner.apply(&trips[0], &Edit::Done { stop, now: None }).unwrap();
    let party: &Trip = Box::leak(Box::new(trips[1].clone()));
    let backup =
        Backup { profiles: vec![learned], trips: vec![party.clone()], ..Backup::default() };
    let on_foot = Request { modes: Vec::new(), ..every_wish() };
    let problem =
        planner.prepare(&on_foot, &Profile::default()).unwrap().searches().problem.clone();
    let study = KeptStudy::read(text(&samples("study-1.json")[0]).unwrap()).unwrap();
    let quick = || InstanceOptions { effort: Some(5), ..InstanceOptions::default() };

    let mut readers = Vec::new();
    let mut add = |name, seeds, read: Read| readers.push(Reader { name, seeds, read });
    add(
        "city",
        vec![full.to_bytes(), full.to_bytes(), bare.to_bytes()],
        Box::new(|bytes| {
            let file = CityFile::open(bytes).ok()?;
            let (city, basemap) = (file.city().ok()?, file.basemap().ok()?);
            basemap
                .layers
                .iter()
                .flat_map(|layer| layer.shapes())
                .for_each(|shape| _ = shape.bounds());
            Search::new(&city.places, &city.spots).find("place", 5);
            file.rewrite(&city);
            plan_in(city)
        }),
    );
    add(
        "extract",
        [samples("town.osm town.osm.pbf"), texts([invented::map()])].concat(),
        Box::new(|bytes| {
            let packed = pack(bytes, &PackOptions::default(), &mut |_| ()).ok()?;
            plan_in(City::from_bytes(&packed.to_bytes()).expect("a packed city opens"))
        }),
    );
    add(
        "request",
        texts(requests.map(|request| json!(request).to_string())),
        Box::new(move |bytes| {
            plan(planner, &Request::from_json(text(bytes)?).ok()?, &Profile::default()).map(drop)
        }),
    );
    add(
        "profile",
        samples("profile-1.json profile-2.json"),
        Box::new(move |bytes| {
            let profile = export::read_profile(text(bytes)?).ok()?;
            profile.lessons.iter().for_each(|lesson| drop(lesson.in_words()));
            learn_from_friend("A", &profile);
            plan(planner, request, &profile).map(drop)
        }),
    );
    add(
        "trip",
        [samples("trip-1.json"), texts(trips.iter().map(export::write_trip))].concat(),
        Box::new(move |bytes| go_on_with(planner, &export::read_trip(text(bytes)?).ok()?)),
    );
    add(
        "link",
        texts(trips.iter().map(|trip| export::write_link(trip).unwrap())),
        Box::new(move |bytes| {
            go_on_with(planner, &planner.open(&export::read_link(text(bytes)?).ok()?).ok()?)
        }),
    );
    add(
        "backup",
        [samples("backup-1.json"), texts([export::write_backup(&backup)])].concat(),
        Box::new(|bytes| {
            export::read_backup(text(bytes)?).ok().map(|backup| backup.trips.iter().for_each(show))
        }),
    );
    add(
        "companion",
        samples("companion-1.json companion-1.txt"),
        Box::new(move |bytes| {
            let mut trip = party.clone();
            trip.request.group = group::join(party, group::read_companion(text(bytes)?).ok()?).ok();
            group::decision_table(&trip).ok().map(drop)
        }),
    );
    add(
        "invitation",
        samples("invitation-1.txt"),
        Box::new(|bytes| Invitation::read(text(bytes)?).ok().map(drop)),
    );
    add(
        "study",
        samples("study-1.json study-link-1.txt"),
        Box::new(|bytes| {
            let kept = KeptStudy::read(text(bytes)?).inspect(|kept| drop(kept.report(&[])));
            let study = kept.map(|kept| kept.study).or(Study::from_link(text(bytes)?)).ok()?;
            study.sitting("p").ok().map(drop)
        }),
    );
    add(
        "answers",
        samples("answers-1.json"),
        Box::new(move |bytes| {
            let file = AnswerFile { name: String::new(), text: text(bytes)?.to_owned() };
            (study.report(&[file]).ok()?.participants > 0).then_some(())
        }),
    );
    add(
        "roster",
        texts([group::simulated_tourists(6, 1), group::simulated_guides(3, 1)]),
        Box::new(move |bytes| {
            Roster::of_tourists(bytes, town).or(Roster::of_guides(bytes)).ok().map(drop)
        }),
    );
    add(
        "instance",
        texts(INSTANCES),
        Box::new(move |bytes| solve_instance(text(bytes)?, &quick()).ok().map(drop)),
    );
    add(
        "problem",
        texts([json!(problem).to_string()]),
        Box::new(move |bytes| solve_problem(text(bytes)?, &quick()).ok().map(drop)),
    );
    let sources = [
        Source::Lesson(0),
        Source::Random { places: 6, seed: 1, windows: true },
        Source::File(INSTANCES[2].to_owned()),
    ];
    let changes = vec![Alteration::Rescore { place: 1, score: 5 }];
    let setups =
        sources.map(|source| Setup { source, changes: changes.clone(), ..Setup::default() });
    add(
        "class-code",
        texts(setups.map(|setup| json!(setup).to_string())),
        Box::new(|bytes| {
            let code = classroom::write_code(&serde_json::from_slice(bytes).ok()?).ok()?;
            Stage::new(&classroom::read_code(&code).ok()?, None).ok().map(drop)
        }),
    );
    add(
        "list",
        [samples("list.xlsx list-v1.json"), texts(LISTS)].concat(),
        Box::new(move |bytes| {
            let stored = text(bytes).and_then(|text| PlaceList::from_json(text).ok());
            let (list, mut city) = (stored.or_else(|| PlaceList::read(bytes).ok())?, town.clone());
            list.apply(&mut city);
            plan_in(city)
        }),
    );
    add(
        "hours",
        texts([
            "Mo-Fr 09:00-12:00,14:00-26:00; PH off",
            "Apr 01-Oct 31 Su[1,-1] sunrise-(sunset+01:00)",
            "2027 week 01-53/2 10:00+; easter -2 days off",
        ]),
        Box::new(move |bytes| {
            check_hours(text(bytes)?).ok()?;
            let mut place = town.places[0].clone();
            place.opening_hours = Some(text(bytes)?.to_owned());
            town.hours().on(&place, request.days[0].date.0);
            Some(())
        }),
    );
    let supplement = move |kind| -> Read {
        Box::new(move |bytes| {
            let mut city = town.clone();
            invented::add(&mut city, kind, bytes).ok()?;
            plan_in(city)
        })
    };
    add("gtfs", vec![invented::feed()], supplement(Supplement::Timetable));
    let names = ["traffic", "queues", "crowds", "photos", "incidents", "ratings", "reviews"];
    for (name, (kind, table)) in names.into_iter().zip(invented::tables(town)) {
        add(name, texts([table]), supplement(kind));
    }
    let archives = [TRIPS[0], "a 1;3;1810026000;1810027000 2;1;1810029000;1810029900\n"]
        .map(|trips| wrappers::zipped(&[("pois.csv", POIS), ("trips.csv", trips)]).unwrap());
    add(
        "visits",
        [archives.into(), texts([TRIPS[1], &invented::photos_of(town, 4)])].concat(),
        Box::new(move |bytes| mine(town, bytes)),
    );
    add(
        "tracks",
        texts(TRACKS),
        Box::new(move |bytes| {
            let _ = invented::add(&mut town.clone(), Supplement::Traffic, bytes);
            mine(town, bytes)
        }),
    );
    let replies = [
        json!({ "hourly": { "time": [1810026000, 1810029600], "precipitation": [2.5, null], "precipitation_probability": [80, 10] } }),
        json!({ "features": [{ "geometry": { "coordinates": [10, 45] }, "properties": { "name": "Town", "extent": [9.9, 45.1, 10.1, 44.9] } }] }),
    ];
    add(
        "services",
        texts(replies.map(|reply| reply.to_string())),
        Box::new(move |bytes| {
            let forecast = Forecast::read(text(bytes)?, &town.meta, request).ok().map(drop);
            forecast.or(read_photon(bytes).ok().map(drop))
        }),
    );
    readers
}
