//! What the relay sends.

use super::state::State;
use crate::Refusal;
use crate::protocol::{self, MAX_MESSAGE_BYTES, ReplyError};

/// A message from the relay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The whole room, as it now stands.
    State(State),
    /// The request was refused, and changed nothing.
    Error(Refusal),
    /// The answer to a ping.
    Pong,
    /// A type from a newer relay, to be ignored.
    Unknown,
}

impl Reply {
    /// Reads a message, ignoring fields that it does not know.
    ///
    /// # Errors
    /// It is malformed, or its moves and score cannot be replayed.
    pub fn parse(text: &str) -> Result<Reply, ReplyError> {
        if text.len() > MAX_MESSAGE_BYTES {
            return Err(ReplyError);
        }
        if !matches!(
            protocol::type_of(text).ok_or(ReplyError)?.as_str(),
            "state" | "error" | "pong"
        ) {
            return Ok(Reply::Unknown);
        }
        Ok(match protocol::Reply::parse(text)? {
            protocol::Reply::State(state) => Reply::State(State::of(*state).ok_or(ReplyError)?),
            protocol::Reply::Error(refusal) => Reply::Error(refusal),
            _ => Reply::Pong,
        })
    }

    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        match self {
            Reply::State(state) => state.to_json(),
            Reply::Error(Refusal { code, message, .. }) => {
                protocol::Reply::Error(Refusal::new(*code, message)).to_json()
            }
            Reply::Pong => protocol::Reply::Pong.to_json(),
            Reply::Unknown => protocol::Reply::Unknown.to_json(),
        }
    }
}
