//! Whatever is pasted where a room is asked for: a code, an invite or a private link to a seat.

use std::str::FromStr;

use super::invite::{Invite, InviteError, leading_code, split_fragment};
use super::room_code::RoomCode;
use super::token::Token;

/// Where to find a room, as read from a bare code, an invite or a private link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomAddress {
    /// The URL of the page, if it was a whole link.
    pub page: Option<String>,
    /// The room.
    pub room: RoomCode,
    /// The token of a seat there, if it was a private link.
    pub seat: Option<Token>,
}

impl FromStr for RoomAddress {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<RoomAddress, InviteError> {
        let (_, fragment) = split_fragment(text);
        let page = text.parse::<Invite>().ok().map(|invite| invite.page().to_owned());
        let room = match Invite::room_in(fragment) {
            Err(InviteError::NoRoom) => text.parse().or_else(|_| leading_code(text.trim()))?,
            linked => linked?,
        };
        Ok(RoomAddress { page, room, seat: Invite::seat_in(fragment) })
    }
}
