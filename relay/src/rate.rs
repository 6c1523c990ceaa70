//! The counters that enforce a [`Rate`]. Time is counted from any fixed moment.

use std::collections::HashMap;
use std::time::Duration;

use tictactoe_core::Refusal;
use tictactoe_core::internal::Reason;

use crate::address::Address;
use crate::config::Rate;

/// A refusal that says how long to wait.
pub fn try_later(reason: Reason, wait: Duration) -> Refusal {
    let mut refusal = Refusal::from(reason);
    refusal.retry_ms = Some(wait.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX));
    refusal
}

/// What has been spent of a [`Rate`]. Unlike a stock rate limiter it can be asked without being
/// charged, which wrong codes need: only a lookup that fails costs anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    /// In nanoseconds, which hold any interval times any burst.
    full_at: u128,
}

impl Bucket {
    /// How long until one more may be spent.
    pub fn wait(&self, rate: Rate, now: Duration) -> Duration {
        let interval = rate.interval.as_nanos();
        let owed = self.full_at.saturating_sub(now.as_nanos()).saturating_add(interval);
        let wait = owed.saturating_sub(interval * u128::from(rate.burst));
        wait.try_into().map_or(Duration::MAX, Duration::from_nanos)
    }

    pub fn spend(&mut self, rate: Rate, now: Duration) {
        self.full_at = self.full_at.max(now.as_nanos()).saturating_add(rate.interval.as_nanos());
    }

    /// Spends one, or says how long until it can.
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

/// A [`Bucket`] for each address that has spent something lately.
pub struct Allowance {
    rate: Rate,
    buckets: HashMap<Address, Bucket>,
}

impl Allowance {
    pub fn new(rate: Rate) -> Allowance {
        Allowance { rate, buckets: HashMap::new() }
    }

    /// Fails with how long the address must wait.
    pub fn check(&self, address: Address, now: Duration) -> Result<(), Duration> {
        self.buckets.get(&address).copied().unwrap_or_default().take(self.rate, now)
    }

    pub fn spend(&mut self, address: Address, now: Duration) {
        self.buckets.entry(address).or_default().spend(self.rate, now);
    }

    pub fn forget_idle(&mut self, now: Duration) {
        self.buckets.retain(|_, bucket| bucket.full_at > now.as_nanos());
    }
}
