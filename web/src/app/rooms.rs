//! Getting into a room, and what the relay says once there.

use tictactoe_core::client::{self, Effect, Status};
use tictactoe_core::wire::{Opening, State};
use tictactoe_core::{ErrorCode, Invite, NameError, Phase, Refusal, RoomCode, Token};

use super::{App, NAME, News, Screen, Table, chosen_mark, typed_name};
use crate::browser::{self, dom, storage};
use crate::online::{Intent, Online};
use crate::records::{self, Seat};
use crate::route::Route;

impl App {
    pub(super) fn create_room(&mut self) {
        let (seat, alternate) = (Some(chosen_mark("seat")), dom::node("alternate").is_checked());
        if let Some((name, token)) = self.new_player() {
            self.connect(Opening::Create { name, token, seat, alternate }, Intent::Stay);
        }
    }

    pub(super) fn quick_match(&mut self) {
        if let Some((name, token)) = self.new_player() {
            self.connect(Opening::Pair { name, token, seat: None }, Intent::Stay);
        }
    }

    pub(super) fn join(&mut self) {
        if let Some(state) = self.room.clone() {
            return self.take_free_seat(&state);
        }
        self.news = News::default();
        // People paste the whole link here too.
        let typed = dom::node("code").value();
        let linked = typed.split_once('#').and_then(|(_, fragment)| Invite::room_in(fragment).ok());
        match linked.map_or_else(|| typed.parse(), Ok) {
            Ok(code) => self.look(code, Intent::Join),
            Err(error) => self.refuse(&error.to_string(), Some("code")),
        }
    }

    pub(super) fn watch(&mut self) {
        if let Table::Online(online) = &mut self.table {
            online.intent = Intent::Watch;
            self.news = News::default();
            self.sync_address();
        }
    }

    pub(super) fn resume_stored_seat(&mut self) {
        if let Some(seat) = self.stored_seat() {
            self.resume(&seat);
        }
    }

    /// A seat that this browser holds in the room on screen.
    pub fn stored_seat(&self) -> Option<Seat> {
        self.stored_seats(self.room.as_ref()?.room).into_iter().next()
    }

    /// Opens a room as a watcher, which takes no seat.
    pub(super) fn look(&mut self, code: RoomCode, intent: Intent) {
        self.connect(Opening::Watch { room: code.to_string() }, intent);
    }

    /// The token is in the history entry before the socket can open to send it.
    pub(super) fn connect(&mut self, opening: Opening, intent: Intent) {
        self.table = Table::Online(Box::new(Online::start(
            opening,
            intent,
            &self.events,
            self.probe.clone(),
        )));
        self.sync_address();
    }

    pub(super) fn on_link(&mut self, event: client::Event) {
        let Table::Online(online) = &mut self.table else { return };
        let was = online.client.status();
        let effects = online.handle(event);
        match (was, online.client.status()) {
            (Status::Reconnecting, Status::Online) => self.say("Connected again."),
            (Status::Online, Status::Reconnecting) | (Status::Unreachable, Status::Online) => {
                self.say("")
            }
            _ => {}
        }
        for effect in effects {
            match effect {
                Effect::Updated => self.on_state(),
                Effect::Refused(refusal) => self.on_refusal(&refusal),
                _ => {}
            }
        }
    }

    pub(super) fn on_probe(&mut self, answered: bool) {
        match &mut self.table {
            Table::Online(online) if online.is_probing() && answered => online.dial(),
            Table::Online(online) if online.is_probing() => self.on_link(client::Event::Closed),
            _ => {}
        }
    }

    fn on_state(&mut self) {
        let Table::Online(online) = &mut self.table else { return };
        let Some(state) = online.client.state().cloned() else { return };
        let (opening, intent) = (online.client.reopening(), online.intent);
        if matches!(intent, Intent::Look | Intent::Join) {
            online.intent = Intent::Stay;
            if self.find_seat(&state, intent) {
                return;
            }
        }
        let unstarted = state.series.game_number() == 0;
        let queued = unstarted && matches!(opening, Opening::Pair { .. });
        if let (Some(token), Some(mark), false) = (opening.token(), state.you, queued) {
            records::note(token, mark, &state);
        }
        self.arrive(
            if queued { Route::Quick } else { Route::Room(state.room) },
            state.you.is_some(),
        );
        if self.screen() == Screen::Waiting && unstarted && state.series.phase() == Phase::Ended {
            return self.step_back_home();
        }
        self.show_change(|app| app.room = Some(state));
    }

