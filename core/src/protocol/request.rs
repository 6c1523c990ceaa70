//! What a client sends.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::opening::{Opening, check_tournament_length};
use super::order::Order;
use super::reaction::Reaction;
use crate::series::Action;
use crate::{Reason, Refusal};

const PLAY_AGAIN: &str = "Play Again";
const FUN_TIMES: &str = "Fun Times";

/// A parser's error can quote the message, so it is cut to keep the answer small.
const MAX_PROBLEM_CHARS: usize = 200;

/// The protocol that a client speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// Protocol 1, which has only classic with no clock.
    One,
    /// Protocol 2, which adds the other games, clocks, offers, reactions and tournaments.
    Two,
}

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Enter a room or a tournament.
    Open(Opening, Version),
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

/// The fields that say what a message is, and for which protocol and room.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "type")]
    kind: String,
    protocol: Option<u32>,
    room: Option<String>,
}

/// A message, and the fields of its [`Header`] that it does not have itself.
#[derive(Serialize)]
struct Addressed<'a, T> {
    #[serde(flatten)]
    message: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a str>,
}

/// The messages that are not an [`Opening`], an [`Order`] or one [`Action`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Other {
    /// Either [`Action::PlayAgain`] or [`Action::FunTimes`].
    Replay {
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<u32>,
        answer: String,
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
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// `bad_message`, with what is wrong.
    pub fn parse(text: &str) -> Result<Request, Refusal> {
        let Header { kind, protocol, room } = read_header(text)?;
        Ok(match kind.as_str() {
            "move" | "resign" | "offer" | "decline" | "withdraw" => {
                Request::Act { action: read(text)?, room }
            }
            "create" | "join" | "pair" | "resume" | "watch" | "host" | "lobby" => {
                let opening: Opening = read_without_nulls(text)?;
                opening.check().map_err(malformed)?;
                Request::Open(
                    opening,
                    if protocol >= Some(2) { Version::Two } else { Version::One },
                )
            }
            "start" | "finish" | "remove" | "entry" | "length" | "again" | "games" | "ready"
            | "rest" | "readmit" | "rename" | "pause" | "end_game" => {
                let order = read_without_nulls(text)?;
                if let Order::Length { seconds } = order {
                    check_tournament_length(seconds).map_err(malformed)?;
                }
                Request::Order(order)
            }
            "replay" | "react" | "hidden" | "ping" => match read(text)? {
                Other::Replay { game, answer } => {
                    Request::Act { action: replay(game, &answer)?, room: None }
                }
                Other::React { reaction } => Request::React(reaction),
                Other::Hidden { hidden } => Request::Hidden(hidden),
                Other::Ping => Request::Ping,
            },
            _ => return Err(malformed(&format!("there is no type {kind:?}"))),
        })
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        let replay = |game, answer: &str| Other::Replay { game, answer: answer.to_owned() };
        match self {
            Request::Open(opening, version) => {
                write(opening, (*version == Version::Two).then_some(2), None)
            }
            Request::Act { action, room } => match (*action, room.as_deref()) {
                (Action::PlayAgain { game }, room) => {
                    write(replay(Some(game), PLAY_AGAIN), None, room)
                }
                (Action::FunTimes, room) => write(replay(None, FUN_TIMES), None, room),
                (action, room) => write(action, None, room),
            },
            Request::React(reaction) => write(Other::React { reaction: *reaction }, None, None),
            Request::Order(order) => write(order, None, None),
            Request::Hidden(hidden) => write(Other::Hidden { hidden: *hidden }, None, None),
            Request::Ping => write(Other::Ping, None, None),
        }
    }
}

/// A message's `type`, if it is a JSON object that has one.
pub fn type_of(text: &str) -> Option<String> {
    let fields: Map<String, Value> = serde_json::from_str(text).ok()?;
    Some(fields.get("type")?.as_str()?.to_owned())
}

fn write(message: impl Serialize, protocol: Option<u32>, room: Option<&str>) -> String {
    // Strings, numbers and flags cannot fail to serialise.
    serde_json::to_string(&Addressed { message, protocol, room }).unwrap_or_default()
}

fn replay(game: Option<u32>, answer: &str) -> Result<Action, Refusal> {
    if answer.eq_ignore_ascii_case(FUN_TIMES) {
        Ok(Action::FunTimes)
    } else if answer.eq_ignore_ascii_case(PLAY_AGAIN) {
        Ok(Action::PlayAgain { game: game.ok_or_else(|| malformed("missing field `game`"))? })
    } else {
        Err(malformed(&format!("the answer is {PLAY_AGAIN:?} or {FUN_TIMES:?}")))
    }
}

fn read_header(text: &str) -> Result<Header, Refusal> {
    // Serde would also read a struct from an array.
    if text.trim_start().starts_with('{') {
        read(text)
    } else {
        Err(malformed("it is not a JSON object"))
    }
}

/// Reads a message in which an optional field may be `null`, and then takes its default.
fn read_without_nulls<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    let mut fields: Map<String, Value> = read(text)?;
    fields.retain(|_, value| !value.is_null());
    serde_json::from_value(fields.into()).map_err(|error| malformed(&error.to_string()))
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| malformed(&error.to_string()))
}

fn malformed(problem: &str) -> Refusal {
    let problem: String = problem.chars().take(MAX_PROBLEM_CHARS).collect();
    Refusal::because(Reason::Malformed, format!("That message was not understood: {problem}."))
}
