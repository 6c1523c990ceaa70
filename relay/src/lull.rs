//! Lets an idle sockets' thread sleep through most of the time for which moves gather.
//!
//! A move that arrives then could only wait in the hub's inbox, so it may as well wait in the
//! kernel. Waking a thread costs more than reading a move, and this way one waking reads several.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// The moment until which the hub will take no input. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Lull(Arc<Mutex<Option<Instant>>>);

impl Lull {
    /// Sleeps to the end of the lull, if one has begun since the last call. It is for a runtime of
    /// one thread that serves nothing but the relay, to call when it runs out of work.
    pub fn sleep(&self) {
        if let Some(end) = self.replace(None) {
            std::thread::sleep(end.saturating_duration_since(Instant::now()));
        }
    }

    pub(crate) fn replace(&self, end: Option<Instant>) -> Option<Instant> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), end)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    #[test]
    fn a_lull_is_slept_to_its_end_and_only_once() {
        let (lull, end) = (super::Lull::default(), Instant::now() + Duration::from_millis(20));
        lull.clone().replace(Some(end));
        lull.sleep();
        assert!(Instant::now() >= end);
        assert_eq!(lull.replace(None), None);
    }
}
