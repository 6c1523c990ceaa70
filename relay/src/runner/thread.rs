//! The hub's thread: gathers inputs, lets the hub decide and commit, and delivers its outputs.

use std::collections::hash_map::Entry;
use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use tictactoe_core::protocol::Request;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::inbox::{Event, Inbox};
use super::outbox::OutboxSender;
use super::uptime::{LONGEST_SLEEP, UptimeClock};
use super::wakeups::{self, Wakeups};
use crate::batch_window::BatchWindow;
use crate::hub::{CloseReason, ConnectionId, Hub, Input, Output, Priority};

/// The most inputs taken in one go, which bounds how long the first waits for its answer.
const LARGEST_BATCH: usize = 256;
/// While several matches are moving, batches begin this far apart. A commit costs much the same for
/// one move as for many.
const GATHER_FOR: Duration = Duration::from_millis(4);
/// The same among people, who will not notice the wait. Bots that answer at once would.
const GATHER_FOR_PEOPLE: Duration = Duration::from_millis(8);
/// With this many connections for each input of a batch, most of them are thinking as people do.
const CONNECTIONS_PER_INPUT: usize = 64;
/// For how long that must hold, since bots too make a small batch now and then.
const CALM_AFTER: Duration = Duration::from_millis(50);
/// How long before the next batch the sockets must wake, to read every move in time.
const SOCKETS_NEED: Duration = Duration::from_micros(500);

/// The running hub. Dropping it stops the hub, and waits until the database is closed.
pub struct HubThread {
    sender: Sender<Event>,
    thread: Option<JoinHandle<()>>,
    waking: tokio::task::JoinHandle<()>,
}

impl HubThread {
    pub fn start(hub: Hub, window: BatchWindow) -> io::Result<(HubThread, Inbox)> {
        let (sender, inbox) = mpsc::channel();
        let (wakeups, from_hub) = unbounded_channel();
        let runner = Runner {
            hub,
            inbox,
            outboxes: HashMap::default(),
            wakeups,
            clock: UptimeClock::start(),
            last_movers: [None; 2],
            is_crowded: false,
            last_rush: Instant::now(),
        };
        let thread = thread::Builder::new().name("hub".into()).spawn(|| runner.run())?;
        let waking = tokio::spawn(wakeups::run(from_hub, window));
        Ok((HubThread { sender: sender.clone(), thread: Some(thread), waking }, Inbox::new(sender)))
    }

    /// Has the hub answer what it has been asked, and then close every socket.
    pub fn stop(&self) {
        let _ = self.sender.send(Event::Stop);
    }

    /// Completes when the hub has ended, whether it was told to or died.
    pub async fn ended(&mut self) {
        let _ = (&mut self.waking).await;
    }
}

impl Drop for HubThread {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

// Fields drop in this order: sockets close while the database is being closed.
struct Runner {
    inbox: Receiver<Event>,
    outboxes: HashMap<ConnectionId, OutboxSender>,
    hub: Hub,
    wakeups: UnboundedSender<Wakeups>,
    clock: UptimeClock,
    /// The last two connections that moved. While nobody else does, one match has the relay.
    last_movers: [Option<ConnectionId>; 2],
    /// Whether this batch has a move from anybody else, so that the next ones should gather.
    is_crowded: bool,
    /// When a batch was last too large to have come from people.
    last_rush: Instant,
}

impl Runner {
    fn run(mut self) {
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() {
            let wait = self.hub.deadline().saturating_sub(self.clock.now().uptime);
            let first = self.inbox.recv_timeout(LONGEST_SLEEP.min(Duration::from_millis(wait)));
            let events = first.into_iter().chain(self.inbox.try_iter());
            let batch = Vec::from_iter(events.take(LARGEST_BATCH));
            let began = Instant::now();
            let is_behind = batch.len() == LARGEST_BATCH;
            let gather_for = self.gathering_time(batch.len(), began);
            self.hub.set_time(self.clock.now());
            flow = batch.into_iter().try_for_each(|event| self.handle(event));
            self.hub.settle();
            let gathers = std::mem::take(&mut self.is_crowded) && !is_behind;
            self.deliver_all(gathers.then(|| began + gather_for - SOCKETS_NEED));
            if gathers {
                thread::sleep(gather_for.saturating_sub(began.elapsed()));
            }
        }
    }

    fn gathering_time(&mut self, inputs: usize, now: Instant) -> Duration {
        if self.outboxes.len() < CONNECTIONS_PER_INPUT * inputs {
            self.last_rush = now;
        }
        if now - self.last_rush < CALM_AFTER { GATHER_FOR } else { GATHER_FOR_PEOPLE }
    }

    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Connect(id, address, outbox) => {
                self.outboxes.insert(id, outbox);
                self.hub.handle(id, Input::Connected(address));
            }
            Event::Input(id, input) => {
                if matches!(input, Input::Disconnected) {
                    self.outboxes.remove(&id);
                } else if matches!(input, Input::Request(Request::Act { .. })) {
                    self.note_mover(id);
                }
                self.hub.handle(id, input);
            }
            Event::Stop => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn note_mover(&mut self, id: ConnectionId) {
        if !self.last_movers.contains(&Some(id)) {
            self.last_movers = [self.last_movers[1], Some(id)];
            self.is_crowded = true;
        }
    }

    /// Empties the hub's outputs. A socket that this closes leaves at once, which may cause more.
    fn deliver_all(&mut self, window_ends: Option<Instant>) {
        let mut wakeups = Wakeups { window_ends, ..Wakeups::default() };
        loop {
            let mut closed = Vec::new();
            for (id, output) in self.hub.outputs() {
                let Entry::Occupied(outbox) = self.outboxes.entry(id) else { continue };
                if let Err(reason) = deliver(outbox.get(), output, &mut wakeups) {
                    outbox.remove().close(reason);
                    closed.push(id);
                }
            }
            if closed.is_empty() {
                break;
            }
            closed.into_iter().for_each(|id| self.hub.handle(id, Input::Disconnected));
        }
        if !wakeups.urgent.is_empty() || !wakeups.deferred.is_empty() {
            let _ = self.wakeups.send(wakeups);
        }
    }
}

/// Passes an output to a socket. Fails if the socket must close, as one with a full outbox must:
/// otherwise it would get a later state after missing this one.
fn deliver(
    outbox: &OutboxSender,
    output: Output,
    wakeups: &mut Wakeups,
) -> Result<(), CloseReason> {
    match output {
        Output::Send(message) => {
            let is_deferred = message.priority == Priority::Deferred;
            let queue = if is_deferred { &mut wakeups.deferred } else { &mut wakeups.urgent };
            queue.extend(outbox.push(message)?);
        }
        Output::Probe(probe) => outbox.probe(probe),
        Output::Close(reason) => return Err(reason),
    }
    Ok(())
}
