//! What a player can do.

use crate::rules::Variant;

/// What a player can do. Each names the moment it was meant for, so a repeat is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Mark a cell.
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
    /// From player 1, start the next game; from player 2, wish for it.
    PlayAgain {
        /// The game that has just finished.
        game: u32,
    },
    /// End the match.
    FunTimes,
}

/// Each [`Command`], and what protocol 2 adds. Unlike that, it can be matched with no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// From player 1, start the next game; from player 2, wish for it.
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
}

/// What an accepted [`Command`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    /// The match moved on.
    Changed,
    /// Nothing: it was a repeat, or its moment has passed.
    Unchanged,
}

impl From<Command> for Action {
    fn from(command: Command) -> Action {
        match command {
            Command::Move { game, turn, row, col } => Action::Move { game, turn, row, col },
            Command::PlayAgain { game } => Action::PlayAgain { game },
            Command::FunTimes => Action::FunTimes,
        }
    }
}

impl Action {
    /// The same in protocol 1, if it has such a thing.
    pub fn command(self) -> Option<Command> {
        match self {
            Action::Move { game, turn, row, col } => Some(Command::Move { game, turn, row, col }),
            Action::PlayAgain { game } => Some(Command::PlayAgain { game }),
            Action::FunTimes => Some(Command::FunTimes),
            Action::Resign { .. } | Action::Offer { .. } => None,
        }
    }
}
