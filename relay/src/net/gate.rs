//! Caps the connections that are open at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tictactoe_core::Refusal;
use tictactoe_core::internal::Reason;
use tokio::sync::Notify;

use crate::address::Address;
use crate::rate::try_later;

/// Nobody knows when a connection will close, so this is only advice.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Counts open connections, in all and by address, and admits no more than its limits.
pub struct Gate {
    most: usize,
    most_per_address: usize,
    inside: Mutex<Inside>,
    left: Notify,
}

#[derive(Default)]
struct Inside {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// One connection's place at a [`Gate`], given back on drop.
pub struct Pass {
    gate: Arc<Gate>,
    address: Address,
}

impl Gate {
    pub fn new(most: usize, most_per_address: usize) -> Arc<Gate> {
        Arc::new(Gate { most, most_per_address, inside: Mutex::default(), left: Notify::new() })
    }

    pub fn admit(self: &Arc<Gate>, address: Address) -> Result<Pass, Refusal> {
        let mut inside = self.inside();
        if inside.total >= self.most {
            return Err(Reason::TooManyConnections.into());
        }
        if inside.by_address.get(&address).copied().unwrap_or(0) >= self.most_per_address {
            return Err(try_later(Reason::ConnectionsFromAddress, RETRY_AFTER));
        }
        inside.total += 1;
        *inside.by_address.entry(address).or_default() += 1;
        Ok(Pass { gate: Arc::clone(self), address })
    }

    pub fn count(&self) -> usize {
        self.inside().total
    }

    pub async fn emptied(&self) {
        while self.count() > 0 {
            self.left.notified().await;
        }
    }

    fn inside(&self) -> MutexGuard<'_, Inside> {
        self.inside.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut inside = self.gate.inside();
        inside.total -= 1;
        let count = inside.by_address.entry(self.address).or_insert(1);
        *count -= 1;
        if *count == 0 {
            inside.by_address.remove(&self.address);
        }
        self.gate.left.notify_one();
    }
}
