//! The hub: takes each input to its handler, and commits what that decides.

use std::sync::Arc;

use tictactoe_core::Refusal;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Opening, Order, Request, Version};

use super::handlers::{Opener, Presence, Referee, Sweeper, orders, pairing, play};
use super::messages::{ConnectionId, Input, Now, Output};
use super::notice::Transaction;
use super::outgoing::{Outgoing, Standings};
use super::parts::{Admission, Codes, Connections, Expiry, Lobby, Rooms, Tournaments};
use super::publish::Publisher;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::store::{Failed, Store, StoreError};

pub struct Hub {
    store: Store,
    rooms: Rooms,
    tournaments: Tournaments,
    lobby: Lobby,
    connections: Connections,
    admission: Admission,
    expiry: Expiry,
    outgoing: Outgoing,
    metrics: Arc<Metrics>,
    now: Millis,
    /// Moves gather here and share a commit. Anything else commits them first, and then writes by
    /// itself, so it sees only what is stored.
    moves: Transaction,
}

impl Hub {
    /// Makes a hub that resumes the clocks and tournaments that were running in `store`.
    pub fn new(
        config: &Config,
        store: Store,
        codes: Codes,
        metrics: Arc<Metrics>,
        now: Millis,
    ) -> Hub {
        Hub {
            rooms: Rooms::recover(&store, codes, now),
            tournaments: Tournaments::recover(&store, now),
            lobby: Lobby::default(),
            connections: Connections::default(),
            admission: Admission::new(config),
            expiry: Expiry::new(config.limits.room_lifetime, store.date()),
            outgoing: Outgoing::new(config.public_url.clone(), Arc::clone(&metrics)),
            moves: Transaction::default(),
            store,
            metrics,
            now,
        }
    }

    pub fn set_time(&mut self, now: Now) {
        self.now = now.uptime;
        self.expiry.observe(now);
    }

    pub fn handle(&mut self, id: ConnectionId, input: Input) {
        if !matches!(input, Input::Connected(_) | Input::Request(Request::Act { .. })) {
            self.commit_moves();
        }
        match input {
            Input::Connected(address) => self.connections.add(id, address),
            Input::Request(request) => {
                if let Err(refusal) = self.answer(id, request) {
                    self.outgoing.refuse(id, refusal);
                }
            }
            Input::Stalled(is_stalled) => self.presence().set_stalled(id, is_stalled),
            Input::Disconnected => self.presence().disconnect(id),
        }
    }

    /// Commits the moves that have gathered, and does whatever has fallen due.
    pub fn settle(&mut self) {
        self.commit_moves();
        let losses = play::time_out(&self.store, &mut self.rooms, self.now);
        // If this fails, the clocks start again.
        let _ = self.commit(losses);
        self.advance_tournaments();
        self.outgoing.update_lobby(&mut self.lobby, self.now);
        self.rooms.unload_idle();
        if self.now >= self.expiry.deadline() {
            self.admission.forget_idle(self.now);
            self.store.database().check_health(self.now);
            self.sweeper().sweep();
        }
        self.metrics.rooms.set(self.rooms.count() as i64);
        self.metrics.waiting.set(self.lobby.count() as i64);
        self.metrics.tournaments_running.set(self.tournaments.count_running() as i64);
    }

    /// When [`Hub::settle`] must next be called, if no input comes first.
    pub fn deadline(&self) -> Millis {
        let others =
            [self.rooms.clocks.deadline(), self.tournaments.deadline(), self.lobby.deadline()];
        others.into_iter().flatten().fold(self.expiry.deadline(), Millis::min)
    }

    pub fn outputs(&mut self) -> impl Iterator<Item = (ConnectionId, Output)> {
        self.outgoing.drain()
    }

    #[cfg(feature = "simulation")]
    pub fn store(&self) -> &Store {
        &self.store
    }

    #[cfg(feature = "simulation")]
    pub fn into_store(self) -> Store {
        self.store
    }

