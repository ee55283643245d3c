//! An operator's sheets: one of tourists with their interests, one of guides with their expertise.

use super::GroupError;
use crate::{
    city::{Category, City},
    import::sheet::{Column, Row, Sheet},
    taste::{Interests, Topic},
    travel::Access,
};

const MOST_TOURISTS: usize = 3000;
const MOST_GUIDES: usize = 1000;
const MOST_PLACES_EACH: usize = 20;
/// Remarks name no more columns or lines than this.
const NAMED: usize = 20;

const CATEGORIES: [(Category, &[&str]); 11] = [
    (Category::Museum, &["museum", "museums"]),
    (Category::Worship, &["worship", "places of worship", "churches"]),
    (Category::Historic, &["historic", "history"]),
    (Category::Landmark, &["landmark", "landmarks"]),
    (Category::Art, &["art", "arts"]),
    (Category::Park, &["park", "parks", "parks and gardens"]),
    (Category::Viewpoint, &["viewpoint", "viewpoints"]),
    (Category::Beach, &["beach", "beaches"]),
    (Category::Market, &["market", "markets"]),
    (Category::Entertainment, &["entertainment"]),
    (Category::Food, &["food", "food and drink"]),
];
/// The columns after the categories. A sheet of guides has only the first.
const NAME: usize = CATEGORIES.len();
const PARTY: usize = NAME + 1;
const ACCESS: usize = NAME + 2;
const MUST_SEE: usize = NAME + 3;
const VETO: usize = NAME + 4;

/// A tourist or a guide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub name: String,
    /// In every category: a tourist's interest or a guide's expertise.
    pub stars: Interests,
    /// Tourists with the same text here stay together.
    pub party: String,
    pub access: Access,
    /// The ids of places.
    pub must_see: Vec<String>,
    pub never: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    pub people: Vec<Person>,
    pub remarks: Vec<String>,
}

impl Roster {
    /// An empty cell is a neutral interest. The sheet names places as `city` does, or by their ids.
    pub fn of_tourists(bytes: &[u8], city: &City) -> Result<Roster, GroupError> {
        let columns = [
            Column::Needed(&["name", "tourist", "full name", "guest"]),
            Column::Optional(&["party", "family", "booking"]),
            Column::Optional(&["access", "mobility"]),
            Column::Optional(&["must see", "must sees"]),
            Column::Optional(&["veto", "vetoes", "never"]),
        ];
        Roster::read(bytes, &columns, ("tourists", MOST_TOURISTS), |row| {
            Ok(Person {
                party: if row.lacks(PARTY) {
                    String::new()
                } else {
                    row.text(PARTY).to_lowercase()
                },
                access: access(row)?,
                must_see: row.maybe(MUST_SEE, |row, at| places(row, at, city))?.unwrap_or_default(),
                never: row.maybe(VETO, |row, at| places(row, at, city))?.unwrap_or_default(),
                ..person(row, Interests::NEUTRAL)?
            })
        })
    }

    /// An empty cell is no expertise.
    pub fn of_guides(bytes: &[u8]) -> Result<Roster, GroupError> {
        let columns = [Column::Needed(&["name", "guide", "full name"])];
        Roster::read(bytes, &columns, ("guides", MOST_GUIDES), |row| person(row, 0.0))
    }

    fn read(
        bytes: &[u8],
        further: &[Column],
        (who, most): (&str, usize),
        read: impl Fn(&Row) -> Result<Person, String>,
    ) -> Result<Roster, GroupError> {
        let categories = CATEGORIES.map(|(_, headings)| Column::Optional(headings));
        let sheet = Sheet::open(bytes, &[&categories, further].concat())?;
        if !(0..NAME).any(|column| sheet.has(column)) {
            return Err(GroupError::NoCategories);
        }
        let (mut people, mut blank) = (Vec::new(), Vec::new());
        sheet.each(|row| {
            if people.len() == most {
                return Err(format!("there are more than {most} {who}, which is the limit"));
            }
            blank.extend((0..NAME).all(|column| row.lacks(column)).then(|| row.line.to_string()));
            read(row).map(|person| people.push(person))
        })?;
        let unused =
            |(_, heading)| format!("The column \"{heading:.60}\" of the {who} is not used.");
        let mut remarks: Vec<String> = sheet.others().take(NAMED).map(unused).collect();
        if !blank.is_empty() {
            let (count, lines) = (blank.len(), blank[..blank.len().min(NAMED)].join(", "));
            remarks.push(format!("No stars are given for {count} of the {who}: see line {lines}."));
        }
        Ok(Roster { people, remarks })
    }
}

fn person(row: &Row, usual: f32) -> Result<Person, String> {
    if !row.text(NAME).contains(char::is_alphanumeric) {
        return Err(row.refuse(NAME, "a name"));
    }
    let stars = CATEGORIES.iter().enumerate().map(|(column, &(category, _))| {
        let stars = row.maybe(column, Row::number)?.map_or(usual, |stars| stars as f32);
        let given = (0.0..=5.0).contains(&stars).then_some((Topic::Category(category), stars));
        given.ok_or_else(|| row.refuse(column, "from 0 to 5"))
    });
    let stars = Interests(stars.collect::<Result<_, _>>()?);
    Ok(Person { name: row.text(NAME).to_owned(), stars, ..Person::default() })
}

fn access(row: &Row) -> Result<Access, String> {
    match row.text(ACCESS).to_lowercase().replace([' ', '-', '_'], "").as_str() {
        _ if row.lacks(ACCESS) => Ok(Access::Any),
        "any" | "none" => Ok(Access::Any),
        "nostairs" | "stepfree" | "pram" | "stroller" => Ok(Access::NoStairs),
        "wheelchair" => Ok(Access::Wheelchair),
        _ => Err(row.refuse(ACCESS, "\"no stairs\", \"wheelchair\" or empty")),
    }
}

/// Of places with one name, the most famous.
fn places(row: &Row, column: usize, city: &City) -> Result<Vec<String>, String> {
    let given = row.text(column).split([';', '|', '\n']).map(str::trim).filter(|t| !t.is_empty());
    if given.clone().count() > MOST_PLACES_EACH {
        return Err(format!(
            "a cell names more than {MOST_PLACES_EACH} places, which is the limit"
        ));
    }
    let find = |text: &str| {
        let sought = text.to_lowercase();
        let named = || city.places.iter().find(|place| place.name.to_lowercase() == sought);
        let place = city.place(text).or_else(named).map(|place| place.id.clone());
        place.ok_or_else(|| format!("{} has no place called \"{text:.60}\"", city.meta.name))
    };
    given.map(find).collect()
}
