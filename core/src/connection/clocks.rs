//! What a connection's clocks show between two messages from the relay.

use super::event::Millis;
use super::machine::Connection;
use crate::mark::Mark;

impl Connection {
    /// When the time for the current move runs out, on the driver's clock. That is unknown while the
    /// relay is out of reach, since a relay that is down gives the time back.
    pub fn move_ends(&self) -> Option<Millis> {
        if self.online { self.latest.move_ends() } else { None }
    }

    /// When an arena that is in play stops pairing, on the driver's clock, if that is known.
    pub fn tournament_ends(&self) -> Option<Millis> {
        if self.online { self.latest.tournament_ends() } else { None }
    }

    /// What a side's clock shows: the time of the side to move, and of both if it is for the whole game.
    /// It never shows 0 in a game under way, since only the relay can say that time is up.
    pub fn ms_left(&self, mark: Mark, now: Millis) -> Option<Millis> {
        let state = self.state()?;
        if state.series.to_move() != Some(mark) {
            return state.ms_each.map(|it| it[mark].into());
        }
        let running =
            self.latest.move_ends().map(|ends| ends.saturating_sub(self.clocks_time(now)));
        Some(running.or(state.ms_left.map(Millis::from))?.max(1))
    }

    /// How much longer an arena pairs players.
    pub fn tournament_ms_left(&self, now: Millis) -> Option<Millis> {
        let running =
            self.latest.tournament_ends().map(|ends| ends.saturating_sub(self.clocks_time(now)));
        running.or(self.tournament().map(|it| it.ms_left.into()))
    }

    /// Clocks stand still while the relay is out of reach.
    fn clocks_time(&self, now: Millis) -> Millis {
        if self.online { now } else { self.last_event }
    }

    pub(super) fn has_clock(&self) -> bool {
        self.move_ends().is_some() || self.tournament_ends().is_some()
    }
}
