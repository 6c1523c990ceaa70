//! Writes, and the announcements of them. Both come back only from the commit.

use foldhash::{HashMap, HashSet};
use rusqlite::Connection;
use tictactoe_core::protocol::Stage;
use tictactoe_core::tournament::{Tournament, Update};
use tictactoe_core::{Fingerprint, Mark, RoomCode};

use super::error::StoreError;
use super::record::{Expiries, RoomRecord, Saved, TournamentRecord, UnixMillis};
use super::storage::Store;
use super::{expiry, rooms, tournaments};

/// One write or announcement. A commit returns them in the order in which they were added.
pub enum Step<N> {
    Room(Box<Saved<RoomRecord>>),
    Tournament(Box<Saved<TournamentRecord>>),
    Update(RoomCode, Saved<Update>),
    /// A room or a tournament is kept until this date at least.
    Renewal(RoomCode, Saved<UnixMillis>),
    /// What the side to move has left, so that a crash does not give back the time that it has used.
    TimeLeft(RoomCode, u32),
    /// A tournament is no more.
    Deletion(Saved<RoomCode>),
    Announcement(N),
}

/// A commit wrote nothing. Its announcements show who must be told so.
pub struct Failed<N> {
    pub error: StoreError,
    pub announcements: Vec<N>,
}

/// Everything that is to share one flush.
pub struct Transaction<N> {
    /// Not saved yet, whatever their type says: only `commit` may let them out.
    steps: Vec<Step<N>>,
    /// The last step that saves each room or new tournament.
    last_steps: HashMap<RoomCode, usize>,
    seated_tokens: HashSet<Fingerprint>,
    /// They come after every other step, so that none can bring a tournament back.
    deletions: Vec<RoomCode>,
}

impl<N> Default for Transaction<N> {
    fn default() -> Transaction<N> {
        Transaction {
            steps: Vec::new(),
            last_steps: HashMap::default(),
            seated_tokens: HashSet::default(),
            deletions: Vec::new(),
        }
    }
}

impl<N> Transaction<N> {
    /// Saves a room that is new, or that has changed in more than its match.
    pub fn save_room(&mut self, record: RoomRecord) {
        self.seated_tokens.extend(Mark::BOTH.iter().filter_map(|&mark| record.room.seats()[mark]));
        self.save_match(RoomRecord { row: None, ..record });
    }

    /// Saves a room in which only the match has changed.
    pub fn save_match(&mut self, record: RoomRecord) {
        self.last_steps.insert(record.room.code(), self.steps.len());
        self.steps.push(Step::Room(Box::new(Saved(record))));
    }

    pub fn add_tournament(&mut self, tournament: Tournament) {
        self.seated_tokens.insert(tournament.schedule().host);
        self.last_steps.insert(tournament.schedule().code, self.steps.len());
        let record = TournamentRecord { tournament, expires: 0 };
        self.steps.push(Step::Tournament(Box::new(Saved(record))));
    }

    pub fn update(&mut self, tournament: RoomCode, update: Update) {
        if let Update::Entrant(entrant) = &update {
            self.seated_tokens.insert(entrant.player.token);
        }
        self.steps.push(Step::Update(tournament, Saved(update)));
    }

    pub fn renew(&mut self, code: RoomCode, expires: UnixMillis) {
        self.steps.push(Step::Renewal(code, Saved(expires)));
    }

    pub fn save_time_left(&mut self, room: RoomCode, ms: u32) {
        self.steps.push(Step::TimeLeft(room, ms));
    }

    pub fn delete_tournament(&mut self, code: RoomCode) {
        self.deletions.push(code);
    }

    pub fn announce(&mut self, announcement: N) {
        self.steps.push(Step::Announcement(announcement));
    }

    pub fn count_steps(&self) -> usize {
        self.steps.len()
    }

    /// Counts every room and tournament that it saves, new or not.
    pub fn most_rooms_added(&self) -> u64 {
        self.last_steps.len() as u64
    }

    pub fn has_writes(&self) -> bool {
        !self.deletions.is_empty()
            || self.steps.iter().any(|step| !matches!(step, Step::Announcement(_)))
    }

    /// Whether it saves the room or the new tournament that has this code.
    pub fn saves(&self, code: RoomCode) -> bool {
        self.last_steps.contains_key(&code)
    }

    /// Whether it saves a token's place in a room or a tournament.
    pub fn saves_place_of(&self, token: Fingerprint) -> bool {
        self.seated_tokens.contains(&token)
    }

    /// Returns a room as this transaction will leave it, if it changes that room.
    pub fn room(&self, code: RoomCode) -> Option<&RoomRecord> {
        match &self.steps[*self.last_steps.get(&code)?] {
            Step::Room(record) => Some(record),
            _ => None,
        }
    }

    /// Returns every room that it changes, as it will leave them.
    pub fn rooms(&self) -> impl Iterator<Item = &RoomRecord> {
        self.last_steps.keys().filter_map(|&code| self.room(code))
    }

    /// Returns what the steps from number `first` on do to a tournament.
    pub fn updates(&self, tournament: RoomCode, first: usize) -> impl Iterator<Item = Update> {
        self.steps.iter().skip(first).filter_map(move |step| match step {
            Step::Update(code, update) if *code == tournament => Some(update.0.clone()),
            Step::Room(record) if record.origin?.tournament == tournament => record.result(),
            _ => None,
        })
    }

    /// Writes and flushes everything or nothing. What is new is kept until `expires` at least.
    pub fn commit(mut self, store: &Store, expires: Expiries) -> Result<Vec<Step<N>>, Failed<N>> {
        self.steps.extend(self.deletions.drain(..).map(|code| Step::Deletion(Saved(code))));
        let has_writes = self.has_writes();
        let may_add_rooms = self.rooms().any(|record| record.row.is_none());
        let write_all =
            |db: &Connection| self.steps.iter_mut().try_for_each(|step| step.write(db, expires));
        if has_writes && let Err(error) = store.db.write(write_all) {
            let announcements =
                self.steps.into_iter().filter_map(Step::into_announcement).collect();
            return Err(Failed { error, announcements });
        }
        if may_add_rooms {
            store.update_room_gauge();
        }
        Ok(self.steps)
    }
}

impl<N> Step<N> {
    fn write(&mut self, db: &Connection, expires: Expiries) -> rusqlite::Result<()> {
        match self {
            Step::Room(record) => rooms::save(db, &mut record.0, expires),
            Step::Tournament(record) => tournaments::add(db, &mut record.0, expires.usual),
            Step::Update(code, update) => {
                tournaments::update(db, *code, update)?;
                match &**update {
                    Update::Schedule(it) if it.stage == Stage::Finished => {
                        expiry::renew(db, *code, expires.club)
                    }
                    _ => Ok(()),
                }
            }
            Step::TimeLeft(room, ms) => rooms::save_time_left(db, *room, *ms),
            Step::Deletion(code) => expiry::delete_tournament(db, code.0),
            Step::Renewal(code, until) => expiry::renew(db, *code, until.0),
            Step::Announcement(_) => Ok(()),
        }
    }

    fn into_announcement(self) -> Option<N> {
        if let Step::Announcement(announcement) = self { Some(announcement) } else { None }
    }
}
