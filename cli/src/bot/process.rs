//! A bot's running program, which can neither block this one nor outlive its game.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::command::BotCommand;
use super::error_tail::ErrorTail;
#[cfg(target_os = "linux")]
use super::orphans::Orphans;

/// A line is cut off here, so that a flood takes no memory.
const LONGEST_LINE: u64 = 4096;
const LAST_WORDS: Duration = Duration::from_millis(50);
/// A program that runs with other rights than the user's cannot be killed.
const LONGEST_END: Duration = Duration::from_secs(2);

/// Where a bot's standard error goes.
#[derive(Clone, Copy)]
pub enum Errors {
    Kept,
    Shown,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    errors: Option<ErrorTail>,
    #[cfg(target_os = "linux")]
    orphans: Orphans,
}

impl Process {
    pub fn start(bot: &BotCommand, errors: Errors) -> io::Result<Process> {
        let mut command = Command::new(&bot.program);
        command.args(&bot.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(match errors {
            Errors::Kept => Stdio::piped(),
            Errors::Shown => Stdio::inherit(),
        });
        #[cfg(target_os = "linux")]
        let orphans = Orphans::of(&mut command)?;
        let mut child = with_its_children(command)?.spawn()?;
        Ok(Process {
            input: child.stdin().take(),
            output: BufReader::new(child.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?),
            errors: child.stderr().take().map(ErrorTail::follow),
            child,
            #[cfg(target_os = "linux")]
            orphans,
        })
    }

    /// Writes `question`, and adds the next line to `answer`, which stays empty if the output has
    /// ended. If this is cancelled, `answer` has what came so far.
    pub async fn ask(&mut self, question: &str, answer: &mut Vec<u8>) {
        let mut line = (&mut self.output).take(LONGEST_LINE);
        let exchange = async {
            if let Some(input) = &mut self.input {
                // A bot that has closed its input may still have answered.
                let _ = input.write_all(question.as_bytes()).await;
            }
            line.read_until(b'\n', answer).await
        };
        tokio::select! {
            _ = exchange => return,
            _ = self.child.inner_mut().wait() => {}
        }
        // It may have answered first. But a child of its own could keep the output open for ever.
        let _ = timeout(LAST_WORDS, line.read_until(b'\n', answer)).await;
    }

    /// How the program ended, if it does so `within` this time.
    pub async fn status(&mut self, within: Duration) -> Option<ExitStatus> {
        timeout(within, self.child.inner_mut().wait()).await.ok()?.ok()
    }

    /// Closes its input, and after `grace` kills whatever is left. Returns the end of its standard
    /// error, if that was kept.
    pub async fn end(mut self, grace: Duration) -> String {
        if !grace.is_zero() {
            self.input = None;
            self.status(grace).await;
        }
        let _ = self.child.start_kill();
        let _ = timeout(LONGEST_END, self.child.wait()).await;
        #[cfg(target_os = "linux")]
        self.orphans.end();
        match self.errors {
            Some(errors) => errors.finish().await,
            None => String::new(),
        }
    }
}

/// Makes killing the command kill what it has started too.
fn with_its_children(command: Command) -> io::Result<CommandWrap> {
    let mut command = CommandWrap::from(command);
    command.wrap(KillOnDrop);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::tokio::JobObject);
    // For when this program is itself killed.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    command.wrap(process_wrap::tokio::PropagateThreadDeath::new(nix::sys::signal::SIGKILL as i32)?);
    Ok(command)
}
