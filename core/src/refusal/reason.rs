//! Every cause of a refusal, so that a client can put it in words of its own.

use displaydoc::Display;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::error_code::ErrorCode;

/// Why exactly a request was refused. Several reasons can share an [`ErrorCode`].
///
/// Each displays as its doc comment, which is its English message.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[ignore_extra_doc_attributes]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// The relay does not accept this page's address. Its log tells the host the fix.
    ForeignPage,
    /// The relay is full at the moment.
    TooManyConnections,
    /// The relay has no room for another match.
    TooManyRooms,
    /// The relay cannot make a room at the moment.
    NoRandomness,
    /// There are too many connections from your address.
    ConnectionsFromAddress,
    /// Too many rooms have been made from your address.
    RoomsFromAddress,
    /// Too many tournaments have been made from your address.
    TournamentsFromAddress,
    /// Too many tournament games have been played from one address.
    GamesFromAddress,
    /// Too many wrong codes have come from your address.
    WrongCodes,
    /// That is too many messages. Slow down.
    TooManyMessages,
    /// That is too many reactions. Wait a moment.
    TooManyReactions,
    /// That message was not understood.
    Malformed,
    /// Messages must be text.
    NotText,
    /// A message is at most 4 KiB.
    TooLarge,
    /// This version cannot read what the relay sent. Reload the page, or update the program.
    Unreadable,
    /// This connection is already in a room. Open another for a second one.
    SecondRoom,
    /// A name needs at least one letter or digit.
    NameEmpty,
    /// That name is too long: 20 letters and digits at most.
    NameTooLong,
    /// A name is letters and digits only, with no spaces, symbols or emoji.
    NameNotLetters,
    /// A token is 22 to 64 characters of A-Z, a-z, 0-9, _ and -.
    TokenMalformed,
    /// That token already holds a seat in another room.
    TokenElsewhere,
    /// The host has taken you out of this tournament.
    Removed,
    /// A room code is 8 letters and digits, like K7QM 2XAB.
    CodeMalformed,
    /// There is no such room. Check the code for a wrong letter. An old room may have expired.
    RoomUnknown,
    /// The host has deleted this tournament.
    Deleted,
    /// This room has no free seat. A player returns to theirs with `resume` and their token.
    NoFreeSeat,
    /// This room has no place for a watcher.
    TooManyWatchers,
    /// This host is busy with another match.
    HostBusy,
    /// This host plays one match and has no private rooms. Choose Quick match.
    HostHasNoRooms,
    /// This host is waiting to play another game.
    OtherGame,
    /// This tournament has no place for another entrant.
    TournamentFull,
    /// This tournament is closed to new entrants.
    EntryClosed,
    /// Only the two players can do that.
    NotSeated,
    /// Only an entrant of a tournament can do that.
    NotEntered,
    /// Only the host of a tournament can do that.
    NotHost,
    /// The match has not started yet.
    NotStarted,
    /// This game has not finished yet.
    GameNotOver,
    /// This game is over.
    GameOver,
    /// The match has ended.
    MatchEnded,
    /// A tournament's match has one game. Play it out, or resign.
    OneGame,
    /// The tournament is over.
    TournamentOver,
    /// A tournament keeps at most 100 rounds. Host a new one.
    TooManyRounds,
    /// This tournament has not kept that round.
    RoundUnknown,
    /// The connection to this match has closed for good.
    Stopped,
    /// The board has changed since then.
    Stale,
    /// That was meant for a room that you are no longer in.
    OtherRoom,
    /// It is not your turn.
    NotYourTurn,
    /// Your last move is still on its way.
    StillSending,
    /// That is not on the board.
    OffBoard,
    /// That cell is already taken.
    CellTaken,
    /// That is not the board that you were sent to.
    WrongBoard,
    /// That board is closed. Play in any open one.
    ClosedBoard,
    /// The relay cannot read this room at the moment.
    ReadFailed,
    /// The relay cannot save anything at the moment.
    WriteFailed,
}

impl Reason {
    /// Every reason.
    pub const ALL: &[Reason] = Reason::VARIANTS;

    /// The reason as it is written on the wire.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// The kind of refusal that it leads to.
    pub fn code(self) -> ErrorCode {
        use Reason::*;
        match self {
            ForeignPage => ErrorCode::ForbiddenOrigin,
            TooManyConnections | TooManyRooms | NoRandomness => ErrorCode::RelayFull,
            ConnectionsFromAddress
            | RoomsFromAddress
            | TournamentsFromAddress
            | GamesFromAddress
            | WrongCodes
            | TooManyMessages
            | TooManyReactions => ErrorCode::RateLimited,
            Malformed | NotText | TooLarge | Unreadable | SecondRoom => ErrorCode::BadMessage,
            NameEmpty | NameTooLong | NameNotLetters => ErrorCode::InvalidName,
            TokenMalformed | TokenElsewhere | Removed => ErrorCode::InvalidToken,
            CodeMalformed | RoomUnknown | Deleted => ErrorCode::NoSuchRoom,
            NoFreeSeat | TooManyWatchers | HostBusy | HostHasNoRooms | OtherGame
            | TournamentFull | EntryClosed => ErrorCode::RoomFull,
            NotSeated | NotEntered => ErrorCode::NotSeated,
            NotHost => ErrorCode::NotHost,
            NotStarted | GameNotOver | GameOver | MatchEnded | OneGame | TournamentOver
            | TooManyRounds | RoundUnknown | Stopped => ErrorCode::WrongPhase,
            Stale | OtherRoom => ErrorCode::Stale,
            NotYourTurn | StillSending => ErrorCode::NotYourTurn,
            OffBoard => ErrorCode::OffBoard,
            CellTaken => ErrorCode::CellTaken,
            WrongBoard | ClosedBoard => ErrorCode::WrongBoard,
            ReadFailed | WriteFailed => ErrorCode::StorageFailed,
        }
    }
}
