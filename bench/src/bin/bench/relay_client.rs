//! One client of the relay. It drives the same [`Connection`] as the page and the console, with its
//! heartbeat and its back-off.

use std::future::pending;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use tictactoe_core::Token;
use tictactoe_core::connection::{Connection, Effect, Event, Millis, Status};
use tictactoe_core::protocol::{Opening, State};
use tictactoe_core::series::Series;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use crate::endpoint::{Endpoint, Socket};

enum SocketState {
    None,
    Dialing(LocalBoxFuture<'static, Result<Socket>>),
    Open(Box<Socket>),
}

pub struct RelayClient {
    pub connection: Connection,
    socket: SocketState,
    endpoint: Endpoint,
    began: Instant,
    /// The state that should come next.
    expected: Option<Box<State>>,
    /// Refusals and lost connections.
    pub errors: u64,
}

impl RelayClient {
    pub async fn enter(endpoint: Endpoint, opening: Opening) -> Result<RelayClient> {
        let seed = 2 * u64::from(endpoint.number) + u64::from(opening.room().is_some());
        let (connection, effects) = Connection::start(opening, seed, 0);
        let mut client = RelayClient {
            connection,
            socket: SocketState::None,
            endpoint,
            began: Instant::now(),
            expected: None,
            errors: 0,
        };
        client.carry_out(effects).await;
        while client.connection.status() == Status::Connecting {
            client.step(client.deadline()?).await?;
        }
        ensure!(
            client.connection.status() == Status::Online,
            "cannot get a seat on port {}",
            endpoint.port
        );
        Ok(client)
    }

    pub fn series(&self) -> Option<&Series> {
        Some(&self.connection.state()?.series)
    }

    /// Predicts the next state. Parsing a state costs the driver more than the move costs the
    /// relay, so the next message is compared with the prediction's text, and parsed only if it
    /// differs.
    pub fn expect(&mut self, series: &Series) {
        self.expected = self.connection.state().cloned().map(Box::new);
        if let Some(state) = &mut self.expected {
            state.series.clone_from(series);
        }
    }

    pub fn deadline(&self) -> Result<Instant> {
        let deadline = self.connection.deadline().context("the relay has lost a room")?;
        Ok(self.began + Duration::from_millis(deadline))
    }

    /// Waits for the socket's next event. It is safe to cancel.
    pub async fn next_event(&mut self) -> Event {
        self.socket.next().await
    }

    /// Handles whatever happens next, waiting no longer than `limit`.
    pub async fn step(&mut self, limit: Instant) -> Result<()> {
        let event = timeout_at(limit.min(self.deadline()?), self.socket.next()).await;
        self.handle(event.unwrap_or(Event::Tick)).await;
        Ok(())
    }

    pub async fn handle(&mut self, event: Event) {
        let now = self.began.elapsed().as_millis() as Millis;
        let mut known = None;
        if let Event::Received(text) = &event {
            known = self.expected.take().filter(|state| state.to_json() == *text);
        }
        let effects = match known {
            Some(state) => self.connection.handle_state(state, now),
            None => self.connection.handle(event, now),
        };
        self.carry_out(effects).await;
    }

    pub async fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match (effect, &mut self.socket) {
                (Effect::Connect, socket) => {
                    *socket = SocketState::Dialing(self.endpoint.dial("/ws").boxed_local())
                }
                // A failure shows at the next read.
                (Effect::Send(text), SocketState::Open(ws)) => {
                    drop(ws.send(Message::text(text)).await)
                }
                (Effect::Disconnect, socket) => {
                    (*socket, self.errors) = (SocketState::None, self.errors + 1)
                }
                (Effect::Refused(_), _) => self.errors += 1,
                _ => {}
            }
        }
    }
}

impl SocketState {
    /// Waits for the socket's next event. It is safe to cancel.
    async fn next(&mut self) -> Event {
        match self {
            SocketState::None => pending().await,
            SocketState::Dialing(dial) => dial.await.map_or(Event::Closed, |ws| {
                *self = SocketState::Open(Box::new(ws));
                Event::Opened
            }),
            SocketState::Open(ws) => loop {
                match ws.next().await {
                    Some(Ok(Message::Text(text))) => return Event::Received(text.as_str().into()),
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                    _ => return Event::Closed,
                }
            },
        }
    }
}

/// A random token. It is not seeded: one that an earlier run used would lead back to that run's
/// room.
pub fn fresh_token() -> Result<String> {
    let mut random = [0; 22];
    getrandom::fill(&mut random).map_err(|error| anyhow!("no random bytes: {error}"))?;
    Ok(Token::from_random(random).as_str().to_owned())
}
