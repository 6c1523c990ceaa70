//! A socket's heartbeat: when to ping it, when to doubt it and when to give it up.

use tokio::time::Instant;

use crate::config::Limits;

/// What a silence calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Due {
    Nothing,
    Ping,
    /// Tell the hub that the link has stalled.
    Stall,
    Drop,
}

pub struct Pulse {
    heard: Instant,
    /// Whether somebody may be paired with this connection, so that a stall must be noticed soon.
    is_probed: bool,
    is_stalled: bool,
}

impl Pulse {
    pub fn new(now: Instant) -> Pulse {
        Pulse { heard: now, is_probed: false, is_stalled: false }
    }

    /// Notes a sign of life, and says whether it ends a stall. Probing stops only here, so that a
    /// waiter who was paired during a silence is still found out.
    pub fn hear(&mut self, now: Instant, probe: bool) -> bool {
        (self.heard, self.is_probed) = (now, probe);
        std::mem::take(&mut self.is_stalled)
    }

    /// Says whether probing is new, and so the next check is due sooner.
    pub fn start_probing(&mut self) -> bool {
        !std::mem::replace(&mut self.is_probed, true)
    }

    /// What is due now, and when to check again.
    pub fn check(&mut self, limits: &Limits, now: Instant) -> (Due, Instant) {
        let drop_at = self.heard + limits.drop_after;
        let (mut ping_after, mut last_chance) = (limits.ping_after, drop_at);
        if self.is_probed && !self.is_stalled {
            ping_after = ping_after.min(limits.stall_after / 2);
            last_chance = drop_at.min(self.heard + limits.stall_after);
        }
        if now >= drop_at {
            (Due::Drop, now)
        } else if now >= last_chance {
            self.is_stalled = true;
            (Due::Stall, drop_at.min(now + ping_after))
        } else if now >= self.heard + ping_after {
            (Due::Ping, last_chance.min(now + ping_after))
        } else {
            (Due::Nothing, last_chance.min(self.heard + ping_after))
        }
    }
}
