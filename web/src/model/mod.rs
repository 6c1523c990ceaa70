//! What the page knows and decides, with no browser in it.
//!
//! [`App::update`] takes an [`Event`] and gives back [`Effect`]s. Storage, history, sockets and
//! timers are all effects, and whatever is typed arrives in an event, so the tests here play whole
//! browsers against the real relay in a few milliseconds.

pub mod app;
pub mod arena;
pub mod context;
mod csv;
pub mod dialog;
pub mod effect;
mod errands;
pub mod event;
mod fields;
mod history;
pub mod home;
mod line;
pub mod local;
mod memo;
pub mod names;
mod narration;
mod navigator;
pub mod page;
pub mod play;
pub mod preferences;
pub mod records;
pub mod review;
pub mod room;
pub mod route;
mod saved;
pub mod screen;
pub mod seat;
mod seating;
pub mod status;
pub mod table;
#[cfg(test)]
#[cfg(not(target_family = "wasm"))]
mod tests;
