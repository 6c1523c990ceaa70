//! What the page says about a tournament.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{
    After, EntrantStatus, Format, GameRecord, Pause, PlayerLabel, Stage, Standing, Tournament,
};
use tictactoe_core::series::Ending;

use super::table;
use crate::model::game::names;
use crate::model::status::Status;
use crate::text::{self, Text};

pub fn is_on_a_break(tournament: &Tournament) -> bool {
    tournament.you.as_ref().is_some_and(|you| you.pause.is_some())
}

pub fn is_removed(tournament: &Tournament) -> bool {
    tournament.you.as_ref().is_some_and(|you| you.status == Some(EntrantStatus::Removed))
}

/// The status when no board is on screen. `ms_left` is how much longer an arena pairs for.
pub fn status(tournament: &Tournament, ms_left: Millis) -> Status {
    let (headline, news) = match (tournament.phase, &tournament.you) {
        _ if is_removed(tournament) => {
            return Status::new(text::you_were_removed(), text::back_if_let_in());
        }
        (Stage::Finished, _) => (text::tournament_over(), winner(tournament)),
        (Stage::Lobby, Some(you)) => {
            (text::you_are_in(), text::you_are_called(entrant(you)).then(text::waiting_for_host()))
        }
        (Stage::Lobby, None) => (
            text::tournament_of(text::game(tournament.variant)),
            if tournament.host { text::join_and_start() } else { text::waiting_for_host() },
        ),
        _ if tournament.paused => (text::tournament_paused(), text::clocks_stopped()),
        _ if !tournament.format().is_swiss() && ms_left == 0 => (text::last_games(), Text::NOTHING),
        (Stage::Running, None) => (text::tournament_running(), awaited(tournament)),
        (Stage::Running, Some(you)) => between_games(tournament, you),
    };
    let has_namesakes = tournament.host
        && tournament.round > 1
        && tournament.phase == Stage::Lobby
        && tournament.standings.iter().any(|row| row.namesake.is_some());
    let is_closed = !tournament.entry_open && tournament.phase != Stage::Finished;
    Status::new(headline, news)
        .with_aside(rank(tournament))
        .with_aside(has_namesakes.then(text::namesakes_add_up))
        .with_aside((is_closed && tournament.you.is_none()).then(text::entry_is_closed))
        .with_aside(tournament.held_by.map(|it| text::games_held().then(text::refusal(&it.into()))))
}

/// What an entrant is told beneath their own game, which is over if `is_finished`.
pub fn aside(tournament: &Tournament, is_finished: bool) -> Text {
    let is_arena = !tournament.format().is_swiss() && tournament.phase == Stage::Running;
    let next = match (is_on_a_break(tournament), is_finished) {
        (true, false) => text::break_after_game(),
        (false, true) if is_arena => text::next_game_soon(),
        _ => Text::NOTHING,
    };
    rank(tournament).then(next)
}

/// How far it has come: the number of a Swiss's game, or the time that an arena has left.
pub fn progress(tournament: &Tournament, ms_left: Millis) -> Text {
    match (tournament.format(), tournament.games_begun) {
        (Format::Swiss { games_each }, Some(begun @ 1..)) => text::game_of(begun, games_each),
        (Format::Swiss { games_each }, _) => text::everyone_plays(games_each),
        (Format::Arena { .. }, _) => names::minutes(ms_left),
    }
}

/// The label of the button that begins or ends a break, if there can be one.
pub fn break_button(tournament: &Tournament) -> Option<Text> {
    if is_removed(tournament) {
        return None;
    }
    let you = tournament.you.as_ref()?;
    let label = if you.pause.is_some() { text::play_on() } else { text::take_break() };
    let is_wanted = match tournament.phase {
        Stage::Lobby => you.pause.is_some(),
        Stage::Running => true,
        Stage::Finished => false,
    };
    is_wanted.then_some(label)
}

/// What a table says if it has only `shown` of its rows.
pub fn cut_short(shown: usize, total: u32) -> Option<Text> {
    let shown = shown as u32;
    (shown < total).then(|| text::rows_shown(shown, total))
}

pub fn entrant(standing: &Standing) -> Text {
    names::entrant(&standing.name, standing.namesake, standing.bot)
}

pub fn player(player: &PlayerLabel) -> Text {
    names::entrant(&player.name, player.namesake, player.bot)
}

/// How a game ended, if not on the board.
pub fn ending(game: &GameRecord) -> Text {
    match game.ending {
        Some(Ending::Time) => text::ending_time(),
        Some(Ending::Resigned) => text::ending_resigned(),
        Some(Ending::Removed) => text::ending_removed(),
        _ => game.stopped.then(text::ending_stopped).into(),
    }
}

fn between_games(tournament: &Tournament, you: &Standing) -> (Text, Text) {
    let is_swiss = tournament.format().is_swiss();
    let is_done = is_swiss && tournament.games_begun == tournament.games_each;
    if !is_done && let Some(pause) = you.pause {
        let cause = Text::from((pause == Pause::Time).then(text::paused_for_time));
        return (text::on_break(), cause.then(is_swiss.then(text::missed_scores_nothing)));
    }
    let after = match you.after {
        Some(After::Bye) => text::after_bye(),
        Some(After::Missing) => text::after_missing(),
        Some(After::Stopping) => text::after_stopping(),
        Some(After::Resignation) => text::after_resignation(),
        _ => Text::NOTHING,
    };
    let headline = match (is_swiss, is_done) {
        (_, true) => text::last_games(),
        (true, false) => text::waiting_for_next(),
        (false, _) => text::finding_next(),
    };
    (headline, after.then(awaited(tournament)))
}

/// What a Swiss is waiting for.
fn awaited(tournament: &Tournament) -> Text {
    match (tournament.format(), tournament.games_under_way) {
        (Format::Arena { .. }, _) => Text::NOTHING,
        (Format::Swiss { .. }, 0) => text::waiting_for_ready(),
        (Format::Swiss { .. }, games) => text::still_playing(games),
    }
}

fn rank(tournament: &Tournament) -> Text {
    let you =
        tournament.you.as_ref().filter(|you| you.is_ranked() && tournament.phase != Stage::Lobby);
    you.map(|you| text::your_rank(you.rank, tournament.entrants)).unwrap_or_default()
}

fn winner(tournament: &Tournament) -> Text {
    let mut first = table::podium(tournament).into_iter().filter(|it| it.rank == 1);
    match (first.next(), first.next()) {
        (Some(winner), None) => text::won_tournament(entrant(winner)),
        (Some(_), Some(_)) => text::first_place_shared(),
        (None, _) => Text::NOTHING,
    }
}
