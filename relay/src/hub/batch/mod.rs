//! The hub, and the life of one batch: decide, commit, publish.

mod dispatch;
mod quick_match;

use std::mem::take;
use std::sync::Arc;

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::tournament::GameNote;

use crate::config::Config;
use crate::hub::announcement::Transaction;
use crate::hub::handlers::{Presence, Sweeper, TournamentChanges, pairing, play};
use crate::hub::messages::{ConnectionId, Input, Now, Output};
use crate::hub::outgoing::Outgoing;
use crate::hub::parts::{Admission, Codes, Connections, Drafts, Expiry, Lobby, Rooms, Tournaments};
use crate::hub::publish::Publisher;
use crate::metrics::Metrics;
use crate::store::{Failed, Store};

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
    /// What the next flush is to save. No stored room or tournament changes in memory until then.
    transaction: Transaction,
    drafts: Drafts,
    /// Inputs that depend on a place which `transaction` is making. They go into the next batch.
    postponed: Vec<(ConnectionId, Input)>,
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
            expiry: Expiry::new(&config.limits, store.date()),
            outgoing: Outgoing::new(config.public_url.clone(), Arc::clone(&metrics)),
            transaction: Transaction::default(),
            drafts: Drafts::default(),
            postponed: Vec::new(),
            store,
            metrics,
            now,
        }
    }

    /// Decides what the inputs and the time call for, flushes all of that at once, and only then
    /// publishes it. `clock` is read before the flush and after it.
    pub fn handle_batch(
        &mut self,
        inputs: Vec<(ConnectionId, Input)>,
        mut clock: impl FnMut() -> Now,
    ) {
        self.set_time(clock());
        play::save_times(&self.store, &mut self.rooms, &mut self.transaction, self.now);
        let due = self.tournaments.tick(self.now);
        let ticks = Vec::from_iter(due.into_iter().map(|code| (code, self.decide_tick(code))));
        for (id, input) in take(&mut self.postponed).into_iter().chain(inputs) {
            self.handle(id, input);
        }
        self.end_unanswered_calls();
        play::time_out(&self.store, &mut self.rooms, &mut self.transaction, self.now);

        let is_saved = self.commit(clock);

        for (code, games) in ticks {
            self.finish_tick(code, games, is_saved);
        }
        self.outgoing.update_lobby(&mut self.lobby, self.now);
        self.rooms.unload_idle();
        self.metrics.rooms.set(self.rooms.count() as i64);
        self.metrics.waiting.set(self.lobby.count_available() as i64);
        self.metrics.tournaments_running.set(self.tournaments.running as i64);
    }

    pub fn is_sweep_due(&self) -> bool {
        self.now >= self.expiry.deadline()
    }

    /// Does the upkeep that nobody is waiting for.
    pub fn sweep(&mut self) {
        self.admission.forget_idle(self.now);
        self.store.db.maintain(self.now);
        self.sweeper().sweep();
    }

    /// Returns when the next batch is due, even if it has no input.
    pub fn deadline(&self) -> Millis {
        if self.transaction.has_writes() || !self.postponed.is_empty() {
            return self.now;
        }
        let deadlines =
            [self.rooms.clocks.deadline(), self.tournaments.deadline(), self.lobby.deadline()];
        let next_sweep = self.expiry.deadline();
        deadlines.into_iter().flatten().fold(next_sweep, Millis::min)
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

    fn set_time(&mut self, now: Now) {
        self.now = now.uptime;
        self.expiry.calendar.observe(now);
    }

    fn decide_tick(&mut self, code: RoomCode) -> Vec<GameNote> {
        let Hub { store, rooms, tournaments, connections, admission, transaction, .. } = self;
        let Some(live) = tournaments.get(code) else { return Vec::new() };
        let changes =
            TournamentChanges { store, rooms, transaction, tournament: code, now: self.now };
        pairing::decide(changes, live, connections, admission, self.now)
    }

    /// Comes after the batch's answers, which go to the rooms that entrants were in when they asked.
    fn finish_tick(&mut self, code: RoomCode, games_begun: Vec<GameNote>, is_saved: bool) {
        if is_saved {
            for game in games_begun {
                self.presence().begin_game(code, game);
            }
        }
        if (!is_saved || self.store.db.is_unwritable())
            && let Some(live) = self.tournaments.get_mut(code)
            && live.is_running()
        {
            live.give_back_time(self.now);
        }
        self.presence().tournament_messages().send_updates(code);
        self.tournaments.bring_tick_forward(code, self.now);
    }

    /// Flushes the transaction and publishes it. Returns `false` if it failed and changed nothing.
    fn commit(&mut self, mut clock: impl FnMut() -> Now) -> bool {
        let decided_at = self.now;
        let transaction = take(&mut self.transaction);
        self.drafts = Drafts::default();
        let has_writes = transaction.has_writes();
        let result = transaction.commit(&self.store, self.expiry.fresh_expiries());
        if has_writes {
            self.set_time(clock());
            self.rooms.clocks.allow_for_flush(self.now - decided_at, self.now);
        }
        match result {
            Ok(steps) => {
                self.admission.confirm_unsaved();
                for step in steps {
                    self.publisher(decided_at).publish(step);
                }
                true
            }
            Err(Failed { error, announcements }) => {
                self.admission.refund_unsaved();
                for announcement in &announcements {
                    self.publisher(decided_at).report_failure(announcement, error);
                }
                false
            }
        }
    }

    fn publisher(&mut self, decided_at: Millis) -> Publisher<'_> {
        let Hub { store, connections, rooms, tournaments, lobby, outgoing, metrics, .. } = self;
        let next_transaction = &mut self.transaction;
        Publisher {
            store,
            connections,
            rooms,
            tournaments,
            lobby,
            outgoing,
            metrics,
            next_transaction,
            decided_at,
            now: self.now,
        }
    }

    fn presence(&mut self) -> Presence<'_> {
        let Hub { store, connections, rooms, tournaments, lobby, outgoing, .. } = self;
        Presence { store, connections, rooms, tournaments, lobby, outgoing, now: self.now }
    }

    fn sweeper(&mut self) -> Sweeper<'_> {
        let Hub { store, rooms, tournaments, expiry, transaction, .. } = self;
        Sweeper { store, rooms, tournaments, expiry, transaction, now: self.now }
    }
}
