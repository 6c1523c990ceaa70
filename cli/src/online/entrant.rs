//! Asks for a tournament's next game, once the player has had a moment with the last result.

use std::time::Duration;

use tictactoe_core::protocol::{EntrantStatus, Order, Stage};
use tokio::time::Instant;

use super::connection::Connection;

const TIME_WITH_A_RESULT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Entrant {
    ready_at: Option<Instant>,
}

impl Entrant {
    /// A bot needs no rest. A person who has paused says for themselves when they are ready.
    pub fn carry_on(&mut self, connection: &mut Connection, is_bot: bool) {
        let machine = connection.machine();
        let tournament = machine.tournament().filter(|it| it.phase != Stage::Finished);
        let is_resting = tournament.and_then(|it| it.you.as_ref()).is_some_and(|you| {
            you.status == Some(EntrantStatus::Resting) && (is_bot || you.pause.is_none())
        });
        if !is_resting || !machine.orders().is_empty() {
            self.ready_at = None;
            return;
        }
        let rest = if is_bot { Duration::ZERO } else { TIME_WITH_A_RESULT };
        if *self.ready_at.get_or_insert(Instant::now() + rest) <= Instant::now() {
            self.ready_at = None;
            connection.order(Order::Ready);
        }
    }

    /// When it next has something to do.
    pub fn due(&self) -> Option<Instant> {
        self.ready_at
    }
}
