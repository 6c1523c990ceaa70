//! The large board of a match, a review or a puzzle, which builds itself to suit its game.

use engine::Verdict;
use tictactoe_core::rules::{AnyGame, Point, Rules, Ultimate, Variant};
use tictactoe_core::{Cell, Mark, Outcome, RoomCode};

use super::painter::Painter;
use super::sketch;
use crate::browser::dom::{self, Node};
use crate::model::game::{Advice, GameId, Picture, names};
use crate::model::screen::Layout;
use crate::text::{self, Text};

struct CellView {
    point: Point,
    button: Node,
}

section! {
    BoardView { board grid cell_template small_template }
    cells: Vec<CellView> = Vec::new();
    small_boards: Vec<Node> = Vec::new();
    cursor: Option<Point> = None;
}

impl BoardView {
    pub fn paint(&mut self, p: &Painter) {
        let picture = p.frame.picture();
        self.board.flag("data-blank", picture.is_none());
        let Some(picture) = picture else { return };
        let game = &picture.game;
        let cursor = picture.cursor.focus(&picture.game);
        if self.board.repaints("built", Some(game.variant().as_str())) {
            self.build(game.variant());
        }
        self.board
            .set("data-game", game.variant().as_str())
            .maybe("data-hand", picture.to_place.map(Mark::as_str));
        let under_way = if p.layout == Layout::Match { p.frame.game_under_way() } else { None };
        self.board.maybe(
            "data-value",
            under_way
                .map(|GameId { room, number }| {
                    format!("{} {number}", room.as_ref().map_or("", RoomCode::as_str))
                })
                .as_deref(),
        );
        self.board
            .flag("data-over", !picture.is_live)
            .maybe("data-turn", game.to_move().map(Mark::as_str));
        if let AnyGame::Ultimate(ultimate) = game {
            self.paint_small_boards(p, ultimate, &picture);
        }
        let follows =
            self.cursor.replace(cursor) != Some(cursor) && dom::focused().is("#board button");
        for cell in &mut self.cells {
            cell.paint(p, &picture);
            cell.button.set("tabindex", if cell.point == cursor { "0" } else { "-1" });
            if follows && cell.point == cursor {
                cell.button.focus();
            }
        }
    }

    fn build(&mut self, variant: Variant) {
        self.grid.empty();
        self.cells = Vec::new();
        self.small_boards = Vec::new();
        for outer in Cell::all() {
            if variant.has_small_boards() {
                let small = self.grid.add(&self.small_template);
                let cell = |inner| {
                    CellView::new(
                        small.add(&self.cell_template),
                        Point::within(outer, inner),
                        variant,
                    )
                };
                self.cells.extend(Cell::all().map(cell));
                self.small_boards.push(small);
            } else {
                self.cells.push(CellView::new(
                    self.grid.add(&self.cell_template),
                    outer.into(),
                    variant,
                ));
            }
        }
    }

    fn paint_small_boards(&mut self, p: &Painter, game: &Ultimate, picture: &Picture) {
        let mut after = *game;
        let considered = if picture.to_place.is_some() {
            picture.aimed.or(picture.cursor.pointed)
        } else {
            None
        };
        let has_preview = considered.is_some_and(|point| after.advance(point).is_ok());
        for (board, node) in Cell::all().zip(&mut self.small_boards) {
            let is_open_in = |game: &Ultimate| game.legal().any(|point| point.board() == board);
            let name = names::board(board);
            let (label, closed) = match game.small_outcome(board) {
                None => (text::small_board(name), None),
                Some(Outcome::Win(mark)) => {
                    (text::small_board_won(name, mark.as_str()), Some(mark.as_str()))
                }
                Some(Outcome::Tie) => (text::small_board_tied(name), Some("tie")),
            };
            p.label(node, label)
                .maybe("data-won", closed)
                .flag("data-winning", is_in_winning_line(&picture.game, board))
                .flag("data-playable", picture.is_live && is_open_in(game))
                .flag("data-next", has_preview && is_open_in(&after));
        }
    }
}

/// Whether a cell, or in ultimate a small board, is one of those that won the game.
fn is_in_winning_line(game: &AnyGame, cell: Cell) -> bool {
    sketch::winning_cells(game).contains(&cell)
}

fn goes_next(picture: &Picture, point: Point) -> bool {
    let AnyGame::Vanishing(game) = picture.game else { return false };
    picture.is_live
        && Mark::BOTH.into_iter().any(|mark| game.next_to_vanish(mark) == Some(point.cell()))
}

impl CellView {
    fn new(mut button: Node, point: Point, variant: Variant) -> CellView {
        button.set("id", &format!("cell-{}", point.notation(variant)));
        CellView { point, button }
    }

    fn paint(&mut self, p: &Painter, picture: &Picture) {
        let game = &picture.game;
        let point = self.point;
        let pending = picture.pending.filter(|(_, at)| *at == point).map(|(mark, _)| mark);
        let mark = game.mark_at(point).or(pending);
        let is_aimed = picture.aimed == Some(point);
        let is_playable = picture.to_place.is_some() && game.check(point).is_ok();
        let verdict = picture.answer.and_then(|answer| answer.verdict_at(point));
        let lead = verdict.map(verdict_name);
        let caption = verdict.map(verdict_caption);
        let advice = picture.advice.iter().find(|(at, _)| *at == point).map(|&(_, advice)| advice);
        let note = match game {
            _ if pending.is_some() => Some(text::note_pending()),
            _ if is_aimed => Some(text::note_aimed()),
            _ if goes_next(picture, point) => Some(text::note_goes_next()),
            AnyGame::Ultimate(it) => match it.small_outcome(point.board()) {
                Some(Outcome::Win(mark)) => Some(text::note_board_won(mark.as_str())),
                Some(Outcome::Tie) => Some(text::note_board_tied()),
                None => is_playable.then(text::note_playable),
            },
            _ => caption.clone(),
        };
        let (row, column) = names::row_and_column(point);
        let content = names::content(mark);
        let notes = note.into_iter().chain(advice.map(advice_note));
        let label = notes.fold(text::cell(row, column, content), text::noted);
        p.say(self.button.part("caption"), caption.unwrap_or_default());
        p.label(&mut self.button, label)
            // Not `disabled`, which would take away the focus and the chance to explain.
            .state("aria-disabled", !is_playable)
            .maybe("data-mark", mark.map(Mark::as_str))
            .maybe("data-verdict", lead)
            .maybe("data-advice", advice.and_then(|it| serde_plain::to_string(&it).ok()).as_deref())
            .flag("data-pending", pending.is_some())
            .flag("data-aimed", is_aimed)
            .flag(
                "data-winning",
                game.ultimate().is_none() && is_in_winning_line(game, point.cell()),
            )
            .flag("data-fading", goes_next(picture, point))
            .flag("data-last", game.last_move().is_some_and(|(_, last)| last == point));
    }
}

/// A verdict's name in the stylesheet.
pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Wins => "wins",
        Verdict::Ties => "ties",
        Verdict::Loses => "loses",
    }
}

fn verdict_caption(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Wins => text::leads_wins(),
        Verdict::Ties => text::leads_ties(),
        Verdict::Loses => text::leads_loses(),
    }
}

fn advice_note(advice: Advice) -> Text {
    match advice {
        Advice::Best => text::note_best(),
        Advice::Second => text::note_second(),
        Advice::Third => text::note_third(),
        Advice::Hint => text::note_hint(),
        Advice::Mistake => text::note_mistake(),
    }
}
