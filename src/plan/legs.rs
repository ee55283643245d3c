//! The ways between stops: their lines, what they involve and the sights along them.

use std::collections::BTreeSet;

use super::{
    Leg, Mode, Note, NoteKind, Sight, atlas::metres_between, brief::Brief, crossing::Way,
    rides::Piece, shortlist::ends, timing::Detour, words::distance,
};
use crate::{city::Place, travel::Walk, units::LatLon};

/// A sight this near to the line is passed.
const PASSING_METRES: f64 = 35.0;
const PASSES_A_LEG: usize = 3;
/// Fewer steps than this are not worth a word.
const NOTABLE_STEPS: u32 = 20;

/// From one node of a tour to the next.
pub(super) struct Stretch {
    pub ends: [LatLon; 2],
    pub way: Way,
    /// The sight at its end, if that is only passed.
    pub passed: Option<usize>,
}

pub(super) struct Legs<'a> {
    brief: &'a Brief,
    /// Sights with a name that are no stop, no end of a day, and that no leg has listed yet, most famous first.
    unlisted: Vec<(usize, [f64; 2])>,
}

impl<'a> Legs<'a> {
    pub fn new(brief: &'a Brief, visited: &BTreeSet<usize>) -> Legs<'a> {
        let ends: Vec<[f64; 2]> = ends(brief).into_iter().map(|at| brief.atlas.flat(at)).collect();
        let is_listable = |place: &usize| {
            brief.shows_from_street(*place)
                && brief.is_attractive(*place)
                && has_a_name(&brief.places[*place])
                && ends
                    .iter()
                    .all(|&end| metres_between(end, brief.places.flat(*place)) > PASSING_METRES)
                && !visited.contains(place)
                && !brief.never.contains(place)
        };
        let places = (0..brief.places.count()).filter(is_listable);
        Legs { brief, unlisted: places.map(|place| (place, brief.places.flat(place))).collect() }
    }

    /// One stretch, or more for a leg that is routed past sights. `others` are the day's other stops.
    pub fn over(
        &mut self,
        day: usize,
        stretches: &[Stretch],
        minutes: i32,
        others: &[LatLon],
    ) -> Leg {
        let brief = self.brief;
        let (mut leg, mut whole) = (Leg { minutes, ..Leg::default() }, Walk::default());
        for &Stretch { ends, way, passed } in stretches {
            let before = whole.metres;
            for piece in brief.pieces(day, ends, way, others) {
                self.add(piece, &mut leg, &mut whole);
            }
            leg.mode = if way.mode == Mode::Walk || leg.mode == Mode::Transit {
                leg.mode
            } else {
                way.mode
            };
            leg.notes.extend(brief.too_long(day, ends, whole.metres - before));
            leg.passes.extend(passed.map(|place| brief.sight(place, true)));
        }
        let before_last: i32 = leg.rides.iter().map(|ride| ride.walk_before).sum();
        leg.rides
            .last_mut()
            .into_iter()
            .for_each(|last| last.walk_after = whole.metres - before_last);
        walked(leg, &whole)
    }

    fn add(&mut self, piece: Piece, leg: &mut Leg, whole: &mut Walk) {
        match piece {
            Piece::Walk([from, to], _) if from == to => {}
            Piece::Walk([from, to], known) => {
                match (self.brief.atlas.walk(self.brief.walker, from, to), known) {
                    (Ok(walk), known) if known.is_none_or(|metres| metres == walk.metres) => {
                        leg.passes.extend(self.sights_along(&walk.line));
                        extend(whole, &walk);
                        draw(&mut leg.path, &walk.line);
                    }
                    (Err(cause), None) => {
                        leg.notes.push(Note::new(
                            NoteKind::Broken,
                            format!("There is no way: {cause}."),
                        ));
                    }
                    // Through a station, which the map does not show.
                    (_, metres) => {
                        whole.metres += metres.unwrap_or(0);
                        draw(&mut leg.path, &[from, to]);
                    }
                }
            }
            Piece::Ride(mut ride, line) => {
                ride.walk_before =
                    whole.metres - leg.rides.iter().map(|ride| ride.walk_before).sum::<i32>();
                ride.span = [&line[..line.len().min(1)], &line].map(|part| {
                    draw(&mut leg.path, part);
                    leg.path.len().saturating_sub(1) as u32
                });
                leg.rides.push(*ride);
            }
            Piece::Note(note) => leg.notes.extend((!leg.notes.contains(&note)).then_some(note)),
        }
    }

    pub fn along(&mut self, Detour { walk, note, .. }: &Detour, minutes: i32) -> Leg {
        let (passes, notes) = (self.sights_along(&walk.line), vec![note.clone()]);
        let mut leg = Leg { minutes, passes, notes, ..Leg::default() };
        draw(&mut leg.path, &walk.line);
        walked(leg, walk)
    }

    fn sights_along(&mut self, line: &[LatLon]) -> Vec<Sight> {
        let line: Vec<[f64; 2]> = line.iter().map(|&at| self.brief.atlas.flat(at)).collect();
        let Some(&first) = line.first() else { return Vec::new() };
        let radius = line.iter().map(|&at| metres_between(first, at)).fold(0.0, f64::max);
        let mut passed = Vec::new();
        self.unlisted.retain(|&(place, at)| {
            let is_about =
                passed.len() < PASSES_A_LEG && metres_between(first, at) <= radius + PASSING_METRES;
            let is_beside =
                |ends: &[[f64; 2]]| metres_to_segment(at, ends[0], ends[1]) <= PASSING_METRES;
            let segment = is_about.then(|| line.windows(2).position(is_beside)).flatten();
            passed.extend(segment.map(|segment| (segment, place)));
            segment.is_none()
        });
        passed.sort_unstable();
        passed.into_iter().map(|(_, place)| self.brief.sight(place, false)).collect()
    }
}

impl Brief {
    /// It breaks the plan, unless it leads straight from the day's start to its end.
    fn too_long(&self, day: usize, ends: [LatLon; 2], metres: i32) -> Option<Note> {
        let (frame, most) =
            (&self.frames[day], self.mobility.rider.most_metres.filter(|&most| metres > most)?);
        let is_bare =
            ends[0] == frame.here.at() && frame.end.as_ref().is_some_and(|end| end.at() == ends[1]);
        let text = format!("That is more than the {} on foot that you allowed.", distance(most));
        Some(Note::new(if is_bare { NoteKind::Access } else { NoteKind::Broken }, text))
    }

