//! A trip leans to where real visitors went from the places that it is tied to.

use super::{Request, Waypoint, atlas::Atlas};

/// A day that starts or ends further than this from every visited place is tied to none.
const REACH_METRES: f64 = 1000.0;

impl Atlas {
    /// Places and factors on their scores. A place may come again, and then they multiply. The
    /// ties are the must-sees and the visited place nearest each end of each day. A method has
    /// scores of its own, and gets none of these.
    pub fn habitual(&self, request: &Request) -> Vec<(usize, f32)> {
        let habits = self.habits.get_or_init(|| self.city.parts.get().ok().flatten());
        let Some(habits) = habits.as_ref().filter(|_| request.method.is_none()) else {
            return Vec::new();
        };
        let places: Vec<Option<usize>> = habits.ids.iter().map(|id| self.index_of(id)).collect();
        let mut ties: Vec<usize> = request.wanted().filter_map(|id| self.index_of(id)).collect();
        let first = request.days[0].start.as_ref().map_or(self.city.meta.centre, Waypoint::at);
        let later = request.days.iter().flat_map(|day| [&day.start, &day.end]).skip(1).flatten();
        for end in later.map(Waypoint::at).chain([first]) {
            let mut nearest = (REACH_METRES, None);
            for &place in places.iter().flatten() {
                let metres = self.city.places[place].at.metres_to(end);
                if metres < nearest.0 {
                    nearest = (metres, Some(place));
                }
            }
            ties.extend(nearest.1.filter(|place| !ties.contains(place)));
        }
        let lift = |&[from, to, percent]: &[u16; 3]| {
            let factor = libm::pow(1.0 + f64::from(percent) / 100.0, 1.0 / ties.len() as f64);
            ties.contains(&places[usize::from(from)]?)
                .then_some((places[usize::from(to)]?, factor as f32))
        };
        habits.lifts.iter().filter_map(lift).collect()
    }
}
