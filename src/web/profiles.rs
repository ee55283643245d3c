//! Named profiles in local storage, one a key, so that two tabs never rewrite each other's.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use super::js::{Js, give, language_of, take};
use crate::export::{read_profile, write_profile};
use crate::taste::Profile;

#[wasm_bindgen]
pub struct ProfileStore {
    storage: Storage,
    prefix: String,
}

#[derive(Default, Serialize, Tsify)]
pub struct StoredProfiles {
    /// By name.
    profiles: Vec<Profile>,
    /// A sentence for each one that could not be read.
    unreadable: Vec<String>,
}

#[wasm_bindgen]
impl ProfileStore {
    #[wasm_bindgen(constructor)]
    pub fn new(site_prefix: &str) -> Result<ProfileStore, JsValue> {
        let window = web_sys::window().ok_or("there is no window")?;
        let storage = window.local_storage()?.ok_or("there is no local storage")?;
        Ok(ProfileStore { storage, prefix: format!("{site_prefix}:profile:") })
    }

    pub fn all(&self) -> Result<Ts<StoredProfiles>, JsValue> {
        let mut found = StoredProfiles::default();
        for index in 0..self.storage.length()? {
            let key = self.storage.key(index)?.unwrap_or_default();
            let Some(name) = key.strip_prefix(&self.prefix) else { continue };
            match read_profile(&self.storage.get_item(&key)?.unwrap_or_default()) {
                Ok(profile) => found.profiles.push(profile),
                Err(cause) => found.unreadable.push(format!(
                    "The profile \"{name}\" could not be read, and is left as it is: {cause}."
                )),
            }
        }
        found.profiles.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(give(&found)?)
    }

    pub fn save(&self, profile: Ts<Profile>) -> Result<(), JsValue> {
        let profile = take(&profile)?;
        self.storage.set_item(&self.key_of(&profile.name)?, &write_profile(&profile))
    }

    pub fn remove(&self, name: &str) -> Result<(), JsValue> {
        self.storage.remove_item(&self.key_of(name)?)
    }

    /// Steps past any key whose value cannot be read, so that it is never overwritten.
    fn key_of(&self, name: &str) -> Result<String, JsValue> {
        let mut key = format!("{}{name}", self.prefix);
        let is_ours = |text: String| read_profile(&text).is_ok_and(|old| old.name == name);
        while !self.storage.get_item(&key)?.is_none_or(is_ours) {
            key.push('+');
        }
        Ok(key)
    }
}

/// The profile of a first visit. `locale` is a tag such as `en-GB`.
#[wasm_bindgen(js_name = newProfile)]
pub fn new_profile(locale: &str) -> Js<Profile> {
    let language = Some(language_of(locale));
    give(&Profile { name: "Me".to_owned(), language, ..Profile::default() })
}
