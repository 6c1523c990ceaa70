//! One person on the relay: the connection machine that the page and the console use, with its
//! heartbeat and its back-off.

use std::future::pending;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use tictactoe_core::Token;
use tictactoe_core::connection::{Connection, Effect, Event, Millis, Status};
use tictactoe_core::protocol::{Opening, State};
use tictactoe_core::series::AnySeries;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use crate::line::{Line, Socket};

enum Wire {
    None,
    Dialing(LocalBoxFuture<'static, Result<Socket>>),
    Open(Box<Socket>),
}

pub struct Player {
    pub client: Connection,
    wire: Wire,
    line: Line,
    began: Instant,
    /// The state that should come next.
    expected: Option<Box<State>>,
    /// Refusals and lost connections.
    pub errors: u64,
    pub bytes_received: u64,
}

impl Player {
    pub async fn enter(line: Line, opening: Opening) -> Result<Player> {
        let seed = 2 * u64::from(line.number) + u64::from(opening.room().is_some());
        let (client, effects) = Connection::start(opening, seed, 0);
        let mut player = Player {
            client,
            wire: Wire::None,
            line,
            began: Instant::now(),
            expected: None,
            errors: 0,
            bytes_received: 0,
        };
        player.carry_out(effects).await;
        while player.client.status() == Status::Connecting {
            player.step(player.deadline()?).await?;
        }
        ensure!(
            player.client.status() == Status::Online,
            "cannot get a seat on port {}",
            line.port
        );
        Ok(player)
    }

    pub fn series(&self) -> Option<&AnySeries> {
        Some(&self.client.state()?.series)
    }

    /// Parsing a state costs the driver more than the move costs the relay. So the next message is
    /// first compared with the text that this match should have, and is parsed only if it differs.
    pub fn expect(&mut self, series: &AnySeries) {
        self.expected = self.client.state().cloned().map(Box::new);
        if let Some(state) = &mut self.expected {
            state.series.clone_from(series);
        }
    }

    pub fn deadline(&self) -> Result<Instant> {
        let deadline = self.client.deadline().context("the relay has lost a room")?;
        Ok(self.began + Duration::from_millis(deadline))
    }

    /// Safe to cancel.
    pub async fn next_event(&mut self) -> Event {
        self.wire.next().await
    }

    /// Handles whatever happens next, waiting no longer than `limit`.
    pub async fn step(&mut self, limit: Instant) -> Result<()> {
        let event = timeout_at(limit.min(self.deadline()?), self.wire.next()).await;
        self.handle(event.unwrap_or(Event::Tick)).await;
        Ok(())
    }

    pub async fn handle(&mut self, event: Event) {
        let (now, mut known) = (self.began.elapsed().as_millis() as Millis, None);
        if let Event::Received(text) = &event {
            self.bytes_received += text.len() as u64;
            known = self.expected.take().filter(|state| state.to_json() == *text);
        }
        let effects = match known {
            Some(state) => self.client.handle_state(state, now),
            None => self.client.handle(event, now),
        };
        self.carry_out(effects).await;
    }

    pub async fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match (effect, &mut self.wire) {
                (Effect::Connect, wire) => {
                    *wire = Wire::Dialing(self.line.dial("/ws").boxed_local())
                }
                // A failure shows at the next read.
                (Effect::Send(text), Wire::Open(ws)) => drop(ws.send(Message::text(text)).await),
                (Effect::Disconnect, wire) => (*wire, self.errors) = (Wire::None, self.errors + 1),
                (Effect::Refused(_), _) => self.errors += 1,
                _ => {}
            }
        }
    }
}

impl Wire {
    /// Safe to cancel.
    async fn next(&mut self) -> Event {
        match self {
            Wire::None => pending().await,
            Wire::Dialing(dial) => dial.await.map_or(Event::Closed, |ws| {
                *self = Wire::Open(Box::new(ws));
                Event::Opened
            }),
            Wire::Open(ws) => loop {
                match ws.next().await {
                    Some(Ok(Message::Text(text))) => return Event::Received(text.as_str().into()),
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                    _ => return Event::Closed,
                }
            },
        }
    }
}

/// Not seeded: a token that an earlier run used would lead back to that run's room.
pub fn fresh_token() -> Result<String> {
    let mut random = [0; 22];
    getrandom::fill(&mut random).map_err(|error| anyhow!("no random bytes: {error}"))?;
    Ok(Token::from_random(random).as_str().to_owned())
}
