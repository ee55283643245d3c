//! The options of `flaneur pack` that add further data to a city.

use std::path::PathBuf;

use anyhow::Result;
use flaneur::{
    city::City,
    import::{NamedFile, Supplement},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Further data (each may be given several times)")]
pub struct Supplements {
    /// A GTFS timetable, zipped
    #[arg(long, value_name = "FEED")]
    gtfs: Vec<PathBuf>,
    /// A table of road speeds by hour, or GPS tracks of vehicles
    #[arg(long, value_name = "FILE")]
    traffic: Vec<PathBuf>,
    /// A table of waits by place and hour
    #[arg(long, value_name = "FILE")]
    queues: Vec<PathBuf>,
    /// A table of counts by place or sensor and hour, or of the sensors' positions
    #[arg(long, value_name = "FILE")]
    crowds: Vec<PathBuf>,
    /// A table of the positions of photos or check-ins, for scenic ways
    #[arg(long, value_name = "FILE")]
    photos: Vec<PathBuf>,
    /// A table of the positions of incidents, for safe ways
    #[arg(long, value_name = "FILE")]
    incidents: Vec<PathBuf>,
    /// A table of ratings by position, for beautiful, quiet and happy ways
    #[arg(long, value_name = "FILE")]
    ratings: Vec<PathBuf>,
    /// Photos, check-ins, trips or tracks, mined as `flaneur mine` does with its usual settings
    #[arg(long, value_name = "FILE")]
    visits: Vec<PathBuf>,
    /// A table of review texts by place
    #[arg(long, value_name = "FILE")]
    reviews: Vec<PathBuf>,
}

impl Supplements {
    fn by_kind(&self) -> impl Iterator<Item = (Supplement, &Vec<PathBuf>)> {
        let all = [
            (Supplement::Timetable, &self.gtfs),
            (Supplement::Traffic, &self.traffic),
            (Supplement::Queues, &self.queues),
            (Supplement::Crowds, &self.crowds),
            (Supplement::Photos, &self.photos),
            (Supplement::Incidents, &self.incidents),
            (Supplement::Ratings, &self.ratings),
            (Supplement::Visits, &self.visits),
            (Supplement::Reviews, &self.reviews),
        ];
        all.into_iter().filter(|(_, paths)| !paths.is_empty())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.by_kind().flat_map(|(_, paths)| paths)
    }

    /// Remarks go to standard error.
    pub fn add_to(&self, city: &mut City) -> Result<()> {
        for (kind, paths) in self.by_kind() {
            let read = |path: &PathBuf| Ok((path.display().to_string(), crate::city::read(path)?));
            let files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
            let files: Vec<_> =
                files.iter().map(|(name, bytes)| NamedFile { name, bytes }).collect();
            kind.add(city, &files)?.iter().for_each(|remark| eprintln!("{remark}"));
        }
        Ok(())
    }
}
