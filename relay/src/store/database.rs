//! Runs queries, and tells [`Health`] how they went.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, Params, Row};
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
const CHECK_EVERY: Millis = 1_000;
/// Room for every statement that the relay runs.
const CACHED_STATEMENTS: usize = 64;

// Fields drop in this order: the last connection to close tidies the log, under the lock.
pub struct Database {
    files: Option<Files>,
    db: Connection,
    _lock: Option<File>,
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
        let (db, on_disk) = file::open(path, health.clone()).map_err(|cause| cause.at(name))?;
        let (files, _lock) = on_disk.unzip();
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let _ = db.busy_timeout(BUSY_TIMEOUT);
        Ok(Database { files, db, _lock, health, metrics, next_check: Cell::new(0) })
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

    /// Runs one transaction.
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
        if let Some(files) = &self.files {
            files.flusher.note_write();
        }
        result.map_err(|error| {
            self.report(Fault::Write, &error);
            StoreError::Write
        })
    }

    /// Looks for faults that have come or gone, so that `/healthz` changes even if nobody writes.
    pub fn check_health(&self, now: Millis) {
        if now < self.next_check.get() {
            return;
        }
        self.next_check.set(now + CHECK_EVERY);
        let faults = [Fault::Write, Fault::Read];
        if self.check_files().is_ok()
            && faults.iter().any(|&fault| self.health.has(fault))
            && self.write(|db| run(db, PROBE, [])).is_ok()
        {
            faults.into_iter().for_each(|fault| self.health.clear(fault));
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
