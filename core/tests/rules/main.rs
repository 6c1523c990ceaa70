//! The rules, the matches and the messages. All but the property tests also run in wasm.

#![cfg(test)]

mod board;
mod connection;
mod contests;
mod json;
mod later_relay;
mod parsing;
#[cfg(not(target_family = "wasm"))]
mod properties;
mod series;
mod typing;
mod variants;
