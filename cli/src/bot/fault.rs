//! The ways in which a bot loses a game off the board.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How much of a bot's line is kept to show.
pub(super) const CHARACTERS_KEPT: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
#[error("{report}")]
pub struct Fault {
    pub ending: Ending,
    pub report: FaultReport,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaultReport {
    pub reason: String,
    /// The start of its answer, if it began one.
    pub wrote: String,
    /// Its standard error during that move.
    pub stderr: String,
}

impl Fault {
    pub(super) fn new(ending: Ending, reason: impl Into<String>, wrote: &str) -> Fault {
        let wrote = wrote.trim_end_matches(['\r', '\n']).chars().take(CHARACTERS_KEPT).collect();
        Fault {
            ending,
            report: FaultReport { reason: reason.into(), wrote, stderr: String::new() },
        }
    }
}

impl fmt::Display for FaultReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wrote.as_str() {
            "" => f.write_str(&self.reason),
            wrote => write!(f, "{} It wrote: {wrote}", self.reason),
        }
    }
}
