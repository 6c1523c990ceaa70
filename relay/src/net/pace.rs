//! The limit on one connection's messages.
//!
//! A bot that only answers the states it is sent has nothing to wake it after a refusal. So an
//! answer that comes too fast is held back for a moment, and only other messages are refused.

use std::time::Duration;

use crate::config::Rate;
use crate::rate::Bucket;

/// How many answers a client may owe.
const MOST_OWED: u8 = 8;
/// A message that would have to be held for longer is refused.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Verdict {
    Accept,
    /// Accept it after this long.
    Hold(Duration),
    /// Refuse it. Another may come after this long.
    Refuse(Duration),
    /// Refuse it and close: the flood is a sustained one.
    Close(Duration),
}

#[derive(Default)]
pub struct Pace {
    messages: Bucket,
    /// Messages over the limit, which have an allowance of the same size.
    excess: Bucket,
    /// States sent that have not been answered.
    owed: u8,
}

impl Pace {
    pub fn note_state_sent(&mut self) {
        self.owed = MOST_OWED.min(self.owed + 1);
    }

    /// Charges for one message. `answers` is whether it is of a kind that a state calls for.
    pub fn judge(&mut self, answers: bool, rate: Rate, now: Duration) -> Verdict {
        let was_owed = answers && self.owed > 0;
        self.owed -= u8::from(was_owed);
        match self.messages.take(rate, now) {
            Ok(()) => Verdict::Accept,
            Err(wait) if was_owed && wait <= LONGEST_HOLD => {
                self.messages.spend(rate, now);
                Verdict::Hold(wait)
            }
            Err(wait) if self.excess.take(rate, now).is_ok() => Verdict::Refuse(wait),
            Err(wait) => Verdict::Close(wait),
        }
    }
}
