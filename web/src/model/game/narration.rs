//! What the page says about a match.
//!
//! The status has three lines, and a screen reader speaks each when it changes. So that nothing is
//! heard twice, each fact belongs to one line: the headline has the turn and the result, the news
//! has what just happened, and the aside has what is being waited for.

use engine::Verdict;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, MoveError, Point, Rules};
use tictactoe_core::series::{Action, Change, Played};
use tictactoe_core::{Mark, Outcome, Phase};

use super::names;
use super::shown::{Role, ShownMatch};
use crate::text::{self, Text};

/// Vanishing's limit is shown once it is this near.
const MOVES_LEFT_SHOWN: usize = 15;

pub fn headline(shown: &ShownMatch) -> Text {
    let series = shown.series;
    match (series.phase(), series.to_move(), series.outcome(), series.leader()) {
        (Phase::Ended, ..) if series.game_number() == 0 => text::invite_cancelled(),
        (Phase::Playing, ..) if matches!(shown.pending(), Some(Action::Resign { .. })) => {
            text::resigning()
        }
        (Phase::Ended, .., None) => text::match_over(),
        (Phase::Ended, .., Some(Outcome::Tie)) => text::match_tied(),
        (Phase::Ended, .., Some(Outcome::Win(mark))) => {
            shown.sentence_about(mark, text::you_won_match, text::they_won_match)
        }
        (_, Some(mark), ..) => shown.sentence_about(mark, text::your_turn, text::their_turn),
        (_, None, Some(Outcome::Win(mark)), _) => {
            shown.sentence_about(mark, text::you_win, text::they_win)
        }
        (_, None, ..) => text::tie(),
    }
}

/// What is said on first sight of a match.
pub fn arrival(shown: &ShownMatch) -> Text {
    let series = shown.series;
    // A game that was lost on time may have been followed by another since.
    let is_new_game = series.to_move().is_some() && series.game().turn() < 2;
    let earlier = if is_new_game { series.snapshot().previous } else { None };
    let earlier = earlier.map(|played| forfeit(shown, played)).unwrap_or_default();
    let should_name_seat = series.game_number() > 0 && series.snapshot().current.forfeit.is_none();
    let seat = match shown.you() {
        Some(you) if should_name_seat => text::you_are(you.as_str(), shown.name(you.opponent())),
        _ => Text::NOTHING,
    };
    if series.phase() == Phase::Ended {
        ended(shown, series.ended_by())
    } else if earlier.is_nothing() {
        seat
    } else {
        text::in_last_game(earlier).then(seat)
    }
}

/// How a game was lost, if its board does not show that.
pub fn forfeit(shown: &ShownMatch, played: Played) -> Text {
    let Some((ending, loser)) = played.forfeit.and_then(|it| Some((it.ending, it.loser()?))) else {
        return Text::NOTHING;
    };
    names::forfeit(ending, (shown.you() != Some(loser)).then(|| shown.name(loser)))
}

/// How much time the player to move has, once it is short.
pub fn time_warning(shown: &ShownMatch, now: Millis) -> Option<Text> {
    let mark = shown.move_ends().and(shown.series.to_move())?;
    let left = shown.ms_left(mark, now)?;
    let seconds = left.div_ceil(1_000) as u32;
    (left <= shown.series.settings().clock?.warning_ms()).then(|| match shown.you() {
        Some(you) if you == mark => text::your_time_short(seconds),
        _ => text::their_time_short(shown.name(mark), seconds),
    })
}

/// Words some changes: first the text to show, and then the text for screen readers alone, which
/// tells what the board shows. It is `None` if the current notice should stay.
pub fn describe_changes(shown: &ShownMatch, changes: &[Change]) -> Option<(Text, Text)> {
    let mut seen = Text::NOTHING;
    let mut spoken = Text::NOTHING;
    let mut is_outdated = false;
    for change in changes {
        match *change {
            Change::Ended(by) => return Some((ended(shown, by), Text::NOTHING)),
            Change::Began(number) => {
                seen = began(shown, number);
                spoken = Text::NOTHING;
            }
            Change::Renamed(_) => {
                seen = arrival(shown);
                is_outdated = true;
            }
            Change::Returned(mark) if seen.is_nothing() => seen = text::is_back(shown.name(mark)),
            Change::Moved { mark, point, position } => {
                spoken = moved(shown, mark, point, &position)
            }
            Change::OfferDropped(_, variant) => {
                seen = seen.then(text::offer_is_off(text::game(variant)))
            }
            // Other lines tell of these.
            Change::Left(_) | Change::Finished(_) | Change::Offered(..) => is_outdated = true,
            _ => {}
        }
    }
    (is_outdated || !seen.is_nothing() || !spoken.is_nothing()).then_some((seen, spoken))
}

pub fn aside(shown: &ShownMatch) -> Text {
    let series = shown.series;
    if shown.is_ending() {
        return text::ending_pending();
    }
    if let Some(mark) = shown.away {
        let away = away(shown, mark);
        return match (series.phase(), series.rematch_wish(), shown.you()) {
            (Phase::Playing, ..) => in_play(shown).then(away),
            (_, true, Some(Mark::O)) => away.then(text::you_asked()),
            (_, true, _) => text::wants_rematch(shown.name(Mark::O)).then(away),
            _ => away.then(offer(shown)),
        };
    }
    match series.phase() {
        Phase::Waiting => Text::NOTHING,
        Phase::Playing => in_play(shown),
        Phase::Finished => {
            offers(shown).unwrap_or_else(|| rematch(shown).then(level_result(shown)))
        }
        Phase::Ended if series.leader().is_none() => offers(shown).unwrap_or_default(),
        Phase::Ended => text::match_is_over().then(offers(shown).unwrap_or_default()),
    }
}

