//! A bot's program, which reads a line and writes a line for each turn of one game.

mod command;
mod diagnosis;
mod dialect;
mod fault;
mod player;

pub use command::{BotCommand, will_confine};
pub use dialect::{Dialect, Terms};
pub use fault::{Ending, Fault, FaultReport};
pub use player::{Bot, Move, MoveTime, START_UP, Transcript};
