//! Joins the model to the browser: queues events, carries out effects and paints.

use std::cell::RefCell;

use engine::Verdict;
use js_sys::Function;
use tictactoe_core::identity::split_fragment;
use tictactoe_core::rules::Variant;
use tictactoe_core::{Invite, connection};
use wasm_bindgen::{JsCast, JsValue};

use crate::browser::alarm::Alarm;
use crate::browser::host::Host;
use crate::browser::socket::Socket;
use crate::browser::storage::LocalStorage;
use crate::browser::window::{self, Callback};
use crate::browser::{address, dom};
use crate::input::{self, InputReader};
use crate::model::app::App;
use crate::model::effect::{NetworkEffect, PageEffect, Tune};
use crate::model::event::{ConnectionId, Event, HistoryEntry, Moment, Probed, Sharing};
use crate::model::navigation::Addresses;
use crate::model::pace::Pace;
use crate::text::{self, Text};
use crate::view::View;

/// Where callbacks leave their events. It handles each before it returns, so that a move is painted
/// in the next frame and a click still counts as a gesture. One raised meanwhile waits its turn.
#[derive(Default)]
struct Queue {
    waiting: RefCell<Vec<Event>>,
    shell: RefCell<Option<Shell>>,
}

/// What a connection has under way in the browser. Dropping it ends that.
enum NetworkRequest {
    Socket(Socket),
    Probe { call_off: Function, _report: Callback },
}

struct Shell {
    app: App,
    view: View,
    pace: Pace,
    host: &'static Host,
    storage: &'static LocalStorage,
    alarm: Alarm,
    requests: Vec<(ConnectionId, NetworkRequest)>,
    queue: &'static Queue,
    on_copied: Callback,
    on_not_shared: Callback,
    on_engine_answer: Callback,
    on_puzzles: Callback,
    on_public_page: Callback,
    on_file: Callback,
    on_not_kept: Callback,
}

pub fn start(host: Host) {
    let queue = for_ever(Queue::default());
    let host = for_ever(host);
    let storage = for_ever(LocalStorage::new(host.storage_prefix()));
    let stored = storage.read().unwrap_or_default();
    let Some(moment) = moment() else { return };
    listen(queue, host, storage);
    let addresses = Addresses {
        own: address::page(),
        public: None,
        has_relay: host.has_relay(),
        hosted_game: Variant::parse(&host.hosted_game()),
    };
    let (app, effects) =
        App::start(addresses, entry(), &stored, text::nicknames().word(host), moment);
    let mut shell = Shell {
        alarm: Alarm::new(queue.callback(|_| Some(Event::Alarm))),
        on_copied: queue.callback(|copied| {
            Some(Event::Shared(if copied.is_truthy() {
                Sharing::Copied
            } else {
                Sharing::NotCopied
            }))
        }),
        on_not_shared: queue.callback(|_| Some(Event::Shared(Sharing::NotShared))),
        on_engine_answer: queue.callback(|answer| {
            Some(Event::EngineAnswered(
                answer.as_string().and_then(|it| tictactoe_core::from_json(&it)),
            ))
        }),
        on_puzzles: queue.callback(|text| text.as_string().map(Event::Puzzles)),
        on_public_page: queue.callback(|page| page.as_string().map(Event::PublicPage)),
        on_file: queue.callback(|text| text.as_string().map(Event::File)),
        on_not_kept: queue.callback(|_| Some(Event::StorageNotKept)),
        view: View::new(),
        pace: Pace::default(),
        requests: Vec::new(),
        queue,
        app,
        host,
        storage,
    };
    effects.into_iter().for_each(|effect| shell.carry_out(effect));
    queue.shell.replace(Some(shell));
    queue.send(Event::Hidden(!dom::is_visible()));
    queue.send(Event::Alarm);
}

/// Keeps a value for as long as the page lives, which is how long its callbacks need it.
fn for_ever<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn listen(queue: &'static Queue, host: &'static Host, storage: &'static LocalStorage) {
    let input = InputReader::default();
    window::listen(&input::KINDS, queue.callback(move |raw| input.read(raw.unchecked_ref())));
    window::listen(&["popstate"], queue.callback(|_| Some(Event::Address(entry()))));
    window::listen(
        &["reworded"],
        queue.callback(move |_| Some(Event::Nicknames(text::nicknames().word(host)))),
    );
    // A page that comes back from the browser's cache has missed what other tabs wrote.
    window::listen(
        &["storage", "pageshow"],
        queue.callback(move |_| storage.read().map(Event::StorageChanged)),
    );
    window::listen(
        &["visibilitychange"],
        queue.callback(|_| Some(Event::Hidden(!dom::is_visible()))),
    );
    let wake = queue.callback(|_| dom::is_visible().then_some(Event::Wake));
    window::listen(&["online", "pageshow", "visibilitychange"], wake);
}

fn entry() -> HistoryEntry {
    HistoryEntry {
        fragment: split_fragment(&address::href()).1.to_owned(),
        state: address::state(),
    }
}

/// `None` where the browser has no secure randomness, without which no token is safe.
fn moment() -> Option<Moment> {
    Some(Moment {
        now: window::now(),
        date: window::date(),
        utc_offset: window::utc_offset(),
        random: window::random()?,
    })
}

impl Queue {
    fn callback(&'static self, read: impl Fn(JsValue) -> Option<Event> + 'static) -> Callback {
        Callback::new(move |value| read(value).into_iter().for_each(|event| self.send(event)))
    }

