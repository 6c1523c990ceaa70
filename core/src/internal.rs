//! What this project's own crates share beyond the public API. None of it is promised: it changes
//! with them, which is why its enums can be matched with no wildcard. The same goes for each
//! `#[doc(hidden)]` member of a public type.

pub use crate::invite::split_fragment;
pub use crate::name::repair_name;
pub use crate::pasted::{Pasted, seat_in, seat_link};
pub use crate::reason::Reason;
pub use crate::room::{AnyRoom, Player};
pub use crate::rules::*;
pub use crate::series::{
    Action, AnySeries, Change, Choices, Ending, Extras, Forfeit, Played, Rematch, Settings,
    awaited, changes,
};
pub use crate::statistics::Statistics;
pub use crate::typed::plain;

/// Asking the computer for a move or an opinion.
pub mod computer {
    pub use crate::analysis::*;
}

/// The connection machine.
pub mod connection {
    pub use crate::connection::*;
}

/// JSON as a client reads and writes it.
pub mod json {
    pub use crate::json::*;
}

/// Today's messages.
pub mod protocol {
    pub use crate::protocol::*;
}

/// A tournament as a relay runs it.
pub mod tournament {
    pub use crate::tournament::*;
}
