//! A position as a small picture. A few paths draw it, so that a page can hold hundreds.

use maud::{Markup, html};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Cell, Mark, Outcome};

/// A cell's side, in the picture's units.
const CELL: u32 = 10;

/// `better` is a move to point out.
pub fn picture(game: &AnyGame, better: Option<Point>) -> Markup {
    let side = CELL * u32::from(game.variant().side());
    let held = |mark| Point::all(game.variant()).filter(move |&it| game.mark_at(it) == Some(mark));
    let draw = |mark, shape: fn(u32, u32) -> String| {
        String::from_iter(held(mark).map(corner).map(|(x, y)| shape(x, y)))
    };
    let crosses = draw(Mark::X, |x, y| format!("M{} {}l4 4m0-4-4 4", x + 3, y + 3));
    let rings = draw(Mark::O, |x, y| format!("M{} {}m-2.5 0a2.5 2.5 0 1 1 0 .01", x + 5, y + 5));
    let grid = |step: u32| {
        let lines = (step..side).step_by(step as usize);
        String::from_iter(lines.map(|at| format!("M{at} 0v{side}M0 {at}h{side}")))
    };
    html! {
        svg role="img" aria-label=(description(game)) viewBox={ "0 0 " (side) " " (side) } {
            @for mark in Mark::BOTH { path class={ "taken " (mark) } d=(won_boards(game, mark)) {} }
            path.last d=[game.last_move().map(|(_, point)| square(point, CELL))] {}
            path.grid d=(grid(CELL)) {}
            path.frame d=(grid(3 * CELL)) {}
            path.X d=(crosses) {}
            path.O d=(rings) {}
            @if let Some(point) = better { path.better d=(square(point, CELL)) {} }
        }
    }
}

fn description(game: &AnyGame) -> String {
    let symbol = |point: Point| {
        let start = if point.col() == 1 { " / " } else { "" };
        format!("{start}{}", game.mark_at(point).map_or(".", Mark::as_str))
    };
    format!("The board, by rows{}", String::from_iter(Point::all(game.variant()).map(symbol)))
}

fn won_boards(game: &AnyGame, mark: Mark) -> String {
    let is_won = |&board: &Cell| {
        game.ultimate().is_some_and(|it| it.small_outcome(board) == Some(Outcome::Win(mark)))
    };
    let top_left = |board| Point::within(board, Cell::default());
    Cell::all().filter(is_won).map(|board| square(top_left(board), 3 * CELL)).collect()
}

fn square(top_left: Point, side: u32) -> String {
    let (x, y) = corner(top_left);
    format!("M{x} {y}h{side}v{side}h-{side}z")
}

fn corner(point: Point) -> (u32, u32) {
    (CELL * u32::from(point.col() - 1), CELL * u32::from(point.row() - 1))
}
