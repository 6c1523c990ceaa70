//! What the address bar says, after the `#`.

use engine::Strength;
use percent_encoding::percent_decode_str;
use tictactoe_core::rules::{AnyGame, Variant};
use tictactoe_core::{Invite, InviteError, Mark, RoomCode};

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
    /// The puzzle with this number, or today's.
    Puzzle(Option<u32>),
    /// Choosing the settings of a tournament.
    Hosting,
    /// The finished games.
    PastGames,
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
        let value = query_field(&fragment, kind);
        let game = query_field(&fragment, "game");
        let variant = if game.is_empty() {
            Some(Variant::Classic)
        } else {
            Variant::parse(first_word(&game))
        };
        let route = match kind {
            "quick" => Some(Route::Quick),
            "host" => Some(Route::Hosting),
            "games" => Some(Route::PastGames),
            "puzzle" if value.is_empty() => Some(Route::Puzzle(None)),
            "puzzle" => first_word(&value)
                .parse()
                .ok()
                .filter(|&it| it > 0)
                .map(|it| Route::Puzzle(Some(it))),
            "local" => variant.map(|variant| Route::Local(variant, None)),
            "computer" => variant.and_then(|variant| {
                let (mark, level) = value.split_once('-')?;
                let level = Strength::parse(first_word(level), variant)?.within(variant);
                Some(Route::Local(variant, Some((level, Mark::parse(mark)?))))
            }),
            "review" => variant
                .and_then(|variant| AnyGame::from_notation(variant, first_word(&value)))
                .map(Route::Review),
            _ => Some(Route::Home),
        };
        route.unwrap_or(Route::Broken)
    }

    /// The part of its link after the `#`.
    pub fn fragment(&self) -> String {
        let (start, variant) = match *self {
            Route::Home | Route::Broken => return String::new(),
            Route::Quick => return "quick".into(),
            Route::Hosting => return "host".into(),
            Route::PastGames => return "games".into(),
            Route::Puzzle(None) => return "puzzle".into(),
            Route::Puzzle(Some(number)) => return format!("puzzle={number}"),
            Route::Room(code) => return format!("room={code}"),
            Route::Local(variant, None) => ("local".into(), variant),
            Route::Local(variant, Some((strength, mark))) => {
                (format!("computer={mark}-{}", strength.name(variant)), variant)
            }
            Route::Review(game) => return game.review_fragment(),
        };
        if variant == Variant::Classic {
            start
        } else {
            format!("{start}&game={}", variant.as_str())
        }
    }

    /// The link to it on the page at `page`.
    pub fn link(&self, page: &str) -> String {
        format!("{page}#{}", self.fragment())
    }
}

/// A value without the punctuation or words that a chat left stuck to it.
fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default()
}

/// The value of a field such as `name=value`, among others parted by `&`. It is empty if missing.
pub fn query_field(query: &str, name: &str) -> String {
    let value = query.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
    percent_decode_str(value.unwrap_or_default()).decode_utf8_lossy().into_owned()
}
