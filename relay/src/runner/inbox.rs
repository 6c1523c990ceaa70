//! The queues between the sockets and the hub.

use std::sync::atomic::{AtomicU64, Ordering};

use futures_channel::mpsc::{Receiver, Sender, channel};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::address::Address;
use crate::hub::{ConnectionId, Input, Output};

/// How many messages may wait for a connection before it counts as not reading.
const MOST_MESSAGES: usize = 128;

/// What the hub's loop receives.
pub enum Event {
    Connect(ConnectionId, Address, Sender<Output>),
    Input(ConnectionId, Input),
    Stop,
}

/// Connects sockets to the hub. Its queue needs no bound, since each socket waits for its answer.
pub struct Inbox {
    sender: UnboundedSender<Event>,
    next_id: AtomicU64,
}

/// One socket's queues to and from the hub. Dropping it disconnects the socket from the hub.
pub struct HubConnection {
    id: ConnectionId,
    sender: UnboundedSender<Event>,
    /// Not tokio's channel, which takes over a kilobyte even when it is empty.
    pub outbox: Receiver<Output>,
}

// Sending fails only once the hub has stopped, and a socket learns that from its outbox.
impl Inbox {
    pub fn new() -> (Inbox, UnboundedReceiver<Event>) {
        let (sender, events) = unbounded_channel();
        (Inbox { sender, next_id: AtomicU64::new(0) }, events)
    }

    pub fn connect(&self, address: Address) -> HubConnection {
        let id = ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed));
        let (hubs_end, outbox) = channel(MOST_MESSAGES);
        let _ = self.sender.send(Event::Connect(id, address, hubs_end));
        HubConnection { id, sender: self.sender.clone(), outbox }
    }

    /// Has the hub answer what it has been asked, and then close every socket.
    pub fn stop(&self) {
        let _ = self.sender.send(Event::Stop);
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
