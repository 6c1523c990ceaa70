//! The rooms in memory: those that somebody is connected to.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tictactoe_core::RoomCode;
use tictactoe_core::internal::AnyRoom;

use super::live_room::LiveRoom;
use crate::store::{RoomRecord, Saved, Store, StoreError};

#[derive(Default)]
pub struct Rooms {
    live: HashMap<RoomCode, LiveRoom>,
    /// Rooms that may have nobody in them.
    touched: Vec<RoomCode>,
}

impl Rooms {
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

    pub fn install(&mut self, record: Box<Saved<RoomRecord>>) {
        match self.live.entry(record.room.code()) {
            Entry::Occupied(live) => live.into_mut().replace(record),
            Entry::Vacant(place) => {
                self.touched.push(*place.key());
                place.insert(LiveRoom::stored(record));
            }
        }
    }

    pub fn add_waiting(&mut self, room: AnyRoom) {
        self.live.insert(room.code(), LiveRoom::waiting(room));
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
