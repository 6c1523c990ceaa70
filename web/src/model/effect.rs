//! What the model asks the browser to do.

use engine::Question;

use super::event::{Entry, LineId};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Open a socket, in place of whatever this line had.
    Dial(LineId),
    /// Ask over plain HTTP whether the relay is there, in place of whatever this line had.
    Probe(LineId),
    Send(LineId, String),
    /// Drop this line's socket or probe, and report nothing more from it.
    HangUp(LineId),
    /// Ask the relay for the address that players use.
    FindPublicPage,
    /// Set a key of the storage, or with `None` remove it.
    Store(String, Option<String>),
    Push(Entry),
    Replace(Entry),
    Back,
    Sound(Tune),
    Copy(String),
    /// Offer a sentence and a link to the system's share sheet.
    Share(Text, String),
    /// Ask the engine, dropping any earlier question. `None` stops it.
    Think(Option<Question>),
    /// Fetch the engine, so that it is there offline.
    KeepEngine,
    /// Save a CSV file with this name and these rows.
    Download(String, Vec<Vec<Text>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Move,
    Start,
    Result,
    Warning,
}
