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
mod batch_window;
mod config;
mod files;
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
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

pub use config::{AboutUrl, AboutUrlError, Config, Limits, PublicUrl, PublicUrlError, Rate};
pub use lan::lan_url;
pub use net::{ListenError, listen, local_url};
pub use page::{export, missing_page};
pub use store::{OpenError, back_up, restore, snapshot};

use health::Health;
use hub::{Codes, Hub};
use metrics::Metrics;
use net::Shared;
use runner::HubThread;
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
        let (health, metrics) = (Arc::default(), Arc::default());
        let store = Store::open(config.data.as_deref(), Arc::clone(&health), Arc::clone(&metrics))?;
        let hub = Hub::new(&config, store, Codes::Secure, Arc::clone(&metrics), 0);
        Ok(Relay { config, hub, health, metrics })
    }

    /// Serves until `shutdown` completes, then delivers what is queued and closes every socket.
    ///
    /// Sockets run on the caller's runtime, with however many threads that has. The rooms and the
    /// database have a thread of their own.
    ///
    /// # Errors
    /// That thread could not be started, or it died, which would be a bug.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let (mut hub, inbox) = HubThread::start(self.hub, self.config.batch_window.clone())?;
        let shared = Arc::new(Shared::new(self.config, inbox, self.health, self.metrics));
        tokio::select! {
            () = net::serve(listener, Arc::clone(&shared)) => {}
            () = shutdown => {}
            () = hub.ended() => return Err(io::Error::other("the hub's thread has died")),
        }
        hub.stop();
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, shared.sockets.all_closed()).await;
        hub.ended().await;
        Ok(())
    }
}
