//! What a client sends.

use serde::Serialize;

use super::opening::Opening;
use super::order::Order;
use super::reaction::Reaction;
use crate::series::Action;

pub(super) const PLAY_AGAIN: &str = "Play Again";
pub(super) const FUN_TIMES: &str = "Fun Times";

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Enter a room or a tournament.
    Open(Opening),
    /// Act from a seat.
    Act {
        /// What to do.
        action: Action,
        /// The room that it was meant for, as the client wrote it.
        room: Option<String>,
    },
    /// Send a reaction to everybody in the room.
    React(Reaction),
    /// Act in a tournament.
    Order(Order),
    /// Say whether the player's screen is out of sight, so that no clock starts meanwhile.
    Hidden(bool),
    /// Ask for a `pong`, to test the connection.
    Ping,
}

/// A message, and the room that it names.
#[derive(Serialize)]
struct InRoom<'a, T> {
    #[serde(flatten)]
    message: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a str>,
}

/// The messages that are not written as an [`Opening`], an [`Order`] or an [`Action`] is.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Other {
    Replay {
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<u32>,
        answer: &'static str,
    },
    React {
        reaction: Reaction,
    },
    Hidden {
        hidden: bool,
    },
    Ping,
}

impl Request {
    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        let replay = |game, answer| Other::Replay { game, answer };
        match self {
            Request::Open(opening) => write(opening, None),
            Request::Act { action, room } => match (*action, room.as_deref()) {
                (Action::PlayAgain { game }, room) => write(replay(Some(game), PLAY_AGAIN), room),
                (Action::FunTimes, room) => write(replay(None, FUN_TIMES), room),
                (action, room) => write(action, room),
            },
            Request::React(reaction) => write(Other::React { reaction: *reaction }, None),
            Request::Order(order) => write(order, None),
            Request::Hidden(hidden) => write(Other::Hidden { hidden: *hidden }, None),
            Request::Ping => write(Other::Ping, None),
        }
    }
}

fn write(message: impl Serialize, room: Option<&str>) -> String {
    // Strings, numbers and flags cannot fail to serialise.
    serde_json::to_string(&InRoom { message, room }).unwrap_or_default()
}
