//! Whether the opponent that quick match has found is really there.
//!
//! The relay can pair a waiter whose link has stalled, or whose cancel is still on its way.

use tictactoe_core::Phase;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::State;

/// Time for a stranger to reload their page.
const MAY_BE_AWAY_FOR: Millis = 2_000;

#[derive(Default)]
pub struct Stranger {
    /// When they count as gone, if they are away.
    pub gone_at: Option<Millis>,
}

pub enum Verdict {
    Unknown,
    There,
    Gone,
}

impl Stranger {
    pub fn judge(&mut self, state: &State, has_reacted: bool, now: Millis) -> Verdict {
        let (series, Some(you)) = (&state.series, state.you) else { return Verdict::Unknown };
        self.gone_at = state.away().map(|_| self.gone_at.unwrap_or(now + MAY_BE_AWAY_FOR));
        let has_acted = has_reacted || series.has_moved(you.opponent());
        if has_acted || series.last_result().is_some() || series.ended_by() == Some(you) {
            Verdict::There
        } else if series.phase() == Phase::Ended || self.gone_at.is_some_and(|at| now >= at) {
            Verdict::Gone
        } else {
            Verdict::Unknown
        }
    }
}
