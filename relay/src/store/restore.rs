//! Puts a backup in place of the database. Whenever it stops, one of the two is there whole.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

use super::error::{Cause, OpenError};
use super::expiry;
use super::file::{self, beside, connect};

/// The endings of the files in which SQLite keeps changes that belong to the database beside them.
const LOGS: [&str; 2] = ["-wal", "-journal"];

/// Where SQLite's header has a 2 if the database has a `-wal`.
const LOG_MODE_AT: usize = 18;

/// What a restore did.
#[derive(Debug)]
pub struct Restored {
    /// How many rooms the database now holds, tournaments' games included.
    pub rooms: u32,
    /// How many tournaments it holds.
    pub tournaments: u32,
    /// Where the database that was replaced is kept, if there was one.
    pub replaced: Option<PathBuf>,
}

/// Replaces the database at `data` with the file `backup`, once that has been checked. If `backup`
/// is a plain copy of a database, what is in the log beside it is restored too. Both are only read.
///
/// # Errors
/// A relay is using the database, the backup is not a sound one, or the folder cannot be written. The
/// database then holds what it did.
pub fn restore(data: &Path, backup: &Path) -> Result<Restored, OpenError> {
    let mut file = File::open(backup).map_err(|error| Cause::Io(error).at(backup))?;
    // A log lies beside the file that a link leads to.
    let backup = fs::canonicalize(backup).unwrap_or_else(|_| backup.to_owned());
    let mut copy_with_logs = |copy: &Path| {
        io::copy(&mut file, &mut File::create(copy)?)?;
        for log in LOGS.into_iter().filter(|log| beside(&backup, log).exists()) {
            io::copy(
                &mut File::open(beside(&backup, log))?,
                &mut File::create(beside(copy, log))?,
            )?;
        }
        Ok(())
    };
    let copy_to = |copy: &Path| copy_with_logs(copy).map_err(Cause::Copy);
    replace(data, copy_to).map_err(|cause| cause.at(data))
}

/// Does the same as [`restore`], with a backup that is read from a stream.
///
/// # Errors
/// The same as for [`restore`], or the backup is a plain copy, whose log cannot come with it.
pub fn restore_stream(data: &Path, mut backup: impl Read) -> Result<Restored, OpenError> {
    let copy_to = |copy: &Path| {
        io::copy(&mut backup, &mut File::create(copy)?).map_err(Cause::Copy)?;
        if uses_a_log(copy)? {
            return Err(Cause::BadBackup(Box::new(Cause::PlainCopy)));
        }
        Ok(())
    };
    replace(data, copy_to).map_err(|cause| cause.at(data))
}

fn uses_a_log(database: &Path) -> io::Result<bool> {
    let mut header = Vec::new();
    File::open(database)?.take(LOG_MODE_AT as u64 + 1).read_to_end(&mut header)?;
    Ok(header.get(LOG_MODE_AT) == Some(&2))
}

fn replace(
    data: &Path,
    copy_backup_to: impl FnOnce(&Path) -> Result<(), Cause>,
) -> Result<Restored, Cause> {
    let data = fs::canonicalize(data).or_else(|_| std::path::absolute(data))?;
    let folder = file::writable_folder(&data)?;
    let _lock = file::lock(&data)?;
    file::check_log_has_database(&data)?;
    let workspace = fresh_workspace(&data, &folder)?;
    let new = NamedTempFile::new_in(&workspace)?;
    copy_backup_to(new.path())?;
    let mut restored = prepare(&new).map_err(|cause| Cause::BadBackup(Box::new(cause)))?;
    new.as_file().sync_all()?;

    let like = if data.exists() { &data } else { &folder };
    give_to_owner_of(like, new.path());
    give_to_owner_of(like, &beside(&data, ".lock"));
    if data.exists() {
        let kept = set_aside(&data, &folder)?;
        give_to_owner_of(like, &kept);
        give_to_owner_of(like, &beside(&kept, "-wal"));
        restored.replaced = Some(kept);
    }
    // SQLite would apply the old database's log to the new one.
    for suffix in LOGS.into_iter().chain(["-shm"]).filter(|suffix| beside(&data, suffix).exists()) {
        fs::remove_file(beside(&data, suffix))?;
    }
    sync(&folder)?;
    new.persist(&data).map_err(|failure| failure.error)?;
    sync(&folder)?;
    Ok(restored)
}

/// Makes a folder that always has the same name, so that a restore clears up after one that was
/// killed.
fn fresh_workspace(data: &Path, folder: &Path) -> io::Result<TempDir> {
    let path = beside(data, ".partial");
    let _ = fs::remove_dir_all(&path);
    let name = path.file_name().unwrap_or_default();
    tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(folder)
}

/// Checks the copy of a backup, and makes it one file of today's schema.
fn prepare(copy: &NamedTempFile) -> Result<Restored, Cause> {
    if copy.as_file().metadata()?.len() == 0 {
        return Err(Cause::Empty);
    }
    file::check_signature(copy.reopen()?)?;
    let mut db = connect(copy.path())?;
    file::check_whole_pages(&db, copy.path())?;
    // This takes the log into the database, and deletes it.
    db.pragma_update(None, "journal_mode", "DELETE")?;
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Cause::Damaged);
    }
    file::migrate(&mut db)?;
    db.execute(expiry::FORGET_DATE, [])?;
    let count = |sql| db.query_row(sql, [], |row| row.get(0));
    Ok(Restored {
        rooms: count("SELECT count(*) FROM rooms")?,
        tournaments: count("SELECT count(*) FROM tournaments")?,
        replaced: None,
    })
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
