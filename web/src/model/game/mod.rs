//! What the screens with a board have in common.

mod cursor;
pub mod names;
pub mod narration;
mod play;
pub mod row;
mod shown;

pub use cursor::Cursor;
pub use play::{Play, next_second};
pub use shown::{GameId, Role, ShownMatch};

/// How long after the engine could not be run it is tried again, in milliseconds.
pub const RETRY_ENGINE_AFTER: u64 = 5_000;
