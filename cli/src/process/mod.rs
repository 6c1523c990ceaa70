//! Runs other people's programs, so that they can neither block this one, outlive it nor do harm.

#[cfg_attr(not(target_os = "linux"), path = "elsewhere/confinement.rs")]
mod confinement;
mod error_log;
#[cfg_attr(not(target_os = "linux"), path = "elsewhere/family.rs")]
mod family;
mod launch;
mod running;
mod spawn;
mod stopwatch;

pub use confinement::{become_confined_if_asked, can_confine};
pub use launch::{Access, Launch, MOST_MEMORY_MB};
pub use running::{Ended, Process};
