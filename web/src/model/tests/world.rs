//! Tabs, their browsers' storage, the network and the real relay.

use std::collections::{BTreeMap, VecDeque};

use engine::{Answer, Engine, Question};
use fastrand::Rng;
use relay::simulation::SimulatedRelay;
use tictactoe_core::connection::Event as Socket;
use tictactoe_core::protocol::{Reply, State};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Cell, Mark, RoomCode};

use super::browser::{Tab, english_csv};
use crate::model::app::App;
use crate::model::effect::Effect;
use crate::model::event::{
    BoardInput, Control, Entry, Event, Field, LineEvent, LineId, Moment, Probed, Stored,
};
use crate::model::screen::Screen;

pub const PAGE: &str = "https://games.example/";
pub const X_WINS: &str = "14253";
pub const TIE: &str = "513746289";
const FIRST_DATE: u32 = 1_800_000_000;

/// What is on its way. Each arrives in order, but only when the world is stepped.
enum Delivery {
    /// An event for a tab. One from a socket names it, and is lost if that has gone.
    Event(usize, Option<u64>, Event),
    ToRelay(u64, String),
    Back(usize),
    StorageChanged(usize),
}

pub struct World {
    pub relay: SimulatedRelay,
    pub tabs: Vec<Tab>,
    pub storage: BTreeMap<usize, BTreeMap<String, String>>,
    pub random: Rng,
    pub now: u64,
    /// How far the date has jumped ahead of the clock, in days.
    pub days_skipped: u32,
    queue: VecDeque<Delivery>,
    engine: Option<Engine>,
}

impl World {
    pub fn new(seed: u64) -> World {
        let (relay, random) = (SimulatedRelay::new(seed), Rng::with_seed(seed));
        World {
            relay,
            tabs: Vec::new(),
            storage: BTreeMap::new(),
            random,
            now: 0,
            days_skipped: 0,
            queue: VecDeque::new(),
            engine: None,
        }
    }

    /// Opens a tab of the browser with this number, and gives the tab's number.
    pub fn open(&mut self, browser: usize, fragment: &str) -> usize {
        self.open_entry(browser, Entry { fragment: fragment.to_owned(), memo: String::new() })
    }

    pub fn open_entry(&mut self, browser: usize, entry: Entry) -> usize {
        let (app, effects) = self.start(browser, entry.clone());
        let (history, sockets, downloads) = (vec![entry], BTreeMap::new(), Vec::new());
        self.tabs.push(Tab {
            app,
            browser,
            history,
            at: 0,
            sockets,
            is_cut: false,
            blocks_sockets: false,
            downloads,
        });
        self.carry_out(self.tabs.len() - 1, effects);
        self.settle();
        self.tabs.len() - 1
    }

    /// Ada's tab as X and Bo's as O, in these browsers, with these options chosen for the invite.
    pub fn match_between(
        &mut self,
        browsers: [usize; 2],
        options: &[(Field, &str)],
    ) -> (usize, usize) {
        let ada = self.open(browsers[0], "");
        options.iter().for_each(|(field, value)| self.types(ada, *field, value));
        self.enter(ada, "Ada", Control::Invite);
        let bo = self.open(browsers[1], &self.tabs[ada].entry().fragment.clone());
        self.enter(bo, "Bo", Control::Join);
        (ada, bo)
    }

    pub fn reload(&mut self, tab: usize) {
        self.drop_sockets(tab);
        self.queue.retain(
            |it| !matches!(it, Delivery::Event(other, ..) | Delivery::Back(other) if *other == tab),
        );
        let (app, effects) = self.start(self.tabs[tab].browser, self.tabs[tab].entry().clone());
        self.tabs[tab].app = app;
        self.carry_out(tab, effects);
    }

    /// Presses Back or Forward, if there is anywhere in the page to go.
    pub fn travel(&mut self, tab: usize, by: isize) {
        let it = &mut self.tabs[tab];
        if let Some(at) = it.at.checked_add_signed(by).filter(|&at| at < it.history.len()) {
            it.at = at;
            let entry = it.entry().clone();
            self.tell(tab, Event::Address(entry));
        }
    }

    pub fn cut(&mut self, tab: usize) {
        self.tabs[tab].is_cut = true;
        for line in self.drop_sockets(tab) {
            self.tell(tab, Event::Line(line, LineEvent::Socket(Socket::Closed)));
        }
    }

    pub fn mend(&mut self, tab: usize) {
        self.tabs[tab].is_cut = false;
        self.wait(4_000);
    }

    pub fn types(&mut self, tab: usize, field: Field, value: &str) {
        self.tell(tab, Event::Typed(field, value.to_owned()));
    }

    pub fn press(&mut self, tab: usize, control: Control) {
        self.tell(tab, Event::Pressed(control));
        self.settle();
    }

