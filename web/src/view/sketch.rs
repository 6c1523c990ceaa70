//! A board as a small picture, and the line through a win.

use std::fmt::Write;

use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Cell, Mark};

use crate::browser::dom::Node;

/// The side of a picture, in its own units.
const SIDE: i32 = 180;

/// Paints a copy of the `sketch` template.
pub fn paint(sketch: &mut Node, game: &AnyGame) {
    sketch.part("picture").set("data-game", game.variant().as_str());
    sketch.part("x-marks").set("d", &cells(game, Mark::X));
    sketch.part("o-marks").set("d", &cells(game, Mark::O));
    sketch.part("x-boards").set("d", &won_boards(game, Mark::X));
    sketch.part("o-boards").set("d", &won_boards(game, Mark::O));
    sketch.part("strike").maybe("d", strike(game).as_deref());
}

/// The path through each winning line, running a little past the marks at its ends.
pub fn strike(game: &AnyGame) -> Option<String> {
    let mut path = String::new();
    for (from, to) in game.deciding_board().winning_lines() {
        let ((x1, y1), (x2, y2)) = (centre(from.into(), SIDE / 3), centre(to.into(), SIDE / 3));
        let (dx, dy) = (SIDE / 10 * (x2 - x1).signum(), SIDE / 10 * (y2 - y1).signum());
        let _ = write!(path, "M{} {}L{} {}", x1 - dx, y1 - dy, x2 + dx, y2 + dy);
    }
    (!path.is_empty()).then_some(path)
}

fn cells(game: &AnyGame, mark: Mark) -> String {
    let held = Point::all(game.variant()).filter(|&point| game.mark_at(point) == Some(mark));
    marks(mark, held, SIDE / i32::from(game.variant().side()))
}

fn won_boards(game: &AnyGame, mark: Mark) -> String {
    let is_won = |&board: &Cell| {
        game.ultimate().is_some_and(|it| it.large_board().mark_at(board) == Some(mark))
    };
    marks(mark, Cell::all().filter(is_won).map(Point::from), SIDE / 3)
}

fn marks(mark: Mark, points: impl Iterator<Item = Point>, cell_side: i32) -> String {
    let (mut path, r) = (String::new(), cell_side * 3 / 10);
    for (x, y) in points.map(|point| centre(point, cell_side)) {
        let (left, top, side) = (x - r, y - r, 2 * r);
        let _ = match mark {
            Mark::X => write!(path, "M{left} {top}l{side} {side}m0-{side}-{side} {side}"),
            Mark::O => write!(path, "M{x} {top}a{r} {r} 0 1 0 .01 0"),
        };
    }
    path
}

fn centre(point: Point, cell_side: i32) -> (i32, i32) {
    let middle = |number: u8| i32::from(number) * cell_side - cell_side / 2;
    (middle(point.col()), middle(point.row()))
}
