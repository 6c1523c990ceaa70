//! The computer as an opponent.

use crate::{Cell, Game, Mark, solver};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Marks any free cell.
    Easy,
    /// Takes a win and blocks a loss, but looks no further, so it can be forked.
    Medium,
    /// Never loses, and wins as fast as it can.
    Perfect,
}

impl Level {
    /// Reads `easy`, `medium` or `perfect` in any case.
    pub fn parse(text: &str) -> Option<Level> {
        let levels = [Level::Easy, Level::Medium, Level::Perfect];
        levels.into_iter().find(|level| text.eq_ignore_ascii_case(level.as_str()))
    }

    /// The level in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Perfect => "perfect",
        }
    }

    /// The computer's move, unless the game is over. `random` picks among equally good moves.
    pub fn choose(self, game: &Game, random: u32) -> Option<Cell> {
        let mark = game.to_move()?;
        let liked = match self {
            Level::Easy => game.board().free_cells().collect(),
            Level::Medium => urgent_moves(game, mark),
            Level::Perfect => solver::best_moves(game),
        };
        liked.get((random as usize).checked_rem(liked.len())?).copied()
    }
}

/// The moves that win now; or else those that block a win; or else all of them.
fn urgent_moves(game: &Game, mark: Mark) -> Vec<Cell> {
    let board = game.board();
    for winner in [mark, mark.opponent()] {
        let completes = |&cell: &Cell| board.with(winner, cell).winner().is_some();
        let cells: Vec<Cell> = board.free_cells().filter(completes).collect();
        if !cells.is_empty() {
            return cells;
        }
    }
    board.free_cells().collect()
}
