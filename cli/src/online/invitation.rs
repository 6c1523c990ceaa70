//! Shows the link to a room that the player has made.

use tictactoe_core::Invite;
use tictactoe_core::protocol::State;
use url::{Host, Url};

use crate::console::Screen;

/// Shows the link and its QR code. The link is the relay's own if it knows its public address, and
/// is otherwise made from the URL of `socket`.
pub fn show(screen: &mut Screen, state: &State, socket: &str) {
    let page = socket.replacen("ws", "http", 1);
    let page = page.strip_suffix("ws").unwrap_or(&page);
    // Parsing drops the port that a scheme has anyway.
    let page = Url::parse(page).map_or(page.to_owned(), String::from);
    let link = state.invite.clone().unwrap_or_else(|| Invite::new(&page, state.room).to_string());
    screen.show_qr_code(&link);
    screen.say(format!("Send your friend this link, or let them scan the code above: {link}"));
    if is_local(&link) {
        screen
            .say("That link works only on this computer. For others, start the relay with --lan.");
    }
}

fn is_local(link: &str) -> bool {
    Url::parse(link).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => false,
    })
}
