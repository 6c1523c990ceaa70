//! Drives a `SimulatedRelay` in literal JSON.

use std::collections::HashMap;

use relay::Config;
use relay::simulation::SimulatedRelay;
use serde_json::{Value, json};

pub use crate::json::{fields, token};

pub const X_WINS: [[u8; 2]; 5] = [[1, 1], [2, 1], [1, 2], [2, 2], [1, 3]];

/// A relay, and what each of its connections has received.
pub struct Rig {
    pub relay: SimulatedRelay,
    pub now: u64,
    received: HashMap<u64, Vec<Value>>,
}

impl Rig {
    pub fn new() -> Rig {
        Rig::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Rig {
        let mut config = Config::default();
        adjust(&mut config);
        Rig { relay: SimulatedRelay::with(1, config), now: 0, received: HashMap::new() }
    }

    /// Connects, and returns the connection and the answer to its opening.
    pub fn open(&mut self, opening: Value) -> (u64, Value) {
        let id = self.relay.connect(self.now);
        (id, self.ask(id, opening))
    }

    pub fn join(&mut self, room: &Value, name: &str) -> (u64, Value) {
        self.open(json!({"type": "join", "room": room, "name": name, "token": token(name)}))
    }

    pub fn resume(&mut self, room: &Value, name: &str) -> (u64, Value) {
        self.open(json!({"type": "resume", "room": room, "token": token(name)}))
    }

    /// Starts a match. Returns Ada as X, Bo as O, and their room's code.
    pub fn start_match(&mut self, move_seconds: Option<u32>) -> (u64, u64, Value) {
        let create = json!({"type": "create", "name": "Ada", "token": token("Ada"),
            "move_seconds": move_seconds});
        let (ada, state) = self.open(create);
        (ada, self.join(&state["room"], "Bo").0, state["room"].clone())
    }

    /// Makes a classic arena of a minute, 10 s a move. Returns its host, code and entrants.
    pub fn host<const N: usize>(&mut self, names: [&str; N]) -> (u64, Value, [u64; N]) {
        self.host_with(json!({}), names)
    }

    /// The same, with more fields in its opening.
    pub fn host_with<const N: usize>(
        &mut self,
        mut host: Value,
        names: [&str; N],
    ) -> (u64, Value, [u64; N]) {
        host["type"] = json!("host");
        host["token"] = json!(token("host"));
        host["move_seconds"] = json!(10);
        host["seconds"] = json!(60);
        let (host, lobby) = self.open(host);
        (host, lobby["room"].clone(), names.map(|name| self.join(&lobby["room"], name).0))
    }

    /// Starts a tournament, and waits until its first games have begun.
    pub fn start(&mut self, host: u64) {
        self.order(host, "start");
        self.wait(1_000);
    }

    pub fn resign(&mut self, id: u64) -> Value {
        self.ask(id, json!({"type": "resign", "room": self.state(id)["room"], "game": 1}))
    }

    /// Some fields of an entrant's own row.
    pub fn you(&self, id: u64, names: &str) -> Value {
        fields(&self.tournament(id)["you"], names)
    }

    pub fn ask(&mut self, id: u64, message: Value) -> Value {
        self.wait(0);
        let before = self.count(id);
        self.relay.receive(id, &message.to_string(), self.now);
        self.collect();
        self.received[&id][before].clone()
    }

    /// Sends messages so that they share a batch, and returns the answer to each.
    pub fn ask_together<const N: usize>(&mut self, messages: [(u64, Value); N]) -> [Value; N] {
        self.wait(0);
        let before = messages.each_ref().map(|&(id, _)| (id, self.count(id)));
        let texts = messages.map(|(id, message)| (id, message.to_string()));
        self.relay
            .receive_together(&texts.each_ref().map(|(id, text)| (*id, Some(&**text))), self.now);
        self.collect();
        before.map(|(id, count)| self.received[&id][count].clone())
    }

    /// Sends openings from new connections, so that they share a batch.
    pub fn open_together<const N: usize>(&mut self, openings: [Value; N]) -> [Value; N] {
        let messages = openings.map(|opening| (self.relay.connect(self.now), opening));
        self.ask_together(messages)
    }

    /// Sends an order that has nothing but its type, and returns the answer.
    pub fn order(&mut self, id: u64, kind: &str) -> Value {
        self.ask(id, json!({"type": kind}))
    }

    pub fn all_ready(&mut self, entrants: [u64; 2]) {
        for id in entrants {
            self.order(id, "ready");
        }
    }

    /// Returns the message that plays the next move of a connection's game.
    pub fn move_at(&self, id: u64, [row, col]: [u8; 2]) -> Value {
        let state = self.state(id);
        json!({"type": "move", "room": state["room"], "game": state["game"],
            "turn": state["moves"].as_array().unwrap().len(), "row": row, "col": col})
    }

    /// Plays moves in turn between two connections.
    pub fn play(&mut self, players: [u64; 2], moves: &[[u8; 2]]) {
        for &point in moves {
            let is_to_move = |id: &u64| self.state(*id)["to_move"] == self.state(*id)["you"];
            let mover = players.into_iter().find(is_to_move).unwrap();
            let answer = self.ask(mover, self.move_at(mover, point));
            assert_eq!(answer["type"], "state", "{answer}");
        }
    }

    pub fn wait(&mut self, ms: u64) {
        let until = self.now + ms;
        while let Some(at) = self.relay.deadline().filter(|&at| at <= until) {
            self.now = self.now.max(at);
            self.relay.tick(self.now);
        }
        self.now = until;
        self.collect();
    }

    /// Kills the relay, and starts it again after `downtime`.
    pub fn restart(&mut self, downtime: u64) {
        self.now += downtime;
        self.relay.restart(self.now);
    }

    pub fn disconnect(&mut self, id: u64) {
        self.relay.disconnect(id, self.now);
        self.collect();
    }

    /// Returns how many messages a connection has had.
    pub fn count(&self, id: u64) -> usize {
        self.received.get(&id).map_or(0, Vec::len)
    }

    /// Returns how many states of a room a connection has had.
    pub fn states_of(&self, id: u64, room: &Value) -> usize {
        self.received[&id].iter().filter(|it| it["type"] == "state" && it["room"] == *room).count()
    }

    /// Returns the latest message of a type, or null.
    pub fn latest(&self, id: u64, kind: &str) -> &Value {
        self.received[&id].iter().rev().find(|it| it["type"] == kind).unwrap_or(&Value::Null)
    }

    pub fn state(&self, id: u64) -> &Value {
        self.latest(id, "state")
    }

    pub fn tournament(&self, id: u64) -> &Value {
        self.latest(id, "tournament")
    }

    pub fn collect(&mut self) {
        for (id, text) in self.relay.take_sent() {
            let message = text.map_or(Value::Null, |text| serde_json::from_str(&text).unwrap());
            self.received.entry(id).or_default().push(message);
        }
    }
}
