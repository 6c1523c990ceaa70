//! The one warning that a move's time is running out.

use std::time::Duration;

use tictactoe_core::RoomCode;
use tictactoe_core::protocol::State;
use tictactoe_core::rules::Rules;
use tokio::time::Instant;

use super::driver::Driver;
use super::phrases::{name, seconds};

/// Remembers which move was last warned of.
#[derive(Default)]
pub struct ClockWarning {
    /// The room, game and turn of the latest warning.
    warned: Option<(RoomCode, u32, usize)>,
}

impl ClockWarning {
    /// When the current move's warning is due, unless it has been given.
    pub fn due(&self, driver: &Driver) -> Option<Instant> {
        let connection = driver.connection();
        let state = connection.state()?;
        if connection.pending().is_some() || self.warned == Some(turn(state)) {
            return None;
        }
        let warning = Duration::from_millis(state.series.settings().clock?.warning_ms());
        driver.move_ends()?.checked_sub(warning)
    }

    /// The warning, if it is due.
    pub fn warning(&mut self, driver: &Driver) -> Option<String> {
        self.due(driver).filter(|&due| due <= Instant::now())?;
        let state = driver.connection().state()?;
        self.warned = Some(turn(state));
        let mover = state.series.to_move()?;
        let left = seconds(driver.time_left()?.whole);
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
