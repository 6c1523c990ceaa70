//! What the screens with a board have in common.

mod cursor;
pub mod names;
pub mod narration;
mod play;
mod shown;

pub use cursor::Cursor;
pub use play::{Play, next_second};
pub use shown::{Role, ShownMatch};
