//! What the page knows and decides, with no browser in it.
//!
//! [`app::App::update`] takes an event to the session and the open screen, and gives back effects.
//! Storage, history, sockets and timers are all effects, so the tests here play whole browsers against
//! the real relay in a few milliseconds.

#[macro_use]
pub mod screen;

// The screens.
pub mod dead_end;
pub mod guest;
pub mod home;
pub mod hosting;
pub mod local;
pub mod online;
pub mod past_games;
pub mod puzzle;
pub mod review;
pub mod tournament;

// What takes events to them.
pub mod any_screen;
pub mod app;
pub mod frame;
pub mod navigator;

// What they are made of.
pub mod dialog;
pub mod effect;
pub mod engine_worker;
pub mod event;
pub mod game;
pub mod navigation;
pub mod network;
pub mod order;
pub mod pace;
pub mod request;
pub mod session;
pub mod status;
pub mod storage;

#[cfg(test)]
#[cfg(not(target_family = "wasm"))]
mod tests;
