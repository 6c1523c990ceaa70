//! Follows a bot from game to game.

use tictactoe_core::RoomCode;

use super::driver::Driver;
use crate::computer::Computer;

/// Without a limit, two consoles would play again and resign as fast as they could.
const MOST_FAULTS_IN_A_ROW: u32 = 3;

#[derive(Default)]
pub struct BotGames {
    /// The room and the number of the game under way.
    current: Option<(RoomCode, u32)>,
    has_faulted: bool,
    faults_in_a_row: u32,
}

impl BotGames {
    /// Tells the computer when its game has ended.
    pub fn observe(&mut self, driver: &Driver, computer: &mut Computer) {
        let state = driver.connection().state().filter(|state| state.series.to_move().is_some());
        let now = state.map(|state| (state.room, state.series.game_number()));
        if std::mem::replace(&mut self.current, now).is_some_and(|before| Some(before) != now) {
            computer.end_game();
            if !std::mem::take(&mut self.has_faulted) {
                self.faults_in_a_row = 0;
            }
        }
    }

    /// Counts a fault, and returns whether the bot should be given up.
    pub fn note_fault(&mut self) -> bool {
        self.has_faulted = true;
        self.faults_in_a_row += 1;
        self.faults_in_a_row >= MOST_FAULTS_IN_A_ROW
    }
}
