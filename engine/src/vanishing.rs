//! Vanishing, solved exactly by working backwards from the positions that have a line.

use tictactoe_core::rules::{Rules, Vanishing};

use crate::grid::{self, Set};
use crate::verdict::Forecast;

/// The number of [`Position`]s that six digits can write.
const POSITIONS: usize = 1_000_000;

/// A position, as the cells of the last six moves in decimal digits from 1 to 9. Older marks have
/// vanished.
#[derive(Clone, Copy, Default)]
struct Position(usize);

impl Position {
    fn after(self, cell: usize) -> Position {
        Position((self.0 * 10 + cell + 1) % POSITIONS)
    }

    /// The marks of the side that has just moved.
    fn last_marks(self) -> Set {
        [1, 100, 10_000].iter().fold(0, |set, place| set | (1 << (self.0 / place % 10)) >> 1)
    }

    fn successors(self) -> impl Iterator<Item = Position> {
        let taken = self.last_marks() | Position(self.0 / 10).last_marks();
        grid::members(grid::ALL & !taken).map(move |cell| self.after(cell))
    }
}

/// The result of best play from every reachable position.
pub struct Solution {
    /// The moves until a line, where one side can force it. An odd count is the mover's win.
    moves_to_a_line: Vec<Option<u8>>,
}

impl Solution {
    /// Solves the game, which takes some milliseconds and 3 MB.
    pub fn find() -> Solution {
        let mut known = vec![None; POSITIONS];
        let mut open = reachable();
        for moves in 0.. {
            let before = open.len();
            open.retain(|&position| {
                let is_decided = is_decided_in(moves, position, &known);
                known[position.0] = is_decided.then_some(moves);
                !is_decided
            });
            // If no position is decided in this many moves, none is decided in more.
            if open.len() == before {
                break;
            }
        }
        Solution { moves_to_a_line: known }
    }

    /// Where the last move of `game` leads for the side that made it. A line counts only if it
    /// comes within `foresight` moves, and before the game reaches its limit.
    pub fn forecast(&self, game: &Vanishing, foresight: usize) -> Forecast {
        let cells = game.moves().map(|point| grid::place(point.cell()));
        let position = cells.fold(Position::default(), Position::after);
        let moves = self.moves_to_a_line[position.0].map(|further| usize::from(further) + 1);
        match moves.filter(|&moves| moves <= foresight.min(game.moves_left() + 1)) {
            Some(moves) if moves.is_multiple_of(2) => Forecast::LosesIn(moves),
            Some(moves) => Forecast::WinsIn(moves),
            None => Forecast::Ties,
        }
    }
}

fn reachable() -> Vec<Position> {
    let mut is_found = vec![false; POSITIONS];
    let mut found = vec![Position::default()];
    let mut next = 0;
    while let Some(&position) = found.get(next) {
        if !grid::has_line(position.last_marks()) {
            let is_new = |next: &Position| !std::mem::replace(&mut is_found[next.0], true);
            found.extend(position.successors().filter(is_new));
        }
        next += 1;
    }
    found
}

/// Whether best play makes a line in exactly `moves`, given all that are decided sooner.
fn is_decided_in(moves: u8, position: Position, known: &[Option<u8>]) -> bool {
    let mut outlooks = position.successors().map(|next| known[next.0]);
    let is_movers_win = |moves: u8| !moves.is_multiple_of(2);
    match moves {
        0 => grid::has_line(position.last_marks()),
        _ if is_movers_win(moves) => outlooks.any(|outlook| outlook == Some(moves - 1)),
        _ => outlooks.all(|outlook| outlook.is_some_and(is_movers_win)),
    }
}
