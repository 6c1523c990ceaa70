//! The address bar and the history.

use super::window::window;

pub fn href() -> String {
    window().location().href().unwrap_or_default()
}

/// The URL that the page's relative addresses start from.
pub fn folder() -> String {
    page().trim_end_matches(|c| c != '/').to_owned()
}

/// The page's URL, without query or fragment.
pub fn page() -> String {
    href().split(['#', '?']).next().unwrap_or_default().to_owned()
}

/// The text that the current entry holds.
pub fn state() -> String {
    let state = window().history().and_then(|history| history.state());
    state.ok().and_then(|state| state.as_string()).unwrap_or_default()
}

pub fn push(fragment: &str, state: &str) {
    let _ = window()
        .history()
        .and_then(|it| it.push_state_with_url(&state.into(), "", Some(&url(fragment))));
}

pub fn replace(fragment: &str, state: &str) {
    let _ = window()
        .history()
        .and_then(|it| it.replace_state_with_url(&state.into(), "", Some(&url(fragment))));
}

pub fn back() {
    let _ = window().history().and_then(|history| history.back());
}

fn url(fragment: &str) -> String {
    [page().as_str(), if fragment.is_empty() { "" } else { "#" }, fragment].concat()
}
