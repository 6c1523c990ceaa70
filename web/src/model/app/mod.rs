//! The whole page. It owns the session and the storage, takes each event to them and to the open
//! screen, and does what that screen asks for.

pub mod controls;
mod dialogs;
mod requests;

use tictactoe_core::connection::Millis;

use super::any_screen::AnyScreen;
use super::effect::PageEffect;
use super::engine_worker::EngineWorker;
use super::event::{Event, HistoryEntry, Moment, Sharing, Stored};
use super::frame::Frame;
use super::navigation::{Addresses, Route};
use super::navigator::Navigator;
use super::network::{Background, ConnectionIds, HomeConnections};
use super::screen::{Context, Layout, Update};
use super::session::{News, Session};
use super::status::{Beside, Notice};
use super::storage::Storage;
use crate::text;

pub struct App {
    pub navigator: Navigator,
    /// The room or tournament that this tab is in, or has asked for.
    pub session: Option<Session>,
    pub background: Background,
    pub home_connections: HomeConnections,
    pub storage: Storage,
    pub engine: EngineWorker,
    pub addresses: Addresses,
    /// The time of the latest event.
    pub moment: Moment,
    /// When the model must next get [`Event::Alarm`].
    pub deadline: Option<Millis>,
    connection_ids: ConnectionIds,
    effects: Vec<PageEffect>,
    /// The count on the installed page's icon, as the browser was last given it.
    badge: Option<u32>,
    keeps_awake: bool,
    /// The number of the latest finished game when the page opened. It becomes `None` once the
    /// browser has been asked to keep the storage.
    games_at_start: Option<u32>,
    has_asked_for_public_page: bool,
    is_hidden: bool,
    ignores_moves_until: Millis,
}

impl App {
    /// The page as it opens on `entry`, and its first effects.
    pub fn start(
        addresses: Addresses,
        entry: HistoryEntry,
        stored: &Stored,
        nicknames: String,
        moment: Moment,
    ) -> (App, Vec<PageEffect>) {
        let mut storage = Storage::open(stored, moment);
        let state = storage.history_state(&entry.state);
        storage.last_token.clone_from(&state.last_token);
        storage.preferences.nicknames = nicknames;
        if let Some(variant) = addresses.hosted_game {
            storage.preferences.change(|it| it.variant = variant);
        }
        if let Some(number) = storage.preferences.nickname.or(state.nickname) {
            storage.preferences.nickname_number = number;
        }
        if let Some(name) = &state.typed_name {
            storage.preferences.typed_name.clone_from(name);
        }
        let session = if addresses.has_relay {
            Session::of_entry(&entry.fragment, &state, moment)
        } else {
            None
        };
        let context =
            Context { session: session.as_ref(), storage: &storage, addresses: &addresses, moment };
        let mut navigator =
            Navigator::new(AnyScreen::of_entry(Route::parse(&entry.fragment), &state, context));
        // An entry with a seat already has Home as the entry before it, from when the seat was taken.
        navigator.history.has_home_behind = state.opening.is_some_and(|it| it.token().is_some());
        navigator.resume_entry(entry, context);
        let mut app = App {
            navigator,
            session,
            background: Background::start(stored, &storage.seats, moment),
            home_connections: HomeConnections::default(),
            games_at_start: Some(storage.games.latest_number()),
            storage,
            engine: EngineWorker::default(),
            addresses,
            moment,
            deadline: None,
            connection_ids: ConnectionIds::default(),
            effects: Vec::new(),
            badge: None,
            keeps_awake: false,
            has_asked_for_public_page: false,
            is_hidden: false,
            ignores_moves_until: 0,
        };
        if app.storage.has_history() {
            app.effects.push(PageEffect::KeepStorage { may_ask: false });
        }
        app.update_screen(&Update::Opened);
        let effects = app.settle();
        (app, effects)
    }

