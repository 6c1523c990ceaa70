//! A program that is running.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::ChildStdin;
use tokio::time::timeout;

use super::confinement::Warden;
use super::error_log::ErrorLog;
use super::launch::Launch;
use super::spawn::{Child, Output, spawn};
use super::stopwatch::Stopwatch;

/// A line is cut off here, so that a flood takes no memory.
const LONGEST_LINE: u64 = 4096;
const LAST_WORDS: Duration = Duration::from_millis(50);
/// A program that runs with other rights than the user's cannot be killed.
const LONGEST_END: Duration = Duration::from_secs(2);

pub struct Process {
    child: Child,
    id: u32,
    input: Option<ChildStdin>,
    output: BufReader<Output>,
    errors: ErrorLog,
    warden: Option<Warden>,
    _scratch: TempDir,
}

/// What is known of a program once it has gone.
#[derive(Default)]
pub struct Ended {
    /// How it ended, unless it was still running and had to be killed.
    pub status: Option<ExitStatus>,
    /// What it took too much of, if it was killed for that.
    pub excess: Option<String>,
    /// Its standard error, parted at each [`Process::begin_part`].
    pub errors: Vec<String>,
}

impl Process {
    /// Starts a program. `scratch` is the folder in which it may write.
    pub async fn start(launch: &Launch, scratch: TempDir) -> io::Result<Process> {
        let (mut child, output) = spawn(launch, scratch.path()).await?;
        let id = child.0.id().ok_or(io::ErrorKind::NotFound)?;
        let errors = child.0.stderr().take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Process {
            input: child.0.stdin().take(),
            output: BufReader::new(output),
            errors: ErrorLog::follow(errors, launch.shows_errors),
            warden: launch.confinement.as_ref().map(|_| Warden::watch(id, scratch.path())),
            child,
            id,
            _scratch: scratch,
        })
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::new(self.id)
    }

    /// Keeps what it writes to standard error from now on apart from what came before.
    pub async fn begin_part(&mut self) {
        self.errors.begin_part().await;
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
            _ = self.child.0.inner_mut().wait() => {}
        }
        // It may have answered first. But a child of its own could keep the output open for ever.
        let _ = timeout(LAST_WORDS, line.read_until(b'\n', answer)).await;
    }

    /// Closes its input, and gives it `grace` to end by itself. Then kills whatever is left.
    pub async fn end(mut self, grace: Duration) -> Ended {
        if !grace.is_zero() {
            self.input = None;
        }
        let status = self.stopwatch().allow(grace, self.child.0.inner_mut().wait()).await;
        let _ = self.child.0.start_kill();
        let _ = timeout(LONGEST_END, self.child.0.wait()).await;
        Ended {
            status: status.and_then(Result::ok),
            excess: self.warden.and_then(Warden::excess),
            errors: self.errors.finish().await,
        }
    }
}
