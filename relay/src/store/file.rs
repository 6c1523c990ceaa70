//! Opens the database file, refuses one that it could harm, and notices if it is taken away.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::error::Cause;

/// A released step's statements never change. The schema's version is how many have run.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("1-rooms.sql")),
    M::up(include_str!("2-variants-and-tournaments.sql")),
    M::up(include_str!("3-swiss-and-games.sql")),
    M::up(include_str!("4-clubs-and-game-clocks.sql")),
];

/// The application id that the first migration sets, and where SQLite's header holds it.
pub const SIGNATURE: [u8; 4] = *b"TTTo";
const SIGNATURE_AT: usize = 68;

/// A move rewrites one page, so small pages make for a small log. It must precede the schema.
const BEFORE_SCHEMA: &str = "PRAGMA page_size = 1024";

/// A commit flushes the log and does nothing more: checkpoints are made between commits. A log that
/// a backup made grow is cut back.
const AFTER_SCHEMA: &str = "
    PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = 100000000";

/// The files of a database on disk.
pub struct Files {
    /// The database and its log, each with its identity when it was opened.
    opened: [(PathBuf, u64); 2],
    _lock: File,
}

impl Files {
    /// Fails if a file has been deleted or replaced, since later writes would be lost at exit.
    pub fn check(&self) -> Result<(), String> {
        match self.opened.iter().find(|(path, opened)| identity(path).ok() != Some(*opened)) {
            Some((path, _)) => Err(format!("{} is not the file that was opened", path.display())),
            None => Ok(()),
        }
    }
}

/// Opens and migrates a file, or with `None` a database in memory. The connection must close first.
pub fn open(path: Option<&Path>) -> Result<(Connection, Option<Files>), Cause> {
    let Some(path) = path else {
        let mut db = Connection::open_in_memory()?;
        return migrate(&mut db).map(|()| (db, None));
    };
    let (path, lock) = claim(path)?;
    let mut db = connect(&path)?;
    check_whole_pages(&db, &path)?;
    migrate(&mut db)?;
    // As a query, since only running it to its end reports a failure.
    db.query_one("PRAGMA journal_mode = WAL", [], |_| Ok(()))?;
    db.execute_batch(AFTER_SCHEMA)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // The first read makes the log's file.
    version(&db)?;
    let log = beside(&path, "-wal");
    let opened = [(path.clone(), identity(&path)?), (log.clone(), identity(&log)?)];
    Ok((db, Some(Files { opened, _lock: lock })))
}

/// Opens a connection that leaves the file as it found it when it closes.
pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // On macOS, a plain fsync leaves the data in the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    Ok(db)
}

/// Makes the file if need be, checks that it is ours and locks it. Returns its real path.
fn claim(path: &Path) -> Result<(PathBuf, File), Cause> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // First, since opening a database that this process is using would drop SQLite's locks on it.
    if beside(&path, ".lock").exists() {
        drop(lock(&path)?);
    }
    check_log_has_database(&path)?;
    writable_folder(&path)?;
    // For writing, since SQLite would quietly settle for reading a file that it cannot write.
    check_signature(open_or_create(&path)?)?;
    let path = fs::canonicalize(path)?;
    let lock = lock(&path)?;
    Ok((path, lock))
}

/// A log whose database has been moved away holds that database's latest changes.
pub fn check_log_has_database(path: &Path) -> Result<(), Cause> {
    let log = beside(path, "-wal");
    if size(&log) > 0 && size(path) == 0 { Err(Cause::LogAlone(log)) } else { Ok(()) }
}

/// Returns a file's folder, made if need be. SQLite makes files of its own beside a database, and
/// would blame the database if it could not.
pub fn writable_folder(file: &Path) -> Result<PathBuf, Cause> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file).to_owned();
    let blame = |error: io::Error| Cause::Folder(folder.clone(), error.kind());
    fs::create_dir_all(&folder).map_err(blame)?;
    match tempfile::tempfile_in(&folder) {
        // With a full disk, a database that is there can still be read.
        Err(error) if error.kind() != io::ErrorKind::StorageFull => Err(blame(error)),
        _ => Ok(folder),
    }
}

/// Refuses a file that is neither a relay's nor empty. Not through SQLite, which would repair it.
pub fn check_signature(file: File) -> Result<(), Cause> {
    let mut header = Vec::new();
    file.take((SIGNATURE_AT + SIGNATURE.len()) as u64).read_to_end(&mut header)?;
    let is_signed = header.get(SIGNATURE_AT..) == Some(&SIGNATURE);
    let is_ours = header.starts_with(b"SQLite format 3\0") && is_signed;
    if is_ours || header.is_empty() { Ok(()) } else { Err(Cause::Foreign) }
}

/// Refuses a file that ends within a page. SQLite would read zeros in place of the rest.
pub fn check_whole_pages(db: &Connection, path: &Path) -> Result<(), Cause> {
    let page_size: u32 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
    if size(path).is_multiple_of(page_size.into()) { Ok(()) } else { Err(Cause::CutShort) }
}

/// Locks a file beside the database: on some systems, locking that itself would shut SQLite out.
pub fn lock(path: &Path) -> Result<File, Cause> {
    let file = open_or_create(&beside(path, ".lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Cause::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Opens a file for reading and writing: Windows cannot lock one that is open for appending.
fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

pub fn migrate(db: &mut Connection) -> Result<(), Cause> {
    let from = check_version(db)?;
    let to = MIGRATIONS.len();
    let is_upgrade = (1..to).contains(&from);
    if is_upgrade {
        tracing::info!(from, to, "upgrading the database's schema; it is safe to stop");
    }
    db.execute_batch(BEFORE_SCHEMA)?;
    Migrations::from_slice(MIGRATIONS).to_latest(db).map_err(|error| match error {
        // Its own message begins with the whole script.
        rusqlite_migration::Error::RusqliteError { err, .. } if is_upgrade => Cause::Upgrade(err),
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => other.into(),
    })?;
    if is_upgrade {
        tracing::info!("upgraded the database");
    }
    Ok(())
}

/// Returns the schema's version, unless a newer relay wrote it.
fn check_version(db: &Connection) -> Result<usize, Cause> {
    let found = version(db)?;
    let known = MIGRATIONS.len();
    if found as usize > known { Err(Cause::Newer { found, known }) } else { Ok(found as usize) }
}

fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<u64> {
    fs::metadata(path).map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Returns a constant, since Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Path) -> io::Result<u64> {
    Ok(0)
}
