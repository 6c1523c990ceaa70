//! The two connections of one match, whichever server they go to.

use std::time::Duration;

use anyhow::Result;
use tictactoe_core::Mark;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Series};
use tokio::time::{Instant, sleep_until};

use crate::endpoint::Endpoint;
use crate::peer_match::PeerMatch;
use crate::plan::Target;
use crate::relay_match::RelayMatch;

pub enum AnyMatch {
    Relay(Box<RelayMatch>),
    Peer(Box<PeerMatch>),
}

impl AnyMatch {
    pub async fn open(target: Target, endpoint: Endpoint, variant: Variant) -> Result<AnyMatch> {
        Ok(match target {
            Target::Relay => AnyMatch::Relay(Box::new(RelayMatch::open(endpoint, variant).await?)),
            Target::Floor => AnyMatch::Peer(Box::new(PeerMatch::on_floor(endpoint).await?)),
            Target::Colyseus => AnyMatch::Peer(Box::new(PeerMatch::on_colyseus(endpoint).await?)),
        })
    }

    pub async fn idle_until(&mut self, due: Instant) -> Result<()> {
        match self {
            AnyMatch::Relay(clients) => clients.idle_until(due).await?,
            AnyMatch::Peer(_) => sleep_until(due).await,
        }
        Ok(())
    }

    /// Sends an action and waits until both players have the result. Returns how long the
    /// opponent's took.
    pub async fn send(&mut self, mark: Mark, action: Action, after: &Series) -> Result<Duration> {
        match self {
            AnyMatch::Relay(clients) => clients.send(mark, action, after).await,
            AnyMatch::Peer(clients) => clients.send(mark, action).await,
        }
    }

    pub fn take_errors(&mut self) -> u64 {
        match self {
            AnyMatch::Relay(clients) => clients.take_errors(),
            // A peer's connection is never regained, so any error there ends the run.
            AnyMatch::Peer(_) => 0,
        }
    }

    pub async fn check_score(&mut self, series: &Series) -> Result<()> {
        match self {
            // Every state was checked as it came.
            AnyMatch::Relay(_) => Ok(()),
            AnyMatch::Peer(clients) => clients.check_score(series).await,
        }
    }
}
