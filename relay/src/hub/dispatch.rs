//! The hub: takes each input to its handler, and commits what that decides.

use std::mem::take;
use std::sync::Arc;

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Opening, Order, Request};
use tictactoe_core::{ErrorCode, Reason, Refusal, RoomCode};

use super::announcement::Transaction;
use super::handlers::{Opener, Presence, Referee, Sweeper, Umpire, orders, pairing, play};
use super::messages::{CloseReason, ConnectionId, Input, Now, Output};
use super::outgoing::{Outgoing, Standings};
use super::parts::{
    Admission, Codes, Connection, Connections, Expiry, Lobby, Quota, Role, Rooms, Tournaments,
};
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
        self.expiry.calendar.observe(now);
    }

    pub fn handle(&mut self, id: ConnectionId, input: Input) {
        if !matches!(input, Input::Connected(_) | Input::Request(Request::Act { .. })) {
            self.commit_moves();
        }
        match input {
            Input::Connected(address) => self.connections.add(id, address),
            Input::Request(request) => {
                let Some(sender) = self.connections.get(id) else { return };
                if let Err(refusal) = self.answer(sender, request) {
                    let is_full = refusal.code == ErrorCode::RelayFull;
                    self.outgoing.refuse(id, refusal);
                    if is_full {
                        self.outgoing.close(id, CloseReason::RelayFull);
                    }
                }
            }
            Input::Stalled(is_stalled) => {
                self.presence().update(id, |connection| connection.is_stalled = is_stalled);
                self.review_clock(id);
            }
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
            self.store.db.check_health(self.now);
            self.sweeper().sweep();
        }
        self.metrics.rooms.set(self.rooms.count() as i64);
        self.metrics.waiting.set(self.lobby.count() as i64);
        self.metrics.tournaments_running.set(self.tournaments.running as i64);
    }

    /// Returns when [`Hub::settle`] must next be called, if no input comes first.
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

    fn answer(&mut self, sender: Connection, request: Request) -> Result<(), Refusal> {
        let Hub { store, admission, rooms, lobby, connections, outgoing, moves, .. } = self;
        let now = self.now;
        match request {
            Request::Act { action, room } => {
                Referee { store, admission, rooms, lobby, moves, sender, now }.act(action, room);
            }
            Request::React(it) => play::react(connections, rooms, outgoing, sender, it, now)?,
            Request::Open(it, version) => self.open(Connection { version, ..sender }, &it)?,
            Request::Order(order) => self.order(sender, &order)?,
            Request::Hidden(is_hidden) => {
                outgoing.send_pong(sender.id);
                self.presence().update(sender.id, |connection| connection.is_hidden = is_hidden);
                self.review_clock(sender.id);
            }
            Request::Ping => outgoing.send_pong(sender.id),
            _ => return Err(Reason::Malformed.into()),
        }
        Ok(())
    }

    fn open(&mut self, sender: Connection, opening: &Opening) -> Result<(), Refusal> {
        let Hub { store, admission, rooms, tournaments, lobby, .. } = self;
        let (transaction, now) = (&mut Transaction::default(), self.now);
        let location =
            Opener { store, admission, rooms, tournaments, lobby, transaction, sender, now }
                .decide(opening)?;
        // A repeat writes nothing, nor does a waiter, so neither is charged.
        let quota = Quota::to_make(opening).filter(|_| transaction.has_writes());
        self.commit(take(transaction))?;
        if let Some(quota) = quota {
            self.admission.charge(quota, sender.address, now);
        }
        self.presence().enter(sender, location);
        self.review_clock(sender.id);
        if let Some(code) = location.code() {
            self.sweeper().renew_if_due(code);
        }
        Ok(())
    }

    /// Starts or holds the clock of a connection's room, now that its presence has changed.
    fn review_clock(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.get(id) else { return };
        let change = match connection.room {
            _ if connection.is_stalled => play::hold_clock_for_stalled(&self.rooms, connection),
            room => room.and_then(|code| play::start_held_clock(&self.rooms, code)),
        };
        // If this fails, the clock stays as it was.
        let _ = change.map(|transaction| self.commit(transaction));
    }

    fn order(&mut self, sender: Connection, order: &Order) -> Result<(), Refusal> {
        let (code, role) = orders::check_sender(sender, order)?;
        let Hub { store, rooms, tournaments, admission, .. } = self;
        let (live, places) = (tournaments.require(code)?, admission.limits.entrants);
        let transaction = match (order, role) {
            (&Order::Games { from, .. }, _) => {
                return self.standings().send_games(code, sender.id, role, from);
            }
            (_, Role::Entrant(id)) => orders::of_entrant(live, id, order)?,
            _ => orders::of_host(Umpire::new(store, rooms, code), live, order, places, self.now)?,
        };
        self.commit(transaction)?;
        self.standings().answer(code, sender.id, role);
        Ok(())
    }

    fn advance_tournaments(&mut self) {
        for code in self.tournaments.tick(self.now) {
            // Whatever cannot be stored is tried again at the next tick.
            if (self.advance(code).is_err() || self.store.db.is_unwritable())
                && let Some(live) = self.tournaments.get_mut(code).filter(|live| live.is_running())
            {
                live.stand_still(self.now);
            }
            self.standings().send_updates(code);
            self.tournaments.tick_when_update_is_due(code, self.now);
        }
    }

    fn advance(&mut self, code: RoomCode) -> Result<(), Refusal> {
        let Hub { store, rooms, tournaments, connections, admission, .. } = self;
        let live = tournaments.get_mut(code).ok_or(Reason::RoomUnknown)?;
        let tick = pairing::decide(store, rooms, connections, admission, live, self.now)?;
        self.commit(tick.transaction)?;
        tick.payers.into_iter().for_each(|it| self.admission.charge(Quota::Games, it, self.now));
        tick.games.into_iter().for_each(|game| self.presence().begin_game(code, game));
        Ok(())
    }

    fn commit_moves(&mut self) {
        let moves = take(&mut self.moves);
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
            Err(Failed { error, announcements }) => {
                announcements
                    .into_iter()
                    .for_each(|announcement| publisher.report_failure(announcement, error));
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
