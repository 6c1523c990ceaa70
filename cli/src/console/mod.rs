//! Questions and answers, on a terminal or through pipes.
//!
//! Every wait here can be cancelled and begun again without losing a line or repeating a prompt,
//! so news from the other side may interrupt any question.

mod dialogue;
mod interrupts;
mod keyboard;
mod lines;
mod picture;
mod quit;
mod screen;

pub use dialogue::{Console, words, yes_or_no};
pub use quit::Quit;
pub use screen::{Screen, printable};