    fn send(&self, event: Event) {
        let Queue { waiting, shell } = self;
        waiting.borrow_mut().push(event);
        let Ok(mut shell) = shell.try_borrow_mut() else { return };
        let Some(shell) = shell.as_mut() else { return };
        while !waiting.borrow().is_empty() {
            let events = waiting.take();
            let is_unasked = !events.iter().any(Event::is_by_the_player);
            events.into_iter().for_each(|event| shell.handle(event));
            shell.paint(is_unasked);
        }
    }
}

impl Shell {
    fn handle(&mut self, event: Event) {
        let Some(moment) = moment() else { return };
        if matches!(event, Event::Socket(_, connection::Event::Opened)) {
            self.host.connected();
        }
        for effect in self.app.update(event, moment) {
            self.carry_out(effect);
        }
    }

    /// Paints the model if it is time to, and sets the alarm for whatever is due next.
    fn paint(&mut self, is_unasked: bool) {
        let began = window::now();
        if self.pace.should_paint(self.app.frame().front.layout, is_unasked, began) {
            self.view.paint(&self.app, self.host, self.pace.has_unpainted_change());
            self.pace.painted(began, window::now());
        }
        self.alarm.set(self.app.deadline.into_iter().chain(self.pace.deadline()).min());
    }

    fn carry_out(&mut self, effect: PageEffect) {
        let host = self.host;
        match effect {
            PageEffect::Network(id, NetworkEffect::Dial) => self.dial(id),
            PageEffect::Network(id, NetworkEffect::Probe) => self.probe(id),
            PageEffect::Network(id, NetworkEffect::HangUp) => self.hang_up(id),
            PageEffect::Network(id, NetworkEffect::Send(text)) => {
                if let Some((_, NetworkRequest::Socket(socket))) =
                    self.requests.iter().find(|it| it.0 == id)
                {
                    socket.send(&text);
                }
            }
            PageEffect::FindPublicPage => host.find_public_page(self.on_public_page.function()),
            PageEffect::Store(key, value) => self.store(&key, value.as_deref()),
            PageEffect::KeepStorage { may_ask } => {
                host.keep_storage(may_ask, self.on_not_kept.function())
            }
            PageEffect::Badge(count) => host.badge(count),
            PageEffect::KeepAwake(is_wanted) => host.keep_awake(is_wanted),
            PageEffect::Push(entry) => address::push(&entry.fragment, &entry.state),
            PageEffect::Replace(entry) => address::replace(&entry.fragment, &entry.state),
            PageEffect::Back => address::back(),
            PageEffect::ScrollToTop => window::scroll_to_top(),
            PageEffect::FocusBoard => self.view.focus_board(),
            PageEffect::Sound(tune) => host.play(pitches(tune)),
            PageEffect::Copy(words) => {
                host.copy(&text::unfenced(words.word(host)), self.on_copied.function())
            }
            PageEffect::Share(sentence, link) => host.share(
                &text::unfenced(sentence.word(host)),
                &link,
                self.on_not_shared.function(),
            ),
            PageEffect::Think(question) => host.think(
                question.and_then(|it| serde_json::to_string(&it).ok()).as_deref(),
                self.on_engine_answer.function(),
            ),
            PageEffect::LoadPuzzles => host.load_puzzles(self.on_puzzles.function()),
            PageEffect::Download(name, rows) => host.download(&name, &Text::csv(&rows, host)),
            PageEffect::SaveJson(name, json) => host.save_json(&name, &json),
            PageEffect::ReadFile => host.read_file(self.on_file.function()),
        }
    }

    /// Writes a key. While the browser has no room for it, the model gives up something else.
    fn store(&mut self, key: &str, value: Option<&str>) {
        while self.storage.write(key, value).is_err() {
            let Some(spare) = self.app.storage.make_room() else { return };
            let _ = self.storage.write(&spare, None);
        }
    }

    fn dial(&mut self, id: ConnectionId) {
        let queue = self.queue;
        let report = move |event| queue.send(Event::Socket(id, event));
        self.hang_up(id);
        match Socket::open(&Invite::socket_of(&address::folder()), report) {
            Some(socket) => self.requests.push((id, NetworkRequest::Socket(socket))),
            None => report(connection::Event::Closed),
        }
    }

    fn probe(&mut self, id: ConnectionId) {
        self.hang_up(id);
        let report = self.queue.callback(move |found| {
            Some(Event::Probed(id, serde_plain::from_str::<Probed>(&found.as_string()?).ok()?))
        });
        let call_off = self.host.probe(report.function());
        self.requests.push((id, NetworkRequest::Probe { call_off, _report: report }));
    }

    fn hang_up(&mut self, id: ConnectionId) {
        self.requests.retain(|(other, _)| *other != id);
    }
}

impl Drop for NetworkRequest {
    fn drop(&mut self) {
        if let NetworkRequest::Probe { call_off, .. } = self {
            let _ = call_off.call0(&JsValue::UNDEFINED);
        }
    }
}

fn pitches(tune: Tune) -> &'static [u16] {
    match tune {
        Tune::Move => &[523],
        Tune::Start => &[440, 659],
        Tune::Capture => &[523, 784],
        Tune::Result(Verdict::Wins) => &[523, 659, 784, 1047, 784, 1047],
        Tune::Result(Verdict::Ties) => &[494, 440, 494],
        Tune::Result(Verdict::Loses) => &[392, 330, 262],
        Tune::Warning => &[880, 880],
    }
}