    pub fn sight(&self, place: usize, via: bool) -> Sight {
        Sight { id: self.id(place).to_owned(), name: self.name(place).to_owned(), via }
    }
}

/// A place that the map leaves nameless is called by its kind, and perhaps by what it is near.
fn has_a_name(place: &Place) -> bool {
    let rest = place.name.strip_prefix(place.kind.label());
    !rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" near "))
}

fn draw(path: &mut Vec<[f64; 2]>, line: &[LatLon]) {
    let rounded = |degrees: f64| (degrees * 1e6).round() / 1e6;
    path.extend(line.iter().map(|at| [rounded(at.lat), rounded(at.lon)]));
    path.dedup();
}

fn walked(mut leg: Leg, whole: &Walk) -> Leg {
    leg.metres = whole.metres;
    leg.mode = if whole.ferry { Mode::Transit } else { leg.mode };
    leg.notes.extend(notes(whole));
    leg
}

fn extend(whole: &mut Walk, part: &Walk) {
    whole.metres += part.metres;
    whole.steps += part.steps;
    whole.lift |= part.lift;
    whole.ferry |= part.ferry;
    whole.estimated |= part.estimated;
}

fn notes(walk: &Walk) -> impl Iterator<Item = Note> {
    let notes = [
        (
            walk.steps >= NOTABLE_STEPS,
            NoteKind::Access,
            format!("About {} steps.", (walk.steps + 5) / 10 * 10),
        ),
        (walk.lift, NoteKind::Access, "Takes a lift.".to_owned()),
        (walk.ferry, NoteKind::Info, "Crosses by ferry: check its times.".to_owned()),
        (walk.estimated, NoteKind::Info, "The distance is an estimate.".to_owned()),
    ];
    notes.into_iter().filter(|&(holds, ..)| holds).map(|(_, kind, text)| Note::new(kind, text))
}

fn metres_to_segment(at: [f64; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let (east, north) = (to[0] - from[0], to[1] - from[1]);
    let along = (at[0] - from[0]) * east + (at[1] - from[1]) * north;
    let share = (along / (east * east + north * north).max(f64::EPSILON)).clamp(0.0, 1.0);
    metres_between(at, [from[0] + share * east, from[1] + share * north])
}
