//! Small things that people send each other, as a link's fragment or as a file. Either form says
//! what it holds and in which version, and has a checksum.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    link,
    stored::{StoredError, damaged, json, open_up_to, parse, seal, unsealed},
};

const MAX_FILE_BYTES: usize = 4 << 20;

/// One kind of them.
#[derive(Clone, Copy)]
pub struct Sealed {
    /// As messages name it.
    pub what: &'static str,
    pub version: u32,
}

impl Sealed {
    pub fn write_file(self, value: &impl Serialize) -> String {
        seal(self.what, self.version, &json(value))
    }

    pub fn read_file<T: DeserializeOwned>(self, text: &str) -> Result<T, StoredError> {
        let Sealed { what, version } = self;
        if text.len() > MAX_FILE_BYTES {
            return Err(StoredError::TooLarge { what, limit: MAX_FILE_BYTES });
        }
        if !is_json(text) {
            return Err(StoredError::Foreign(what));
        }
        parse(what, unsealed(what, open_up_to(what, version, text)?)?)
    }

    pub fn write_link(self, value: &impl Serialize) -> Result<String, StoredError> {
        link::pack(self.what, self.version, &json(&(self.what, value)))
    }

    /// Takes the whole link or its payload, even if a message has wrapped it over several lines.
    pub fn read_link<T: DeserializeOwned>(self, text: &str) -> Result<T, StoredError> {
        let Sealed { what, version } = self;
        let payload: String = text.rsplit('=').next().unwrap_or(text).split_whitespace().collect();
        let json = link::unpack(what, version, &payload)?;
        if !json.starts_with(&format!("[\"{what}\",")) {
            return Err(StoredError::Foreign(what));
        }
        parse::<(String, T)>(what, &json).map(|(_, value)| value)
    }

    /// In either form.
    pub fn read<T: DeserializeOwned>(self, text: &str) -> Result<T, StoredError> {
        if is_json(text) { self.read_file(text) } else { self.read_link(text) }
    }

    pub fn damaged(self, cause: impl ToString) -> StoredError {
        damaged(self.what)(cause)
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
}
