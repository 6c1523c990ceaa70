//! A match on one of the relay's peers: Colyseus, or the floor, which only forwards messages.
//! Colyseus is spoken to in its own binary protocol, because its client library would make the
//! driver the slower end.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tictactoe_core::protocol::Request;
use tictactoe_core::series::{Action, Series};
use tictactoe_core::{Mark, PerMark};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use crate::endpoint::{Endpoint, Socket};

// The first byte of a Colyseus message.
const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const ROOM_STATE: u8 = 14;
const ROOM_STATE_PATCH: u8 = 15;
const ROOM_DATA_BYTES: u8 = 17;
// The second: the message types of `colyseus/server.js`.
const MOVE: u8 = 0;
const PLAY_AGAIN: u8 = 1;
const SCORE: u8 = 2;

/// The byte that the floor's replies are filled with.
const FILLER: u8 = b'.';

pub struct PeerMatch {
    sockets: PerMark<Socket>,
    is_colyseus: bool,
}

impl PeerMatch {
    pub async fn on_floor(endpoint: Endpoint) -> Result<PeerMatch> {
        let mut sockets = PerMark { x: endpoint.dial("/").await?, o: endpoint.dial("/").await? };
        for mark in Mark::BOTH {
            sockets[mark].send(Message::text(endpoint.number.to_string())).await?;
        }
        for mark in Mark::BOTH {
            receive(&mut sockets[mark], FILLER).await?;
        }
        Ok(PeerMatch { sockets, is_colyseus: false })
    }

    pub async fn on_colyseus(endpoint: Endpoint) -> Result<PeerMatch> {
        let (room, x) = enter(endpoint, "create/tictactoe").await?;
        let (_, o) = enter(endpoint, &format!("joinById/{room}")).await?;
        Ok(PeerMatch { sockets: PerMark { x, o }, is_colyseus: true })
    }

    pub async fn send(&mut self, mark: Mark, action: Action) -> Result<Duration> {
        let (message, answer) = match action {
            _ if !self.is_colyseus => {
                (Message::text(Request::Act { action, room: None }.to_json()), FILLER)
            }
            Action::Move { row, col, .. } => {
                (vec![ROOM_DATA, MOVE, (row * 3 + col - 4) as u8].into(), ROOM_STATE_PATCH)
            }
            _ => (vec![ROOM_DATA, PLAY_AGAIN].into(), ROOM_STATE_PATCH),
        };
        let sent = Instant::now();
        self.sockets[mark].send(message).await?;
        receive(&mut self.sockets[mark.opponent()], answer).await?;
        let latency = sent.elapsed();
        receive(&mut self.sockets[mark], answer).await?;
        Ok(latency)
    }

    /// Checks Colyseus's score against `series`. The floor keeps no score.
    pub async fn check_score(&mut self, series: &Series) -> Result<()> {
        if self.is_colyseus {
            self.sockets.x.send(vec![ROOM_DATA, SCORE].into()).await?;
            let answer = receive(&mut self.sockets.x, ROOM_DATA_BYTES).await?;
            let score = series.statistics(Mark::X);
            let expected = format!("{} {} {}", score.wins, score.losses, score.ties);
            ensure!(answer.get(2..) == Some(expected.as_bytes()), "{answer:?} is not {expected}");
        }
        Ok(())
    }
}

/// Reserves a seat over HTTP and takes it. Gives the room's id too.
async fn enter(endpoint: Endpoint, method: &str) -> Result<(String, Socket)> {
    let mut http = endpoint.connect().await?;
    let headers = "Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: 2";
    http.write_all(
        format!("POST /matchmake/{method} HTTP/1.0\r\n{headers}\r\n\r\n{{}}").as_bytes(),
    )
    .await?;
    let mut response = String::new();
    http.read_to_string(&mut response).await?;
    let seat: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap_or_default().1)?;
    let field = |name: &str| seat[name].as_str().with_context(|| format!("no {name} in {seat}"));
    let process = field("processId")?;
    let room = field("roomId")?;
    let session = field("sessionId")?;
    let mut ws = endpoint.dial(&format!("/{process}/{room}?sessionId={session}")).await?;
    receive(&mut ws, JOIN_ROOM).await?;
    ws.send(vec![JOIN_ROOM].into()).await?;
    receive(&mut ws, ROOM_STATE).await?;
    Ok((room.to_owned(), ws))
}

async fn receive(ws: &mut Socket, kind: u8) -> Result<Bytes> {
    loop {
        match ws.next().await.context("the server closed a socket")?? {
            Message::Binary(bytes) if bytes.first() == Some(&kind) => return Ok(bytes),
            Message::Ping(_) => {}
            other => bail!("expected a message of kind {kind}, and got {other:?}"),
        }
    }
}
