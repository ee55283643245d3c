//! The rides of a leg, in words.

use crate::plan::{
    Leg, Ride,
    words::{distance, money},
};

/// A sentence for each walk and ride. None for a leg that is only walked.
pub fn steps(leg: &Leg) -> Vec<String> {
    let walk = |metres: i32| (metres > 0).then(|| format!("Walk {}.", distance(metres)));
    let parts = |ride: &Ride| [walk(ride.walk_before), Some(in_words(ride)), walk(ride.walk_after)];
    leg.rides.iter().flat_map(parts).flatten().collect()
}

/// Such as "Bus 12 towards Zoo: Market 09:12 to Harbour 09:25, 6 stops, fare 1.50."
pub fn in_words(ride: &Ride) -> String {
    let mut text = format!("{} {}", ride.vehicle.label(), ride.line).trim_end().to_owned();
    if !ride.headsign.is_empty() {
        text += &format!(" towards {}", ride.headsign);
    }
    let about = if ride.estimated || ride.interpolated { "about " } else { "" };
    let [from, to] = [(&ride.from, ride.depart), (&ride.to, ride.arrive)]
        .map(|(stop, clock)| format!("{stop} {about}{clock}").trim_start().to_owned());
    text += &format!(": {from} to {to}, ");
    text += &match ride.stops {
        0 => distance(ride.metres),
        1 => "1 stop".to_owned(),
        stops => format!("{stops} stops"),
    };
    if let Some(minutes) = ride.every_minutes {
        text += &format!(", {about}every {minutes} min");
    }
    if let Some(fare) = ride.fare {
        text += &format!(", fare {}{}", if ride.fare_assumed { "about " } else { "" }, money(fare));
    }
    text + if ride.estimated { " (an estimate)." } else { "." }
}
