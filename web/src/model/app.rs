//! The whole page: what each event does, and which part of the model it goes to.

use engine::Question;
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::Rules;

use super::context::{Context, Place};
use super::dialog::Dialog;
use super::effect::Effect;
use super::errands::Errands;
use super::event::{Control, Entry, Event, Field, LineId, Moment, Sharing, Stored};
use super::line::Line;
use super::names;
use super::navigator::Navigator;
use super::page::Page;
use super::records::Records;
use super::review::Review;
use super::room::Room;
use super::route::Route;
use crate::text::{self, Text};

pub struct App {
    pub cx: Context,
    pub at: Navigator,
    /// The button that last sent the name, which a repaired name presses again.
    name_was_for: Control,
    /// What the engine is thinking about.
    asked: Option<Question>,
}

impl App {
    /// The page as it opens on `entry`, and its first effects. `page` is its URL.
    pub fn start(
        page: String,
        entry: Entry,
        stored: &Stored,
        nicknames: String,
        moment: Moment,
    ) -> (App, Vec<Effect>) {
        let mut cx = Context::new(page, stored, moment);
        cx.preferences.nicknames = nicknames;
        cx.records.prune(moment.date);
        let at = Navigator::start(entry, Errands::read(stored, &mut cx), &mut cx);
        let mut app = App { cx, at, name_was_for: Control::Join, asked: None };
        let effects = app.settle();
        (app, effects)
    }

    pub fn update(&mut self, event: Event, moment: Moment) -> Vec<Effect> {
        let is_computer_held = self.is_computer_held();
        let cx = &mut self.cx;
        cx.moment = moment;
        self.at.errands.handle(&event, cx);
        match event {
            Event::Pressed(control) => self.press(control),
            Event::Address(entry) => self.at.follow(entry, cx),
            Event::Storage(stored) => {
                cx.records = Records::read(&stored);
                cx.preferences.follow_other_tabs(&stored, cx.random());
            }
            Event::Nicknames(words) => cx.preferences.nicknames = words,
            Event::PublicPage(page) => cx.public_page = Some(page),
            Event::Shared(Sharing::Copied) => cx.say_at(Place::Link, text::copied()),
            Event::Shared(Sharing::NotCopied) => cx.complain(Place::Link, text::copy_by_hand()),
            Event::Shared(Sharing::NotShared) => cx.complain(Place::Link, text::share_failed()),
            Event::Board(_) if self.at.dialog.is_some() => {}
            Event::Alarm if is_computer_held => {}
            Event::Typed(field, ref value) => {
                cx.preferences.set(field, value);
                self.pass_on(&event);
            }
            Event::Thought(_) => {
                self.asked = None;
                self.pass_on(&event);
            }
            Event::Board(_) | Event::Line(..) | Event::Wake | Event::Alarm => self.pass_on(&event),
        }
        self.settle()
    }

    /// When the model must next get [`Event::Alarm`].
    pub fn deadline(&self) -> Option<Millis> {
        let page = self.at.page.deadline(self.cx.now()).filter(|_| !self.is_computer_held());
        self.all_lines().into_iter().filter_map(Line::deadline).chain(page).min()
    }

    /// The link that is on offer: a seat's private one, a review's, or the invite.
    pub fn link(&self) -> Option<String> {
        let seating = self.at.page.room().map(|room| &room.seating);
        let invite = || Some(Route::Room(seating?.code()?).link(self.cx.page()));
        match (&self.at.dialog, &self.at.review) {
            (Some(Dialog::Transfer), _) => Some(
                tictactoe_core::Invite::new(self.cx.page(), seating?.code()?)
                    .private_link(&seating?.token()?),
            ),
            (_, Some(review)) => Some(Route::Review(review.game).link(self.cx.page())),
            _ => invite(),
        }
    }

    /// The computer waits for a question about leaving, behind which its move could not be saved.
    fn is_computer_held(&self) -> bool {
        matches!(self.at.page, Page::Local(_))
            && self.at.dialog.as_ref().is_some_and(Dialog::needs_a_game)
    }

    fn all_lines(&self) -> Vec<&Line> {
        let mut lines = self.at.page.lines();
        lines.extend(self.at.errands.lines());
        lines
    }

    fn press(&mut self, control: Control) {
        let page = &self.at.page;
        match (control, &self.at.dialog) {
            (Control::Yes, Some(Dialog::Confirm(confirmed, _))) => self.obey(*confirmed),
            (Control::Yes, Some(Dialog::Follow(entry, _))) => {
                self.at.open(entry.clone(), &mut self.cx)
            }
            (Control::Yes | Control::No, _) => self.at.dismiss(&mut self.cx),
            (Control::Copy, _) => self.cx.effects.extend(self.link().map(Effect::Copy)),
            _ => match Dialog::before(control, page.at_stake().as_ref(), page.room()) {
                Some(question) => self.at.dialog = Some(question),
                None => self.obey(control),
            },
        }
    }

