//! Whether the opponent that quick match has found is really there.
//!
//! The relay has just heard from them, but they may have cancelled since, or be looking elsewhere.

use tictactoe_core::Phase;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::State;

/// Time for a stranger to reload their page.
const MAY_BE_AWAY_FOR: Millis = 2_000;
/// How long a stranger's first move is waited for before another stranger is offered.
const FIRST_MOVE_WITHIN: Millis = 8_000;

#[derive(Default)]
pub struct Patience {
    until: Option<Millis>,
    pub has_run_out: bool,
}

impl Patience {
    pub fn follow(&mut self, state: &State, now: Millis) {
        let is_their_turn = state.series.to_move().is_some() && !state.is_your_turn();
        let is_waiting = is_their_turn && !is_match_real(state);
        self.until = is_waiting.then(|| self.until.unwrap_or(now + FIRST_MOVE_WITHIN));
        self.has_run_out = self.until.is_some_and(|until| until <= now);
    }

    pub fn deadline(&self) -> Option<Millis> {
        if self.has_run_out { None } else { self.until }
    }
}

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
