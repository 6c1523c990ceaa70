//! When the page is painted.
//!
//! A projector repaints a whole class every second. On a slow device that would leave no time for the
//! host's taps, so it rests after each paint, and then paints all that has arrived in one go.

use tictactoe_core::connection::Millis;

use super::screen::Layout;

/// A rest lasts this many times as long as the paint before it.
const REST_PER_PAINT: Millis = 2;
/// A paint during which the device fell asleep must not freeze the screen.
const LONGEST_REST: Millis = 3_000;

#[derive(Default)]
pub struct Pace {
    rests_until: Millis,
    has_unpainted_change: bool,
}

impl Pace {
    /// Notes a change to the model, and says whether to paint it now. `is_unasked` means that the
    /// player did nothing to cause it.
    pub fn should_paint(&mut self, layout: Layout, is_unasked: bool, now: Millis) -> bool {
        self.has_unpainted_change |= is_unasked;
        !is_unasked || layout != Layout::Projector || self.rests_until <= now
    }

    /// Whether something that arrived by itself has yet to be painted.
    pub fn has_unpainted_change(&self) -> bool {
        self.has_unpainted_change
    }

    /// Starts the rest after a paint. It replaces any earlier rest, so that the answer to a tap
    /// is not kept waiting.
    pub fn painted(&mut self, began: Millis, ended: Millis) {
        let rest = (ended.saturating_sub(began) * REST_PER_PAINT).min(LONGEST_REST);
        self.rests_until = ended + rest;
        self.has_unpainted_change = false;
    }

    /// When what has been held back is due.
    pub fn deadline(&self) -> Option<Millis> {
        self.has_unpainted_change.then_some(self.rests_until)
    }
}
