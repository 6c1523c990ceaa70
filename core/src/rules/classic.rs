//! Classic: three in a row.

use super::game::{Illegal, Outcome, Rules};
use super::point::Point;
use super::variant::Variant;
use crate::{Board, Cell, Mark, MoveError};

/// A classic game: a legal sequence of moves. The board and the outcome are computed from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    first: Mark,
    cells: [Cell; 9],
    turn: u8,
}

impl Game {
    /// A game that `first` will open.
    pub fn new(first: Mark) -> Game {
        Game { first, cells: [Cell::default(); 9], turn: 0 }
    }

    /// Replays moves given as rows and columns.
    ///
    /// # Errors
    /// The first move that breaks the rules.
    pub fn from_moves(
        first: Mark,
        moves: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Game, MoveError> {
        let mut game = Game::new(first);
        for (row, col) in moves {
            game.play(game.mover(game.turn()), row, col)?;
        }
        Ok(game)
    }

    /// Replays the text that [`Game::digits`] wrote.
    ///
    /// # Errors
    /// The first move that breaks the rules. Anything but `1` to `9` is off the board.
    pub fn from_digits(first: Mark, digits: &str) -> Result<Game, MoveError> {
        let row_and_col = |cell: Cell| (cell.row().into(), cell.col().into());
        Game::from_moves(
            first,
            digits.chars().map(|c| Cell::from_digit(c).map_or((0, 0), row_and_col)),
        )
    }

    /// The moves in short: one [`Cell::digit`] each.
    pub fn digits(&self) -> String {
        self.moves().iter().map(|cell| cell.digit()).collect()
    }

    /// Plays a move.
    ///
    /// # Errors
    /// The first rule that it breaks, in the order of [`MoveError`]. The game is left untouched.
    pub fn play(&mut self, mark: Mark, row: i64, col: i64) -> Result<Cell, MoveError> {
        if self.to_move().ok_or(MoveError::GameOver)? != mark {
            return Err(MoveError::NotYourTurn);
        }
        let cell = self.board().place(mark, row, col)?;
        self.push(cell);
        Ok(cell)
    }

    /// Adds a move that is known to be legal.
    fn push(&mut self, cell: Cell) {
        self.cells[self.turn()] = cell;
        self.turn += 1;
    }

    /// Who opens this game.
    pub fn first(&self) -> Mark {
        self.first
    }

    /// The cells played, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.cells[..self.turn()]
    }

    /// How many moves have been made.
    pub fn turn(&self) -> usize {
        self.turn.into()
    }

    /// Who moves after `turn` moves have been made.
    pub fn mover(&self, turn: usize) -> Mark {
        if turn.is_multiple_of(2) { self.first } else { self.first.opponent() }
    }

    /// The latest move and who made it.
    pub fn last_move(&self) -> Option<(Mark, Cell)> {
        self.moves().last().map(|&cell| (self.mover(self.turn() - 1), cell))
    }

    /// Whose turn it is, unless the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.mover(self.turn()))
    }

    /// The board after every move so far.
    pub fn board(&self) -> Board {
        let moves = self.moves().iter().enumerate();
        moves.fold(Board::new(), |board, (turn, &cell)| board.with(self.mover(turn), cell))
    }

    /// The result, once there is one. A line on the ninth move is a win.
    pub fn outcome(&self) -> Option<Outcome> {
        let board = self.board();
        board.winner().map(Outcome::Win).or_else(|| board.full().then_some(Outcome::Tie))
    }

    /// This game as it stood after its first `turn` moves.
    #[must_use]
    pub fn rewound(&self, turn: usize) -> Game {
        let mut game = Game::new(self.first);
        for (slot, &cell) in game.cells.iter_mut().zip(self.moves()).take(turn) {
            *slot = cell;
            game.turn += 1;
        }
        game
    }
}

impl Rules for Game {
    fn variant(&self) -> Variant {
        Variant::Classic
    }

    fn restarted(&self, first: Mark) -> Game {
        Game::new(first)
    }

    fn first(&self) -> Mark {
        Game::first(self)
    }

    fn turn(&self) -> usize {
        Game::turn(self)
    }

    fn played(&self, turn: usize) -> Option<Point> {
        Game::moves(self).get(turn).map(|&cell| cell.into())
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        self.board().mark_at(point.cell())
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn advance(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point).map(|()| self.push(point.cell()))
    }
}