    fn answer(&mut self, id: ConnectionId, request: Request) -> Result<(), Refusal> {
        let Hub { store, rooms, lobby, connections, admission, outgoing, moves, .. } = self;
        match request {
            Request::Act { action, room } => {
                let mut referee =
                    Referee { store, connections, rooms, lobby, admission, now: self.now };
                referee.act(moves, id, action, room.as_deref());
            }
            Request::React(it) => play::react(connections, rooms, outgoing, id, it, self.now)?,
            Request::Open(opening, version) => self.open(id, &opening, version)?,
            Request::Order(order) => self.order(id, order)?,
            Request::Ping => outgoing.send_pong(id),
            _ => return Err(tictactoe_core::Reason::Malformed.into()),
        }
        Ok(())
    }

    fn open(
        &mut self,
        id: ConnectionId,
        opening: &Opening,
        version: Version,
    ) -> Result<(), Refusal> {
        let Some(connection) = self.connections.get(id) else { return Ok(()) };
        let Hub { store, rooms, tournaments, lobby, admission, .. } = self;
        let mut opener = Opener { store, rooms, tournaments, lobby, admission, now: self.now };
        let decision = opener.decide(id, connection, opening, version)?;
        self.commit(decision.transaction)?;
        if let Some(quota) = decision.quota {
            self.admission.charge(quota, connection.address, self.now);
        }
        self.presence().enter(id, decision.location, version);
        if let Some(code) = decision.location.code() {
            self.sweeper().renew_if_due(code);
        }
        Ok(())
    }

    fn order(&mut self, id: ConnectionId, order: Order) -> Result<(), Refusal> {
        let (code, role) = orders::check_sender(&self.connections, id, order)?;
        if let Order::Games { from } = order {
            return self.standings().send_games(code, id, from);
        }
        let Hub { store, rooms, tournaments, .. } = self;
        let transaction =
            orders::decide(store, rooms, tournaments.require(code)?, role, order, self.now)?;
        self.commit(transaction)?;
        self.standings().answer(code, id, role);
        Ok(())
    }

    fn advance_tournaments(&mut self) {
        for code in self.tournaments.tick(self.now) {
            let Hub { store, rooms, tournaments, connections, admission, .. } = self;
            // Whatever cannot be stored is tried again at the next tick.
            if let Some(live) = tournaments.get_mut(code).filter(|live| live.is_running())
                && let Ok((transaction, games)) =
                    pairing::decide(store, rooms, connections, admission, live, self.now)
                && self.commit(transaction).is_ok()
            {
                games.into_iter().for_each(|game| self.presence().begin_game(code, game));
            }
            self.standings().send_updates(code);
            self.tournaments.tick_when_update_is_due(code, self.now);
        }
    }

    fn commit_moves(&mut self) {
        let moves = std::mem::take(&mut self.moves);
        // If this fails, each mover is told.
        let _ = self.commit(moves);
    }

    /// Writes a transaction, and only then publishes it. If it fails, nothing has changed.
    fn commit(&mut self, transaction: Transaction) -> Result<(), StoreError> {
        let result = transaction.commit(&self.store, self.expiry.fresh());
        let Hub { rooms, tournaments, lobby, outgoing, metrics, .. } = self;
        let mut publisher =
            Publisher { rooms, tournaments, lobby, outgoing, metrics, now: self.now };
        match result {
            Ok(steps) => {
                steps.into_iter().for_each(|step| publisher.publish(step));
                Ok(())
            }
            Err(Failed { error, notices }) => {
                notices.into_iter().for_each(|notice| publisher.report_failure(notice, error));
                Err(error)
            }
        }
    }

    fn presence(&mut self) -> Presence<'_> {
        let Hub { store, connections, rooms, tournaments, lobby, outgoing, .. } = self;
        Presence { store, connections, rooms, tournaments, lobby, outgoing, now: self.now }
    }

    fn standings(&mut self) -> Standings<'_> {
        let Hub { store, connections, rooms, tournaments, outgoing, .. } = self;
        Standings { store, connections, rooms, tournaments, outgoing, now: self.now }
    }

    fn sweeper(&mut self) -> Sweeper<'_> {
        let Hub { store, rooms, tournaments, expiry, .. } = self;
        Sweeper { store, rooms, tournaments, expiry, now: self.now }
    }
}
