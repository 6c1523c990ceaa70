//! Runs the real `tictactoe` binary, with everything that it talks to on loopback.
#![cfg(test)]

mod bot_in_a_seat;
mod bots;
mod clocks_and_offers;
mod codingame;
mod confinement;
mod connecting;
mod example_bot;
mod hosting;
mod input;
mod inviting;
mod joining;
mod later_relay;
mod league;
mod league_faults;
mod league_folder;
mod leaving;
mod local;
mod matches;
mod outages;
mod rust_bot;
mod starters;
mod submissions;
mod support;
#[cfg(unix)]
mod terminal;
mod tournaments;
mod variants;
