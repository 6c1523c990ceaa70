//! Classic: solved by searching every line, and played at three levels.

use tictactoe_core::rules::Rules;
use tictactoe_core::{Board, Cell, Game, Mark};

use crate::strength::Strength;
use crate::verdict::Forecast;

/// Above any real score.
const UNBEATABLE: i8 = 10;

/// The moves among which a level picks at random; none once the game is over.
///
/// Easy marks any free cell. Medium takes a win and blocks a loss, but can be forked. Hard never
/// loses, and wins as fast as it can.
pub fn candidates(game: &Game, strength: Strength) -> Vec<Cell> {
    match game.to_move() {
        None => Vec::new(),
        Some(_) if strength == Strength::HARD => best_moves(game),
        Some(mark) if strength >= Strength::MEDIUM => urgent_moves(game.board(), mark),
        Some(_) => game.board().free_cells().collect(),
    }
}

/// The forecast for each free cell; none once the game is over.
pub fn forecasts(game: &Game) -> Vec<(Cell, Forecast)> {
    let free = game.board().free_cells().count();
    let forecast = |score: i8| {
        let moves = free + 1 - usize::from(score.unsigned_abs());
        match score {
            ..0 => Forecast::LosesIn(moves),
            0 => Forecast::Ties,
            1.. => Forecast::WinsIn(moves),
        }
    };
    scores(game).into_iter().map(|(cell, score)| (cell, forecast(score))).collect()
}

/// The moves that win soonest, or else tie, or else lose latest.
pub fn best_moves(game: &Game) -> Vec<Cell> {
    let scores = scores(game);
    let best = scores.iter().map(|&(_, score)| score).max();
    scores.into_iter().filter(|&(_, score)| Some(score) == best).map(|(cell, _)| cell).collect()
}

/// The moves that win now; or else those that block a win; or else all of them.
fn urgent_moves(board: Board, mark: Mark) -> Vec<Cell> {
    for winner in [mark, mark.opponent()] {
        let completes = |&cell: &Cell| board.with(winner, cell).winner().is_some();
        let cells: Vec<Cell> = board.free_cells().filter(completes).collect();
        if !cells.is_empty() {
            return cells;
        }
    }
    board.free_cells().collect()
}

fn scores(game: &Game) -> Vec<(Cell, i8)> {
    let Some(mark) = game.to_move() else { return Vec::new() };
    let board = game.board();
    let exact =
        |cell: Cell| -score(board.with(mark, cell), mark.opponent(), -UNBEATABLE, UNBEATABLE);
    board.free_cells().map(|cell| (cell, exact(cell))).collect()
}

/// Negamax with alpha-beta pruning, for `mark` to move. A win scores one more than the cells it
/// leaves free, so a sooner win scores higher.
fn score(board: Board, mark: Mark, mut floor: i8, ceiling: i8) -> i8 {
    if board.winner().is_some() {
        return -1 - board.free_cells().count() as i8;
    }
    if board.full() {
        return 0;
    }
    for cell in board.free_cells() {
        floor = floor.max(-score(board.with(mark, cell), mark.opponent(), -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}
