//! The open screen, what lies on top of it, and the address and history that match them.

use tictactoe_core::Mark;
use tictactoe_core::rules::AnyGame;

use super::any_screen::AnyScreen;
use super::dialog::Dialog;
use super::event::HistoryEntry;
use super::game::GameId;
use super::navigation::{History, Route};
use super::review::Review;
use super::screen::{Context, Layout, Screen};
use super::session::{ScreenKind, Session};
use super::status::Beside;
use super::storage::{HistoryState, ReviewState};

pub struct Navigator {
    pub screen: AnyScreen,
    /// It lies on top of the screen, whose match lives on behind it.
    pub review: Option<Review>,
    pub dialog: Option<Dialog>,
    pub history: History,
    /// Whether the history has an entry for a tournament's opened board, so that Back closes that.
    has_board_entry: bool,
}

/// What is left to do after Back, Forward or a link has changed the address.
pub enum Arrival {
    Nothing,
    /// Close any board that has been opened in a tournament.
    CloseBoard,
    /// Leave this screen for that of the entry.
    Open(HistoryEntry),
}

impl Navigator {
    pub fn new(screen: AnyScreen) -> Navigator {
        Navigator {
            screen,
            review: None,
            dialog: None,
            history: History::default(),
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

    pub fn game_under_way(&self, context: Context) -> Option<GameId> {
        self.screen.scene(context).shown()?.game_under_way()
    }

    /// Takes in an address that Back, Forward or a link has changed.
    pub fn arrive(&mut self, entry: HistoryEntry, context: Context) -> Arrival {
        let route = Route::parse(&entry.fragment);
        let state = context.storage.history_state(&entry.state);
        let has_page_gone_back = self.history.arrive(entry.clone());
        self.show_dialog(None, context);
        let scene = self.screen.scene(context);
        // A link or a typed address has no state, so only its route can say where it leads.
        let is_plain_address =
            state.opening.is_none() && state.local.is_none() && entry.fragment == route.fragment();
        let is_same_screen = self.match_state(context).is_same_match(&state)
            || (is_plain_address && route == scene.route);
        match (route, scene.confirmation_to_leave()) {
            _ if scene.layout == Layout::DeadEnd => return Arrival::Open(entry),
            (Route::Review(game), _) if is_same_screen && !self.may_review(game, context) => {}
            (Route::Review(game), _) if is_same_screen => self.show_review(game, state.review),
            _ if is_same_screen && has_page_gone_back => self.review = None,
            _ if is_same_screen => {
                self.review = None;
                self.has_board_entry = false;
                return Arrival::CloseBoard;
            }
            // The player has moved on since the page asked to go back.
            _ if has_page_gone_back => self.push(context),
            (_, Some(confirmation)) => {
                self.dialog = Some(Dialog::ConfirmAddress(entry, confirmation))
            }
            (_, None) => return Arrival::Open(entry),
        }
        Arrival::Nothing
    }

    /// Notes that the open screen is that of a history entry, and opens the entry's review if any.
    pub fn resume_entry(&mut self, entry: HistoryEntry, context: Context) {
        if let Route::Review(game) = Route::parse(&entry.fragment) {
            self.show_review(game, context.storage.history_state(&entry.state).review);
        }
        self.history.arrive(entry);
    }

    /// Changes the screen within the same history entry, and closes whatever lay on top of it.
    pub fn replace(&mut self, screen: AnyScreen) {
        self.screen = screen;
        self.review = None;
        self.dialog = None;
        self.has_board_entry = false;
    }

    /// Changes to the screen that the session calls for. Returns whether that was not yet open.
    pub fn follow_session(&mut self, context: Context) -> bool {
        let kind_before = self.screen.screen_kind();
        if context.session.map(Session::screen_kind) == kind_before {
            return false;
        }
        let Some(screen) = AnyScreen::of_session(None, context) else { return false };
        self.screen = screen;
        self.dismiss_dialog(context);
        if kind_before == Some(ScreenKind::Form) {
            self.put_home_behind(context);
        }
        true
    }

    /// Empties a form's history entry as it is left, so that Back does not ask for its room again.
    pub fn forget_form(&mut self, context: Context) {
        if self.screen.screen_kind() == Some(ScreenKind::Form) && self.review.is_none() {
            let fragment = self.screen.scene(context).route.fragment();
            self.history.replace(HistoryEntry { fragment, state: String::new() });
        }
    }

    /// Goes back to Home's entry. The one it leaves is emptied, or Forward would restart the wait.
    pub fn return_home(&mut self) {
        self.history.replace(HistoryEntry::default());
        if self.history.has_home_behind {
            self.history.back();
        }
    }

    pub fn open_review(&mut self, game: AnyGame, you: Option<Mark>, context: Context) {
        self.show_review(game, ReviewState { you, ..ReviewState::default() });
        self.push(context);
    }

    pub fn close_review(&mut self) {
        self.review = None;
        self.history.back();
    }

    pub fn show_dialog(&mut self, dialog: Option<Dialog>, context: Context) {
        // "Copied." must never stand beside another link than the one that was copied.
        self.front_mut().notice_mut(context).clear_beside(Beside::Link);
        self.dialog = dialog;
    }

    /// Closes the dialog. If it asked whether to follow an address, that restores the screen's own.
    pub fn dismiss_dialog(&mut self, context: Context) {
        if matches!(self.dialog, Some(Dialog::ConfirmAddress(..))) {
            self.push(context);
        }
        self.show_dialog(None, context);
    }

    /// Brings the review and the history in step with whatever has changed.
    pub fn settle(&mut self, context: Context) {
        if self.review.as_ref().is_some_and(|review| !self.may_review(review.game, context)) {
            self.close_review();
        }
        let is_playing_online = self.game_under_way(context).is_some_and(|it| it.room.is_some());
        if let Some(review) = &mut self.review {
            review.allow_exploring(!is_playing_online);
        }
        let is_seated = |it: &Session| it.connection().token().is_some() && it.is_answered();
        if !self.history.has_home_behind && context.session.is_some_and(is_seated) {
            self.put_home_behind(context);
        }
        self.follow_opened_board(context);
        if !matches!(self.dialog, Some(Dialog::ConfirmAddress(..))) {
            self.history.replace(self.entry(context));
        }
    }

    /// Gives what is on screen a history entry of its own.
    pub fn push(&mut self, context: Context) {
        self.history.push(self.entry(context));
    }

    fn follow_opened_board(&mut self, context: Context) {
        let is_open = context.session.and_then(Session::board).is_some_and(Session::is_answered);
        if self.history.is_going_back() || self.has_board_entry == is_open {
            return;
        }
        self.has_board_entry = is_open;
        if is_open { self.push(context) } else { self.history.back() }
    }

    /// During a game only the game before may be reviewed, since a review gives hints.
    fn may_review(&self, game: AnyGame, context: Context) -> bool {
        let shown = self.screen.scene(context).shown();
        shown.is_none_or(|it| it.game_under_way().is_none() || it.reviewable() == Some(game))
    }

    fn show_review(&mut self, game: AnyGame, state: ReviewState) {
        self.review = Some(Review::new(game, state));
    }

    /// Turns the current entry into Home's and pushes the screen's, so that Back stays on the page.
    fn put_home_behind(&mut self, context: Context) {
        self.history.replace(HistoryEntry::default());
        self.push(context);
    }

    /// The part of a history entry's state that says which match the screen has.
    fn match_state(&self, context: Context) -> HistoryState {
        let scene = self.screen.scene(context);
        HistoryState {
            local: scene.saved_match.cloned(),
            is_past_games: scene.layout == Layout::PastGames,
            ..context.session.map(Session::history_state).unwrap_or_default()
        }
    }

    fn entry(&self, context: Context) -> HistoryEntry {
        let state = HistoryState {
            times_cleared: context.storage.times_cleared,
            last_token: context.storage.last_token.clone(),
            typed_name: context.storage.preferences.unplayed_name(),
            nickname: Some(context.storage.preferences.nickname_number),
            review: self.review.as_ref().map(Review::state).unwrap_or_default(),
            ..self.match_state(context)
        };
        HistoryEntry {
            fragment: self.front().scene(context).route.fragment(),
            state: serde_json::to_string(&state).unwrap_or_default(),
        }
    }
}
