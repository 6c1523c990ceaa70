//! The messages between a client and the relay: one JSON object in each WebSocket text message.
//! `docs/protocol.md` describes them for clients in any language, and a
//! [`Connection`](crate::connection::Connection) sends and reads them for you.
//!
//! ```
//! use tictactoe_core::protocol::{Reply, Request};
//! use tictactoe_core::series::Action;
//!
//! let resign = Request::Act { action: Action::Resign { game: 1 }, room: None };
//! assert_eq!(resign.to_json(), r#"{"type":"resign","game":1}"#);
//!
//! // What only a later relay knows is passed over.
//! assert_eq!(Reply::parse(r#"{"type":"weather"}"#), Ok(Reply::Unknown));
//! ```

mod format;
mod opening;
mod order;
mod reaction;
mod reply;
mod request;
mod request_message;
mod state;
mod state_message;
mod tournament;
mod turn;

pub use format::Format;
pub use opening::Opening;
pub use order::Order;
pub use reaction::Reaction;
pub use reply::{MAX_MESSAGE_BYTES, MAX_REPLY_BYTES, Reply, ReplyError};
pub use request::Request;
pub use state::State;
pub use tournament::{
    After, EntrantStatus, GameRecord, GamesPage, LONGEST_ARENA_SECONDS, LONGEST_TITLE, OverallRow,
    Pause, PlayerLabel, Stage, Standing, Tournament, WallBoard,
};
pub(crate) use tournament::{outcome_name, row_and_col};
pub use turn::Turn;
