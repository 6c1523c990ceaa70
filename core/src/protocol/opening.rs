//! The ways to begin a connection.

use std::fmt;

use serde::Deserialize;

use crate::Mark;
use crate::json::Writer;
use crate::rules::Variant;
use crate::series::Settings;

const USUAL_MOVE_SECONDS: u32 = 30;
const USUAL_SECONDS: u32 = 600;

/// How a connection enters a room or a tournament. Names, tokens and codes are as the client sent
/// them: the relay checks each, so that it can say which one is wrong.
#[derive(Clone, PartialEq, Eq)]
pub enum Opening {
    /// Make a private room and sit in it.
    Create {
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
        /// The seat to take; X if none is given.
        seat: Option<Mark>,
        /// The room's rules.
        settings: Settings,
        /// Whether the player is a program.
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
        bot: bool,
    },
    /// Play whoever has waited longest, or wait.
    Pair {
        /// The player's name.
        name: String,
        /// The secret that will hold the seat.
        token: String,
        /// The only seat that will do.
        seat: Option<Mark>,
        /// The game. With none it is classic, or whatever the host of a single match plays.
        variant: Option<Variant>,
        /// Whether to take turns opening, if the opponent asks for that too.
        alternate: bool,
        /// Whether the player is a program.
        bot: bool,
    },
    /// Return to a seat, or to a tournament as an entrant or its host.
    Resume {
        /// Its code.
        room: String,
        /// The secret that holds the place.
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
        /// The time for each move.
        move_seconds: u32,
        /// How long it will pair players for.
        seconds: u32,
    },
    /// Follow which games somebody is waiting to play.
    Lobby,
}

/// The fields of every opening, as they are written.
#[derive(Deserialize)]
pub(super) struct OpeningJson {
    #[serde(rename = "type")]
    kind: String,
    pub(super) protocol: Option<u32>,
    room: Option<String>,
    name: Option<String>,
    token: Option<String>,
    seat: Option<Mark>,
    alternate: Option<bool>,
    variant: Option<Variant>,
    move_seconds: Option<u32>,
    seconds: Option<u32>,
    bot: Option<bool>,
}

impl Opening {
    /// The longest that a tournament can pair players for, in seconds.
    pub const LONGEST_TOURNAMENT: u32 = 86_400;

    /// The token, unless this opening takes no part.
    pub fn token(&self) -> Option<&str> {
        match self {
            Opening::Create { token, .. }
            | Opening::Join { token, .. }
            | Opening::Pair { token, .. }
            | Opening::Resume { token, .. }
            | Opening::Host { token, .. } => Some(token),
            Opening::Watch { .. } | Opening::Lobby => None,
        }
    }

    /// The code, unless the relay is to choose.
    pub fn room(&self) -> Option<&str> {
        match self {
            Opening::Join { room, .. } | Opening::Resume { room, .. } | Opening::Watch { room } => {
                Some(room)
            }
            Opening::Create { .. }
            | Opening::Pair { .. }
            | Opening::Host { .. }
            | Opening::Lobby => None,
        }
    }

    fn kind(&self) -> &'static str {
        match self {
            Opening::Create { .. } => "create",
            Opening::Join { .. } => "join",
            Opening::Pair { .. } => "pair",
            Opening::Resume { .. } => "resume",
            Opening::Watch { .. } => "watch",
            Opening::Host { .. } => "host",
            Opening::Lobby => "lobby",
        }
    }

    /// Leaves out the fields that protocol 1 lacks, where they have their usual values.
    pub(super) fn write<'a>(&self, is_protocol_2: bool, json: &'a mut Writer) -> &'a mut Writer {
        json.kind(self.kind());
        if is_protocol_2 {
            json.number("protocol", 2);
        }
        json.text("room", self.room());
        let (name, seat, bot) = match self {
            Opening::Create { name, seat, bot, .. } | Opening::Pair { name, seat, bot, .. } => {
                (Some(name.as_str()), *seat, *bot)
            }
            Opening::Join { name, bot, .. } => (Some(name.as_str()), None, *bot),
            _ => (None, None, false),
        };
        json.text("name", name).text("token", self.token()).text("seat", seat.map(Mark::as_str));
        match *self {
            Opening::Create { settings: Settings { variant, alternate, move_seconds }, .. } => {
                json.flag("alternate", Some(alternate));
                json.text("variant", (variant != Variant::Classic).then_some(variant.as_str()));
                if let Some(seconds) = move_seconds {
                    json.number("move_seconds", seconds);
                }
            }
            Opening::Pair { variant, alternate, .. } => {
                json.flag("alternate", alternate.then_some(true));
                json.text("variant", variant.map(Variant::as_str));
            }
            Opening::Host { variant, move_seconds, seconds, .. } => {
                json.text("variant", Some(variant.as_str()));
                json.number("move_seconds", move_seconds).number("seconds", seconds);
            }
            Opening::Join { .. }
            | Opening::Resume { .. }
            | Opening::Watch { .. }
            | Opening::Lobby => {}
        }
        json.flag("bot", bot.then_some(true))
    }
}

/// Leaves the token out.
impl fmt::Debug for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, room) = (self.kind(), self.room());
        f.debug_struct("Opening").field("type", &kind).field("room", &room).finish_non_exhaustive()
    }
}

impl OpeningJson {
    /// The opening that these fields make.
    ///
    /// # Errors
    /// What is missing or out of range.
    pub(super) fn opening(self) -> Result<Opening, &'static str> {
        let room = self.room.ok_or("missing field `room`");
        let name = self.name.ok_or("missing field `name`");
        let token = self.token.ok_or("missing field `token`");
        let OpeningJson { seat, variant, move_seconds, .. } = self;
        let (alternate, bot) = (self.alternate == Some(true), self.bot == Some(true));
        if move_seconds.is_some_and(|seconds| !Settings::MOVE_SECONDS.contains(&seconds)) {
            return Err("`move_seconds` goes from 1 to 3600");
        }
        Ok(match self.kind.as_str() {
            "create" => {
                let settings =
                    Settings { variant: variant.unwrap_or_default(), alternate, move_seconds };
                Opening::Create { name: name?, token: token?, seat, settings, bot }
            }
            "join" => Opening::Join { room: room?, name: name?, token: token?, bot },
            "pair" => Opening::Pair { name: name?, token: token?, seat, variant, alternate, bot },
            "resume" => Opening::Resume { room: room?, token: token? },
            "watch" => Opening::Watch { room: room? },
            "host" => Opening::Host {
                token: token?,
                variant: variant.unwrap_or_default(),
                move_seconds: move_seconds.unwrap_or(USUAL_MOVE_SECONDS),
                seconds: tournament_length(self.seconds.unwrap_or(USUAL_SECONDS))?,
            },
            "lobby" => Opening::Lobby,
            _ => return Err("it is not an opening"),
        })
    }
}

pub(super) fn tournament_length(seconds: u32) -> Result<u32, &'static str> {
    let fits = (1..=Opening::LONGEST_TOURNAMENT).contains(&seconds);
    fits.then_some(seconds).ok_or("`seconds` goes from 1 to 86400")
}
