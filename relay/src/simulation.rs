//! The real hub on a database in memory, with no socket, thread or real clock, for this
//! workspace's simulations. None of it is public API.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::sync::Arc;

use fastrand::Rng;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reply, Request};

use crate::address::Address;
use crate::config::Config;
use crate::hub::{Codes, ConnectionId, Hub, Input, Now, Output};
use crate::store::Store;

/// The date when a simulation begins, in 2030.
const FIRST_DATE: i64 = 1_900_000_000_000;

/// A relay whose every `now` is in virtual milliseconds, and never goes back.
pub struct SimulatedRelay {
    /// `None` only during a restart.
    hub: Option<Hub>,
    config: Config,
    random: Rng,
    open: BTreeSet<u64>,
    /// The connections that answer no ping.
    silent: BTreeSet<u64>,
    connections: u64,
    sent: Vec<(u64, Option<String>)>,
    clock_error: i64,
    flush_takes: Millis,
}

impl SimulatedRelay {
    /// Makes an empty relay with the default limits. `seed` decides its room codes.
    pub fn new(seed: u64) -> SimulatedRelay {
        SimulatedRelay::with(seed, Config::default())
    }

    /// Makes an empty relay with other settings. It ignores `data`.
    ///
    /// # Panics
    /// SQLite cannot make a database in memory.
    #[expect(clippy::expect_used, reason = "only tests run this")]
    pub fn with(seed: u64, config: Config) -> SimulatedRelay {
        let store = Store::open(None, Arc::default(), Arc::default());
        let mut relay = SimulatedRelay {
            hub: None,
            config,
            random: Rng::with_seed(seed),
            open: BTreeSet::new(),
            silent: BTreeSet::new(),
            connections: 0,
            sent: Vec::new(),
            clock_error: 0,
            flush_takes: 0,
        };
        relay.start(store.expect("a database in memory opens"), 0);
        relay
    }

    /// Opens a connection, and returns its id.
    pub fn connect(&mut self, now: Millis) -> u64 {
        self.connections += 1;
        self.open.insert(self.connections);
        let address = Address::of(Ipv4Addr::LOCALHOST.into());
        self.step([(self.connections, Input::Connected(address))], now);
        self.connections
    }

    /// Takes a message, unless its connection is closed.
    pub fn receive(&mut self, id: u64, text: &str, now: Millis) {
        self.receive_together(&[(id, Some(text))], now);
    }

    /// Takes messages from different connections in one batch, so that they share a commit.
    /// `None` closes its connection.
    pub fn receive_together(&mut self, messages: &[(u64, Option<&str>)], now: Millis) {
        let mut inputs = Vec::new();
        for &(id, text) in messages.iter().filter(|(id, _)| self.open.contains(id)) {
            match text.map(Request::parse) {
                None => inputs.push((id, Input::Disconnected)),
                Some(Ok(request)) => inputs.push((id, Input::Request(request))),
                Some(Err(refusal)) => self.sent.push((id, Some(Reply::Error(refusal).to_json()))),
            }
        }
        self.step(inputs, now);
    }

    /// Closes a connection from the client's end, or as silent.
    pub fn disconnect(&mut self, id: u64, now: Millis) {
        if self.open.remove(&id) {
            self.step([(id, Input::Disconnected)], now);
        }
    }

    /// Reports that a connection has stopped answering, or with `false` that it has been heard again.
    pub fn set_stalled(&mut self, id: u64, is_stalled: bool, now: Millis) {
        self.silent.remove(&id);
        self.step([(id, Input::Stalled(is_stalled))], now);
    }

    /// Has a connection answer no ping until `set_stalled`, without telling the hub.
    pub fn silence(&mut self, id: u64) {
        self.silent.insert(id);
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Millis) {
        self.step([], now);
    }

    /// Returns when `tick` next has something to do.
    pub fn deadline(&self) -> Option<Millis> {
        self.hub.as_ref().map(Hub::deadline)
    }

    /// Restarts as after `kill -9`: every connection is gone, and the database stays.
    pub fn restart(&mut self, now: Millis) {
        self.open.clear();
        if let Some(hub) = self.hub.take() {
            self.start(hub.into_store(), now);
        }
    }

    /// Has every write fail, or work again.
    pub fn fail_writes(&mut self, fail: bool) {
        if let Some(hub) = &self.hub {
            hub.store().db.fail_writes(fail);
        }
    }

    /// Runs SQL on the database behind the hub's back, and returns whether that worked.
    pub fn tamper(&mut self, sql: &str) -> bool {
        self.hub.as_ref().is_some_and(|hub| hub.store().db.execute(sql).is_ok())
    }

    /// Returns how many rooms the database holds.
    pub fn stored_rooms(&self) -> Option<u64> {
        self.hub.as_ref()?.store().count_rooms().ok()
    }

    /// Puts the system's date ahead by this many milliseconds, or behind.
    pub fn set_clock_error(&mut self, ms: i64) {
        self.clock_error = ms;
    }

    /// Has each flush take this long. The caller must let that time pass before its next call.
    pub fn set_flush_time(&mut self, ms: Millis) {
        self.flush_takes = ms;
    }

    /// Returns what it has sent since the last call. `None` means that it closed that connection.
    pub fn take_sent(&mut self) -> Vec<(u64, Option<String>)> {
        std::mem::take(&mut self.sent)
    }

    fn start(&mut self, store: Store, now: Millis) {
        let codes = Codes::Seeded(self.random.fork());
        self.hub = Some(Hub::new(&self.config, store, codes, Arc::default(), now));
    }

    fn step(&mut self, inputs: impl IntoIterator<Item = (u64, Input)>, now: Millis) {
        let Some(hub) = &mut self.hub else { return };
        let mut uptime = now;
        // A batch reads the clock at its start, and again after its flush if it has one.
        let mut handle_batch = |hub: &mut Hub, inputs| {
            let mut until_next_reading = 0;
            hub.handle_batch(inputs, || {
                uptime += std::mem::replace(&mut until_next_reading, self.flush_takes);
                Now { uptime, date: FIRST_DATE + uptime as i64 + self.clock_error }
            });
        };
        let mut inputs = Vec::from_iter(inputs.into_iter().map(|(id, it)| (ConnectionId(id), it)));

        loop {
            handle_batch(hub, std::mem::take(&mut inputs));
            if hub.is_sweep_due() {
                hub.sweep();
            }
            if hub.deadline() > now {
                break;
            }
        }
        let mut closed = Vec::new();
        let mut answers = Vec::new();
        for (ConnectionId(id), output) in hub.outputs().filter(|(id, _)| self.open.contains(&id.0))
        {
            match output {
                Output::Send(message) => self.sent.push((id, Some(message.text.to_string()))),
                Output::Close(_) => {
                    self.sent.push((id, None));
                    closed.push(id);
                }
                Output::Call if !self.silent.contains(&id) => answers.push((id, Input::Answered)),
                Output::Call | Output::Probe(_) => {}
            }
        }
        closed.into_iter().for_each(|id| self.disconnect(id, now));
        if !answers.is_empty() {
            self.step(answers, now);
        }
    }
}
