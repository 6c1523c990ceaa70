//! What the relay sends.

use serde::Serialize;

use super::reaction::Reaction;
use super::state::State;
use super::tournament::{GamesPage, Tournament};
use crate::json::{self, Json};
use crate::reason::Reason;
use crate::rules::Variant;
use crate::{ErrorCode, Mark, Refusal};

/// The size of the largest request, and of the largest reply in protocol 1.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// The size of the largest reply of all: a tournament's whole standings.
pub const MAX_REPLY_BYTES: usize = 1 << 20;

/// A message from the relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The whole room, as it now stands.
    State(Box<State>),
    /// The whole tournament, as it now stands.
    Tournament(Box<Tournament>),
    /// Some of a tournament's games.
    Games(GamesPage),
    /// The games that somebody is waiting to play.
    Lobby(Vec<Variant>),
    /// A player said something.
    Reaction(Mark, Reaction),
    /// The request changed nothing.
    Error(Refusal),
    /// The answer to a ping.
    Pong,
    /// Something from a newer relay, to be ignored.
    Unknown,
}

/// A message is malformed, or describes a match that breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The other end does not speak this game's protocol.")]
pub struct ReplyError;

#[derive(Serialize)]
#[serde(tag = "type", rename = "error")]
struct ErrorJson {
    code: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "lobby")]
struct LobbyJson {
    waiting: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "reaction")]
struct ReactionJson {
    by: Mark,
    reaction: String,
}

impl Reply {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// It is malformed, or its moves and score cannot be replayed.
    pub fn parse(text: &str) -> Result<Reply, ReplyError> {
        Reply::read(text).ok_or(ReplyError)
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        // Strings, numbers and flags cannot fail to serialise.
        let json = match self {
            Reply::State(state) => Ok(state.to_json()),
            Reply::Tournament(tournament) => serde_json::to_string(tournament),
            Reply::Games(page) => serde_json::to_string(page),
            Reply::Lobby(games) => {
                let waiting = games.iter().map(|game| game.as_str().to_owned()).collect();
                serde_json::to_string(&LobbyJson { waiting })
            }
            Reply::Reaction(by, reaction) => {
                serde_json::to_string(&ReactionJson { by: *by, reaction: reaction.as_str().into() })
            }
            Reply::Error(refusal) => serde_json::to_string(&ErrorJson {
                code: refusal.code.as_str().to_owned(),
                message: refusal.message.clone(),
                reason: refusal.reason.map(|reason| reason.as_str().to_owned()),
                retry_ms: refusal.retry_ms,
                suggestion: refusal.suggestion.clone(),
            }),
            Reply::Pong => Ok(r#"{"type":"pong"}"#.to_owned()),
            Reply::Unknown => Ok(r#"{"type":"unknown"}"#.to_owned()),
        };
        json.unwrap_or_default()
    }

    /// A game or a reaction that only a newer relay knows is passed over.
    fn read(text: &str) -> Option<Reply> {
        let json = Json::new(text).object()?;
        Some(match json.get::<String>("type")?.as_str() {
            "state" => Reply::State(Box::new(json::read(text)?)),
            "tournament" => Reply::Tournament(Box::new(json::read(text)?)),
            "games" => Reply::Games(json::read(text)?),
            "lobby" => {
                let waiting: Vec<String> = json.get("waiting")?;
                Reply::Lobby(waiting.iter().filter_map(|game| Variant::parse(game)).collect())
            }
            "reaction" => match Reaction::parse(&json.get::<String>("reaction")?) {
                Some(reaction) => Reply::Reaction(json.get("by")?, reaction),
                None => Reply::Unknown,
            },
            "error" => Reply::Error(Refusal {
                code: ErrorCode::from_wire(&json.get::<String>("code")?),
                reason: json.get::<String>("reason").and_then(|it| Reason::parse(&it)),
                retry_ms: json.get("retry_ms"),
                message: json.get("message")?,
                suggestion: json.get("suggestion"),
            }),
            "pong" => Reply::Pong,
            _ => Reply::Unknown,
        })
    }
}
