//! What a client sends.

use serde::{Deserialize, Serialize};

use crate::protocol::{self, Version};
use crate::series::{Action as Command, Settings};
use crate::{Mark, Reason, Refusal};

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Enter a room.
    Open(Opening),
    /// Act from a seat.
    Command(Command),
    /// Ask for a `pong`, to test the connection.
    Ping,
}

/// How a connection enters a room. Names, tokens and codes are as the client sent them: the relay
/// checks each, so that it can say which one is wrong.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opening {
    /// Make a private room and sit in it.
    Create {
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
        /// The seat to take; X if none is given.
        #[serde(skip_serializing_if = "Option::is_none")]
        seat: Option<Mark>,
        /// Whether O opens the even-numbered games.
        #[serde(default)]
        alternate: bool,
    },
    /// Take a room's free seat.
    Join {
        /// The room's code.
        room: String,
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
    },
    /// Play whoever has waited longest, or wait.
    Pair {
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
        /// The only seat that will do.
        #[serde(skip_serializing_if = "Option::is_none")]
        seat: Option<Mark>,
    },
    /// Return to a seat.
    Resume {
        /// The room's code.
        room: String,
        /// The secret that holds the seat.
        token: String,
    },
    /// Follow a room without a seat.
    Watch {
        /// The room's code.
        room: String,
    },
}

impl Opening {
    /// The token, unless this is a watcher's opening.
    pub fn token(&self) -> Option<&str> {
        match self {
            Opening::Create { token, .. }
            | Opening::Join { token, .. }
            | Opening::Pair { token, .. }
            | Opening::Resume { token, .. } => Some(token),
            Opening::Watch { .. } => None,
        }
    }

    /// The room's code, unless the relay is to choose the room.
    pub fn room(&self) -> Option<&str> {
        match self {
            Opening::Join { room, .. } | Opening::Resume { room, .. } | Opening::Watch { room } => {
                Some(room)
            }
            Opening::Create { .. } | Opening::Pair { .. } => None,
        }
    }

    pub(crate) fn widened(self) -> protocol::Opening {
        let bot = false;
        match self {
            Opening::Create { name, token, seat, alternate } => {
                let settings = Settings { alternate, ..Settings::default() };
                protocol::Opening::Create { name, token, seat, settings, bot }
            }
            Opening::Join { room, name, token } => {
                protocol::Opening::Join { room, name, token, bot }
            }
            Opening::Pair { name, token, seat } => protocol::Opening::Pair {
                name,
                token,
                seat,
                variant: None,
                alternate: false,
                bot,
                cancels: Vec::new(),
            },
            Opening::Resume { room, token } => protocol::Opening::Resume { room, token },
            Opening::Watch { room } => protocol::Opening::Watch { room },
        }
    }

    /// Converts an opening, unless protocol 1 has none of its type.
    pub(crate) fn of(opening: protocol::Opening) -> Option<Opening> {
        Some(match opening {
            protocol::Opening::Create { name, token, seat, settings, .. } => {
                Opening::Create { name, token, seat, alternate: settings.alternate }
            }
            protocol::Opening::Join { room, name, token, .. } => {
                Opening::Join { room, name, token }
            }
            protocol::Opening::Pair { name, token, seat, .. } => {
                Opening::Pair { name, token, seat }
            }
            protocol::Opening::Resume { room, token } => Opening::Resume { room, token },
            protocol::Opening::Watch { room } => Opening::Watch { room },
            protocol::Opening::Host { .. } | protocol::Opening::Lobby { .. } => return None,
        })
    }
}

/// Leaves the token out, so that it cannot slip into a log.
impl std::fmt::Debug for Opening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Opening").field("room", &self.room()).finish_non_exhaustive()
    }
}

impl Request {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// `bad_message`, with what is wrong.
    pub fn parse(text: &str) -> Result<Request, Refusal> {
        let request = match protocol::Request::parse(text)? {
            protocol::Request::Open(opening, _) => Opening::of(opening).map(Request::Open),
            protocol::Request::Act { action, .. } => matches!(
                action,
                Command::Move { .. } | Command::PlayAgain { .. } | Command::FunTimes
            )
            .then_some(Request::Command(action)),
            protocol::Request::Ping => Some(Request::Ping),
            protocol::Request::React(_)
            | protocol::Request::Order(_)
            | protocol::Request::Hidden(_) => None,
        };
        request.ok_or_else(|| Reason::Malformed.into())
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        let request = match self.clone() {
            Request::Open(opening) => protocol::Request::Open(opening.widened(), Version::One),
            Request::Command(action) => protocol::Request::Act { action, room: None },
            Request::Ping => protocol::Request::Ping,
        };
        request.to_json()
    }
}
