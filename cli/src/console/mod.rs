//! Questions and answers, on a terminal or through pipes.
//!
//! Every wait here can be cancelled and begun again without losing a line or repeating a prompt, so
//! a message from the relay may interrupt any question.

mod interrupts;
mod keyboard;
mod lines;
mod questions;
mod quit;
mod render;
mod screen;

pub use questions::{Console, words, yes_or_no};
pub use quit::Quit;
pub use screen::{Screen, printable};
