//! Where the player is, and the history entry that would bring them back there.

use engine::Question;
use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Settings;

use super::context::{Context, Place};
use super::event::{Control, Entry};
use super::home::Home;
use super::line::Line;
use super::local::Local;
use super::memo::Memo;
use super::play::Play;
use super::room::Room;
use super::route::Route;
use super::saved::SavedMatch;
use super::seat::Holder;
use super::seating::{Intent, Seating};
use super::table::Table;
use crate::text::{self, Text};

pub enum Page {
    Home(Box<Home>),
    Room(Box<Room>),
    Local(Box<Local>),
    /// A link that leads nowhere, or a review that has no match behind it.
    Empty(Route),
}

impl Page {
    pub fn home(cx: &mut Context) -> Page {
        Page::Home(Box::new(Home::new(false, None, cx)))
    }

    /// The page of a history entry. For a review's entry, that is the match behind it.
    pub fn open(entry: &Entry, memo: Memo, cx: &mut Context) -> Page {
        let route = Route::parse(&entry.fragment);
        let local = |saved, cx: &mut Context| Page::Local(Box::new(Local::replay(saved, cx)));
        match (route, tictactoe_core::Invite::seat_in(&entry.fragment), memo.local.clone()) {
            (Route::Broken, ..) => {
                cx.complain(Place::Status, text::broken_link());
                Page::Empty(route)
            }
            (Route::Room(room), Some(token), _) => {
                let resume =
                    Opening::Resume { room: room.to_string(), token: token.as_str().into() };
                Page::Room(Box::new(Room::new(Seating::open(resume, Intent::Stay, cx))))
            }
            // The first release's entries had only the log, and left the rest to the address.
            (Route::Local(_, computer), _, Some(saved)) => {
                local(SavedMatch { computer, ..saved }, cx)
            }
            (Route::Local(variant, computer), _, None) => {
                Page::Local(Box::new(Local::start(Settings::usual(variant), computer, cx)))
            }
            (Route::Review(_), _, Some(saved)) if memo.opening.is_none() && saved.id != 0 => {
                local(saved, cx)
            }
            _ => match (route, Room::restore(memo, cx)) {
                (Route::Home | Route::Host, attempt) => {
                    Page::Home(Box::new(Home::new(route == Route::Host, attempt, cx)))
                }
                (_, Some(room)) => Page::Room(Box::new(room)),
                (Route::Room(code), None) => {
                    Page::Room(Box::new(Room::new(Seating::look(code, Intent::Look, cx))))
                }
                (Route::Review(_), None) => Page::Empty(route),
                (_, None) => Page::home(cx),
            },
        }
    }

    /// The page that a button leads to from this one, if it leads straight to another.
    pub fn after(&self, control: Control, cx: &mut Context) -> Option<Page> {
        let preferences = &cx.preferences;
        let saved = match (control, self) {
            (Control::Local | Control::Computer, Page::Home(_)) => {
                let computer = (control == Control::Computer)
                    .then_some((preferences.strength, preferences.side));
                let settings = preferences.settings.with_clock(None);
                cx.preferences.remember_name();
                Some(SavedMatch { settings, computer, ..SavedMatch::default() })
            }
            (Control::Offer(variant), Page::Local(local)) => {
                let (id, settings) =
                    (cx.random().max(1), local.saved().settings.followed_by(variant));
                Some(SavedMatch { id, settings, log: String::new(), ..local.saved().clone() })
            }
            (Control::ResumeLocal(id), _) => {
                Some(cx.records.locals().iter().find(|it| it.id == id)?.clone())
            }
            (Control::ResumeRoom(code), _) => return Some(Page::returning(code, false, cx)),
            (Control::ResumeHosting(code), _) => return Some(Page::returning(code, true, cx)),
            (Control::Home | Control::Host, _) => None,
            _ => return None,
        };
        cx.say(Text::NOTHING);
        Some(match saved {
            Some(saved) => Page::Local(Box::new(Local::replay(saved, cx))),
            None => Page::Home(Box::new(Home::new(control == Control::Host, None, cx))),
        })
    }

    /// The room of one of Home's rows. A host who also plays has a row for each.
    fn returning(code: RoomCode, as_host: bool, cx: &mut Context) -> Page {
        if let Some(host) = cx.records.seats_in(code).find(|seat| seat.holder == Holder::Host) {
            cx.last_token = if as_host { host.token.clone() } else { String::new() };
        }
        cx.say(Text::NOTHING);
        Page::Room(Box::new(Room::new(Seating::look(code, Intent::Return, cx))))
    }

    pub fn route(&self) -> Route {
        match self {
            Page::Home(home) if home.is_hosting => Route::Host,
            Page::Home(_) => Route::Home,
            Page::Room(room) => room.route(),
            Page::Local(local) => local.route(),
            Page::Empty(route) => *route,
        }
    }

    pub fn memo(&self) -> Memo {
        match (self.local(), self.room().or(self.attempt())) {
            (_, Some(room)) => room.memo(),
            (local, None) => {
                Memo { local: local.map(|local| local.saved().clone()), ..Memo::default() }
            }
        }
    }

    /// Whether an entry with this memo is of the match that is here.
    pub fn is_remembered_by(&self, memo: &Memo) -> bool {
        let own = self.memo();
        match (&own.opening, &memo.opening) {
            (Some(own), Some(other)) => (own.token(), own.room()) == (other.token(), other.room()),
            (None, None) => {
                own.local.zip(memo.local.as_ref()).is_some_and(|(own, other)| own.id == other.id)
            }
            _ => false,
        }
    }

    pub fn room(&self) -> Option<&Room> {
        if let Page::Room(room) = self { Some(room) } else { None }
    }

    /// The room that Home has asked for.
    pub fn attempt(&self) -> Option<&Room> {
        if let Page::Home(home) = self { home.attempt.as_ref() } else { None }
    }

    /// The match being played on this device, even if only while waiting for another.
    pub fn local(&self) -> Option<&Local> {
        match self {
            Page::Local(local) => Some(local),
            Page::Room(room) => room.practice.as_ref(),
            Page::Home(_) | Page::Empty(_) => None,
        }
    }

    /// The match that is on screen, and the player's place at its board.
    pub fn shown(&self) -> Option<(Table<'_>, &Play)> {
        match self {
            Page::Local(local) => Some((local.table(), &local.play)),
            Page::Room(room) => room.shown(),
            Page::Home(_) | Page::Empty(_) => None,
        }
    }

    pub fn table(&self) -> Option<Table<'_>> {
        self.shown().map(|(table, _)| table)
    }

    /// The match that leaving would walk out on. Between games, practice has nothing to lose.
    pub fn at_stake(&self) -> Option<Table<'_>> {
        let is_practice = self.room().is_some_and(|room| room.practice.is_some());
        self.table().filter(|table| !is_practice || table.series.to_move().is_some())
    }

    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Page::Home(home) => home.lines().collect(),
            Page::Room(room) => room.lines().collect(),
            Page::Local(_) | Page::Empty(_) => Vec::new(),
        }
    }

    pub fn question(&self) -> Option<Question> {
        self.local()?.question()
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let room = self.room().and_then(|room| room.deadline(now));
        room.into_iter().chain(self.local().and_then(Local::deadline)).min()
    }

    /// The room, whether it is on screen or only asked for.
    pub fn into_room(self) -> Option<Room> {
        match self {
            Page::Home(home) => home.attempt,
            Page::Room(room) => Some(*room),
            Page::Local(_) | Page::Empty(_) => None,
        }
    }
}
