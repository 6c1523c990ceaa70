//! What can happen to the page.

use engine::Answer;
use serde::Deserialize;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::rules::Point;
use tictactoe_core::{Cell, Token};
use time::UtcDateTime;

/// A tap this soon after something changed by itself was aimed at what was there before.
pub const REACTION_TIME: Millis = 800;

/// Tells one of the page's connections from the others.
pub type ConnectionId = u32;

/// Every key and value that this page has in the browser's storage.
pub type Stored = Vec<(String, String)>;

/// The time and the randomness that come with each event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// On a clock that never runs backwards.
    pub now: Millis,
    /// Seconds since 1970.
    pub date: u32,
    /// How many seconds the local clock is ahead of UTC.
    pub utc_offset: i32,
    /// From a secure source: enough for one token.
    pub random: [u8; 22],
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryEntry {
    /// What follows the `#`.
    pub fragment: String,
    /// The text of a `HistoryState`.
    pub state: String,
}

/// A use of one of the controls in `index.html`. Each screen reads it as its own `Control`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// A button's `data-do`, or a field's `name`.
    pub control: String,
    /// A button's `data-value`, or what a field holds.
    pub value: String,
    /// Whether the player has said yes to the confirmation that it raised.
    pub is_confirmed: bool,
    /// What they typed, if that confirmation had a field.
    pub answer: String,
}

#[derive(Clone, Debug)]
pub enum Event {
    Pressed(Input),
    /// A field has a new value.
    Typed(Input),
    Board(BoardInput),
    /// Back, Forward or a link changed the address.
    Address(HistoryEntry),
    Socket(ConnectionId, connection::Event),
    Probed(ConnectionId, Probed),
    /// The tab woke, or the network came back.
    Wake,
    /// Whether the page is out of sight now.
    Hidden(bool),
    /// The time that the model asked to be woken at.
    Alarm,
    /// Another tab may have written to storage.
    StorageChanged(Stored),
    Shared(Sharing),
    /// The engine's answer to the latest question, or `None` if it could not be run.
    EngineAnswered(Option<Answer>),
    /// The collection of puzzles, which was asked for.
    Puzzles(String),
    /// The text of the file that the player has chosen.
    File(String),
    /// The browser will not promise to keep the storage.
    StorageNotKept,
    /// The language has changed, and has these words to make a name from.
    Nicknames(String),
    /// The relay said that players reach it at this address.
    PublicPage(String),
}

#[derive(Clone, Copy, Debug)]
pub enum BoardInput {
    /// A click, Enter or Space.
    Chosen(Point),
    /// The second half of a double click, which deserves no complaint if it comes to nothing.
    ChosenAgain(Point),
    /// A touch on a cell that is too small to be sure of.
    Touched(Point),
    Digit(Cell),
    /// An arrow key, as a step in rows and columns.
    Arrow(i8, i8),
    /// This cell has the focus, which is visible if a keyboard put it there.
    Focused {
        point: Point,
        is_visible: bool,
    },
    /// The pointer is over this cell, or has left the board.
    Pointed(Option<Point>),
    /// Somebody may be aiming at a row of the standings, with the pointer, the focus or a tap.
    PointedAtTable,
}

/// What a plain HTTP request found where the relay should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Probed {
    Relay,
    /// The relay, saying that it is full or failing.
    Busy,
    /// Neither the relay's answer nor a proxy's error, as from a proxy that forwards only sockets.
    Other,
    /// No answer, or a proxy's error.
    Nothing,
}

/// How copying or sharing a link went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Copied,
    NotCopied,
    NotShared,
}

impl Moment {
    /// A new token. It is the same throughout one event, which never needs two.
    pub fn token(&self) -> Token {
        Token::from_random(self.random)
    }

    /// The number of today's puzzle.
    pub fn todays_puzzle(&self) -> u32 {
        engine::puzzle::number_at(i64::from(self.date) + i64::from(self.utc_offset))
    }

    /// The local day of a date, as a file's name has it.
    pub fn day_of(&self, date: u32) -> String {
        let seconds = i64::from(date) + i64::from(self.utc_offset);
        let time = UtcDateTime::from_unix_timestamp(seconds).unwrap_or(UtcDateTime::UNIX_EPOCH);
        format!("{}-{:02}-{:02}", time.year(), u8::from(time.month()), time.day())
    }

    /// A random number that need not be secret. It uses only the bits that a token does not.
    pub fn random_number(&self) -> u32 {
        self.random.iter().fold(0, |number: u32, byte| number << 2 | u32::from(byte >> 6))
    }
}

impl Event {
    /// Whether the player did it, as against something that arrived by itself.
    pub fn is_by_the_player(&self) -> bool {
        matches!(self, Event::Pressed(_) | Event::Typed(_) | Event::Board(_) | Event::Address(_))
    }
}

impl BoardInput {
    /// Whether it could make a move.
    pub fn chooses(self) -> bool {
        use BoardInput::{Chosen, ChosenAgain, Digit, Touched};
        matches!(self, Chosen(_) | ChosenAgain(_) | Touched(_) | Digit(_))
    }
}

impl Input {
    pub fn new(control: &str, value: &str) -> Input {
        Input {
            control: control.to_owned(),
            value: value.to_owned(),
            is_confirmed: false,
            answer: String::new(),
        }
    }
}
