//! How the database can fail.

use std::io;
use std::path::{Path, PathBuf};

use tictactoe_core::{Reason, Refusal};

/// Why a database file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", .path.display())]
pub struct OpenError {
    path: PathBuf,
    cause: Cause,
}

impl OpenError {
    /// Whether another relay has the database open.
    pub fn is_in_use(&self) -> bool {
        matches!(self.cause, Cause::InUse)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("it is not a relay's database")]
    Foreign,
    #[error("another relay is using it")]
    InUse,
    #[error("it has schema version {found}, from a newer relay; this one reads up to {known}")]
    Newer { found: u32, known: usize },
    #[error(
        "it is missing or empty, but its log {} is there; put the database back, or move the log \
         away to start afresh", .0.display()
    )]
    LogAlone(PathBuf),
    #[error("it already exists")]
    Exists,
    #[error("its folder {} cannot be written: {}", .0.display(), .1)]
    Folder(PathBuf, io::ErrorKind),
    #[error("it could not be upgraded, and is as it was: {0}")]
    Upgrade(rusqlite::Error),
    #[error("the backup was refused, and nothing has changed: {0}")]
    BadBackup(Box<Cause>),
    #[error("the backup could not be copied, and nothing has changed: {0}")]
    Copy(io::Error),
    #[error("it is a plain copy, so name its file, and the -wal beside that is read too")]
    PlainCopy,
    #[error("it is empty")]
    Empty,
    #[error("it is damaged: its last page is cut short")]
    CutShort,
    #[error("it is damaged")]
    Damaged,
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0}")]
    Migration(#[from] rusqlite_migration::Error),
}

impl Cause {
    pub fn at(self, path: &Path) -> OpenError {
        OpenError { path: path.to_owned(), cause: self }
    }
}

/// A query failed. The cause has been logged, and is not sent to players.
#[derive(Clone, Copy, Debug)]
pub enum StoreError {
    Read,
    Write,
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        match error {
            StoreError::Read => Reason::ReadFailed.into(),
            StoreError::Write => Reason::WriteFailed.into(),
        }
    }
}
