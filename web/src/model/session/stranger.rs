//! Whether the opponent that quick match has found is really there.
//!
//! The relay can pair somebody whose connection has stalled, or whose cancel is still on its way.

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

impl Stranger {
    /// Whether they have gone without a sign of life.
    pub fn has_gone(&mut self, state: &State, now: Millis) -> bool {
        let is_away = state.away().is_some();
        self.gone_at = is_away.then(|| self.gone_at.unwrap_or(now + MAY_BE_AWAY_FOR));
        state.series.phase() == Phase::Ended || self.gone_at.is_some_and(|at| now >= at)
    }
}

/// Whether the match is a real one: the stranger has moved, or it has a result, or the player has
/// ended it themselves.
pub fn is_match_real(state: &State) -> bool {
    let series = &state.series;
    state.you.is_some_and(|you| {
        series.has_moved(you.opponent())
            || series.last_result().is_some()
            || series.ended_by() == Some(you)
    })
}
