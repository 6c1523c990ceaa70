//! Tells the player what has changed in a match, and each thing once.

use tictactoe_core::connection::{Connection, Status};
use tictactoe_core::protocol::{Opening, State};
use tictactoe_core::rules::Rules;
use tictactoe_core::series::{Action, Change, Settings};
use tictactoe_core::{Mark, Phase};

use super::driver::Driver;
use super::phrases::name;
use super::{invitation, match_text};
use crate::console::Screen;

/// Remembers what the player has been told.
#[derive(Default)]
pub struct MatchReport {
    /// Whether a whole game gets one line, as a bot's does.
    is_brief: bool,
    games_told: u32,
    state: Option<State>,
    explained: Option<Settings>,
    is_offline: bool,
    /// Whether the opponent has yet to arrive from the previous match, which is not reported as
    /// being away.
    is_awaiting_arrival: bool,
}

impl MatchReport {
    pub fn new(is_brief: bool) -> MatchReport {
        MatchReport { is_brief, ..MatchReport::default() }
    }

    /// Says whatever has changed since the last call.
    pub fn update(&mut self, screen: &mut Screen, driver: &Driver) {
        self.tell_status(screen, driver.connection().status());
        let Some(state) = driver.connection().state() else { return };
        if self.state.as_ref() == Some(state) {
            return;
        }
        let before = self.state.replace(state.clone());
        if before.is_none() && matches!(driver.opening(), Opening::Create { .. }) {
            invitation::show(screen, state, driver.url());
        }
        let has_moved_on = before.as_ref().is_some_and(|before| before.next == Some(state.room));
        // Somebody who waits for a quick match may be moved from room to room without noticing.
        let before = before.filter(|it| it.room == state.room || it.series.game_number() == 0);
        if state.series.game_number() > 0 && self.is_brief {
            return self.tell_results(screen, before.as_ref(), state);
        } else if state.series.game_number() > 0 {
            self.tell_match(screen, before.as_ref(), state, has_moved_on);
        }
        match (before.as_ref().is_some_and(|it| it.is_clock_held), state.is_clock_held) {
            // A tournament's pause has a line of its own.
            _ if state.series.is_one_game() => {}
            (false, true) => screen.say("The clock starts once you have both seen this game."),
            (true, false) if state.series.has_clock_to_run() => {
                screen.say("The clock has started.")
            }
            _ => {}
        }
        if before.as_ref().map(moment) != Some(moment(state)) {
            let lines = [match_text::clocks(state), waiting_for(state)];
            lines.into_iter().flatten().for_each(|line| screen.say(line));
        }
    }

    fn tell_results(&mut self, screen: &mut Screen, before: Option<&State>, state: &State) {
        let is_match = !state.series.is_one_game();
        if is_match && before.is_none_or(|before| before.series.game_number() == 0) {
            screen.say(match_text::introduction(state));
        }
        for change in state.changes_since(before) {
            match change {
                Change::Finished(played) => {
                    self.games_told += 1;
                    screen.say(match_text::summary(state, self.games_told, played));
                }
                Change::Ended(_) if is_match => match_text::tell(screen, state, change, true),
                _ => {}
            }
        }
    }

    fn tell_match(
        &mut self,
        screen: &mut Screen,
        before: Option<&State>,
        state: &State,
        has_moved_on: bool,
    ) {
        if before.is_none_or(|before| before.series.game_number() == 0) {
            screen.say(match_text::introduction(state));
            let settings = state.series.settings();
            if self.explained.replace(settings) != Some(settings) {
                match_text::explain(screen, settings);
            }
        }
        for change in state.changes_since(before) {
            if has_moved_on && matches!(change, Change::Left(_)) {
                self.is_awaiting_arrival = true;
            } else if self.is_awaiting_arrival && matches!(change, Change::Returned(_)) {
                self.is_awaiting_arrival = false;
            } else {
                match_text::tell(screen, state, change, before.is_some());
            }
        }
    }

    fn tell_status(&mut self, screen: &mut Screen, status: Status) {
        let down = matches!(status, Status::Reconnecting | Status::Unreachable);
        match (std::mem::replace(&mut self.is_offline, down), down) {
            (false, true) => screen.say("The connection is lost. Trying to get it back."),
            (true, false) if status == Status::Online => screen.say("The connection is back."),
            _ => {}
        }
    }
}

/// The answer to something typed when nothing was asked.
pub fn reminder(driver: &Driver) -> String {
    let connection = driver.connection();
    let is_online = connection.status() == Status::Online;
    let waiting_for = if is_online { waiting_after_pending(connection) } else { None };
    let is_between_games = connection.tournament().is_some() && is_online;
    let otherwise =
        if is_between_games { "You are not in a game." } else { "Waiting for the host." };
    format!("That was not played. {}", waiting_for.as_deref().unwrap_or(otherwise))
}

/// Who the match is waiting for, given that a move on its way has used up the turn.
fn waiting_after_pending(connection: &Connection) -> Option<String> {
    let mut state = connection.state()?.clone();
    if let Some(action @ Action::Move { .. }) = connection.pending() {
        state.series.act(state.you?, action).ok()?;
    }
    waiting_for(&state)
}

/// Who the match is waiting for, unless a question is about to say so.
fn waiting_for(state: &State) -> Option<String> {
    let mark = state.series.awaited()?;
    let is_you = state.you == Some(mark);
    let name = name(state, mark);
    match state.series.phase() {
        Phase::Playing if is_you => Some("It is your turn.".into()),
        Phase::Playing => Some(format!("It is {name}'s turn.")),
        Phase::Waiting if mark == Mark::X => Some("Waiting for player 1.".into()),
        Phase::Waiting => Some("Waiting for player 2.".into()),
        Phase::Finished if !is_you => {
            Some(format!("Waiting for {name} to decide whether to play again."))
        }
        Phase::Finished | Phase::Ended => None,
    }
}

fn moment(state: &State) -> (u32, usize, Phase) {
    (state.series.game_number(), state.series.game().turn(), state.series.phase())
}
