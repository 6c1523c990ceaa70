//! Why a request was turned down: a code for programs and a sentence for people.

mod error_code;
mod reason;

pub use error_code::ErrorCode;
pub use reason::Reason;

use serde::{Deserialize, Serialize};

use crate::identity::{NameError, RoomCodeError, TokenError};
use crate::lenient::if_known;
use crate::rules::MoveError;

/// Why a request was refused. It displays as its message, and two are equal if their codes and
/// messages are.
#[derive(Clone, Debug, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// What kind of refusal it is.
    pub code: ErrorCode,
    /// A sentence to show the player.
    pub message: String,
    /// The exact cause, if this version knows it.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// How long to wait before trying again.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub retry_ms: Option<u32>,
    /// A name that would be accepted in place of the one that was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    /// The [kind](crate::protocol::Order::kind) of the order that is refused, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
}

impl Refusal {
    /// A refusal with this code and message.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Refusal {
        Refusal {
            code,
            message: message.into(),
            reason: None,
            retry_ms: None,
            suggestion: None,
            order: None,
        }
    }

    /// A refusal with a more particular message than its reason's own.
    pub fn because(reason: Reason, message: impl Into<String>) -> Refusal {
        Refusal { reason: Some(reason), ..Refusal::new(reason.code(), message) }
    }
}

impl PartialEq for Refusal {
    fn eq(&self, other: &Refusal) -> bool {
        (self.code, &self.message) == (other.code, &other.message)
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Refusal {
        Refusal::because(reason, reason.to_string())
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        let reason = match error {
            MoveError::GameOver => Reason::GameOver,
            MoveError::NotYourTurn => Reason::NotYourTurn,
            MoveError::OffBoard(_) => Reason::OffBoard,
            MoveError::CellTaken(_) => Reason::CellTaken,
            MoveError::WrongBoard(_) => Reason::WrongBoard,
            MoveError::ClosedBoard => Reason::ClosedBoard,
        };
        Refusal::because(reason, error.to_string())
    }
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Refusal {
        Refusal::from(match error {
            NameError::Empty => Reason::NameEmpty,
            NameError::TooLong => Reason::NameTooLong,
            NameError::NotLetters => Reason::NameNotLetters,
        })
    }
}

impl From<TokenError> for Refusal {
    fn from(_: TokenError) -> Refusal {
        Reason::TokenMalformed.into()
    }
}

impl From<RoomCodeError> for Refusal {
    fn from(_: RoomCodeError) -> Refusal {
        Reason::CodeMalformed.into()
    }
}
