//! The engine's worker, which has a thread of its own.

use std::time::{Duration, Instant};

use anyhow::Context;
use engine::{Engine, Strength};
use tokio::sync::mpsc::UnboundedReceiver;

use super::task::{MoveTask, Task};

/// Thinks for `think` at most, and for no more than half of what is on the clock.
pub fn work(
    mut tasks: UnboundedReceiver<Task>,
    mut engine: Engine,
    strength: Strength,
    think: Duration,
) {
    while let Some(task) = tasks.blocking_recv() {
        let Task::Move(task) = task else { continue };
        let MoveTask { game, time_left, chosen } = *task;
        let until = Instant::now()
            + time_left.map_or(think, |left| think.min(left.whole / 2).min(left.share));
        let should_stop = &mut |_| chosen.is_closed() || Instant::now() >= until;
        let point = engine.choose(&game, strength, should_stop);
        let _ = chosen.send(point.context("The computer found no move."));
    }
}
