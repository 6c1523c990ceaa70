//! Writes, and the announcements of them. Both come back only from the commit.

use rusqlite::Connection;
use tictactoe_core::RoomCode;
use tictactoe_core::tournament::{Tournament, Update};

use super::error::StoreError;
use super::record::{RoomRecord, Saved, TournamentRecord, UnixMillis};
use super::storage::Store;
use super::{rooms, tournaments};

/// One write or announcement. A commit returns them in the order in which they were added.
pub enum Step<N> {
    Room(Box<Saved<RoomRecord>>),
    Tournament(Box<Saved<TournamentRecord>>),
    Update(RoomCode, Saved<Update>),
    Announcement(N),
}

/// A commit wrote nothing. Its announcements show who must be told so.
pub struct Failed<N> {
    pub error: StoreError,
    pub announcements: Vec<N>,
}

pub struct Transaction<N> {
    /// Not saved yet, whatever their type says: only `commit` may let them out.
    steps: Vec<Step<N>>,
}

impl<N> Default for Transaction<N> {
    fn default() -> Transaction<N> {
        Transaction { steps: Vec::new() }
    }
}

impl<N> Transaction<N> {
    /// Saves a room that is new, or that has changed in more than its match.
    pub fn save_room(&mut self, record: RoomRecord) {
        self.save_match(RoomRecord { row: None, ..record });
    }

    /// Saves a room in which only the match has changed.
    pub fn save_match(&mut self, record: RoomRecord) {
        self.steps.push(Step::Room(Box::new(Saved(record))));
    }

    pub fn add_tournament(&mut self, tournament: Tournament) {
        let record = TournamentRecord { tournament, expires: 0 };
        self.steps.push(Step::Tournament(Box::new(Saved(record))));
    }

    pub fn update(&mut self, tournament: RoomCode, update: Update) {
        self.steps.push(Step::Update(tournament, Saved(update)));
    }

    pub fn notify(&mut self, announcement: N) {
        self.steps.push(Step::Announcement(announcement));
    }

    pub fn has_writes(&self) -> bool {
        self.steps.iter().any(|step| !matches!(step, Step::Announcement(_)))
    }

    /// Returns a room as this transaction will leave it, if it changes that room.
    pub fn room(&self, code: RoomCode) -> Option<&RoomRecord> {
        self.rooms().rfind(|record| record.room.code() == code)
    }

    /// Writes everything or nothing. What is new is kept until `expires` at least.
    pub fn commit(mut self, store: &Store, expires: UnixMillis) -> Result<Vec<Step<N>>, Failed<N>> {
        let (has_writes, adds_rooms) = (self.has_writes(), self.rooms().any(|it| it.row.is_none()));
        let write_all =
            |db: &Connection| self.steps.iter_mut().try_for_each(|it| it.write(db, expires));
        if has_writes && let Err(error) = store.db.write(write_all) {
            let announcements = self.steps.into_iter().filter_map(Step::into_notice).collect();
            return Err(Failed { error, announcements });
        }
        if adds_rooms {
            store.update_room_gauge();
        }
        Ok(self.steps)
    }

    fn rooms(&self) -> impl DoubleEndedIterator<Item = &RoomRecord> {
        self.steps
            .iter()
            .filter_map(|it| if let Step::Room(room) = it { Some(&room.0) } else { None })
    }
}

impl<N> Step<N> {
    fn write(&mut self, db: &Connection, expires: UnixMillis) -> rusqlite::Result<()> {
        match self {
            Step::Room(record) => rooms::save(db, &mut record.0, expires),
            Step::Tournament(record) => tournaments::add(db, &mut record.0, expires),
            Step::Update(code, update) => tournaments::update(db, *code, update),
            Step::Announcement(_) => Ok(()),
        }
    }

    fn into_notice(self) -> Option<N> {
        if let Step::Announcement(announcement) = self { Some(announcement) } else { None }
    }
}
