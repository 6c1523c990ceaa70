//! When rooms are renewed and deleted.
//!
//! A room's expiry is set a little further off than it has to be, and moved again before that
//! slack is used up, for as long as anybody is connected. So a move never touches it, and no room
//! goes early, even after a crash.

use std::time::Duration;

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;

use super::calendar::Calendar;
use crate::config::Limits;
use crate::store::{Expired, Expiries, Store, StoreError, UnixMillis};

/// The slack is this fraction of the lifetime: an hour for each week.
const SLACK_DIVISOR: i64 = 7 * 24;
/// How many rooms one sweep deletes or renews: few enough not to hold up moves.
const BATCH_SIZE: u32 = 16;
const SWEEP_EVERY: Millis = 1_000;
/// The pause between two sweeps while there is more to do, in which moves get their turn.
const SWEEP_EVERY_WHEN_BEHIND: Millis = 10;
/// How stale the stored date may get.
const SAVE_DATE_EVERY: u64 = 10 * 60 * 1_000;

/// How long a room or a tournament in use is to be kept, as things stand.
#[derive(Clone, Copy)]
pub struct Lease {
    pub code: RoomCode,
    pub expires: UnixMillis,
    pub is_club: bool,
}

pub struct Expiry {
    lifetime: i64,
    club_lifetime: i64,
    pub calendar: Calendar,
    saved_date: Option<UnixMillis>,
    next_sweep: Millis,
    /// When to look again for what needs renewal.
    next_renewal_scan: Millis,
    /// Rooms and tournaments in use that are to be renewed.
    renewals: Vec<Lease>,
    /// How far the search for expired rooms has come, so that it gets past any it cannot delete.
    cursor: Option<Expired>,
}

impl Expiry {
    pub fn new(limits: &Limits, saved_date: Option<UnixMillis>) -> Expiry {
        let millis = |lifetime: Duration| lifetime.as_millis().try_into().unwrap_or(i64::MAX);
        Expiry {
            lifetime: millis(limits.room_lifetime),
            club_lifetime: millis(limits.club_lifetime),
            calendar: Calendar::new(saved_date),
            saved_date,
            next_sweep: 0,
            next_renewal_scan: 0,
            renewals: Vec::new(),
            cursor: None,
        }
    }

    pub fn fresh_expiries(&self) -> Expiries {
        let after =
            |lifetime| self.calendar.latest().saturating_add(lifetime).saturating_add(self.slack());
        Expiries {
            now: self.calendar.latest(),
            usual: after(self.lifetime),
            club: after(self.club_lifetime),
        }
    }

    /// Returns a lease's new expiry, once half of its slack is used up.
    pub fn renewal(&self, lease: Lease) -> Option<UnixMillis> {
        let Expiries { usual, club, .. } = self.fresh_expiries();
        let fresh = if lease.is_club { club } else { usual };
        (lease.expires < fresh - self.slack() / 2).then_some(fresh)
    }

    pub fn deadline(&self) -> Millis {
        self.next_sweep
    }

    pub fn plan_next_sweep(&mut self, now: Millis, is_behind: bool) {
        let is_behind = is_behind || !self.renewals.is_empty();
        self.next_sweep = now + if is_behind { SWEEP_EVERY_WHEN_BEHIND } else { SWEEP_EVERY };
    }

    /// Returns the next batch to renew.
    pub fn take_renewals(
        &mut self,
        now: Millis,
        in_use: impl Iterator<Item = Lease>,
    ) -> Vec<Lease> {
        if now >= self.next_renewal_scan && self.renewals.is_empty() {
            self.next_renewal_scan = now.saturating_add(self.slack().unsigned_abs() / 4);
            self.renewals = in_use.filter(|&lease| self.renewal(lease).is_some()).collect();
        }
        let start_of_last_batch = self.renewals.len().saturating_sub(BATCH_SIZE as usize);
        self.renewals.split_off(start_of_last_batch)
    }

    /// Deletes a batch of the rooms that have expired, and returns whether more may be waiting.
    pub fn delete_some_rooms(
        &mut self,
        store: &Store,
        in_use: impl Fn(RoomCode) -> bool,
    ) -> Result<bool, StoreError> {
        let rooms = store.expired_rooms(self.cursor.take(), self.cutoff(), BATCH_SIZE)?;
        self.cursor = if rooms.len() == BATCH_SIZE as usize { rooms.last().copied() } else { None };
        store.delete_rooms(&rooms, &in_use)?;
        Ok(self.cursor.is_some() || store.release_spent_games(BATCH_SIZE)?)
    }

    /// Stores the date now and then, so that the next start can judge the system's clock. A
    /// database without one has been restored or never had one, so all in it gets a whole term.
    pub fn save_date(&mut self, store: &Store) {
        let Some(date) = self.calendar.certain() else { return };
        let written = match self.saved_date {
            None => store.save_first_date(date, self.fresh_expiries()),
            Some(saved) if saved.abs_diff(date) >= SAVE_DATE_EVERY => store.save_date(date),
            Some(_) => return,
        };
        if written.is_ok() {
            self.saved_date = Some(date);
        }
    }

    /// Returns the date by which things have expired. Nothing has until it has had its term.
    pub fn cutoff(&self) -> UnixMillis {
        if self.saved_date.is_some() { self.calendar.earliest() } else { UnixMillis::MIN }
    }

    fn slack(&self) -> i64 {
        self.lifetime / SLACK_DIVISOR
    }
}
