//! The one warning that a move's time is running out.

use std::time::Duration;

use tictactoe_core::RoomCode;
use tictactoe_core::protocol::State;
use tictactoe_core::rules::Rules;
use tokio::time::Instant;

use super::connection::Connection;
use super::phrases::{name, seconds};

#[derive(Default)]
pub struct Clock {
    /// The room, game and turn of the latest warning.
    warned: Option<(RoomCode, u32, usize)>,
}

impl Clock {
    /// When the current move's warning is to be given, unless it has been.
    pub fn due(&self, connection: &Connection) -> Option<Instant> {
        let machine = connection.machine();
        let state = machine.state().filter(|_| machine.pending().is_none())?;
        let notice = Duration::from_millis(state.series.settings().warning_ms()?);
        connection.move_ends().filter(|_| self.warned != Some(turn(state)))?.checked_sub(notice)
    }

    /// The warning, if it is due.
    pub fn warning(&mut self, connection: &Connection) -> Option<String> {
        self.due(connection).filter(|&due| due <= Instant::now())?;
        let state = connection.machine().state()?;
        self.warned = Some(turn(state));
        let (mover, left) = (state.series.to_move()?, seconds(connection.time_left()?));
        Some(if state.you == Some(mover) {
            format!("You have {left} left.")
        } else {
            format!("{} has {left} left.", name(state, mover))
        })
    }
}

fn turn(state: &State) -> (RoomCode, u32, usize) {
    (state.room, state.series.game_number(), state.series.game().turn())
}
