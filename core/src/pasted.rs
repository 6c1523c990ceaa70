//! Whatever is pasted where a room is asked for: a code, an invite or a private link to a seat.

use std::str::FromStr;

use percent_encoding::percent_decode_str;

use crate::invite::{field, leading_code, split_fragment};
use crate::{Invite, InviteError, RoomCode, Token};

/// A room, and as much else as the text said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    /// The URL of the page, if it was a whole link.
    pub page: Option<String>,
    /// The room.
    pub room: RoomCode,
    /// The token of a seat there, if it was a private link.
    pub seat: Option<Token>,
}

/// The private link that moves a seat to another device. The secret is in the fragment, which
/// browsers send to no server.
pub fn seat_link(invite: &str, token: &str) -> String {
    [invite, "&seat=", token].concat()
}

/// The token in a private link's fragment, without any punctuation that follows it.
pub fn seat_in(fragment: &str) -> Option<Token> {
    let fragment = percent_decode_str(fragment).decode_utf8_lossy();
    let is_foreign = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_');
    field(&fragment, "seat=")?.split(is_foreign).next()?.parse().ok()
}

impl FromStr for Pasted {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Pasted, InviteError> {
        let (_, fragment) = split_fragment(text);
        let page = text.parse::<Invite>().ok().map(|invite| invite.page().to_owned());
        let room = match Invite::room_in(fragment) {
            Err(InviteError::NoRoom) => text.parse().or_else(|_| leading_code(text.trim()))?,
            linked => linked?,
        };
        Ok(Pasted { page, room, seat: seat_in(fragment) })
    }
}
