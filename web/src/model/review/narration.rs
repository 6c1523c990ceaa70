//! What a review says. It words as a certainty only what is proved.

use engine::{Answer, Candidate, Fault, Mistake};
use tictactoe_core::rules::{AnyGame, Rules};
use tictactoe_core::{Mark, Outcome};

use super::findings::Findings;
use super::lesson::Lesson;
use crate::model::game::names;
use crate::model::game::row::dot_separated;
use crate::text::{self, Text};

/// From this share on, in hundredths, a side is said to seem ahead.
const AHEAD_FROM: u8 = 60;

/// The headline over a position that has a lesson.
pub fn lesson(lesson: Lesson, is_retrying: bool) -> Text {
    match lesson {
        Lesson::Unanswered(mistake) if is_retrying => text::find_better(mistake.mark.as_str()),
        Lesson::Unanswered(mistake)
        | Lesson::Answered(mistake)
        | Lesson::Tried(mistake)
        | Lesson::Made(mistake) => fault(mistake),
        Lesson::Mended => text::retried_well(),
        Lesson::NotMended(mistake) => dot_separated(text::not_quite(), fault(mistake)),
    }
}

/// A side, and a percentage of its own.
pub fn figure(mark: Mark, percent: u8) -> Text {
    Text::from(mark.as_str()).then(text::percent(u32::from(percent)))
}

/// Where one of the best moves leads.
pub fn prospect(candidate: &Candidate) -> Text {
    let share = || text::percent(u32::from(candidate.share));
    candidate.wins_in.map_or_else(share, |moves| text::win_in(u32::from(moves)))
}

/// What was wrong with a move.
pub fn fault(mistake: Mistake) -> Text {
    let number = mistake.turn as u32 + 1;
    match mistake.fault {
        Fault::MissesWin => text::move_missed_win(number),
        Fault::Loses => text::move_loses(number, mistake.mark.opponent().as_str()),
        Fault::OnlyTies => text::move_only_ties(number),
        Fault::LosesSooner => text::move_loses_sooner(number),
        Fault::SeemsWeaker => text::move_seems_weaker(number),
    }
}

/// How each side stands.
pub fn outlook(position: &AnyGame, answer: Option<&Answer>) -> Text {
    let ahead =
        Mark::BOTH.into_iter().find(|&mark| answer.is_some_and(|it| it.share(mark) >= AHEAD_FROM));
    match (position.outcome(), answer.map(|it| it.exact), ahead) {
        (Some(Outcome::Win(mark)), ..) => text::mark_wins(mark.as_str()),
        (Some(Outcome::Tie), ..) => text::game_tied(),
        (None, None, _) => text::thinking(),
        (None, Some(true), Some(mark)) => text::can_force(mark.as_str()),
        (None, Some(true), None) => text::forced_tie(),
        (None, Some(false), Some(mark)) => text::seems_ahead(mark.as_str()),
        (None, Some(false), None) => text::seems_even(),
    }
}

/// What the board shows of the last move and the best one, for a screen reader.
pub fn spoken(position: &AnyGame, answer: Option<&Answer>) -> Text {
    let last = position.last_move().map_or_else(text::board_is_empty, |(mark, point)| {
        let (row, column) = names::row_and_column(point);
        text::mark_played(mark.as_str(), row, column)
    });
    let best = answer.and_then(|it| it.best_move(position.variant())).map(names::row_and_column);
    last.then(best.map(|(row, column)| text::best_is(row, column)))
}

/// What there is to say of the game as a whole.
pub fn story(game: &AnyGame, you: Option<Mark>, findings: &Findings, mistakes: &[Mistake]) -> Text {
    let mistakes = match (&findings.summary, you) {
        _ if game.turn() == 0 => return Text::NOTHING,
        (None, _) => return text::analysing(),
        _ if !mistakes.is_empty() => Text::NOTHING,
        (_, Some(_)) if !game.variant().is_solved() => text::no_own_clear_mistake(),
        (_, None) if !game.variant().is_solved() => text::no_clear_mistake(),
        (_, Some(_)) => text::no_own_mistake(),
        (_, None) => text::no_mistake(),
    };
    let opening =
        findings.analysis.winner_from_the_start(game).map(|it| text::opening_won(it.as_str()));
    Text::from(opening).then(game.outcome().is_none().then(text::not_played_out)).then(mistakes)
}