    pub fn update(&mut self, event: Event, moment: Moment) -> Vec<PageEffect> {
        self.moment = moment;
        match event {
            Event::Pressed(input) | Event::Typed(input) => self.act(input),
            Event::Address(entry) => self.follow_address(entry),
            Event::StorageChanged(ref stored) => {
                self.storage.reread(stored, moment);
                self.pass_event(event);
            }
            Event::Hidden(is_hidden) => self.is_hidden = is_hidden,
            Event::Nicknames(words) => self.storage.preferences.nicknames = words,
            Event::PublicPage(page) => self.addresses.public = Some(page),
            Event::File(text) => self.update_screen(&Update::File(text)),
            Event::StorageNotKept => {
                self.storage.may_be_erased = true;
                self.update_screen(&Update::StorageChanged);
            }
            Event::Shared(sharing) => self.report_sharing(sharing),
            Event::Board(_) if self.navigator.dialog.is_some() => {}
            Event::Board(input) if input.chooses() && moment.now < self.ignores_moves_until => {}
            Event::Board(_)
            | Event::Socket(..)
            | Event::Probed(..)
            | Event::Wake
            | Event::Alarm
            | Event::Puzzles(_)
            | Event::EngineAnswered(_) => self.pass_event(event),
        }
        self.settle()
    }

