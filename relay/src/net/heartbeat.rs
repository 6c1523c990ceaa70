//! A socket's heartbeat: when to ping it, when to report a stall and when to drop it.

use tokio::time::Instant;

use crate::config::Limits;

/// What a silence calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pulse {
    Nothing,
    Ping,
    /// Tell the hub that the connection has stalled.
    Stall,
    Drop,
}

pub struct Heartbeat {
    heard: Instant,
    /// Since when it has been silent while a stall must be noticed soon, if that is so.
    probed: Option<Instant>,
    is_stalled: bool,
}

impl Heartbeat {
    pub fn new(now: Instant) -> Heartbeat {
        Heartbeat { heard: now, probed: None, is_stalled: false }
    }

    /// Notes that a frame arrived, and returns whether that ends a stall. Probing stops only here,
    /// so a connection that stays silent is still reported as stalled.
    pub fn hear(&mut self, now: Instant, probe: bool) -> bool {
        self.heard = now;
        self.probed = probe.then_some(now);
        std::mem::take(&mut self.is_stalled)
    }

    /// Turns probing on. Returns whether it was off, in which case the next check is due sooner.
    pub fn start_probing(&mut self, now: Instant) -> bool {
        let was_off = self.probed.is_none();
        self.probed.get_or_insert(now);
        was_off
    }

    /// Returns what is due now, and when to check again.
    pub fn check(&mut self, limits: &Limits, now: Instant) -> (Pulse, Instant) {
        let drop_at = self.heard + limits.drop_after;
        let mut ping_after = limits.ping_after;
        let mut stall_at = drop_at;
        if !self.is_stalled
            && let Some(probed) = self.probed
        {
            ping_after = ping_after.min(limits.stall_after / 2);
            stall_at = drop_at.min(probed + limits.stall_after);
        }
        if now >= drop_at {
            (Pulse::Drop, now)
        } else if now >= stall_at {
            self.is_stalled = true;
            (Pulse::Stall, drop_at.min(now + ping_after))
        } else if now >= self.heard + ping_after {
            (Pulse::Ping, stall_at.min(now + ping_after))
        } else {
            (Pulse::Nothing, stall_at.min(self.heard + ping_after))
        }
    }
}
