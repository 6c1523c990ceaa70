//! The ways in which a session begins and ends.

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::Opening;
use tictactoe_core::series::Settings;
use tictactoe_core::{Invite, RoomCode};

use super::Session;
use super::seating::Purpose;
use super::stranger::Stranger;
use crate::model::event::Moment;
use crate::model::navigation::Route;
use crate::model::network::{Background, PageConnection};
use crate::model::storage::{HistoryState, Holder, Seat, Seats, Storage};

/// Ends the private link of a quick match, since the relay does not say which those are.
const QUICK_MARK: &str = "&quick";

/// A way into a room or a tournament.
#[derive(Clone)]
pub enum Entrance {
    /// Make a tournament, or return to a seat whose token is known.
    Open(Opening),
    Invite(Settings),
    QuickMatch(Settings),
    /// Return to this browser's seat there, or else take the free one.
    Join(RoomCode),
    /// Return to this browser's seat there, even if another tab is in it. A tournament's host who
    /// also plays has two.
    Return {
        room: RoomCode,
        as_host: bool,
    },
}

impl Session {
    pub fn enter(
        entrance: Entrance,
        background: &Background,
        moment: Moment,
        storage: &mut Storage,
    ) -> Session {
        match entrance {
            Entrance::Open(opening) => Session::open(opening, moment),
            Entrance::Invite(settings) => {
                let name = storage.preferences.player_name();
                let create = Opening::create(&name, moment.token().as_str(), settings);
                Session::open(create.in_seat(storage.preferences.seat), moment)
            }
            Entrance::QuickMatch(settings) => {
                let name = storage.preferences.player_name();
                let token = moment.token();
                storage.preferences.note_wait(token.as_str());
                let pair = Opening::pair(
                    &name,
                    token.as_str(),
                    Some(settings.variant),
                    settings.alternate,
                );
                // The relay may not have heard yet that an earlier wait was cancelled.
                Session::open(pair.cancelling(background.leaving_tokens()), moment)
            }
            Entrance::Join(room) => Session::look(room, Purpose::Join, moment),
            Entrance::Return { room, as_host } => {
                // The token that was used last chooses between the two seats.
                if let Some(host) = storage.seats.in_room(room).find(|it| it.holder == Holder::Host)
                {
                    storage.last_token = if as_host { host.token.clone() } else { String::new() };
                }
                Session::look(room, Purpose::Return, moment)
            }
        }
    }

    /// The session that an address and its history entry call for, if any.
    pub fn of_entry(fragment: &str, state: &HistoryState, moment: Moment) -> Option<Session> {
        let restored = Session::restore(state, moment);
        match Route::parse(fragment) {
            Route::Room(room) => Some(match Invite::seat_in(fragment) {
                Some(token) => Session {
                    is_quick: fragment.ends_with(QUICK_MARK),
                    ..Session::open(Opening::resume(room, token.as_str()), moment)
                },
                None => restored.unwrap_or_else(|| Session::look(room, Purpose::Look, moment)),
            }),
            Route::Home | Route::Hosting => restored.map(Session::behind_a_form),
            Route::Quick | Route::Review(_) => restored,
            Route::Local(..) | Route::Puzzle(_) | Route::PastGames | Route::Broken => None,
        }
    }

    /// The link that takes this seat to another device.
    pub fn private_link(&self, page: &str) -> Option<String> {
        let link =
            Invite::new(page, self.connection.code()?).private_link(&self.connection.token()?);
        Some(if self.is_quick { link + QUICK_MARK } else { link })
    }

    /// The same session, which leaves the form that asked for it on screen until it is answered.
    pub fn behind_a_form(self) -> Session {
        Session { is_behind_a_form: true, ..self }
    }

    /// Ends the session, and returns its connection, which may still have something to deliver.
    /// The seat is given up if `gives_up_seat`, or if it has only been asked for.
    pub fn leave(mut self, gives_up_seat: bool, seats: &mut Seats) -> PageConnection {
        let gives_up_seat = gives_up_seat || self.is_asking_for_seat();
        if self.is_searching() || (gives_up_seat && self.has_seat_to_give_up(seats)) {
            self.connection.leave();
            if self.connection.is(Status::Stopped) {
                self.connection.note_gone(seats);
            }
        }
        self.connection
    }

    pub(super) fn look(room: RoomCode, purpose: Purpose, moment: Moment) -> Session {
        Session::new(PageConnection::open(Opening::watch(room), moment), purpose, moment)
    }

    fn open(opening: Opening, moment: Moment) -> Session {
        Session::new(PageConnection::open(opening, moment), Purpose::Stay, moment)
    }

    /// Carries on from where a history entry left off, if it was in a room.
    fn restore(state: &HistoryState, moment: Moment) -> Option<Session> {
        let opening = state.opening.clone()?;
        let purpose = if opening.token().is_some() { Purpose::Stay } else { Purpose::Watch };
        let connection = PageConnection::take_over(opening, state.pending, moment);
        let mut session = Session::new(connection, purpose, moment);
        session.is_quick |= state.is_quick;
        if state.is_new_pairing {
            session.stranger = Some(Stranger::default());
        }
        Some(session)
    }

    /// Whether a new seat has been asked for, or the relay has answered a return to an old one.
    /// A place in a tournament is never given up: an entrant who is away is not paired.
    fn has_seat_to_give_up(&self, seats: &Seats) -> bool {
        let is_player = |seat: &Seat| matches!(seat.holder, Holder::Player(_));
        let is_match = self.connection.code().is_none_or(|code| seats.in_room(code).all(is_player));
        match self.connection.reopening() {
            Opening::Create { .. } | Opening::Join { .. } | Opening::Pair { .. } => is_match,
            Opening::Resume { .. } => is_match && self.is_answered(),
            _ => false,
        }
    }
}
