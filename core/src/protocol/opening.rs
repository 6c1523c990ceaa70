//! The ways to begin a connection.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::format::Format;
use crate::identity::RoomCode;
use crate::mark::Mark;
use crate::rules::Variant;
use crate::series::{Clock, Settings};

/// How a connection enters a room or a tournament. Names, tokens and codes are as the client sent
/// them: the relay checks each, so that it can say which one is wrong.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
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
        /// The room's rules.
        #[serde(flatten)]
        settings: Settings,
        /// Whether the player is a program.
        #[serde(default, skip_serializing_if = "Not::not")]
        bot: bool,
    },
    /// Take a room's free seat, or enter a tournament.
    Join {
        /// Its code.
        room: String,
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
        /// Whether the player is a program.
        #[serde(default, skip_serializing_if = "Not::not")]
        bot: bool,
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
        /// The game. With none it is classic, or whatever the host of a single match plays.
        #[serde(skip_serializing_if = "Option::is_none")]
        variant: Option<Variant>,
        /// Whether to take turns opening, if the opponent asks for that too.
        #[serde(default, skip_serializing_if = "Not::not")]
        alternate: bool,
        /// Whether the player is a program.
        #[serde(default, skip_serializing_if = "Not::not")]
        bot: bool,
        /// The tokens of this player's earlier waits, whose cancelling may not have arrived yet.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cancels: Vec<String>,
    },
    /// Return to a seat, or to a tournament as an entrant or its host.
    Resume {
        /// Its code.
        room: String,
        /// The token of the player, the entrant or the host.
        token: String,
    },
    /// Follow a room or a tournament without taking part.
    Watch {
        /// Its code.
        room: String,
    },
    /// Make a tournament.
    Host {
        /// The secret that will control it.
        token: String,
        /// Its game.
        variant: Variant,
        /// The clock of its games.
        #[serde(flatten)]
        clock: Clock,
        /// How it pairs players.
        #[serde(flatten)]
        format: Format,
        /// The words from which the relay is to make every entrant's name, if any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        nicknames: Vec<String>,
        /// What it is called, if anything.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        title: String,
    },
    /// Follow which games somebody is waiting to play.
    Lobby {
        /// The tokens of the asker's own waits, which are left out.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        except: Vec<String>,
    },
}

impl Opening {
    /// Makes a private room, and takes the seat of X.
    pub fn create(name: &str, token: &str, settings: Settings) -> Opening {
        Opening::Create { name: name.into(), token: token.into(), seat: None, settings, bot: false }
    }

    /// Takes a room's free seat, or enters a tournament.
    pub fn join(room: RoomCode, name: &str, token: &str) -> Opening {
        Opening::Join { room: room.to_string(), name: name.into(), token: token.into(), bot: false }
    }

    /// Asks for a quick match. With no `variant` it is classic, or whatever the host of a single
    /// match plays.
    pub fn pair(name: &str, token: &str, variant: Option<Variant>, alternate: bool) -> Opening {
        let name = name.into();
        let token = token.into();
        Opening::Pair {
            name,
            token,
            seat: None,
            variant,
            alternate,
            bot: false,
            cancels: Vec::new(),
        }
    }

    /// Returns to a room or a tournament as the holder of `token`.
    pub fn resume(room: RoomCode, token: &str) -> Opening {
        Opening::Resume { room: room.to_string(), token: token.into() }
    }

    /// Follows a room or a tournament.
    pub fn watch(room: RoomCode) -> Opening {
        Opening::Watch { room: room.to_string() }
    }

    /// Makes a tournament.
    pub fn host(token: &str, variant: Variant, clock: Clock, format: Format) -> Opening {
        Opening::Host {
            token: token.into(),
            variant,
            clock,
            format,
            nicknames: Vec::new(),
            title: String::new(),
        }
    }

    /// Gives `host` a title. Other openings are left as they are.
    #[must_use]
    pub fn titled(mut self, text: &str) -> Opening {
        if let Opening::Host { title, .. } = &mut self {
            text.clone_into(title);
        }
        self
    }

    /// Has `host` name every entrant from these words. Other openings are left as they are.
    #[must_use]
    pub fn with_nicknames(mut self, words: Vec<String>) -> Opening {
        if let Opening::Host { nicknames, .. } = &mut self {
            *nicknames = words;
        }
        self
    }

    /// Follows which games somebody is waiting to play, `except` for the waits with these tokens.
    pub fn lobby(except: Vec<String>) -> Opening {
        Opening::Lobby { except }
    }

    /// Has `pair` first cancel the waits with these tokens. Other openings are left as they are.
    #[must_use]
    pub fn cancelling(mut self, tokens: Vec<String>) -> Opening {
        if let Opening::Pair { cancels, .. } = &mut self {
            *cancels = tokens;
        }
        self
    }

    /// Asks for one seat in particular. Only `create` and `pair` can; others are left as they are.
    #[must_use]
    pub fn in_seat(mut self, mark: Mark) -> Opening {
        if let Opening::Create { seat, .. } | Opening::Pair { seat, .. } = &mut self {
            *seat = Some(mark);
        }
        self
    }

    /// Says whether the player is a program, in an opening that takes a new seat.
    #[must_use]
    pub fn as_bot(mut self, is_bot: bool) -> Opening {
        if let Opening::Create { bot, .. } | Opening::Join { bot, .. } | Opening::Pair { bot, .. } =
            &mut self
        {
            *bot = is_bot;
        }
        self
    }

    /// The token. A watcher's opening and the lobby's have none.
    pub fn token(&self) -> Option<&str> {
        match self {
            Opening::Create { token, .. }
            | Opening::Join { token, .. }
            | Opening::Pair { token, .. }
            | Opening::Resume { token, .. }
            | Opening::Host { token, .. } => Some(token),
            Opening::Watch { .. } | Opening::Lobby { .. } => None,
        }
    }

    /// The code of the room or the tournament, unless the relay is to choose it.
    pub fn room(&self) -> Option<&str> {
        match self {
            Opening::Join { room, .. } | Opening::Resume { room, .. } | Opening::Watch { room } => {
                Some(room)
            }
            Opening::Create { .. }
            | Opening::Pair { .. }
            | Opening::Host { .. }
            | Opening::Lobby { .. } => None,
        }
    }
}

/// Leaves the token out, so that it cannot slip into a log.
impl fmt::Debug for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opening").field("room", &self.room()).finish_non_exhaustive()
    }
}
