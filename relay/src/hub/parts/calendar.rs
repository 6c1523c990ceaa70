//! Keeps a wrong system clock from deleting rooms.

use tictactoe_core::connection::Millis;

use crate::hub::messages::Now;
use crate::store::UnixMillis;

/// A date that has jumped by more than this is doubted.
const LARGEST_JUMP: u64 = 60 * 60 * 1_000;
/// A doubted date is believed after this long without another jump.
const DOUBT_FOR: Millis = 10 * 60 * 1_000;

pub struct Calendar {
    /// The latest date that was believed.
    believed: Option<UnixMillis>,
    /// What the system's clock said last.
    claimed: UnixMillis,
    doubted_since: Option<Millis>,
}

impl Calendar {
    /// Starts from the date when the relay last ran, if it has.
    pub fn new(believed: Option<UnixMillis>) -> Calendar {
        Calendar { believed, claimed: believed.unwrap_or_default(), doubted_since: None }
    }

    pub fn observe(&mut self, now: Now) {
        let is_a_jump = |from: UnixMillis| from.abs_diff(now.date) > LARGEST_JUMP;
        if is_a_jump(self.claimed) {
            self.doubted_since = Some(now.uptime);
        }
        let is_doubt_over = self.doubted_since.is_none_or(|since| now.uptime >= since + DOUBT_FOR);
        let contradicts_believed = self.believed.is_some_and(is_a_jump);
        if is_doubt_over || !contradicts_believed {
            self.believed = Some(now.date);
            self.doubted_since = None;
        }
        self.claimed = now.date;
    }

    /// Returns the earliest that the date can be, by which rooms are deleted.
    pub fn earliest(&self) -> UnixMillis {
        self.believed.map_or(self.claimed, |believed| believed.min(self.claimed))
    }

    /// Returns the latest that the date can be, by which rooms are renewed.
    pub fn latest(&self) -> UnixMillis {
        self.believed.map_or(self.claimed, |believed| believed.max(self.claimed))
    }

    /// Returns the date, unless it is in doubt.
    pub fn certain(&self) -> Option<UnixMillis> {
        if self.doubted_since.is_none() { self.believed } else { None }
    }
}