    /// Presses a button, and says yes to the question that it must raise.
    #[track_caller]
    pub fn confirm(&mut self, tab: usize, control: Control) {
        self.press(tab, control);
        assert!(self.tabs[tab].app.at.dialog.is_some(), "{control:?} asked nothing");
        self.press(tab, Control::Yes);
    }

    pub fn enter(&mut self, tab: usize, name: &str, control: Control) {
        self.types(tab, Field::Name, name);
        self.press(tab, control);
    }

    pub fn click(&mut self, tab: usize, point: Point) {
        self.tell(tab, Event::Board(BoardInput::Chosen(point)));
        self.settle();
    }

    /// Plays cells in turn.
    pub fn play(&mut self, tabs: [usize; 2], digits: &str) {
        for (tab, digit) in tabs.into_iter().cycle().zip(digits.chars()) {
            self.click(tab, Cell::from_digit(digit).unwrap().into());
        }
    }

    #[track_caller]
    pub fn sees(&self, tab: usize, words: &str) {
        let said = self.tabs[tab].says();
        assert!(said.contains(words), "{words:?} is not in {said:?}");
    }

    pub fn screen(&self, tab: usize) -> Screen {
        Screen::of(&self.tabs[tab].app)
    }

    pub fn seat(&self, tab: usize) -> Option<Mark> {
        self.tabs[tab].app.at.page.table()?.you()
    }

    pub fn game(&self, tab: usize) -> String {
        self.tabs[tab].app.at.page.table().unwrap().series.game().notation()
    }

    pub fn turn(&self, tab: usize) -> usize {
        self.tabs[tab].app.at.page.table().unwrap().series.game().turn()
    }

    pub fn code(&self, tab: usize) -> RoomCode {
        self.tabs[tab].app.at.page.room().unwrap().seating.code().unwrap()
    }

    pub fn keys(&self, browser: usize, prefix: &str) -> usize {
        self.stored(browser).iter().filter(|(key, _)| key.starts_with(prefix)).count()
    }

    pub fn tell(&mut self, tab: usize, event: Event) {
        let moment = self.moment();
        let effects = self.tabs[tab].app.update(event, moment);
        self.carry_out(tab, effects);
    }

    /// Delivers one thing, and says whether there was one.
    pub fn step(&mut self) -> bool {
        for (socket, text) in self.relay.take_sent() {
            for (number, tab) in self.tabs.iter().enumerate() {
                if let Some((&line, _)) = tab.sockets.iter().find(|(_, other)| **other == socket) {
                    let event = text.clone().map_or(Socket::Closed, Socket::Received);
                    self.queue.push_back(Delivery::Event(
                        number,
                        Some(socket),
                        Event::Line(line, LineEvent::Socket(event)),
                    ));
                }
            }
        }
        let Some(delivery) = self.queue.pop_front() else { return false };
        match delivery {
            Delivery::Event(tab, Some(socket), _)
                if !self.tabs[tab].sockets.values().any(|&it| it == socket) => {}
            Delivery::Event(tab, _, event) => self.tell(tab, event),
            Delivery::ToRelay(socket, text) => self.relay.receive(socket, &text, self.now),
            Delivery::Back(tab) => self.travel(tab, -1),
            Delivery::StorageChanged(tab) => {
                self.tell(tab, Event::Storage(self.stored(self.tabs[tab].browser)))
            }
        }
        true
    }

    /// Delivers at most so many things.
    pub fn steps(&mut self, count: u8) {
        for _ in 0..count {
            self.step();
        }
    }

