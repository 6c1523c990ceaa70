//! The URLs by which the page is reached.

use tictactoe_core::Invite;
use tictactoe_core::rules::Variant;

#[derive(Clone)]
pub struct Addresses {
    /// The page's URL as this browser has it.
    pub own: String,
    /// The page's URL as the relay gives it out, where it knows one.
    pub public: Option<String>,
    /// An exported page has no relay, and so no rooms.
    pub has_relay: bool,
    /// The only game that there is to play, if a console hosts the page.
    pub hosted_game: Option<Variant>,
}

impl Addresses {
    /// The URL for links that others will open.
    pub fn for_links(&self) -> &str {
        self.public.as_ref().unwrap_or(&self.own)
    }

    /// Whether a page's URL is known to lead to this relay.
    pub fn includes(&self, page: &str) -> bool {
        [&self.own, self.for_links()].map(Invite::socket_of).contains(&Invite::socket_of(page))
    }
}

/// Whether a link names this computer, and so leads nowhere on any other.
pub fn works_only_here(link: &str) -> bool {
    let authority = link.split('/').nth(2).unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default();
    let is_number = host.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    authority.starts_with("[::1]")
        || host == "localhost"
        || host.ends_with(".localhost")
        || (is_number && (host.starts_with("127.") || host == "0.0.0.0"))
}
