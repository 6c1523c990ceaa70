//! What a player can type during a match besides an answer and `quit`.

use tictactoe_core::rules::Variant;

use crate::console::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// Give up the game.
    Resign,
    /// Offer a new match of this game.
    Offer(Variant),
    /// Take up the opponent's offer.
    Accept,
    /// Sit out a tournament's next games.
    Break,
    /// End that break.
    Ready,
}

impl Word {
    pub fn read(text: &str) -> Option<Word> {
        match words(text).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["resign"] => Some(Word::Resign),
            ["offer", game] => Variant::parse(game).map(Word::Offer),
            ["accept"] => Some(Word::Accept),
            ["break"] => Some(Word::Break),
            ["ready"] => Some(Word::Ready),
            _ => None,
        }
    }
}
