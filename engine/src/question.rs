//! The questions that the page asks the engine.

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Rules, Variant};

use crate::strength::Strength;

/// A request about one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The game.
    pub variant: Variant,
    /// The position, as [`AnyGame::notation`] writes it.
    pub game: String,
    /// What is wanted.
    pub task: Task,
}

/// What the engine can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// A move at this level.
    Move(Strength),
    /// The best moves and how each side stands, which are the same on every device.
    Assess,
    /// A move of ultimate that forces a win within this many, if there is one.
    Attack(u8),
    /// The best defence in ultimate against somebody who must win within this many more moves. The
    /// answer is exact, and gives them the win, only if no defence stops that.
    Defend(u8),
}

impl Question {
    /// Asks about the position that a game has reached.
    pub fn about(game: &AnyGame, task: Task) -> Question {
        Question { variant: game.variant(), game: game.notation(), task }
    }

    /// The position that it is about, unless that breaks the rules.
    pub fn position(&self) -> Option<AnyGame> {
        AnyGame::from_notation(self.variant, &self.game)
    }
}
