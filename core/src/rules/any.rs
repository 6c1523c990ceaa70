//! A game whose kind is known only when the program runs.

use super::common::{Illegal, Rules};
use super::point::Point;
use super::ultimate::Ultimate;
use super::vanishing::Vanishing;
use super::variant::Variant;
use crate::{Board, Cell, Game, Mark, Outcome};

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

macro_rules! whichever {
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
    ) -> Result<AnyGame, Illegal> {
        let mut game = AnyGame::new(variant, first);
        for (row, col) in moves {
            game.play(game.mover(game.turn()), row.into(), col.into())?;
        }
        Ok(game)
    }

    /// Replays what [`AnyGame::text`] wrote, unless that is no game.
    pub fn from_text(variant: Variant, text: &str) -> Option<AnyGame> {
        let (first, digits) = text.split_at_checked(1)?;
        let mut game = AnyGame::new(variant, Mark::parse(first)?);
        let mut cells = digits.chars().map(Cell::from_digit);
        while let Some(cell) = cells.next() {
            let point = match variant {
                Variant::Classic | Variant::Vanishing => cell?.into(),
                Variant::Ultimate => Point::within(cell?, cells.next()??),
            };
            game.advance(point).ok()?;
        }
        Some(game)
    }

    /// The game in short: who opened, and then each move as a [`Cell::digit`], such as `X53`. In
    /// ultimate a move is two digits: the small board, and the cell within it.
    pub fn text(&self) -> String {
        let mut text = self.first().as_str().to_owned();
        for point in self.moves() {
            if self.variant() == Variant::Ultimate {
                text.push(point.board().digit());
            }
            text.push(point.cell().digit());
        }
        text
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
}

impl Rules for AnyGame {
    fn variant(&self) -> Variant {
        whichever!(self, game => game.variant())
    }

    fn restarted(&self, first: Mark) -> AnyGame {
        AnyGame::new(self.variant(), first)
    }

    fn first(&self) -> Mark {
        whichever!(self, game => game.first())
    }

    fn turn(&self) -> usize {
        whichever!(self, game => game.turn())
    }

    fn played(&self, turn: usize) -> Option<Point> {
        whichever!(self, game => game.played(turn))
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        whichever!(self, game => game.mark_at(point))
    }

    fn outcome(&self) -> Option<Outcome> {
        whichever!(self, game => game.outcome())
    }

    fn check_empty(&self, point: Point) -> Result<(), Illegal> {
        whichever!(self, game => game.check_empty(point))
    }

    fn advance(&mut self, point: Point) -> Result<(), Illegal> {
        whichever!(self, game => game.advance(point))
    }
}
