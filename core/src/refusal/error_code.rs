//! The kinds of refusal.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The kind of a [`Refusal`](crate::Refusal). `docs/protocol.md` says which is sent where several fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// A code from a newer relay.
    Unknown,
    /// The room has rules that this client does not know.
    NeedsNewerClient,
    /// The move is not in a small board where it may be played.
    WrongBoard,
    /// Only a tournament's host may do that.
    NotHost,
}

const WIRE_NAMES: [(ErrorCode, &str); 18] = [
    (ErrorCode::ForbiddenOrigin, "forbidden_origin"),
    (ErrorCode::RelayFull, "relay_full"),
    (ErrorCode::RateLimited, "rate_limited"),
    (ErrorCode::BadMessage, "bad_message"),
    (ErrorCode::InvalidName, "invalid_name"),
    (ErrorCode::InvalidToken, "invalid_token"),
    (ErrorCode::NoSuchRoom, "no_such_room"),
    (ErrorCode::RoomFull, "room_full"),
    (ErrorCode::NotSeated, "not_seated"),
    (ErrorCode::WrongPhase, "wrong_phase"),
    (ErrorCode::Stale, "stale"),
    (ErrorCode::NotYourTurn, "not_your_turn"),
    (ErrorCode::OffBoard, "off_board"),
    (ErrorCode::CellTaken, "cell_taken"),
    (ErrorCode::StorageFailed, "storage_failed"),
    (ErrorCode::NeedsNewerClient, "needs_newer_client"),
    (ErrorCode::WrongBoard, "wrong_board"),
    (ErrorCode::NotHost, "not_host"),
];

impl ErrorCode {
    /// The code as it is written on the wire, such as `cell_taken`.
    pub fn as_str(self) -> &'static str {
        WIRE_NAMES.iter().find(|(code, _)| *code == self).map_or("unknown", |(_, name)| name)
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(self) -> bool {
        matches!(self, ErrorCode::RelayFull | ErrorCode::RateLimited | ErrorCode::StorageFailed)
    }
}

impl Serialize for ErrorCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ErrorCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ErrorCode, D::Error> {
        let text = String::deserialize(deserializer)?;
        let known = WIRE_NAMES.iter().find(|(_, name)| *name == text);
        Ok(known.map_or(ErrorCode::Unknown, |(code, _)| *code))
    }
}
