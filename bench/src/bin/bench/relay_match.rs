//! A match on the relay.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tictactoe_core::connection::Event;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Series, Settings};
use tictactoe_core::{Mark, PerMark, Phase};
use tokio::time::{Instant, sleep_until};

use crate::endpoint::Endpoint;
use crate::plan::NAMES;
use crate::relay_client::{RelayClient, fresh_token};

pub struct RelayMatch {
    players: PerMark<RelayClient>,
}

impl RelayMatch {
    pub async fn open(endpoint: Endpoint, variant: Variant) -> Result<RelayMatch> {
        let settings = Settings::usual(variant).alternating(false);
        let x = RelayClient::enter(endpoint, Opening::create(NAMES.x, &fresh_token()?, settings))
            .await?;
        let room = x.connection.state().context("no state")?.room;
        let o = RelayClient::enter(endpoint, Opening::join(room, NAMES.o, &fresh_token()?)).await?;
        let mut clients = RelayMatch { players: PerMark { x, o } };
        while clients.players.x.series().is_some_and(|series| series.phase() == Phase::Waiting) {
            clients.step(None).await?;
        }
        Ok(clients)
    }

    pub async fn idle_until(&mut self, due: Instant) -> Result<()> {
        while Instant::now() < due {
            self.step(Some(due)).await?;
        }
        Ok(())
    }

    pub async fn send(&mut self, mark: Mark, action: Action, after: &Series) -> Result<Duration> {
        let before = self.players[mark].series().cloned();
        Mark::BOTH.into_iter().for_each(|mark| self.players[mark].expect(after));
        let sent = Instant::now();
        let effects = self.players[mark].connection.submit(action)?;
        self.players[mark].carry_out(effects).await;
        let mut latency = None;
        loop {
            self.step(None).await?;
            let seen = PerMark::from_fn(|mark| self.players[mark].series());
            let possible = |seen| seen == Some(after) || seen == before.as_ref();
            ensure!(possible(seen.x) && possible(seen.o), "the relay has {seen:?}, not {after:?}");
            if seen[mark.opponent()] == Some(after) {
                let latency = *latency.get_or_insert_with(|| sent.elapsed());
                if seen[mark] == Some(after) {
                    return Ok(latency);
                }
            }
        }
    }

    pub fn take_errors(&mut self) -> u64 {
        std::mem::take(&mut self.players.x.errors) + std::mem::take(&mut self.players.o.errors)
    }

    /// Handles whatever happens next to either player, waiting no longer than `limit`.
    async fn step(&mut self, limit: Option<Instant>) -> Result<()> {
        let PerMark { x, o } = &mut self.players;
        let alarm = x.deadline()?.min(o.deadline()?);
        tokio::select! {
            biased;
            event = x.next_event() => x.handle(event).await,
            event = o.next_event() => o.handle(event).await,
            () = sleep_until(limit.map_or(alarm, |limit| limit.min(alarm))) => {
                x.handle(Event::Tick).await;
                o.handle(Event::Tick).await;
            }
        }
        Ok(())
    }
}
