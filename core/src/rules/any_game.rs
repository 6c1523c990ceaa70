//! A game whose kind is known only when the program runs.

use super::board::Board;
use super::classic::Game;
use super::game::{Outcome, Rules};
use super::move_error::MoveError;
use super::point::Point;
use super::ultimate::Ultimate;
use super::vanishing::Vanishing;
use super::variant::Variant;
use crate::mark::Mark;

/// A game of any [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyGame {
    /// Three in a row.
    Classic(Game),
    /// Three marks each.
    Vanishing(Vanishing),
    /// Nine boards.
    Ultimate(Ultimate),
}

macro_rules! each_variant {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Classic($game) => $body,
            AnyGame::Vanishing($game) => $body,
            AnyGame::Ultimate($game) => $body,
        }
    };
}

impl AnyGame {
    /// A game that `first` will open.
    pub fn new(variant: Variant, first: Mark) -> AnyGame {
        match variant {
            Variant::Classic => AnyGame::Classic(Game::new(first)),
            Variant::Vanishing => AnyGame::Vanishing(Vanishing::new(first)),
            Variant::Ultimate => AnyGame::Ultimate(Ultimate::new(first)),
        }
    }

    /// Replays moves given as rows and columns.
    ///
    /// # Errors
    /// The first move that breaks the rules.
    pub fn from_moves(
        variant: Variant,
        first: Mark,
        moves: impl IntoIterator<Item = (u8, u8)>,
    ) -> Result<AnyGame, MoveError> {
        let mut game = AnyGame::new(variant, first);
        for (row, col) in moves {
            game.play(game.mover(game.turn()), row.into(), col.into())?;
        }
        Ok(game)
    }

    /// The 3×3 board on which a line wins the game.
    pub fn deciding_board(&self) -> Board {
        match self {
            AnyGame::Classic(game) => game.board(),
            AnyGame::Vanishing(game) => game.board(),
            AnyGame::Ultimate(game) => game.large_board(),
        }
    }

    /// The game, if it is classic.
    pub fn classic(self) -> Option<Game> {
        if let AnyGame::Classic(game) = self { Some(game) } else { None }
    }

    /// The game, if it is vanishing.
    pub fn vanishing(self) -> Option<Vanishing> {
        if let AnyGame::Vanishing(game) = self { Some(game) } else { None }
    }

    /// The game, if it is ultimate.
    pub fn ultimate(self) -> Option<Ultimate> {
        if let AnyGame::Ultimate(game) = self { Some(game) } else { None }
    }
}

impl Rules for AnyGame {
    fn variant(&self) -> Variant {
        each_variant!(self, game => game.variant())
    }

    fn restarted(&self, first: Mark) -> AnyGame {
        AnyGame::new(self.variant(), first)
    }

    fn first(&self) -> Mark {
        each_variant!(self, game => game.first())
    }

    fn turn(&self) -> usize {
        each_variant!(self, game => game.turn())
    }

    fn played(&self, turn: usize) -> Option<Point> {
        each_variant!(self, game => game.played(turn))
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        each_variant!(self, game => game.mark_at(point))
    }

    fn outcome(&self) -> Option<Outcome> {
        each_variant!(self, game => game.outcome())
    }

    fn check_empty(&self, point: Point) -> Result<(), MoveError> {
        each_variant!(self, game => game.check_empty(point))
    }

    fn advance(&mut self, point: Point) -> Result<(), MoveError> {
        each_variant!(self, game => game.advance(point))
    }
}
