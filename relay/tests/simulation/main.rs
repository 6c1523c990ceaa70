//! Real clients and the real hub on a simulated network, under seeded faults.

#![cfg(test)]

mod matches;
mod network;
mod state_checker;
mod tournaments;
