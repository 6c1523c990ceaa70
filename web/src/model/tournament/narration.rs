//! What the page says about a tournament.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{EntrantStatus, Pause, Stage, Tournament};

use crate::model::dialog::Confirmation;
use crate::model::game::names;
use crate::model::status::Status;
use crate::text::{self, Text};

pub fn is_paused(tournament: &Tournament) -> bool {
    tournament.you.as_ref().is_some_and(|you| you.pause.is_some())
}

/// The status when no board is on screen. `ms_left` is how much longer the pairing goes on.
pub fn status(tournament: &Tournament, ms_left: Millis) -> Status {
    let closed = if tournament.entry_open { Text::NOTHING } else { text::entry_is_closed() };
    let (headline, news) = match (tournament.phase, &tournament.you) {
        (_, Some(you)) if you.status == Some(EntrantStatus::Removed) => {
            return Status::new(text::you_were_removed(), Text::NOTHING);
        }
        (Stage::Finished, _) => (text::tournament_over(), winner(tournament)),
        (Stage::Lobby, Some(_)) => (text::you_are_in(), text::waiting_for_host()),
        (Stage::Lobby, None) => {
            let advice =
                if tournament.host { text::join_and_start() } else { text::waiting_for_host() };
            return Status::new(text::tournament_of(text::game(tournament.variant)), advice)
                .and(closed);
        }
        (Stage::Running, _) if ms_left == 0 => (text::last_games(), Text::NOTHING),
        (Stage::Running, None) => {
            return Status::new(text::tournament_running(), Text::NOTHING).and(closed);
        }
        (Stage::Running, Some(you)) => match you.pause {
            None => (text::finding_next(), Text::NOTHING),
            Some(Pause::Time) => (text::on_break(), text::paused_for_time()),
            Some(_) => (text::on_break(), Text::NOTHING),
        },
    };
    Status::new(headline, news).and(rank(tournament))
}

/// What an entrant is told beneath their game, which is over if `is_finished`.
pub fn aside(tournament: &Tournament, is_finished: bool) -> Text {
    let next = match (is_paused(tournament), is_finished) {
        (true, false) => text::break_after_game(),
        (false, true) if tournament.phase == Stage::Running && tournament.you.is_some() => {
            text::next_game_soon()
        }
        _ => Text::NOTHING,
    };
    Text::several(&[rank(tournament), next])
}

/// The label of the button that begins or ends a break, if there can be one.
pub fn break_button(tournament: &Tournament) -> Option<Text> {
    let you = tournament.you.as_ref().filter(|you| you.status != Some(EntrantStatus::Removed))?;
    let label = if you.pause.is_some() { text::play_on() } else { text::take_break() };
    let is_wanted = match tournament.phase {
        Stage::Lobby => you.pause.is_some(),
        Stage::Running => true,
        Stage::Finished => false,
    };
    is_wanted.then_some(label)
}

fn rank(tournament: &Tournament) -> Text {
    let you = tournament.you.as_ref().filter(|_| tournament.phase != Stage::Lobby);
    you.map(|you| text::your_rank(you.rank, tournament.entrants)).unwrap_or_default()
}

fn winner(tournament: &Tournament) -> Text {
    match &tournament.standings[..] {
        [first, rest @ ..]
            if first.points > 0 && rest.first().is_none_or(|second| second.rank > first.rank) =>
        {
            text::won_tournament(names::entrant(&first.name, first.namesake, first.bot))
        }
        _ => Text::NOTHING,
    }
}

pub fn before_finishing() -> Confirmation {
    Confirmation::new(
        text::ask_finish(),
        text::ask_finish_detail(),
        [text::keep_playing(), text::finish_now()],
    )
}

pub fn before_playing_again() -> Confirmation {
    Confirmation::new(
        text::ask_again(),
        text::ask_again_detail(),
        [text::cancel(), text::play_tournament_again()],
    )
}

pub fn before_removing(tournament: &Tournament, id: u32) -> Option<Confirmation> {
    let it = tournament.standings.iter().find(|standing| standing.id == id)?;
    let title = text::ask_remove(names::entrant(&it.name, it.namesake, it.bot));
    Some(Confirmation::new(title, text::ask_remove_detail(), [text::keep(), text::remove()]))
}
