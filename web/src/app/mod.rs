//! The page's state, and what each event does to it.

mod navigate;
mod play;
mod rooms;
mod view;

use std::rc::Rc;

use tictactoe_core::wire::State;
use tictactoe_core::{Cell, Command, Level, Mark, client};

pub use view::{Scene, Screen};

use crate::browser::alarm::Alarm;
use crate::browser::probe::Probe;
use crate::browser::share::Sharing;
use crate::browser::sound::Speaker;
use crate::browser::{address, dom, storage};
use crate::event::{Event, Events};
use crate::input::Control;
use crate::local::LocalMatch;
use crate::memo::Memo;
use crate::online::Online;
use crate::records;
use crate::review::Review;
use crate::route::Route;

const NAME: &str = "name";

/// The match behind the screen. It lives on while one of its games is reviewed.
enum Table {
    Empty,
    Local(LocalMatch),
    Online(Box<Online>),
}

/// What the dialog is asking leave to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    EndMatch,
    GoHome,
    /// Back, Forward or a link has already changed the address.
    FollowAddress,
    ClearHistory,
}

/// The latest thing that happened, for the status line.
#[derive(Default)]
pub struct News {
    pub text: String,
    pub is_refusal: bool,
    /// The id of the field that was refused.
    pub field: Option<&'static str>,
}

pub struct App {
    /// Where the table's match is, or else the screen. A review lies on top of it.
    route: Route,
    table: Table,
    /// The room as last shown, which outlives a connection that is being replaced.
    room: Option<State>,
    /// Tokens that this room has refused, so that none is tried twice.
    refused_tokens: Vec<String>,
    /// Whether the page was opened on a room's link, and so has no home behind it yet.
    opened_on_link: bool,
    pub review: Option<Review>,
    pub question: Option<Question>,
    pub news: News,
    /// The cell that Tab reaches.
    pub cursor: Cell,
    pub speaker: Speaker,
    sharing: Sharing,
    probe: Rc<Probe>,
    alarm: Alarm,
    events: Events,
}

impl App {
    pub fn new(events: &Events) -> App {
        dom::node("name").set_value(&storage::get(NAME).unwrap_or_default());
        App {
            route: Route::Home,
            table: Table::Empty,
            room: None,
            refused_tokens: Vec::new(),
            opened_on_link: address::memo() == Memo::Nothing,
            review: None,
            question: None,
            news: News::default(),
            cursor: Cell::new(2, 2).unwrap_or_default(),
            speaker: Speaker::new(),
            sharing: Sharing::new(events),
            probe: Rc::new(Probe::new(events)),
            alarm: Alarm::new(events),
            events: events.clone(),
        }
    }

    pub fn handle(&mut self, event: Event) {
        if matches!(event, Event::Pressed(_) | Event::CellPressed(_)) {
            self.speaker.unlock();
        }
        match event {
            Event::Pressed(control) => self.press(control),
            Event::CellPressed(cell) => self.press_cell(cell),
            Event::Arrow(rows, cols) => self.move_cursor(rows, cols),
            Event::AddressChanged => self.follow_address(),
            Event::Link(event) => self.on_link(event),
            Event::Probed(answered) => self.on_probe(answered),
            Event::Alarm => self.tick(),
            Event::Copied(true) => self.say("Copied."),
            Event::Copied(false) => self.refuse("The link is selected. Copy it by hand.", None),
            Event::Repaint => {}
        }
        self.alarm.set(match &self.table {
            Table::Empty => None,
            // The computer waits for the dialog, behind which its move could not be saved.
            Table::Local(local) => local.deadline().filter(|_| self.question.is_none()),
            Table::Online(online) => online.client.deadline(),
        });
    }

    fn press(&mut self, control: Control) {
        match control {
            Control::Home if self.is_mid_game() => self.question = Some(Question::GoHome),
            Control::Home => self.go(Route::Home),
            Control::Mute => self.speaker.toggle(),
            Control::NameEntered
                if self.route == Route::Home && dom::node("code").value().is_empty() =>
            {
                self.create_room();
            }
            Control::Invite => self.create_room(),
            Control::Quick => self.quick_match(),
            Control::Join | Control::NameEntered => self.join(),
            Control::Watch => self.watch(),
            Control::Continue => self.resume_stored_seat(),
            Control::Local => self.start_local(Route::Local),
            Control::Computer => {
                let level = Level::parse(&dom::node("level").value()).unwrap_or(Level::Medium);
                self.start_local(Route::Computer(level, chosen_mark("side")));
            }
            Control::Clear => self.question = Some(Question::ClearHistory),
            Control::Retry => self.retry(),
            Control::Copy => self.sharing.copy(),
            Control::Share => self.sharing.share(),
            Control::Leave => self.leave(),
            Control::PlayAgain => self.play_again(),
            Control::FunTimes if self.is_mid_game() => self.question = Some(Question::EndMatch),
            Control::FunTimes => self.submit(Command::FunTimes),
            Control::Review => self.review_last_game(),
            Control::StepBack => self.step_review(-1),
            Control::StepOn => self.step_review(1),
            Control::Yes => self.answer(true),
            Control::No => self.answer(false),
        }
    }

    fn answer(&mut self, yes: bool) {
        match (self.question.take(), yes) {
            (Some(Question::EndMatch), true) => self.submit(Command::FunTimes),
            (Some(Question::GoHome), true) => self.go(Route::Home),
            (Some(Question::FollowAddress), true) => self.open_address(),
            (Some(Question::FollowAddress), false) => self.restore_address(),
            (Some(Question::ClearHistory), true) => {
                records::clear();
                self.say("History cleared.");
            }
            _ => {}
        }
    }

    fn retry(&mut self) {
        self.say("Trying again…");
        self.on_link(client::Event::Wake);
    }

    fn say(&mut self, text: &str) {
        let mut text = text.to_owned();
        // The same words again would be no change, and so would not be announced.
        if text == self.news.text && !text.is_empty() {
            text.push('\u{A0}');
        }
        self.news = News { text, ..News::default() };
    }

    fn refuse(&mut self, text: &str, field: Option<&'static str>) {
        self.say(text);
        (self.news.is_refusal, self.news.field) = (true, field);
        if let Some(field) = field {
            dom::node(field).focus();
        }
    }
}

/// The name in the field, which is remembered from now on.
fn typed_name() -> String {
    // Far more than a name may have, and far less than a message.
    let name: String = dom::node("name").value().trim().chars().take(256).collect();
    storage::set(NAME, &name);
    name
}

fn chosen_mark(menu: &str) -> Mark {
    Mark::parse(&dom::node(menu).value()).unwrap_or(Mark::X)
}
