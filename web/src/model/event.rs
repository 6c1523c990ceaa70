//! What can happen to the page.

use engine::Answer;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::{Point, Variant};
use tictactoe_core::{Cell, RoomCode};

/// Tells one of the page's connections from the others.
pub type LineId = u32;

/// Every key and value that this page has in the browser's storage.
pub type Stored = Vec<(String, String)>;

/// What the world supplies with each event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// On a clock that never runs backwards.
    pub now: Millis,
    /// Seconds since 1970.
    pub date: u32,
    /// From a secure source: enough for one token.
    pub random: [u8; 22],
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// What follows the `#`.
    pub fragment: String,
    /// What the entry remembers beside its address.
    pub memo: String,
}

#[derive(Clone, Debug)]
pub enum Event {
    Pressed(Control),
    /// A field or a menu has this value now.
    Typed(Field, String),
    Board(BoardInput),
    /// Back, Forward or a link changed the address.
    Address(Entry),
    Line(LineId, LineEvent),
    /// The tab woke, or the network came back.
    Wake,
    /// The time that the model asked to be woken at.
    Alarm,
    /// Another tab may have written to storage.
    Storage(Stored),
    Shared(Sharing),
    /// The engine's answer to the latest question, or `None` if it could not be run.
    Thought(Option<Answer>),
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
}

#[derive(Clone, Debug)]
pub enum LineEvent {
    Socket(connection::Event),
    Probed(Probed),
}

/// What a plain HTTP request found where the relay should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probed {
    Relay,
    /// The relay, saying that it is full or failing.
    Busy,
    /// An answer that is not the relay's and no proxy's error, as when only the socket is passed on.
    Other,
    Nothing,
}

/// How passing a link on went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Copied,
    NotCopied,
    NotShared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    SecondName,
    Code,
    Game,
    Alternate,
    Seat,
    Clock,
    Level,
    Side,
    Minutes,
    MoveSeconds,
    Quiet,
    ReviewTurn,
}

/// Every button but the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Home,
    Mute,
    /// Enter in the name field, which means the screen's first choice.
    NameEntered,
    RepairName,
    Invite,
    Quick,
    Join,
    Watch,
    Continue,
    Local,
    Computer,
    ResumeRoom(RoomCode),
    ResumeHosting(RoomCode),
    ResumeLocal(u32),
    Clear,
    Forget,
    Retry,
    Copy,
    Share,
    /// The way out of a wait, a review or a board that is being watched.
    Leave,
    PlayAgain,
    FunTimes,
    Resign,
    Offer(Variant),
    FindAnother,
    React(Reaction),
    Review,
    StepBack,
    StepOn,
    Menu,
    Rules,
    Transfer,
    Yes,
    No,
    Host,
    Arena(ArenaControl),
}

/// The buttons of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaControl {
    Create,
    Start,
    Finish,
    Entry,
    AddTime,
    Again,
    Remove(u32),
    Open(RoomCode),
    DownloadTable,
    DownloadGames,
    Break,
}
