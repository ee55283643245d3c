//! The history of visits that `plan` and `evaluate` are given.

use std::path::PathBuf;

use anyhow::Result;
use flaneur::{
    city::City,
    mining::{MineOptions, Mined},
};

#[derive(clap::Args)]
#[group(id = "history")]
pub struct Args {
    /// A table of the places that were visited
    #[arg(long, value_name = "FILE", requires = "trips")]
    pois: Option<PathBuf>,
    /// Trips, or anything else that `mine` reads, such as ratings; it may be repeated
    #[arg(long, value_name = "FILE")]
    trips: Vec<PathBuf>,
    /// The zone in which Unix times show the visitors' clocks [default: the data's own]
    #[arg(long, value_name = "ZONE", requires = "trips")]
    clock_zone: Option<String>,
}

impl Args {
    /// The city's places serve where the files list none.
    pub fn read(&self, city: Option<&City>) -> Result<Option<Mined>> {
        if self.trips.is_empty() {
            return Ok(None);
        }
        let paths: Vec<PathBuf> = self.pois.iter().chain(&self.trips).cloned().collect();
        let options = MineOptions { clock_zone: self.clock_zone.clone(), ..MineOptions::default() };
        Ok(Some(crate::mine::read(&paths)?.mine(city, &options, &mut |_| ())?))
    }
}
