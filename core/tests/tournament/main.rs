//! Seeded property tests of tournaments.

#![cfg(test)]

mod pairing;
