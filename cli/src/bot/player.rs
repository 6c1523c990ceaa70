//! A bot in one game: its moves, and the name of whatever goes wrong.

use std::time::Duration;

use anyhow::{Context, Result};
use tictactoe_core::rules::{AnyGame, Point};
use tokio::time::timeout;

use super::command::BotCommand;
use super::fault::{Ending, Fault};
use super::process::{Errors, Process};

/// What a first move gets on top, for the program to start.
pub const START_UP: Duration = Duration::from_secs(1);
/// How long a bot has to end by itself once its input has closed.
const GRACE: Duration = Duration::from_millis(250);

/// The time for a move.
#[derive(Clone, Copy)]
pub struct MoveTime {
    /// What the bot is told that it has.
    pub stated: Duration,
    /// How much longer it is waited for.
    pub margin: Duration,
}

/// A bot in one game. Its program starts at its first turn, so that starting takes none of the
/// opponent's time.
pub struct Bot {
    command: BotCommand,
    seed: u32,
    errors: Errors,
    process: Option<Process>,
}

impl Bot {
    pub fn new(command: BotCommand, seed: u32, errors: Errors) -> Bot {
        Bot { command, seed, errors, process: None }
    }

    /// Finds out whether a command can start, by starting it and ending it at once.
    pub async fn check(command: &BotCommand) -> Result<()> {
        let process = Process::start(command, Errors::Kept);
        let process = process.with_context(|| format!("cannot start `{command}`"))?;
        process.end(Duration::ZERO).await;
        Ok(())
    }

    /// Asks for a move. After a fault, or if this is cancelled, the bot can only be finished.
    pub async fn choose(&mut self, game: &AnyGame, time: MoveTime) -> Result<Point, Fault> {
        let start_up = if self.process.is_none() { START_UP } else { Duration::ZERO };
        let allowed = time.stated + time.margin + start_up;
        let dialect = self.command.dialect;
        let question = dialect.question(game, time.stated.as_millis() as u32, self.seed);
        let process = self.started()?;
        let mut answer = Vec::new();
        let is_late = timeout(allowed, process.ask(&question, &mut answer)).await.is_err();
        let answer = String::from_utf8_lossy(&answer);
        if !is_late && !answer.is_empty() {
            return dialect.read(game, &answer);
        }
        let (ending, reason) =
            match process.status(if is_late { Duration::ZERO } else { GRACE }).await {
                Some(status) => (Ending::Crash, format!("It ended without answering ({status}).")),
                None if is_late => (Ending::Time, overrun(allowed)),
                None => (Ending::Crash, "It closed its standard output.".into()),
            };
        Err(Fault::new(ending, reason, &answer))
    }

    /// Ends the program and all that it started. Returns the end of its standard error.
    pub async fn finish(self) -> String {
        // CodinGame never closes a bot's input, and most of its bots spin or fail if that happens.
        let grace = if self.command.is_for_codingame() { Duration::ZERO } else { GRACE };
        match self.process {
            Some(process) => process.end(grace).await,
            None => String::new(),
        }
    }

    fn started(&mut self) -> Result<&mut Process, Fault> {
        let process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.command, self.errors).map_err(|error| {
                Fault::new(Ending::Crash, format!("It could not start: {error}."), "")
            })?,
        };
        Ok(self.process.insert(process))
    }
}

fn overrun(allowed: Duration) -> String {
    format!(
        "No whole line came within {} ms. It is too slow, or it does not flush its output.",
        allowed.as_millis()
    )
}
