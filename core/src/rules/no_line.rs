//! Who gets a game of ultimate in which nobody makes a line.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::any_game::AnyGame;
use super::cell::Cell;
use super::game::{Outcome, Rules};
use crate::mark::Mark;

/// The rule for a game of ultimate that ends with no line. Matches on a relay always use `Tie`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoLine {
    /// Nobody wins.
    #[default]
    Tie,
    /// Whoever has won more small boards wins, as on CodinGame.
    Boards,
}

impl NoLine {
    /// The result of a game under this rule, once there is one.
    pub fn outcome(self, game: &AnyGame) -> Option<Outcome> {
        let outcome = game.outcome()?;
        let (NoLine::Boards, Outcome::Tie, Some(game)) = (self, outcome, game.ultimate()) else {
            return Some(outcome);
        };
        let won =
            |mark| Cell::all().filter(|&it| game.large_board().mark_at(it) == Some(mark)).count();
        Some(match won(Mark::X).cmp(&won(Mark::O)) {
            Ordering::Greater => Outcome::Win(Mark::X),
            Ordering::Less => Outcome::Win(Mark::O),
            Ordering::Equal => Outcome::Tie,
        })
    }
}
