//! Today's messages: one JSON object in each WebSocket text message. `docs/protocol.md` describes
//! them for clients in any language, and [`wire`](crate::wire) is the part that is protocol 1.

mod opening;
mod reaction;
mod received;
mod reply;
mod request;
mod state;
mod tournament;

pub use opening::Opening;
pub use reaction::Reaction;
pub use reply::{MAX_MESSAGE_BYTES, MAX_REPLY_BYTES, Reply, ReplyError};
pub use request::{Request, Version};
pub use state::State;
pub use tournament::{
    Entrant, EntrantStatus, GameRecord, GamesPage, Order, Pause, Stage, Standing, Tournament,
    WallBoard,
};