    fn obey(&mut self, control: Control) {
        let App { cx, at, .. } = self;
        at.dialog = None;
        match control {
            Control::Mute => cx.preferences.toggle_mute(),
            Control::Menu => at.dialog = Some(Dialog::Menu),
            Control::Rules => at.dialog = Some(Dialog::Rules),
            Control::Transfer => {
                cx.forget_link_notice();
                at.dialog = Some(Dialog::Transfer);
            }
            Control::Share => self.share(),
            Control::Leave => self.leave(),
            Control::Retry => self.retry(),
            Control::Clear | Control::Forget => self.forget(control == Control::Forget),
            Control::RepairName => {
                cx.preferences.set(Field::Name, &cx.notice.suggestion.take().unwrap_or_default());
                self.pass_on(&Event::Pressed(self.name_was_for));
            }
            Control::Review => {
                if let Some(game) = at.page.table().and_then(|table| table.reviewable()) {
                    at.open_review(game, cx);
                }
            }
            Control::FindAnother => {
                let settings =
                    at.page.table().map(|table| table.series.settings()).unwrap_or_default();
                cx.say(Text::NOTHING);
                at.turn_to(Page::Room(Box::new(Room::quick_match(settings, cx))), true, cx);
            }
            Control::Invite | Control::Quick | Control::Join | Control::NameEntered => {
                self.name_was_for = control;
                self.pass_on(&Event::Pressed(control));
            }
            _ => match at.page.after(control, cx) {
                Some(page) => at.go(page, cx),
                None => self.pass_on(&Event::Pressed(control)),
            },
        }
    }

    /// Gives an event to the review or the page, and moves on if that leads somewhere.
    fn pass_on(&mut self, event: &Event) {
        let App { cx, at, .. } = self;
        if at.review.as_mut().is_some_and(|review| review.handle(event, cx)) {
            return;
        }
        // A waiter's practice gives way to the real game, which its question was not about.
        let game = |at: &Navigator| at.is_playing().then(|| at.page.local().is_some());
        let game_before = game(at);
        match &mut at.page {
            Page::Home(home) => {
                let called_off = home.handle(event, cx);
                let answered = home.attempt.take_if(|room| room.seating.has_something_to_show());
                at.let_go(called_off, true, cx);
                answered.into_iter().for_each(|room| at.enter(room, cx));
            }
            Page::Room(room) => {
                if let Err(refusal) = room.handle(event, cx) {
                    (at.page, at.review, at.dialog) = (Page::Empty(room.route()), None, None);
                    cx.complain(Place::Status, text::refusal(&refusal));
                }
            }
            Page::Local(local) => local.handle(event, cx),
            Page::Empty(_) => {}
        }
        let is_moot =
            game(at) != game_before && at.dialog.as_ref().is_some_and(Dialog::needs_a_game);
        if std::mem::take(&mut cx.is_urgent) || (is_moot && game_before.is_some()) {
            at.dismiss(cx);
        }
    }

    /// The way out of a review or a wait.
    fn leave(&mut self) {
        let App { cx, at, .. } = self;
        cx.say(Text::NOTHING);
        match &at.page {
            Page::Empty(_) => at.go(Page::home(cx), cx),
            _ if at.review.is_some() => at.close_review(cx),
            Page::Home(home) if home.is_hosting && home.attempt.is_none() => {
                at.go(Page::home(cx), cx)
            }
            Page::Room(room) if room.seating.tournament.is_none() => {
                let is_unstarted =
                    room.own_table().is_some_and(|table| table.series.game_number() == 0);
                at.step_back_home(is_unstarted, cx);
            }
            Page::Home(_) | Page::Room(_) | Page::Local(_) => {
                self.pass_on(&Event::Pressed(Control::Leave))
            }
        }
    }

    fn retry(&mut self) {
        self.cx.say(text::trying_again());
        self.at.errands.handle(&Event::Wake, &mut self.cx);
        self.pass_on(&Event::Wake);
        self.pass_on(&Event::Pressed(Control::Retry));
    }

    fn forget(&mut self, with_name: bool) {
        let cx = &mut self.cx;
        cx.records.clear();
        cx.last_token.clear();
        if with_name {
            cx.preferences.forget_name(cx.random());
            cx.say_at(Place::Name, text::forgotten());
        } else {
            cx.say_at(Place::Record, text::history_cleared());
        }
    }

    fn share(&mut self) {
        let page = &self.at.page;
        let sentence =
            match (page.room().and_then(|room| room.seating.tournament.as_ref()), page.table()) {
                _ if self.at.review.is_some() => text::share_review(),
                (Some(tournament), _) => text::share_tournament(names::game(tournament.variant)),
                (None, Some(table)) => {
                    let host = table.you().map(|you| table.label(you)).unwrap_or_default();
                    text::share_invite(host, names::game(table.series.game().variant()))
                }
                (None, None) => return,
            };
        self.cx.effects.extend(self.link().map(|link| Effect::Share(sentence, link)));
    }

    /// Brings the history, the sockets and the engine in step with whatever has changed.
    fn settle(&mut self) -> Vec<Effect> {
        self.at.settle(&mut self.cx);
        let lines: Vec<LineId> = self.all_lines().into_iter().map(|line| line.id).collect();
        let dropped = self.cx.lines.iter().filter(|id| !lines.contains(id));
        self.cx.effects.extend(dropped.map(|&id| Effect::HangUp(id)));
        self.cx.lines = lines;
        let question =
            self.at.review.as_ref().map_or_else(|| self.at.page.question(), Review::question);
        if question != self.asked {
            self.asked.clone_from(&question);
            self.cx.effects.push(Effect::Think(question));
        }
        self.cx.take_effects()
    }
}
