//! What the address bar says, after the `#`.

use engine::Strength;
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Invite, InviteError, Mark, RoomCode};

use super::fields::Fields;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    /// Waiting for a quick match, whose room is not yet worth a link.
    Quick,
    /// A room or a tournament.
    Room(RoomCode),
    /// A match on this device. Against the computer, it has the level and the person's mark.
    Local(Variant, Option<(Strength, Mark)>),
    Review(AnyGame),
    /// Choosing the settings of a tournament.
    Host,
    /// A link to a room or a review that was cut short or mistyped.
    Broken,
}

impl Route {
    pub fn parse(fragment: &str) -> Route {
        match Invite::room_in(fragment) {
            Ok(code) => return Route::Room(code),
            Err(InviteError::Code(_)) => return Route::Broken,
            Err(_) => {}
        }
        let fragment = fragment.to_ascii_lowercase();
        let kind = fragment.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let fields = Fields::parse(&fragment);
        let (value, game) = (fields.get(kind), fields.get("game"));
        let variant =
            if game.is_empty() { Some(Variant::Classic) } else { Variant::parse(word(&game)) };
        let route = match kind {
            "quick" => Some(Route::Quick),
            "host" => Some(Route::Host),
            "local" => variant.map(|variant| Route::Local(variant, None)),
            "computer" => {
                variant.zip(value.split_once('-')).and_then(|(variant, (mark, level))| {
                    Some(Route::Local(
                        variant,
                        Some((Strength::parse(word(level), variant)?, Mark::parse(mark)?)),
                    ))
                })
            }
            "review" => variant
                .and_then(|variant| AnyGame::from_notation(variant, word(&value)))
                .filter(|game| game.turn() > 0)
                .map(Route::Review),
            _ => Some(Route::Home),
        };
        route.unwrap_or(Route::Broken)
    }

    /// Without its `#`.
    pub fn fragment(&self) -> String {
        let (mut fragment, variant) = match self {
            Route::Home | Route::Broken => return String::new(),
            Route::Quick => return "quick".into(),
            Route::Host => return "host".into(),
            Route::Room(code) => return ["room=", code.as_str()].concat(),
            Route::Local(variant, None) => ("local".into(), *variant),
            Route::Local(variant, Some((strength, mark))) => {
                (["computer=", mark.as_str(), "-", strength.name(*variant)].concat(), *variant)
            }
            Route::Review(game) => (["review=", &game.notation()].concat(), game.variant()),
        };
        if variant != Variant::Classic {
            fragment.extend(["&game=", variant.as_str()]);
        }
        fragment
    }

    /// The link to it on the page at `page`.
    pub fn link(&self, page: &str) -> String {
        [page, "#", &self.fragment()].concat()
    }
}

/// A value without the punctuation or words that a chat left stuck to it.
fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default()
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
