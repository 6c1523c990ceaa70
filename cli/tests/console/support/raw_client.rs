//! An opponent or a tournament's host that sends and reads the protocol's JSON directly.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::DEADLINE;

pub struct RawClient(WebSocket<TcpStream>);

impl RawClient {
    pub const TOKEN: &str = "the-token-of-the-client";

    /// Hosts a tournament that lasts until it is told to finish, and gives its code.
    pub fn host(port: u16, variant: &str, move_seconds: u32) -> (RawClient, String) {
        let opening = json!({
            "type": "host", "variant": variant, "move_seconds": move_seconds,
        });
        RawClient::open(port, opening)
    }

    /// Sends `opening` under the name Bo, and gives the code of the room that it leads to.
    pub fn open(port: u16, mut opening: Value) -> (RawClient, String) {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}/ws"), stream).unwrap();
        let mut client = RawClient(socket);
        opening["name"] = json!("Bo");
        opening["token"] = json!(RawClient::TOKEN);
        client.send(opening);
        let room = client.until(|_| true)["room"].as_str().unwrap().to_owned();
        (client, room)
    }

    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// Plays each cell as its turn comes.
    pub fn plays(&mut self, cells: &[[u8; 2]]) {
        for [row, col] in cells {
            let state = self.until(|state| state["to_move"] == state["you"]);
            let game = &state["game"];
            let turn = state["moves"].as_array().unwrap().len();
            self.send(json!({"type": "move", "game": game, "turn": turn, "row": row, "col": col}));
        }
    }

    /// Plays the first legal cell at each turn, and gives the state with the game's result.
    pub fn plays_out(&mut self) -> Value {
        loop {
            let state = self.until(|it| it["to_move"] == it["you"] || it["phase"] == "finished");
            let Some(cell) = state["legal"].get(0) else { return state };
            let game = &state["game"];
            let turn = state["moves"].as_array().unwrap().len();
            let (row, col) = (&cell[0], &cell[1]);
            self.send(json!({"type": "move", "game": game, "turn": turn, "row": row, "col": col}));
        }
    }

    /// Starts its tournament once all have entered, and finishes it once each has had three games.
    pub fn runs_tournament(&mut self, entrants: usize) {
        let games = |row: &Value| -> u64 {
            ["wins", "ties", "losses"].iter().map(|count| row[count].as_u64().unwrap()).sum()
        };
        self.until(|tournament| tournament["entrants"] == entrants);
        self.send(json!({"type": "start"}));
        self.until(|it| it["standings"].as_array().unwrap().iter().all(|row| games(row) >= 3));
        self.send(json!({"type": "finish"}));
    }

    /// The next message that is `wanted`. None before it may be an error.
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let Message::Text(text) = self.0.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            assert_ne!(message["type"], "error", "{text}");
            if wanted(&message) {
                return message;
            }
        }
    }
}
