//! Writes the log on a thread of its own, so that an unread standard error blocks nothing.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use tracing_subscriber::EnvFilter;

/// Beyond this many unwritten lines, new ones are lost.
const MOST_LINES: usize = 1_000;
/// How long a caller waits for its line if none is queued, so that it is out before any crash.
const WRITE_TIMEOUT: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Log {
    /// A line stays at the front until it has been written.
    lines: Mutex<VecDeque<Vec<u8>>>,
    changed: Condvar,
}

impl Log {
    /// Sends `tracing` to standard error, filtered by `RUST_LOG`.
    pub fn start() -> io::Result<Arc<Log>> {
        let log = Arc::new(Log::default());
        let writer = Arc::clone(&log);
        thread::Builder::new().name("log".into()).spawn(move || writer.write_for_ever())?;
        let wanted = std::env::var("RUST_LOG").ok().filter(|wanted| !wanted.is_empty());
        // Warnings come first, so that only a level that was really given turns them off.
        let filter = EnvFilter::new(format!("warn,{}", wanted.as_deref().unwrap_or("relay=info")));
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(Arc::clone(&log)).init();
        Ok(log)
    }

    /// Writes a line whatever the filter is.
    pub fn say(&self, line: &str) {
        self.push(format!("{line}\n").into_bytes());
    }

    fn push(&self, line: Vec<u8>) {
        let mut lines = self.lines();
        if lines.len() < MOST_LINES {
            lines.push_back(line);
            self.changed.notify_all();
        }
        if lines.len() == 1 {
            drop(self.changed.wait_timeout_while(lines, WRITE_TIMEOUT, |lines| !lines.is_empty()));
        }
    }

    fn write_for_ever(&self) {
        loop {
            let lines = self.changed.wait_while(self.lines(), |lines| lines.is_empty());
            let line = lines.unwrap_or_else(PoisonError::into_inner).front().cloned();
            let _ = io::stderr().write_all(&line.unwrap_or_default());
            self.lines().pop_front();
            self.changed.notify_all();
        }
    }

    fn lines(&self) -> MutexGuard<'_, VecDeque<Vec<u8>>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
