//! What the relay sends.

use serde::{Deserialize, Serialize};

use super::reaction::Reaction;
use super::state::State;
use super::tournament::{GamesPage, Tournament};
use crate::lenient::{if_known, those_known};
use crate::mark::Mark;
use crate::refusal::Refusal;
use crate::rules::Variant;

/// The size of the largest request.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// The size of the largest reply of all: a tournament's whole standings.
pub const MAX_REPLY_BYTES: usize = 1 << 20;

/// A message from the relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Reply {
    /// The whole room, as it now stands.
    State(Box<State>),
    /// The whole tournament, as it now stands.
    Tournament(Box<Tournament>),
    /// Some of a tournament's games.
    Games(GamesPage),
    /// Who is waiting for a quick match.
    Lobby {
        /// The games that somebody is waiting to play.
        #[serde(deserialize_with = "those_known")]
        waiting: Vec<Variant>,
    },
    /// A player sent a reaction.
    Reaction {
        /// The sender's seat; `None` if a later relay names a sender that this version does not
        /// know.
        #[serde(deserialize_with = "if_known")]
        by: Option<Mark>,
        /// The reaction; `None` if only a later relay knows it.
        #[serde(deserialize_with = "if_known")]
        reaction: Option<Reaction>,
    },
    /// The request was refused, and changed nothing.
    Error(Refusal),
    /// The answer to a ping.
    Pong,
    /// Something from a newer relay, to be ignored.
    #[serde(other)]
    Unknown,
}

/// A message is malformed, or describes a match that breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The other end does not speak this game's protocol.")]
pub struct ReplyError;

impl Reply {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// It is malformed, or its moves and score cannot be replayed.
    pub fn parse(text: &str) -> Result<Reply, ReplyError> {
        crate::json::from_json(text).ok_or(ReplyError)
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        // Strings, numbers and flags cannot fail to serialise.
        serde_json::to_string(self).unwrap_or_default()
    }
}
