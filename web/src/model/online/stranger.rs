//! Whether the opponent that quick match has found is really there.
//!
//! The relay can pair a waiter whose link has stalled, or whose cancel is still on its way.

use tictactoe_core::Phase;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::State;
use tictactoe_core::rules::Rules;

/// The relay notices a silent stranger sooner than this, so one who is still there has answered it.
const PROVED_AFTER: Millis = 10_000;
/// Time for a stranger to reload their page.
const MAY_BE_AWAY_FOR: Millis = 2_000;

#[derive(Default)]
pub struct Stranger {
    paired_at: Option<Millis>,
    away_since: Option<Millis>,
}

pub enum Verdict {
    Unknown,
    There,
    Gone,
}

impl Stranger {
    pub fn judge(&mut self, state: &State, has_reacted: bool, now: Millis) -> Verdict {
        let (series, Some(you)) = (&state.series, state.you) else { return Verdict::Unknown };
        if series.phase() == Phase::Waiting {
            return Verdict::Unknown;
        }
        let has_moved = (0..series.game().turn()).any(|turn| series.game().mover(turn) != you);
        let is_proved = now >= *self.paired_at.get_or_insert(now) + PROVED_AFTER && state.away().is_none();
        self.away_since = state.away().map(|_| self.away_since.unwrap_or(now));
        if has_moved || has_reacted || series.last_result().is_some() || series.ended_by() == Some(you) {
            Verdict::There
        } else if series.phase() == Phase::Ended || self.away_since.is_some_and(|since| now >= since + MAY_BE_AWAY_FOR) {
            Verdict::Gone
        } else if is_proved {
            Verdict::There
        } else {
            Verdict::Unknown
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let gone_at = self.away_since.map(|since| since + MAY_BE_AWAY_FOR);
        gone_at.or(self.paired_at.map(|at| at + PROVED_AFTER))
    }
}
