//! The first release's API, which knows only the classic game and protocol 1. Each item is a thin
//! layer over today's, and the crate root exports it at its released path.

mod classic_match;
pub mod client;
pub mod wire;

pub use crate::series::Action as Command;
