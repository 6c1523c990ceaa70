//! The figures behind `/metrics`. They are copies of the relay's state, and decide nothing.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tictactoe_core::ErrorCode;
use tictactoe_core::rules::Variant;

/// Counters that are told apart by one label.
type Labelled = Family<[(&'static str, &'static str); 1], Counter>;

pub struct Metrics {
    pub connections: Gauge,
    pub rooms: Gauge,
    pub stored_rooms: Gauge,
    pub storage_failing: Gauge,
    pub waiting: Gauge,
    pub tournaments_running: Gauge,
    pub moves: Counter,
    pub commit_seconds: Histogram,
    games_finished: Labelled,
    refusals: Labelled,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let games_finished = Labelled::default();
        for variant in Variant::ALL {
            // So that each is listed from the start.
            games_finished.get_or_create(&[("variant", variant.as_str())]).inc_by(0);
        }
        Metrics {
            connections: Gauge::default(),
            rooms: Gauge::default(),
            stored_rooms: Gauge::default(),
            storage_failing: Gauge::default(),
            waiting: Gauge::default(),
            tournaments_running: Gauge::default(),
            moves: Counter::default(),
            games_finished,
            // From 25 µs to 0.8 s.
            commit_seconds: Histogram::new(exponential_buckets(25e-6, 2.0, 16)),
            refusals: Family::default(),
        }
    }
}

impl Metrics {
    pub fn refused(&self, code: ErrorCode) {
        self.refusals.get_or_create(&[("code", code.as_str())]).inc();
    }

    pub fn game_finished(&self, variant: Variant) {
        self.games_finished.get_or_create(&[("variant", variant.as_str())]).inc();
    }

    /// Returns the text that Prometheus scrapes.
    pub fn encode(&self) -> String {
        let mut all = Registry::with_prefix("relay");
        all.register("connections", "Open WebSockets", self.connections.clone());
        all.register("rooms", "Rooms that somebody is connected to", self.rooms.clone());
        all.register("stored_rooms", "Rooms in the database", self.stored_rooms.clone());
        all.register("storage_failing", "1 while /healthz fails", self.storage_failing.clone());
        all.register("waiting", "Players waiting for a quick match", self.waiting.clone());
        let running = self.tournaments_running.clone();
        all.register("tournaments_running", "Tournaments running", running);
        all.register("games_finished", "Games with a result", self.games_finished.clone());
        all.register("moves", "Moves committed", self.moves.clone());
        all.register("refusals", "Errors sent, by code", self.refusals.clone());
        all.register("commit_seconds", "Time per transaction", self.commit_seconds.clone());
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &all);
        text
    }
}
