//! How long the console waits for somebody who is gone before it offers to stop.

use std::time::Duration;

use tictactoe_core::Phase;
use tictactoe_core::connection::{Connection, Status};
use tictactoe_core::protocol::State;
use tokio::time::Instant;

/// How long until a person is asked whether to keep waiting. It is enough for a relay to restart or
/// a page to reload.
const ASK_AFTER: Duration = Duration::from_secs(15);
/// How long until a script stops. It cannot be asked whether to keep waiting, so it waits longer.
const SCRIPT_STOPS_AFTER: Duration = Duration::from_secs(60);
/// How long to wait for the first state: as long as for the socket to open.
const FIRST_STATE_WITHIN: Duration = Duration::from_secs(5);

/// Who is missing: the relay's host or the other player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absentee {
    Host,
    Opponent,
}

/// Times how long the host or the opponent has been gone.
#[derive(Default)]
pub struct AbsenceTimer {
    /// Who is missing, and since when.
    missing: Option<(Absentee, Instant)>,
    lasts: Duration,
}

impl AbsenceTimer {
    /// Starts the timer when somebody goes missing, and stops it when they are back.
    pub fn observe(&mut self, connection: &Connection, is_scripted: bool) {
        self.lasts = match connection.state() {
            None => FIRST_STATE_WITHIN,
            Some(_) if is_scripted => SCRIPT_STOPS_AFTER,
            Some(_) => ASK_AFTER,
        };
        let absentee = match connection.status() {
            // A tournament outlasts its relay's restarts, and has a clock for those who vanish.
            _ if connection.tournament().is_some() => None,
            Status::Online => {
                connection.state().filter(|it| is_held_up(it)).map(|_| Absentee::Opponent)
            }
            _ => Some(Absentee::Host),
        };
        if absentee != self.missing.map(|(absentee, _)| absentee) {
            self.missing = absentee.map(|absentee| (absentee, Instant::now()));
        }
    }

    /// Begins the wait afresh.
    pub fn restart(&mut self) {
        self.missing = None;
    }

    /// Who has been gone too long.
    pub fn overdue(&self) -> Option<Absentee> {
        self.missing
            .filter(|(_, since)| since.elapsed() >= self.lasts)
            .map(|(absentee, _)| absentee)
    }

    /// When the wait runs out, unless nobody is missing or it has run out already.
    pub fn due(&self) -> Option<Instant> {
        self.missing.map(|(_, since)| since + self.lasts).filter(|&until| Instant::now() < until)
    }
}

/// Whether the opponent has no connection, in a match that no clock will move on.
fn is_held_up(state: &State) -> bool {
    let can_stall = match state.series.phase() {
        Phase::Playing => state.series.settings().clock.is_none(),
        Phase::Finished => true,
        Phase::Waiting | Phase::Ended => false,
    };
    can_stall && state.you.is_some_and(|you| !state.online[you.opponent()])
}
