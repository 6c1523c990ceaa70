//! A bot's program, which reads a line and writes a line for each turn of one game.

mod command;
mod dialect;
mod error_tail;
mod fault;
#[cfg(target_os = "linux")]
mod orphans;
mod player;
mod process;

pub use command::BotCommand;
pub use fault::{Ending, Fault};
pub use player::{Bot, MoveTime, START_UP};
pub use process::Errors;
