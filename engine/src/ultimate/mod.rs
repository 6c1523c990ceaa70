//! The ultimate engine: an alpha-beta [`Search`] over bitboards, which asks a small [`Network`]
//! who stands better wherever it stops looking.

pub mod forced;
pub mod inputs;
mod levels;
pub mod network;
mod ordering;
mod position;
pub mod score;
mod search;
mod table;

pub use levels::Player;
pub use network::Network;
pub use position::{Move, Position};
pub use search::{Finding, Search, TABLE_BYTES};
