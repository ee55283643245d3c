//! The two-level hierarchy of places, and what is usual for each kind.

use serde::{Deserialize, Serialize};

macro_rules! categories {
    ($($category:ident $name:literal $label:literal $general:ident;)*) => {
        /// The top of the hierarchy: what interests and limits are stated for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        pub enum Category { $($category),* }

        impl Category {
            pub const ALL: &[Category] = &[$(Category::$category),*];

            /// As written in requests and lists.
            pub fn name(self) -> &'static str {
                match self { $(Category::$category => $name),* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Category::$category => $label),* }
            }

            /// The kind of a place of which only the category is known.
            pub fn general_kind(self) -> Kind {
                match self { $(Category::$category => Kind::$general),* }
            }
        }
    };
}

categories! {
    Museum "museum" "Museums" Museum;
    Worship "worship" "Places of worship" Worship;
    Historic "historic" "History" Historic;
    Landmark "landmark" "Landmarks" Landmark;
    Art "art" "Art" Art;
    Park "park" "Parks and gardens" Park;
    Viewpoint "viewpoint" "Viewpoints" Viewpoint;
    Beach "beach" "Beaches" Beach;
    Market "market" "Markets" Market;
    Entertainment "entertainment" "Entertainment" Entertainment;
    Food "food" "Food and drink" Food;
}

impl Category {
    pub fn named(name: &str) -> Option<Category> {
        Category::ALL.iter().copied().find(|category| category.name().eq_ignore_ascii_case(name))
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(move |kind| kind.category() == self)
    }
}

/// What is assumed of a place where the map is silent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Usual {
    pub minutes: u16,
    /// An OpenStreetMap `opening_hours` rule.
    pub hours: &'static str,
    pub indoor: bool,
    /// Whether a famous one is worth a look from the street when it is closed.
    pub facade: bool,
}

pub(super) const ALWAYS: &str = "24/7";
const DAYLIGHT: &str = "sunrise-sunset";
const DAYTIME: &str = "10:00-18:00";
const EXHIBITION: &str = "Tu-Su 10:00-17:00";
const PRAYER: &str = "09:00-18:00";

macro_rules! kinds {
    ($($kind:ident $name:literal $label:literal $category:ident
       $minutes:literal $hours:expr, $indoor:literal $facade:literal;)*) => {
        /// The bottom of the hierarchy. Each kind belongs to one [`Category`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            pub fn name(self) -> &'static str {
                match self { $(Kind::$kind => $name),* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Kind::$kind => $label),* }
            }

            pub fn category(self) -> Category {
                match self { $(Kind::$kind => Category::$category),* }
            }

            pub fn usual(self) -> Usual {
                let (minutes, hours, indoor, facade) =
                    match self { $(Kind::$kind => ($minutes, $hours, $indoor, $facade)),* };
                Usual { minutes, hours, indoor, facade }
            }
        }
    };
}

kinds! {
    // kind, name, label, category, minutes, hours, indoor, facade
    Museum "museum" "Museum" Museum 60 EXHIBITION, true true;
    Worship "worship" "Place of worship" Worship 20 PRAYER, true true;
    Cathedral "cathedral" "Cathedral" Worship 35 PRAYER, true true;
    Church "church" "Church" Worship 20 PRAYER, true true;
    Chapel "chapel" "Chapel" Worship 10 PRAYER, true true;
    Monastery "monastery" "Monastery" Worship 35 "10:00-17:00", true true;
    Mosque "mosque" "Mosque" Worship 20 PRAYER, true true;
    Synagogue "synagogue" "Synagogue" Worship 20 "Su-Fr 10:00-16:00", true true;
    Temple "temple" "Temple or shrine" Worship 25 "09:00-17:00", false true;
    Historic "historic" "Historic place" Historic 15 ALWAYS, false true;
    Castle "castle" "Castle or fort" Historic 50 "10:00-17:00", false true;
    Palace "palace" "Palace" Historic 45 "10:00-17:00", true true;
    Ruins "ruins" "Ruins" Historic 25 "09:00-17:00", false true;
    Gate "gate" "Gate or walls" Historic 10 ALWAYS, false true;
    Monument "monument" "Monument" Historic 10 ALWAYS, false true;
    Memorial "memorial" "Memorial" Historic 5 ALWAYS, false false;
    Cemetery "cemetery" "Cemetery" Historic 30 "09:00-17:00", false false;
    Landmark "landmark" "Landmark" Landmark 20 "09:00-18:00", false true;
    Building "building" "Notable building" Landmark 10 ALWAYS, false true;
    Square "square" "Square" Landmark 15 ALWAYS, false false;
    Street "street" "Street or quarter" Landmark 20 ALWAYS, false false;
    Bridge "bridge" "Bridge" Landmark 15 ALWAYS, false false;
    Tower "tower" "Tower" Landmark 25 DAYTIME, false true;
    Fountain "fountain" "Fountain" Landmark 5 ALWAYS, false false;
    Harbour "harbour" "Harbour" Landmark 20 ALWAYS, false false;
    Art "art" "Public art" Art 5 ALWAYS, false false;
    Gallery "gallery" "Gallery" Art 30 "Tu-Sa 11:00-18:00", true false;
    Park "park" "Park" Park 25 DAYLIGHT, false false;
    Garden "garden" "Garden" Park 25 "09:00-18:00", false false;
    Nature "nature" "Natural sight" Park 35 DAYLIGHT, false false;
    Viewpoint "viewpoint" "Viewpoint" Viewpoint 10 ALWAYS, false false;
    Beach "beach" "Beach" Beach 45 DAYLIGHT, false false;
    Market "market" "Market" Market 30 "Mo-Sa 08:00-14:00", false false;
    Shop "shop" "Notable shop" Market 25 "Mo-Sa 10:00-19:00", true true;
    Entertainment "entertainment" "Attraction" Entertainment 45 DAYTIME, false false;
    Theatre "theatre" "Theatre or concert hall" Entertainment 10 ALWAYS, false true;
    Casino "casino" "Casino" Entertainment 35 "10:00-24:00", true true;
    Zoo "zoo" "Zoo" Entertainment 100 "10:00-17:00", false false;
    Aquarium "aquarium" "Aquarium" Entertainment 75 DAYTIME, true false;
    ThemePark "themePark" "Theme park" Entertainment 180 DAYTIME, false false;
    Baths "baths" "Baths" Entertainment 90 "10:00-20:00", true true;
    Food "food" "Place to eat" Food 45 "12:00-22:00", true false;
    Restaurant "restaurant" "Restaurant" Food 60 "12:00-15:00,18:30-22:30", true false;
    Cafe "cafe" "Café" Food 30 "08:30-18:00", true false;
    Snack "snack" "Snacks" Food 20 "11:00-21:00", true false;
    Bar "bar" "Bar or pub" Food 45 "17:00-24:00", true false;
}

impl Kind {
    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::city::check_hours;

    #[test]
    fn names_are_the_stored_ones_and_usual_hours_are_readable() {
        for &kind in Kind::ALL {
            assert_eq!(serde_json::to_value(kind).unwrap(), kind.name());
            assert_eq!(check_hours(kind.usual().hours), Ok(()));
        }
        for &category in Category::ALL {
            assert_eq!(serde_json::to_value(category).unwrap(), category.name());
            assert_eq!(Kind::named(category.name()), Some(category.general_kind()));
            assert_eq!(category.general_kind().category(), category);
        }
    }
}
