//! QR codes of links.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::js::give;

#[derive(Serialize, Tsify)]
pub struct QrPicture {
    size: i32,
    /// The dark squares, as an SVG path.
    path: String,
}

/// Nothing if the link is too long for a QR code.
#[wasm_bindgen(js_name = qrOf)]
pub fn qr_of(link: &str) -> Result<Option<Ts<QrPicture>>, JsError> {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else { return Ok(None) };
    let size = code.size();
    let cells = (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
    let dark = cells.filter(|&(x, y)| code.get_module(x, y));
    give(&QrPicture { size, path: dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect() })
        .map(Some)
}
