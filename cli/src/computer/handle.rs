//! The side of a computer that the rest of the program talks to.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use engine::{Engine, Strength};
use tictactoe_core::rules::{AnyGame, Point};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use super::task::{MoveTask, Task, TimeLeft};
use super::{level, program};
use crate::bot::{Bot, BotCommand};

/// A handle to a worker that chooses moves.
pub struct Computer {
    tasks: mpsc::UnboundedSender<Task>,
    /// The position being thought about, and the channel on which its move will arrive.
    thinking: Option<(AnyGame, oneshot::Receiver<Result<Point>>)>,
    program: Option<JoinHandle<()>>,
}

impl Computer {
    /// Starts the engine. `think` is the longest that one move may take.
    pub fn level(engine: Engine, strength: Strength, think: Duration) -> Result<Computer> {
        let (tasks, to_do) = mpsc::unbounded_channel();
        let work = move || level::work(to_do, engine, strength, think);
        thread::Builder::new().name("computer".into()).spawn(work)?;
        Ok(Computer { tasks, thinking: None, program: None })
    }

    /// Gets ready to run a bot's program, if that can start.
    pub async fn program(command: BotCommand, think: Duration, seed: u64) -> Result<Computer> {
        Bot::check(&command).await?;
        let (tasks, to_do) = mpsc::unbounded_channel();
        let program = Some(tokio::spawn(program::work(to_do, command, think, seed)));
        Ok(Computer { tasks, thinking: None, program })
    }

    pub fn is_program(&self) -> bool {
        self.program.is_some()
    }

    /// Chooses a move, or says why it made none.
    ///
    /// Cancelling this does not stop the thinking: a later call about the same game waits for its
    /// result.
    pub async fn choose(&mut self, game: AnyGame, time_left: Option<TimeLeft>) -> Result<Point> {
        self.thinking.take_if(|(about, _)| *about != game);
        let (_, answer) = self.thinking.get_or_insert_with(|| {
            let (chosen, answer) = oneshot::channel();
            let _ = self.tasks.send(Task::Move(MoveTask { game, time_left, chosen }.into()));
            (game, answer)
        });
        let chosen = answer.await;
        self.thinking = None;
        chosen?
    }

    /// Ends a bot's program. The next move starts it again.
    pub fn end_game(&mut self) {
        self.thinking = None;
        let _ = self.tasks.send(Task::EndGame);
    }

    /// Waits until no process of a bot's is left.
    pub async fn close(self) {
        drop((self.tasks, self.thinking));
        if let Some(program) = self.program {
            let _ = program.await;
        }
    }
}
