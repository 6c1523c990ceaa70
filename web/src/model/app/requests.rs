//! Carries out what screens ask for, and changes the screen and the session together.

use tictactoe_core::{ErrorCode, Refusal};

use super::App;
use crate::model::any_screen::AnyScreen;
use crate::model::effect::PageEffect;
use crate::model::event::HistoryEntry;
use crate::model::navigation::Route;
use crate::model::navigator::Arrival;
use crate::model::request::{Destination, Request};
use crate::model::screen::{Layout, Update};
use crate::model::session::{Entrance, RoomRequest, ScreenKind, Session};
use crate::text;

impl App {
    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::Effect(PageEffect::Sound(_)) if self.storage.preferences.is_muted => {}
            Request::Effect(effect) => self.effects.push(effect),
            // A yes repeats the input that asked, so only `pass_input` can show a confirmation.
            Request::Confirm(_) => {}
            Request::Store(edit) => self.storage.apply(edit, self.moment),
            Request::Room(request) => self.ask_session(request),
            Request::Go(destination) => self.go(destination),
            Request::Review(game, you) => {
                let (navigator, context) = self.navigator_in_context();
                navigator.open_review(game, you, context);
            }
            Request::CloseReview if self.frame().screen.layout == Layout::DeadEnd => {
                self.go(Destination::Home)
            }
            Request::CloseReview => self.navigator.close_review(),
            Request::AskForRoom(entrance) => {
                self.leave_room(true);
                self.session = Some(self.enter(entrance).behind_a_form());
            }
            Request::StopAskingForRoom => self.leave_room(true),
            Request::SwapRoom(entrance) => {
                self.leave_room(true);
                self.session = Some(self.enter(entrance));
            }
            Request::StopWaiting { gives_up_seat } => {
                self.leave_room(gives_up_seat);
                self.show(AnyScreen::home(self.context()));
                self.navigator.return_home();
            }
        }
    }

    /// Goes somewhere new, as a link would.
    pub(super) fn go(&mut self, destination: Destination) {
        let stays_home =
            matches!(destination, Destination::Home) && self.frame().front.route == Route::Home;
        let (navigator, context) = self.navigator_in_context();
        navigator.forget_form(context);
        self.leave_room(false);
        if let Destination::Room(entrance) = &destination {
            self.session = Some(self.enter(entrance.clone()));
        }
        self.show(AnyScreen::of_destination(destination, self.context()));
        if !stays_home {
            let (navigator, context) = self.navigator_in_context();
            navigator.push(context);
        }
    }

    /// Follows an address that Back, Forward or a link has changed.
    pub(super) fn follow_address(&mut self, entry: HistoryEntry) {
        let (navigator, context) = self.navigator_in_context();
        match navigator.arrive(entry, context) {
            Arrival::Nothing => {}
            Arrival::CloseBoard => self.ask_session(RoomRequest::CloseBoard),
            Arrival::Open(entry) => self.open_entry(entry),
        }
    }

    /// Leaves whatever is open, and shows what a history entry holds.
    pub(super) fn open_entry(&mut self, entry: HistoryEntry) {
        let state = self.storage.history_state(&entry.state);
        if self.storage.last_token.is_empty() {
            self.storage.last_token.clone_from(&state.last_token);
        }
        self.leave_room(false);
        if self.addresses.has_relay {
            self.session = Session::of_entry(&entry.fragment, &state, self.moment);
        }
        self.show(AnyScreen::of_entry(Route::parse(&entry.fragment), &state, self.context()));
        let (navigator, context) = self.navigator_in_context();
        navigator.resume_entry(entry, context);
    }

    /// Opens the screen that the session now calls for, unless it is open already.
    pub(super) fn follow_session(&mut self) {
        let (navigator, context) = self.navigator_in_context();
        if navigator.follow_session(context) {
            self.update_screen(&Update::Opened);
        }
    }

    /// Ends a session that the relay has refused. A form stays to say why, and any other screen
    /// gives way to a dead end.
    pub(super) fn end_refused_session(&mut self, refusal: &Refusal) {
        let Some(session) = self.session.take() else { return };
        if session.screen_kind() == ScreenKind::Form {
            return;
        }
        let has_expired = refusal.code == ErrorCode::NoSuchRoom && session.is_returning();
        let reason = if has_expired { text::match_expired() } else { text::refusal(refusal) };
        self.navigator.review = None;
        self.navigator.screen = AnyScreen::dead_end(session.route(), reason);
        self.dismiss_dialog();
    }

    fn show(&mut self, screen: AnyScreen) {
        self.navigator.replace(screen);
        self.update_screen(&Update::Opened);
    }

    fn enter(&mut self, entrance: Entrance) -> Session {
        Session::enter(entrance, &self.background, self.moment, &mut self.storage)
    }

    /// Ends the session, if there is one. With `gives_up_seat`, its seat goes too.
    fn leave_room(&mut self, gives_up_seat: bool) {
        if let Some(session) = self.session.take() {
            self.background.adopt(session.leave(gives_up_seat, &mut self.storage.seats));
        }
    }

    fn ask_session(&mut self, request: RoomRequest) {
        if let Some(session) = &mut self.session
            && let Err(refusal) = session.carry_out(request, self.moment, &mut self.storage)
        {
            self.notice().refuse(&refusal);
        }
    }
}
