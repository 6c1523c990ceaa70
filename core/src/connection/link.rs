//! The timing of one connection: when to dial, ping, give up and dial again.

use fastrand::Rng;

use super::event::Millis;

/// Browsers cannot see WebSocket pings, so a client sends its own after this much silence.
const PING_AFTER: Millis = 4_000;
/// How long a ping or a dial may go unanswered. With `PING_AFTER`, a dead link shows within 9 s.
const ANSWER_WITHIN: Millis = 5_000;
/// The longest pause after the first failure. It doubles with each further one.
const FIRST_PAUSE: Millis = 250;
/// The longest pause of all, so that players are back soon after their relay is.
const LONGEST_PAUSE: Millis = 3_000;
/// A dial this young is left alone on waking: browsers send several wake events at once.
const FRESH_DIAL: Millis = 500;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Dialing { since: Millis },
    Open { heard: Millis },
    Pinged { at: Millis },
    Resting { until: Millis },
}

/// What the link needs done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Due {
    Dial,
    Ping,
    GiveUp,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    stage: Stage,
    failures: u32,
    jitter: Rng,
}

impl Link {
    pub(super) fn dialing(seed: u64, now: Millis) -> Link {
        Link { stage: Stage::Dialing { since: now }, failures: 0, jitter: Rng::with_seed(seed) }
    }

    pub(super) fn deadline(&self) -> Millis {
        match self.stage {
            Stage::Dialing { since: at } | Stage::Pinged { at } => at + ANSWER_WITHIN,
            Stage::Open { heard } => heard + PING_AFTER,
            Stage::Resting { until } => until,
        }
    }

    pub(super) fn has_socket(&self) -> bool {
        !matches!(self.stage, Stage::Resting { .. })
    }

    pub(super) fn is_dialing(&self) -> bool {
        matches!(self.stage, Stage::Dialing { .. })
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failures > 0
    }

    pub(super) fn heard(&mut self, now: Millis) {
        self.stage = Stage::Open { heard: now };
    }

    /// Called on a state rather than on opening, since a proxy may accept a socket it cannot serve.
    pub(super) fn proved_good(&mut self) {
        self.failures = 0;
    }

    /// Rests before the next dial. The time that a failed dial took counts as rest.
    pub(super) fn lost(&mut self, now: Millis) {
        let longest = (FIRST_PAUSE << self.failures.min(8)).min(LONGEST_PAUSE);
        let from = if let Stage::Dialing { since } = self.stage { since } else { now };
        self.stage = Stage::Resting { until: from + self.jitter.u64(longest / 2..=longest) };
        self.failures = self.failures.saturating_add(1);
    }

    pub(super) fn tick(&mut self, now: Millis) -> Option<Due> {
        (now >= self.deadline()).then(|| match self.stage {
            Stage::Resting { .. } => self.dial(now),
            Stage::Open { .. } => self.ping(now),
            Stage::Dialing { .. } | Stage::Pinged { .. } => Due::GiveUp,
        })
    }

    /// Does at once whatever would otherwise wait for a timer.
    pub(super) fn wake(&mut self, now: Millis) -> Option<Due> {
        match self.stage {
            Stage::Open { .. } => Some(self.ping(now)),
            Stage::Dialing { since: at } | Stage::Pinged { at } if now < at + FRESH_DIAL => None,
            _ => Some(self.dial(now)),
        }
    }

    pub(super) fn dial(&mut self, now: Millis) -> Due {
        self.stage = Stage::Dialing { since: now };
        Due::Dial
    }

    /// The wait runs from now and not from the deadline: a hidden tab's timers fire late.
    fn ping(&mut self, now: Millis) -> Due {
        self.stage = Stage::Pinged { at: now };
        Due::Ping
    }
}
