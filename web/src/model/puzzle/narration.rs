//! What is said of a puzzle.

use engine::puzzle;
use tictactoe_core::Outcome;
use tictactoe_core::rules::{AnyGame, Rules};

use super::attempt::{Attempt, AttemptStage};
use crate::model::event::Moment;
use crate::model::game::row::dot_separated;
use crate::model::game::{ShownMatch, names, narration};
use crate::model::status::Status;
use crate::model::storage::Puzzles;
use crate::text::{self, Text};

/// What Home says of today's puzzle.
pub fn summary(moment: Moment, puzzles: &Puzzles) -> Text {
    let today = puzzles.get(moment.todays_puzzle());
    let state = match today.solved {
        Some(solved) if solved.is_on_time => text::solved(),
        _ if today.was_shown => text::not_solved(),
        _ => text::win_in(u32::from(puzzle::length(today.number))),
    };
    with_run(state, puzzles.days_running(moment))
}

/// How a puzzle was solved, and the run that it made, if it was.
pub fn achievement(number: u32, puzzles: &Puzzles) -> Option<Text> {
    let progress = puzzles.get(number);
    let tries = text::solved_in(progress.wrong_moves.saturating_add(1));
    progress.solved.is_some().then(|| with_run(tries, puzzles.run_up_to(number)))
}

/// Where an attempt stands, with `position` on the board.
pub fn status(
    number: u32,
    attempt: &Attempt,
    shown: &ShownMatch,
    position: &AnyGame,
    puzzles: &Puzzles,
) -> Status {
    let about = text::puzzle_you_are(number, attempt.you().as_str());
    let left = u32::from(attempt.moves_left());
    let is_at_start = position.turn() + attempt.moves_made() == attempt.game().turn();
    let last_move = if is_at_start { about.clone() } else { what_it_did(position) };
    let is_latest = position == attempt.game();
    let was_shown = puzzles.get(number).was_shown;
    let (headline, news, aside) = match (attempt.stage(), achievement(number, puzzles)) {
        (AttemptStage::Won, None) => (text::solution(), last_move, text::solution_was_shown()),
        (_, achievement) if attempt.is_showing() => {
            (text::solution(), last_move, achievement.into())
        }
        (AttemptStage::Solving, _) if is_latest => {
            let news = match (was_shown, is_at_start) {
                (true, _) => text::solution_was_shown(),
                (false, true) => about,
                (false, false) => text::puzzle_goes_on(),
            };
            (text::win_in(left), news, narration::aside(shown))
        }
        (AttemptStage::Solving, _) => (text::win_in(left), last_move, text::puzzle_stepped_back()),
        (AttemptStage::Defending, _) => (text::win_in(left + 1), last_move, text::thinking()),
        (AttemptStage::Refuted, _) if is_latest => {
            (text::not_quite(), last_move, refutation(position))
        }
        (AttemptStage::Refuted, _) => (text::not_quite(), last_move, text::puzzle_try_again()),
        (AttemptStage::Won, Some(achievement)) => {
            (text::solved(), if is_latest { about } else { last_move }, achievement)
        }
    };
    Status::new(headline, news).with_aside(aside)
}

fn with_run(text: Text, days: u32) -> Text {
    if days == 0 { text } else { dot_separated(text, text::days_running(days)) }
}

/// What the last move did: where it went, and whether it took that board or blocked a line there.
fn what_it_did(position: &AnyGame) -> Text {
    let Some(((mark, point), game)) = position.last_move().zip(position.ultimate()) else {
        return Text::NOTHING;
    };
    let (row, column) = names::row_and_column(point);
    let board = names::board(point.board());
    let before = game.rewound(game.turn() - 1).small_board(point.board());
    let blocks = before.with(mark.opponent(), point.cell()).winner().is_some();
    let effect = match game.small_outcome(point.board()) {
        Some(Outcome::Win(_)) => text::took_board(mark.as_str(), board),
        Some(Outcome::Tie) => text::tied_board(board),
        None if blocks => text::blocked_board(board),
        None => Text::NOTHING,
    };
    text::mark_played(mark.as_str(), row, column).then(effect)
}

/// Why the solver can no longer win in time.
fn refutation(position: &AnyGame) -> Text {
    let sent_to = position.ultimate().and_then(|game| game.forced_board());
    match (position.outcome(), sent_to) {
        (Some(Outcome::Win(mark)), _) => text::mark_wins(mark.as_str()),
        (Some(Outcome::Tie), _) => text::game_tied(),
        (None, Some(board)) => text::puzzle_refuted_in(names::board(board)),
        (None, None) => text::puzzle_refuted(),
    }
}
