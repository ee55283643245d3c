//! How each category looks, on the map and in lists.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::{JsList, give, take};
use crate::city::{Category, Kind};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CategorySymbol {
    pub category: Category,
    pub label: &'static str,
    /// For a light background, and behind a white glyph.
    pub colour: &'static str,
    pub dark_colour: &'static str,
    /// An SVG path to be stroked, in a box of 24 by 24.
    pub glyph: &'static str,
}

pub fn symbol(category: Category) -> CategorySymbol {
    let (colour, dark_colour) = match category {
        Category::Museum | Category::Art => ("#7d4a9e", "#cba6e8"),
        Category::Worship | Category::Historic => ("#7c5f3c", "#d6b88e"),
        Category::Landmark => ("#3f6499", "#9dbdea"),
        Category::Park => ("#3a7544", "#93cf9b"),
        Category::Viewpoint | Category::Beach => ("#15727f", "#7fcfda"),
        Category::Entertainment => ("#a83f72", "#efa0c6"),
        Category::Market | Category::Food => ("#96610f", "#e8bb6e"),
    };
    let glyph = match category {
        Category::Museum => "M3 9l9-5 9 5zM6 12v5M12 12v5M18 12v5M3 20h18",
        Category::Worship => "M12 2v3M6 12a6 7 0 0 1 12 0M4 21v-9h16v9zM12 21v-4",
        Category::Historic => "M5 21V4h4v4h6V4h4v17zM12 21v-5",
        Category::Landmark => "M12 3l2.8 6 6.2.7-4.6 4.4 1.2 6.4-5.6-3-5.6 3 1.2-6.4L3 9.7 9.2 9z",
        Category::Art => "M4 4h16v16H4zM4 17l5-6 5 6 2-2 4 3M15.5 8.5h.01",
        Category::Park => "M12 22v-5M12 2l7 15H5z",
        Category::Viewpoint => "M2 12q10-14 20 0q-10 14-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
        Category::Beach => "M3 12a9 9 0 0 1 18 0zM12 12v9M7 21h10",
        Category::Market => "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
        Category::Entertainment => "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM14 10v4",
        Category::Food => "M5 3v6a3 3 0 0 0 6 0V3M8 3v18M19 21V3q-5 3-4 11h4",
    };
    CategorySymbol { category, label: category.label(), colour, dark_colour, glyph }
}

/// Such as "Castle or fort".
#[wasm_bindgen(js_name = kindLabel)]
pub fn kind_label(kind: Ts<Kind>) -> Result<String, JsError> {
    Ok(take(&kind)?.label().to_owned())
}

#[wasm_bindgen]
pub fn categories() -> JsList<CategorySymbol> {
    Category::ALL.iter().map(|&category| give(&symbol(category))).collect()
}
