//! Which screen the page's state amounts to. It is worked out, and never stored.

use tictactoe_core::Phase;

use super::app::App;
use super::page::Page;
use super::room::Room;
use super::seating::Intent;
use super::table::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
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
    /// A tournament as its host and its watchers see it.
    Projector,
    /// A tournament as an entrant sees it between games.
    Standings,
}

impl Screen {
    pub fn of(app: &App) -> Screen {
        match &app.at.page {
            _ if app.at.review.is_some() => Screen::Review,
            Page::Home(home) if home.is_hosting => Screen::Hosting,
            Page::Home(_) => Screen::Home,
            Page::Empty(_) => Screen::DeadEnd,
            Page::Local(local) if local.table().series.phase() == Phase::Ended => Screen::Ended,
            Page::Local(_) => Screen::Match,
            Page::Room(room) => Screen::in_room(room),
        }
    }

    /// The name by which `index.html` and the stylesheet know it.
    pub fn as_str(self) -> &'static str {
        match self {
            Screen::Home => "home",
            Screen::Hosting => "hosting",
            Screen::Connecting => "connecting",
            Screen::DeadEnd => "dead-end",
            Screen::Guest => "guest",
            Screen::Waiting => "waiting",
            Screen::Searching => "searching",
            Screen::Match => "match",
            Screen::Ended => "ended",
            Screen::Review => "review",
            Screen::Projector => "projector",
            Screen::Standings => "standings",
        }
    }

    fn in_room(room: &Room) -> Screen {
        let is_watching = room.seating.intent == Intent::Watch;
        match (&room.seating.tournament, room.shown()) {
            (Some(_), Some(_)) => Screen::Match,
            (Some(tournament), None) if tournament.you.is_some() => Screen::Standings,
            (Some(tournament), None) if tournament.host || is_watching => Screen::Projector,
            (Some(_), None) => Screen::Guest,
            (None, None) => Screen::Connecting,
            (None, Some((table, _))) => match table.series.phase() {
                Phase::Ended => Screen::Ended,
                Phase::Waiting if table.role == Role::Watcher => Screen::Guest,
                Phase::Waiting if room.seating.is_queued() => Screen::Searching,
                Phase::Waiting => Screen::Waiting,
                Phase::Playing | Phase::Finished if table.role == Role::Watcher && !is_watching => {
                    Screen::Guest
                }
                Phase::Playing | Phase::Finished => Screen::Match,
            },
        }
    }
}
