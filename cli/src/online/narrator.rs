//! Tells the player what has changed in a match, and each thing once.

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::{Opening, State};
use tictactoe_core::rules::Rules;
use tictactoe_core::series::{Action, Change, Settings};
use tictactoe_core::{Mark, Phase};

use super::connection::Connection;
use super::phrases::name;
use super::{invitation, news};
use crate::console::Screen;

/// Remembers what the player has been told.
#[derive(Default)]
pub struct Narrator {
    state: Option<State>,
    explained: Option<Settings>,
    link_down: bool,
    /// Whether the opponent has yet to follow from the match before this one.
    is_awaiting_arrival: bool,
}

impl Narrator {
    pub fn catch_up(&mut self, screen: &mut Screen, connection: &Connection) {
        self.tell_link(screen, connection.machine().status());
        let Some(state) = connection.machine().state() else { return };
        if self.state.as_ref() == Some(state) {
            return;
        }
        let before = self.state.replace(state.clone());
        if before.is_none() && matches!(connection.opening(), Opening::Create { .. }) {
            invitation::show(screen, state, connection.url());
        }
        let has_moved_on = before.as_ref().is_some_and(|before| before.next == Some(state.room));
        // Somebody who waits for a quick match may be moved from room to room without noticing.
        let before = before.filter(|it| it.room == state.room || it.series.game_number() == 0);
        if state.series.game_number() > 0 {
            self.tell_match(screen, before.as_ref(), state, has_moved_on);
        }
        if before.as_ref().map(moment) != Some(moment(state))
            && let Some(line) = standing(state)
        {
            screen.say(line);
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
            screen.say(news::introduction(state));
            let settings = state.series.settings();
            if self.explained.replace(settings) != Some(settings) {
                news::explain(screen, settings);
            }
        }
        for change in state.changes_since(before) {
            if has_moved_on && matches!(change, Change::Left(_)) {
                self.is_awaiting_arrival = true;
            } else if self.is_awaiting_arrival && matches!(change, Change::Returned(_)) {
                self.is_awaiting_arrival = false;
            } else {
                news::tell(screen, state, change, before.is_some());
            }
        }
    }

    fn tell_link(&mut self, screen: &mut Screen, status: Status) {
        let down = matches!(status, Status::Reconnecting | Status::Unreachable);
        match (std::mem::replace(&mut self.link_down, down), down) {
            (false, true) => screen.say("The connection is lost. Trying to get it back."),
            (true, false) if status == Status::Online => screen.say("The connection is back."),
            _ => {}
        }
    }
}

/// The answer to something typed when nothing was asked.
pub fn reminder(connection: &Connection) -> String {
    let machine = connection.machine();
    let standing =
        machine.state().filter(|_| machine.status() == Status::Online).and_then(|state| {
            // A move on its way has already used up the turn.
            let mut state = state.clone();
            if let Some(action @ Action::Move { .. }) = machine.pending() {
                state.series.act(state.you?, action).ok()?;
            }
            standing(&state)
        });
    let is_between_games = machine.tournament().is_some() && machine.status() == Status::Online;
    let otherwise =
        if is_between_games { "You are not in a game." } else { "Waiting for the host." };
    format!("That was not played. {}", standing.as_deref().unwrap_or(otherwise))
}

/// Who the match is waiting for, unless a question is about to say so.
fn standing(state: &State) -> Option<String> {
    let mark = state.series.awaited()?;
    let (is_you, name) = (state.you == Some(mark), name(state, mark));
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
