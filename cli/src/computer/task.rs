//! What a computer's worker is asked to do.

use std::time::Duration;

use anyhow::Result;
use tictactoe_core::rules::{AnyGame, Point};
use tokio::sync::oneshot;

pub enum Task {
    Move(Box<MoveTask>),
    EndGame,
}

#[derive(Clone, Copy)]
pub struct TimeLeft {
    /// Until the game is lost.
    pub whole: Duration,
    /// The part of that which one move may take, so that enough is left for the others.
    pub share: Duration,
}

pub struct MoveTask {
    pub game: AnyGame,
    /// What is left on the clock, if there is one.
    pub time_left: Option<TimeLeft>,
    /// It closes if the move is no longer wanted.
    pub chosen: oneshot::Sender<Result<Point>>,
}
