//! The words that lists use for kinds of place.

use crate::city::{Category, Kind, fold};

/// The kind that a category cell names.
pub fn kind(text: &str) -> Option<Kind> {
    Kind::named(text).or_else(|| {
        let word = fold(text).replace(' ', "");
        let singular = word
            .strip_suffix("es")
            .and_then(Kind::named)
            .or_else(|| Kind::named(word.strip_suffix('s')?));
        let labelled = || {
            let category =
                Category::ALL.iter().find(|category| category.label().eq_ignore_ascii_case(text));
            let kind =
                || Kind::ALL.iter().copied().find(|kind| kind.label().eq_ignore_ascii_case(text));
            category.map(|category| category.general_kind()).or_else(kind)
        };
        Kind::named(&word)
            .or(singular)
            .or_else(labelled)
            .or_else(|| synonym(&word))
            .or_else(|| telling_word(&word))
    })
}

fn synonym(word: &str) -> Option<Kind> {
    Some(match word {
        "eat" => Kind::Restaurant,
        "drink" => Kind::Bar,
        "buy" | "shopping" => Kind::Shop,
        "do" | "ride" | "rides" | "show" | "activity" => Kind::Entertainment,
        "attraction" | "sight" | "sightseeing" => Kind::Landmark,
        "fastfood" | "icecream" => Kind::Snack,
        "placeofworship" | "religious" => Kind::Worship,
        "artwork" => Kind::Art,
        "view" => Kind::Viewpoint,
        "history" | "historical" => Kind::Historic,
        _ => return None,
    })
}

/// A word that says what a place is, in the languages that lists are most often in.
pub fn telling_word(word: &str) -> Option<Kind> {
    Some(match word {
        "museum" | "musee" | "museo" | "museu" | "музеи" => Kind::Museum,
        "cathedral" | "cathedrale" | "catedral" | "duomo" | "basilica" | "собор" => {
            Kind::Cathedral
        }
        "church" | "eglise" | "iglesia" | "igreja" | "chiesa" | "kirche" => Kind::Church,
        "temple" | "shrine" => Kind::Temple,
        "mosque" => Kind::Mosque,
        "castle" | "chateau" | "castillo" | "castelo" | "castello" | "schloss" => Kind::Castle,
        "palace" | "palais" | "palacio" | "palazzo" => Kind::Palace,
        "park" | "parc" | "parque" | "parco" => Kind::Park,
        "garden" | "gardens" | "jardin" | "jardim" | "giardino" => Kind::Garden,
        "square" | "plaza" | "praca" | "piazza" | "platz" => Kind::Square,
        "bridge" | "pont" | "ponte" | "puente" => Kind::Bridge,
        "market" | "marche" | "mercado" | "mercato" => Kind::Market,
        "beach" | "plage" | "playa" | "praia" => Kind::Beach,
        "viewpoint" | "mirador" | "miradouro" | "belvedere" => Kind::Viewpoint,
        "gallery" | "galerie" | "galeria" => Kind::Gallery,
        "statue" | "sculpture" => Kind::Art,
        "restaurant" | "restaurante" | "ristorante" => Kind::Restaurant,
        "cafe" | "coffee" => Kind::Cafe,
        "pub" | "bar" => Kind::Bar,
        "zoo" => Kind::Zoo,
        "aquarium" => Kind::Aquarium,
        _ => return None,
    })
}

/// "Museum Café" is a café, so a word for food wins over the others.
pub fn kind_in_name(name: &str) -> Option<Kind> {
    fold(name)
        .split(' ')
        .filter_map(telling_word)
        .min_by_key(|kind| kind.category() != Category::Food)
}

pub fn is_lodging(text: &str) -> bool {
    ["sleep", "hotel", "hostel", "lodging", "accommodation"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word))
}