    /// After a first look at a room, sits down if that needs no asking, and says whether it did.
    ///
    /// A seat of this browser's that nobody is in is taken up again. While its host is waiting in
    /// another tab, though, this tab is offered the free one.
    fn find_seat(&mut self, state: &State, intent: Intent) -> bool {
        let (seats, has_free_seat) =
            (self.stored_seats(state.room), state.series.free_seat().is_some());
        let vacant = seats.iter().find(|seat| !state.online[seat.mark]);
        if let Some(seat) = vacant.or(seats.first().filter(|_| !has_free_seat)) {
            self.resume(seat);
        } else if intent == Intent::Join && has_free_seat && !typed_name().is_empty() {
            self.take_free_seat(state);
        } else {
            return false;
        }
        true
    }

    fn take_free_seat(&mut self, state: &State) {
        let Some(mark) = state.series.free_seat() else { return };
        if let Some((name, token)) = self.new_player() {
            Seat::claimed(&token, state.room, mark).save();
            self.connect(Opening::Join { room: state.room.to_string(), name, token }, Intent::Stay);
        }
    }

    fn resume(&mut self, seat: &Seat) {
        let (room, token) = (seat.room.to_string(), seat.token.clone());
        self.connect(Opening::Resume { room, token }, Intent::Stay);
    }

    fn on_refusal(&mut self, refusal: &Refusal) {
        let Table::Online(online) = &self.table else { return };
        let (status, opening) = (online.client.status(), online.client.reopening());
        let code = opening.room().and_then(|code| code.parse().ok());
        let seat = code.and_then(|code| self.stored_seats(code).into_iter().next());
        match (&opening, seat) {
            // A limit on watchers or on wrong codes must not keep a player from their seat.
            (Opening::Watch { .. }, Some(seat)) if self.room.is_none() => self.resume(&seat),
            _ if status == Status::Stopped => self.on_turned_away(&opening, refusal),
            _ => self.refuse(&refusal.message, None),
        }
    }

    fn on_turned_away(&mut self, opening: &Opening, refusal: &Refusal) {
        if let (Some(token), false) = (opening.token(), refusal.code == ErrorCode::ForbiddenOrigin)
        {
            records::note_gone(token);
        }
        self.refused_tokens.extend(opening.token().map(str::to_owned));
        self.table = Table::Empty;
        match (self.route, opening) {
            // The room may still be there, with another seat or a place to watch.
            (Route::Room(code), Opening::Join { .. }) => self.look(code, Intent::Stay),
            (Route::Room(code), Opening::Resume { .. }) => {
                self.room = None;
                return self.look(code, Intent::Look);
            }
            _ => self.room = None,
        }
        self.sync_address();
        let field = match refusal.code {
            ErrorCode::InvalidName => {
                storage::remove(NAME);
                Some("name")
            }
            ErrorCode::NoSuchRoom if self.route == Route::Home => Some("code"),
            _ => None,
        };
        self.refuse(&refusal.message, field);
    }

    /// The name in the field and a fresh token; none if a seat is already being asked for, so that
    /// a double click takes one. The relay judges the name, which keeps Unicode out of the page.
    fn new_player(&mut self) -> Option<(String, String)> {
        if let Table::Online(online) = &self.table
            && let client = &online.client
            && client.reopening().token().is_some()
            && (self.route != Route::Home || client.status() == Status::Connecting)
        {
            return None;
        }
        let name = typed_name();
        if name.is_empty() {
            self.refuse(&NameError::Empty.to_string(), Some("name"));
            return None;
        }
        self.news = News::default();
        Some((name, Token::from_random(browser::random()?).as_str().to_owned()))
    }

    fn stored_seats(&self, room: RoomCode) -> Vec<Seat> {
        let mut seats = Seat::all();
        seats.retain(|seat| seat.room == room && !self.refused_tokens.contains(&seat.token));
        seats
    }
}
