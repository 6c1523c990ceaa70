//! Tabs, their browsers' storage, the network and the real relay.

use std::collections::{BTreeMap, VecDeque};

use engine::{Answer, Engine, Question};
use fastrand::Rng;
use relay::simulation::SimulatedRelay;
use tictactoe_core::RoomCode;
use tictactoe_core::connection::Event as Socket;
use tictactoe_core::protocol::{Reply, State};

use super::browser::{Tab, english_csv};
use crate::model::app::App;
use crate::model::effect::{NetworkEffect, PageEffect};
use crate::model::event::{ConnectionId, Event, HistoryEntry, Moment, Probed, Stored};
use crate::model::navigation::Addresses;

pub const PAGE: &str = "https://games.example/";
const PUZZLES: &str = include_str!("../../../assets/puzzles.txt");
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
    pub utc_offset: i32,
    queue: VecDeque<Delivery>,
    engine: Option<Engine>,
}

impl World {
    pub fn new(seed: u64) -> World {
        let relay = SimulatedRelay::new(seed);
        let random = Rng::with_seed(seed);
        World {
            relay,
            tabs: Vec::new(),
            storage: BTreeMap::new(),
            random,
            now: 0,
            days_skipped: 0,
            utc_offset: 0,
            queue: VecDeque::new(),
            engine: None,
        }
    }

    /// Opens a tab of the browser with this number, and gives the tab's number.
    pub fn open(&mut self, browser: usize, fragment: &str) -> usize {
        self.open_entry(
            browser,
            HistoryEntry { fragment: fragment.to_owned(), state: String::new() },
        )
    }

    pub fn open_entry(&mut self, browser: usize, entry: HistoryEntry) -> usize {
        let (app, effects) = self.start(browser, entry.clone());
        let history = vec![entry];
        let sockets = BTreeMap::new();
        let downloads = Vec::new();
        self.tabs.push(Tab {
            app,
            browser,
            history,
            at: 0,
            sockets,
            is_cut: false,
            blocks_sockets: false,
            badge: 0,
            stays_awake: false,
            downloads,
        });
        self.carry_out(self.tabs.len() - 1, effects);
        self.settle();
        self.tabs.len() - 1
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
        for id in self.drop_sockets(tab) {
            self.tell(tab, Event::Socket(id, Socket::Closed));
        }
    }

    /// Makes the sockets that a tab has now carry nothing, with neither end told.
    pub fn stall(&mut self, tab: usize) {
        for socket in std::mem::take(&mut self.tabs[tab].sockets).into_values() {
            self.relay.silence(socket);
        }
    }

