//! Joins the model to the browser: queues events, carries out effects and paints.

use std::cell::RefCell;

use js_sys::Function;
use tictactoe_core::identity::split_fragment;
use tictactoe_core::{Invite, connection};
use wasm_bindgen::{JsCast, JsValue};

use crate::browser::alarm::Alarm;
use crate::browser::host::Host;
use crate::browser::socket::{News, Socket};
use crate::browser::storage::Storage;
use crate::browser::window::{self, Callback};
use crate::browser::{address, dom};
use crate::input::{self, Input};
use crate::model::app::App;
use crate::model::effect::{Effect, Tune};
use crate::model::event::{Entry, Event, LineEvent, LineId, Moment, Probed, Sharing};
use crate::text::{self, Text};
use crate::view::View;

/// Where callbacks leave their events. It handles each before it returns, so that a move is painted
/// in the next frame and a click still counts as a gesture. One raised meanwhile waits its turn.
#[derive(Default)]
struct Queue {
    waiting: RefCell<Vec<Event>>,
    shell: RefCell<Option<Shell>>,
}

/// What a line has under way in the browser. Dropping it ends that.
enum Wire {
    Socket(Socket),
    Probe { call_off: Function, _report: Callback },
}

struct Shell {
    app: App,
    view: View,
    host: &'static Host,
    storage: &'static Storage,
    alarm: Alarm,
    wires: Vec<(LineId, Wire)>,
    queue: &'static Queue,
    on_copied: Callback,
    on_not_shared: Callback,
    on_thought: Callback,
    on_public_page: Callback,
}

pub fn start(host: Host) {
    let (queue, host) = (for_ever(Queue::default()), for_ever(host));
    let storage = for_ever(Storage::new(host.storage_prefix()));
    let stored = storage.read().unwrap_or_default();
    let Some(moment) = moment() else { return };
    listen(queue, host, storage);
    let (app, effects) =
        App::start(address::page(), entry(), &stored, text::nicknames().word(host), moment);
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
        on_thought: queue.callback(|answer| {
            Some(Event::Thought(answer.as_string().and_then(|it| serde_json::from_str(&it).ok())))
        }),
        on_public_page: queue.callback(|page| page.as_string().map(Event::PublicPage)),
        view: View::new(),
        wires: Vec::new(),
        queue,
        app,
        host,
        storage,
    };
    effects.into_iter().for_each(|effect| shell.carry_out(effect));
    queue.shell.replace(Some(shell));
    queue.send(Event::Alarm);
}

/// Keeps a value for as long as the page lives, which is how long its callbacks need it.
fn for_ever<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn listen(queue: &'static Queue, host: &'static Host, storage: &'static Storage) {
    let input = Input::default();
    window::listen(&input::KINDS, queue.callback(move |raw| input.read(raw.unchecked_ref())));
    window::listen(&["popstate"], queue.callback(|_| Some(Event::Address(entry()))));
    window::listen(
        &["reworded"],
        queue.callback(move |_| Some(Event::Nicknames(text::nicknames().word(host)))),
    );
    // A page that comes back from the browser's cache has missed what other tabs wrote.
    window::listen(
        &["storage", "pageshow"],
        queue.callback(move |_| storage.read().map(Event::Storage)),
    );
    let wake = queue.callback(|_| dom::is_visible().then_some(Event::Wake));
    window::listen(&["online", "pageshow", "visibilitychange"], wake);
}

fn entry() -> Entry {
    Entry { fragment: split_fragment(&address::href()).1.to_owned(), memo: address::state() }
}

/// Without secure randomness there is no safe token, and so no moment in which to act.
fn moment() -> Option<Moment> {
    Some(Moment { now: window::now(), date: window::date(), random: window::random()? })
}

impl Queue {
    fn callback(&'static self, read: impl Fn(JsValue) -> Option<Event> + 'static) -> Callback {
        Callback::new(move |value| {
            if let Some(event) = read(value) {
                self.send(event);
            }
        })
    }

    fn send(&self, event: Event) {
        let Queue { waiting, shell } = self;
        waiting.borrow_mut().push(event);
        let Ok(mut shell) = shell.try_borrow_mut() else { return };
        let Some(shell) = shell.as_mut() else { return };
        while !waiting.borrow().is_empty() {
            waiting.take().into_iter().for_each(|event| shell.handle(event));
            shell.view.paint(&shell.app, shell.host);
        }
    }
}

impl Shell {
    fn handle(&mut self, event: Event) {
        let Some(moment) = moment() else { return };
        for effect in self.app.update(event, moment) {
            self.carry_out(effect);
        }
        self.alarm.set(self.app.deadline());
    }

    fn carry_out(&mut self, effect: Effect) {
        let host = self.host;
        match effect {
            Effect::Dial(id) => self.dial(id),
            Effect::Probe(id) => self.probe(id),
            Effect::HangUp(id) => self.wires.retain(|(other, _)| *other != id),
            Effect::Send(id, text) => {
                if let Some((_, Wire::Socket(socket))) =
                    self.wires.iter().find(|(other, _)| *other == id)
                {
                    socket.send(&text);
                }
            }
            Effect::FindPublicPage => host.find_public_page(self.on_public_page.function()),
            Effect::Store(key, value) => self.storage.write(&key, value.as_deref()),
            Effect::Push(entry) => address::push(&entry.fragment, &entry.memo),
            Effect::Replace(entry) => address::replace(&entry.fragment, &entry.memo),
            Effect::Back => address::back(),
            Effect::Sound(tune) => host.play(pitches(tune)),
            Effect::Copy(link) => host.copy(&link, self.on_copied.function()),
            Effect::Share(sentence, link) => host.share(
                &text::unfenced(sentence.word(host)),
                &link,
                self.on_not_shared.function(),
            ),
            Effect::Think(question) => host.think(
                question.and_then(|it| serde_json::to_string(&it).ok()).as_deref(),
                self.on_thought.function(),
            ),
            Effect::KeepEngine => host.keep_engine(),
            Effect::Download(name, rows) => host.download(&name, &Text::csv(&rows, host)),
        }
    }

    fn dial(&mut self, id: LineId) {
        let queue = self.queue;
        let report = move |news| {
            let event = match news {
                News::Opened => connection::Event::Opened,
                News::Received(text) => connection::Event::Received(text),
                News::Closed => connection::Event::Closed,
            };
            queue.send(Event::Line(id, LineEvent::Socket(event)));
        };
        self.carry_out(Effect::HangUp(id));
        match Socket::open(&Invite::socket_of(&address::folder()), report) {
            Some(socket) => self.wires.push((id, Wire::Socket(socket))),
            None => report(News::Closed),
        }
    }

    fn probe(&mut self, id: LineId) {
        let report = self.queue.callback(move |found| {
            let probed = match found.as_string()?.as_str() {
                "relay" => Probed::Relay,
                "busy" => Probed::Busy,
                "other" => Probed::Other,
                _ => Probed::Nothing,
            };
            Some(Event::Line(id, LineEvent::Probed(probed)))
        });
        self.carry_out(Effect::HangUp(id));
        self.wires.push((
            id,
            Wire::Probe { call_off: self.host.probe(report.function()), _report: report },
        ));
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        if let Wire::Probe { call_off, .. } = self {
            let _ = call_off.call0(&JsValue::UNDEFINED);
        }
    }
}

fn pitches(tune: Tune) -> &'static [u16] {
    match tune {
        Tune::Move => &[523],
        Tune::Start => &[440, 659],
        Tune::Result => &[523, 659, 784],
        Tune::Warning => &[880, 880],
    }
}
