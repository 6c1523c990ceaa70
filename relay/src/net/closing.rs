//! The ways in which a socket is closed.

use std::error::Error;

use axum::extract::ws::CloseCode;
use axum::extract::ws::close_code::{self, AGAIN, AWAY, INVALID, POLICY, PROTOCOL, SIZE};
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
    pub const NORMAL: Closing = Closing::new(close_code::NORMAL, "");
    pub const SILENT: Closing = Closing::new(
        AWAY,
        "Nothing was heard for too long, not even an answer to a WebSocket ping.",
    );

    pub fn flooding(refusal: Refusal) -> Closing {
        Closing::after(refusal, POLICY)
    }

    pub fn rejected(refusal: Refusal) -> Closing {
        let code = if refusal.code.is_temporary() { AGAIN } else { POLICY };
        Closing::after(refusal, code)
    }

    pub fn unreadable(error: axum::Error) -> Closing {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => Closing::after(Reason::TooLarge.into(), SIZE),
            Some(tungstenite::Error::Utf8(_)) => Closing::new(INVALID, "A message was not UTF-8."),
            _ => Closing::new(PROTOCOL, "A frame was broken."),
        }
    }

    const fn new(code: CloseCode, reason: &'static str) -> Closing {
        Closing { refusal: None, code, reason }
    }

    fn after(refusal: Refusal, code: CloseCode) -> Closing {
        Closing { reason: refusal.code.as_str(), refusal: Some(Box::new(refusal)), code }
    }
}

impl From<CloseReason> for Closing {
    fn from(reason: CloseReason) -> Closing {
        let away = |text| Closing::new(AWAY, text);
        match reason {
            CloseReason::Stopping => away("The relay is stopping."),
            CloseReason::NotReading => away("Too many messages were left unread."),
            CloseReason::Superseded => away("Too many newer connections hold this token."),
            CloseReason::Deleted => away("The tournament has been deleted."),
            CloseReason::RelayFull => Closing::new(AGAIN, ErrorCode::RelayFull.as_str()),
        }
    }
}
