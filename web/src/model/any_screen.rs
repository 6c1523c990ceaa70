//! Whichever screen is open, and which one a history entry or a room calls for.

use std::ops::{Deref, DerefMut};

use tictactoe_core::series::Settings;

use super::dead_end::DeadEnd;
use super::guest::Guest;
use super::home::Home;
use super::hosting::Hosting;
use super::local::Local;
use super::navigation::Route;
use super::online::Online;
use super::past_games::PastGames;
use super::puzzle::Puzzle;
use super::request::Destination;
use super::screen::{Context, Screen};
use super::session::{ScreenKind, Session};
use super::storage::{HistoryState, SavedMatch};
use super::tournament::InTournament;
use crate::text::{self, Text};

/// A review is not among these, because it lies on top of one.
pub enum AnyScreen {
    Home(Home),
    Hosting(Hosting),
    Guest(Guest),
    Online(Online),
    Tournament(InTournament),
    Local(Local),
    Puzzle(Puzzle),
    PastGames(PastGames),
    DeadEnd(DeadEnd),
}

macro_rules! inner {
    ($any:expr) => {
        match $any {
            AnyScreen::Home(screen) => screen,
            AnyScreen::Hosting(screen) => screen,
            AnyScreen::Guest(screen) => screen,
            AnyScreen::Online(screen) => screen,
            AnyScreen::Tournament(screen) => screen,
            AnyScreen::Local(screen) => screen,
            AnyScreen::Puzzle(screen) => screen,
            AnyScreen::PastGames(screen) => screen,
            AnyScreen::DeadEnd(screen) => screen,
        }
    };
}

impl Deref for AnyScreen {
    type Target = dyn Screen;

    fn deref(&self) -> &Self::Target {
        inner!(self)
    }
}

impl DerefMut for AnyScreen {
    fn deref_mut(&mut self) -> &mut Self::Target {
        inner!(self)
    }
}

impl AnyScreen {
    pub fn dead_end(route: Route, reason: Text) -> AnyScreen {
        AnyScreen::DeadEnd(DeadEnd::new(route, reason))
    }

    pub fn home(context: Context) -> AnyScreen {
        AnyScreen::Home(Home::new(context.storage))
    }

    /// The screen of a history entry. `context` must have its session. For a review's entry,
    /// that is the screen behind it.
    pub fn of_entry(route: Route, state: &HistoryState, context: Context) -> AnyScreen {
        let local = |saved| AnyScreen::Local(Local::open(saved, context));
        let saved = state.local.clone();
        if let Some(screen) = AnyScreen::of_session(saved.clone(), context) {
            return screen;
        }
        match route {
            Route::Room(_) | Route::Quick | Route::Hosting if !context.addresses.has_relay => {
                AnyScreen::dead_end(route, text::no_online_play())
            }
            Route::Home | Route::Quick | Route::Room(_) => AnyScreen::home(context),
            Route::Hosting => AnyScreen::Hosting(Hosting::default()),
            Route::Puzzle(number) => AnyScreen::Puzzle(Puzzle::new(number, context.moment)),
            Route::PastGames => AnyScreen::PastGames(PastGames::default()),
            Route::Local(variant, computer) => local(match saved {
                // The first release's entries do not name the computer, but the address does.
                Some(saved) => SavedMatch { computer, ..saved },
                None => SavedMatch::new(Settings::usual(variant), computer),
            }),
            Route::Review(_) => match saved {
                _ if state.is_past_games => AnyScreen::PastGames(PastGames::default()),
                Some(saved) if saved.id != 0 => local(saved),
                _ => AnyScreen::dead_end(route, Text::NOTHING),
            },
            Route::Broken => AnyScreen::dead_end(route, text::broken_link()),
        }
    }

    /// The screen of a destination. For a room, `context` already has its session.
    pub fn of_destination(destination: Destination, context: Context) -> AnyScreen {
        match destination {
            Destination::Home => AnyScreen::home(context),
            Destination::Hosting => AnyScreen::Hosting(Hosting::default()),
            Destination::PastGames => AnyScreen::PastGames(PastGames::default()),
            Destination::Local(saved) => AnyScreen::Local(Local::open(saved, context)),
            Destination::Puzzle(number) => AnyScreen::Puzzle(Puzzle::new(number, context.moment)),
            Destination::Room(_) => AnyScreen::Guest(Guest::default()),
        }
    }

    /// The screen that the session calls for, unless there is none or its form is still open.
    /// `practice` is the game against the computer that passes a wait for a quick match.
    pub fn of_session(practice: Option<SavedMatch>, context: Context) -> Option<AnyScreen> {
        match context.session.map(Session::screen_kind)? {
            ScreenKind::Form => None,
            ScreenKind::Guest => Some(AnyScreen::Guest(Guest::default())),
            ScreenKind::Match => Some(AnyScreen::Online(Online::new(practice, context))),
            ScreenKind::Tournament => Some(AnyScreen::Tournament(InTournament::default())),
        }
    }

    /// Which of a session's screens this is, if it is one.
    pub fn screen_kind(&self) -> Option<ScreenKind> {
        match self {
            AnyScreen::Home(_) | AnyScreen::Hosting(_) => Some(ScreenKind::Form),
            AnyScreen::Guest(_) => Some(ScreenKind::Guest),
            AnyScreen::Online(_) => Some(ScreenKind::Match),
            AnyScreen::Tournament(_) => Some(ScreenKind::Tournament),
            AnyScreen::Local(_)
            | AnyScreen::Puzzle(_)
            | AnyScreen::PastGames(_)
            | AnyScreen::DeadEnd(_) => None,
        }
    }
}