/// Why a move cannot be played.
pub fn why_illegal(illegal: MoveError) -> Text {
    match illegal {
        MoveError::WrongBoard(board) => text::wrong_board_play_in(names::board(board)),
        _ => text::refusal(&illegal.into()),
    }
}

fn away(shown: &ShownMatch, mark: Mark) -> Text {
    let name = shown.name(mark);
    let their_turn_began =
        if shown.series.to_move() == Some(mark) { shown.turn_began } else { None };
    match (shown.away_without_clock(), their_turn_began) {
        (Some(_), Some(date)) => text::is_away(name).then(text::their_move_since(Text::date(date))),
        (Some(_), None) if shown.mark_to_place().is_some() => {
            text::is_away(name).then(text::move_will_wait())
        }
        (None, _) if shown.choices().may_end => text::is_away_choose(name),
        _ => text::is_away(name),
    }
}

fn began(shown: &ShownMatch, number: u32) -> Text {
    match shown.you() {
        _ if number > 1 => text::game_begun(number),
        Some(you) => text::joined(shown.name(you.opponent()), you.as_str()),
        None => text::match_begun(),
    }
}

fn moved(shown: &ShownMatch, mark: Mark, point: Point, position: &AnyGame) -> Text {
    let (row, column) = names::row_and_column(point);
    let played = match shown.you() {
        Some(you) if you == mark => text::you_played(row, column),
        _ => text::they_played(shown.name(mark), row, column),
    };
    let consequence = match position {
        AnyGame::Vanishing(game) => game
            .last_vanished()
            .map(|cell| names::row_and_column(cell.into()))
            .map(|(row, column)| text::vanished(row, column)),
        AnyGame::Ultimate(game) => game.small_outcome(point.board()).map(|outcome| match outcome {
            Outcome::Win(mark) => text::took_board(mark.as_str(), names::board(point.board())),
            Outcome::Tie => text::tied_board(names::board(point.board())),
        }),
        _ => None,
    };
    played.then(consequence.unwrap_or_default())
}

fn ended(shown: &ShownMatch, by: Option<Mark>) -> Text {
    match by {
        _ if shown.role == Role::Both || shown.series.agreed().is_some() => Text::NOTHING,
        _ if shown.series.game_number() == 0 => text::ask_for_new_invite(),
        Some(mark) => shown.sentence_about(mark, text::you_ended, text::they_ended),
        None => text::called_off(),
    }
}

fn in_play(shown: &ShownMatch) -> Text {
    let watching = if shown.role == Role::Watcher { text::watching() } else { Text::NOTHING };
    let rule = match shown.series.game() {
        AnyGame::Vanishing(game) if game.moves_left() <= MOVES_LEFT_SHOWN => {
            text::moves_left(game.moves_left() as u32)
        }
        AnyGame::Ultimate(game) if shown.mark_to_place().is_some() => game
            .forced_board()
            .map_or_else(text::play_anywhere, |board| text::play_in(names::board(board))),
        AnyGame::Ultimate(_) if shown.is_computer_thinking => text::thinking(),
        _ => Text::NOTHING,
    };
    let held = shown.state.is_some_and(|state| state.is_clock_held).then(|| {
        if shown.series.is_one_game() { text::clocks_stopped() } else { text::clock_held() }
    });
    watching.then(rule).then(held)
}

/// Where an offer of a new match stands, and whether the opponent is there to answer one.
fn offers(shown: &ShownMatch) -> Option<Text> {
    let opponent = shown.you()?.opponent();
    match (shown.choices().may_offer, shown.present[opponent]) {
        (false, _) => None,
        (true, false) => Some(text::has_left(shown.name(opponent)).then(offer(shown))),
        (true, true) => offer(shown),
    }
}

fn offer(shown: &ShownMatch) -> Option<Text> {
    let you = shown.you()?;
    let own = match shown.pending() {
        Some(Action::Offer { variant, .. }) => Some(variant),
        _ => shown.series.offer(you),
    };
    match shown.choices().offered {
        Some(variant) => Some(text::they_offer(shown.name(you.opponent()), text::game(variant))),
        None => own.map(|variant| text::you_offered(text::game(variant))),
    }
}

/// What the game on the board means for the levels.
fn level_result(shown: &ShownMatch) -> Option<Text> {
    let level = names::level(shown.computer?, shown.series.game().variant());
    match shown.level_beaten() {
        Some(_) => Some(text::level_beaten(level)),
        None => (shown.result() == Some(Verdict::Wins)).then(text::help_beats_no_level),
    }
}

fn rematch(shown: &ShownMatch) -> Text {
    let watching = if shown.role == Role::Watcher { text::watching() } else { Text::NOTHING };
    let waited_for = match (shown.you(), shown.series.rematch_wish()) {
        _ if shown.state.is_none() || shown.series.is_one_game() => Text::NOTHING,
        (Some(Mark::X), false) => Text::NOTHING,
        (Some(Mark::O), true) => text::choosing_asked(shown.name(Mark::X)),
        (_, true) => text::wants_rematch(shown.name(Mark::O)),
        (_, false) => text::choosing(shown.name(Mark::X)),
    };
    watching.then(waited_for)
}