    /// What a screen can read.
    pub fn context(&self) -> Context<'_> {
        let App { session, storage, addresses, moment, .. } = self;
        Context { session: session.as_ref(), storage, addresses, moment: *moment }
    }

    /// What is on screen now.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(
            &self.navigator,
            &self.background,
            &self.home_connections,
            &self.engine,
            self.context(),
        )
    }

    /// Lends the navigator for changing, together with what its screens read.
    fn navigator_in_context(&mut self) -> (&mut Navigator, Context<'_>) {
        let App { navigator, session, storage, addresses, moment, .. } = self;
        (navigator, Context { session: session.as_ref(), storage, addresses, moment: *moment })
    }

    /// The notice of the screen that the player sees.
    fn notice(&mut self) -> &mut Notice {
        let (navigator, context) = self.navigator_in_context();
        navigator.front_mut().notice_mut(context)
    }

    /// Takes an event to the connections, to the engine and to the screen, in that order.
    fn pass_event(&mut self, event: Event) {
        let game_before = self.navigator.game_under_way(self.context());
        let had_dialog = self.navigator.dialog.is_some();
        let has_move_lapsed = self.background.handle(&event, self.moment, &mut self.storage);
        self.home_connections.handle(&event, self.moment, &mut self.storage);
        self.update_session(&event);
        if let Some((question, answer)) = self.engine.handle(&event, self.moment.now) {
            self.update_front(&Update::EngineAnswered(question, answer));
        }
        match event {
            Event::Board(input) => self.update_front(&Update::Board(input)),
            Event::Puzzles(collection) => self.update_screen(&Update::Puzzles(collection)),
            Event::StorageChanged(_) => self.update_screen(&Update::StorageChanged),
            Event::Wake => self.update_screen(&Update::Wake),
            Event::Alarm if !self.must_computer_wait() => {
                self.update_screen(&Update::Alarm);
                if self.navigator.review.is_some() {
                    self.update_front(&Update::Alarm);
                }
            }
            _ => {}
        }
        if has_move_lapsed {
            self.notice().alert(text::move_lapsed());
        }
        self.guard_against_changes(game_before, had_dialog);
    }

    fn update_session(&mut self, event: &Event) {
        let Some(session) = &mut self.session else { return };
        let all_news = session.handle(event, self.moment, &mut self.storage);
        self.addresses.public = session.public_page().or(self.addresses.public.take());
        self.follow_session();
        for news in all_news {
            match &news {
                News::TurnedAway(refusal) => self.end_refused_session(refusal),
                News::Refused(refusal) if self.refuse_answer(refusal) => continue,
                _ => {}
            }
            self.update_screen(&Update::Room(news));
        }
    }

    /// Updates the screen, even behind a review, and does what it asks for.
    fn update_screen(&mut self, update: &Update) {
        let (navigator, context) = self.navigator_in_context();
        let requests = navigator.screen.update(update, context);
        requests.into_iter().for_each(|request| self.carry_out(request));
    }

    /// Updates the review if one is open, or else the screen, and does what it asks for.
    fn update_front(&mut self, update: &Update) {
        let (navigator, context) = self.navigator_in_context();
        let requests = navigator.front_mut().update(update, context);
        requests.into_iter().for_each(|request| self.carry_out(request));
    }

    fn report_sharing(&mut self, sharing: Sharing) {
        let notice = self.notice();
        match sharing {
            Sharing::Copied => notice.say_beside(Beside::Link, text::copied()),
            Sharing::NotCopied => notice.alert_beside(Beside::Link, text::copy_by_hand()),
            Sharing::NotShared => notice.alert_beside(Beside::Link, text::share_failed()),
        }
    }

    /// Brings the history and the connections in step with the screen, and gathers every effect
    /// that the event has led to.
    fn settle(&mut self) -> Vec<PageEffect> {
        let now = self.moment.now;
        let (navigator, context) = self.navigator_in_context();
        navigator.settle(context);
        self.notice().expire(now);
        if let Some(review) = &self.navigator.review
            && let Some(summary) = &review.findings.summary
        {
            self.storage.games.note_accuracy(&review.game, summary.accuracy);
        }
        if self.addresses.has_relay
            && matches!(self.frame().screen.layout, Layout::Home | Layout::PastGames)
        {
            self.home_connections.follow(&self.storage, self.moment);
        } else {
            self.home_connections = HomeConnections::default();
        }
        if let Some(session) = &mut self.session {
            session.set_hidden(self.is_hidden || self.navigator.review.is_some());
        }
        // Storage is first, so that a token is stored before anything could send it.
        let mut effects = self.storage.take_writes();
        effects.extend(self.background.store(self.session.as_ref().map(Session::connection)));
        effects.append(&mut self.navigator.history.effects);
        effects.extend(self.engine.ask(self.frame().front.question));
        let own_deadline = self.own_deadline();
        let mut connections = Vec::from_iter(self.home_connections.connections());
        connections.extend(self.session.iter_mut().flat_map(Session::connections));
        connections.extend(&mut self.background.connections);
        self.deadline = connections.iter().filter_map(|it| it.deadline()).chain(own_deadline).min();
        effects.extend(self.connection_ids.collect_effects(connections));
        self.tell_browser();
        effects.append(&mut self.effects);
        effects
    }

    /// When something other than a connection is next due.
    fn own_deadline(&self) -> Option<Millis> {
        let frame = self.frame();
        let session = self.session.as_ref();
        let next_move = frame.screen.deadline.into_iter().chain(frame.front.deadline).min();
        let deadlines = [
            if self.must_computer_wait() { None } else { next_move },
            frame.front.notice.until,
            self.engine.retry_at,
            session.and_then(Session::deadline),
            session.and_then(Session::slow_from).filter(|&from| from > self.moment.now),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Updates the icon's badge and the wake lock, and asks once each for the public address and that the
    /// storage be kept.
    fn tell_browser(&mut self) {
        let frame = self.frame();
        let keeps_awake = frame.must_stay_awake();
        let is_opponent_awaited = frame.screen.shown().is_some_and(|shown| shown.needs_a_nudge());
        let awaited = frame.matches_waiting();
        // A room's state has the public address, and any other link must ask for it.
        let lacks_public_page =
            frame.link().is_some() && self.session.is_none() && self.addresses.has_relay;
        if lacks_public_page && !std::mem::replace(&mut self.has_asked_for_public_page, true) {
            self.effects.push(PageEffect::FindPublicPage);
        }
        if self.badge != Some(awaited) {
            self.badge = Some(awaited);
            self.effects.push(PageEffect::Badge(awaited));
        }
        // Firefox asks for permission, so this waits until there is something to lose: a newly
        // finished game, or a match that waits for an absent opponent.
        let latest = self.storage.games.latest_number();
        if self
            .games_at_start
            .take_if(|at_start| is_opponent_awaited || latest > *at_start)
            .is_some()
        {
            self.effects.push(PageEffect::KeepStorage { may_ask: true });
        }
        if self.keeps_awake != keeps_awake {
            self.keeps_awake = keeps_awake;
            self.effects.push(PageEffect::KeepAwake(keeps_awake));
        }
    }
}
