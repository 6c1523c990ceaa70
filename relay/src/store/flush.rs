//! Flushes the write-ahead log to disk on a thread of its own, so that moves do not wait for the
//! disk. How often it does so is what a power cut can lose.
//!
//! A checkpoint copies the log into the database. The next commit then starts the log over, and
//! that one must wait for the disk, so a short log is only flushed and not checkpointed. Under
//! constant writes a checkpoint never catches up, so at `LARGEST_LOG` a commit does the rest
//! itself. Shortly before, this thread hurries, to leave that commit little to do.

use std::error::Error;
use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

use crate::health::{Fault, Health};

/// Lengths of the log, in pages.
pub const LARGEST_LOG: i64 = 65_536;
const HURRY_FROM: i64 = LARGEST_LOG - 4_096;
const CHECKPOINT_FROM: i64 = 16_384;

const FLUSH_EVERY: Duration = Duration::from_millis(250);
const IN_A_HURRY: Duration = Duration::from_millis(20);

pub struct Flusher {
    written: Arc<AtomicBool>,
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Flusher {
    /// Starts the thread. `db` is a second connection to the database. SQLite holds no lock on
    /// the `log`, so a second handle to that does no harm.
    pub fn start(db: Connection, log: File, health: Arc<Health>) -> io::Result<Flusher> {
        let (written, (stop, stopped)) = (Arc::new(AtomicBool::new(true)), mpsc::channel());
        let disk = Disk { db, log, health, written: Arc::clone(&written) };
        let thread = thread::Builder::new().name("flush".into());
        let thread = thread.spawn(move || disk.flush_until(&stopped))?;
        Ok(Flusher { written, running: Some((stop, thread)) })
    }

    pub fn note_write(&self) {
        self.written.store(true, Ordering::Relaxed);
    }
}

impl Drop for Flusher {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Disk {
    db: Connection,
    log: File,
    health: Arc<Health>,
    written: Arc<AtomicBool>,
}

impl Disk {
    fn flush_until(&self, stopped: &Receiver<()>) {
        let mut pause = FLUSH_EVERY;
        while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            pause = FLUSH_EVERY;
            if self.written.swap(false, Ordering::Relaxed) || self.health.has(Fault::Flush) {
                match self.flush() {
                    Ok(HURRY_FROM..) => pause = IN_A_HURRY,
                    Ok(_) => {}
                    Err(error) => self.health.raise(Fault::Flush, error),
                }
            }
        }
    }

    /// Flushes the log, checkpoints it if need be, and returns its length.
    fn flush(&self) -> Result<i64, Box<dyn Error>> {
        self.log.sync_data()?;
        let (length, _) = self.checkpoint("NOOP")?;
        // After a failed flush the system may call pages clean that it never wrote, so they must be
        // written anew. On a full disk, starting the log over frees its space.
        let is_in_trouble = self.health.has(Fault::Flush) || self.health.has(Fault::Write);
        if length >= CHECKPOINT_FROM || is_in_trouble {
            // A reader, such as a backup, can hold part of the log back.
            let (_, copied) = self.checkpoint("PASSIVE")?;
            if copied >= length {
                self.health.clear(Fault::Flush);
            }
        }
        Ok(length)
    }

    /// Runs a checkpoint. Returns the pages in the log, and how many of them are in the database.
    fn checkpoint(&self, mode: &str) -> rusqlite::Result<(i64, i64)> {
        let pragma = format!("PRAGMA wal_checkpoint({mode})");
        self.db.query_row(&pragma, [], |row| Ok((row.get(1)?, row.get(2)?)))
    }
}
