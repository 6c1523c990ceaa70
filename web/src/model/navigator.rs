//! Keeps the open screen and the address bar in step, whichever of them moves first.

use tictactoe_core::Mark;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::AnyGame;

use super::any_screen::AnyScreen;
use super::dialog::Dialog;
use super::effect::PageEffect;
use super::engine_worker::EngineWorker;
use super::event::{HistoryEntry, Moment};
use super::game::GameId;
use super::home::Home;
use super::navigation::{Addresses, History, Route};
use super::network::{Background, Seating};
use super::review::Review;
use super::screen::Screen;
use super::status::Beside;
use super::storage::{HistoryState, ReviewState, Storage};
use crate::text::Text;

/// Where the player is: a screen, and whatever lies on top of it and ends with it.
pub struct Navigator {
    pub screen: AnyScreen,
    /// The screen's match lives on behind it.
    pub review: Option<Review>,
    pub dialog: Option<Dialog>,
    pub background: Background,
    pub engine: EngineWorker,
    pub addresses: Addresses,
    pub history: History,
    /// Whether the history has an entry for a tournament's opened board, so that Back closes that.
    has_board_entry: bool,
}

impl Navigator {
    pub fn new(addresses: Addresses, background: Background) -> Navigator {
        let (screen, history) =
            (AnyScreen::dead_end(Route::Home, Text::NOTHING), History::default());
        let engine = EngineWorker::default();
        Navigator {
            screen,
            review: None,
            dialog: None,
            background,
            engine,
            addresses,
            history,
            has_board_entry: false,
        }
    }

    /// The screen that the player sees.
    pub fn front(&self) -> &dyn Screen {
        self.review.as_ref().map_or(&*self.screen, |review| review)
    }

    pub fn front_mut(&mut self) -> &mut dyn Screen {
        self.review.as_mut().map_or(&mut *self.screen, |review| review)
    }

    pub fn is_playing(&self) -> bool {
        self.game_under_way().is_some()
    }

    pub fn game_under_way(&self) -> Option<GameId> {
        self.screen.shown()?.0.game_under_way()
    }

    pub fn home(&self, storage: &Storage) -> AnyScreen {
        AnyScreen::Home(Home::new(None, self.addresses.clone(), storage))
    }

    /// Takes in an address that Back, Forward or a link has changed.
    pub fn follow(&mut self, entry: HistoryEntry, moment: Moment, storage: &mut Storage) {
        let (route, state) = (Route::parse(&entry.fragment), storage.history_state(&entry.state));
        let was_asked_for = self.history.arrive(entry.clone());
        let is_bare =
            state.opening.is_none() && state.local.is_none() && entry.fragment == route.fragment();
        let is_here = self.screen.history_state().is_same_match(&state)
            || (is_bare && route == self.screen.route());
        self.show_dialog(None);
        match (route, self.screen.before_leaving()) {
            _ if matches!(self.screen, AnyScreen::DeadEnd(_)) => self.open(entry, moment, storage),
            (Route::Review(game), _) if is_here && !self.may_review(game) => {}
            (Route::Review(game), _) if is_here => self.show_review(game, state.review),
            _ if is_here => {
                self.review = None;
                if let (AnyScreen::Tournament(screen), false) = (&mut self.screen, was_asked_for) {
                    screen.close_board();
                    self.has_board_entry = false;
                }
            }
            // The player has moved on since the page asked to go back.
            _ if was_asked_for => self.push(storage),
            (_, Some(confirmation)) => self.dialog = Some(Dialog::Follow(entry, confirmation)),
            (_, None) => self.open(entry, moment, storage),
        }
    }

    /// Shows what a history entry holds.
    pub fn open(&mut self, entry: HistoryEntry, moment: Moment, storage: &mut Storage) {
        let state = storage.history_state(&entry.state);
        if storage.last_token.is_empty() {
            storage.last_token = state.last_token;
        }
        self.replace(AnyScreen::open(&entry, &self.addresses, moment, storage), false, storage);
        if let Route::Review(game) = Route::parse(&entry.fragment) {
            self.show_review(game, state.review);
        }
        self.history.arrive(entry);
    }

    /// Goes somewhere new, as a link would.
    pub fn go(&mut self, screen: AnyScreen, storage: &mut Storage) {
        let from = self.front().route();
        if self.screen.is_before_a_room() && self.review.is_none() {
            // Its request for a room is being called off, and Back must not repeat that.
            self.history.replace(HistoryEntry { fragment: from.fragment(), state: String::new() });
        }
        self.replace(screen, false, storage);
        if from != Route::Home || self.screen.route() != Route::Home {
            self.push(storage);
        }
    }

