//! The hub: takes each input to its handler, and lets time pass.

use std::sync::Arc;

use tictactoe_core::Refusal;
use tictactoe_core::internal::connection::Millis;
use tictactoe_core::internal::protocol::{Reply, Request};

use super::handlers::{Batch, chores, commit, opening, orders, play, presence, rounds, telling};
use super::messages::{ConnectionId, Input, Now, Output};
use super::parts::{Codes, Parts};
use crate::config::Config;
use crate::metrics::Metrics;
use crate::store::Store;

pub struct Hub {
    parts: Parts,
    /// Moves gather here and share a commit. Anything else commits them first, and then writes by
    /// itself, so it sees only what is stored.
    moves: Batch,
}

impl Hub {
    /// A hub that takes up the clocks and tournaments that were running in `store`.
    pub fn new(
        config: &Config,
        store: Store,
        codes: Codes,
        metrics: Arc<Metrics>,
        now: Millis,
    ) -> Hub {
        let mut parts = Parts::new(config, store, codes, metrics, now);
        chores::recover(&mut parts);
        Hub { parts, moves: Batch::default() }
    }

    pub fn set_time(&mut self, now: Now) {
        self.parts.now = now.uptime;
        self.parts.expiry.observe(now);
    }

    pub fn handle(&mut self, id: ConnectionId, input: Input) {
        match input {
            Input::Connected(address) => self.parts.connections.add(id, address),
            Input::Request(request) => {
                if let Err(refusal) = self.answer(id, request) {
                    self.parts.post.refuse(id, refusal);
                }
            }
            Input::Stalled(is_stalled) => presence::stall(self.committed(), id, is_stalled),
            Input::Disconnected => presence::leave(self.committed(), id),
        }
    }

    /// Commits the moves that have gathered, and does whatever has fallen due.
    pub fn settle(&mut self) {
        let parts = self.committed();
        play::time_out(parts);
        rounds::advance(parts);
        telling::lobby_news(parts);
        parts.rooms.unload_idle();
        chores::run(parts);
        parts.mirror();
    }

    /// When [`Hub::settle`] must next be called, if no input comes first.
    pub fn deadline(&self) -> Millis {
        let Parts { clocks, tournaments, lobby, expiry, .. } = &self.parts;
        let others = [clocks.deadline(), tournaments.deadline(), lobby.deadline()];
        others.into_iter().flatten().fold(expiry.deadline(), Millis::min)
    }

    pub fn outputs(&mut self) -> impl Iterator<Item = (ConnectionId, Output)> {
        self.parts.post.drain()
    }

    #[cfg(feature = "simulation")]
    pub fn store(&self) -> &Store {
        &self.parts.store
    }

    #[cfg(feature = "simulation")]
    pub fn into_store(self) -> Store {
        self.parts.store
    }

    fn answer(&mut self, id: ConnectionId, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Act { action, room } => {
                play::act(&mut self.parts, &mut self.moves, id, action, room.as_deref());
            }
            Request::Open(opening, version) => {
                opening::open(self.committed(), id, &opening, version)?;
            }
            Request::React(reaction) => play::react(self.committed(), id, reaction)?,
            Request::Order(order) => orders::obey(self.committed(), id, order)?,
            Request::Ping => self.parts.post.answer(id, &Reply::Pong),
        }
        Ok(())
    }

    fn committed(&mut self) -> &mut Parts {
        // Whoever asked has been told of a failure.
        let _ = commit(&mut self.parts, std::mem::take(&mut self.moves));
        &mut self.parts
    }
}
