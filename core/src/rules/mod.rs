//! The three games, behind one trait.

mod any;
mod classic;
mod common;
mod point;
mod ultimate;
mod vanishing;
mod variant;

pub use any::AnyGame;
pub use common::{Illegal, Rules};
pub use point::Point;
pub use ultimate::Ultimate;
pub use vanishing::Vanishing;
pub use variant::Variant;
