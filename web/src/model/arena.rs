//! Taking part in a tournament, as its host, an entrant or a watcher.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{
    EntrantStatus, GameRecord, GamesPage, Order, Pause, Stage, Tournament,
};

use super::context::Context;
use super::effect::Effect;
use super::event::ArenaControl;
use super::line::Line;
use super::{csv, names};
use crate::text::{self, Text};

/// How long an entrant has with each result before they are paired again.
const RESULT_SHOWN_FOR: Millis = 4_000;
const SECONDS_ADDED: u32 = 5 * 60;

#[derive(Default)]
pub struct Arena {
    /// Until when the result of the game that has just finished is shown.
    result_until: Option<Millis>,
    /// The games that have come so far for a download.
    games: Vec<GameRecord>,
}

impl Arena {
    pub fn is_showing_result(&self) -> bool {
        self.result_until.is_some()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.result_until
    }

    pub fn show_result(&mut self, cx: &Context) {
        self.result_until = Some(cx.now() + RESULT_SHOWN_FOR);
    }

    /// Asks for the next game once the result has been seen, unless the entrant should be asked.
    pub fn tick(&mut self, line: &mut Line, cx: &mut Context) {
        let now = cx.now();
        if self.result_until.take_if(|until| *until <= now).is_some() {
            cx.say(Text::NOTHING);
        }
        let Some(tournament) = line.connection.tournament() else { return };
        let you = tournament.you.as_ref().filter(|_| tournament.phase != Stage::Finished);
        let is_idle = you
            .is_some_and(|you| you.status == Some(EntrantStatus::Resting) && you.pause.is_none());
        let is_playing =
            line.connection.state().is_some_and(|state| state.series.to_move().is_some());
        if is_idle
            && !is_playing
            && !self.is_showing_result()
            && line.connection.orders().is_empty()
        {
            order(line, Order::Ready, cx);
        }
    }

    pub fn press(&mut self, control: ArenaControl, line: &mut Line, cx: &mut Context) {
        let Some(tournament) = line.connection.tournament() else { return };
        let wanted = match control {
            ArenaControl::Start => Order::Start,
            ArenaControl::Finish => Order::Finish,
            ArenaControl::Entry => Order::Entry { open: !tournament.entry_open },
            ArenaControl::AddTime => {
                Order::Length { seconds: tournament.seconds.saturating_add(SECONDS_ADDED) }
            }
            ArenaControl::Again => Order::Again { round: tournament.round },
            ArenaControl::Remove(id) => Order::Remove { id },
            ArenaControl::Break if is_paused(tournament) => Order::Ready,
            ArenaControl::Break => Order::Rest,
            ArenaControl::DownloadGames => Order::Games { from: 0 },
            ArenaControl::DownloadTable => {
                return download("standings", tournament, csv::standings(tournament), cx);
            }
            ArenaControl::Create | ArenaControl::Open(_) => return,
        };
        order(line, wanted, cx);
    }

    /// Asks for the rest of the games, or saves them if that was all.
    pub fn take_games(&mut self, page: GamesPage, line: &mut Line, cx: &mut Context) {
        self.games.truncate(page.from as usize);
        let is_last = page.games.is_empty();
        self.games.extend(page.games);
        let from = self.games.len() as u32;
        if from < page.total && !is_last {
            order(line, Order::Games { from }, cx);
        } else if let Some(tournament) = line.connection.tournament() {
            download("games", tournament, csv::games(&std::mem::take(&mut self.games)), cx);
        }
    }
}

pub fn is_paused(tournament: &Tournament) -> bool {
    tournament.you.as_ref().is_some_and(|you| you.pause.is_some())
}

/// The three lines of the status, when no board is on screen. `ms_left` is of the pairing.
pub fn status(tournament: &Tournament, ms_left: Millis) -> [Text; 3] {
    let closed = if tournament.entry_open { Text::NOTHING } else { text::entry_is_closed() };
    let (headline, news) = match (tournament.phase, &tournament.you) {
        (_, Some(you)) if you.status == Some(EntrantStatus::Removed) => {
            return [text::you_were_removed(), Text::NOTHING, Text::NOTHING];
        }
        (Stage::Finished, _) => (text::tournament_over(), winner(tournament)),
        (Stage::Lobby, Some(_)) => (text::you_are_in(), text::waiting_for_host()),
        (Stage::Lobby, None) => {
            let advice =
                if tournament.host { text::join_and_start() } else { text::waiting_for_host() };
            return [text::tournament_of(names::game(tournament.variant)), advice, closed];
        }
        (Stage::Running, _) if ms_left == 0 => (text::last_games(), Text::NOTHING),
        (Stage::Running, None) => return [text::tournament_running(), Text::NOTHING, closed],
        (Stage::Running, Some(you)) => match you.pause {
            None => (text::finding_next(), Text::NOTHING),
            Some(Pause::Time) => (text::on_break(), text::paused_for_time()),
            Some(_) => (text::on_break(), Text::NOTHING),
        },
    };
    [headline, news, rank(tournament)]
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

/// What the button says that begins or ends a break, if there can be one.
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

fn order(line: &mut Line, order: Order, cx: &mut Context) {
    let effects = line.connection.order(order);
    line.carry_out(effects, cx);
}

fn download(what: &str, tournament: &Tournament, rows: Vec<Vec<Text>>, cx: &mut Context) {
    cx.effects.push(Effect::Download([what, "-", tournament.room.as_str(), ".csv"].concat(), rows));
}
