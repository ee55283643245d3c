//! Fame and descriptions from Wikidata, Wikipedia and Wikivoyage.
//!
//! Ask for [`Enrichment::request`], GET it, hand the body to [`Enrichment::accept`], and repeat.
//! After a failure the same request is offered again, unless it is skipped.

use std::collections::{BTreeMap, VecDeque};

use serde_json::Value;
use url::Url;

use super::{ServiceError, Services, address};
use crate::{
    city::{Category, City, Place},
    import::{PlaceList, values},
};

const MOST_ITEMS: usize = 300;
const MOST_SUMMARIES: usize = 120;
/// The services' own limits for one call.
const ITEMS_PER_CALL: usize = 50;
const SUMMARIES_PER_CALL: usize = 20;
/// A statue often carries the item of its subject, so no count of articles adds more than this.
const LARGEST_GAIN: f64 = 20.0;
const GUIDEBOOK_GAIN: u8 = 12;
const CREDIT: &str = "; with Wikidata (CC0), Wikipedia and Wikivoyage (CC BY-SA)";

enum Call {
    Sitelinks(Vec<String>),
    Summaries(Vec<String>),
    Guide(String),
}

pub struct Enrichment {
    language: String,
    wikidata: Url,
    wikipedia: Url,
    wikivoyage: Url,
    calls: VecDeque<Call>,
    answered: usize,
    /// Most famous first.
    items: Vec<String>,
    /// By item: how many Wikipedias have an article, and its title in our language.
    articles: BTreeMap<String, (usize, Option<String>)>,
    /// By title.
    summaries: BTreeMap<String, String>,
    /// The title of the Wikivoyage article, and its listings.
    guide: Option<(String, PlaceList)>,
}

impl Enrichment {
    /// `language` is that of the descriptions, such as `en`.
    pub fn new(
        city: &City,
        services: &Services,
        language: &str,
    ) -> Result<Enrichment, ServiceError> {
        if Place::article(&format!("{language}:x")).is_none_or(|(code, _)| code != language) {
            return Err(ServiceError::BadLanguage(language.to_owned()));
        }
        let at = |service: &str| address(&service.replace("{language}", language));
        let items = city.places.iter().filter_map(|place| place.wikidata.clone());
        let items: Vec<String> =
            items.filter(|item| values::is_wikidata_item(item)).take(MOST_ITEMS).collect();
        let sitelinks = items.chunks(ITEMS_PER_CALL).map(|chunk| Call::Sitelinks(chunk.to_vec()));
        Ok(Enrichment {
            language: language.to_owned(),
            wikidata: at(&services.wikidata)?,
            wikipedia: at(&services.wikipedia)?,
            wikivoyage: at(&services.wikivoyage)?,
            calls: sitelinks.chain([Call::Guide(city.meta.name.clone())]).collect(),
            answered: 0,
            items,
            articles: BTreeMap::new(),
            summaries: BTreeMap::new(),
            guide: None,
        })
    }

    /// The next address to GET, or nothing when all is done. Send one at a time.
    pub fn request(&self) -> Option<String> {
        let (base, fixed, key, value) = match self.calls.front()? {
            Call::Sitelinks(items) => {
                (&self.wikidata, "action=wbgetentities&props=sitelinks", "ids", items.join("|"))
            }
            Call::Summaries(titles) => (
                &self.wikipedia,
                "action=query&prop=extracts&exintro=1&explaintext=1&exsentences=2&exlimit=20",
                "titles",
                titles.join("|"),
            ),
            Call::Guide(title) => {
                (&self.wikivoyage, "action=parse&prop=wikitext&redirects=1", "page", title.clone())
            }
        };
        let mut url = base.clone();
        let fixed = fixed.split('&').filter_map(|pair| pair.split_once('='));
        url.query_pairs_mut().extend_pairs(fixed).extend_pairs([
            ("format", "json"),
            ("formatversion", "2"),
            ("origin", "*"),
            (key, &value),
        ]);
        Some(url.into())
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        self.answered as f32 / (self.answered + self.calls.len()).max(1) as f32
    }

    pub fn accept(&mut self, reply: &[u8]) -> Result<(), ServiceError> {
        let (service, key) = match self.calls.front() {
            Some(Call::Sitelinks(_)) => ("Wikidata", "entities"),
            Some(Call::Summaries(_)) => ("Wikipedia", "query"),
            Some(Call::Guide(_)) => ("Wikivoyage", "parse"),
            None => return Ok(()),
        };
        let reply: Value =
            serde_json::from_slice(reply).map_err(|_| ServiceError::Unreadable(service))?;
        match (&reply[key], reply["error"]["code"].as_str()) {
            (_, Some("missingtitle" | "invalidtitle")) => {}
            (_, Some(code)) => {
                return Err(ServiceError::Refused(
                    service,
                    reply["error"]["info"].as_str().unwrap_or(code).to_owned(),
                ));
            }
            (Value::Null, None) => return Err(ServiceError::Unreadable(service)),
            (entities, None) if key == "entities" => self.read_sitelinks(entities),
            (query, None) if key == "query" => self.read_summaries(query),
            (page, None) => self.read_guide(page),
        }
        self.skip();
        Ok(())
    }

