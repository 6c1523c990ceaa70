//! A board as a small picture.

use std::fmt::Write;

use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Cell, Mark};

use crate::browser::dom::Node;

/// In a picture's own units, how far apart the tiles are, and the cells within one in ultimate.
const TILE_PITCH: i32 = 60;
const CELL_PITCH: i32 = 16;

/// Paints a game in a frame, which gets a copy of the `sketch` template the first time.
pub fn paint(frame: &mut Node, game: &AnyGame) {
    if frame.repaints("has-sketch", Some("")) {
        frame.add(&Node::by_id("sketch"));
    }
    if !frame.repaints("game", Some(&format!("{} {}", game.variant().as_str(), game.notation()))) {
        return;
    }
    frame.part("picture").set("data-game", game.variant().as_str());
    frame.part("sent-to").set("d", &tiles(sent_to(game)));
    frame.part("x-tiles").set("d", &tinted_tiles(game, Mark::X));
    frame.part("o-tiles").set("d", &tinted_tiles(game, Mark::O));
    frame.part("x-marks").set("d", &cells(game, Mark::X));
    frame.part("o-marks").set("d", &cells(game, Mark::O));
    frame.part("x-boards").set("d", &won_boards(game, Mark::X));
    frame.part("o-boards").set("d", &won_boards(game, Mark::O));
}

/// The cells, or in ultimate the small boards, of each line that has won the game.
pub fn winning_cells(game: &AnyGame) -> Vec<Cell> {
    let is_between = |cell: Cell, (from, to): (Cell, Cell)| {
        (cell.row() * 2, cell.col() * 2) == (from.row() + to.row(), from.col() + to.col())
    };
    let board = game.deciding_board();
    let is_winning = |&cell: &Cell| {
        board.winning_lines().any(|ends| cell == ends.0 || cell == ends.1 || is_between(cell, ends))
    };
    Cell::all().filter(is_winning).collect()
}

/// The tiles in a mark's colour: its small boards in ultimate, and otherwise its winning line.
fn tinted_tiles(game: &AnyGame, mark: Mark) -> String {
    let winning = winning_cells(game);
    let board = game.deciding_board();
    let is_tinted = |cell: &Cell| {
        board.mark_at(*cell) == Some(mark) && (game.ultimate().is_some() || winning.contains(cell))
    };
    tiles(Cell::all().filter(is_tinted))
}

/// The small board in which the next move must be played.
fn sent_to(game: &AnyGame) -> Option<Cell> {
    game.ultimate().filter(|it| it.outcome().is_none())?.forced_board()
}

fn tiles(cells: impl IntoIterator<Item = Cell>) -> String {
    let centres = cells.into_iter().map(tile_centre);
    centres.map(|(x, y)| format!("M{} {}h40v40h-40z", x - 20, y - 20)).collect()
}

/// A mark's cells, without those of a small board that has been won.
fn cells(game: &AnyGame, mark: Mark) -> String {
    let is_covered = |point: Point| {
        game.ultimate().is_some_and(|it| it.large_board().mark_at(point.board()).is_some())
    };
    let held = Point::all(game.variant())
        .filter(|&point| game.mark_at(point) == Some(mark) && !is_covered(point));
    if game.variant().has_small_boards() {
        marks(mark, held.map(small_cell_centre), CELL_PITCH)
    } else {
        marks(mark, held.map(|point| tile_centre(point.cell())), TILE_PITCH)
    }
}

fn won_boards(game: &AnyGame, mark: Mark) -> String {
    let is_won = |&board: &Cell| {
        game.ultimate().is_some_and(|it| it.large_board().mark_at(board) == Some(mark))
    };
    marks(mark, Cell::all().filter(is_won).map(tile_centre), TILE_PITCH)
}

fn marks(mark: Mark, centres: impl Iterator<Item = (i32, i32)>, pitch: i32) -> String {
    let mut path = String::new();
    let r = pitch / 4;
    for (x, y) in centres {
        let left = x - r;
        let top = y - r;
        let side = 2 * r;
        let _ = match mark {
            Mark::X => write!(path, "M{left} {top}l{side} {side}m0-{side}-{side} {side}"),
            Mark::O => write!(path, "M{x} {top}a{r} {r} 0 1 0 .01 0"),
        };
    }
    path
}

fn tile_centre(cell: Cell) -> (i32, i32) {
    let middle = |number: u8| i32::from(number) * TILE_PITCH - TILE_PITCH / 2;
    (middle(cell.col()), middle(cell.row()))
}

fn small_cell_centre(point: Point) -> (i32, i32) {
    let (x, y) = tile_centre(point.board());
    let cell = point.cell();
    let offset = |number: u8| (i32::from(number) - 2) * CELL_PITCH;
    (x + offset(cell.col()), y + offset(cell.row()))
}