    /// A room as the relay has it, asked for past every tab.
    pub fn truth(&mut self, room: RoomCode) -> Option<State> {
        self.settle();
        let socket = self.relay.connect(self.now);
        self.relay.receive(
            socket,
            &format!(r#"{{"type":"watch","protocol":2,"room":"{room}"}}"#),
            self.now,
        );
        let (_, answer) = self.relay.take_sent().into_iter().find(|(to, _)| *to == socket)?;
        self.relay.disconnect(socket, self.now);
        if let Ok(Reply::State(state)) = Reply::parse(&answer?) { Some(*state) } else { None }
    }

    pub fn settle(&mut self) {
        let settled = (0..100_000).any(|_| !self.step());
        assert!(settled, "the tabs and the relay never fall quiet");
    }

    pub fn wait(&mut self, span: u64) {
        let until = self.now + span;
        loop {
            self.settle();
            let deadlines =
                self.tabs.iter().filter_map(|tab| tab.app.deadline()).chain(self.relay.deadline());
            let next = deadlines.min().unwrap_or(until).min(until);
            if self.now == until {
                return;
            }
            self.now = next.max(self.now + 1);
            self.relay.tick(self.now);
            for tab in 0..self.tabs.len() {
                if self.tabs[tab].app.deadline().is_some_and(|due| due <= self.now) {
                    self.tell(tab, Event::Alarm);
                }
            }
        }
    }

    fn start(&mut self, browser: usize, entry: Entry) -> (App, Vec<Effect>) {
        App::start(PAGE.into(), entry, &self.stored(browser), "Otter Panda".into(), self.moment())
    }

    fn moment(&mut self) -> Moment {
        let date = FIRST_DATE + (self.now / 1_000) as u32 + self.days_skipped * 86_400;
        Moment { now: self.now, date, random: std::array::from_fn(|_| self.random.u8(..)) }
    }

    fn stored(&self, browser: usize) -> Stored {
        self.storage.get(&browser).cloned().unwrap_or_default().into_iter().collect()
    }

    fn drop_sockets(&mut self, tab: usize) -> Vec<LineId> {
        let lines: Vec<LineId> = self.tabs[tab].sockets.keys().copied().collect();
        lines.iter().for_each(|&line| self.hang_up(tab, line));
        lines
    }

    fn hang_up(&mut self, tab: usize, line: LineId) {
        if let Some(socket) = self.tabs[tab].sockets.remove(&line) {
            self.queue.retain(|it| !matches!(it, Delivery::ToRelay(other, _) if *other == socket));
            self.relay.disconnect(socket, self.now);
        }
    }

    fn dial(&mut self, tab: usize, line: LineId) {
        self.hang_up(tab, line);
        let socket = (!self.tabs[tab].is_cut && !self.tabs[tab].blocks_sockets)
            .then(|| self.relay.connect(self.now));
        self.tabs[tab].sockets.extend(socket.map(|socket| (line, socket)));
        let event = if socket.is_some() { Socket::Opened } else { Socket::Closed };
        self.queue.push_back(Delivery::Event(
            tab,
            socket,
            Event::Line(line, LineEvent::Socket(event)),
        ));
    }

    fn store(&mut self, tab: usize, key: String, value: Option<String>) {
        let browser = self.tabs[tab].browser;
        let storage = self.storage.entry(browser).or_default();
        let before = match value.clone() {
            Some(value) => storage.insert(key, value),
            None => storage.remove(&key),
        };
        let others = (0..self.tabs.len())
            .filter(|&other| other != tab && self.tabs[other].browser == browser);
        self.queue.extend(others.filter(|_| before != value).map(Delivery::StorageChanged));
    }

    fn carry_out(&mut self, tab: usize, effects: Vec<Effect>) {
        for effect in effects {
            let it = &mut self.tabs[tab];
            match effect {
                Effect::Dial(line) => self.dial(tab, line),
                Effect::HangUp(line) => self.hang_up(tab, line),
                Effect::Probe(line) => {
                    let found = if it.is_cut { Probed::Nothing } else { Probed::Relay };
                    self.hang_up(tab, line);
                    self.queue.push_back(Delivery::Event(
                        tab,
                        None,
                        Event::Line(line, LineEvent::Probed(found)),
                    ));
                }
                Effect::Send(line, text) => self
                    .queue
                    .extend(it.sockets.get(&line).map(|&socket| Delivery::ToRelay(socket, text))),
                Effect::Store(key, value) => self.store(tab, key, value),
                Effect::Push(entry) => {
                    it.at += 1;
                    it.history.splice(it.at.., [entry]);
                }
                Effect::Replace(entry) => it.history[it.at] = entry,
                Effect::Back => {
                    assert!(it.at > 0, "the page went back out of itself");
                    self.queue.push_back(Delivery::Back(tab));
                }
                Effect::Think(question) => {
                    self.queue.retain(|it| !matches!(it, Delivery::Event(other, _, Event::Thought(_)) if *other == tab));
                    if let Some(question) = question {
                        let answer = think(&mut self.engine, &question);
                        self.queue.push_back(Delivery::Event(tab, None, Event::Thought(answer)));
                    }
                }
                Effect::Download(_, rows) => it.downloads.push(english_csv(&rows)),
                Effect::FindPublicPage
                | Effect::Sound(_)
                | Effect::Copy(_)
                | Effect::Share(..)
                | Effect::KeepEngine => {}
            }
        }
    }
}

/// Answers as the worker does, on a budget of positions in place of time.
fn think(engine: &mut Option<Engine>, question: &Question) -> Option<Answer> {
    let (engine, game) = (
        engine.get_or_insert_with(|| Engine::new(1)),
        AnyGame::from_notation(question.variant, &question.game)?,
    );
    let is_spent = &mut |positions| positions > 2_000;
    let Some(strength) = question.strength else { return Some(engine.assess(&game, is_spent)) };
    let best = engine.choose(&game, strength, is_spent).map(|point| (point.row(), point.col()));
    Some(Answer { best, ..Answer::default() })
}
