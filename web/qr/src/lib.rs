//! A link's QR code. The page fetches this module when it first has a link to show.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen::prelude::wasm_bindgen;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// An SVG's `viewBox` and the path of its dark modules, or nothing if the link is too long.
#[wasm_bindgen]
pub fn draw(link: &str) -> Vec<String> {
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Medium) else {
        return Vec::new();
    };
    let side = code.size() + 2 * QUIET_ZONE;
    let mut path = String::new();
    for (x, y) in (0..side * side).map(|i| (i % side, i / side)) {
        if code.get_module(x - QUIET_ZONE, y - QUIET_ZONE) {
            let _ = write!(path, "M{x} {y}h1v1h-1z");
        }
    }
    vec![format!("0 0 {side} {side}"), path]
}
