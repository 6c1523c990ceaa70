//! The queries that keep rooms and tournaments, or delete them.

use rusqlite::{Connection, Result, params};
use tictactoe_core::RoomCode;

use super::columns;
use super::database::{Database, run};
use super::error::StoreError;
use super::record::UnixMillis;

/// Reads nothing but the index, so that a damaged page of rooms cannot stop the search.
const EXPIRED_ROOMS: &str = "
    SELECT expires, id FROM rooms WHERE (expires, id) > (?1, ?2) AND expires <= ?3
    ORDER BY expires, id LIMIT ?4";
const CODE_OF_ROW: &str = "SELECT code FROM rooms WHERE id = ?1";
const DELETE_ROOM: &str = "DELETE FROM rooms WHERE id = ?1";
const RENEW_ROOM: &str = "UPDATE rooms SET expires = ?2 WHERE code = ?1 AND expires < ?2";
const RENEW_TOURNAMENT: &str =
    "UPDATE tournaments SET expires = ?2 WHERE code = ?1 AND expires < ?2";
pub const EXPIRED_TOURNAMENT: &str =
    "SELECT code FROM tournaments WHERE expires <= ?1 ORDER BY expires LIMIT 1";
pub const DELETE_TOURNAMENT: &str = "DELETE FROM tournaments WHERE code = ?1";
pub const DATE: &str = "SELECT date FROM totals";
pub const SET_DATE: &str = "UPDATE totals SET date = ?1";

/// A room that is past its expiry, and a place in the search for more.
#[derive(Clone, Copy)]
pub struct Expired {
    expires: UnixMillis,
    row: i64,
}

impl Expired {
    /// Its code, if that is one.
    pub(super) fn code(self, db: &Database) -> Result<Option<RoomCode>, StoreError> {
        Ok(db.read(CODE_OF_ROW, [self.row], |row| Ok(columns::code(row).ok()))?.pop().flatten())
    }

    pub(super) fn delete(self, db: &Connection) -> Result<()> {
        run(db, DELETE_ROOM, [self.row]).map(drop)
    }
}

pub fn expired_rooms(
    db: &Database,
    after: Option<Expired>,
    date: UnixMillis,
    most: u32,
) -> Result<Vec<Expired>, StoreError> {
    let after = after.unwrap_or(Expired { expires: UnixMillis::MIN, row: 0 });
    let values = params![after.expires, after.row, date, most];
    db.read(EXPIRED_ROOMS, values, |row| Ok(Expired { expires: row.get(0)?, row: row.get(1)? }))
}

/// A code is a room's or a tournament's, never both.
pub fn renew(db: &Connection, code: RoomCode, expires: UnixMillis) -> Result<()> {
    if run(db, RENEW_ROOM, (code.as_str(), expires))? == 0 {
        run(db, RENEW_TOURNAMENT, (code.as_str(), expires))?;
    }
    Ok(())
}
