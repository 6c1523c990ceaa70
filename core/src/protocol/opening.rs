//! The ways to begin a connection.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::tournament::Format;
use crate::rules::Variant;
use crate::series::Settings;
use crate::{Mark, RoomCode};

/// How a connection enters a room or a tournament. Names, tokens and codes are as the client sent
/// them: the relay checks each, so that it can say which one is wrong.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opening {
    /// Make a private room and sit in it.
    #[non_exhaustive]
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
    #[non_exhaustive]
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
    #[non_exhaustive]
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
    #[non_exhaustive]
    Host {
        /// The secret that will control it.
        token: String,
        /// Its game.
        #[serde(default)]
        variant: Variant,
        /// The time for each move.
        #[serde(default = "usual_move_seconds")]
        move_seconds: u32,
        /// How long an arena will pair players for.
        #[serde(default = "usual_tournament_seconds")]
        seconds: u32,
        /// How it pairs players.
        #[serde(default)]
        format: Format,
        /// How many games everybody plays in a Swiss.
        #[serde(default = "usual_games_each")]
        games_each: u32,
        /// The words from which the relay is to make every entrant's name, if any.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        nicknames: Vec<String>,
    },
    /// Follow which games somebody is waiting to play.
    #[non_exhaustive]
    Lobby {
        /// The tokens of the asker's own waits, which are left out.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        except: Vec<String>,
    },
}

impl Opening {
    /// The longest that a tournament can pair players for, in seconds.
    pub const LONGEST_TOURNAMENT: u32 = 86_400;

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
        let (name, token) = (name.into(), token.into());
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

    /// Makes an arena that pairs players for `seconds`.
    pub fn host(token: &str, variant: Variant, move_seconds: u32, seconds: u32) -> Opening {
        Opening::Host {
            token: token.into(),
            variant,
            move_seconds,
            seconds,
            format: Format::Arena,
            games_each: usual_games_each(),
            nicknames: Vec::new(),
        }
    }

    /// Has `host` make a Swiss of so many games each. Other openings are left as they are.
    #[must_use]
    pub fn as_swiss(mut self, games: u32) -> Opening {
        if let Opening::Host { format, games_each, .. } = &mut self {
            (*format, *games_each) = (Format::Swiss, games);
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

    /// Checks the numbers that have a range.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let move_seconds = match *self {
            Opening::Create { settings, .. } => settings.move_seconds,
            Opening::Host { games_each: 0 | 51.., .. } => {
                return Err("`games_each` goes from 1 to 50");
            }
            Opening::Host { move_seconds, seconds, .. } => {
                check_tournament_length(seconds)?;
                Some(move_seconds)
            }
            _ => None,
        };
        let fits = move_seconds.is_none_or(|seconds| Settings::MOVE_SECONDS.contains(&seconds));
        fits.then_some(()).ok_or("`move_seconds` goes from 1 to 3600")
    }
}

/// Leaves the token out, so that it cannot slip into a log.
impl fmt::Debug for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opening").field("room", &self.room()).finish_non_exhaustive()
    }
}

pub(super) fn check_tournament_length(seconds: u32) -> Result<(), &'static str> {
    let fits = (1..=Opening::LONGEST_TOURNAMENT).contains(&seconds);
    fits.then_some(()).ok_or("`seconds` goes from 1 to 86400")
}

fn usual_move_seconds() -> u32 {
    30
}

fn usual_tournament_seconds() -> u32 {
    600
}

fn usual_games_each() -> u32 {
    6
}
