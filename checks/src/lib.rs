//! Finds circles of imports between the modules of a crate.
//!
//! One module imports another when it names an item that the other defines, directly or through
//! any number of re-exports. Declaring a module or re-exporting an item imports nothing, and
//! `#[cfg(test)]` modules are left out.

mod circles;
mod modules;
mod names;
mod resolve;

pub use circles::circles;
