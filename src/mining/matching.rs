//! Which place a photo is of: a known one by position or by tags, or one discovered from the rest.

use rstar::{RTree, primitives::GeomWithData};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Discovery, MineOptions, MineReport, Poi, Sighting, cleaning::Area, dbscan, mean_shift, p_dbscan,
};
use crate::{
    city::{Category, City, Place, Plane, Point, fold},
    units::LatLon,
};

/// A tag must be more like a name than this.
const ALIKE: f64 = 0.3;
/// Of a city's places, photos are matched to the sights that are worth a stop.
const LEAST_FAME: u8 = 25;
/// About the error of a phone's position. Within it, fame decides rather than distance.
const BLUR_METRES: f64 = 25.0;

/// The places that are known before any photo is looked at.
pub(super) struct Gazetteer {
    pub pois: Vec<Poi>,
    /// By place. All are equal in a data set's own table.
    fames: Vec<f64>,
    /// By the number of an id in the evidence.
    by_id: Vec<Option<u32>>,
}

impl Gazetteer {
    pub fn new(listed: Vec<Poi>, city: Option<&City>, ids: &[String]) -> Gazetteer {
        let (pois, fames): (Vec<Poi>, Vec<f64>) = match city.filter(|_| listed.is_empty()) {
            None => listed.into_iter().map(|poi| (poi, 1.0)).unzip(),
            Some(city) => {
                let named: FxHashSet<&String> = ids.iter().collect();
                let is_sight = |p: &Place| p.fame >= LEAST_FAME && p.category() != Category::Food;
                let places = city.places.iter().filter(|p| is_sight(p) || named.contains(&p.id));
                places.map(|place| (place.into(), f64::from(place.fame.max(1)))).unzip()
            }
        };
        let indices: FxHashMap<&String, u32> = pois.iter().map(|poi| &poi.id).zip(0..).collect();
        Gazetteer { by_id: ids.iter().map(|id| indices.get(id).copied()).collect(), pois, fames }
    }

    pub fn by_id(&self, number: u32) -> Option<u32> {
        self.by_id[number as usize]
    }

    /// Gives a place to each row that names none: the nearest within `radius`, or else the one
    /// whose name is most like a tag.
    pub fn match_all(
        &self,
        rows: &mut [Sighting],
        tags: &[String],
        radius: f64,
        report: &mut MineReport,
    ) {
        let Some(first) =
            rows.iter().find_map(|row| row.at).or(self.pois.first().map(|p| p.at.into()))
        else {
            return;
        };
        let plane = Plane::at(first);
        let marks = self.pois.iter().zip(0_u32..);
        let marks =
            marks.map(|(poi, index)| GeomWithData::new(plane.project(poi.at.into()), index));
        let tree = RTree::bulk_load(marks.collect());
        let near = |at: Point| {
            let remoteness = |poi: u32| {
                let metres = plane.metres(at, self.pois[poi as usize].at.into());
                ((metres + BLUR_METRES) / self.fames[poi as usize], poi)
            };
            let within = tree.locate_within_distance(plane.project(at), radius * radius);
            let best = within.map(|mark| remoteness(mark.data));
            best.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, poi)| poi)
        };
        let names = NameIndex::new(if tags.is_empty() { &[] } else { &self.pois });
        let mut by_tags = FxHashMap::default();
        for row in rows.iter_mut().filter(|row| row.poi.is_none()) {
            row.poi = row.at.and_then(near).or_else(|| {
                let number = row.tags? as usize;
                let poi = *by_tags.entry(number).or_insert_with(|| names.most_like(&tags[number]));
                report.matched_by_tags += usize::from(poi.is_some());
                poi
            });
        }
    }
}

type Trigram = [char; 3];

