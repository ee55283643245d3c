//! Reading the CITY that commands are given.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use flaneur::{
    city::{City, CityFile},
    import::{self, PackOptions, Packed},
};
use indicatif::{ProgressBar, ProgressStyle};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A `.flaneur` file or an OpenStreetMap extract.
pub fn load(path: &Path) -> Result<City> {
    let bytes = read(path)?;
    if CityFile::recognises(&bytes) || path.extension().is_some_and(|end| end == "flaneur") {
        City::from_bytes(&bytes).with_context(|| path.display().to_string())
    } else {
        let packed = pack(&bytes, &PackOptions::default());
        let Packed { mut city, basemap } = packed.with_context(|| path.display().to_string())?;
        city.parts.set(&basemap);
        Ok(city)
    }
}

pub fn pack(extract: &[u8], options: &PackOptions) -> Result<Packed> {
    let bar = progress_bar()?;
    let packed = import::pack(extract, options, &mut |progress| {
        bar.set_message(progress.stage);
        bar.set_position((progress.done * 100.0) as u64);
    });
    bar.finish_and_clear();
    Ok(packed?)
}

/// Out of 100, on standard error, and only if that is a terminal.
pub fn progress_bar() -> Result<ProgressBar> {
    Ok(ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {msg}")?))
}
