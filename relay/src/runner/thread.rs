//! The hub's thread: gather inputs, let the hub decide and commit, hand out the letters.

use std::collections::hash_map::Entry;
use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use tictactoe_core::internal::protocol::Request;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::courier::{self, Wakeups};
use super::inbox::{Delivery, Inbox};
use super::outbox::Outbox;
use super::stopwatch::{LONGEST_SLEEP, Stopwatch};
use crate::hub::{ConnectionId, Dismissal, Hub, Input, Output};
use crate::lull::Lull;

/// The most inputs taken in one go, which bounds how long the first waits for its answer.
const LARGEST_BATCH: usize = 256;
/// While several matches are moving, batches begin this far apart. A commit costs much the same for
/// one move as for many.
const GATHER_FOR: Duration = Duration::from_millis(4);
/// How much of that the sockets may sleep through, and still read every move in time.
const LULL: Duration = Duration::from_micros(3_500);

/// The running hub. Dropping it stops the hub, and waits until the database is closed.
pub struct HubThread {
    sender: Sender<Delivery>,
    thread: Option<JoinHandle<()>>,
    courier: tokio::task::JoinHandle<()>,
}

impl HubThread {
    pub fn start(hub: Hub, lull: Lull) -> io::Result<(HubThread, Inbox)> {
        let ((sender, inbox), (wakeups, rounds)) = (mpsc::channel(), unbounded_channel());
        let runner = Runner {
            hub,
            inbox,
            outboxes: HashMap::default(),
            wakeups,
            stopwatch: Stopwatch::start(),
            last_movers: [None; 2],
            is_crowded: false,
        };
        let thread = thread::Builder::new().name("hub".into()).spawn(|| runner.run())?;
        let courier = tokio::spawn(courier::run(rounds, lull));
        Ok((
            HubThread { sender: sender.clone(), thread: Some(thread), courier },
            Inbox::new(sender),
        ))
    }

    /// Has the hub answer what it has been asked, and then close every socket.
    pub fn stop(&self) {
        let _ = self.sender.send(Delivery::Stop);
    }

    /// Completes when the hub has ended, whether it was told to or died.
    pub async fn ended(&mut self) {
        let _ = (&mut self.courier).await;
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

// Fields drop in this order: sockets say goodbye while the database is being closed.
struct Runner {
    inbox: Receiver<Delivery>,
    outboxes: HashMap<ConnectionId, Outbox>,
    hub: Hub,
    wakeups: UnboundedSender<Wakeups>,
    stopwatch: Stopwatch,
    last_movers: [Option<ConnectionId>; 2],
    /// Whether this batch has a move from anybody else. A match that is alone is never held up.
    is_crowded: bool,
}

impl Runner {
    fn run(mut self) {
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() {
            let wait = self.hub.deadline().saturating_sub(self.stopwatch.now().uptime);
            let first =
                self.inbox.recv_timeout(LONGEST_SLEEP.min(Duration::from_millis(wait))).ok();
            let batch =
                Vec::from_iter(first.into_iter().chain(self.inbox.try_iter()).take(LARGEST_BATCH));
            let began = Instant::now();
            let is_behind = batch.len() == LARGEST_BATCH;
            self.hub.set_time(self.stopwatch.now());
            flow = batch.into_iter().try_for_each(|delivery| self.take(delivery));
            self.hub.settle();
            let gathers = std::mem::take(&mut self.is_crowded) && !is_behind;
            self.hand_out(gathers.then(|| began + LULL));
            if gathers {
                thread::sleep(GATHER_FOR.saturating_sub(began.elapsed()));
            }
        }
    }

    fn take(&mut self, delivery: Delivery) -> ControlFlow<()> {
        match delivery {
            Delivery::Outbox(id, outbox) => drop(self.outboxes.insert(id, outbox)),
            Delivery::Input(id, input) => {
                if matches!(input, Input::Left) {
                    self.outboxes.remove(&id);
                } else if matches!(input, Input::Asked(Request::Act { .. })) {
                    self.note_mover(id);
                }
                self.hub.take(id, input);
            }
            Delivery::Stop => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn note_mover(&mut self, id: ConnectionId) {
        if !self.last_movers.contains(&Some(id)) {
            self.last_movers = [self.last_movers[1], Some(id)];
            self.is_crowded = true;
        }
    }

    /// Hands over all mail. Whoever is closed leaves the hub at once, which may make more.
    fn hand_out(&mut self, lull_ends: Option<Instant>) {
        let mut wakeups = Wakeups { lull_ends, ..Wakeups::default() };
        loop {
            let mut closed = Vec::new();
            for (id, output) in self.hub.outputs() {
                let Entry::Occupied(outbox) = self.outboxes.entry(id) else { continue };
                if let Err(dismissal) = deliver(outbox.get(), output, &mut wakeups) {
                    outbox.remove().close(dismissal);
                    closed.push(id);
                }
            }
            if closed.is_empty() {
                break;
            }
            closed.into_iter().for_each(|id| self.hub.take(id, Input::Left));
        }
        if !wakeups.urgent.is_empty() || !wakeups.patient.is_empty() {
            let _ = self.wakeups.send(wakeups);
        }
    }
}

/// Fails if the connection must close. One that has stopped reading must, so that it cannot get a
/// later state after missing this one.
fn deliver(outbox: &Outbox, output: Output, wakeups: &mut Wakeups) -> Result<(), Dismissal> {
    match output {
        Output::Letter(letter) => {
            let queue = if letter.can_wait { &mut wakeups.patient } else { &mut wakeups.urgent };
            queue.extend(outbox.push(letter)?);
        }
        Output::Probe(is_probed) => outbox.probe(is_probed),
        Output::Close(dismissal) => return Err(dismissal),
    }
    Ok(())
}
