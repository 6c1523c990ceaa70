use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::TIMEOUT;
use super::json::token;

pub struct Client {
    pub ws: WebSocketStream<TcpStream>,
    /// The latest state that it read.
    pub state: Value,
}

impl Client {
    pub async fn over(stream: TcpStream, headers: &[(&'static str, &str)]) -> Client {
        let address: SocketAddr = stream.peer_addr().unwrap();
        let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        stream.set_nodelay(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let opened = tokio_tungstenite::client_async_with_config(request, stream, Some(config));
        Client { ws: opened.await.unwrap().0, state: Value::Null }
    }

    pub async fn send(&mut self, message: Value) {
        self.ws.send(Message::text(message.to_string())).await.unwrap();
    }

    /// Returns the next frame that is not a ping or a pong.
    pub async fn frame(&mut self) -> Option<Message> {
        let limit = Instant::now() + TIMEOUT;
        loop {
            match timeout_at(limit, self.ws.next()).await.expect("nothing arrived")?.ok()? {
                Message::Ping(_) | Message::Pong(_) => {}
                other => return Some(other),
            }
        }
    }

    pub async fn next(&mut self) -> Value {
        let frame = self.frame().await.expect("the socket closed");
        let message: Value = serde_json::from_str(frame.to_text().unwrap()).unwrap();
        if message["type"] == "state" {
            self.state = message.clone();
        }
        message
    }

    pub async fn ask(&mut self, message: Value) -> Value {
        self.send(message).await;
        self.next().await
    }

    /// Checks that nothing is on its way: whatever was would come before the pong.
    pub async fn hears_nothing(&mut self) {
        assert_eq!(self.ask(json!({"type": "ping"})).await, json!({"type": "pong"}));
    }

    /// Reads to the end, and returns the close code if there was one.
    pub async fn close_code(&mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.frame().await? {
                return frame.map(|frame| frame.code.into());
            }
        }
    }

    pub fn room(&self) -> Value {
        self.state["room"].clone()
    }

    pub async fn create(&mut self, name: &str) -> Value {
        self.ask(json!({"type": "create", "name": name, "token": token(name)})).await
    }

    pub async fn join(&mut self, room: Value, name: &str) -> Value {
        self.ask(json!({"type": "join", "room": room, "name": name, "token": token(name)})).await
    }

    pub async fn pair(&mut self, name: &str, seat: Option<&str>) -> Value {
        self.ask(json!({"type": "pair", "name": name, "token": token(name), "seat": seat})).await
    }

    /// Asks for a quick match, while a waiter answers the relay's call.
    pub async fn meet(&mut self, waiter: &mut Client, name: &str, seat: Option<&str>) -> Value {
        tokio::join!(self.pair(name, seat), waiter.answer_call()).0
    }

    /// A socket answers pings only while it is read.
    pub async fn answer_call(&mut self) {
        let is_call = |frame: Message| frame == Message::Ping("call".into());
        while !is_call(
            timeout_at(Instant::now() + TIMEOUT, self.ws.next()).await.unwrap().unwrap().unwrap(),
        ) {}
        self.ws.flush().await.unwrap();
    }

    pub async fn resume(&mut self, room: Value, name: &str) -> Value {
        self.ask(json!({"type": "resume", "room": room, "token": token(name)})).await
    }

    pub async fn watch(&mut self, room: Value) -> Value {
        self.ask(json!({"type": "watch", "room": room})).await
    }

    /// Returns the next move, at a cell numbered 1 to 9 in reading order.
    pub fn move_at(&self, digit: char) -> Value {
        let index = digit as u8 - b'1';
        let turn = self.state["moves"].as_array().unwrap().len();
        let game = &self.state["game"];
        let row = index / 3 + 1;
        let col = index % 3 + 1;
        json!({"type": "move", "game": game, "turn": turn, "row": row, "col": col})
    }

    /// Plays cells in turn with an opponent, moving first.
    pub async fn play(&mut self, opponent: &mut Client, digits: &str) {
        let mut players = [self, opponent];
        for digit in digits.chars() {
            let answer = players[0].ask(players[0].move_at(digit)).await;
            assert_eq!(answer["type"], "state", "{answer}");
            assert_eq!(players[1].next().await["board"], answer["board"]);
            players.reverse();
        }
    }

    pub async fn play_again(&mut self, opponent: &mut Client) {
        self.ask(json!({"type": "replay", "game": self.state["game"], "answer": "Play Again"}))
            .await;
        opponent.next().await;
    }
}
