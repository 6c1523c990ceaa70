//! Whatever is pasted where a room is asked for: a code, an invite or a private link to a seat.

use std::cmp::Reverse;
use std::str::FromStr;

use super::invite::{Invite, InviteError, split_fragment};
use super::room_code::{RoomCode, RoomCodeError};
use super::token::Token;
use super::typing::{fold_to_ascii, is_separator};

/// Where to find a room, as read from a code, an invite or a private link, and any words around it.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            Err(InviteError::NoRoom) => text.parse().or_else(|_| code_among_words(text))?,
            linked => linked?,
        };
        Ok(RoomAddress { page, room, seat: Invite::seat_in(fragment) })
    }
}

/// Finds the likeliest code in a text. Words such as "Room code" spell one too, but the relay writes
/// its codes in capitals, mostly with digits, and never with a letter that looks like a digit.
fn code_among_words(text: &str) -> Result<RoomCode, RoomCodeError> {
    let plain: String =
        text.chars().map(|c| if is_separator(c) { ' ' } else { fold_to_ascii(c) }).collect();
    let mut candidates: Vec<String> = Vec::new();
    for phrase in plain.split(|c: char| !c.is_ascii_alphanumeric() && c != ' ') {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        let halves = words.windows(2).filter(|pair| pair[0].len() == pair[1].len());
        candidates.extend(halves.map(<[&str]>::concat).chain(words.iter().map(|&it| it.into())));
    }
    let codes = candidates.iter().filter(|typed| !is_prose(typed));
    let codes = codes.filter_map(|typed| Some((typed, typed.parse().ok()?)));
    let likeliest = codes.max_by_key(|(typed, code): &(&String, RoomCode)| {
        let digits = typed.bytes().filter(u8::is_ascii_digit).count();
        (digits < typed.len(), *typed == code.as_str(), digits, Reverse(lookalikes(typed)))
    });
    likeliest.map(|(_, code)| code).ok_or(RoomCodeError)
}

/// Whether it has a word in it: the case changes after its first letter, or it has letters that
/// look like digits and no digit.
fn is_prose(typed: &str) -> bool {
    let has = |kind: fn(&u8) -> bool| typed.as_bytes().iter().skip(1).any(kind);
    (has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase))
        || (lookalikes(typed) > 0 && !typed.contains(|c: char| c.is_ascii_digit()))
}

fn lookalikes(typed: &str) -> usize {
    typed.to_ascii_uppercase().matches(['O', 'I', 'L']).count()
}