    /// Opens the screen that the relay's latest answer calls for, if that is another.
    pub fn follow_seating(&mut self, now: Millis, storage: &Storage) {
        if !self.screen.needs_replacing() {
            return;
        }
        let was_before_a_room = self.screen.is_before_a_room();
        let left =
            std::mem::replace(&mut self.screen, AnyScreen::dead_end(Route::Home, Text::NOTHING));
        if let Some(seating) = left.into_seating() {
            self.review.take_if(|_| seating.turned_away.is_some());
            self.screen = AnyScreen::in_room(seating, now);
        }
        self.dismiss(storage);
        if was_before_a_room {
            self.put_home_behind(storage);
        }
    }

    /// Leaves a wait. Its entry becomes Home's, so that Forward does not begin it again.
    pub fn stop_waiting(&mut self, gives_up: bool, storage: &mut Storage) {
        self.replace(self.home(storage), gives_up, storage);
        self.history.replace(HistoryEntry::default());
        if self.history.has_home_behind {
            self.history.back();
        }
    }

    /// Changes the screen within the same history entry. With `gives_up`, its seat goes too.
    pub fn replace(&mut self, screen: AnyScreen, gives_up: bool, storage: &mut Storage) {
        let gives_up = gives_up || self.screen.is_asking();
        (self.review, self.dialog, self.has_board_entry) = (None, None, false);
        if let Some(seating) = std::mem::replace(&mut self.screen, screen).into_seating() {
            self.background.adopt(seating.leave(gives_up, &mut storage.seats));
        }
    }

    pub fn open_review(&mut self, game: AnyGame, you: Option<Mark>, storage: &Storage) {
        self.show_review(game, ReviewState { you, ..ReviewState::default() });
        self.push(storage);
    }

    pub fn close_review(&mut self, storage: &mut Storage) {
        if matches!(self.screen, AnyScreen::DeadEnd(_)) {
            return self.go(self.home(storage), storage);
        }
        self.review = None;
        self.history.back();
    }

    pub fn show_dialog(&mut self, dialog: Option<Dialog>) {
        // "Copied." must never stand beside another link than the one that was copied.
        self.front_mut().notice_mut().clear_beside(Beside::Link);
        self.dialog = dialog;
    }

    /// Closes the dialog. If it asked about an address, the screen's own address comes back.
    pub fn dismiss(&mut self, storage: &Storage) {
        if matches!(self.dialog, Some(Dialog::Follow(..))) {
            self.push(storage);
        }
        self.show_dialog(None);
    }

    /// Brings the history in step with whatever has changed.
    pub fn settle(&mut self, storage: &mut Storage) {
        if self.review.as_ref().is_some_and(|review| !self.may_review(review.game)) {
            self.close_review(storage);
        }
        let is_live =
            self.screen.shown().is_some_and(|it| it.0.state.is_some()) && self.is_playing();
        if let Some(review) = &mut self.review {
            review.allow_exploring(!is_live);
        }
        let is_seated = |it: &Seating| it.connection.token().is_some() && it.is_answered();
        if !self.history.has_home_behind && self.screen.seating().is_some_and(is_seated) {
            self.put_home_behind(storage);
        }
        self.follow_opened_board(storage);
        if !matches!(self.dialog, Some(Dialog::Follow(..))) {
            self.history.replace(self.entry(storage));
        }
    }

    fn follow_opened_board(&mut self, storage: &Storage) {
        let is_open = matches!(&self.screen, AnyScreen::Tournament(it) if it.shows_opened_board());
        if !self.history.is_moving()
            && std::mem::replace(&mut self.has_board_entry, is_open) != is_open
        {
            if is_open { self.push(storage) } else { self.history.back() }
        }
    }

    /// A review gives hints, so during a game there is one only of the game before.
    fn may_review(&self, game: AnyGame) -> bool {
        !self.is_playing()
            || self.screen.shown().and_then(|(shown, _)| shown.reviewable()) == Some(game)
    }

    fn show_review(&mut self, game: AnyGame, state: ReviewState) {
        self.review = Some(Review::new(game, state));
        if self.addresses.has_relay && self.addresses.public.is_none() {
            self.history.effects.push(PageEffect::FindPublicPage);
        }
    }

    fn put_home_behind(&mut self, storage: &Storage) {
        self.history.replace(HistoryEntry::default());
        self.push(storage);
    }

    fn push(&mut self, storage: &Storage) {
        self.history.push(self.entry(storage));
    }

    fn entry(&self, storage: &Storage) -> HistoryEntry {
        let (times_cleared, last_token) = (storage.times_cleared, storage.last_token.clone());
        let review = self.review.as_ref().map(Review::state).unwrap_or_default();
        let typed_name = storage.preferences.unplayed_name();
        let state = HistoryState {
            times_cleared,
            last_token,
            typed_name,
            review,
            ..self.screen.history_state()
        };
        HistoryEntry {
            fragment: self.front().route().fragment(),
            state: serde_json::to_string(&state).unwrap_or_default(),
        }
    }
}
