//! What takes time, tested in literal JSON on the real hub with a virtual clock.

#![cfg(test)]

mod allowances;
mod batches;
mod budgets;
mod clocks;
mod clubs;
mod damage;
mod expiry;
mod fairness;
mod game_clocks;
mod hosting;
#[path = "../relay/support/json.rs"]
mod json;
mod quick_match;
mod rig;
mod swiss;
mod tournaments;
