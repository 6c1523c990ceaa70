//! What a connection can reach, and what it holds while it is open.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::connection_limit::{ConnectionLimit, Permit};
use super::origin::Origins;
use crate::address::Address;
use crate::config::Config;
use crate::health::Health;
use crate::metrics::Metrics;
use crate::page::AdaptedPage;
use crate::runner::Inbox;

/// What every connection can reach.
pub struct Shared {
    pub config: Config,
    pub adapted_page: Option<AdaptedPage>,
    pub inbox: Inbox,
    pub health: Arc<Health>,
    pub metrics: Arc<Metrics>,
    pub sockets: Arc<ConnectionLimit>,
    pub origins: Origins,
    started: Instant,
}

impl Shared {
    pub fn new(config: Config, inbox: Inbox, health: Arc<Health>, metrics: Arc<Metrics>) -> Shared {
        let sockets =
            ConnectionLimit::new(config.limits.connections, config.limits.connections_per_address);
        let origins = Origins::new(config.public_url.as_ref());
        let adapted_page = AdaptedPage::new(&config);
        Shared {
            adapted_page,
            config,
            inbox,
            health,
            metrics,
            sockets,
            origins,
            started: Instant::now(),
        }
    }

    /// The time since the relay started, by which rate limits count.
    pub fn uptime_at(&self, moment: Instant) -> Duration {
        moment.duration_since(self.started)
    }
}

/// A TCP connection's address and permit, which a WebSocket takes over at the upgrade.
#[derive(Clone)]
pub struct Peer {
    pub address: Address,
    pub _permit: Arc<Permit>,
}
