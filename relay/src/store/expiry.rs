//! The queries that renew rooms and tournaments, or delete them.

use rusqlite::{Connection, Row, params};
use tictactoe_core::RoomCode;

use super::database::run;
use super::record::{Expiries, UnixMillis};
use super::storage::{Result, Store};

/// Reads nothing but the index, so that a damaged page of rooms cannot stop the search.
const EXPIRED_ROOMS: &str = "
    SELECT expires, id FROM rooms WHERE (expires, id) > (?1, ?2) AND expires <= ?3
    ORDER BY expires, id LIMIT ?4";
const CODE_OF_ROW: &str = "SELECT code FROM rooms WHERE id = ?1";
const DELETE_ROOM: &str = "DELETE FROM rooms WHERE id = ?1";
const RENEW_ROOM: &str = "UPDATE rooms SET expires = ?2 WHERE code = ?1 AND expires < ?2";
const RENEW_TOURNAMENT: &str =
    "UPDATE tournaments SET expires = ?2 WHERE code = ?1 AND expires < ?2";
const EXPIRED_TOURNAMENT: &str =
    "SELECT code FROM tournaments WHERE expires <= ?1 ORDER BY expires LIMIT 1";
const DELETE_TOURNAMENT: &str = "DELETE FROM tournaments WHERE code = ?1";
const SPENT_ROUND: &str = "SELECT tournament, round FROM spent_rounds LIMIT 1";
const SPENT_GAMES: &str = "SELECT room FROM games WHERE tournament = ?1 AND round <= ?2 LIMIT ?3";
const FORGET_SPENT_ROUND: &str = "DELETE FROM spent_rounds WHERE tournament = ?1";
const EXPIRY_OF_ROOM: &str = "SELECT expires FROM rooms WHERE code = ?1";
const EXPIRE_ROOM: &str = "UPDATE rooms SET expires = 0 WHERE code = ?1";
const DELETE_GAME: &str = "DELETE FROM games WHERE room = ?1";

/// A database with no date is new to this relay, which then renews all that it holds.
pub const FORGET_DATE: &str = "UPDATE totals SET date = NULL";
const SAVE_DATE: &str = "UPDATE totals SET date = ?1";
/// Leaves out the games of spent rounds, whose expiry is 0.
const RENEW_EVERY_ROOM: &str = "UPDATE rooms SET expires = ?1 WHERE expires > 0 AND expires < ?1";
const RENEW_EVERY_TOURNAMENT: &str = "UPDATE tournaments SET expires = ?1 WHERE expires < ?1";
const RENEW_EVERY_CLUB: &str =
    "UPDATE tournaments SET expires = ?1 WHERE expires < ?1 AND (round > 1 OR stage = 'finished')";

/// A room that is past its expiry. The search for more can go on from it.
#[derive(Clone, Copy)]
pub struct Expired {
    expires: UnixMillis,
    row: i64,
}

impl Store {
    /// Returns the next rooms that had expired by `date`.
    pub fn expired_rooms(
        &self,
        after: Option<Expired>,
        date: UnixMillis,
        most: u32,
    ) -> Result<Vec<Expired>> {
        let after = after.unwrap_or(Expired { expires: UnixMillis::MIN, row: 0 });
        let read = |row: &Row| Ok(Expired { expires: row.get(0)?, row: row.get(1)? });
        self.db.read(EXPIRED_ROOMS, params![after.expires, after.row, date, most], read)
    }

    /// Deletes rooms, apart from those in use and those on a damaged page.
    pub fn delete_rooms(&self, rooms: &[Expired], in_use: impl Fn(RoomCode) -> bool) -> Result<()> {
        let is_idle = |&row: &i64| {
            self.codes(CODE_OF_ROW, [row]).is_ok_and(|code| !code.into_iter().any(&in_use))
        };
        let idle: Vec<i64> = rooms.iter().map(|room| room.row).filter(is_idle).collect();
        if !idle.is_empty() {
            self.db.write(|db| {
                idle.iter().try_for_each(|row| run(db, DELETE_ROOM, [row]).map(drop))
            })?;
            self.update_room_gauge();
        }
        Ok(())
    }

    pub fn expired_tournament(&self, date: UnixMillis) -> Result<Option<RoomCode>> {
        Ok(self.codes(EXPIRED_TOURNAMENT, [date])?.pop())
    }

    pub fn delete_tournament(&self, code: RoomCode) -> Result<()> {
        self.db.write(|db| delete_tournament(db, code))
    }

    /// Lets a few rooms expire that belong to a tournament that has gone, or to a round from before
    /// rounds were kept.
    /// Returns whether there was such a round.
    pub fn release_spent_games(&self, most: u32) -> Result<bool> {
        let read = |row: &Row| Ok((row.get::<_, String>(0)?, row.get::<_, i64>(1)?));
        let Some((code, round)) = self.db.read(SPENT_ROUND, [], read)?.pop() else {
            return Ok(false);
        };
        let rooms =
            self.db.read(SPENT_GAMES, (&code, round, most), |row| row.get::<_, String>(0))?;
        // A write to a damaged page would fail them all, every time.
        let is_sound = |room: &&String| self.db.read(EXPIRY_OF_ROOM, [room], |_| Ok(())).is_ok();
        let sound = Vec::from_iter(rooms.iter().filter(is_sound));
        self.db.write(|db| {
            sound.iter().try_for_each(|room| run(db, EXPIRE_ROOM, [room]).map(drop))?;
            rooms.iter().try_for_each(|room| run(db, DELETE_GAME, [room]).map(drop))?;
            if rooms.is_empty() {
                run(db, FORGET_SPENT_ROUND, [&code])?;
            }
            Ok(true)
        })
    }

    /// Returns the date when the relay last ran.
    pub fn date(&self) -> Option<UnixMillis> {
        self.db.read("SELECT date FROM totals", [], |row| row.get(0)).ok()?.pop()?
    }

    pub fn save_date(&self, date: UnixMillis) -> Result<()> {
        self.db.write(|db| run(db, SAVE_DATE, [date]).map(drop))
    }

    /// Saves the date for the first time, and keeps everything until `expires` at least.
    pub fn save_first_date(&self, date: UnixMillis, expires: Expiries) -> Result<()> {
        self.db.write(|db| {
            run(db, RENEW_EVERY_ROOM, [expires.usual])?;
            run(db, RENEW_EVERY_TOURNAMENT, [expires.usual])?;
            run(db, RENEW_EVERY_CLUB, [expires.club])?;
            run(db, SAVE_DATE, [date]).map(drop)
        })
    }
}

pub fn delete_tournament(db: &Connection, code: RoomCode) -> rusqlite::Result<()> {
    run(db, DELETE_TOURNAMENT, [code.as_str()]).map(drop)
}

/// Renews the room or else the tournament that has a code.
pub fn renew(db: &Connection, code: RoomCode, expires: UnixMillis) -> rusqlite::Result<()> {
    if run(db, RENEW_ROOM, (code.as_str(), expires))? == 0 {
        run(db, RENEW_TOURNAMENT, (code.as_str(), expires))?;
    }
    Ok(())
}
