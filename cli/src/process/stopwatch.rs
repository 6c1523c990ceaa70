//! Counts the time that a program has really had.
//!
//! Time in which it was ready to run and got no core is not counted. Nor is time in which this
//! program was itself suspended.

use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::family::Family;

/// How often the program is looked at. Most moves are over before the first look.
const TICK: Duration = Duration::from_millis(20);

pub struct Stopwatch {
    leader: u32,
    /// The time by the clock, without the gaps in which this program did not run.
    passed: Duration,
    /// The part of that which is counted.
    pub used: Duration,
    /// The program's processor time at the last look.
    processor_time: Duration,
}

impl Stopwatch {
    pub(super) fn new(leader: u32) -> Stopwatch {
        // Finding the whole family for every move would cost more than most moves do.
        let processor_time = Family::leader_alone(leader).processor_time();
        Stopwatch { leader, passed: Duration::ZERO, used: Duration::ZERO, processor_time }
    }

    /// Waits for `work`, unless the program uses up `allowed` first.
    pub async fn allow<T>(
        &mut self,
        allowed: Duration,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let mut work = pin!(work);
        loop {
            let step = TICK.min(allowed.saturating_sub(self.used));
            let began = Instant::now();
            let done = timeout(step, &mut work).await;
            // A step that took much longer than it was meant to was held up on this side.
            let elapsed = began.elapsed().min(2 * step);
            self.passed += elapsed;
            if let Ok(done) = done {
                self.used += elapsed;
                return Some(done);
            }
            let counted = self.processor_time_if_busy().unwrap_or(elapsed);
            self.used = self.passed.min(self.used + counted);
            if self.used >= allowed {
                return None;
            }
        }
    }

    /// The processor time that the program has got since the last look, unless it wants none.
    fn processor_time_if_busy(&mut self) -> Option<Duration> {
        let family = Family::of(self.leader);
        let now = family.processor_time();
        let before = std::mem::replace(&mut self.processor_time, now);
        family.wants_a_core().then(|| now.saturating_sub(before))
    }
}
