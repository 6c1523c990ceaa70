//! The names of the games.

use serde::{Deserialize, Serialize};

/// Which game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// Three in a row.
    #[default]
    Classic,
    /// Each side keeps only its three latest marks.
    Vanishing,
    /// Nine small boards, where each move chooses the opponent's board.
    Ultimate,
}

impl Variant {
    /// Every game, in the order they are offered.
    pub const ALL: &[Variant] = &[Variant::Classic, Variant::Vanishing, Variant::Ultimate];

    /// Reads a game's name in any case.
    pub fn parse(text: &str) -> Option<Variant> {
        Variant::ALL.iter().copied().find(|variant| text.eq_ignore_ascii_case(variant.as_str()))
    }

    /// The name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Variant::Classic => "classic",
            Variant::Vanishing => "vanishing",
            Variant::Ultimate => "ultimate",
        }
    }

    /// How many rows there are, and columns.
    pub fn side(self) -> u8 {
        match self {
            Variant::Classic | Variant::Vanishing => 3,
            Variant::Ultimate => 9,
        }
    }

    /// Whether the board is made of nine small boards.
    pub fn has_small_boards(self) -> bool {
        self.side() > 3
    }

    /// Whether best play is known from every position.
    pub fn is_solved(self) -> bool {
        matches!(self, Variant::Classic | Variant::Vanishing)
    }

    /// Whether players take turns to open unless they say otherwise. They do in every game where
    /// the opener has an advantage under best play.
    pub fn alternates_by_default(self) -> bool {
        self != Variant::Classic
    }
}
