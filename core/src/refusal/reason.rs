//! Every cause of a refusal, so that a client can put it in words of its own.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::error_code::ErrorCode;

macro_rules! reasons {
    ($($reason:ident $name:literal $code:ident $message:literal,)*) => {
        /// Why exactly a request was refused. Several reasons can share an [`ErrorCode`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Reason {
            $(#[doc = $message] $reason,)*
        }

        impl Reason {
            /// Every reason.
            pub const ALL: &[Reason] = &[$(Reason::$reason),*];

            /// The reason as it is written on the wire.
            pub fn as_str(self) -> &'static str {
                match self { $(Reason::$reason => $name,)* }
            }

            /// The kind of refusal that it leads to.
            pub fn code(self) -> ErrorCode {
                match self { $(Reason::$reason => ErrorCode::$code,)* }
            }

            /// The default English message. A [`Refusal`](crate::Refusal) may carry a more exact
            /// one.
            pub fn message(self) -> &'static str {
                match self { $(Reason::$reason => $message,)* }
            }
        }
    };
}

reasons! {
    ForeignPage "foreign_page" ForbiddenOrigin
        "The relay does not accept this page's address. Its log tells the host the fix.",
    TooManyConnections "too_many_connections" RelayFull "The relay is full at the moment.",
    TooManyRooms "too_many_rooms" RelayFull "The relay has no room for another match.",
    NoRandomness "no_randomness" RelayFull "The relay cannot make a room at the moment.",
    ConnectionsFromAddress "connections_from_address" RateLimited
        "There are too many connections from your address.",
    RoomsFromAddress "rooms_from_address" RateLimited
        "Too many rooms have been made from your address.",
    TournamentsFromAddress "tournaments_from_address" RateLimited
        "Too many tournaments have been made from your address.",
    GamesFromAddress "games_from_address" RateLimited
        "Too many tournament games have been played from one address.",
    WrongCodes "wrong_codes" RateLimited "Too many wrong codes have come from your address.",
    TooManyMessages "too_many_messages" RateLimited "That is too many messages. Slow down.",
    TooManyReactions "too_many_reactions" RateLimited "That is too many reactions. Wait a moment.",
    Malformed "malformed" BadMessage "That message was not understood.",
    NotText "not_text" BadMessage "Messages must be text.",
    TooLarge "too_large" BadMessage "A message is at most 4 KiB.",
    SecondRoom "second_room" BadMessage
        "This connection is already in a room. Open another for a second one.",
    NameEmpty "name_empty" InvalidName "A name needs at least one letter or digit.",
    NameTooLong "name_too_long" InvalidName "That name is too long: 20 letters and digits at most.",
    NameNotLetters "name_not_letters" InvalidName
        "A name is letters and digits only, with no spaces, symbols or emoji.",
    TokenMalformed "token_malformed" InvalidToken
        "A token is 22 to 64 characters of A-Z, a-z, 0-9, _ and -.",
    TokenElsewhere "token_elsewhere" InvalidToken "That token already holds a seat in another room.",
    Removed "removed" InvalidToken "The host has taken you out of this tournament.",
    CodeMalformed "code_malformed" NoSuchRoom "A room code is 8 letters and digits, like K7QM 2XAB.",
    RoomUnknown "room_unknown" NoSuchRoom "There is no such room. Check the code for a wrong letter. An old room may have expired.",
    NewerRoom "newer_room" NeedsNewerClient
        "This match needs a newer version. Reload the page, or update the program.",
    Unreadable "unreadable" NeedsNewerClient
        "This version cannot read what the relay sent. Reload the page, or update the program.",
    NoFreeSeat "no_free_seat" RoomFull
        "This room has no free seat. A player returns to theirs with `resume` and their token.",
    TooManyWatchers "too_many_watchers" RoomFull "This room has no place for a watcher.",
    HostBusy "host_busy" RoomFull "This host is busy with another match.",
    HostHasNoRooms "host_has_no_rooms" RoomFull
        "This host plays one match and has no private rooms. Choose Quick match.",
    OtherGame "other_game" RoomFull "This host is waiting to play another game.",
    TournamentFull "tournament_full" RoomFull "This tournament has no place for another entrant.",
    EntryClosed "entry_closed" RoomFull "This tournament is closed to new entrants.",
    NotSeated "not_seated" NotSeated "Only the two players can do that.",
    NotEntered "not_entered" NotSeated "Only an entrant of a tournament can do that.",
    NotHost "not_host" NotHost "Only the host of a tournament can do that.",
    NotStarted "not_started" WrongPhase "The match has not started yet.",
    GameNotOver "game_not_over" WrongPhase "This game has not finished yet.",
    GameOver "game_over" WrongPhase "This game is over.",
    MatchEnded "match_ended" WrongPhase "The match has ended.",
    PlainRoom "plain_room" WrongPhase "A classic game with no clock cannot be resigned.",
    OneGame "one_game" WrongPhase "A tournament's match has one game. Play it out, or resign.",
    TournamentOver "tournament_over" WrongPhase "The tournament is over.",
    Stopped "stopped" WrongPhase "The connection to this match has closed for good.",
    Stale "stale" Stale "The board has changed since then.",
    OtherRoom "other_room" Stale "That was meant for a room that you are no longer in.",
    NotYourTurn "not_your_turn" NotYourTurn "It is not your turn.",
    StillSending "still_sending" NotYourTurn "Your last move is still on its way.",
    OffBoard "off_board" OffBoard "That is not on the board.",
    CellTaken "cell_taken" CellTaken "That cell is already taken.",
    WrongBoard "wrong_board" WrongBoard "That is not the board that you were sent to.",
    ClosedBoard "closed_board" WrongBoard "That board is closed. Play in any open one.",
    ReadFailed "read_failed" StorageFailed "The relay cannot read this room at the moment.",
    WriteFailed "write_failed" StorageFailed "The relay cannot save anything at the moment.",
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Reason {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Reason, D::Error> {
        let text = String::deserialize(deserializer)?;
        let known = Reason::ALL.iter().copied().find(|reason| reason.as_str() == text);
        known.ok_or_else(|| de::Error::custom("unknown reason"))
    }
}
