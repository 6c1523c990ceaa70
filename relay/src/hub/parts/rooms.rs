//! The rooms in memory: those that somebody is connected to. Every room's clock is here too.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tictactoe_core::connection::Millis;
use tictactoe_core::series::{AnyRoom, AnySeries, Credentials, Settings};
use tictactoe_core::{Mark, PerMark, Reason, Refusal, RoomCode};

use super::clocks::Clocks;
use super::codes::Codes;
use super::live_room::{Attendee, Content, LiveRoom};
use crate::hub::announcement::Transaction;
use crate::store::{RoomRecord, Saved, Store, StoreError};

pub struct Rooms {
    live: HashMap<RoomCode, LiveRoom>,
    /// Rooms that may have nobody in them.
    touched: Vec<RoomCode>,
    codes: Codes,
    pub clocks: Clocks,
}

impl Rooms {
    /// Restarts the clocks that were running, each with its whole allowance.
    pub fn recover(store: &Store, codes: Codes, now: Millis) -> Rooms {
        let mut clocks = Clocks::default();
        // A failure to read has been logged, and shows in `/healthz`.
        for (room, seconds) in store.ticking_rooms().unwrap_or_default() {
            clocks.start(room, now + u64::from(seconds) * 1_000);
        }
        Rooms { live: HashMap::default(), touched: Vec::new(), codes, clocks }
    }

    pub fn get(&self, code: RoomCode) -> Option<&LiveRoom> {
        self.live.get(&code)
    }

    pub fn get_mut(&mut self, code: RoomCode) -> Option<&mut LiveRoom> {
        self.touched.push(code);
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

    /// Returns a copy of a stored room, to be changed and saved.
    pub fn copy(&mut self, store: &Store, code: RoomCode) -> Result<RoomRecord, Refusal> {
        let record = self.load(store, code)?.and_then(LiveRoom::record);
        Ok(record.ok_or(Reason::RoomUnknown)?.clone())
    }

    /// Draws a code that no room or tournament has, and that none in `pending` is about to have.
    pub fn unused_code(
        &mut self,
        store: &Store,
        pending: &Transaction,
    ) -> Result<RoomCode, Refusal> {
        loop {
            let code = self.codes.draw()?;
            if self.get(code).is_none() && pending.room(code).is_none() && !store.has(code)? {
                return Ok(code);
            }
        }
    }

    pub fn install(&mut self, record: Box<Saved<RoomRecord>>) {
        match self.live.entry(record.room.code()) {
            Entry::Occupied(live) => live.into_mut().replace(record),
            Entry::Vacant(entry) => {
                self.touched.push(*entry.key());
                entry.insert(LiveRoom::new(Content::Stored(record)));
            }
        }
    }

    /// Adds a waiter's room, which is not stored. It is made here so that it can hold no move.
    pub fn add_waiting(
        &mut self,
        code: RoomCode,
        settings: Settings,
        seat: Mark,
        waiter: &Credentials,
    ) {
        let room = AnyRoom::hosted(code, AnySeries::with(settings), seat, waiter);
        self.live.entry(code).or_insert(LiveRoom::new(Content::Waiting(Box::new(room))));
    }

    /// Gives the player to move their whole allowance. Returns whether a clock is now running.
    pub fn restart_clock(&mut self, code: RoomCode, now: Millis) -> bool {
        let Some(record) = self.live.get(&code).and_then(LiveRoom::record) else { return false };
        let Some(allowed) = record.room.series().settings().move_ms() else { return false };
        let is_running = record.room.series().has_clock_to_run() && !record.is_clock_held;
        if is_running {
            self.clocks.start(code, now + allowed);
        } else {
            self.clocks.stop(code);
        }
        is_running
    }

    /// Returns which players have a room in front of them.
    pub fn present_in(&self, code: RoomCode) -> PerMark<bool> {
        let sees = |it: &Attendee| !it.is_stalled && !it.is_hidden;
        PerMark::from_fn(|mark| self.get(code).is_some_and(|live| live.at(Some(mark)).any(sees)))
    }

    pub fn remove(&mut self, code: RoomCode) -> Option<LiveRoom> {
        self.live.remove(&code)
    }

    pub fn unload_idle(&mut self) {
        for code in self.touched.drain(..) {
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
