//! Where the player is pointing on a board.

use tictactoe_core::Cell;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use crate::model::event::BoardInput;

#[derive(Default)]
pub struct Cursor {
    /// The cell that Tab reaches, once the player has chosen one.
    focus: Option<Point>,
    /// The cell under the pointer or the visible focus.
    pub pointed: Option<Point>,
}

impl Cursor {
    /// The cell that Tab reaches. It starts in the middle.
    pub fn focus(&self, game: &AnyGame) -> Point {
        let variant = game.variant();
        let middle = (game.variant().side() / 2 + 1).into();
        let chosen = self.focus.and_then(|it| Point::on(variant, it.row().into(), it.col().into()));
        chosen.or(Point::on(variant, middle, middle)).unwrap_or_default()
    }

    /// Takes in something done on the board. Returns the cell that it chooses, if any.
    pub fn handle(&mut self, input: BoardInput, game: &AnyGame) -> Option<Point> {
        let mut chosen = None;
        match input {
            BoardInput::PointedAtTable => self.pointed = None,
            BoardInput::Pointed(point) => self.pointed = point,
            BoardInput::Focused { point, is_visible } => {
                self.focus = Some(point);
                self.pointed = is_visible.then_some(point);
            }
            BoardInput::Arrow(rows, cols) => {
                let from = self.focus(game);
                let step = |at: u8, by: i8| i64::from(at) + i64::from(by);
                let to = Point::on(game.variant(), step(from.row(), rows), step(from.col(), cols));
                self.focus = to.or(Some(from));
            }
            BoardInput::Digit(cell) => chosen = Some(self.point_of(cell, game)),
            BoardInput::Chosen(point)
            | BoardInput::ChosenAgain(point)
            | BoardInput::Touched(point) => {
                chosen = Some(point);
            }
        }
        self.focus = chosen.or(self.focus);
        chosen
    }

    /// Moves the focus to a cell that can be played, which spares a keyboard the walk.
    pub fn go_to_playable_board(&mut self, game: &AnyGame) {
        if game.variant().has_small_boards() && game.check(self.focus(game)).is_err() {
            self.focus = game.legal().next();
        }
    }

    /// In ultimate a digit is a cell of the board that must be played, or else of the focused one.
    fn point_of(&self, cell: Cell, game: &AnyGame) -> Point {
        match game.ultimate() {
            Some(ultimate) => {
                Point::within(ultimate.forced_board().unwrap_or(self.focus(game).board()), cell)
            }
            None => cell.into(),
        }
    }
}
