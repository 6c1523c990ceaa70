//! The few friendly things that players can say to each other.

use serde::{Deserialize, Serialize};

/// One of six fixed remarks. There is no free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    /// "Hello"
    Hello,
    /// "Good move"
    GoodMove,
    /// "Your turn"
    YourTurn,
    /// "Oops"
    Oops,
    /// "Wow"
    Wow,
    /// "Good game"
    GoodGame,
}

impl Reaction {
    /// Every reaction, in the order they are offered.
    pub const ALL: &[Reaction] = &[
        Reaction::Hello,
        Reaction::GoodMove,
        Reaction::YourTurn,
        Reaction::Oops,
        Reaction::Wow,
        Reaction::GoodGame,
    ];

    /// The name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Reaction::Hello => "hello",
            Reaction::GoodMove => "good_move",
            Reaction::YourTurn => "your_turn",
            Reaction::Oops => "oops",
            Reaction::Wow => "wow",
            Reaction::GoodGame => "good_game",
        }
    }

    /// What it says, in English.
    pub fn words(self) -> &'static str {
        match self {
            Reaction::Hello => "Hello",
            Reaction::GoodMove => "Good move",
            Reaction::YourTurn => "Your turn",
            Reaction::Oops => "Oops",
            Reaction::Wow => "Wow",
            Reaction::GoodGame => "Good game",
        }
    }

    /// The emoji that is shown with it.
    pub fn emoji(self) -> &'static str {
        match self {
            Reaction::Hello => "👋",
            Reaction::GoodMove => "👏",
            Reaction::YourTurn => "👉",
            Reaction::Oops => "😅",
            Reaction::Wow => "😮",
            Reaction::GoodGame => "🤝",
        }
    }
}
