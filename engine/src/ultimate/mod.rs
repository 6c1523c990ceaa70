//! The ultimate engine: an alpha-beta [`Search`] over bitboards, which asks a small [`Network`]
//! who stands better wherever it stops looking.

mod corrections;
pub mod ending;
pub mod forced;
pub mod inputs;
mod levels;
mod line;
pub mod network;
mod ordering;
mod position;
mod pruning;
pub mod score;
mod search;
mod table;
mod tree;

pub use levels::Player;
pub use network::Network;
pub use position::{Move, Position};
pub use search::{Finding, Search, TABLE_BYTES};
