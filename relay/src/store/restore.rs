//! Puts a backup in place of the database. Whenever it stops, one of the two is there whole.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{Cause, OpenError};
use super::file::{self, beside, connect};

/// Replaces the database at `data` with the `backup`, once that has been checked. Returns where the
/// database that it replaced is kept, if there was one.
///
/// # Errors
/// A relay is using the database, the backup is not a sound one, or the folder cannot be written. The
/// database then holds what it did.
pub fn restore(data: &Path, backup: impl Read) -> Result<Option<PathBuf>, OpenError> {
    replace(data, backup).map_err(|cause| cause.at(data))
}

fn replace(data: &Path, mut backup: impl Read) -> Result<Option<PathBuf>, Cause> {
    let data = fs::canonicalize(data).or_else(|_| std::path::absolute(data))?;
    let folder = file::writable_folder(&data)?;
    let _lock = file::lock(&data)?;
    file::check_log_has_database(&data)?;
    // Always the same name, so that a restore clears up after one that was killed.
    let partial = beside(&data, ".partial-restore");
    let _ = fs::remove_file(&partial);
    let name = partial.file_name().unwrap_or_default();
    let mut new = tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(&folder)?;
    io::copy(&mut backup, &mut new).map_err(Cause::Copy)?;
    check(&new).map_err(|cause| Cause::BadBackup(Box::new(cause)))?;
    new.as_file().sync_all()?;
    let like = if data.exists() { &data } else { &folder };
    let kept = data.exists().then(|| set_aside(&data, &folder)).transpose()?;
    let kept_log = kept.as_ref().map(|kept| beside(kept, "-wal"));
    for path in [&partial, &beside(&data, ".lock")].into_iter().chain(&kept).chain(&kept_log) {
        give_to_owner_of(like, path);
    }
    // SQLite would apply the old database's log to the new one.
    for log in ["-wal", "-shm", "-journal"]
        .map(|suffix| beside(&data, suffix))
        .iter()
        .filter(|it| it.exists())
    {
        fs::remove_file(log)?;
    }
    sync(&folder)?;
    new.persist(&data).map_err(|failure| failure.error)?;
    sync(&folder)?;
    Ok(kept)
}

fn check(backup: &NamedTempFile) -> Result<(), Cause> {
    if backup.as_file().metadata()?.len() == 0 {
        return Err(Cause::Empty);
    }
    file::check_signature(backup.reopen()?)?;
    let db = connect(backup.path())?;
    // A plain copy of a database asks for a log, which would be left lying beside it.
    db.pragma_update(None, "journal_mode", "DELETE")?;
    file::check_version(&db)?;
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Cause::Damaged) }
}

/// Copies the database, and leaves it needing no log. If it is too damaged for that, its log is
/// copied too.
fn set_aside(data: &Path, folder: &Path) -> Result<PathBuf, Cause> {
    let _ = connect(data).and_then(|db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));
    let mut copy =
        tempfile::Builder::new().prefix("before-restore-").suffix(".db").tempfile_in(folder)?;
    io::copy(&mut File::open(data)?, &mut copy)?;
    copy.as_file().sync_all()?;
    let log = beside(data, "-wal");
    if file::size(&log) > 0 {
        let mut log_copy = File::create(beside(copy.path(), "-wal"))?;
        io::copy(&mut File::open(log)?, &mut log_copy)?;
        log_copy.sync_all()?;
    }
    Ok(copy.keep().map_err(|failure| failure.error)?.1)
}

/// For a restore by root, of a database that belongs to a service. Nobody else may, or needs to.
#[cfg(unix)]
fn give_to_owner_of(like: &Path, path: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    let _ = fs::metadata(like).and_then(|it| chown(path, Some(it.uid()), Some(it.gid())));
}

#[cfg(not(unix))]
fn give_to_owner_of(_: &Path, _: &Path) {}

/// Windows cannot open a folder, and needs no such flush.
fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
