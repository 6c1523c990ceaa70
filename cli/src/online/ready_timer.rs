//! Asks for a tournament's next game, once the player has had a moment with the last result.

use std::time::Duration;

use tictactoe_core::protocol::{EntrantStatus, Order, Stage};
use tokio::time::Instant;

use super::driver::Driver;

const PAUSE_AFTER_GAME: Duration = Duration::from_secs(3);

/// Counts down to sending [`Order::Ready`].
#[derive(Default)]
pub struct ReadyTimer {
    ready_at: Option<Instant>,
}

impl ReadyTimer {
    /// Sends `ready` if it is due: at once for a bot, and after a pause for a person. A person who
    /// took a break or ran out of time must type it.
    pub fn send_if_due(&mut self, driver: &mut Driver, is_bot: bool) {
        let connection = driver.connection();
        let tournament = connection.tournament().filter(|it| it.phase != Stage::Finished);
        let is_resting = tournament.and_then(|it| it.you.as_ref()).is_some_and(|you| {
            you.status == Some(EntrantStatus::Resting) && (is_bot || you.pause.is_none())
        });
        if !is_resting || !connection.orders().is_empty() {
            self.ready_at = None;
            return;
        }
        let rest = if is_bot { Duration::ZERO } else { PAUSE_AFTER_GAME };
        if *self.ready_at.get_or_insert(Instant::now() + rest) <= Instant::now() {
            self.ready_at = None;
            driver.order(Order::Ready);
        }
    }

    /// When `ready` is due, if it is being counted down to.
    pub fn due(&self) -> Option<Instant> {
        self.ready_at
    }
}
