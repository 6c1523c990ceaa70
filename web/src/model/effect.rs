//! What the model asks the browser to do.

use engine::Question;
use engine::Verdict;

use super::event::{ConnectionId, HistoryEntry};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageEffect {
    Network(ConnectionId, NetworkEffect),
    /// Ask the relay for the address that players use.
    FindPublicPage,
    /// Set a key of the storage, or with `None` remove it.
    Store(String, Option<String>),
    /// Find out whether the browser will keep the storage, having asked it to if `may_ask`.
    KeepStorage {
        may_ask: bool,
    },
    /// Show on the installed page's icon how many games wait for the player.
    Badge(u32),
    /// Keep the display from going to sleep, or let it.
    KeepAwake(bool),
    Push(HistoryEntry),
    Replace(HistoryEntry),
    Back,
    /// Bring the board back into view, from a control that is far below it.
    ScrollToTop,
    /// The same, and put the focus on it.
    FocusBoard,
    Sound(Tune),
    Copy(Text),
    /// Offer a sentence and a link to the system's share sheet.
    Share(Text, String),
    /// Ask the engine, dropping any earlier question. `None` stops it.
    Think(Option<Question>),
    LoadPuzzles,
    /// Save a CSV file with this name and these rows.
    Download(String, Vec<Vec<Text>>),
    /// Save a JSON file with this name and this text.
    SaveJson(String, String),
    /// Read the file that the player has chosen.
    ReadFile,
}

/// Something to do for one connection, which has at most one socket or probe at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetworkEffect {
    /// Open a socket.
    Dial,
    /// Ask over plain HTTP whether the relay is there.
    Probe,
    Send(String),
    /// Drop the socket or the probe, and report nothing more from it.
    HangUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Move,
    Start,
    /// One of ultimate's small boards is won.
    Capture,
    Result(Verdict),
    Warning,
}
