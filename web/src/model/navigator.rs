//! Keeps the screen and the address bar in step, whichever of them moves first.

use tictactoe_core::Phase;
use tictactoe_core::rules::AnyGame;

use super::context::Context;
use super::dialog::Dialog;
use super::effect::Effect;
use super::errands::Errands;
use super::event::Entry;
use super::history::History;
use super::memo::Memo;
use super::page::Page;
use super::review::Review;
use super::room::Room;
use super::route::Route;
use crate::text::Text;

/// Where the player is: a page, and whatever lies on top of it.
pub struct Navigator {
    pub page: Page,
    /// The page's match lives on behind it.
    pub review: Option<Review>,
    pub dialog: Option<Dialog>,
    /// What is left of the pages that have been left.
    pub errands: Errands,
    history: History,
}

impl Navigator {
    pub fn start(entry: Entry, errands: Errands, cx: &mut Context) -> Navigator {
        // Whoever was seated in this entry was given a home behind it then.
        let was_seated = Memo::parse(&entry.memo).opening.is_some_and(|it| it.token().is_some());
        let (page, history) = (Page::Empty(Route::Home), History::new(was_seated));
        let mut navigator = Navigator { page, review: None, dialog: None, errands, history };
        navigator.open(entry, cx);
        navigator
    }

    pub fn is_playing(&self) -> bool {
        self.page.table().is_some_and(|table| table.series.phase() == Phase::Playing)
    }

    /// Takes in an address that Back, Forward or a link has changed.
    pub fn follow(&mut self, entry: Entry, cx: &mut Context) {
        let (route, memo) = (Route::parse(&entry.fragment), valid_memo(&entry, cx));
        let was_asked_for = self.history.arrive(entry.clone());
        let is_bare =
            memo.opening.is_none() && memo.local.is_none() && entry.fragment == route.fragment();
        let is_here = self.page.is_remembered_by(&memo) || (is_bare && route == self.page.route());
        self.dialog = None;
        cx.forget_link_notice();
        match route {
            _ if matches!(self.page, Page::Empty(_)) => self.open(entry, cx),
            // A review is all hints, so during a game its entry becomes the game's.
            Route::Review(_) if is_here && self.is_playing() => {}
            Route::Review(game) if is_here => self.show_review(game, cx),
            _ if is_here => self.review = None,
            // The player has moved on since the page asked to go back.
            _ if was_asked_for => self.push(cx),
            _ => match Dialog::before_following(&entry, self.page.at_stake().as_ref()) {
                Some(question) => self.dialog = Some(question),
                None => self.open(entry, cx),
            },
        }
    }

    pub fn open(&mut self, entry: Entry, cx: &mut Context) {
        let memo = valid_memo(&entry, cx);
        if cx.last_token.is_empty() {
            cx.last_token.clone_from(&memo.last_token);
        }
        cx.say(Text::NOTHING);
        self.turn_to(Page::open(&entry, memo, cx), false, cx);
        if let Route::Review(game) = Route::parse(&entry.fragment) {
            self.show_review(game, cx);
        }
        self.history.arrive(entry);
    }

    /// Goes somewhere new, as a link would.
    pub fn go(&mut self, page: Page, cx: &mut Context) {
        let from = self.page.route();
        if matches!(self.page, Page::Home(_)) {
            // Without whatever it had asked for, which is being called off.
            self.replace(Entry { fragment: from.fragment(), memo: String::new() }, cx);
        }
        self.turn_to(page, false, cx);
        if from != Route::Home || self.page.route() != Route::Home {
            self.push(cx);
        }
    }

    /// Shows the room that Home asked for, now that the relay has answered.
    pub fn enter(&mut self, room: Room, cx: &mut Context) {
        self.page = Page::Room(Box::new(room));
        self.put_home_behind(cx);
    }

    /// Leaves a wait that is over. Its entry becomes Home's, so that Forward does not begin it again.
    pub fn step_back_home(&mut self, gives_up: bool, cx: &mut Context) {
        self.turn_to(Page::home(cx), gives_up, cx);
        self.replace(Entry::default(), cx);
        if self.history.has_home_behind() {
            cx.effects.extend(self.history.back());
        }
    }

    /// Changes the page, within the same history entry. With `gives_up`, the seat goes too.
    pub fn turn_to(&mut self, page: Page, gives_up: bool, cx: &mut Context) {
        let gives_up = gives_up || matches!(self.page, Page::Home(_));
        let left = std::mem::replace(&mut self.page, page);
        (self.review, self.dialog) = (None, None);
        self.let_go(left.into_room(), gives_up, cx);
    }

    /// Leaves a room. Nobody is left waiting for a quick match that its player has walked away from.
    pub fn let_go(&mut self, room: Option<Room>, gives_up: bool, cx: &mut Context) {
        let Some(Room { mut seating, .. }) = room else { return };
        if seating.is_queued() || (gives_up && seating.has_seat_to_give_up(cx)) {
            seating.leave(cx);
        }
        self.errands.adopt(seating.line, cx);
    }

    pub fn open_review(&mut self, game: AnyGame, cx: &mut Context) {
        self.show_review(game, cx);
        self.push(cx);
    }

    pub fn close_review(&mut self, cx: &mut Context) {
        self.review = None;
        cx.effects.extend(self.history.back());
    }

    /// Closes the dialog. If it asked about an address, the player has thought better of that.
    pub fn dismiss(&mut self, cx: &mut Context) {
        cx.forget_link_notice();
        if let Some(Dialog::Follow(..)) = self.dialog.take() {
            self.push(cx);
        }
    }

    /// Brings the history in step with whatever has changed.
    pub fn settle(&mut self, cx: &mut Context) {
        // A review is all hints, so it closes when the next game begins.
        if self.review.is_some() && self.is_playing() {
            self.close_review(cx);
        }
        let is_seated =
            |room: &Room| room.seating.token().is_some() && room.seating.has_something_to_show();
        if !self.history.has_home_behind() && self.page.room().is_some_and(is_seated) {
            self.put_home_behind(cx);
        }
        if !matches!(self.dialog, Some(Dialog::Follow(..))) {
            self.replace(self.entry(cx), cx);
        }
    }

    fn show_review(&mut self, game: AnyGame, cx: &mut Context) {
        self.review = Some(Review::new(game));
        cx.say(Text::NOTHING);
        cx.effects.extend(cx.public_page.is_none().then_some(Effect::FindPublicPage));
    }

    fn put_home_behind(&mut self, cx: &mut Context) {
        self.replace(Entry::default(), cx);
        self.push(cx);
    }

    fn entry(&self, cx: &Context) -> Entry {
        let route =
            self.review.as_ref().map_or(self.page.route(), |review| Route::Review(review.game));
        let memo =
            Memo { era: cx.records.era(), last_token: cx.last_token.clone(), ..self.page.memo() };
        Entry { fragment: route.fragment(), memo: memo.text() }
    }

    fn push(&mut self, cx: &mut Context) {
        let entry = self.entry(cx);
        cx.effects.extend(self.history.push(entry));
    }

    fn replace(&mut self, entry: Entry, cx: &mut Context) {
        cx.effects.extend(self.history.replace(entry));
    }
}

fn valid_memo(entry: &Entry, cx: &Context) -> Memo {
    Some(Memo::parse(&entry.memo)).filter(|memo| memo.era >= cx.records.era()).unwrap_or_default()
}
