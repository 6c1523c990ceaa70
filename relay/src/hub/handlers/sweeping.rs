//! Renews the rooms and tournaments that are in use, and deletes those that have expired.

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;

use crate::hub::announcement::Transaction;
use crate::hub::parts::{Expiry, Lease, LiveRoom, LiveTournament, Rooms, Tournaments};
use crate::store::{RoomRecord, Store, StoreError};

pub struct Sweeper<'a> {
    pub store: &'a Store,
    pub rooms: &'a Rooms,
    pub tournaments: &'a mut Tournaments,
    pub expiry: &'a mut Expiry,
    pub transaction: &'a mut Transaction,
    pub now: Millis,
}

impl Sweeper<'_> {
    /// Renews a batch of what is in use, deletes a batch of what has expired, and plans when to
    /// sweep next.
    pub fn sweep(&mut self) {
        self.expiry.save_date(self.store);

        let rooms = self.rooms.records().map(lease_of_room);
        let tournaments = self.tournaments.iter().map(|(_, live)| lease_of_tournament(live));
        for lease in self.expiry.take_renewals(self.now, rooms.chain(tournaments)) {
            self.renew(lease);
        }

        // Whatever fails is tried again at the next sweep.
        let in_use = |code| self.rooms.get(code).is_some();
        let has_more_rooms = self.expiry.delete_some_rooms(self.store, in_use).unwrap_or(false);
        let has_deleted_tournament = self.delete_a_tournament().unwrap_or(false);
        let is_behind = has_more_rooms || has_deleted_tournament;
        self.expiry.plan_next_sweep(self.now, is_behind);
    }

    /// Renews a room or a tournament that somebody has entered, unless that was done lately.
    pub fn renew_if_due(&mut self, code: RoomCode) {
        let room = self.rooms.get(code).and_then(LiveRoom::record).map(lease_of_room);
        if let Some(lease) = room.or(self.tournaments.get(code).map(lease_of_tournament)) {
            self.renew(lease);
        }
    }

    fn renew(&mut self, lease: Lease) {
        if let Some(expires) = self.expiry.renewal(lease) {
            self.transaction.renew(lease.code, expires);
        }
    }

    /// Deletes a tournament that has expired, and returns whether there was one.
    fn delete_a_tournament(&mut self) -> Result<bool, StoreError> {
        let expired = self.store.expired_tournament(self.expiry.cutoff())?;
        let Some(code) = expired else { return Ok(false) };
        let is_in_use = self.tournaments.get(code).is_some();
        if is_in_use {
            return Ok(false);
        }
        self.tournaments.take_idle(code);
        self.store.delete_tournament(code)?;
        Ok(true)
    }
}

fn lease_of_room(record: &RoomRecord) -> Lease {
    Lease { code: record.room.code(), expires: record.expires, is_club: false }
}

fn lease_of_tournament(live: &LiveTournament) -> Lease {
    let schedule = live.tournament().schedule();
    Lease { code: schedule.code, expires: live.expires(), is_club: schedule.is_club() }
}
