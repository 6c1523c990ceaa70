//! What the screens with a board have in common.

mod cursor;
pub mod names;
pub mod narration;
mod picture;
mod play;
mod room_play;
pub mod row;
mod shown;

pub use cursor::Cursor;
pub use picture::{Advice, Picture};
pub use play::{Play, next_second};
pub use shown::{GameId, Help, Role, ShownMatch};

/// Long enough to see your own mark drawn before the computer's answer, in milliseconds.
pub const LEAST_THINKING_TIME: u64 = 450;

/// Long enough to take in a move and read what it did, before the next comes by itself.
pub const TIME_TO_FOLLOW_A_MOVE: u64 = 900;
