//! The page.
//!
//! `model` decides everything and touches nothing. `shell` gives it each event, carries out its
//! effects through `browser`, and has `view` paint the result. Imports run in that direction only:
//! shell, then view and browser, then model and text, then `tictactoe_core`.

mod browser;
mod input;
mod model;
mod shell;
mod text;
mod view;

use wasm_bindgen::prelude::wasm_bindgen;

/// Starts the page. `assets/loader.js` calls it once the module and the language are both here.
///
/// A panic is logged and then traps, and `assets/host.js` offers a reload at any trap.
#[wasm_bindgen]
pub fn start(host: browser::host::Host) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    shell::start(host);
}
