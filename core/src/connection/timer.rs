//! The timing of one connection: when to dial, ping, give up and dial again.

use fastrand::Rng;

use super::event::Millis;

/// Browsers cannot see WebSocket pings, so a client sends its own after this much silence.
const PING_AFTER: Millis = 4_000;
/// How long a ping or a dial may go unanswered. With `PING_AFTER`, a dead socket shows within 9 s.
const ANSWER_WITHIN: Millis = 5_000;
/// The longest pause after the first failure. It doubles with each further one.
const FIRST_PAUSE: Millis = 250;
/// The longest pause of all, so that players are back soon after their relay is.
const LONGEST_PAUSE: Millis = 3_000;
/// A dial younger than this is not restarted on waking: browsers send several wake events at once.
const FRESH_DIAL: Millis = 500;

#[derive(Clone, Copy, Debug)]
enum SocketState {
    Dialing { since: Millis },
    Open { heard: Millis },
    Pinged { at: Millis },
    Paused { until: Millis },
}

/// What is due to be done to the socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SocketStep {
    Dial,
    Ping,
    GiveUp,
}

#[derive(Clone, Debug)]
pub(super) struct SocketTimer {
    state: SocketState,
    failures: u32,
    jitter: Rng,
}

impl SocketTimer {
    pub(super) fn dialing(seed: u64, now: Millis) -> SocketTimer {
        SocketTimer {
            state: SocketState::Dialing { since: now },
            failures: 0,
            jitter: Rng::with_seed(seed),
        }
    }

    pub(super) fn deadline(&self) -> Millis {
        match self.state {
            SocketState::Dialing { since: at } | SocketState::Pinged { at } => at + ANSWER_WITHIN,
            SocketState::Open { heard } => heard + PING_AFTER,
            SocketState::Paused { until } => until,
        }
    }

    pub(super) fn has_socket(&self) -> bool {
        !matches!(self.state, SocketState::Paused { .. })
    }

    pub(super) fn is_dialing(&self) -> bool {
        matches!(self.state, SocketState::Dialing { .. })
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failures > 0
    }

    pub(super) fn heard(&mut self, now: Millis) {
        self.state = SocketState::Open { heard: now };
    }

    /// Makes the next pause the shortest again. Call it on the first answer and not on opening: a
    /// proxy may accept a socket that it cannot serve.
    pub(super) fn reset_backoff(&mut self) {
        self.failures = 0;
    }

    /// Pauses before the next dial. The time that a failed dial took counts towards the pause.
    pub(super) fn lost(&mut self, now: Millis) {
        let longest = (FIRST_PAUSE << self.failures.min(8)).min(LONGEST_PAUSE);
        let from = if let SocketState::Dialing { since } = self.state { since } else { now };
        self.state = SocketState::Paused { until: from + self.jitter.u64(longest / 2..=longest) };
        self.failures = self.failures.saturating_add(1);
    }

    pub(super) fn tick(&mut self, now: Millis) -> Option<SocketStep> {
        (now >= self.deadline()).then(|| match self.state {
            SocketState::Paused { .. } => self.dial(now),
            SocketState::Open { .. } => self.ping(now),
            SocketState::Dialing { .. } | SocketState::Pinged { .. } => SocketStep::GiveUp,
        })
    }

    /// Does at once whatever would otherwise wait for a timer.
    pub(super) fn wake(&mut self, now: Millis) -> Option<SocketStep> {
        match self.state {
            SocketState::Open { .. } => Some(self.ping(now)),
            SocketState::Dialing { since: at } | SocketState::Pinged { at }
                if now < at + FRESH_DIAL =>
            {
                None
            }
            _ => Some(self.dial(now)),
        }
    }

    pub(super) fn dial(&mut self, now: Millis) -> SocketStep {
        self.state = SocketState::Dialing { since: now };
        SocketStep::Dial
    }

    /// Starts the wait for a pong. It runs from now and not from the deadline, because a hidden
    /// tab's timers fire late.
    fn ping(&mut self, now: Millis) -> SocketStep {
        self.state = SocketState::Pinged { at: now };
        SocketStep::Ping
    }
}
