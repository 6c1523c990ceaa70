//! The queue from the sockets to the hub.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;

use super::outbox::{self, OutboxReceiver, OutboxSender};
use crate::address::Address;
use crate::hub::{ConnectionId, Input};

/// What the hub's thread receives.
pub enum Event {
    Connect(ConnectionId, Address, OutboxSender),
    Input(ConnectionId, Input),
    Stop,
}

/// Connects sockets to the hub. Its queue needs no bound, since each socket waits for its answer.
pub struct Inbox {
    sender: Sender<Event>,
    next_id: AtomicU64,
}

/// One socket's queues to and from the hub. Dropping it disconnects the socket from the hub.
pub struct HubConnection {
    id: ConnectionId,
    sender: Sender<Event>,
    pub outbox: OutboxReceiver,
}

// Sending fails only once the hub has stopped, and a socket learns that from its outbox.
impl Inbox {
    pub(super) fn new(sender: Sender<Event>) -> Inbox {
        Inbox { sender, next_id: AtomicU64::new(0) }
    }

    pub fn connect(&self, address: Address) -> HubConnection {
        let id = ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed));
        let (hubs_end, outbox) = outbox::channel();
        let _ = self.sender.send(Event::Connect(id, address, hubs_end));
        HubConnection { id, sender: self.sender.clone(), outbox }
    }
}

impl HubConnection {
    pub fn send(&self, input: Input) {
        let _ = self.sender.send(Event::Input(self.id, input));
    }
}

impl Drop for HubConnection {
    fn drop(&mut self) {
        self.send(Input::Disconnected);
    }
}
