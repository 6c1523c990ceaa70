//! Real clients and the real hub on a simulated network, under seeded faults.

#![cfg(test)]

mod matches;
mod network;
mod tournaments;
mod witness;
