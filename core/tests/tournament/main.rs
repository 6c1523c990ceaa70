//! Seeded property tests of tournaments.

#![cfg(test)]
#![cfg(not(target_family = "wasm"))]

mod arena;
mod class;
mod event;
mod swiss;
