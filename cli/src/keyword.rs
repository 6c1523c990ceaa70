//! What a player can type during a match besides an answer and `quit`.

use tictactoe_core::rules::Variant;

use crate::console::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    /// Give up the game.
    Resign,
    /// Offer a new match of this game.
    Offer(Variant),
    /// Take up the opponent's offer.
    Accept,
    /// Turn it down.
    Decline,
    /// Take back one's own offer.
    Withdraw,
    /// Sit out a tournament's next games.
    Break,
    /// End that break.
    Ready,
}

impl Keyword {
    pub fn read(text: &str) -> Option<Keyword> {
        match words(text).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["resign"] => Some(Keyword::Resign),
            ["offer", game] => Variant::parse(game).map(Keyword::Offer),
            ["accept"] => Some(Keyword::Accept),
            ["decline"] => Some(Keyword::Decline),
            ["withdraw"] => Some(Keyword::Withdraw),
            ["break"] => Some(Keyword::Break),
            ["ready"] => Some(Keyword::Ready),
            _ => None,
        }
    }
}
