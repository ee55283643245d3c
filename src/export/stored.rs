//! Profiles, trips and backups as versioned JSON.
//!
//! A later release may add fields with defaults; it raises the version when it does, so that an
//! older one refuses the file and cannot save it back with parts missing.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{plan::Trip, taste::Profile};

const VERSION: u32 = 2;
pub const MAX_STORED_BYTES: usize = 100 << 20;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoredError {
    #[error("this {what} is from a newer Flaneur (format {version}): update to open it")]
    Newer { what: &'static str, version: u32 },
    #[error("this {what} is damaged: {cause}")]
    Damaged { what: &'static str, cause: String },
    #[error("this is not a Flaneur {0}")]
    Foreign(&'static str),
    #[error("this {what} is larger than the limit of {limit} bytes")]
    TooLarge { what: &'static str, limit: usize },
}

/// Everything that a traveller has made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Backup {
    pub profiles: Vec<Profile>,
    pub trips: Vec<Trip>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub belongings: Vec<Belonging>,
}

/// Something else that the page keeps, in the form in which it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Belonging {
    /// `city`, with its lists and data, or `local`, for a value in local storage.
    pub kind: String,
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(default)]
    flaneur: String,
    #[serde(default)]
    version: u32,
    checksum: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

pub fn write_profile(profile: &Profile) -> String {
    format!(r#"{{"flaneur":"profile","version":{VERSION},"data":{}}}"#, json(profile))
}

pub fn read_profile(text: &str) -> Result<Profile, StoredError> {
    let profile: Profile = parse("profile", open("profile", text)?.0)?;
    profile.validate().map_err(damaged("profile"))?;
    Ok(profile)
}

pub fn write_trip(trip: &Trip) -> String {
    format!(r#"{{"flaneur":"trip","version":{VERSION},"data":{}}}"#, json(trip))
}

pub fn read_trip(text: &str) -> Result<Trip, StoredError> {
    let trip: Trip = parse("trip", open("trip", text)?.0)?;
    trip.validate().map_err(damaged("trip"))?;
    Ok(trip)
}

pub fn write_backup(backup: &Backup) -> String {
    seal("backup", VERSION, &json(backup))
}

/// All of it or nothing.
pub fn read_backup(text: &str) -> Result<Backup, StoredError> {
    let backup: Backup = parse("backup", unsealed("backup", open("backup", text)?)?)?;
    backup.trips.iter().try_for_each(Trip::validate).map_err(damaged("backup"))?;
    let mut profiles = backup.profiles.iter();
    profiles.try_for_each(Profile::validate).map_err(damaged("backup"))?;
    Ok(backup)
}

/// A file's data and its checksum.
type Opened<'a> = (&'a str, Option<String>);

pub(super) fn seal(what: &str, version: u32, data: &str) -> String {
    let checksum = content_checksum(data);
    format!(r#"{{"flaneur":"{what}","version":{version},"checksum":"{checksum}","data":{data}}}"#)
}

pub(super) fn unsealed<'a>(
    what: &'static str,
    (data, checksum): Opened<'a>,
) -> Result<&'a str, StoredError> {
    let matches = checksum == Some(content_checksum(data));
    matches.then_some(data).ok_or_else(|| damaged(what)("its checksum does not match"))
}

fn open<'a>(what: &'static str, text: &'a str) -> Result<Opened<'a>, StoredError> {
    open_up_to(what, VERSION, text)
}

/// Refuses a file of another kind, or of a version after `newest`.
pub(super) fn open_up_to<'a>(
    what: &'static str,
    newest: u32,
    text: &'a str,
) -> Result<Opened<'a>, StoredError> {
    if text.len() > MAX_STORED_BYTES {
        return Err(StoredError::TooLarge { what, limit: MAX_STORED_BYTES });
    }
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str(text).map_err(damaged(what))? {
        Envelope { flaneur, .. } if flaneur != what => Err(StoredError::Foreign(what)),
        Envelope { version, .. } if version > newest => Err(StoredError::Newer { what, version }),
        Envelope { version: 1.., checksum, data: Some(data), .. } => Ok((data.get(), checksum)),
        Envelope { .. } => Err(damaged(what)("its version or its data is missing")),
    }
}

pub(super) fn parse<T: DeserializeOwned>(what: &'static str, json: &str) -> Result<T, StoredError> {
    serde_json::from_str(json).map_err(damaged(what))
}

pub(super) fn damaged<E: ToString>(what: &'static str) -> impl Fn(E) -> StoredError {
    move |cause| StoredError::Damaged { what, cause: cause.to_string() }
}

/// Plain data whose keys are all text, which cannot fail to be written.
pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Leaves out white space, so that a file which an editor has laid out anew still opens.
fn content_checksum(json: &str) -> String {
    checksum(&json.split_ascii_whitespace().collect::<String>())
}

/// CRC-32, in hexadecimal.
pub fn checksum(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("{:08x}", crc.sum())
}
