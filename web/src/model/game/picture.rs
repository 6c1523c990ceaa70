//! What the large board shows, in a match, a review or a puzzle.

use engine::Answer;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Point};

use super::cursor::Cursor;
use super::play::Play;
use super::shown::ShownMatch;

pub struct Picture<'a> {
    pub game: AnyGame,
    pub cursor: &'a Cursor,
    /// The cell that a thumb has picked.
    pub aimed: Option<Point>,
    /// The mark that a click would place.
    pub to_place: Option<Mark>,
    pub pending: Option<(Mark, Point)>,
    pub is_live: bool,
    /// The assessment, which in a solved game says where each free cell leads.
    pub answer: Option<&'a Answer>,
    pub advice: Vec<(Point, Advice)>,
}

/// What a cell is singled out as. The stylesheet has these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Advice {
    Best,
    Second,
    Third,
    Hint,
    Mistake,
}

impl<'a> Picture<'a> {
    pub fn of_match(shown: &ShownMatch, play: &'a Play) -> Picture<'a> {
        let hint = shown.help.and_then(|help| help.hint);
        Picture {
            game: *shown.series.game(),
            cursor: &play.cursor,
            aimed: play.aimed,
            to_place: shown.mark_to_place(),
            pending: shown.pending_move(),
            is_live: shown.series.to_move().is_some(),
            answer: None,
            advice: Vec::from_iter(hint.map(|point| (point, Advice::Hint))),
        }
    }
}
