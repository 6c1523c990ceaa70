//! What a computer's worker is asked to do.

use std::time::Duration;

use anyhow::Result;
use tictactoe_core::rules::{AnyGame, Point};
use tokio::sync::oneshot;

pub enum Task {
    Move(Box<MoveTask>),
    EndGame,
}

pub struct MoveTask {
    pub game: AnyGame,
    /// What is left on the clock, if there is one.
    pub time_left: Option<Duration>,
    /// It closes if the move is no longer wanted.
    pub chosen: oneshot::Sender<Result<Point>>,
}
