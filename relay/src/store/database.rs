//! Runs queries, and tells [`Health`] how they went.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, Params, Row, ffi};
use tictactoe_core::connection::Millis;

use super::error::{OpenError, StoreError};
use super::file::{self, Files};
use crate::health::{Fault, Health};
use crate::metrics::Metrics;

/// How long a write waits for another program's lock. It is short because every room waits too, and
/// after a failed write there is no wait at all.
const BUSY_TIMEOUT: Duration = Duration::from_millis(20);
/// A test write as large as the largest batch of moves, so that it fails wherever they would.
const PROBE: &str = "REPLACE INTO probe VALUES (1, randomblob(256 * 1024))";
/// The first commit to a log, new or checkpointed, flushes more than once. This one takes that cost in
/// place of a move.
const SMALLEST_WRITE: &str = "UPDATE totals SET probes = probes + 1";
/// The length of the log, in pages, from which it is copied into the database and started over.
const CHECKPOINT_FROM: i64 = 4_096;
const CHECK_EVERY: Millis = 1_000;
/// Room for every statement that the relay runs.
const CACHED_STATEMENTS: usize = 64;

// Fields drop in this order: closing the connection tidies the log, under the files' lock.
pub struct Database {
    db: Connection,
    files: Option<Files>,
    health: Arc<Health>,
    pub(super) metrics: Arc<Metrics>,
    next_check: Cell<Millis>,
}

impl Database {
    /// Opens a file, or with `None` a database in memory.
    pub fn open(
        path: Option<&Path>,
        health: Arc<Health>,
        metrics: Arc<Metrics>,
    ) -> Result<Database, OpenError> {
        let name = path.unwrap_or(Path::new(":memory:"));
        let (db, files) = file::open(path).map_err(|cause| cause.at(name))?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let _ = db.busy_timeout(BUSY_TIMEOUT);
        let database = Database { db, files, health, metrics, next_check: Cell::new(0) };
        // On a full disk the relay still starts, and `/healthz` says why it cannot write.
        let _ = database.write(|db| run(db, SMALLEST_WRITE, []));
        Ok(database)
    }

    /// Runs a query, and returns each row as `convert` makes it.
    pub(super) fn read<T>(
        &self,
        sql: &str,
        values: impl Params,
        convert: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        let query = self.db.prepare_cached(sql);
        query.and_then(|mut query| query.query_map(values, convert)?.collect()).map_err(|error| {
            self.report(Fault::Read, &error);
            StoreError::Read
        })
    }

    /// Runs one transaction, and returns once it is on the disk.
    pub(super) fn write<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.check_files()?;
        let is_failing = self.health.has(Fault::Write);
        let _ = self.db.busy_timeout(if is_failing { Duration::ZERO } else { BUSY_TIMEOUT });
        let began = Instant::now();
        let result = transact(&self.db, change);
        self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
        result.map_err(|error| {
            if error.sqlite_extended_error_code() == Some(ffi::SQLITE_IOERR_FSYNC) {
                // The change is in the log until it is overwritten, and a crash would bring it back.
                let _ = transact(&self.db, |db| run(db, SMALLEST_WRITE, []));
            }
            self.report(Fault::Write, &error);
            StoreError::Write
        })
    }

    /// Keeps the log short, and looks for faults that have come or gone, so that `/healthz` changes
    /// even if nobody writes.
    pub fn maintain(&self, now: Millis) {
        if now < self.next_check.get() {
            return;
        }
        self.next_check.set(now + CHECK_EVERY);
        if self.check_files().is_err() {
            return;
        }
        if self.health.has(Fault::Write) || self.health.has(Fault::Read) {
            // On a full disk, starting the log over frees its space.
            let _ = self.checkpoint("PASSIVE");
            if self.write(|db| run(db, PROBE, [])).is_ok() {
                self.health.clear(Fault::Write);
                self.health.clear(Fault::Read);
            }
        } else if self.checkpoint("NOOP").is_ok_and(|pages| pages >= CHECKPOINT_FROM) {
            match self.checkpoint("PASSIVE") {
                Ok(_) => drop(self.write(|db| run(db, SMALLEST_WRITE, []))),
                Err(error) => self.report(Fault::Write, &error),
            }
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.health.has(Fault::Damaged)
    }

    /// Whether writes have failed, and have not been seen to work since.
    pub fn is_unwritable(&self) -> bool {
        self.health.has(Fault::Write) || self.health.has(Fault::Gone)
    }

    #[cfg(feature = "simulation")]
    pub fn execute(&self, sql: &str) -> rusqlite::Result<()> {
        self.db.execute_batch(sql)
    }

    #[cfg(feature = "simulation")]
    pub fn fail_writes(&self, fail: bool) {
        let _ = self.db.pragma_update(None, "query_only", fail);
    }

    /// Runs a checkpoint in one of SQLite's modes, and returns how many pages the log has.
    fn checkpoint(&self, mode: &str) -> rusqlite::Result<i64> {
        self.db.query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| row.get(1))
    }

    fn check_files(&self) -> Result<(), StoreError> {
        if let Some(Err(cause)) = self.files.as_ref().map(Files::check) {
            self.health.raise(Fault::Gone, cause);
            return Err(StoreError::Write);
        }
        self.health.clear(Fault::Gone);
        Ok(())
    }

    /// Raises a fault. Damage does not heal, so it has its own, which stays until a restart.
    fn report(&self, fault: Fault, error: &rusqlite::Error) {
        let code = error.sqlite_error_code();
        let is_damage = matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase));
        self.health.raise(if is_damage { Fault::Damaged } else { fault }, error);
    }
}

/// Runs a statement, and returns the number of rows that it changed.
pub fn run(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

/// Runs `change` in a transaction. rusqlite's would compile `BEGIN` and `COMMIT` anew every time.
fn transact<T>(
    db: &Connection,
    change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let result = run(db, "BEGIN IMMEDIATE", [])
        .and_then(|_| change(db))
        .and_then(|value| run(db, "COMMIT", []).map(|_| value));
    if !db.is_autocommit() {
        run(db, "ROLLBACK", [])?;
    }
    result
}
