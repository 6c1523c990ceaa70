//! The store, and the queries that find rooms and tournaments.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rusqlite::{Params, Row};
use tictactoe_core::tournament::{GameNote, KeptRound, Update};
use tictactoe_core::{Fingerprint, RoomCode};

use super::database::Database;
use super::error::{OpenError, StoreError};
use super::record::{RoomRecord, Saved, Ticking, TournamentRecord};
use super::{columns, games, rooms, tournaments};
use crate::health::Health;
use crate::metrics::Metrics;

const HAS_CODE: &str =
    "SELECT 1 FROM rooms WHERE code = ?1 UNION ALL SELECT 1 FROM tournaments WHERE code = ?1";

pub type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    pub db: Database,
    /// Codes already logged as unreadable, since their players retry every few seconds.
    reported: RefCell<HashSet<RoomCode>>,
}

impl Store {
    /// Opens a file, or with `None` a database in memory.
    pub fn open(
        path: Option<&Path>,
        health: Arc<Health>,
        metrics: Arc<Metrics>,
    ) -> std::result::Result<Store, OpenError> {
        let store =
            Store { db: Database::open(path, health, metrics)?, reported: RefCell::default() };
        store.update_room_gauge();
        Ok(store)
    }

    pub fn count_rooms(&self) -> Result<u64> {
        let counts = self.db.read(rooms::COUNT, [], |row| row.get::<_, i64>(0))?;
        Ok(counts.first().map_or(0, |count| count.unsigned_abs()))
    }

    pub(super) fn update_room_gauge(&self) {
        if let Ok(count) = self.count_rooms() {
            self.db.metrics.stored_rooms.set(count as i64);
        }
    }

    pub fn has(&self, code: RoomCode) -> Result<bool> {
        Ok(!self.db.read(HAS_CODE, [code.as_str()], |_| Ok(()))?.is_empty())
    }

    pub fn room(&self, code: RoomCode) -> Result<Option<Saved<RoomRecord>>> {
        Ok(self.rows_of(code, rooms::LOAD, [code.as_str()], rooms::read)?.pop().map(Saved))
    }

    /// Returns the latest room in which a token took a seat.
    pub fn room_of(&self, token: Fingerprint) -> Result<Option<RoomCode>> {
        Ok(self.codes(rooms::OF_TOKEN, [token.0])?.pop())
    }

    pub fn ticking_rooms(&self) -> Result<Vec<Ticking>> {
        let with_time = |room: RoomCode| {
            let read = |row: &Row| Ok(row.get(0).ok().zip(row.get(1).ok()));
            let (ms_left, is_game_clock) =
                self.db.read(rooms::TIME_LEFT, [room.as_str()], read).ok()?.pop()??;
            Some(Ticking { room, ms_left, is_game_clock })
        };
        Ok(self.codes(rooms::TICKING, [])?.into_iter().filter_map(with_time).collect())
    }

    pub fn tournament(&self, code: RoomCode) -> Result<Option<Saved<TournamentRecord>>> {
        let key = [code.as_str()];
        let mut found = self.rows_of(code, tournaments::LOAD, key, tournaments::read)?;
        let Some(mut record) = found.pop() else { return Ok(None) };
        let round = (code.as_str(), record.tournament.schedule().round);
        let entrants = self.rows_of(code, tournaments::ENTRANTS, key, tournaments::read_entrant)?;
        let heats = self.rows_of(code, games::HEATS, key, games::read_heat)?;
        let games = self.rows_of(code, games::GAMES, round, games::read_game)?;
        let earlier = self.rows_of(code, games::ROUNDS, key, games::read_round)?;
        (earlier.into_iter().map(Update::Keep))
            .chain(entrants.into_iter().map(Update::Entrant))
            .chain(heats.into_iter().map(Update::Heat))
            .chain(games.into_iter().map(Update::GameBegun))
            .for_each(|update| record.tournament.apply(update));
        Ok(Some(Saved(record)))
    }

    /// Returns one of a tournament's earlier rounds, with its games.
    pub fn kept_round(
        &self,
        code: RoomCode,
        number: u32,
    ) -> Result<Option<(KeptRound, Vec<GameNote>)>> {
        let key = (code.as_str(), number);
        let Some(round) = self.rows_of(code, games::ROUND, key, games::read_round)?.pop() else {
            return Ok(None);
        };
        Ok(Some((round, self.rows_of(code, games::GAMES, key, games::read_game)?)))
    }

    pub fn tournament_hosted_by(&self, token: Fingerprint) -> Result<Option<RoomCode>> {
        Ok(self.codes(tournaments::OF_HOST, [token.0])?.pop())
    }

    pub fn running_tournaments(&self) -> Result<Vec<RoomCode>> {
        self.codes(tournaments::RUNNING, [])
    }

    /// Returns the `code` column of each row, passing over any that is not a code.
    pub(super) fn codes(&self, sql: &str, values: impl Params) -> Result<Vec<RoomCode>> {
        let codes = self.db.read(sql, values, |row| Ok(columns::code(row).ok()))?;
        Ok(codes.into_iter().flatten().collect())
    }

    /// Reads rows of the room or tournament `code`. A damaged row is an error, not an absent row.
    fn rows_of<T>(
        &self,
        code: RoomCode,
        sql: &str,
        values: impl Params,
        convert: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let rows = self.db.read(sql, values, |row| Ok(convert(row)))?;
        rows.into_iter().collect::<rusqlite::Result<_>>().map_err(|error| {
            if self.reported.borrow_mut().insert(code) {
                tracing::error!(%code, %error, "cannot read a room; it is kept as it is");
            }
            StoreError::Read
        })
    }
}
