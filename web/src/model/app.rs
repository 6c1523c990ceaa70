//! The whole page: takes each event to the open screen, and does what that screen asks for.

use tictactoe_core::connection::Millis;

use super::any_screen::AnyScreen;
use super::dialog::{Confirmation, Dialog};
use super::effect::PageEffect;
use super::event::{Event, HistoryEntry, Input, Moment, REACTION_TIME, Sharing, Stored};
use super::frame;
use super::game::GameId;
use super::hosting::Hosting;
use super::local::Local;
use super::navigation::Addresses;
use super::navigator::Navigator;
use super::network::{Background, ConnectionIds};
use super::puzzle::Puzzle;
use super::record::Record;
use super::screen::{Next, Screen};
use super::status::Beside;
use super::storage::{MOST_TYPED_CHARS, Storage};
use crate::text;

// The controls that mean the same on every screen.
controls! {
    "home" => Home,
    "mute" => Mute,
    "quiet" => MuteReactions(bool),
    "confirm-moves" => ConfirmMoves(bool),
    "nudge" => Nudge,
    "menu" => Menu,
    "rules" => Rules,
    "transfer" => Transfer,
    "removed" => ListRemoved,
    "answer" => Answer(String),
    "yes" => Yes,
    "no" => No,
    "copy" => Copy,
    "share" => Share,
    "retry" => Retry,
}

