//! What every screen is: its own state and controls, behind one trait.

use engine::{Answer, Question};
use serde::Serialize;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::Tournament;

use super::dialog::Confirmation;
use super::event::{BoardInput, Input, Moment};
use super::game::{Picture, Play, ShownMatch};
use super::navigation::{Addresses, Route};
use super::request::Request;
use super::session::{News, Session};
use super::status::{Notice, Status};
use super::storage::{SavedMatch, Storage};
use crate::text::Text;

/// Declares a screen's `Control` enum: the name that each has in `index.html`, and its value's type.
macro_rules! controls {
    ($($(#[$doc:meta])* $name:literal => $control:ident $(($value:ty))?,)*) => {
        #[derive(Clone, Debug)]
        pub enum Control {
            $($(#[$doc])* $control $(($value))?,)*
        }

        impl Control {
            #[cfg(all(test, not(target_family = "wasm")))]
            pub const NAMES: &[&str] = &[$($name),*];

            fn read(input: &$crate::model::event::Input) -> Option<Control> {
                match input.control.as_str() {
                    $($name => Some(Control::$control $((serde_plain::from_str::<$value>(&input.value).ok()?))?),)*
                    _ => None,
                }
            }
        }
    };
}

/// Which blocks of `index.html` show. They list these names in `data-on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Home,
    /// Choosing the settings of a tournament.
    Hosting,
    /// On the way into a room.
    Connecting,
    /// The link leads nowhere.
    DeadEnd,
    /// Looking at a room or a tournament, before joining or watching.
    Guest,
    /// The host of a private room, before the friend comes.
    Waiting,
    /// Waiting for a quick match.
    Searching,
    Match,
    Ended,
    Review,
    Puzzle,
    /// The finished games, and the scores against each opponent.
    PastGames,
    /// A tournament as its host and its watchers see it.
    Projector,
    /// A tournament as an entrant sees it between games.
    Standings,
}

/// What a screen can read of the rest of the page.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub session: Option<&'a Session>,
    pub storage: &'a Storage,
    pub addresses: &'a Addresses,
    pub moment: Moment,
}

/// Something other than a control that a screen may respond to.
pub enum Update {
    /// The screen has just been opened.
    Opened,
    Board(BoardInput),
    /// The session has changed in this way.
    Room(News),
    /// The engine's answer, which may be to a question that the screen no longer has.
    EngineAnswered(Question, Answer),
    /// The collection of puzzles has come.
    Puzzles(String),
    /// The text of the file that the player has chosen.
    File(String),
    /// Another tab has written to the storage, or the browser will not promise to keep it.
    StorageChanged,
    /// The tab woke, or the network came back.
    Wake,
    /// Time has passed.
    Alarm,
}

/// What a screen shows and is waiting for, worked out from its state each time.
pub struct Scene<'a> {
    pub layout: Layout,
    pub route: Route,
    pub notice: &'a Notice,
    /// The match that is on screen, and the player's cursor and notice at its board.
    pub board: Option<(ShownMatch<'a>, &'a Play)>,
    /// The match on this device that a reload must bring back.
    pub saved_match: Option<&'a SavedMatch>,
    /// Whether a reload would interrupt something other than a game.
    pub is_busy: bool,
    /// The label of the button that leaves the screen, if it has one.
    pub leave_label: Option<Text>,
    /// Whether it is a puzzle whose winning move is on the board.
    pub is_solved: bool,
    /// What a link to it leads to, if it has one to give out.
    pub shared_route: Option<Route>,
    /// A result to share with its link.
    pub result_to_share: Option<Text>,
    /// What the engine should be thinking about.
    pub question: Option<Question>,
    /// When it must next get [`Update::Alarm`].
    pub deadline: Option<Millis>,
}

/// One screen. Its state and its notice end when the player leaves it.
pub trait Screen {
    fn scene<'a>(&'a self, context: Context<'a>) -> Scene<'a>;

    fn status(&self, context: Context) -> Status;

    /// What the large board shows.
    fn picture<'a>(&'a self, context: Context<'a>) -> Option<Picture<'a>> {
        let scene = self.scene(context);
        let (shown, play) = scene.board?;
        (scene.layout == Layout::Match).then(|| Picture::of_match(&shown, play))
    }

    /// The notice that is on screen, for the app to say something in.
    fn notice_mut(&mut self, context: Context) -> &mut Notice;

    /// Takes in a press of a button or a change to a field.
    fn act(&mut self, input: &Input, context: Context) -> Vec<Request>;

    /// Whether the question that an input raised has lost its reason.
    fn is_moot(&self, _input: &Input, _context: Context) -> bool {
        false
    }

    fn update(&mut self, _update: &Update, _context: Context) -> Vec<Request> {
        Vec::new()
    }
}

impl<'a> Context<'a> {
    /// The address of the session's room.
    pub fn route(&self) -> Route {
        self.session.map_or(Route::Home, Session::route)
    }

    /// Whether a room has just been asked for, so that asking again would be a double click.
    pub fn is_connecting(&self) -> bool {
        self.session.is_some_and(|session| session.connection().is(connection::Status::Connecting))
    }

    /// The tournament that the page is in or looking at.
    pub fn tournament(&self) -> Option<&'a Tournament> {
        self.session?.tournament()
    }

    /// The match in the session's room, once its state has come.
    pub fn online_match(&self) -> Option<ShownMatch<'a>> {
        ShownMatch::online(self.session?, self.storage)
    }
}

impl<'a> Scene<'a> {
    /// A scene with no board, which waits for nothing.
    pub fn new(layout: Layout, route: Route, notice: &'a Notice) -> Scene<'a> {
        Scene {
            layout,
            route,
            notice,
            board: None,
            saved_match: None,
            is_busy: false,
            leave_label: None,
            is_solved: false,
            shared_route: matches!(route, Route::Room(_)).then_some(route),
            result_to_share: None,
            question: None,
            deadline: None,
        }
    }

    pub fn shown(&self) -> Option<ShownMatch<'a>> {
        self.board.map(|(shown, _)| shown)
    }

    /// The question to ask before leaving, if a clock could lose the game meanwhile.
    pub fn confirmation_to_leave(&self) -> Option<Confirmation> {
        self.shown()?.confirmation_to_leave()
    }
}
