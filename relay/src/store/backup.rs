//! Copies a database that may be in use.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::{Connection, ErrorCode};
use tempfile::NamedTempFile;

use super::error::{Cause, OpenError};
use super::file::{SIGNATURE, check_whole_pages, connect, writable_folder};

/// Writes a complete copy of a database to a new file, which only its owner can read. A relay may
/// be using the database meanwhile, in this process or another.
///
/// # Errors
/// `data` is not a relay's database, or `copy` exists or cannot be written. No `copy` is left.
pub fn back_up(data: &Path, copy: &Path) -> Result<(), OpenError> {
    let source = open_source(data).map_err(|cause| cause.at(data))?;
    write_copy(&source, copy).map_err(|cause| cause.at(copy))
}

/// Makes the same copy as [`back_up`], as a file that has no name and goes when it is dropped. It
/// takes room in the database's folder until then.
///
/// # Errors
/// `data` is not a relay's database, or its folder cannot be written.
pub fn snapshot(data: &Path) -> Result<File, OpenError> {
    let copy = open_source(data).and_then(|source| partial_copy(&source, data));
    copy.map(NamedTempFile::into_file).map_err(|cause| cause.at(data))
}

/// Opens the database through SQLite alone: closing any other handle drops this process's locks.
fn open_source(data: &Path) -> Result<Connection, Cause> {
    let identified = connect(&fs::canonicalize(data)?).and_then(|db| {
        let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
        Ok((db, id.to_be_bytes()))
    });
    match identified {
        Ok((db, SIGNATURE)) => check_whole_pages(&db, data).map(|()| db),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(Cause::Foreign),
    }
}

/// Writes the copy under a temporary name, and renames it once it is whole and on the disk.
fn write_copy(source: &Connection, copy: &Path) -> Result<(), Cause> {
    if copy.exists() {
        return Err(Cause::Exists);
    }
    let partial = partial_copy(source, copy)?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(copy).map_err(|failure| failure.error)?;
    Ok(())
}

fn partial_copy(source: &Connection, beside: &Path) -> Result<NamedTempFile, Cause> {
    let folder = writable_folder(beside)?;
    let partial = tempfile::Builder::new().prefix("partial-backup-").tempfile_in(folder)?;
    source.execute("VACUUM INTO ?1", [partial.path().to_string_lossy()])?;
    Ok(partial)
}
