//! Caps the connections that are open at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tictactoe_core::{Reason, Refusal};
use tokio::sync::Notify;

use crate::address::Address;
use crate::rate::try_later;

/// Nobody knows when a connection will close, so this is only advice.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Counts open connections, in all and by address, and admits no more than its limits.
pub struct ConnectionLimit {
    most: usize,
    most_per_address: usize,
    counts: Mutex<Counts>,
    released: Notify,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// Counts as one open connection until it is dropped.
pub struct Permit {
    limit: Arc<ConnectionLimit>,
    address: Address,
}

impl ConnectionLimit {
    pub fn new(most: usize, most_per_address: usize) -> Arc<ConnectionLimit> {
        Arc::new(ConnectionLimit {
            most,
            most_per_address,
            counts: Mutex::default(),
            released: Notify::new(),
        })
    }

    pub fn admit(self: &Arc<ConnectionLimit>, address: Address) -> Result<Permit, Refusal> {
        let mut counts = self.counts();
        if counts.total >= self.most {
            return Err(Reason::TooManyConnections.into());
        }
        if counts.by_address.get(&address).copied().unwrap_or(0) >= self.most_per_address {
            return Err(try_later(Reason::ConnectionsFromAddress, RETRY_AFTER));
        }
        counts.total += 1;
        *counts.by_address.entry(address).or_default() += 1;
        Ok(Permit { limit: Arc::clone(self), address })
    }

    pub fn count(&self) -> usize {
        self.counts().total
    }

    /// Completes once no connection is open.
    pub async fn all_closed(&self) {
        while self.count() > 0 {
            self.released.notified().await;
        }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.limit.counts();
        counts.total -= 1;
        let count = counts.by_address.entry(self.address).or_insert(1);
        *count -= 1;
        if *count == 0 {
            counts.by_address.remove(&self.address);
        }
        self.limit.released.notify_one();
    }
}
