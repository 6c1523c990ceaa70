//! A bot in one game: its moves, and the name of whatever goes wrong.

use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tictactoe_core::rules::{AnyGame, NoLine, Point, Rules};

use super::command::BotCommand;
use super::diagnosis;
use super::dialect::{Dialect, Terms};
use super::fault::{CHARACTERS_KEPT, Ending, Fault};
use crate::process::{Ended, Process};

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

pub struct Move {
    pub point: Point,
    pub took: Duration,
}

/// What passed between a bot and this program in one game, besides its moves.
#[derive(Default)]
pub struct Transcript {
    pub sent: String,
    /// Its standard error during each of its turns.
    pub errors: Vec<String>,
}

/// A bot in one game. Its program starts at its first turn, so that starting takes none of the
/// opponent's time.
pub struct Bot {
    command: BotCommand,
    terms: Terms,
    process: Option<Process>,
    transcript: Transcript,
}

impl Bot {
    pub fn new(command: BotCommand, terms: Terms) -> Bot {
        Bot { command, terms, process: None, transcript: Transcript::default() }
    }

    /// Finds out whether a command can start, by starting it and ending it at once.
    pub async fn check(command: &BotCommand) -> Result<()> {
        let mut bot = Bot::new(command.clone(), Terms { seed: 0, no_line: NoLine::Tie });
        bot.command.launch.shows_errors = false;
        bot.start().await?.end(Duration::ZERO).await;
        Ok(())
    }

    /// Whether it would be asked about a game without having been told how that began. CodinGame's
    /// protocol gives only the last move.
    pub fn would_miss_moves(&self, game: &AnyGame) -> bool {
        self.command.dialect == Dialect::CodinGame && self.process.is_none() && game.turn() > 1
    }

    /// Asks for a move. After an error, or if this is cancelled, the bot can only be finished.
    ///
    /// # Errors
    /// A [`Fault`] is the bot's. Anything else is this program's own trouble.
    pub async fn choose(&mut self, game: &AnyGame, time: MoveTime) -> Result<Move> {
        let allowed = self.allowed(time);
        let dialect = self.command.dialect;
        let question = dialect.question(game, time.stated.as_millis() as u32, self.terms);
        self.transcript.sent += &question;
        let process = self.ready_for_a_turn().await?;
        let mut stopwatch = process.stopwatch();
        let mut answer = Vec::new();
        let is_late = stopwatch.allow(allowed, process.ask(&question, &mut answer)).await.is_none();
        let answer = String::from_utf8_lossy(&answer);
        let fault = if is_late {
            Fault::new(Ending::Time, overrun(allowed), &answer)
        } else if answer.is_empty() {
            Fault::new(Ending::Crash, "It closed its standard output.", "")
        } else {
            match dialect.read(game, &answer) {
                Ok(point) => return Ok(Move { point, took: stopwatch.used }),
                Err(fault) => fault,
            }
        };
        Err(self.end_after(fault).await.into())
    }

    /// Ends the program and all that it started.
    pub async fn finish(mut self) -> Transcript {
        // CodinGame never closes a bot's input, and most of its bots spin or fail if that happens.
        let grace = if self.command.dialect == Dialect::CodinGame { Duration::ZERO } else { GRACE };
        if let Some(process) = self.process {
            self.transcript.errors = process.end(grace).await.errors;
        }
        self.transcript
    }

    fn allowed(&self, time: MoveTime) -> Duration {
        let start_up = if self.process.is_none() { START_UP } else { Duration::ZERO };
        let given = time.stated + start_up;
        // CodinGame lets a bot overrun by up to half, and many of its bots count on that.
        let overrun =
            if self.command.dialect == Dialect::CodinGame { given / 2 } else { Duration::ZERO };
        given + overrun + time.margin
    }

    async fn ready_for_a_turn(&mut self) -> Result<&mut Process> {
        let process = match self.process.take() {
            Some(mut process) => {
                process.begin_part().await;
                process
            }
            None => self.start().await?,
        };
        Ok(self.process.insert(process))
    }

    async fn start(&mut self) -> Result<Process> {
        let mut launch = self.command.launch.clone();
        let dialect = self.command.dialect;
        let started = async {
            let scratch = TempDir::new()?;
            dialect.prepare(&mut launch, scratch.path())?;
            Process::start(&launch, scratch).await
        };
        let started = started.await;
        started
            .with_context(|| format!("cannot start `{}`", shell_words::join(self.command.words())))
    }

    /// Ends the program, and completes the fault with what its end shows.
    async fn end_after(&mut self, mut fault: Fault) -> Fault {
        let grace = if fault.ending == Ending::Crash { GRACE } else { Duration::ZERO };
        let ended = match self.process.take() {
            Some(process) => process.end(grace).await,
            None => Ended::default(),
        };
        let errors = ended.errors.last().cloned().unwrap_or_default();
        if matches!(fault.ending, Ending::Crash | Ending::Time)
            && let Some(reason) = death(&ended, &errors)
        {
            fault.ending = Ending::Crash;
            fault.report.reason = reason;
        }
        if self.command.launch.confinement.is_some()
            && let Some(denial) = diagnosis::denial(&errors, &fault.report.reason)
        {
            fault.report.reason = format!("{denial} {}", fault.report.reason);
        }
        fault.report.stderr = errors;
        self.transcript.errors = ended.errors;
        fault
    }
}

/// Why a program is dead, if it was so before it was ended.
fn death(ended: &Ended, errors: &str) -> Option<String> {
    if let Some(excess) = &ended.excess {
        return Some(format!("It is confined, and was ended for taking more than {excess}."));
    }
    let status = ended.status?;
    Some(match diagnosis::error_line(errors) {
        Some(line) => {
            let line = String::from_iter(line.chars().take(CHARACTERS_KEPT));
            format!("It ended without answering ({status}): {line}")
        }
        None => format!("It ended without answering ({status})."),
    })
}

fn overrun(allowed: Duration) -> String {
    format!(
        "No whole line came within {} ms. It is too slow, or it does not flush its output.",
        allowed.as_millis()
    )
}
