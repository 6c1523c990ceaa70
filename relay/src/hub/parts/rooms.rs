//! The rooms in memory: those that somebody is connected to. Every room's clock is here too.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tictactoe_core::connection::Millis;
use tictactoe_core::series::{Credentials, Room, Series, Settings};
use tictactoe_core::{Mark, PerMark, Reason, Refusal, RoomCode};

use super::clocks::Clocks;
use super::codes::Codes;
use super::live_room::{Attendee, Content, LiveRoom};
use crate::hub::announcement::Transaction;
use crate::store::{RoomRecord, Saved, Store, StoreError, Ticking};

pub struct Rooms {
    live: HashMap<RoomCode, LiveRoom>,
    /// The rooms that `unload_idle` must check: those loaded or changed since it last ran.
    maybe_idle: Vec<RoomCode>,
    codes: Codes,
    pub clocks: Clocks,
}

impl Rooms {
    /// Restarts the clocks that were running: a move's afresh, and a game's from what was saved.
    pub fn recover(store: &Store, codes: Codes, now: Millis) -> Rooms {
        let mut clocks = Clocks::default();
        // A failure to read has been logged, and shows in `/healthz`.
        for ticking in store.ticking_rooms().unwrap_or_default() {
            clocks.start(ticking, now);
        }
        Rooms { live: HashMap::default(), maybe_idle: Vec::new(), codes, clocks }
    }

    pub fn get(&self, code: RoomCode) -> Option<&LiveRoom> {
        self.live.get(&code)
    }

    pub fn get_mut(&mut self, code: RoomCode) -> Option<&mut LiveRoom> {
        self.maybe_idle.push(code);
        self.live.get_mut(&code)
    }

    /// Finds a room, in memory or else in the database.
    pub fn load(&mut self, store: &Store, code: RoomCode) -> Result<Option<&LiveRoom>, StoreError> {
        if !self.live.contains_key(&code)
            && let Some(record) = store.room(code)?
        {
            self.install(Box::new(record));
        }
        Ok(self.get(code))
    }

    /// Returns a room's record as `pending` will leave it. A waiter's room has none.
    pub fn latest<'a>(
        &'a self,
        code: RoomCode,
        pending: &'a Transaction,
    ) -> Option<&'a RoomRecord> {
        pending.room(code).or_else(|| self.get(code)?.record())
    }

    /// Returns a copy of a room's latest record, to be changed and saved. A clock for the whole game
    /// has the time used until `now` taken off.
    pub fn copy_record(
        &mut self,
        store: &Store,
        pending: &Transaction,
        code: RoomCode,
        now: Millis,
    ) -> Result<RoomRecord, Refusal> {
        self.load(store, code)?;
        let mut record = self.latest(code, pending).ok_or(Reason::RoomUnknown)?.clone();
        // A record in `pending` has been charged, and the running clock may be of the turn before it.
        if !pending.saves(code)
            && record.has_game_clock()
            && let Some(mover) = record.room.series().to_move()
            && let Some(kept) = self.clocks.ms_kept(code, now)
        {
            record.ms_left[mover] = record.ms_left[mover].min(kept);
        }
        Ok(record)
    }

    /// Draws a code that no room or tournament has, and that none in `pending` is about to have.
    pub fn unused_code(
        &mut self,
        store: &Store,
        pending: &Transaction,
    ) -> Result<RoomCode, Refusal> {
        loop {
            let code = self.codes.draw()?;
            if self.get(code).is_none() && !pending.saves(code) && !store.has(code)? {
                return Ok(code);
            }
        }
    }

    pub fn install(&mut self, record: Box<Saved<RoomRecord>>) {
        match self.live.entry(record.room.code()) {
            Entry::Occupied(live) => live.into_mut().replace(record),
            Entry::Vacant(entry) => {
                self.maybe_idle.push(*entry.key());
                entry.insert(LiveRoom::new(Content::Stored(record)));
            }
        }
    }

    /// Adds a waiter's room, which is not stored. It is made here, not passed in, so that no caller
    /// can put an unsaved move into memory.
    pub fn add_waiting(
        &mut self,
        code: RoomCode,
        settings: Settings,
        seat: Mark,
        waiter: &Credentials,
    ) {
        let room = Room::hosted(code, Series::new(settings), seat, waiter);
        self.live.entry(code).or_insert(LiveRoom::new(Content::Waiting(Box::new(room))));
    }

    /// Gives the player to move all the time that the record has for them. Returns whether a clock is
    /// now running.
    pub fn restart_clock(&mut self, code: RoomCode, now: Millis) -> bool {
        let Some(record) = self.live.get(&code).and_then(LiveRoom::record) else { return false };
        let Some((_, mover)) = record.timed_turn() else {
            self.clocks.stop(code);
            return false;
        };
        let is_game_clock = record.has_game_clock();
        self.clocks
            .start(Ticking { room: code, ms_left: record.ms_left[mover], is_game_clock }, now);
        true
    }

    /// Returns which players can see a room: those with a connection neither stalled nor hidden.
    pub fn present_in(&self, code: RoomCode) -> PerMark<bool> {
        let can_see = |attendee: &Attendee| !attendee.is_stalled && !attendee.is_hidden;
        PerMark::from_fn(|mark| {
            self.get(code).is_some_and(|live| live.attendees_at(Some(mark)).any(can_see))
        })
    }

    pub fn remove(&mut self, code: RoomCode) -> Option<LiveRoom> {
        self.live.remove(&code)
    }

    pub fn unload_idle(&mut self) {
        for code in self.maybe_idle.drain(..) {
            if self.live.get(&code).is_some_and(|live| live.attendees().is_empty()) {
                self.live.remove(&code);
            }
        }
    }

    pub fn records(&self) -> impl Iterator<Item = &RoomRecord> {
        self.live.values().filter_map(LiveRoom::record)
    }

    pub fn count(&self) -> usize {
        self.live.len()
    }
}
