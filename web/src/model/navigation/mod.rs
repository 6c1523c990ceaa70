//! Addresses and the browser's history.

mod addresses;
mod history;
mod route;

pub use addresses::{Addresses, works_only_here};
pub use history::History;
pub use route::{Route, query_field};