    /// Goes on without the present request.
    pub fn skip(&mut self) {
        self.answered += 1;
        if let Some(Call::Guide(_)) = self.calls.pop_front() {
            let titles = self.items.iter().filter_map(|item| self.articles.get(item)?.1.clone());
            let titles: Vec<String> = titles.take(MOST_SUMMARIES).collect();
            self.calls.extend(
                titles.chunks(SUMMARIES_PER_CALL).map(|chunk| Call::Summaries(chunk.to_vec())),
            );
        }
    }

    fn read_sitelinks(&mut self, entities: &Value) {
        let ours = format!("{}wiki", self.language.replace('-', "_"));
        for (item, entity) in entities.as_object().into_iter().flatten() {
            let Some(sites) = entity["sitelinks"].as_object() else { continue };
            // Commons holds pictures, and the Cebuano articles on places were written by a program.
            let is_article = |site: &&String| {
                site.ends_with("wiki") && !matches!(site.as_str(), "commonswiki" | "cebwiki")
            };
            let title = entity["sitelinks"][&ours]["title"].as_str().map(str::to_owned);
            self.articles.insert(item.clone(), (sites.keys().filter(is_article).count(), title));
        }
    }

    fn read_summaries(&mut self, query: &Value) {
        for page in query["pages"].as_array().into_iter().flatten() {
            let text = page["extract"].as_str().map(str::trim).filter(|text| !text.is_empty());
            self.summaries
                .extend(page["title"].as_str().map(str::to_owned).zip(text.map(str::to_owned)));
        }
    }

    fn read_guide(&mut self, page: &Value) {
        let listings =
            page["wikitext"].as_str().and_then(|text| PlaceList::from_wikitext(text).ok());
        self.guide = page["title"].as_str().map(str::to_owned).zip(listings);
    }

    /// Uses whatever has come so far. A city's fame is adjusted only the first time.
    pub fn apply(&self, city: &mut City) {
        if self.articles.is_empty() && self.guide.is_none() {
            return;
        }
        let is_first = !city.meta.credit.contains(CREDIT);
        let before: Vec<u8> = city.places.iter().map(|place| place.fame).collect();
        city.places.iter_mut().for_each(|place| self.apply_article(place));
        self.apply_guide(&mut city.places);
        if is_first {
            city.meta.credit.push_str(CREDIT);
        } else {
            city.places.iter_mut().zip(before).for_each(|(place, fame)| place.fame = fame);
        }
        city.places.sort_by_key(|place| std::cmp::Reverse(place.fame));
    }

    /// Fame moves halfway to what the number of articles suggests: 28 for one, 74 for 16.
    fn apply_article(&self, place: &mut Place) {
        let Some((count, title)) = place.wikidata.as_ref().and_then(|item| self.articles.get(item))
        else {
            return;
        };
        let suggested = (28.0 + 11.5 * libm::log2((*count as f64).max(0.5))).min(100.0);
        let fame = f64::from(place.fame);
        place.fame = (fame + ((suggested - fame) / 2.0).min(LARGEST_GAIN)).round() as u8;
        if let Some((title, summary)) =
            title.as_ref().and_then(|title| self.summaries.get_key_value(title))
        {
            place.wikipedia.get_or_insert_with(|| format!("{}:{title}", self.language));
            self.describe(place, summary, "wikipedia", title);
        }
    }

    fn apply_guide(&self, places: &mut [Place]) {
        let Some((title, listings)) = &self.guide else { return };
        let listed = listings.matches(places).into_iter().zip(&listings.entries);
        let listed: BTreeMap<usize, _> =
            listed.filter_map(|(index, entry)| Some((index?, entry))).collect();
        for (index, entry) in listed.into_iter().filter(|(_, entry)| !entry.lodging) {
            let place = &mut places[index];
            let least = if place.category() == Category::Food { 0 } else { 40 };
            place.fame =
                (place.fame + GUIDEBOOK_GAIN.min(100u8.saturating_sub(place.fame) / 3)).max(least);
            if let Some(description) = &entry.description {
                self.describe(place, description, "wikivoyage", title);
            }
        }
    }

    fn describe(&self, place: &mut Place, text: &str, site: &str, title: &str) {
        if let (None, Ok(mut page)) =
            (&place.description, Url::parse(&format!("https://{}.{site}.org/", self.language)))
        {
            page.set_path(&format!("wiki/{}", title.replace(' ', "_").replace('%', "%25")));
            (place.description, place.description_source) =
                (Some(text.to_owned()), Some(page.into()));
        }
    }
}
