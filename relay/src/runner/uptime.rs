//! The hub's clock, which stands still whenever the relay does.

use std::time::{Duration, Instant, SystemTime};

use crate::hub::Now;

/// The longest that the hub goes without reading the clock.
pub const LONGEST_SLEEP: Duration = Duration::from_millis(250);
/// A gap this long means that the process was suspended or the disk hung, and no player should
/// lose on time for that.
const DOWNTIME: Duration = Duration::from_secs(1);

pub struct UptimeClock {
    uptime: Duration,
    read_at: Instant,
}

impl UptimeClock {
    pub fn start() -> UptimeClock {
        UptimeClock { uptime: Duration::ZERO, read_at: Instant::now() }
    }

    pub fn now(&mut self) -> Now {
        let before = std::mem::replace(&mut self.read_at, Instant::now());
        let gap = self.read_at - before;
        if gap < DOWNTIME {
            self.uptime += gap;
        }
        let date = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Now { uptime: self.uptime.as_millis() as u64, date: date.as_millis() as i64 }
    }
}
