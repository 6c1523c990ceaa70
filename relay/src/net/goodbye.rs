//! The ways in which a socket is closed.

use std::error::Error;

use axum::extract::ws::{CloseCode, close_code};
use tictactoe_core::internal::Reason;
use tictactoe_core::{ErrorCode, Refusal};
use tokio_tungstenite::tungstenite;

use crate::hub::Dismissal;

/// A last error if there is one, and what the close frame says.
pub struct Goodbye {
    pub refusal: Option<Box<Refusal>>,
    pub code: CloseCode,
    pub reason: &'static str,
}

impl Goodbye {
    /// The client closed first.
    pub fn normal() -> Goodbye {
        Goodbye::new(close_code::NORMAL, "")
    }

    pub fn silent() -> Goodbye {
        let reason = "Nothing was heard for too long, not even an answer to a WebSocket ping.";
        Goodbye::new(close_code::AWAY, reason)
    }

    pub fn not_reading() -> Goodbye {
        Dismissal::NotReading.into()
    }

    pub fn flooding(refusal: Refusal) -> Goodbye {
        Goodbye::after(refusal, close_code::POLICY)
    }

    pub fn unwelcome(refusal: Refusal) -> Goodbye {
        let code = if refusal.code.is_temporary() { close_code::AGAIN } else { close_code::POLICY };
        Goodbye::after(refusal, code)
    }

    pub fn unreadable(error: axum::Error) -> Goodbye {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => {
                Goodbye::after(Reason::TooLarge.into(), close_code::SIZE)
            }
            Some(tungstenite::Error::Utf8(_)) => {
                Goodbye::new(close_code::INVALID, "A message was not UTF-8.")
            }
            _ => Goodbye::new(close_code::PROTOCOL, "A frame was broken."),
        }
    }

    fn new(code: CloseCode, reason: &'static str) -> Goodbye {
        Goodbye { refusal: None, code, reason }
    }

    fn after(refusal: Refusal, code: CloseCode) -> Goodbye {
        Goodbye { reason: refusal.code.as_str(), refusal: Some(Box::new(refusal)), code }
    }
}

impl From<Dismissal> for Goodbye {
    fn from(dismissal: Dismissal) -> Goodbye {
        let away = |reason| Goodbye::new(close_code::AWAY, reason);
        match dismissal {
            Dismissal::Stopping => away("The relay is stopping."),
            Dismissal::NotReading => away("Too many messages were left unread."),
            Dismissal::Superseded => away("Too many newer connections hold this token."),
            Dismissal::RelayFull => Goodbye::new(close_code::AGAIN, ErrorCode::RelayFull.as_str()),
        }
    }
}