    pub fn mend(&mut self, tab: usize) {
        self.tabs[tab].is_cut = false;
        self.wait(4_000);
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
                if let Some((&id, _)) = tab.sockets.iter().find(|(_, other)| **other == socket) {
                    let event = text.clone().map_or(Socket::Closed, Socket::Received);
                    self.queue.push_back(Delivery::Event(
                        number,
                        Some(socket),
                        Event::Socket(id, event),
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
                self.tell(tab, Event::StorageChanged(self.stored(self.tabs[tab].browser)))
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
        self.relay.receive(socket, &format!(r#"{{"type":"watch","room":"{room}"}}"#), self.now);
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
                self.tabs.iter().filter_map(|tab| tab.app.deadline).chain(self.relay.deadline());
            let next = deadlines.min().unwrap_or(until).min(until);
            if self.now == until {
                return;
            }
            self.now = next.max(self.now + 1);
            self.relay.tick(self.now);
            for tab in 0..self.tabs.len() {
                if self.tabs[tab].app.deadline.is_some_and(|due| due <= self.now) {
                    self.tell(tab, Event::Alarm);
                }
            }
        }
    }

    fn start(&mut self, browser: usize, entry: HistoryEntry) -> (App, Vec<PageEffect>) {
        let addresses =
            Addresses { own: PAGE.into(), public: None, has_relay: true, hosted_game: None };
        App::start(addresses, entry, &self.stored(browser), "Otter Panda".into(), self.moment())
    }

    pub fn moment(&mut self) -> Moment {
        let date = FIRST_DATE + (self.now / 1_000) as u32 + self.days_skipped * 86_400;
        Moment {
            now: self.now,
            date,
            utc_offset: self.utc_offset,
            random: std::array::from_fn(|_| self.random.u8(..)),
        }
    }

    pub fn stored(&self, browser: usize) -> Stored {
        self.storage.get(&browser).cloned().unwrap_or_default().into_iter().collect()
    }

    fn drop_sockets(&mut self, tab: usize) -> Vec<ConnectionId> {
        let ids: Vec<ConnectionId> = self.tabs[tab].sockets.keys().copied().collect();
        ids.iter().for_each(|&id| self.hang_up(tab, id));
        ids
    }

    fn hang_up(&mut self, tab: usize, id: ConnectionId) {
        if let Some(socket) = self.tabs[tab].sockets.remove(&id) {
            self.queue.retain(|it| !matches!(it, Delivery::ToRelay(other, _) if *other == socket));
            self.relay.disconnect(socket, self.now);
        }
    }

    fn dial(&mut self, tab: usize, id: ConnectionId) {
        self.hang_up(tab, id);
        let socket = (!self.tabs[tab].is_cut && !self.tabs[tab].blocks_sockets)
            .then(|| self.relay.connect(self.now));
        self.tabs[tab].sockets.extend(socket.map(|socket| (id, socket)));
        let event = if socket.is_some() { Socket::Opened } else { Socket::Closed };
        self.queue.push_back(Delivery::Event(tab, socket, Event::Socket(id, event)));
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
        if before != value {
            self.queue.extend(others.map(Delivery::StorageChanged));
        }
    }

    fn carry_out(&mut self, tab: usize, effects: Vec<PageEffect>) {
        if self.tabs[tab].app.deadline == Some(self.now) {
            self.queue.push_back(Delivery::Event(tab, None, Event::Alarm));
        }
        for effect in effects {
            let it = &mut self.tabs[tab];
            match effect {
                PageEffect::Network(id, NetworkEffect::Dial) => self.dial(tab, id),
                PageEffect::Network(id, NetworkEffect::HangUp) => self.hang_up(tab, id),
                PageEffect::Network(id, NetworkEffect::Probe) => {
                    let found = if it.is_cut { Probed::Nothing } else { Probed::Relay };
                    self.hang_up(tab, id);
                    self.queue.push_back(Delivery::Event(tab, None, Event::Probed(id, found)));
                }
                PageEffect::Network(id, NetworkEffect::Send(text)) => self
                    .queue
                    .extend(it.sockets.get(&id).map(|&socket| Delivery::ToRelay(socket, text))),
                PageEffect::Store(key, value) => self.store(tab, key, value),
                PageEffect::Push(entry) => {
                    it.at += 1;
                    it.history.splice(it.at.., [entry]);
                }
                PageEffect::Replace(entry) => it.history[it.at] = entry,
                PageEffect::Back => {
                    assert!(it.at > 0, "the page went back out of itself");
                    self.queue.push_back(Delivery::Back(tab));
                }
                PageEffect::Think(question) => {
                    self.queue.retain(|it| !matches!(it, Delivery::Event(other, _, Event::EngineAnswered(_)) if *other == tab));
                    if let Some(question) = question {
                        let answer = think(&mut self.engine, &question);
                        self.queue.push_back(Delivery::Event(
                            tab,
                            None,
                            Event::EngineAnswered(answer),
                        ));
                    }
                }
                PageEffect::LoadPuzzles => {
                    self.queue.push_back(Delivery::Event(tab, None, Event::Puzzles(PUZZLES.into())))
                }
                PageEffect::Download(name, rows) => it.downloads.push((name, english_csv(&rows))),
                PageEffect::SaveJson(name, json) => it.downloads.push((name, json)),
                PageEffect::KeepAwake(is_wanted) => it.stays_awake = is_wanted,
                PageEffect::Badge(count) => it.badge = count,
                PageEffect::FindPublicPage
                | PageEffect::KeepStorage { .. }
                | PageEffect::ReadFile
                | PageEffect::ScrollToTop
                | PageEffect::FocusBoard
                | PageEffect::Sound(_)
                | PageEffect::Copy(_)
                | PageEffect::Share(..) => {}
            }
        }
    }
}

/// Answers as the worker does, on a budget of positions in place of time.
fn think(engine: &mut Option<Engine>, question: &Question) -> Option<Answer> {
    let engine = engine.get_or_insert_with(|| Engine::new(1));
    Some(engine.answer(&question.position()?, question.task, &mut |positions| positions > 2_000))
}
