//! The parts, side by side.

use std::sync::Arc;
use std::time::Duration;

use tictactoe_core::internal::connection::Millis;
use tictactoe_core::{Invite, RoomCode};

use super::admission::Admission;
use super::clocks::Clocks;
use super::codes::Codes;
use super::connections::Connections;
use super::expiry::Expiry;
use super::lobby::Lobby;
use super::post::Post;
use super::rooms::Rooms;
use super::tournaments::Tournaments;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::store::Store;

pub struct Parts {
    pub config: Config,
    pub now: Millis,
    pub store: Store,
    pub metrics: Arc<Metrics>,
    pub admission: Admission,
    pub clocks: Clocks,
    pub codes: Codes,
    pub connections: Connections,
    pub expiry: Expiry,
    pub lobby: Lobby,
    pub post: Post,
    pub rooms: Rooms,
    pub tournaments: Tournaments,
}

impl Parts {
    pub fn new(
        config: &Config,
        store: Store,
        codes: Codes,
        metrics: Arc<Metrics>,
        now: Millis,
    ) -> Parts {
        Parts {
            config: config.clone(),
            now,
            admission: Admission::new(&config.limits),
            clocks: Clocks::default(),
            codes,
            connections: Connections::default(),
            expiry: Expiry::new(config.limits.room_lifetime, store.date()),
            lobby: Lobby::default(),
            post: Post::new(Arc::clone(&metrics)),
            rooms: Rooms::default(),
            tournaments: Tournaments::default(),
            store,
            metrics,
        }
    }

    /// The time as rate limits count it.
    pub fn uptime(&self) -> Duration {
        Duration::from_millis(self.now)
    }

    /// A code's link, where the relay knows its own public address.
    pub fn invite(&self, code: RoomCode) -> Option<String> {
        self.config.public_url.as_ref().map(|page| Invite::new(page.as_str(), code).to_string())
    }

    pub fn mirror(&self) {
        self.metrics.rooms.set(self.rooms.count() as i64);
        self.metrics.waiting.set(self.lobby.count() as i64);
        self.metrics.tournaments_running.set(self.tournaments.count_running() as i64);
    }
}
