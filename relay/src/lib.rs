//! The relay: serves the page, pairs players over WebSockets, referees every move and keeps every
//! match in SQLite.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let relay = relay::Relay::open(relay::Config::default())?;
//! let listener = relay::listen("127.0.0.1", 0).await?;
//! let shutdown = async { /* wait for a signal */ };
//! relay.serve(listener, shutdown).await?;
//! # Ok(())
//! # }
//! ```

mod address;
mod config;
mod files;
#[cfg(unix)]
mod hangup;
mod health;
mod hub;
mod lan;
mod metrics;
mod net;
mod page;
mod rate;
mod runner;
#[cfg(feature = "simulation")]
#[doc(hidden)]
pub mod simulation;
mod store;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

pub use config::{AboutUrl, AboutUrlError, Config, Limits, PublicUrl, PublicUrlError, Rate};
#[cfg(unix)]
pub use hangup::is_hangup_ignored;
pub use lan::lan_url;
pub use net::{ListenError, listen, local_url};
pub use page::{export, missing_page};
pub use store::{OpenError, Restored, back_up, restore, restore_stream, snapshot};

use health::Health;
use hub::{Codes, Hub};
use metrics::Metrics;
use net::Shared;
use runner::Inbox;
use store::Store;

/// How long sockets get to close. With the database to close, a stop stays under 2 s.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// A relay with its database open, ready to serve.
pub struct Relay {
    config: Config,
    hub: Hub,
    health: Arc<Health>,
    metrics: Arc<Metrics>,
}

impl Relay {
    /// Opens the database, making or upgrading it as needed.
    ///
    /// # Errors
    /// The file cannot be used. It is left untouched.
    pub fn open(mut config: Config) -> Result<Relay, OpenError> {
        config.limits.cap_timeouts();
        let health = Arc::default();
        let metrics = Arc::default();
        let store = Store::open(config.data.as_deref(), Arc::clone(&health), Arc::clone(&metrics))?;
        let hub = Hub::new(&config, store, Codes::Secure, Arc::clone(&metrics), 0);
        Ok(Relay { config, hub, health, metrics })
    }

    /// Serves until `shutdown` completes, then delivers what is queued and closes every socket.
    ///
    /// Sockets run on the caller's runtime, with however many threads that has. The rooms and the
    /// database run on its pool for blocking work.
    ///
    /// # Errors
    /// That work panicked, which would be a bug.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let (inbox, events) = Inbox::new();
        let mut hub = pin!(runner::run(self.hub, events));
        let shared = Arc::new(Shared::new(self.config, inbox, self.health, self.metrics));
        tokio::select! {
            () = net::serve(listener, Arc::clone(&shared)) => {}
            () = shutdown => {}
            ended = &mut hub => return Ok(ended?),
        }
        shared.inbox.stop();
        hub.await?;
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, shared.sockets.all_closed()).await;
        Ok(())
    }
}
