//! When the time for each move runs out, whether or not anybody is connected to its room.

use std::collections::{BTreeMap, HashMap};

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;

use crate::store::Ticking;

/// A move sent in time can wait for the flush under way, and then for one more for each request that
/// its sender made just before, such as returning to the room.
const GRACE_IN_FLUSHES: u64 = 4;
/// How often the time used of a whole game's is saved, and so the most that a crash gives back.
const SAVE_EVERY: Millis = 1_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    deadline: Millis,
    /// Tells apart clocks that share a deadline.
    serial: u64,
    /// Whether the time is for the whole game.
    is_game_clock: bool,
}

#[derive(Default)]
pub struct Clocks {
    by_deadline: BTreeMap<Key, RoomCode>,
    by_room: HashMap<RoomCode, Key>,
    last_serial: u64,
    /// How long after its deadline a clock counts as run out.
    grace: Millis,
    grace_lasts_until: Millis,
    next_save: Millis,
}

impl Clocks {
    pub fn start(&mut self, Ticking { room, ms_left, is_game_clock }: Ticking, now: Millis) {
        self.stop(room);
        self.last_serial += 1;
        let key =
            Key { deadline: now + Millis::from(ms_left), serial: self.last_serial, is_game_clock };
        self.by_deadline.insert(key, room);
        self.by_room.insert(room, key);
    }

    /// Allows for the time that a flush has just taken. A quicker one does not cut that grace short.
    pub fn allow_for_flush(&mut self, duration: Millis, now: Millis) {
        let grace = GRACE_IN_FLUSHES * duration;
        if now + grace >= self.grace_lasts_until {
            self.grace = grace;
            self.grace_lasts_until = now + grace;
        }
    }

    pub fn stop(&mut self, room: RoomCode) {
        if let Some(key) = self.by_room.remove(&room) {
            self.by_deadline.remove(&key);
        }
    }

    pub fn ms_left(&self, room: RoomCode, now: Millis) -> Option<u32> {
        self.by_room.get(&room).map(|key| key.deadline.saturating_sub(now) as u32)
    }

    /// Returns what a side that moves now keeps. Its move may have waited for a flush that has just ended.
    pub fn ms_kept(&self, room: RoomCode, now: Millis) -> Option<u32> {
        let waited = if now < self.grace_lasts_until { self.grace / GRACE_IN_FLUSHES } else { 0 };
        self.ms_left(room, now.saturating_sub(waited))
    }

    /// Returns what is left on each clock that is for a whole game, if it is time to save that.
    pub fn take_times_to_save(&mut self, now: Millis) -> Vec<(RoomCode, u32)> {
        if now < self.next_save {
            return Vec::new();
        }
        self.next_save = now + SAVE_EVERY;
        let running = self.by_deadline.iter().filter(|(key, _)| key.is_game_clock);
        running.map(|(key, &room)| (room, key.deadline.saturating_sub(now) as u32)).collect()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.by_deadline.first_key_value().map(|(key, _)| key.deadline + self.grace)
    }

    /// Stops a clock that has run out, and returns its room.
    pub fn take_timed_out(&mut self, now: Millis) -> Option<RoomCode> {
        let first = self.by_deadline.first_entry()?;
        if first.key().deadline + self.grace > now {
            return None;
        }
        let room = first.remove();
        self.by_room.remove(&room);
        Some(room)
    }
}
