//! The counter that enforces a [`Rate`]. Time is counted from any fixed moment.

use std::time::Duration;

use tictactoe_core::{Reason, Refusal};

use crate::config::Rate;

/// Makes a refusal that says how long to wait.
pub fn try_later(reason: Reason, wait: Duration) -> Refusal {
    let mut refusal = Refusal::from(reason);
    refusal.retry_ms = Some(wait.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX));
    refusal
}

/// What has been spent of a [`Rate`]. Unlike a stock rate limiter it can be asked without being
/// charged, which wrong codes need: only a lookup that fails costs anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    /// When all that was spent is earned back, in nanoseconds. No interval or burst overflows it.
    full_at: u128,
}

impl Bucket {
    pub fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now.as_nanos()
    }

    /// Returns how long it is until one more may be spent.
    fn wait(&self, rate: Rate, now: Duration) -> Duration {
        let interval = rate.interval.as_nanos();
        let owed = self.full_at.saturating_sub(now.as_nanos()).saturating_add(interval);
        let wait = owed.saturating_sub(interval * u128::from(rate.burst));
        wait.try_into().map_or(Duration::MAX, Duration::from_nanos)
    }

    pub fn spend(&mut self, rate: Rate, now: Duration) {
        self.full_at = self.full_at.max(now.as_nanos()).saturating_add(rate.interval.as_nanos());
    }

    /// Takes back one `spend`.
    pub fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at.saturating_sub(rate.interval.as_nanos());
    }

    /// Spends one, or fails with how long it is until it can.
    pub fn take(&mut self, rate: Rate, now: Duration) -> Result<(), Duration> {
        match self.wait(rate, now) {
            Duration::ZERO => {
                self.spend(rate, now);
                Ok(())
            }
            wait => Err(wait),
        }
    }
}
