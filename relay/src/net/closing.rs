//! The ways in which a socket is closed.

use std::error::Error;

use axum::extract::ws::{CloseCode, close_code};
use tictactoe_core::{ErrorCode, Reason, Refusal};
use tokio_tungstenite::tungstenite;

use crate::hub::CloseReason;

/// How to close a socket: an error to send first, if any, and the close frame's code and reason.
pub struct Closing {
    pub refusal: Option<Box<Refusal>>,
    pub code: CloseCode,
    pub reason: &'static str,
}

impl Closing {
    /// The client closed first.
    pub fn normal() -> Closing {
        Closing::new(close_code::NORMAL, "")
    }

    pub fn silent() -> Closing {
        let reason = "Nothing was heard for too long, not even an answer to a WebSocket ping.";
        Closing::new(close_code::AWAY, reason)
    }

    pub fn not_reading() -> Closing {
        CloseReason::NotReading.into()
    }

    pub fn flooding(refusal: Refusal) -> Closing {
        Closing::after(refusal, close_code::POLICY)
    }

    pub fn rejected(refusal: Refusal) -> Closing {
        let code = if refusal.code.is_temporary() { close_code::AGAIN } else { close_code::POLICY };
        Closing::after(refusal, code)
    }

    pub fn unreadable(error: axum::Error) -> Closing {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => {
                Closing::after(Reason::TooLarge.into(), close_code::SIZE)
            }
            Some(tungstenite::Error::Utf8(_)) => {
                Closing::new(close_code::INVALID, "A message was not UTF-8.")
            }
            _ => Closing::new(close_code::PROTOCOL, "A frame was broken."),
        }
    }

    fn new(code: CloseCode, reason: &'static str) -> Closing {
        Closing { refusal: None, code, reason }
    }

    fn after(refusal: Refusal, code: CloseCode) -> Closing {
        Closing { reason: refusal.code.as_str(), refusal: Some(Box::new(refusal)), code }
    }
}

impl From<CloseReason> for Closing {
    fn from(reason: CloseReason) -> Closing {
        let away = |text| Closing::new(close_code::AWAY, text);
        match reason {
            CloseReason::Stopping => away("The relay is stopping."),
            CloseReason::NotReading => away("Too many messages were left unread."),
            CloseReason::Superseded => away("Too many newer connections hold this token."),
            CloseReason::RelayFull => {
                Closing::new(close_code::AGAIN, ErrorCode::RelayFull.as_str())
            }
        }
    }
}
