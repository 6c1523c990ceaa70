//! Whichever screen is open, and which one a history entry or a room calls for.

use std::ops::{Deref, DerefMut};

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Settings;
use tictactoe_core::{ErrorCode, Invite, Phase};

use super::dead_end::DeadEnd;
use super::event::{HistoryEntry, Moment};
use super::guest::Guest;
use super::home::Home;
use super::hosting::Hosting;
use super::local::Local;
use super::navigation::{Addresses, Route};
use super::network::{Purpose, Seating};
use super::online::Online;
use super::puzzle::Puzzle;
use super::record::Record;
use super::screen::Screen;
use super::storage::{HistoryState, SavedMatch, Storage};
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
    Record(Record),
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
            AnyScreen::Record(screen) => screen,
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

    /// The screen of a history entry. For a review's entry, that is the match behind it.
    pub fn open(
        entry: &HistoryEntry,
        addresses: &Addresses,
        moment: Moment,
        storage: &Storage,
    ) -> AnyScreen {
        let (route, state) = (Route::parse(&entry.fragment), storage.history_state(&entry.state));
        let local = |saved| AnyScreen::Local(Local::open(saved, moment, storage));
        let in_room = |seating| AnyScreen::in_room(seating, moment.now);
        if !addresses.has_relay && matches!(route, Route::Room(_) | Route::Quick | Route::Host) {
            return AnyScreen::dead_end(route, text::no_online_play());
        }
        if let (Route::Room(room), Some(token)) = (route, Invite::seat_in(&entry.fragment)) {
            return in_room(Seating::open(Opening::resume(room, token.as_str()), moment));
        }
        match (route, Seating::restore(&state, moment), state.local.clone()) {
            (Route::Broken, ..) => AnyScreen::dead_end(route, text::broken_link()),
            (Route::Home, attempt, _) | (Route::Quick, attempt @ None, _) => {
                AnyScreen::Home(Home::new(attempt, addresses.clone(), storage))
            }
            (Route::Puzzle(number), ..) => AnyScreen::Puzzle(Puzzle::new(number, moment, storage)),
            (Route::Record, ..) => AnyScreen::Record(Record::default()),
            (Route::Review(_), ..) if state.is_record => AnyScreen::Record(Record::default()),
            (Route::Host, attempt, _) => AnyScreen::Hosting(Hosting::new(attempt)),
            // The first release's entries do not name the computer, so it is taken from the address.
            (Route::Local(_, computer), _, Some(saved)) => local(SavedMatch { computer, ..saved }),
            (Route::Local(variant, computer), _, None) => {
                local(SavedMatch::new(Settings::usual(variant), computer))
            }
            (_, Some(seating), Some(saved)) => AnyScreen::Online(Online::new(
                seating,
                Some(Local::practice(saved, moment, storage)),
            )),
            (_, Some(seating), None) => in_room(seating),
            (Route::Room(room), None, _) => in_room(Seating::look(room, Purpose::Look, moment)),
            (Route::Review(_), None, Some(saved)) if saved.id != 0 => local(saved),
            (Route::Review(_), None, _) => AnyScreen::dead_end(route, Text::NOTHING),
        }
    }

    /// The screen for a room or a tournament, as far as the relay has answered.
    pub fn in_room(seating: Seating, now: Millis) -> AnyScreen {
        match &seating.turned_away {
            Some(refusal)
                if refusal.code == ErrorCode::NoSuchRoom && seating.purpose == Purpose::Return =>
            {
                AnyScreen::dead_end(seating.route(), text::match_expired())
            }
            Some(refusal) => AnyScreen::dead_end(seating.route(), text::refusal(refusal)),
            None if is_guest(&seating) => AnyScreen::Guest(Guest::new(seating)),
            None if seating.tournament.is_some() => {
                AnyScreen::Tournament(InTournament::new(seating, now))
            }
            None => AnyScreen::Online(Online::new(seating, None)),
        }
    }

    /// Whether the relay's latest answer calls for another screen.
    pub fn needs_replacing(&self) -> bool {
        let Some(seating) = self.seating() else { return false };
        match self {
            AnyScreen::Home(_) | AnyScreen::Hosting(_) => seating.is_answered(),
            AnyScreen::Guest(_) => seating.turned_away.is_some() || !is_guest(seating),
            _ => seating.turned_away.is_some() || is_guest(seating),
        }
    }

    /// Whether its seating is only asked for, and not yet on screen.
    pub fn is_before_a_room(&self) -> bool {
        matches!(self, AnyScreen::Home(_) | AnyScreen::Hosting(_))
    }

    /// Whether it waits for a seat that leaving should call off.
    pub fn is_asking(&self) -> bool {
        self.is_before_a_room()
            || matches!(self, AnyScreen::Guest(guest) if guest.seating.is_joining())
    }

    pub fn history_state(&self) -> HistoryState {
        let state = self.seating().map(Seating::history_state).unwrap_or_default();
        HistoryState {
            local: self.saved_match().cloned(),
            is_record: matches!(self, AnyScreen::Record(_)),
            ..state
        }
    }

    pub fn into_seating(self) -> Option<Seating> {
        match self {
            AnyScreen::Home(home) => home.attempt,
            AnyScreen::Hosting(hosting) => hosting.attempt,
            AnyScreen::Guest(guest) => Some(guest.seating),
            AnyScreen::Online(online) => Some(online.game.seating),
            AnyScreen::Tournament(tournament) => Some(tournament.own.seating),
            AnyScreen::Local(_)
            | AnyScreen::Puzzle(_)
            | AnyScreen::Record(_)
            | AnyScreen::DeadEnd(_) => None,
        }
    }
}

/// Whether the visitor has yet to take a seat or choose to watch.
fn is_guest(seating: &Seating) -> bool {
    let is_watching = seating.purpose == Purpose::Watch;
    match (&seating.tournament, &seating.state) {
        (Some(tournament), _) => tournament.you.is_none() && !tournament.host && !is_watching,
        (None, Some(state)) => match state.series.phase() {
            Phase::Waiting => state.you.is_none(),
            Phase::Playing | Phase::Finished => state.you.is_none() && !is_watching,
            Phase::Ended => false,
        },
        (None, None) => !seating.is_queued() && !seating.is_new_pairing,
    }
}
