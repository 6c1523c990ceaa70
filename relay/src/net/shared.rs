//! What a connection can reach, and what it holds while it is open.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::gate::{Gate, Pass};
use super::origin::Origins;
use crate::address::Address;
use crate::config::Config;
use crate::health::Health;
use crate::metrics::Metrics;
use crate::runner::Inbox;

/// What every connection can reach.
pub struct Shared {
    pub config: Config,
    pub hub: Inbox,
    pub health: Arc<Health>,
    pub metrics: Arc<Metrics>,
    pub sockets: Arc<Gate>,
    pub origins: Origins,
    started: Instant,
}

impl Shared {
    pub fn new(config: Config, hub: Inbox, health: Arc<Health>, metrics: Arc<Metrics>) -> Shared {
        let sockets = Gate::new(config.limits.connections, config.limits.connections_per_address);
        let origins = Origins::new(config.public_url.as_ref());
        Shared { config, hub, health, metrics, sockets, origins, started: Instant::now() }
    }

    /// The time as rate limits count it.
    pub fn uptime_at(&self, moment: Instant) -> Duration {
        moment.duration_since(self.started)
    }
}

/// The far end of a TCP connection. A WebSocket keeps it, and with it the connection's pass.
#[derive(Clone)]
pub struct Peer {
    pub address: Address,
    _pass: Arc<Pass>,
}

impl Peer {
    pub fn new(address: Address, pass: Pass) -> Peer {
        Peer { address, _pass: Arc::new(pass) }
    }
}
