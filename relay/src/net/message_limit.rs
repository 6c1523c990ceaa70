//! The limit on one connection's messages.
//!
//! A bot that only answers the states it is sent has nothing to wake it after a refusal. So a
//! reply that comes too fast is held back for a moment, and only other messages are refused.

use std::time::Duration;

use crate::config::Rate;
use crate::rate::Bucket;

/// The most states for which a client may still send a reply that is held and not refused.
const MOST_UNANSWERED: u8 = 8;
/// A message that would have to be held for longer is refused.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Allowance {
    Accept,
    /// Accept it after this long.
    Hold(Duration),
    /// Refuse it. Another may come after this long.
    Refuse(Duration),
    /// Refuse it and close: the flood is a sustained one.
    Close(Duration),
}

#[derive(Default)]
pub struct MessageLimit {
    messages: Bucket,
    /// Messages over the limit, which have an allowance of the same size.
    excess: Bucket,
    /// States sent that have had no reply.
    unanswered: u8,
}

impl MessageLimit {
    pub fn note_state_sent(&mut self) {
        self.unanswered = MOST_UNANSWERED.min(self.unanswered + 1);
    }

    /// Charges for one message. `is_reply` is whether it is of a kind that a state calls for.
    pub fn charge(&mut self, is_reply: bool, rate: Rate, now: Duration) -> Allowance {
        let was_expected = is_reply && self.unanswered > 0;
        self.unanswered -= u8::from(was_expected);
        match self.messages.take(rate, now) {
            Ok(()) => Allowance::Accept,
            Err(wait) if was_expected && wait <= LONGEST_HOLD => {
                self.messages.spend(rate, now);
                Allowance::Hold(wait)
            }
            Err(wait) if self.excess.take(rate, now).is_ok() => Allowance::Refuse(wait),
            Err(wait) => Allowance::Close(wait),
        }
    }
}
