//! The page's one timer.

use super::window::{Callback, now, window};

pub struct Alarm {
    ring: Callback,
    timeout: i32,
}

impl Alarm {
    pub fn new(ring: Callback) -> Alarm {
        Alarm { ring, timeout: 0 }
    }

    /// Rings at this time on the page's clock, in place of any earlier setting.
    pub fn set(&mut self, at: Option<u64>) {
        window().clear_timeout_with_handle(self.timeout);
        if let Some(at) = at {
            let delay = at.saturating_sub(now()) as i32;
            let timeout = window()
                .set_timeout_with_callback_and_timeout_and_arguments_0(self.ring.function(), delay);
            self.timeout = timeout.unwrap_or_default();
        }
    }
}
