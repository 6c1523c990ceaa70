//! What every screen is: its own state and controls, behind one trait.

use engine::{Answer, Question};
use serde::Serialize;
use tictactoe_core::Mark;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::AnyGame;

use super::dialog::Confirmation;
use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::{Picture, Play, ShownMatch};
use super::navigation::Route;
use super::network::{PageConnection, Seating};
use super::status::{Notice, Status};
use super::storage::{SavedMatch, Storage};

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
    Record,
    /// A tournament as its host and its watchers see it.
    Projector,
    /// A tournament as an entrant sees it between games.
    Standings,
}

/// What a screen wants done that lies outside it.
pub enum Next {
    Effect(PageEffect),
    /// Ask the player, and repeat the input with `is_confirmed` if they say yes.
    Confirm(Confirmation),
    Home,
    HostTournament,
    AllGames,
    Local(SavedMatch),
    /// The puzzle with this number, or today's.
    Puzzle(Option<u32>),
    /// Review a game, in which the player may have had a mark.
    Review(AnyGame, Option<Mark>),
    CloseReview,
    /// Download a tournament's games, whose links need the page's address.
    SaveGames,
    /// Go to a room or a tournament.
    Enter(Box<Seating>),
    /// Give up this screen's seat, and enter another room within the same history entry.
    Swap(Box<Seating>),
    /// End a wait by going back to Home. With `gives_up`, the seat goes too.
    StopWaiting {
        gives_up: bool,
    },
    /// Give up a seat that was asked for and is no longer wanted.
    CallOff(Box<Seating>),
}

/// One screen. Its state and its notice end when the player leaves it.
pub trait Screen {
    fn layout(&self) -> Layout;

    fn route(&self) -> Route;

    fn status(&self, now: Millis) -> Status;

    fn notice(&self) -> &Notice;

    fn notice_mut(&mut self) -> &mut Notice;

    /// Takes in a press of a button or a change to a field.
    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next>;

    /// Takes in any other event. Its [`seating`](Screen::seating) has had that already.
    fn update(&mut self, _event: &Event, _moment: Moment, _storage: &mut Storage) -> Option<Next> {
        None
    }

    /// When it must next get [`Event::Alarm`], apart from what its connections need.
    fn deadline(&self, _now: Millis) -> Option<Millis> {
        None
    }

    /// The match that is on screen, and the player's place at its board.
    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        None
    }

    /// What the large board shows.
    fn picture(&self) -> Option<Picture<'_>> {
        let (shown, play) = self.shown().filter(|_| self.layout() == Layout::Match)?;
        Some(Picture::of_match(&shown, play))
    }

    /// The question to ask before leaving, if that would walk out on a match.
    fn before_leaving(&self) -> Option<Confirmation> {
        self.shown()?.0.before_leaving()
    }

    /// The match on this device that a reload must bring back.
    fn saved_match(&self) -> Option<&SavedMatch> {
        None
    }

    /// What the engine should be thinking about.
    fn question(&self) -> Option<Question> {
        None
    }

    /// Takes in the engine's answer, which may be to a question that it no longer has.
    fn answered(&mut self, _question: &Question, _answer: Answer) {}

    /// The room or tournament that it is in, or has asked for.
    fn seating(&self) -> Option<&Seating> {
        None
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        None
    }

    /// Every connection that it has. One that is no longer listed is closed.
    fn connections(&mut self) -> Vec<&mut PageConnection> {
        Vec::from_iter(self.seating_mut().map(|seating| &mut seating.connection))
    }
}
