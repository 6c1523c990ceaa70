//! Invite links, and how the URL of a relay's socket follows from its page's.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::room_code::{RoomCode, RoomCodeError};
use super::token::Token;
use super::typing::{fold_to_ascii, is_separator};

/// A page's URL plus `#room=CODE`.
///
/// ```
/// use tictactoe_core::Invite;
///
/// let invite: Invite = "https://example.org/games/ttt/#room=k7qm-2xab".parse()?;
/// assert_eq!(invite.room().as_str(), "K7QM2XAB");
/// assert_eq!(Invite::socket_of(invite.page()), "wss://example.org/games/ttt/ws");
/// # Ok::<(), tictactoe_core::InviteError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    page: String,
    room: RoomCode,
}

/// Why a text is not an [`Invite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    /// It is not the address of a page.
    #[error("An invite link starts with http:// or https:// and a host.")]
    NotAPage,
    /// It does not name a room.
    #[error("An invite link ends with #room= and the room's code.")]
    NoRoom,
    /// The room's code is malformed.
    #[error(transparent)]
    Code(#[from] RoomCodeError),
}

impl Invite {
    /// The link to `room` on the page at `page`, a URL without a fragment.
    pub fn new(page: &str, room: RoomCode) -> Invite {
        Invite { page: page.to_owned(), room }
    }

    /// The URL of the page.
    pub fn page(&self) -> &str {
        &self.page
    }

    /// The room.
    pub fn room(&self) -> RoomCode {
        self.room
    }

    /// The URL of the relay's socket for a page's URL: `ws`, relative to the page.
    ///
    /// A last segment with no dot counts as a folder, since people drop the final slash.
    pub fn socket_of(page: &str) -> String {
        let (secure, address) = split_scheme(page).unwrap_or((false, page));
        let address = address.split(['?', '#']).next().unwrap_or_default();
        let folder = match address.rsplit_once('/') {
            Some((folder, last)) if last.is_empty() || last.contains('.') => folder,
            _ => address,
        };
        format!("{}://{folder}/ws", if secure { "wss" } else { "ws" })
    }

    /// The private link that moves the seat of `token` to another device. The secret is in the
    /// fragment, which browsers send to no server.
    pub fn private_link(&self, token: &str) -> String {
        format!("{self}&seat={token}")
    }

    /// The token in a private link's fragment, without any punctuation that follows it.
    pub fn seat_in(fragment: &str) -> Option<Token> {
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let is_foreign = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_');
        field(&fragment, "seat=")?.split(is_foreign).next()?.parse().ok()
    }

    /// The room that a link's fragment names, given without its `#`.
    ///
    /// # Errors
    /// It names none, or the code is malformed.
    pub fn room_in(fragment: &str) -> Result<RoomCode, InviteError> {
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let text = field(&fragment, "room=").ok_or(InviteError::NoRoom)?;
        Ok(text.parse().or_else(|_| leading_code(text))?)
    }
}

/// Finds the link among whatever a chat program or a sentence has put around it.
impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Invite, InviteError> {
        let (before, fragment) = split_fragment(text.trim());
        let last_word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let page = from_scheme(last_word).or(from_scheme(before)).ok_or(InviteError::NotAPage)?;
        let (_, address) = split_scheme(page).ok_or(InviteError::NotAPage)?;
        if address.is_empty() || address.starts_with(['/', '?']) {
            return Err(InviteError::NotAPage);
        }
        Ok(Invite::new(page, Invite::room_in(fragment)?))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#room={}", self.page, self.room)
    }
}

/// Splits a link at its `#`, which some chat programs turn into `%23`.
pub fn split_fragment(link: &str) -> (&str, &str) {
    let escaped = |(at, _)| Some((link.get(..at)?, link.get(at..)?.strip_prefix("%23")?));
    link.split_once('#')
        .or_else(|| link.rmatch_indices('%').find_map(escaped))
        .unwrap_or((link, ""))
}

/// The value of one of a fragment's fields. `name` ends in its `=`.
fn field<'a>(fragment: &'a str, name: &str) -> Option<&'a str> {
    fragment.split('&').find_map(|field| after_prefix(field, name))
}

/// The code at the start of a text that goes on with punctuation or other words.
fn leading_code(text: &str) -> Result<RoomCode, RoomCodeError> {
    let mut chars = text.chars().map(fold_to_ascii).peekable();
    let mut code: String = chars.by_ref().take(4).collect();
    chars.next_if(|&c| is_separator(c));
    code.extend(chars.take_while(char::is_ascii_alphanumeric));
    code.parse()
}

/// The rest of a text from its first `http://` or `https://`.
fn from_scheme(text: &str) -> Option<&str> {
    (0..text.len()).filter_map(|at| text.get(at..)).find(|rest| split_scheme(rest).is_some())
}

/// Whether a page's URL is https, and the rest of it.
fn split_scheme(page: &str) -> Option<(bool, &str)> {
    let secure = after_prefix(page, "https://").map(|address| (true, address));
    secure.or_else(|| Some((false, after_prefix(page, "http://")?)))
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (front, rest) = text.split_at_checked(prefix.len())?;
    front.eq_ignore_ascii_case(prefix).then_some(rest)
}