/// Spaces are left out, as photo sites leave them out of tags.
fn trigrams(text: &str) -> Vec<Trigram> {
    let letters: Vec<char> = fold(text).chars().filter(|&letter| letter != ' ').collect();
    let mut all: Vec<Trigram> = letters.windows(3).map(|w| [w[0], w[1], w[2]]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

fn share(common: usize, ours: usize, theirs: usize) -> f64 {
    common as f64 / (ours + theirs - common).max(1) as f64
}

/// Of the runs of three letters in either text, the share that is in both.
pub fn trigram_similarity(a: &str, b: &str) -> f64 {
    let (a, b) = (trigrams(a), trigrams(b));
    share(a.iter().filter(|trigram| b.contains(trigram)).count(), a.len(), b.len())
}

struct NameIndex {
    holders: FxHashMap<Trigram, Vec<u32>>,
    sizes: Vec<usize>,
}

impl NameIndex {
    fn new(pois: &[Poi]) -> NameIndex {
        let mut index = NameIndex { holders: FxHashMap::default(), sizes: Vec::new() };
        for (poi, number) in pois.iter().zip(0..) {
            let all = trigrams(&poi.name);
            index.sizes.push(all.len());
            all.into_iter().for_each(|one| index.holders.entry(one).or_default().push(number));
        }
        index
    }

    /// Tags are parted by commas, or else by spaces, in which case the whole is tried too.
    fn most_like(&self, tags: &str) -> Option<u32> {
        let marks: &[char] = if tags.contains([',', ';', '|']) { &[',', ';', '|'] } else { &[' '] };
        let whole = (marks == [' ']).then_some(tags);
        let mut best = (ALIKE, None);
        for tag in tags.split(marks).chain(whole).map(trigrams) {
            let mut hits: Vec<u32> =
                tag.iter().filter_map(|one| self.holders.get(one)).flatten().copied().collect();
            hits.sort_unstable();
            for same in hits.chunk_by(|a, b| a == b) {
                let likeness = share(same.len(), tag.len(), self.sizes[same[0] as usize]);
                if likeness > best.0 {
                    best = (likeness, Some(same[0]));
                }
            }
        }
        best.1
    }
}

/// Adds a place for each cluster of unmatched rows that enough visitors are in, the most visited
/// first, and gives their number. The rows must be in order of visitor.
///
/// A quarter of all the visitors is always enough, so that one person's tracks make trips too.
pub(super) fn discover(
    rows: &mut [Sighting],
    pois: &mut Vec<Poi>,
    method: Discovery,
    area: &Area,
    options: &MineOptions,
) -> usize {
    let (plane, radius) = (Plane::at(area.middle.into()), options.radius);
    let visitors = rows.chunk_by(|a, b| a.visitor == b.visitor).count();
    let least = usize::from(options.least_visitors).min(visitors.div_ceil(4)).max(1);
    let mut loose: Vec<&mut Sighting> =
        rows.iter_mut().filter(|row| row.poi.is_none() && row.at.is_some()).collect();
    let points: Vec<[f64; 2]> =
        loose.iter().filter_map(|row| Some(plane.project(row.at?))).collect();
    let owners: Vec<u32> = loose.iter().map(|row| row.visitor).collect();
    let mut clusters = match method {
        Discovery::MeanShift => mean_shift(&points, radius),
        Discovery::Dbscan => dbscan(&points, radius, least),
        Discovery::PDbscan => p_dbscan(&points, &owners, radius, least),
    };
    if method == Discovery::MeanShift {
        clusters.trim(&points, radius);
    }

    let mut visitors = vec![(0, None); clusters.centres.len()];
    for (label, &owner) in clusters.labels.iter().zip(&owners) {
        if let Some((count, last)) = label.map(|label| &mut visitors[label as usize]) {
            *count += usize::from(last.replace(owner) != Some(owner));
        }
    }
    let mut ranked: Vec<usize> = (0..visitors.len()).filter(|&c| visitors[c].0 >= least).collect();
    ranked.sort_by_key(|&cluster| std::cmp::Reverse(visitors[cluster].0));
    let mut places = vec![None; visitors.len()];
    for (&cluster, rank) in ranked.iter().zip(1..) {
        let at = LatLon::from(plane.unproject(clusters.centres[cluster]));
        places[cluster] = Some(pois.len() as u32);
        pois.push(Poi {
            id: format!("{}{:.5}/{:.5}", Poi::DISCOVERED, at.lat, at.lon),
            name: format!("Popular spot {rank}"),
            at,
            category: Category::Landmark.name().to_owned(),
        });
    }
    for (row, label) in loose.iter_mut().zip(clusters.labels) {
        row.poi = label.and_then(|label| places[label as usize]);
    }
    ranked.len()
}
