//! Runs the real `tictactoe` binary, with everything that it talks to on loopback.
#![cfg(test)]

mod bots;
mod clocks_and_offers;
mod connecting;
mod example_bot;
mod hosting;
mod input;
mod inviting;
mod joining;
mod later_relay;
mod leaving;
mod local;
mod matches;
mod outages;
mod rust_bot;
mod support;
#[cfg(unix)]
mod terminal;
mod tournaments;
mod variants;
