//! What `assets/host.js` provides: the APIs that are made of promises and option objects, which
//! are a few lines in JavaScript and pages of glue from Rust, and the language, which the loader
//! needs before there is any wasm.

use js_sys::Function;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    /// The object that the loader passes in.
    pub type Host;

    /// A sentence of the current language, in the plural form for `count`.
    #[wasm_bindgen(method)]
    pub fn sentence(this: &Host, key: &str, count: Option<u32>) -> Option<String>;

    /// A moment in seconds since 1970, in the current language.
    #[wasm_bindgen(method)]
    pub fn date(this: &Host, date: u32) -> String;

    /// Whether a relay serves the page, and not a host of static files.
    #[wasm_bindgen(method, js_name = hasRelay)]
    pub fn has_relay(this: &Host) -> bool;

    /// The game of a console that hosts one match, or else an empty text.
    #[wasm_bindgen(method, js_name = hostedGame)]
    pub fn hosted_game(this: &Host) -> String;

    /// Calls `not_kept` unless the browser will never clear the storage by itself. With `may_ask`, it is
    /// asked not to.
    #[wasm_bindgen(method, js_name = keepStorage)]
    pub fn keep_storage(this: &Host, may_ask: bool, not_kept: &Function);

    /// Shows a number on the installed page's icon, or with 0 none.
    #[wasm_bindgen(method)]
    pub fn badge(this: &Host, count: u32);

    /// Keeps the screen from going to sleep where the browser allows that, or lets it.
    #[wasm_bindgen(method, js_name = keepAwake)]
    pub fn keep_awake(this: &Host, is_wanted: bool);

    /// What every key of this page's storage begins with.
    #[wasm_bindgen(method, js_name = storagePrefix)]
    pub fn storage_prefix(this: &Host) -> String;

    /// Asks `healthz`, and calls `report` with `relay`, `busy`, `other` or `nothing`. Gives a function
    /// that calls it off.
    #[wasm_bindgen(method)]
    pub fn probe(this: &Host, report: &Function) -> Function;

    /// Says that a socket has opened. After the first, that may be to a relay that was upgraded.
    #[wasm_bindgen(method)]
    pub fn connected(this: &Host);

    /// Calls `report` with the address that the relay gives out, if it has one.
    #[wasm_bindgen(method, js_name = findPublicPage)]
    pub fn find_public_page(this: &Host, report: &Function);

    /// Plays these pitches, in hertz.
    #[wasm_bindgen(method)]
    pub fn play(this: &Host, pitches: &[u16]);

    /// Calls `report` with whether the text reached the clipboard.
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str, report: &Function);

    /// Calls `failed` unless the share sheet took the link or was closed.
    #[wasm_bindgen(method)]
    pub fn share(this: &Host, sentence: &str, link: &str, failed: &Function);

    /// Draws a link's QR code in an `<svg>`, once the module for that has been fetched.
    #[wasm_bindgen(method, js_name = drawQr)]
    pub fn draw_qr(this: &Host, picture: &Element, link: &str);

    /// Calls `report` with the collection of puzzles, once that has been fetched.
    #[wasm_bindgen(method, js_name = loadPuzzles)]
    pub fn load_puzzles(this: &Host, report: &Function);

    /// Saves a text as a spreadsheet's file.
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);

    /// Saves a text as a JSON file.
    #[wasm_bindgen(method, js_name = saveJson)]
    pub fn save_json(this: &Host, name: &str, json: &str);

    /// Calls `report` with the text of the file that has been chosen, which is empty if it cannot be read.
    #[wasm_bindgen(method, js_name = readFile)]
    pub fn read_file(this: &Host, report: &Function);

    /// Puts a question to the engine, and calls `report` with its answer, or with nothing if it
    /// cannot be run. An earlier question is never answered. With no question, the engine stops.
    #[wasm_bindgen(method)]
    pub fn think(this: &Host, question: Option<&str>, report: &Function);
}
