//! How long a test waits.

use std::time::Duration;

/// Bounds every wait. Only a failing test takes this long.
pub const DEADLINE: Duration = Duration::from_secs(60);
