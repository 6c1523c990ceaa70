//! The ways in which a bot loses a game off the board.

use serde::{Deserialize, Serialize};

/// How much of a bot's line is kept to show.
const CHARACTERS_KEPT: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Time,
    Illegal,
    Unreadable,
    Crash,
}

impl Ending {
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Time => "time",
            Ending::Illegal => "illegal",
            Ending::Unreadable => "unreadable",
            Ending::Crash => "crash",
        }
    }
}

/// Why a bot made no move.
#[derive(Debug, thiserror::Error)]
#[error("{reason}{}", if .wrote.is_empty() { String::new() } else { format!(" It wrote: {}", .wrote) })]
pub struct Fault {
    pub ending: Ending,
    pub reason: String,
    /// The start of its answer, if it began one.
    pub wrote: String,
}

impl Fault {
    pub(super) fn new(ending: Ending, reason: impl Into<String>, wrote: &str) -> Fault {
        let wrote = wrote.trim_end_matches(['\r', '\n']).chars().take(CHARACTERS_KEPT).collect();
        Fault { ending, reason: reason.into(), wrote }
    }
}
