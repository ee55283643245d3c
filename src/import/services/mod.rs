//! Requests to outside services and readers of their replies. The caller does the fetching, so
//! the page and the command share all of this.

mod enrich;
mod overpass;
mod photon;

use serde::{Deserialize, Serialize};
use url::Url;

pub use enrich::Enrichment;
pub use overpass::overpass_query;
pub use photon::{Locality, photon_request, read_photon};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ServiceError {
    #[error("\"{0}\" is not a web address")]
    BadAddress(String),
    #[error("\"{0}\" is not a language code: give one such as en")]
    BadLanguage(String),
    #[error(
        "the box must be west, south, east, north in degrees, with west < east and south < north"
    )]
    BadBox,
    #[error(
        "the box is {0:.0} km², over the limit of {1:.0} km² for a download: draw a smaller one"
    )]
    BoxTooLarge(f64, f64),
    #[error("{0} gave a reply that cannot be read")]
    Unreadable(&'static str),
    #[error("{0} refused the request: {1}")]
    Refused(&'static str, String),
}

/// Where each service is. `{language}` stands for a language code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Services {
    pub overpass: String,
    pub photon: String,
    pub wikidata: String,
    pub wikipedia: String,
    pub wikivoyage: String,
}

impl Default for Services {
    fn default() -> Services {
        Services {
            overpass: "https://overpass-api.de/api/interpreter".to_owned(),
            photon: "https://photon.komoot.io/api".to_owned(),
            wikidata: "https://www.wikidata.org/w/api.php".to_owned(),
            wikipedia: "https://{language}.wikipedia.org/w/api.php".to_owned(),
            wikivoyage: "https://{language}.wikivoyage.org/w/api.php".to_owned(),
        }
    }
}

fn address(text: &str) -> Result<Url, ServiceError> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| ServiceError::BadAddress(text.to_owned()))
}
