//! A chosen way, written out as its walks and rides.

use super::{
    Mode, Note, NoteKind, Ride,
    brief::Brief,
    crossing::{Crossing, Way},
    tables::whole_minutes,
};
use crate::{
    city::{Feed, Vehicle},
    problem::Time,
    travel::{Access, Stage},
    units::{LatLon, MINUTE, Metres},
};

pub(super) enum Piece {
    /// With its metres, where they were found by other means than the streets.
    Walk([LatLon; 2], Option<Metres>),
    /// With its line. Its walks and its span are still to be filled in.
    Ride(Box<Ride>, Vec<LatLon>),
    Note(Note),
}

impl Brief {
    /// `others` are the ends of the day's other legs.
    pub fn pieces(&self, day: usize, ends: [LatLon; 2], way: Way, others: &[LatLon]) -> Vec<Piece> {
        let ridden = match way.mode {
            Mode::Walk => None,
            Mode::Transit => self.by_transit(day, ends, way.depart, others),
            _ => self.by_road(day, ends, way),
        };
        ridden.unwrap_or_else(|| vec![Piece::Walk(ends, None)])
    }

    fn by_transit(
        &self,
        day: usize,
        ends: [LatLon; 2],
        depart: Time,
        others: &[LatLon],
    ) -> Option<Vec<Piece>> {
        let (period, feeds) = (self.mobility.periods[day]?, &self.mobility.feeds);
        let journey =
            self.atlas.with_transit(self.walker, self.mobility.rider, |transit, router| {
                transit.journey(router, period, ends, depart, others)
            })?;
        let (mut pieces, mut here) = (Vec::new(), ends[0]);
        for stage in &journey.stages {
            let [from, to] = stage.halts(feeds);
            pieces.extend([
                Piece::Walk([here, from.at()], Some(stage.walk.1)),
                self.stage(day, stage, feeds),
            ]);
            let access = [from.wheelchair, stage.run.wheelchair, to.wheelchair];
            if self.walker.access == Access::Wheelchair && access.contains(&None) {
                let text = "Wheelchair access to the stops or the vehicle is not confirmed.";
                pieces.push(Piece::Note(Note::new(NoteKind::Access, text)));
            }
            here = to.at();
        }
        pieces.push(Piece::Walk([here, ends[1]], Some(journey.walk.1)));
        Some(pieces)
    }

    fn stage(&self, day: usize, stage: &Stage, feeds: &[Feed]) -> Piece {
        let (feed, pattern, [from, to]) =
            (&feeds[stage.feed], stage.pattern(feeds), stage.halts(feeds));
        let calls = &pattern.calls[stage.calls[0]..=stage.calls[1]];
        let mut line = vec![from.at()];
        calls.windows(2).for_each(|pair| line.extend(feed.line([pair[0].halt, pair[1].halt])));
        let known = pattern.fare(from.fare_zone, to.fare_zone);
        let is_counted = self.mobility.most_cents.is_some() || self.request.travel.fare.is_some();
        let assumed = (known.is_none() && is_counted).then_some(self.mobility.rider.usual_fare);
        let ride = Ride {
            line: pattern.line.clone(),
            headsign: if calls[0].headsign.is_empty() {
                &pattern.headsign
            } else {
                &calls[0].headsign
            }
            .clone(),
            colour: pattern
                .colour
                .map(|colour| format!("#{:06x}", colour & 0xff_ffff))
                .unwrap_or_default(),
            from: from.name.clone(),
            to: to.name.clone(),
            stops: calls.len() as u32 - 1,
            metres: line.windows(2).map(|pair| pair[0].metres_to(pair[1])).sum::<f64>() as Metres,
            every_minutes: (stage.run.headway > 0)
                .then(|| (whole_minutes(stage.run.headway) / MINUTE) as u32),
            fare: known.or(assumed).map(|cents| f64::from(cents) / 100.0),
            fare_assumed: assumed.is_some(),
            estimated: feed.estimated,
            interpolated: !(feed.estimated || calls[0].exact && calls[calls.len() - 1].exact),
            ..self.ride(day, pattern.vehicle, [stage.depart, stage.arrive])
        };
        Piece::Ride(Box::new(ride), line)
    }

    fn by_road(&self, day: usize, ends: [LatLon; 2], way: Way) -> Option<Vec<Piece>> {
        let crossing = Crossing::between(self, ends);
        let drive = crossing.drives.iter().find(|drive| drive.way.mode == way.mode)?;
        let ([from, to], start) = (&drive.kerbs, way.depart + drive.before());
        let ride = Ride {
            metres: drive.metres,
            fare: (way.cents > 0).then(|| f64::from(way.cents) / 100.0),
            fare_assumed: way.cents > 0,
            ..self.ride(day, drive.vehicle, [start, start + crossing.driving(drive, day, start)])
        };
        let line = self.mobility.roads.as_ref()?.borrow_mut().line(drive.vehicle, from, to);
        let mut pieces = vec![
            Piece::Walk([ends[0], from.at], None),
            Piece::Ride(Box::new(ride), line),
            Piece::Walk([to.at, ends[1]], None),
        ];
        if self.walker.access == Access::Wheelchair && way.mode == Mode::Taxi {
            pieces.push(Piece::Note(Note::new(
                NoteKind::Access,
                "Ask for a taxi that takes a wheelchair.",
            )));
        }
        Some(pieces)
    }

    /// Its departure is rounded down to the minute, and its arrival up.
    fn ride(&self, day: usize, vehicle: Vehicle, [depart, arrive]: [Time; 2]) -> Ride {
        let frame = &self.frames[day];
        Ride {
            vehicle,
            depart: frame.clock(depart - depart % MINUTE),
            arrive: frame.clock(whole_minutes(arrive)),
            estimated: true,
            ..Ride::default()
        }
    }
}
