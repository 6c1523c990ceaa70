//! The kinds of refusal.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// The kind of a [`Refusal`](crate::Refusal). `docs/protocol.md` says which is sent where several fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    /// Another site's page opened the socket.
    ForbiddenOrigin,
    /// The relay has no room for another connection or match.
    RelayFull,
    /// This connection or address asked for too much.
    RateLimited,
    /// The message is malformed, or opens a second room.
    BadMessage,
    /// The name breaks the rules of [`Name`](crate::Name).
    InvalidName,
    /// The token is malformed, or holds a seat in another room.
    InvalidToken,
    /// The code is unknown or expired, or the token holds no seat there.
    NoSuchRoom,
    /// There is no free seat, or no place for another watcher.
    RoomFull,
    /// Only a player may do that.
    NotSeated,
    /// The match is not in the phase for that.
    WrongPhase,
    /// The game or the turn is not the current one.
    Stale,
    /// The other player is to move.
    NotYourTurn,
    /// The row or the column is not on the board.
    OffBoard,
    /// The cell holds a mark.
    CellTaken,
    /// The relay could not use its database.
    StorageFailed,
    /// The move is not in a small board where it may be played.
    WrongBoard,
    /// Only a tournament's host may do that.
    NotHost,
    /// A code from a newer relay.
    #[serde(other)]
    Unknown,
}

impl ErrorCode {
    /// The code as it is written on the wire, such as `cell_taken`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(self) -> bool {
        matches!(self, ErrorCode::RelayFull | ErrorCode::RateLimited | ErrorCode::StorageFailed)
    }
}
