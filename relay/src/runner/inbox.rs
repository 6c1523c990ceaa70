//! How sockets talk to the hub.

use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;

use tictactoe_core::internal::protocol::Request;

use super::outbox::{self, Letterbox, Outbox};
use crate::address::Address;
use crate::hub::{ConnectionId, Dismissal, Input, Letter};

/// What the hub's thread receives.
pub enum Delivery {
    Outbox(ConnectionId, Outbox),
    Input(ConnectionId, Input),
    Stop,
}

/// The way in to the hub. Its queue needs no bound, since each socket waits for its answer.
pub struct Inbox {
    sender: Sender<Delivery>,
    visits: AtomicU64,
}

/// A connection's stay at the hub, which hears that it left when this is dropped.
pub struct Visit {
    id: ConnectionId,
    sender: Sender<Delivery>,
    letterbox: Letterbox,
}

// Sending fails only once the hub has stopped, and a socket learns that from its letterbox.
impl Inbox {
    pub(super) fn new(sender: Sender<Delivery>) -> Inbox {
        Inbox { sender, visits: AtomicU64::new(0) }
    }

    pub fn visit(&self, address: Address) -> Visit {
        let id = ConnectionId(self.visits.fetch_add(1, Ordering::Relaxed));
        let (outbox, letterbox) = outbox::pair();
        let _ = self.sender.send(Delivery::Outbox(id, outbox));
        let visit = Visit { id, sender: self.sender.clone(), letterbox };
        visit.send(Input::Arrived(address));
        visit
    }
}

impl Visit {
    pub fn ask(&self, request: Request) {
        self.send(Input::Asked(request));
    }

    pub fn report_stalled(&self, is_stalled: bool) {
        self.send(Input::Stalled(is_stalled));
    }

    /// The next letter, or after the last one why the connection must close.
    pub fn next_letter(&self) -> impl Future<Output = Result<Letter, Dismissal>> {
        poll_fn(|context| self.letterbox.poll(context))
    }

    pub fn has_letters(&self) -> bool {
        self.letterbox.has_letters()
    }

    /// Whether the hub wants to hear of a stall.
    pub fn is_probed(&self) -> bool {
        self.letterbox.is_probed()
    }

    fn send(&self, input: Input) {
        let _ = self.sender.send(Delivery::Input(self.id, input));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.send(Input::Left);
    }
}
