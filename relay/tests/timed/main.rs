//! What takes time, tested in literal JSON on the real hub with a virtual clock.

#![cfg(test)]

mod clocks;
mod expiry;
mod hosting;
#[path = "../relay/support/json.rs"]
mod json;
mod rig;
mod tournaments;
