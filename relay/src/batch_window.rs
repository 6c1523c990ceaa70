//! Lets the sockets' thread sleep, if it is idle, while moves gather for the next commit.
//!
//! A move that arrives then could only wait in the hub's inbox, so it may as well wait in the
//! kernel. Waking a thread costs more than reading a move, and this way one wake-up reads several.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// The moment until which the hub will take no input. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct BatchWindow(Arc<Mutex<Option<Instant>>>);

impl BatchWindow {
    /// Sleeps to the end of the window, if one has opened since the last call. A runtime of one
    /// thread that serves nothing but the relay calls this when it runs out of work.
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
    fn a_window_is_slept_to_its_end_and_only_once() {
        let window = super::BatchWindow::default();
        let end = Instant::now() + Duration::from_millis(20);
        window.clone().replace(Some(end));
        window.sleep();
        assert!(Instant::now() >= end);
        assert_eq!(window.replace(None), None);
    }
}
