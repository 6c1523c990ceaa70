//! When the time for each move runs out, whether or not anybody is connected to its room.

use std::collections::{BTreeMap, HashMap};

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;

/// A deadline, and a number that tells apart clocks which share it.
type Key = (Millis, u64);

#[derive(Default)]
pub struct Clocks {
    by_deadline: BTreeMap<Key, RoomCode>,
    by_room: HashMap<RoomCode, Key>,
    started: u64,
}

impl Clocks {
    pub fn start(&mut self, room: RoomCode, deadline: Millis) {
        self.stop(room);
        self.started += 1;
        self.by_deadline.insert((deadline, self.started), room);
        self.by_room.insert(room, (deadline, self.started));
    }

    pub fn stop(&mut self, room: RoomCode) {
        if let Some(key) = self.by_room.remove(&room) {
            self.by_deadline.remove(&key);
        }
    }

    pub fn ms_left(&self, room: RoomCode, now: Millis) -> Option<u32> {
        self.by_room.get(&room).map(|(deadline, _)| deadline.saturating_sub(now) as u32)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.by_deadline.first_key_value().map(|((deadline, _), _)| *deadline)
    }

    /// Stops a clock that has run out, and returns its room.
    pub fn take_run_out(&mut self, now: Millis) -> Option<RoomCode> {
        let room = self.by_deadline.first_entry().filter(|first| first.key().0 <= now)?.remove();
        self.by_room.remove(&room);
        Some(room)
    }
}
