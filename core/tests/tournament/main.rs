//! Seeded property tests of tournaments.

#![cfg(test)]

mod arena;
mod class;
mod event;
mod swiss;
