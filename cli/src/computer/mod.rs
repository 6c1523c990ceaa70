//! Whatever plays a seat by itself: the engine, or a bot's program. It works in the background, so
//! that the connection and Ctrl-C stay alive.

mod handle;
mod level;
mod program;
mod task;

pub use handle::Computer;
pub use task::TimeLeft;
