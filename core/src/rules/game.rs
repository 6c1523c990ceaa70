//! The [`Rules`] trait that every game implements, and how a game ends.

use std::fmt::Debug;

use super::move_error::MoveError;
use super::point::Point;
use super::variant::Variant;
use crate::mark::Mark;

/// How a game finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This mark won.
    Win(Mark),
    /// Nobody won.
    Tie,
}

impl Outcome {
    /// The mark that won, unless it is a tie.
    pub fn winner(self) -> Option<Mark> {
        if let Outcome::Win(mark) = self { Some(mark) } else { None }
    }
}

/// A legal sequence of moves in one of the games. The position and the outcome follow from it.
pub trait Rules: Copy + Debug + Eq {
    /// Which game it is.
    fn variant(&self) -> Variant;

    /// A new game of the same kind, which `first` will open.
    fn restarted(&self, first: Mark) -> Self;

    /// Who opens.
    fn first(&self) -> Mark;

    /// How many moves have been made.
    fn turn(&self) -> usize;

    /// The move that was made after `turn` others.
    fn played(&self, turn: usize) -> Option<Point>;

    /// The mark that a point holds now.
    fn mark_at(&self, point: Point) -> Option<Mark>;

    /// The result, once there is one.
    fn outcome(&self) -> Option<Outcome>;

    /// Plays for whoever is to move.
    ///
    /// # Errors
    /// The first rule that it breaks. The game is left untouched.
    fn advance(&mut self, point: Point) -> Result<(), MoveError>;

    /// Checks a move to an empty point. Override it in a game where not every empty point is legal.
    ///
    /// # Errors
    /// The rule that forbids it.
    fn check_empty(&self, _point: Point) -> Result<(), MoveError> {
        Ok(())
    }

    /// Checks that whoever is to move may play at a point.
    ///
    /// # Errors
    /// The first rule that it would break.
    fn check(&self, point: Point) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            Err(MoveError::GameOver)
        } else if point.row().max(point.col()) > self.variant().side() {
            Err(MoveError::OffBoard(self.variant()))
        } else if self.mark_at(point).is_some() {
            Err(MoveError::CellTaken(point))
        } else {
            self.check_empty(point)
        }
    }

    /// Plays a move for `mark` at a row and a column counted from 1.
    ///
    /// # Errors
    /// The first rule that it breaks. The game is left untouched.
    fn play(&mut self, mark: Mark, row: i64, col: i64) -> Result<Point, MoveError> {
        if self.to_move().ok_or(MoveError::GameOver)? != mark {
            return Err(MoveError::NotYourTurn);
        }
        let point =
            Point::on(self.variant(), row, col).ok_or(MoveError::OffBoard(self.variant()))?;
        self.advance(point).map(|()| point)
    }

    /// Where the next move may go, in reading order. Nowhere, once the game is over.
    fn legal(&self) -> impl Iterator<Item = Point> {
        let in_play = self.outcome().is_none();
        Point::all(self.variant()).filter(move |&point| {
            in_play && self.check_empty(point).is_ok() && self.mark_at(point).is_none()
        })
    }

    /// Every move so far, in order, whether or not its mark is still there.
    fn moves(&self) -> impl Iterator<Item = Point> {
        (0..self.turn()).filter_map(|turn| self.played(turn))
    }

    /// Who moves after `turn` moves have been made.
    fn mover(&self, turn: usize) -> Mark {
        if turn.is_multiple_of(2) { self.first() } else { self.first().opponent() }
    }

    /// Whose turn it is, unless the game is over.
    fn to_move(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.mover(self.turn()))
    }

    /// The latest move and who made it.
    fn last_move(&self) -> Option<(Mark, Point)> {
        let turn = self.turn().checked_sub(1)?;
        Some((self.mover(turn), self.played(turn)?))
    }

    /// This game as it stood after its first `turn` moves.
    #[must_use]
    fn rewound(&self, turn: usize) -> Self {
        let mut game = self.restarted(self.first());
        for point in self.moves().take(turn) {
            // This cannot fail: each move was legal when it was first played.
            let _ = game.advance(point);
        }
        game
    }
}
