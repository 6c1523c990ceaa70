//! How long the console waits for somebody who is gone before it offers to stop.

use std::time::Duration;

use tictactoe_core::Phase;
use tictactoe_core::connection::{Connection, Status};
use tictactoe_core::protocol::State;
use tokio::time::Instant;

/// Enough for a relay to restart or a page to reload.
const PATIENCE: Duration = Duration::from_secs(15);
/// A script cannot be asked whether to keep waiting, so it waits longer and then stops.
const PATIENCE_OF_A_SCRIPT: Duration = Duration::from_secs(60);
/// Before there is a seat to lose, a host gets as long as it had to answer the call.
const PATIENCE_WITHOUT_A_SEAT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absentee {
    Host,
    Opponent,
}

#[derive(Default)]
pub struct Patience {
    /// Who is missing, and since when.
    missing: Option<(Absentee, Instant)>,
    lasts: Duration,
}

impl Patience {
    /// Starts or stops the clock.
    pub fn observe(&mut self, machine: &Connection, is_scripted: bool) {
        self.lasts = match machine.state() {
            None => PATIENCE_WITHOUT_A_SEAT,
            Some(_) if is_scripted => PATIENCE_OF_A_SCRIPT,
            Some(_) => PATIENCE,
        };
        let absentee = match machine.status() {
            // A tournament outlasts its relay's restarts, and has a clock for those who vanish.
            _ if machine.tournament().is_some() => None,
            Status::Online => {
                machine.state().filter(|it| is_held_up(it)).map(|_| Absentee::Opponent)
            }
            _ => Some(Absentee::Host),
        };
        if absentee != self.missing.map(|(absentee, _)| absentee) {
            self.missing = absentee.map(|absentee| (absentee, Instant::now()));
        }
    }

    /// Begins the wait afresh.
    pub fn renew(&mut self) {
        self.missing = None;
    }

    /// Who has been gone too long.
    pub fn lost_with(&self) -> Option<Absentee> {
        self.missing
            .filter(|(_, since)| since.elapsed() >= self.lasts)
            .map(|(absentee, _)| absentee)
    }

    /// When patience runs out: never, if nobody is missing or it has run out before.
    pub fn due(&self) -> Option<Instant> {
        self.missing.map(|(_, since)| since + self.lasts).filter(|&until| Instant::now() < until)
    }
}

/// Whether the opponent has no connection, in a match that no clock will move on.
fn is_held_up(state: &State) -> bool {
    let can_stall = match state.series.phase() {
        Phase::Playing => state.series.settings().move_seconds.is_none(),
        Phase::Finished => true,
        Phase::Waiting | Phase::Ended => false,
    };
    can_stall && state.you.is_some_and(|you| !state.online[you.opponent()])
}
