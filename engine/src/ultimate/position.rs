//! A position of ultimate as bitboards. The rules are those of `tictactoe_core`, written again for
//! speed, and a test checks that the two agree.

use arrayvec::ArrayVec;
use tictactoe_core::Cell;
use tictactoe_core::rules::{Point, Rules, Ultimate};

use crate::grid::{self, ALL, Set};

/// A cell of a small board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u8);

impl Move {
    /// The move in `cell` of `board`. Both count from 0 to 8 in reading order.
    #[inline]
    pub fn new(board: usize, cell: usize) -> Move {
        Move((board << 4 | cell) as u8)
    }

    /// The move as one number, for packing.
    #[inline]
    pub fn code(self) -> u8 {
        self.0
    }

    /// The move that has this [`Move::code`].
    #[inline]
    pub fn from_code(code: u8) -> Move {
        Move(code)
    }

    /// The same move as a [`Point`], unless it is off the board.
    pub fn point(self) -> Option<Point> {
        Some(Point::within(Cell::all().nth(self.board())?, Cell::all().nth(self.cell())?))
    }

    /// The small board that it is played in.
    #[inline]
    pub fn board(self) -> usize {
        usize::from(self.0 >> 4)
    }

    /// Its place in that board, and so the board that it sends the opponent to.
    #[inline]
    pub fn cell(self) -> usize {
        usize::from(self.0 & 15)
    }
}

/// All that matters for the rest of a game. Side 0 opened it, and side 1 replied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The marks, by board and side. A board is wiped as it closes, so that more positions are
    /// equal.
    marks: [[Set; 2]; 9],
    won: [Set; 2],
    threatened: [Set; 2],
    within_reach: [Set; 2],
    closed: Set,
    playable: Set,
    mover: u8,
}

impl Position {
    /// Before the first move.
    pub const START: Position = Position {
        marks: [[0; 2]; 9],
        won: [0; 2],
        threatened: [0; 2],
        within_reach: [ALL; 2],
        closed: 0,
        playable: ALL,
        mover: 0,
    };

    /// The current position of a game.
    pub fn of(game: &Ultimate) -> Position {
        let moves =
            game.moves().map(|at| Move::new(grid::place(at.board()), grid::place(at.cell())));
        moves.fold(Position::START, Position::after)
    }

    /// The side to move.
    #[inline]
    pub fn mover(&self) -> usize {
        usize::from(self.mover & 1)
    }

    /// The cells that `side` holds in an open board.
    #[inline]
    pub fn marks(&self, side: usize, board: usize) -> Set {
        self.marks[board][side]
    }

    /// The empty cells of an open board.
    #[inline]
    pub fn free(&self, board: usize) -> Set {
        ALL & !(self.marks[board][0] | self.marks[board][1])
    }

    /// The cells with which `side` would win a board.
    #[inline]
    pub fn winning_cells(&self, side: usize, board: usize) -> Set {
        grid::completions(self.marks(side, board)) & self.free(board)
    }

    /// The boards that `side` has won.
    #[inline]
    pub fn won(&self, side: usize) -> Set {
        self.won[side]
    }

    /// The boards that `side` could win with one move.
    #[inline]
    pub fn threatened(&self, side: usize) -> Set {
        self.threatened[side]
    }

    /// The boards that `side` has won, or in which it still has room for a line.
    #[inline]
    pub fn within_reach(&self, side: usize) -> Set {
        self.within_reach[side]
    }

    /// The boards that are won or full.
    #[inline]
    pub fn closed(&self) -> Set {
        self.closed
    }

    /// The boards that the next move may go in: none once the game is over.
    #[inline(always)]
    pub fn playable(&self) -> Set {
        self.playable
    }

    /// Whether the game has ended, with or without a line.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.playable == 0
    }

    /// Whether the last move won the game.
    #[inline]
    pub fn is_lost(&self) -> bool {
        grid::has_line(self.won[self.mover() ^ 1])
    }

    /// Whether the mover has a move that makes a line of boards.
    #[inline]
    pub fn can_win_at_once(&self) -> bool {
        self.deciding_boards() != 0
    }

    /// Such a move.
    pub fn winning_move(&self) -> Option<Move> {
        let board = grid::members(self.deciding_boards()).next()?;
        let cell = grid::members(self.winning_cells(self.mover(), board)).next()?;
        Some(Move::new(board, cell))
    }

    #[inline]
    fn deciding_boards(&self) -> Set {
        let side = self.mover();
        grid::completions(self.won[side]) & self.threatened[side] & self.playable
    }

    /// Every legal move.
    #[inline]
    pub fn moves(&self) -> ArrayVec<Move, 81> {
        let mut moves = ArrayVec::new();
        for board in grid::members(self.playable) {
            for cell in grid::members(self.free(board)) {
                moves.push(Move::new(board, cell));
            }
        }
        moves
    }

    /// Makes a move, which must be legal.
    #[inline(always)]
    pub fn play(&mut self, chosen: Move) {
        let side = self.mover();
        let board = chosen.board();
        let cell = chosen.cell();
        self.mover ^= 1;
        self.marks[board][side] |= 1 << cell;
        let wins_board = grid::has_line(self.marks[board][side]);
        let leaves_room = !wins_board && grid::has_line(ALL & !self.marks[board][side]);
        self.within_reach[side ^ 1] &= !(Set::from(!leaves_room) << board);
        if wins_board || self.free(board) == 0 {
            self.marks[board] = [0; 2];
            self.closed |= 1 << board;
            self.won[side] |= Set::from(wins_board) << board;
        }
        for side in 0..2 {
            let threatens = Set::from(self.winning_cells(side, board) != 0);
            self.threatened[side] = self.threatened[side] & !(1 << board) | threatens << board;
        }
        let open = if grid::has_line(self.won[side]) { 0 } else { ALL & !self.closed };
        self.playable = if open & (1 << cell) == 0 { open } else { 1 << cell };
    }

    /// The position that a legal move leads to.
    #[inline]
    pub fn after(mut self, chosen: Move) -> Position {
        self.play(chosen);
        self
    }

    /// The same marks, with the next move allowed in any open board.
    pub(super) fn with_a_free_move(self) -> Position {
        Position { playable: ALL & !self.closed, ..self }
    }

    /// A hash, of 64 bits in wasm too.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        let pack = |sets: &[Set]| sets.iter().rfold(0, |word, &set| word << 16 | u64::from(set));
        let turn = self.playable << 1 | Set::from(self.mover);
        let whole = [self.won[0], self.won[1], self.closed, turn];
        let words = self.marks.as_flattened().chunks(4).chain([&whole[..]]).map(pack);
        words.fold(0, |key: u64, word| {
            let mixed = (key ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed ^ (mixed >> 32)
        })
    }
}
