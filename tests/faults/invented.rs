//! An invented town, and simulated data of every kind for any city.

use std::fmt::Write;

use flaneur::{
    city::{City, Town},
    export::photo_table,
    import::{NamedFile, PackOptions, Packed, Supplement, pack},
    mining::{Evidence, simulate},
    units::{LatLon, Random},
};

use crate::wrappers::zipped;

/// Corners each way, and the blocks of a [`Town`] between two of them.
const SIZE: u32 = 4;
const STRIDE: u32 = 6;

pub fn corner(number: u32) -> LatLon {
    Town::corner(number % SIZE * STRIDE, number / SIZE * STRIDE)
}

fn tags(tags: &str) -> String {
    let pairs = tags.split('|').filter_map(|tag| tag.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

/// Node N + 1 is a place at corner N. It has a park, stairs, a one-way street and a bus line.
pub fn map() -> String {
    let kinds = [
        "tourism=museum|opening_hours=Tu-Su 10:00-17:00; PH off|charge=8 EUR|wheelchair=no",
        "historic=castle|opening_hours=09:00-12:00,14:00-18:00|wikipedia=en:Castle",
        "tourism=viewpoint",
        "amenity=place_of_worship|building=cathedral|wikidata=Q1|website=https://example.org",
        "amenity=restaurant|opening_hours=11:30-23:00",
    ];
    let mut text = "<osm version='0.6'>\n".to_owned();
    for (number, kind) in (0..SIZE * SIZE).zip(kinds.iter().cycle()) {
        let (LatLon { lat, lon }, id) = (corner(number), number + 1);
        let tags = tags(&format!("name=Place {id}|{kind}"));
        writeln!(text, "<node id='{id}' lat='{lat:.6}' lon='{lon:.6}'>{tags}</node>").unwrap();
    }
    let rows = (0..SIZE).map(|row| (0..SIZE).map(|column| row * SIZE + column).collect());
    let columns = (0..SIZE).map(|column| (0..SIZE).map(|row| row * SIZE + column).collect());
    let streets = ["primary|maxspeed=50", "residential|oneway=yes", "residential|lit=yes"];
    let streets = rows.chain(columns).zip(streets.iter().cycle());
    let ways = streets.map(|(corners, kind)| (corners, format!("highway={kind}"))).chain([
        (vec![0, 5], "highway=steps|step_count=40|incline=up".to_owned()),
        (vec![5, 10], "highway=footway|covered=yes".to_owned()),
        (vec![3, 12], "route=ferry|foot=yes|duration=00:05".to_owned()),
        (vec![5, 6, 10, 9, 5], "leisure=park|name=Park".to_owned()),
    ]);
    for (id, (corners, kind)) in (1..).zip::<Vec<(Vec<u32>, String)>>(ways.collect()) {
        let nodes: String = corners.iter().map(|c| format!("<nd ref='{}'/>", c + 1)).collect();
        writeln!(text, "<way id='{id}'>{nodes}{}</way>", tags(&kind)).unwrap();
    }
    let stops = [1, 2, 4].map(|id| format!("<member type='node' ref='{id}' role='stop'/>"));
    let (stops, line) = (stops.concat(), tags("type=route|route=bus|ref=7|interval=10"));
    text + &format!(
        "<relation id='1'>{stops}<member type='way' ref='1' role=''/>{line}</relation>\n</osm>"
    )
}

pub fn town() -> Packed {
    let options = PackOptions { timezone: Some("Europe/Rome".into()), ..PackOptions::default() };
    pack(map().as_bytes(), &options, &mut |_| ()).unwrap()
}

/// A tram to a schedule, a bus at a headway, and a night run, with every optional table.
pub fn feed() -> Vec<u8> {
    let position = |number| format!("{:.6},{:.6}", corner(number).lat, corner(number).lon);
    let [a, b, c, d] = [0, 5, 15, 3].map(position);
    let stops = format!(
        "stop_id,stop_name,stop_lat,stop_lon,zone_id,location_type,parent_station,wheelchair_boarding
a,Gate,{a},1,0,,1\nb,Park,{b},1,0,s,\nc,Hill,{c},2,0,,1\nd,Quay,{d},2,0,,2\ns,Central,{b},,1,,1\n"
    );
    let shapes = format!(
        "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nx,{a},1\nx,{b},2\nx,{d},3\nx,{c},4\n"
    );
    let tables = [
        ("agency", "agency_id,agency_name,agency_timezone\n1,Simulated Trams,Europe/Rome\n"),
        ("stops", &stops),
        ("shapes", &shapes),
        ("routes", "route_id,route_short_name,route_type,route_color\n1,T,0,C63920\n2,B,3,\n"),
        (
            "trips",
            "route_id,service_id,trip_id,trip_headsign,shape_id,wheelchair_accessible
1,all,out,Hill,x,1\n1,all,back,Gate,,1\n2,all,bus,Quay,,0\n2,all,night,Quay,,2\n",
        ),
        (
            "stop_times",
            "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type
out,06:00:00,06:00:00,a,1,0,1\nout,,,b,2,0,0\nout,06:07:30,06:07:30,c,3,1,0
back,06:10:00,06:10:00,c,1,,\nback,06:14:00,06:14:30,b,2,,\nback,06:17:00,06:17:00,a,3,,
bus,06:00:00,06:00:00,b,1,,\nbus,06:04:00,06:04:00,d,2,,
night,23:58:00,23:58:00,a,1,,\nnight,24:03:00,24:03:00,d,2,,\n",
        ),
        (
            "frequencies",
            "trip_id,start_time,end_time,headway_secs,exact_times
out,09:00:00,17:00:00,1200,1\nback,09:05:00,17:00:00,1200,1\nbus,06:00:00,22:00:00,480,0\n",
        ),
        (
            "calendar",
            "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date
all,1,1,1,1,1,1,0,20270101,20271231\n",
        ),
        ("calendar_dates", "service_id,date,exception_type\nall,20270509,1\nall,20270512,2\n"),
        ("transfers", "from_stop_id,to_stop_id,transfer_type,min_transfer_time\nb,b,2,180\n"),
        ("fare_attributes", "fare_id,price,currency_type,transfers\nnear,1.5,EUR,0\nfar,2.5,EUR,\n"),
        ("fare_rules", "fare_id,route_id,origin_id,destination_id\nnear,1,1,1\nfar,,1,2\n"),
    ];
    zipped(&tables.map(|(name, text)| (format!("{name}.txt"), text))).unwrap()
}

/// A file of each kind but the timetable, about the city's most famous places.
pub fn tables(city: &City) -> Vec<(Supplement, String)> {
    let mut random = Random::new(1);
    let mut table = |header: &str, repeats: i32, row: &dyn Fn(&str, String, i32, i32) -> String| {
        let places = city.places.iter().take(6);
        let rows = places.flat_map(|place| (0..repeats).map(move |turn| (place, turn)));
        let rows = rows.map(|(place, turn)| {
            let at = format!("{:.6},{:.6}", place.at.lat, place.at.lon);
            row(&place.id, at, turn, random.between(1, 5)) + "\n"
        });
        format!("{header}\n{}", rows.collect::<String>())
    };
    let queues = table("id,weekday,hour,minutes", 3, &|id, _, turn, some| {
        format!("{id},Tuesday,{},{}", 9 + 3 * turn, 2 * some * some)
    });
    let crowds = table("sensor,lat,lon,date,hour,count", 3, &|id, at, turn, some| {
        format!("s{id},{at},2027-05-11,{},{some}00", 9 + 3 * turn)
    });
    let photos = table("lat,lon,user", 3, &|_, at, turn, _| format!("{at},u{turn}"));
    let incidents = table("lat,lon,weight", 3, &|_, at, _, some| format!("{at},{some}"));
    let ratings = table("lat,lon,beauty,quiet,happiness", 3, &|_, at, turn, some| {
        format!("{at},{some},{},3", turn + 1)
    });
    let reviews = table("id,user,text", 6, &|id, _, turn, some| {
        format!("{id},u{turn},{}", if some > 2 { "A lovely walk!" } else { "Awful music." })
    });
    let traffic = "weekday,from,until,percent\nMo-Fr,08:00,10:00,40\nMo-Fr,16:00,19:00,55\n";
    vec![
        (Supplement::Traffic, traffic.to_owned()),
        (Supplement::Queues, queues),
        (Supplement::Crowds, crowds),
        (Supplement::Photos, photos),
        (Supplement::Incidents, incidents),
        (Supplement::Ratings, ratings),
        (Supplement::Reviews, reviews),
        (Supplement::Visits, photos_of(city, 60)),
    ]
}

pub fn photos_of(city: &City, visitors: usize) -> String {
    photo_table(&Evidence::simulated(&simulate(city, visitors, 1), 1))
}

pub fn add(city: &mut City, kind: Supplement, bytes: &[u8]) -> Result<(), String> {
    kind.add(city, &[NamedFile { name: "", bytes }]).map(drop).map_err(|error| error.fault)
}

/// With whichever of the tables it can take: traffic, for one, needs roads.
pub fn with_tables(mut city: City) -> City {
    for (kind, table) in tables(&city) {
        if let Err(fault) = add(&mut city, kind, table.as_bytes()) {
            println!("{} has no {kind:?}: {fault}", city.meta.name);
        }
    }
    city
}

pub fn town_with_everything() -> Packed {
    let Packed { mut city, basemap } = town();
    add(&mut city, Supplement::Timetable, &feed()).unwrap();
    Packed { city: with_tables(city), basemap }
}
