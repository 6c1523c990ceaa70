//! Writes, and the messages that tell of them. The messages come back only from the commit.

use rusqlite::Connection;
use tictactoe_core::RoomCode;
use tictactoe_core::internal::tournament::Update;

use super::error::StoreError;
use super::record::{RoomRecord, Saved, TournamentRecord};
use super::storage::Store;
use super::{rooms, tournaments};

enum Draft<M> {
    Room(Box<RoomRecord>),
    Match(Box<RoomRecord>),
    Tournament(Box<TournamentRecord>),
    Update(RoomCode, Update),
    Message(M),
}

/// What a commit gives back, in the order in which it was put in.
pub enum Step<M> {
    Room(Box<Saved<RoomRecord>>),
    Tournament(Box<Saved<TournamentRecord>>),
    Update(RoomCode, Saved<Update>),
    Message(M),
}

/// Nothing was written. The messages are of use only for finding out who must be told so.
pub struct Failed<M> {
    pub error: StoreError,
    pub unsent: Vec<M>,
}

pub struct Transaction<M> {
    drafts: Vec<Draft<M>>,
}

impl<M> Default for Transaction<M> {
    fn default() -> Transaction<M> {
        Transaction { drafts: Vec::new() }
    }
}

impl<M> Transaction<M> {
    /// Saves a room that is new, or whose seats have changed.
    pub fn save_room(&mut self, record: RoomRecord) {
        self.drafts.push(Draft::Room(Box::new(record)));
    }

    /// Saves a room whose match has moved on.
    pub fn save_match(&mut self, record: RoomRecord) {
        self.drafts.push(Draft::Match(Box::new(record)));
    }

    pub fn add_tournament(&mut self, record: TournamentRecord) {
        self.drafts.push(Draft::Tournament(Box::new(record)));
    }

    pub fn update_tournament(&mut self, code: RoomCode, update: Update) {
        self.drafts.push(Draft::Update(code, update));
    }

    pub fn say(&mut self, message: M) {
        self.drafts.push(Draft::Message(message));
    }

    /// A room as this transaction will leave it, if it changes that room.
    pub fn room(&self, code: RoomCode) -> Option<&RoomRecord> {
        self.drafts.iter().rev().find_map(|draft| match draft {
            Draft::Room(record) | Draft::Match(record) => {
                (record.room.code() == code).then_some(&**record)
            }
            Draft::Tournament(_) | Draft::Update(..) | Draft::Message(_) => None,
        })
    }

    /// Writes everything or nothing.
    pub fn commit(mut self, store: &Store) -> Result<Vec<Step<M>>, Failed<M>> {
        let has_writes = self.drafts.iter().any(|draft| !matches!(draft, Draft::Message(_)));
        let adds_rooms = self.drafts.iter().any(|draft| matches!(draft, Draft::Room(_)));
        let write_all = |db: &Connection| self.drafts.iter_mut().try_for_each(|it| it.write(db));
        if has_writes && let Err(error) = store.database().write(write_all) {
            let unsent = self.drafts.into_iter().filter_map(Draft::into_message).collect();
            return Err(Failed { error, unsent });
        }
        if adds_rooms {
            store.mirror_count();
        }
        Ok(self.drafts.into_iter().map(Draft::into_step).collect())
    }
}

impl<M> Draft<M> {
    fn write(&mut self, db: &Connection) -> rusqlite::Result<()> {
        match self {
            Draft::Room(record) => rooms::save(db, record),
            Draft::Match(record) => rooms::save_match(db, record),
            Draft::Tournament(record) => tournaments::add(db, record),
            Draft::Update(code, update) => tournaments::update(db, *code, update),
            Draft::Message(_) => Ok(()),
        }
    }

    fn into_step(self) -> Step<M> {
        match self {
            Draft::Room(record) | Draft::Match(record) => Step::Room(Box::new(Saved(*record))),
            Draft::Tournament(record) => Step::Tournament(Box::new(Saved(*record))),
            Draft::Update(code, update) => Step::Update(code, Saved(update)),
            Draft::Message(message) => Step::Message(message),
        }
    }

    fn into_message(self) -> Option<M> {
        if let Draft::Message(message) = self { Some(message) } else { None }
    }
}