pub struct App {
    pub at: Navigator,
    pub storage: Storage,
    /// The time of the latest event.
    pub moment: Moment,
    /// When the model must next get [`Event::Alarm`].
    pub deadline: Option<Millis>,
    effects: Vec<PageEffect>,
    connection_ids: ConnectionIds,
    badge: Option<u32>,
    keeps_awake: bool,
    /// How many games had been finished when the page opened, until it has asked to keep the storage.
    games_at_start: Option<u32>,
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
        storage.preferences.nicknames = nicknames;
        let background = Background::start(stored, &storage.seats, moment);
        let mut at = Navigator::new(addresses, background);
        // An entry with a seat already has Home as the entry before it, from when the seat was taken.
        let state = storage.history_state(&entry.state);
        at.history.has_home_behind = state.opening.is_some_and(|it| it.token().is_some());
        if let Some(name) = state.typed_name {
            storage.preferences.typed_name = name;
        }
        at.open(entry, moment, &mut storage);
        let mut app = App {
            badge: None,
            keeps_awake: false,
            games_at_start: Some(storage.games.latest_number()),
            at,
            storage,
            moment,
            deadline: None,
            effects: Vec::new(),
            connection_ids: ConnectionIds::default(),
            is_hidden: false,
            ignores_moves_until: 0,
        };
        let effects = app.settle();
        (app, effects)
    }

    pub fn update(&mut self, event: Event, moment: Moment) -> Vec<PageEffect> {
        self.moment = moment;
        match event {
            Event::Pressed(input) | Event::Typed(input) => self.act(input),
            Event::Address(entry) => self.at.follow(entry, moment, &mut self.storage),
            Event::Storage(ref stored) => {
                self.storage.reread(stored, moment);
                self.pass_event(&event);
            }
            Event::Hidden(is_hidden) => self.is_hidden = is_hidden,
            Event::Nicknames(words) => self.storage.preferences.nicknames = words,
            Event::PublicPage(page) => self.at.addresses.public = Some(page),
            Event::Shared(sharing) => self.tell_shared(sharing),
            Event::Board(_) if self.at.dialog.is_some() => {}
            Event::Board(input) if input.chooses() && moment.now < self.ignores_moves_until => {}
            Event::Board(_)
            | Event::Socket(..)
            | Event::Probed(..)
            | Event::Wake
            | Event::Alarm
            | Event::Puzzles(_)
            | Event::EngineAnswered(_) => self.pass_event(&event),
        }
        self.settle()
    }

    /// Takes in a control, and passes it to the screen unless it is one that every screen has.
    fn act(&mut self, input: Input) {
        let App { at, storage, moment, .. } = self;
        let Some(control) = Control::read(&input) else { return self.pass_input(input) };
        let is_host =
            at.screen.seating().and_then(|it| it.tournament.as_ref()).is_some_and(|it| it.host);
        match control {
            Control::Home => match at.screen.before_leaving().filter(|_| !input.is_confirmed) {
                Some(confirmation) => at.show_dialog(Some(Dialog::Confirm(input, confirmation))),
                None => at.go(at.home(storage), storage),
            },
            Control::Mute => {
                let is_muted = !storage.preferences.is_muted;
                storage.preferences.change(|it| it.is_muted = is_muted);
            }
            Control::MuteReactions(on) => {
                storage.preferences.change(|it| it.are_reactions_muted = on)
            }
            Control::ConfirmMoves(on) => {
                storage.preferences.change(|it| it.confirms_moves = Some(on))
            }
            Control::Nudge => at.show_dialog(Some(Dialog::Nudge)),
            Control::Menu => at.show_dialog(Some(Dialog::Menu)),
            Control::Rules => at.show_dialog(Some(Dialog::Rules)),
            Control::Transfer if is_host && !input.is_confirmed => {
                let answers = [text::cancel(), text::reveal()];
                let confirmation =
                    Confirmation::new(text::ask_reveal(), text::ask_reveal_detail(), answers);
                at.show_dialog(Some(Dialog::Confirm(input, confirmation)));
            }
            Control::Transfer => at.show_dialog(Some(Dialog::Transfer)),
            Control::ListRemoved => at.show_dialog(Some(Dialog::Removed)),
            Control::Answer(typed) => {
                if let Some(Dialog::Confirm(input, _)) = &mut at.dialog {
                    input.answer = typed.chars().take(MOST_TYPED_CHARS).collect();
                }
            }
            Control::Yes => match at.dialog.take() {
                Some(Dialog::Confirm(input, question)) => self.act(question.confirm(input)),
                Some(Dialog::Follow(entry, _)) => at.open(entry, *moment, storage),
                _ => {}
            },
            Control::No => at.dismiss(storage),
            Control::Copy => self.effects.extend(frame::copied(at).map(PageEffect::Copy)),
            Control::Share => {
                let share = frame::share_sentence(at).zip(frame::link(at));
                self.effects
                    .extend(share.map(|(sentence, link)| PageEffect::Share(sentence, link)));
            }
            Control::Retry => {
                at.front_mut().notice_mut().say_briefly(text::trying_again(), moment.now);
                self.pass_event(&Event::Wake);
            }
        }
    }

    fn pass_input(&mut self, input: Input) {
        self.at.dismiss(&self.storage);
        match self.at.front_mut().act(&input, self.moment, &mut self.storage) {
            Some(Next::Confirm(confirmation)) => {
                self.at.show_dialog(Some(Dialog::Confirm(input, confirmation)))
            }
            next => self.carry_out(next),
        }
        self.at.follow_seating(self.moment.now, &self.storage);
    }

    fn pass_event(&mut self, event: &Event) {
        let App { at, storage, moment, .. } = self;
        let (game_before, had_dialog) = (at.game_under_way(), at.dialog.is_some());
        let has_move_lapsed = at.background.handle(event, *moment, storage);
        if let Some(seating) = at.screen.seating_mut() {
            seating.handle(event, *moment, storage);
            at.addresses.public = seating.public_page().or(at.addresses.public.take());
        }
        at.follow_seating(moment.now, storage);
        if let Some((question, answer)) = at.engine.handle(event, moment.now) {
            at.front_mut().answered(&question, answer);
        }
        if let Some(review) = &mut at.review {
            review.update(event, *moment, storage);
        }
        let is_for_the_screen = match event {
            Event::Board(_) => at.review.is_none(),
            Event::Alarm => !is_computer_held(at),
            _ => true,
        };
        if is_for_the_screen {
            let next = at.screen.update(event, *moment, storage);
            self.carry_out(next);
        }
        if has_move_lapsed {
            self.at.front_mut().notice_mut().alert(text::move_lapsed());
        }
        self.guard_against_changes(game_before, had_dialog);
    }

    /// Closes a dialog whose reason has gone. If that or a new game has put the board under
    /// the player's finger, the board takes no move until they can have seen it.
    fn guard_against_changes(&mut self, game_before: Option<GameId>, had_dialog: bool) {
        let game = self.at.game_under_way();
        let has_game_gone = game_before.is_some() && game != game_before;
        let is_nudge_needed = self.at.screen.shown().is_some_and(|it| it.0.needs_a_nudge());
        let has_clock_begun = game != game_before
            && self
                .at
                .screen
                .shown()
                .is_some_and(|it| it.0.series.has_clock_to_run() && it.0.state.is_some());
        let is_outdated = |dialog: &Dialog| {
            (has_game_gone && dialog.is_about_the_game())
                || (*dialog == Dialog::Rules && has_clock_begun)
                || (*dialog == Dialog::Nudge && !is_nudge_needed)
        };
        if self.at.dialog.as_ref().is_some_and(is_outdated) {
            self.at.dismiss(&self.storage);
        }
        if (has_game_gone && game.is_some()) || (had_dialog && self.at.dialog.is_none()) {
            self.ignores_moves_until = self.moment.now + REACTION_TIME;
        }
    }

    fn carry_out(&mut self, next: Option<Next>) {
        let App { at, storage, moment, .. } = self;
        match next {
            None | Some(Next::Confirm(_)) => {}
            Some(Next::Effect(effect)) => {
                let is_silenced =
                    matches!(effect, PageEffect::Sound(_)) && storage.preferences.is_muted;
                self.effects.extend((!is_silenced).then_some(effect));
            }
            Some(Next::Home) => at.go(at.home(storage), storage),
            Some(Next::HostTournament) => at.go(AnyScreen::Hosting(Hosting::new(None)), storage),
            Some(Next::AllGames) => at.go(AnyScreen::Record(Record::default()), storage),
            Some(Next::Local(saved)) => {
                at.go(AnyScreen::Local(Local::open(saved, *moment, storage)), storage)
            }
            Some(Next::Puzzle(number)) => {
                at.go(AnyScreen::Puzzle(Puzzle::new(number, *moment, storage)), storage)
            }
            Some(Next::Review(game, you)) => at.open_review(game, you, storage),
            Some(Next::SaveGames) => self.effects.extend(frame::games_file(at)),
            Some(Next::CloseReview) => at.close_review(storage),
            Some(Next::Enter(seating)) => at.go(AnyScreen::in_room(*seating, moment.now), storage),
            Some(Next::Swap(seating)) => {
                at.replace(AnyScreen::in_room(*seating, moment.now), true, storage)
            }
            Some(Next::StopWaiting { gives_up }) => at.stop_waiting(gives_up, storage),
            Some(Next::CallOff(seating)) => {
                at.background.adopt(seating.leave(true, &mut storage.seats))
            }
        }
    }

    fn tell_shared(&mut self, sharing: Sharing) {
        let notice = self.at.front_mut().notice_mut();
        match sharing {
            Sharing::Copied => notice.say_beside(Beside::Link, text::copied()),
            Sharing::NotCopied => notice.alert_beside(Beside::Link, text::copy_by_hand()),
            Sharing::NotShared => notice.alert_beside(Beside::Link, text::share_failed()),
        }
    }

    fn screen_deadline(&self) -> Option<Millis> {
        let (at, now) = (&self.at, self.moment.now);
        let deadlines = [
            at.screen.deadline(now).filter(|_| !is_computer_held(at)),
            at.engine.retry_at,
            at.front().notice().until,
            frame::slow_from(at).filter(|&from| from > now),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Gathers every effect that the event has led to.
    fn settle(&mut self) -> Vec<PageEffect> {
        self.at.settle(&mut self.storage);
        self.storage.leaving_tokens = self.at.background.leaving_tokens();
        let notice = self.at.front_mut().notice_mut();
        if notice.until.is_some_and(|until| until <= self.moment.now) {
            notice.clear();
        }
        // Storage is first, so that a token is stored before anything could send it.
        let mut effects = self.storage.take_writes();
        effects.extend(self.at.background.store(self.at.screen.seating().map(|it| &it.connection)));
        effects.append(&mut self.at.history.effects);
        if let Some(seating) = self.at.screen.seating_mut() {
            seating.connection.set_hidden(self.is_hidden || self.at.review.is_some());
        }
        let question = self.at.front().question();
        effects.extend(self.at.engine.ask(question));
        let screen = self.screen_deadline();
        let mut connections = self.at.screen.connections();
        connections.extend(&mut self.at.background.connections);
        self.deadline = connections.iter().filter_map(|it| it.deadline()).chain(screen).min();
        effects.extend(self.connection_ids.collect_effects(connections));
        effects.extend(self.reminders());
        let keeps_awake = frame::must_stay_awake(&self.at);
        if std::mem::replace(&mut self.keeps_awake, keeps_awake) != keeps_awake {
            effects.push(PageEffect::KeepAwake(keeps_awake));
        }
        effects.append(&mut self.effects);
        effects
    }

    /// What the browser should know of the stored games, where that has changed.
    fn reminders(&mut self) -> impl Iterator<Item = PageEffect> + use<> {
        let waiting =
            self.storage.seats.unfinished().filter(|seat| seat.is_awaited()).count() as u32;
        let badge =
            (self.badge.replace(waiting) != Some(waiting)).then_some(PageEffect::Badge(waiting));
        // Firefox asks the player, so this waits until there is a new game or a slow one to keep.
        let is_slow = self.at.screen.shown().is_some_and(|it| it.0.needs_a_nudge());
        let latest = self.storage.games.latest_number();
        let asks = self.games_at_start.take_if(|at_start| is_slow || latest > *at_start);
        badge.into_iter().chain(asks.map(|_| PageEffect::KeepStorage))
    }
}

/// Whether the computer must wait: its move could not be saved behind a question about leaving.
fn is_computer_held(at: &Navigator) -> bool {
    matches!(at.screen, AnyScreen::Local(_))
        && at.dialog.as_ref().is_some_and(Dialog::is_about_the_game)
}
