//! GPX 1.1: a waypoint for each stop and a track for each day.

use quick_xml::escape::escape;

use super::{description, line, plain, rides::steps, title};
use crate::plan::Trip;

pub fn write(trip: &Trip) -> String {
    let text = |text: &str| escape(plain(text)).into_owned();
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        r#"<gpx version="1.1" creator="Flaneur" xmlns="http://www.topografix.com/GPX/1/1">"#
            .to_owned(),
        format!(
            "<metadata><name>{}</name><desc>{}</desc></metadata>",
            text(title(trip)),
            text(&trip.itinerary.credit)
        ),
    ];
    for day in &trip.itinerary.days {
        lines.extend(day.stops.iter().map(|stop| {
            let about =
                format!("{} {} to {}. {}", day.date, stop.begin, stop.leave, description(stop));
            format!(
                r#"<wpt lat="{}" lon="{}"><name>{}</name><desc>{}</desc><type>{}</type></wpt>"#,
                stop.lat,
                stop.lon,
                text(&stop.name),
                text(&about),
                stop.category.name()
            )
        }));
    }
    for day in &trip.itinerary.days {
        let back = steps(&day.way_back).join(" ");
        let back = if back.is_empty() {
            back
        } else {
            format!("<desc>The way back: {}</desc>", text(&back))
        };
        lines.push(format!("<trk><name>{}</name>{back}<trkseg>", day.date));
        lines.extend(
            line(day).iter().map(|[lat, lon]| format!(r#"<trkpt lat="{lat}" lon="{lon}"/>"#)),
        );
        lines.push("</trkseg></trk>".to_owned());
    }
    lines.join("\n") + "\n</gpx>\n"
}
