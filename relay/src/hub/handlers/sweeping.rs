//! Renews the rooms and tournaments that are in use, and deletes those that have expired.

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;

use crate::hub::parts::{Expiry, Rooms, Tournaments};
use crate::store::{Store, StoreError};

pub struct Sweeper<'a> {
    pub store: &'a Store,
    pub rooms: &'a mut Rooms,
    pub tournaments: &'a mut Tournaments,
    pub expiry: &'a mut Expiry,
    pub now: Millis,
}

impl Sweeper<'_> {
    /// Renews a few and deletes a few, and plans the next sweep.
    pub fn sweep(&mut self) {
        self.expiry.save_date(self.store);

        let rooms = self.rooms.records().map(|record| (record.room.code(), record.expires));
        let tournaments = self.tournaments.iter().map(|(code, live)| (code, live.expires()));
        let due = self.expiry.take_renewals(self.now, rooms.chain(tournaments));
        if !due.is_empty() {
            self.renew(&due);
        }

        // Whatever fails is tried again at the next sweep.
        let in_use = |code| self.rooms.get(code).is_some();
        let has_more_rooms = self.expiry.delete_some_rooms(self.store, in_use).unwrap_or(false);
        let is_behind = self.delete_a_tournament().unwrap_or(false) || has_more_rooms;
        self.expiry.plan_next_sweep(self.now, is_behind);
    }

    /// Renews a room or a tournament that somebody has entered, unless that was done lately.
    pub fn renew_if_due(&mut self, code: RoomCode) {
        let of_room = self.rooms.get(code).and_then(|live| Some(live.record()?.expires));
        let expires = of_room.or_else(|| Some(self.tournaments.get(code)?.expires()));
        if expires.is_some_and(|expires| self.expiry.needs_renewal(expires)) {
            self.renew(&[code]);
        }
    }

    /// Deletes a tournament that has expired, and returns whether there was one.
    fn delete_a_tournament(&mut self) -> Result<bool, StoreError> {
        let expired = self.store.expired_tournament(self.expiry.calendar.earliest())?;
        let Some(code) = expired.filter(|&code| self.tournaments.get(code).is_none()) else {
            return Ok(false);
        };
        self.tournaments.forget_idle(code);
        self.store.delete_tournament(code).map(|()| true)
    }

    fn renew(&mut self, codes: &[RoomCode]) {
        // If the write fails, a later sweep tries again.
        let Ok(expires) = self.store.renew(codes, self.expiry.fresh()) else { return };
        for &code in codes {
            if let Some(live) = self.rooms.get_mut(code) {
                live.note_renewal(&expires);
            } else if let Some(live) = self.tournaments.get_mut(code) {
                live.note_renewal(&expires);
            }
        }
    }
}
