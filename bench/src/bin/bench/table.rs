//! The two connections of one match, whichever server they go to.

use std::time::Duration;

use anyhow::Result;
use tictactoe_core::Mark;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, AnySeries};
use tokio::time::{Instant, sleep_until};

use crate::line::Line;
use crate::peer::PeerTable;
use crate::plan::Target;
use crate::relay_table::RelayTable;

pub enum Table {
    Relay(Box<RelayTable>),
    Peer(Box<PeerTable>),
}

impl Table {
    pub async fn open(target: Target, line: Line, variant: Variant) -> Result<Table> {
        Ok(match target {
            Target::Relay => Table::Relay(Box::new(RelayTable::open(line, variant).await?)),
            Target::Floor => Table::Peer(Box::new(PeerTable::on_floor(line).await?)),
            Target::Colyseus => Table::Peer(Box::new(PeerTable::on_colyseus(line).await?)),
        })
    }

    pub async fn idle_until(&mut self, due: Instant) -> Result<()> {
        match self {
            Table::Relay(table) => table.idle_until(due).await?,
            Table::Peer(_) => sleep_until(due).await,
        }
        Ok(())
    }

    /// Waits until both players have the answer, and says how long the opponent's took.
    pub async fn send(
        &mut self,
        mark: Mark,
        action: Action,
        after: &AnySeries,
    ) -> Result<Duration> {
        match self {
            Table::Relay(table) => table.send(mark, action, after).await,
            Table::Peer(table) => table.send(mark, action).await,
        }
    }

    pub fn take_errors(&mut self) -> u64 {
        match self {
            Table::Relay(table) => table.take_errors(),
            // A peer's connection is never regained, so any error there ends the run.
            Table::Peer(_) => 0,
        }
    }

    pub async fn check_score(&mut self, series: &AnySeries) -> Result<()> {
        match self {
            // Every state was checked as it came.
            Table::Relay(_) => Ok(()),
            Table::Peer(table) => table.check_score(series).await,
        }
    }
}
