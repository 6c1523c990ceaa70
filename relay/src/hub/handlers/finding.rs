//! Finds rooms and tournaments by their codes, and codes for new ones.

use tictactoe_core::internal::protocol::Version;
use tictactoe_core::internal::{AnyRoom, Reason, Settings};
use tictactoe_core::{Refusal, RoomCode};

use super::publish::Batch;
use crate::hub::parts::{LiveTournament, Parts};
use crate::store::RoomRecord;

/// What a code names.
pub enum Named<'a> {
    Room(&'a AnyRoom),
    Tournament(&'a LiveTournament),
    Nothing,
}

/// Brings what a code names into memory.
pub fn named(parts: &mut Parts, code: RoomCode) -> Result<Named<'_>, Refusal> {
    let Parts { rooms, tournaments, store, now, .. } = parts;
    if tournaments.get(code).is_none()
        && let Some(live) = rooms.load(store, code)?
    {
        return Ok(Named::Room(live.room()));
    }
    Ok(tournaments.load(store, code, *now)?.map_or(Named::Nothing, Named::Tournament))
}

/// A copy of a stored room, to be changed and saved.
pub fn draft(parts: &mut Parts, code: RoomCode) -> Result<RoomRecord, Refusal> {
    let record = parts.rooms.load(&parts.store, code)?.and_then(|live| live.record());
    Ok(record.ok_or(Reason::RoomUnknown)?.clone())
}

pub fn tournament(parts: &Parts, code: RoomCode) -> Result<&LiveTournament, Refusal> {
    Ok(parts.tournaments.get(code).ok_or(Reason::RoomUnknown)?)
}

/// A code that nothing has, and nothing in `batch` is about to have.
pub fn fresh_code(parts: &mut Parts, batch: &Batch) -> Result<RoomCode, Refusal> {
    loop {
        let code = parts.codes.draw()?;
        let is_in_memory = parts.rooms.get(code).is_some() || batch.room(code).is_some();
        if !is_in_memory && !parts.store.has(code)? {
            return Ok(code);
        }
    }
}

pub fn check_space(parts: &Parts) -> Result<(), Refusal> {
    let has_space = parts.store.count_rooms()? < parts.config.limits.stored_rooms;
    if has_space { Ok(()) } else { Err(Reason::TooManyRooms.into()) }
}

/// A client of protocol 1 would misread any room that is not plain.
pub fn check_version(settings: Settings, version: Version) -> Result<(), Refusal> {
    if settings.is_plain() || version == Version::Two {
        Ok(())
    } else {
        Err(Reason::NewerRoom.into())
    }
}
