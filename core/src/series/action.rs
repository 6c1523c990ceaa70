//! What a player can do.

use serde::{Deserialize, Serialize};

use crate::rules::Variant;

/// What a player can do. Each carries the game or the turn that it was meant for, so a repeat is
/// harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// Mark a point.
    Move {
        /// The number of the game, from 1.
        game: u32,
        /// How many moves that game already has.
        turn: u32,
        /// The row, from 1.
        row: i64,
        /// The column, from 1.
        col: i64,
    },
    /// From player 1, start the next game; from player 2, ask player 1 to.
    PlayAgain {
        /// The game that has just finished.
        game: u32,
    },
    /// End the match.
    FunTimes,
    /// Lose the game under way.
    Resign {
        /// That game's number.
        game: u32,
    },
    /// Offer a new match. Offering what the opponent has offered accepts it.
    Offer {
        /// The number of this match's latest game.
        game: u32,
        /// The new match's game.
        variant: Variant,
    },
    /// Turn down the opponent's offer of a new match.
    Decline {
        /// The number of this match's latest game.
        game: u32,
        /// The game that they offered.
        variant: Variant,
    },
    /// Take back one's own offer of a new match.
    Withdraw {
        /// The number of this match's latest game.
        game: u32,
        /// The game that was offered.
        variant: Variant,
    },
}

/// What an accepted [`Action`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    /// The match moved on.
    Changed,
    /// The match is as it was: the action was a repeat, or was meant for an earlier game.
    Unchanged,
}
